"""Single nodes: lifecycle, parameters, speech, the Kinect, and what they publish."""

import glob
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
import pytest

from segcap.messages import from_message


def test_every_type_survives_the_wire(world, pipeline_with, garage):
    from rclpy.serialization import serialize_message

    from segcap_ros.convert import to_message, unpack

    for frame in (garage, replace(garage, depth=None, camera=None)):
        result = pipeline_with().process(frame)
        for value in (result.captions, result.placements, result.relations, result.scene):
            packed = serialize_message(to_message(value))
            assert (
                from_message(unpack(packed, f"segcap_ros/{type(value).__name__}"), type(value))
                == value
            )


def test_no_marker_is_left_behind(world, pipeline_with, garage):
    from segcap_ros.markers import markers

    scene = pipeline_with().describe(garage)
    for segments in (scene.segments, scene.segments[:1], ()):
        first, *rest = drawn = markers(replace(scene, segments=segments)).markers
        assert first.action == first.DELETEALL
        assert len({(marker.ns, marker.id) for marker in drawn}) == len(drawn)
        assert bool(rest) == bool(segments)


def test_vision_msgs(world, pipeline_with, garage):
    pytest.importorskip(
        "vision_msgs.msg", reason="vision_msgs has no wheel: it comes with a colcon workspace"
    )
    from segcap_ros.convert import to_message
    from segcap_ros.detections import detections_2d, detections_3d

    scene = to_message(pipeline_with().describe(garage))
    flat, solid = detections_2d(scene).detections[0], detections_3d(scene).detections[0]
    assert (flat.results[0].hypothesis.class_id, flat.bbox.size_x > 500, solid.bbox.size.x > 1) == (
        "motorcycle",
        True,
        True,
    )


def test_lifecycle_parameters_and_qos_overrides(world):
    from lifecycle_msgs.msg import Transition
    from lifecycle_msgs.srv import ChangeState
    from rcl_interfaces.srv import DescribeParameters
    from rclpy.qos import ReliabilityPolicy

    override = "qos_overrides./segcap/placements.publisher.reliability:=best_effort"
    world.start(["direction"], ros_arguments=["-p", override], autostart=False, front_angle=20)
    world.complains("direction", "not active")
    [angle] = world.call(
        DescribeParameters, "direction/describe_parameters", names=["front_angle"]
    ).descriptors
    assert (angle.floating_point_range[0].to_value, angle.read_only, bool(angle.description)) == (
        80,
        False,
        True,
    )
    for step in ("CONFIGURE", "ACTIVATE", "DEACTIVATE", "CLEANUP", "CONFIGURE", "ACTIVATE"):
        transition = Transition(id=getattr(Transition, f"TRANSITION_{step}"))
        assert world.call(ChangeState, "direction/change_state", transition=transition).success
    world.complains("direction", "No node publishes segments")
    [publisher] = world.node.get_publishers_info_by_topic("/segcap/placements")
    assert publisher.qos_profile.reliability == ReliabilityPolicy.BEST_EFFORT


def test_a_misspelt_parameter_stops_the_graph(world):
    command = [
        sys.executable,
        "-m",
        "segcap",
        "run",
        "--no-captions",
        "--set",
        "role=wearable",
        "--ros-args",
        "-p",
        "speach_rate:=200",
    ]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert done.returncode == 2
    assert "nearest is 'speech_rate'" in done.stderr


def say(world, text):
    from segcap_ros.convert import make, message_class

    publisher = world.node.create_publisher(message_class("segcap_ros/Utterance"), "utterances", 5)
    world.until(publisher.get_subscription_count)
    world.complains("speech", "")
    publisher.publish(make("segcap_ros/Utterance", text=text))


def test_without_an_audio_device_speech_is_saved_and_the_fault_reported(
    world, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    world.start(["speech"], speech_dir="", audio_device="unplugged")
    say(world, '-w "quoted" <b>[[text]]</b> -->')
    world.complains("speech", "'unplugged' cannot play")
    assert len(list(tmp_path.glob("segcap/speech/*.wav"))) == 1


def test_a_hung_speech_engine_is_reported_and_killed(world, tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text("import time\ntime.sleep(999)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), os.pathsep)
    graph = world.start(["speech"])
    alive = world.node.create_publisher(
        pytest.importorskip("std_msgs.msg").Empty, "narrator/alive", 1
    )
    world.repeat(0.5, lambda: alive.publish(alive.msg_type()))
    say(world, "Hello.")
    world.complains("speech", "hung")
    assert psutil.Process(graph.processes["speech"].pid).children() == []


def test_the_kinect_through_fakenect_and_a_replug(world, tmp_path, monkeypatch):
    libraries = glob.glob("/usr/lib/*/fakenect/libfreenect.so.0.5")  # noqa: PTH207
    if not libraries:
        pytest.skip("needs fakenect: apt install libfreenect-bin")
    raw = np.full((480, 640), 922, np.uint16)  # two metres
    (tmp_path / "d-1.00-1.pgm").write_bytes(b"P5 640 480 65535\n" + raw.tobytes())
    (tmp_path / "r-1.03-2.ppm").write_bytes(b"P6 640 480 255\n" + bytes([200, 10, 10]) * 640 * 480)
    plugged_in = "d-1.00-1.pgm\nr-1.03-2.ppm\n" * 100
    (tmp_path / "INDEX.txt").write_text("\n".join([plugged_in] * 3))
    monkeypatch.setenv("LD_LIBRARY_PATH", str(Path(libraries[0]).parent), os.pathsep)
    monkeypatch.setenv("FAKENECT_PATH", str(tmp_path))
    colors = world.record("sensor_msgs/Image", "color/image_raw")
    depths = world.record("sensor_msgs/Image", "depth/image_raw")
    infos = world.record("sensor_msgs/CameraInfo", "color/camera_info")
    graph = world.start(["kinect_driver"], camera="kinect", tilt=10)
    driver = graph.processes["kinect_driver"]
    # At a blank line fakenect gives an error, as a Kinect does when it is unplugged.
    world.complains("kinect_driver", "stopped sending")
    world.until(lambda: colors and depths and infos)
    assert (list(colors[0].data[:3]), infos[0].k[0], depths[0].encoding) == (
        [200, 10, 10],
        525,
        "16UC1",
    )
    assert np.median(np.frombuffer(depths[0].data, np.uint16)) == pytest.approx(2000, abs=20)
    world.listener.spin(0.2)
    colors.clear()
    world.until(lambda: colors)
    assert graph.processes["kinect_driver"] is driver


def test_the_doctor_names_each_fault_with_its_cure(world, segcap):
    done = segcap(
        "doctor", "--camera", "zed", "--set", "role=wearable", "--set", "audio_device=unplugged"
    )
    speech, audio, topics = done.out.splitlines()
    assert (done.status, speech.split()[0]) == (1, "ok")
    assert "aplay -L" in audio
    assert "Nothing arrives on /zed/zed_node/rgb/color/rect/image" in topics
