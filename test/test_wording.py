from importlib.resources import files

import pytest
import yaml
from builders import scene_of, thing
from hypothesis import given
from hypothesis import strategies as st

from segcap import Settings, color, taxonomy
from segcap.captioning import vocabulary
from segcap.narration.overview import overview
from segcap.scene import Garment


def text(scene, **settings):
    return " ".join(overview(scene, Settings(**settings)))


def test_sentences_are_grouped_by_direction_and_chained():
    scene = scene_of(
        thing(1, "motorcycle", area=0.3, color="red"),
        thing(2, "shelves", 5, 4, material="metal", is_thing=False),
        thing(3, "box", 6, 4, area=0.01),
        thing(4, "box", 9, 4, area=0.01),
        thing(5, "bench", 25, 3.6, material="wood"),
        thing(6, "floor", area=0.3, color="grey", is_thing=False),
        relations=[(2, "behind", 1), (3, "on", 2), (4, "on", 2)],
    )
    assert text(scene) == (
        "In front of you, 2 metres away, a red motorcycle. "
        "Behind it, metal shelves with two boxes on them. "
        "To your left, 4 metres away, a wooden bench. The floor is grey."
    )


def test_people_come_first_like_things_are_counted_and_doubt_is_hedged():
    chairs = [
        thing(number, "chair", -30, distance) for number, distance in ((1, 2), (2, 2.4), (3, 3))
    ]
    person = thing(
        4,
        "person",
        30,
        1.1,
        area=0.01,
        posture="sitting",
        clothing=(Garment("shirt", "orange"), Garment("jeans")),
    )
    assert text(
        scene_of(
            *chairs, person, thing(5, "door", sure=False), thing(6, "cup", sure=False, area=0.001)
        )
    ) == (
        "To your left, 1 metre away, a seated person wearing an orange shirt and jeans. "
        "To your right, 2 to 3 metres away, three chairs. "
        "In front of you, 2 metres away, perhaps a door."
    )


@pytest.mark.parametrize(
    ("settings", "where"),
    [
        ({"directions": "clock", "units": "feet"}, "At 11 o'clock, 7 feet away"),
        ({"directions": "degrees", "units": "steps"}, "30 degrees to your left, 3 steps away"),
        ({"detail": "full"}, "30 degrees to your left, 2 metres away"),
    ],
)
def test_the_listeners_units(settings, where):
    assert text(scene_of(thing(1, "chair", 29)), **settings) == f"{where}, a chair."


def test_what_cannot_be_known_is_said():
    assert (
        text(scene_of(thing(1, "chair", distance=None), depth="none"))
        == "In front of you, a chair. I cannot measure distances without depth."
    )
    assert "too dark" in text(scene_of(sight="dark"))
    assert "do not see anything" in text(scene_of())


LABELS = st.sampled_from([*taxonomy.labels(), "-- <b>{odd}</b>"])
PREDICATES = st.sampled_from(["on", "under", "above", "behind", "in_front_of", "next_to"])


@given(
    st.lists(st.tuples(LABELS, st.floats(-40, 40), st.floats(0.1, 40), st.booleans()), max_size=12),
    st.lists(st.tuples(st.integers(1, 12), PREDICATES, st.integers(1, 12)), max_size=20),
    st.sampled_from(["brief", "normal", "full"]),
)
def test_any_scene_is_worded_in_whole_sentences(things, relations, detail):
    segments = [
        thing(number, label, degrees, far, sure=sure)
        for number, (label, degrees, far, sure) in enumerate(things, 1)
    ]
    sentences = overview(scene_of(*segments, relations=relations), Settings(detail=detail))
    assert sentences
    assert all(
        sentence.endswith(".") and not sentence[0].islower() and "  " not in sentence
        for sentence in sentences
    )


def test_hindi_agrees_in_gender_number_and_case():
    scene = scene_of(
        thing(1, "sofa", area=0.3, color="black"),
        thing(2, "pillow"),
        thing(3, "lamp", 5, color="green"),
        *(thing(number, "chair", 30, area=0.01, color="blue") for number in (4, 5)),
        relations=[(2, "on", 1), (3, "behind", 1)],
    )
    assert text(scene, lang="hi") == (
        "आपके सामने, 2 मीटर दूर, एक काला सोफ़ा, जिस पर एक तकिया। सोफ़े के पीछे, एक हरी बत्ती। "
        "आपकी बाईं ओर, 2 मीटर दूर, दो नीली कुर्सियाँ।"
    )


def test_hindi_has_every_word_and_phrase():
    english, hindi = (
        yaml.safe_load(files("segcap.language").joinpath(f"{code}.yaml").read_bytes())
        for code in ("en", "hi")
    )
    lists = vocabulary.TOPS, vocabulary.BOTTOMS, vocabulary.UNLABELLED, *vocabulary.KINDS.values()
    assert english["phrases"].keys() == hindi["phrases"].keys()
    assert {
        *taxonomy.labels(),
        *(word for words in lists for word in words.values() if word),
    } <= hindi["nouns"].keys()
    assert {*color.NAMES, *vocabulary.STATED_MATERIALS, *vocabulary.POSTURES.values()} <= hindi[
        "adjectives"
    ].keys()
