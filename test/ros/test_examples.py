"""The example nodes, each in a process of its own."""

import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from builders import scene_of, thing

from segcap.frame import Header
from segcap.messages import image_message

EXAMPLES = Path(__file__).parents[2] / "examples"
SCENE = replace(
    scene_of(replace(thing(1, "chair", 30), caption="a red chair", box=(10, 10, 50, 50))),
    header=Header(10**9),
)


@contextmanager
def example(name, world, output=None):
    from segcap_ros.convert import message_class, to_message

    scenes = world.node.create_publisher(message_class("segcap_ros/Scene"), "scene", 1)
    world.repeat(0.1, lambda: scenes.publish(to_message(SCENE)))
    with subprocess.Popen([sys.executable, EXAMPLES / name], stdout=output) as process:
        try:
            yield
        finally:
            process.terminate()


def test_the_subscriber_prints_captions(world, tmp_path):
    printed = tmp_path / "printed"
    with printed.open("w") as output, example("caption_subscriber.py", world, output):
        assert world.until(printed.read_text).strip() == "a red chair: left, 2.0 m"


def test_boxes_are_drawn_on_the_picture_of_the_same_stamp(world):
    for package in ("message_filters", "cv_bridge"):
        pytest.importorskip(
            package, reason=f"{package} has no wheel: it comes with a ROS workspace"
        )
    from segcap_ros.convert import make, to_message

    picture = image_message(np.zeros((64, 64, 3), np.uint8), make)
    picture.header = to_message(SCENE.header)
    camera = world.node.create_publisher(type(picture), "color/image_raw", 1)
    world.repeat(0.1, lambda: camera.publish(picture))
    drawn = world.record("sensor_msgs/Image", "/boxes")
    with example("boxes_on_image.py", world):
        world.until(lambda: drawn)
    assert np.reshape(drawn[0].data, (64, 64, 3))[30, 10].tolist() == [0, 255, 0]
