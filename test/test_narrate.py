"""`segcap narrate` and theatre mode, on the real models."""

import shutil
import wave
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
import webvtt
from builders import write_film
from PIL import Image

from segcap import Frame, Settings, open_input
from segcap.cast import read_cast
from segcap.errors import InputError
from segcap.evaluation import narration
from segcap.evaluation.scripts import Figure, Script, cut_out
from segcap.narration import waves
from segcap.narration.postures import Outline, change
from segcap.narration.soundtrack import Cue
from segcap.narration.speaker import synthesise
from segcap.outputs import description
from segcap.segmentation.stirring import Stirring
from segcap.segmentation.walkers import Walkers


@pytest.fixture(scope="module")
def company(data, loaded):
    """The empty office, and the five people as figures, from left to right."""
    people, office = (shot.load() for shot in open_input(data / "people").shots())
    loaded.segmenter.settings = Settings()
    loaded.segmenter.reset()
    found = loaded.segmenter(people)
    slots = np.kron(found.slots, np.ones((2, 2), np.uint8))
    standing = sorted((s.box, n) for n, s in enumerate(found.segments, 1) if s.label == "person")
    return office, [cut_out(people.color, slots == slot) for _, slot in standing]


def told(script, pipeline):
    scenes = [(frame.stamp, pipeline.describe(frame)) for frame in script.frames(5)]
    return [cue.text for cue in narration.narrated(scenes, pipeline.settings) if cue.priority]


def test_a_panning_camera_tells_an_entrance_and_an_exit_and_nothing_else(company, pipeline_with):
    office, figures = company
    path = [(1, -0.2, 3), (2.5, 0.45, 3), (4.5, 0.45, 3), (6.5, -0.4, 3)]
    entrance, exit_ = told(
        Script(office, 8, [Figure(figures[0], 1.7, path)], pans=True), pipeline_with(captions=False)
    )
    assert (entrance.startswith("A person enters"), exit_) == (
        True,
        "The person leaves on your left.",
    )


def test_a_small_actor_is_named_by_costume_and_a_stranger_is_not(company, pipeline_with, tmp_path):
    office, figures = company
    portrait = Script(
        office, 0.1, [Figure(figures[0], 1.7, [(0, 0.5, 3.6), (1, 0.5, 3.6)])], eye_height=0.85
    )
    Image.fromarray(next(portrait.frames(1)).color).save(tmp_path / "green.png")
    (tmp_path / "cast.yaml").write_text(
        "Cast:\r\n- Name: the Prince\r\n  Photos: green.png", "utf-8-sig"
    )
    walks = [(0.6, 0.1, 1), (2, 0.3, 1), (9, 0.3, 1)], [(3, 0.9, 1), (4.4, 0.7, 1), (9, 0.7, 1)]
    actors = [Figure(figures[n], 0.08, walk) for n, walk in zip((0, 2), walks, strict=True)]
    stage = Script(office, 5, actors, eye_height=0.06, has_depth=False)
    pipeline = pipeline_with(
        captions=False, stage="0.15 0.3 0.85 0.7", cast=str(tmp_path / "cast.yaml")
    )
    assert told(stage, pipeline) == [
        "The Prince enters on your left.",
        "A person enters on your right.",
    ]


def test_a_figure_that_walks_counts_and_its_shadow_does_not(garage):
    backdrop, walkers = garage.color[:120, :300].astype(np.float32), Walkers()
    for left in (20, 35, 50):
        picture, (figure, shadow) = backdrop.copy(), np.zeros((2, 120, 300), bool)
        figure[30:90, left : left + 20] = shadow[30:90, left + 150 : left + 170] = True
        picture[30:60, left : left + 20], picture[60:90, left : left + 20] = 250, 10
        picture[shadow] *= 0.4
        walks = walkers.step([figure, shadow], picture, backdrop)
        assert walks == [left == 50, False]


def test_real_standing_people_are_upright_and_a_real_seated_one_is_not(data, pipeline_with):
    def outlines(frame):
        scene = pipeline_with().describe(replace(frame, stamp=None))
        people = [s for s in scene.segments if s.label == "person" and s.area > 0.02]
        return [Outline.of(s, scene.picture.shares(s.box), scene.picture) for s in people]

    standing = outlines(next(iter(open_input(data / "people").shots())).load())
    seated = outlines(list(open_input(data / "tum").shots())[100].load())
    assert [each.is_upright for each in standing + seated] == [True] * 5 + [False]
    tall = standing[0]
    with_arms_up = tall._replace(
        rect=(tall.rect[0], tall.rect[1] - 0.2, *tall.rect[2:]), slimness=5
    )
    assert (change(tall, with_arms_up), change(with_arms_up, tall)) == (None, None)


