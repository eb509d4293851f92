"""Questions: their grammar, the knowledge base, and `segcap ask` on the real models."""

import json
import re
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from builders import scene_of, thing
from hypothesis import given
from hypothesis import strategies as st
from rdflib import Graph

from segcap import Frame, Settings
from segcap.datasets.classes import read_classes
from segcap.dialogue import plugins
from segcap.dialogue.assistant import Assistant
from segcap.dialogue.grammar import grammar
from segcap.frame import Header
from segcap.geometry.relations import relate
from segcap.image_files import read_color
from segcap.narration.overview import overview
from segcap.narration.speaker import synthesise
from segcap.scene import Garment, Keyframe, Picture, Placement, PlacementArray, Relation, Segment


def boxed(segment, *box):
    return replace(segment, box=box)


ROOM = scene_of(
    boxed(thing(1, "sofa", 25, color="red", area=0.2), 0, 250, 200, 400),
    boxed(replace(thing(2, "table", 0, 1.5), size=(1.2, 0.72, 0.6)), 220, 300, 420, 420),
    boxed(thing(3, "cup", 2, 1.4, area=0.01), 300, 270, 330, 305),
    boxed(thing(4, "person", 20, 3, clothing=(Garment("shirt", "red"),)), 60, 50, 140, 300),
    boxed(thing(5, "person", -25, 4, clothing=(Garment("coat", "blue"),)), 540, 50, 620, 300),
    boxed(thing(6, "screen", -20, 2.5), 440, 200, 520, 300),
    relations=[(3, "on", 2)],
)


def assistant_in(scene=ROOM, says=("leather", 0.9), **settings):
    asked = []
    picture = Keyframe(Header(), (), np.ones((4, 4), np.uint16), np.zeros((40, 40, 3), np.uint8))
    assistant = Assistant(Settings(**settings), lambda *q: asked.append(q) or says, lambda: picture)
    assistant.observe(scene)
    return assistant, asked


def later(seconds, *ids, **picture):
    kept = tuple(segment for segment in ROOM.segments if segment.id in ids)
    return replace(scene_of(*kept), header=Header(seconds * 10**9), picture=Picture(**picture))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Where's the couch, please?", "A red sofa, to your left, 2 metres away."),
        ("how far away is the telly", "2.5 metres away: the screen to your right."),
        ("Can you tell me how many people there are?", "I see two people."),
        ("What color is the settee?", "Red: the sofa to your left."),
        (
            "how big is the table",
            "About 1.2 metres wide and 70 centimetres high, as far as I can see the table.",
        ),
        ("what's on the table?", "A cup, on the table."),
        ("what is under my mug", "A table, under the cup."),
        ("What is to the left of the table?", "A sofa and a person, to the left of the table."),
        ("somewhere to sit?", "Yes. A red sofa, to your left, 2 metres away."),
        ("is there a dog?", "I do not see one."),
        ("how many chairs are there", "I do not see one."),
        ("repeat the relations", "A cup is on a table."),
        ("list the objects", "I see two people, a sofa, a table, a screen and a cup."),
    ],
)
def test_what_is_measured_never_goes_to_the_model(question, answer):
    assistant, asked = assistant_in()
    assert (assistant.ask(question), asked) == ((answer, "base"), [])


@pytest.mark.parametrize("choice", ["the one on the left", "in red", "the nearer one", "the first"])
def test_a_focus_is_chosen_from_an_offer_and_lasts_until_it_leaves(choice):
    assistant, asked = assistant_in()
    assert re.fullmatch(
        r"I see several.*red shirt.*blue coat.*Which one\?", assistant.ask("focus on a person").text
    )
    assistant.ask(choice)
    assert assistant.ask("how far are they?").text.startswith("3 metres away")
    assistant.ask("are they smiling?")
    assert asked == [("are they smiling", 4)]
    assistant.observe(later(10, 1, 5))
    assert "no longer" in assistant.ask("where are they").text


def test_a_guess_is_hedged_and_kept_by_its_topic_until_the_thing_changes():
    assistant, asked = assistant_in()
    assistant.ask("focus on the table")
    first = assistant.ask("What is it made of?")
    assert first == ("Perhaps leather, but that is only the model's guess.", "model")
    assert assistant.ask("what material is the table") == (first.text, "memory")
    assert (assistant.ask("what colour is it").source, len(asked)) == ("model", 2)
    assistant.observe(later(1, 2, changes=(0.3, 0.6, 0.7, 0.9)))
    assert assistant.ask("what's it made from?").source == "model"
    assert assistant_in(says=("leather", 0.05))[0].ask("what is this?").text == "I cannot tell."
    assert "man" not in assistant_in(says=("an old man", 0.9))[0].ask("what is this?").text


@pytest.mark.parametrize(
    "question",
    [
        "what pills are these",
        "Does this contain nuts?",
        "is it safe to cross",
        "is the way clear?",
        "how old is he",
    ],
)
def test_some_things_are_never_guessed(question):
    assistant, asked = assistant_in()
    assert ("do not guess" in assistant.ask(question).text, asked) == (True, [])


