"""The Python interface, on the real models."""

import re
import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest
from builders import largest
from skimage.data import astronaut

from segcap import Camera, Frame, color, open_input
from segcap.arrays import resize_map, resize_picture, turn
from segcap.errors import InputError


def test_the_garage(pipeline_with, garage):
    result = pipeline_with().process(garage)
    scene, ids = result.scene, result.segments.ids
    motorcycle, box = largest(scene.segments, "motorcycle"), largest(scene.segments, "box")
    assert (motorcycle.direction, motorcycle.caption) == ("front", "a red motorcycle")
    assert 2.2 < motorcycle.distance < 2.7 < box.distance
    assert box.azimuth < motorcycle.azimuth
    assert scene.conditions.vertical == "floor"
    assert scene.text.startswith("In front of you, 2.5 metres away, a red motorcycle.")
    assert all(segment.caption and segment.caption_age == 0 for segment in scene.segments)
    assert set(np.unique(ids)) - {0} == {segment.id for segment in scene.segments}


def test_five_people_each_with_a_caption_of_their_own(pipeline_with, data):
    five, office = (
        pipeline_with().describe(shot.load()) for shot in open_input(data / "people").shots()
    )
    people = sorted(
        (segment for segment in five.segments if segment.label == "person"),
        key=lambda person: -person.azimuth,
    )
    assert len({person.caption for person in people}) == len(people) == 5
    assert [person.attributes.clothing[0].color for person in people[:2]] == ["green", "blue"]
    assert (people[0].direction, people[2].direction, people[4].direction) == (
        "left",
        "front",
        "right",
    )
    assert all(1.8 < person.distance < 3.5 for person in people)
    assert {"floor", "wall"} <= {segment.label for segment in five.segments}
    assert "person" not in {segment.label for segment in office.segments}
    assert not re.search(r"\b(man|woman|boy|girl|young|old)\b", five.text)


@pytest.mark.parametrize("form", ["half-size depth", "48 megapixels", "on its side"])
def test_the_same_view_in_another_form(pipeline_with, garage, form):
    camera = garage.camera
    sideways = Camera(
        camera.height, camera.width, camera.fy, camera.fx, camera.cy, camera.width - 1 - camera.cx
    )
    frame = {
        "half-size depth": lambda: replace(garage, depth=resize_map(garage.depth, (370, 250))),
        "48 megapixels": lambda: replace(garage, color=resize_picture(garage.color, (8450, 5700))),
        "on its side": lambda: Frame(turn(garage.color, -90), turn(garage.depth, -90), sideways),
    }[form]()
    clean = largest(pipeline_with().describe(garage).segments, "motorcycle")
    found = largest(
        pipeline_with(rotation=90 * (form == "on its side")).describe(frame).segments, "motorcycle"
    )
    assert (found.direction, found.caption) == (clean.direction, clean.caption)
    assert (found.distance, found.azimuth) == pytest.approx(
        (clean.distance, clean.azimuth), abs=0.03
    )


def test_a_grey_picture_has_the_same_things_and_no_colour_words(pipeline_with, garage):
    scene = pipeline_with().describe(
        replace(garage, color=np.dstack([cv2.cvtColor(garage.color, cv2.COLOR_RGB2GRAY)] * 3))
    )
    assert largest(scene.segments, "motorcycle").sure
    words = " ".join([scene.text, *(segment.caption for segment in scene.segments)])
    assert not set(re.findall("[a-z]+", words)) & set(color.NAMES)


@pytest.mark.parametrize(
    ("level", "noise", "words"), [(0, 0, "too dark"), (8, 5, "too dark"), (140, 4, "covered")]
)
def test_a_dark_or_covered_lens_invents_nothing(pipeline_with, garage, level, noise, words):
    picture = (
        np.random.default_rng(0)
        .normal(level, noise, garage.color.shape)
        .clip(0, 255)
        .astype(np.uint8)
    )
    scene = pipeline_with().describe(replace(garage, color=picture))
    assert scene.segments == ()
    assert words in scene.text


def test_a_person_who_is_flat_in_depth_is_a_picture(pipeline_with):
    picture = np.pad(astronaut(), ((60, 60), (160, 160), (0, 0)), constant_values=200)
    camera = Camera.from_field_of_view(picture.shape[1::-1], 60)
    wall = np.full(picture.shape[:2], 2.5, np.float32)
    result = pipeline_with().process(Frame(picture))
    person = (
        resize_map(result.segments.ids, picture.shape[1::-1])
        == largest(result.scene.segments, "person").id
    )
    assert "person" not in pipeline_with().describe(Frame(picture, wall, camera)).text
    assert (
        "person"
        in pipeline_with()
        .describe(Frame(picture, wall - 0.4 * person.astype(np.float32), camera))
        .text
    )


def test_a_recording_gives_the_same_result_on_every_run(pipeline_with, data):
    frames = [shot.load() for shot in list(open_input(data / "tum").shots())[:20]]
    first, second = (
        [pipeline.describe(frame) for frame in frames]
        for pipeline in (pipeline_with(), pipeline_with())
    )
    assert first == second
    assert 0 < max(scene.keyframe_age for scene in first) < 0.25


def test_a_wrong_array_is_refused_by_name(garage):
    with pytest.raises(InputError, match="uint8 RGB"):
        Frame(garage.color / 255)
    with pytest.raises(InputError, match="colour picture"):
        Frame(garage.color, garage.color)


@pytest.mark.usefixtures("loaded")
def test_a_warm_start_uses_no_network_no_telemetry_and_no_torch(sample):
    program = """
import sys
def forbid(event, arguments):
    assert event not in ("socket.connect", "socket.getaddrinfo"), event
sys.addaudithook(forbid)
from segcap import Pipeline, open_input
[shot] = open_input(sys.argv[1]).shots()
print(Pipeline(device="cpu").describe(shot.load()).text)
assert not any(map(sys.modules.get, ["torch", "openvino_telemetry"]))
"""
    done = subprocess.run(
        [sys.executable, "-c", program, sample], capture_output=True, text=True, check=False
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "motorcycle" in done.stdout