def test_noise_dimming_and_panning_change_nothing_and_a_mover_does(garage):
    stirring, random = Stirring(), np.random.default_rng(0)

    def step(time, left, gain=1.0, mover=None):
        picture = garage.color[100:340, left : left + 320] * gain + random.normal(
            0, 3, (240, 320, 3)
        )
        if mover:
            picture[100:160, mover : mover + 20] = 255
        return stirring.step(picture.clip(0, 255).astype(np.uint8), time, [], None, lit=True)

    pictures = [step(n / 10, 5 * n, 1 - n / 60) for n in range(33)]
    assert {(picture.changes, picture.since) for picture in pictures} == {((), 0)}
    assert pictures[-1].pan == pytest.approx(0.5, abs=0.02)
    [(x0, _, x1, _)] = step(3.3, 160, 0.46, mover=200).changed
    assert 0.6 < x0 < x1 < 0.71


def test_cues_keep_to_the_gaps_and_fit_their_sound(segcap, garage, tmp_path):
    synthesise(
        "Who is there at this hour of the night, and why?", Settings(), tmp_path / "line.wav"
    )
    line = waves.read_sound(tmp_path / "line.wav")
    film, out = tmp_path / "<b>play & co.mkv", tmp_path / "out"
    write_film(
        film,
        garage.color,
        7,
        np.concatenate([line, np.zeros(4 * waves.RATE, np.int16), line]),
    )
    assert segcap("narrate", film, "--out", out).status == 0
    cues = [(c.start_time, c.end_time, c.text) for c in webvtt.read(str(out / "description.vtt"))]
    spans = [[t.in_seconds() + t.milliseconds / 1000 for t in cue[:2]] for cue in cues]
    spoken, sound = len(line) / waves.RATE, waves.read_sound(out / "description.wav")
    assert "motorcycle" in cues[0][2]
    assert all(one[1] <= other[0] for one, other in pairwise(spans))
    assert all(
        spoken - 0.1 < start < end < spoken + 4.2 or start > 2 * spoken + 3.9
        for start, end in spans
    )
    for start, end in spans:
        within = np.s_[int(start * waves.RATE) - 30 : int(end * waves.RATE)]
        assert np.abs(sound[within]).max() > 3000
        sound = sound.copy()
        sound[within] = 0
    assert not sound.any()
    with wave.open(str(out / "description.wav")) as track:
        assert track.getnframes() >= 6.5 * waves.RATE
    assert (
        "another recording"
        in segcap("narrate", shutil.copy(film, tmp_path / "b.mkv"), "--out", out).err
    )


def test_the_report_passes_axe_and_works_by_keyboard_and_text_stays_text(garage, tmp_path):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium: apt install chromium")
    from axe_playwright_python.sync_playwright import Axe
    from playwright.sync_api import sync_playwright

    text, picture = '<b>"Rex"</b> --> & enters.', description.embedded(garage.color)
    cues = [Cue(0, 0.2, "", 0, waves.tone()), Cue(1, 2, text, 2, waves.tone())]
    about = {"source": text, "lang": "en", "version": "1"}
    description.write_report(
        cues, {1: description.Moment(text, picture, picture)}, about, tmp_path / "r.html"
    )
    description.write_cues(cues, tmp_path / "d.vtt")
    assert (tmp_path / "d.vtt").read_text().count("-->") == 1
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto((tmp_path / "r.html").as_uri())
        assert Axe().run(page).response["violations"] == []
        assert (page.get_by_role("cell", name=text).count(), page.locator("b").count()) == (1, 0)
        assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [640, 640]
        for key in ("Tab", "Tab", "Tab", "Enter"):
            page.keyboard.press(key)
        assert page.evaluate("document.activeElement.textContent") == "At 00:01.0"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("cast: [{name: Rex}]", "needs `photos` or `wears`"),
        ("cast: [{name: Rex, wears: a cloak}]", "names none of the colours"),
        ("cast: [{name: Rex, wear: red}]", "cast > 1 > wear"),
        ("things: {chiar: throne}", "the nearest is 'chair'"),
        ("version: 2", "version"),
        ("", "is empty"),
    ],
)
def test_a_faulty_cast_file_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "cast.yaml").write_text(content)
    with pytest.raises(InputError, match=cause):
        read_cast(str(tmp_path / "cast.yaml"))


def test_a_cast_photo_must_show_one_person(pipeline_with, sample, tmp_path):
    (tmp_path / "cast.yaml").write_text(
        f"cast: [{{name: Rex, photos: {sample}/color/motorcycle.png}}]"
    )
    with pytest.raises(InputError, match="shows nobody"):
        pipeline_with(cast=str(tmp_path / "cast.yaml")).describe(
            Frame(np.eye(64, dtype=np.uint8).repeat(3).reshape(64, 64, 3) * 255)
        )