def test_the_base_remembers_where_things_were_and_forgets_the_rest():
    assistant, _ = assistant_in()
    assistant.observe(later(20, 1, pan=0.6))
    assert assistant.ask("where was my cup?").text == (
        "I do not see one now. I last saw a cup 20 seconds ago, on the table, to your left."
    )
    assert "sc:on" not in assistant.base.turtle()
    sizes = []
    for number in range(10, 1500):
        passing = replace(scene_of(thing(number, "cup")), header=Header(number * 10**10))
        assistant.observe(passing)
        sizes += [len(assistant.base.graph)] * (number % 500 == 0)
    assert sizes[0] == sizes[1]


@given(
    st.text(max_size=60) | st.sampled_from(['<b>"x" --> } DROP ALL', "where is " * 80, "focus on"])
)
def test_any_text_gets_one_line_and_stays_text(question):
    assistant, _ = assistant_in(says=(question, 0.9))
    answer = assistant.ask(question).text
    assert answer.splitlines() == [answer]
    assert len(Graph().parse(data=assistant.base.turtle(), format="turtle")) == len(
        assistant.base.graph
    )


def test_blind_users_questions_get_no_confident_answer_of_the_wrong_kind(data):
    fitting = re.compile(r"colou?r|where|see|describe|in (the|this) (picture|photo)|how big")
    for line in (data / "vizwiz/dev.jsonl").read_text().splitlines():
        question = json.loads(line)["question"]
        reading = grammar("en").read(question)
        if reading.intent != "other" and (not reading.subject or reading.subject.kinds):
            answer = assistant_in()[0].ask(question)
            assert answer.source != "base" or fitting.search(question.lower()), (question, answer)


def test_hindi_questions_get_hindi_answers():
    assistant, _ = assistant_in(lang="hi")
    assert assistant.ask("मेज़ पर क्या है?").text == "एक प्याला, मेज़ पर।"
    assert assistant.ask("कितने लोग हैं?").text == "मुझे दो लोग दिख रहे हैं।"
    for question in (
        "सोफ़ा किस रंग का है",
        "where is the cup",
        "what is this?",
        "how big is the table",
    ):
        assert not re.search("[a-z]", assistant.ask(question).text)


def test_a_plug_in_that_fails_stops_nothing(monkeypatch, caplog):
    class Broken:
        questions, label = "weather", ""

        def __init__(self, _settings):
            raise RuntimeError("no barometer")

    class Weather(Broken):
        def __init__(self, _settings):
            pass

        def __call__(self, picture):
            return "night" if picture.mean() < 50 else "day", 0.9

    found = {"absent": lambda: 1 / 0, "broken": lambda: Broken, "weather": lambda: Weather}
    entries = [SimpleNamespace(name=name, load=load) for name, load in found.items()]
    monkeypatch.setattr(plugins, "entry_points", lambda group: entries)
    answer = assistant_in()[0].ask("how is the weather")
    assert (answer.source, "night" in answer.text, "no barometer" in caplog.text) == (
        "plugin",
        True,
        True,
    )


def test_our_plug_ins_name_a_place_and_a_breed(data, pipeline_with):
    pipeline = pipeline_with(captions=False)
    kitchen = next(file for file, name in read_classes(data / "scene15/dev") if name == "Kitchen")
    pipeline.describe(Frame(read_color(kitchen, "")))
    assert pipeline.ask("where am I?").startswith("Perhaps a kitchen")
    pipeline.describe(Frame(read_color(next((data / "dogs/dev/n02110958").iterdir()), "")))
    assert pipeline.ask("what breed is it?").startswith("Perhaps pug")


def test_learned_predicates_are_off_by_default_and_vetoed_by_depth():
    rider = Segment(1, "person", True, 0.9, True, (260, 100, 380, 340), 0.1)
    bicycle = Segment(2, "bicycle", True, 0.9, True, (220, 200, 420, 400), 0.1)

    def found(touching, **options):
        places = Placement(1, "front", touching=touching), Placement(2, "front")
        return relate(PlacementArray(Header(), (rider, bicycle), places), **options).relations

    assert (found((2,)), found((), learned=True)) == ((), ())
    assert found((2,), learned=True) == (Relation(1, "riding", 2),)
    scene = scene_of(thing(1, "person"), thing(2, "bicycle"), relations=[(1, "riding", 2)])
    assert overview(scene, Settings()) == [
        "In front of you, 2 metres away, a person, riding a bicycle."
    ]


def test_the_command_answers_typed_and_spoken_questions_in_order(segcap, sample, tmp_path):
    synthesise("Where is the motorcycle?", Settings(speech_rate=140), tmp_path / "where.wav")
    done = segcap(
        *("ask", sample, "-q", "how many motorbikes", "--spoken", tmp_path / "where.wav"),
        *("-q", "focus on the motorcycle", "-q", "what is it?", "--turtle", tmp_path / "base.ttl"),
    )
    count, where, _, guess = done.out.splitlines()
    assert (count, where) == (
        "I see one motorcycle, and perhaps more.",
        "A red motorcycle, in front of you, 2.5 metres away.",
    )
    assert re.match(r"Perhaps .*(motor|bike).*guess", guess)
    rows = (
        Graph()
        .parse(tmp_path / "base.ttl")
        .query(
            "SELECT ?c {?t a/rdfs:subClassOf <urn:segcap:kind:vehicle>; <urn:segcap:term:color> ?c}"
        )
    )
    assert "red" in [str(row.c) for row in rows]
