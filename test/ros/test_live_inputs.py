"""Cameras as they really publish, and as they fail."""

import math
import time
from dataclasses import replace

import builders
import cv2
import numpy as np
import pytest
from builders import compressed, image, info, largest, millimetres

pytestmark = pytest.mark.usefixtures("loaded")
PERCEPTION = ("segmentation", "direction", "relations", "scene", "narrator")
COLOR, DEPTH, INFO = "color/image_raw", "depth/image_raw", "color/camera_info"


class FakeCamera:
    """Publishes whatever `messages(stamp)` gives, by topic, ten times a second."""

    def __init__(self, world, messages, profiles=None):
        self.world = world
        self.messages = messages
        self.profiles = profiles or {}
        self.publishers = {}
        world.repeat(0.1, lambda: self.send(self.messages(time.time())))

    def send(self, messages):
        from segcap_ros.convert import message_class

        for topic, message in messages.items():
            kind = message.__msgtype__
            if topic not in self.publishers:
                self.publishers[topic] = self.world.node.create_publisher(
                    message_class(kind.replace("/msg", "")), topic, self.profiles.get(topic, 5)
                )
            self.publishers[topic].publish(bytes(builders.ROS2.serialize_cdr(message, kind)))


def clean(frame):
    return lambda stamp: {
        INFO: info(frame.camera, stamp),
        DEPTH: image(millimetres(frame.depth), "16UC1", stamp),
        COLOR: image(frame.color, "rgb8", stamp),
    }


def motorcycle_at(world, scenes, metres):
    """Wait for a new scene that puts the motorcycle at this distance, or at none."""

    def matches():
        found = (
            scenes
            and any(s.label == "motorcycle" for s in scenes[-1].segments)
            and largest(scenes[-1].segments, "motorcycle")
        )
        return found and (
            math.isnan(found.distance) if metres is None else abs(found.distance - metres) < 0.3
        )

    scenes.clear()
    world.until(matches)


def test_mixed_qos_compressed_pictures_and_a_calibration_sent_once(world, garage):
    from rclpy.qos import qos_profile_sensor_data

    from segcap_ros.base import qos

    jpeg = cv2.imencode(".jpg", garage.color[..., ::-1])[1].tobytes()
    png = bytes(12) + cv2.imencode(".png", millimetres(garage.depth))[1].tobytes()
    color = "/oak/rgb/image_raw/compressed"
    depth = "/oak/stereo/image_raw/compressedDepth"
    calibration = "/oak/rgb/camera_info"
    camera = FakeCamera(
        world,
        lambda stamp: {
            color: compressed(jpeg, "jpeg", stamp),
            depth: compressed(png, "16UC1; compressedDepth png", stamp),
        },
        {color: qos_profile_sensor_data, calibration: qos(1, latched=True)},
    )
    camera.send({calibration: info(garage.camera, 0)})
    scenes = world.record("segcap_ros/Scene", "/left/scene")
    world.start(PERCEPTION, "/left", ["-p", "use_sim_time:=true"], camera="oak", captions=False)
    motorcycle_at(world, scenes, 2.4)


def test_every_fault_is_named_and_the_stream_goes_on(world, garage):
    scenes = world.record("segcap_ros/Scene", "scene")
    said = world.record("segcap_ros/Utterance", "utterances")
    good = clean(garage)
    camera = FakeCamera(world, lambda stamp: {"/elsewhere/image": good(stamp)[COLOR]})
    world.start(PERCEPTION, captions=False)
    message = world.complains("segmentation", "Nothing arrives on /segcap/color/image_raw").message
    assert "/elsewhere/image" in message
    assert "ROS_DOMAIN_ID is" in message

    camera.messages = lambda stamp: {COLOR: good(stamp)[COLOR]}
    motorcycle_at(world, scenes, None)
    world.complains("segmentation", "Nothing arrives on /segcap/depth/image_raw")

    camera.messages = good
    motorcycle_at(world, scenes, 2.4)

    camera.messages = lambda stamp: good(stamp) | {DEPTH: image(garage.color, "rgb8", stamp)}
    world.complains("segmentation", "colourised rgb8")
    motorcycle_at(world, scenes, None)

    camera.messages = lambda stamp: good(stamp) | {COLOR: replace(good(stamp)[COLOR], height=900)}
    world.complains("segmentation", "too few")

    camera.messages = lambda _: good(0)
    motorcycle_at(world, scenes, 2.4)

    camera.messages = lambda stamp: (
        good(stamp) | {DEPTH: image(garage.depth * 2, "32FC1", stamp + 0.73)}
    )
    world.complains("segmentation", "+0.7 s")
    motorcycle_at(world, scenes, 4.8)

    camera.messages = lambda stamp: (
        good(stamp) | {INFO: info(garage.camera, stamp, k=np.zeros(9), p=np.zeros(12))}
    )
    world.complains("segmentation", "field_of_view")
    motorcycle_at(world, scenes, None)

    said.clear()
    camera.messages = lambda _: {}
    world.until(lambda: said and said[-1].text == "I have lost the camera.")
    camera.messages = good
    world.until(lambda: "The camera is back." in [utterance.text for utterance in said])
    motorcycle_at(world, scenes, 2.4)


def test_a_single_frame_is_answered_with_its_own_stamp(world, garage):
    states = world.record("std_msgs/String", "camera/state")
    scenes = world.record("segcap_ros/Scene", "scene")
    camera = FakeCamera(world, lambda _: {})
    camera.send(clean(garage)(5))  # before anyone listens, to create the publishers
    world.start(PERCEPTION, captions=False)
    world.until(lambda: states and states[-1].data == "absent")
    camera.send(clean(garage)(1234.5))
    world.until(lambda: scenes)
    assert (scenes[0].header.stamp.sec, scenes[0].header.stamp.nanosec) == (1234, 500_000_000)
    assert largest(scenes[0].segments, "motorcycle").distance == pytest.approx(2.4, abs=0.3)


def test_a_target_frame_is_used_or_its_missing_link_named(world, garage):
    pytest.importorskip(
        "tf2_msgs.msg", reason="tf2_msgs has no wheel: it comes with a colcon workspace"
    )
    from segcap_ros.base import qos

    scenes = world.record("segcap_ros/Scene", "scene")
    camera = FakeCamera(world, clean(garage), {"/tf_static": qos(1, latched=True)})
    world.start(PERCEPTION, captions=False, target_frame="base")
    world.complains("segmentation", "no link between 'optical' and 'base'")
    assert not scenes
    camera.send(
        {
            "/tf_static": builders.transform(
                "base", "optical", orientation=(-(0.5**0.5), 0, 0, 0.5**0.5)
            )
        }
    )
    motorcycle_at(world, scenes, 2.4)
    assert (scenes[-1].header.frame_id, largest(scenes[-1].segments, "motorcycle").direction) == (
        "base",
        "left",
    )
