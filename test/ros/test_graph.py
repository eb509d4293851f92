"""The whole graph, as `segcap run` starts it."""

import math
import os
import signal
import subprocess
import sys

import psutil
import pytest
from builders import largest

from segcap import Settings

pytestmark = pytest.mark.usefixtures("loaded")
SEGCAP = [sys.executable, "-m", "segcap"]


def captioned(scenes):
    return (
        scenes
        and scenes[-1].segments
        and not any(math.isnan(s.caption_age) for s in scenes[-1].segments)
        and scenes[-1]
    )


def test_a_looping_recording_reaches_a_subscriber_and_ctrl_c_leaves_nothing(world, data, tmp_path):
    scenes = world.record("segcap_ros/Scene", "scene")
    command = [*SEGCAP, "run", "--play", data / "tum", "--loop", "--set", f"speech_dir={tmp_path}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as run:
        try:
            world.until(
                lambda: (
                    scenes
                    and any(
                        not math.isnan(s.caption_age) and s.caption for s in scenes[-1].segments
                    )
                ),
                90,
            )
            first = scenes[-1]
            world.until(
                lambda: (
                    scenes[-1].header.stamp.sec < first.header.stamp.sec
                    or (scenes[-1].header == first.header and scenes[-1] is not first)
                )
            )
            world.until(lambda: scenes[-1].segments)
            assert {s.id for s in first.segments}.isdisjoint(s.id for s in scenes[-1].segments)
            nodes = psutil.Process(run.pid).children(recursive=True)
        finally:
            run.send_signal(signal.SIGINT)
    assert (run.returncode, len(nodes) >= 9) == (0, True)
    assert psutil.wait_procs(nodes, 2)[1] == []


def test_the_graph_agrees_with_describe_and_serves_its_topics(world, sample, garage, pipeline_with):
    from rcl_interfaces.srv import SetParameters
    from rclpy.parameter import Parameter
    from std_srvs.srv import Trigger

    from segcap_ros.base import qos
    from segcap_ros.srv import Ask

    scenes = world.record("segcap_ros/Scene", "scene")
    said = world.record("segcap_ros/Utterance", "utterances")
    graph = world.start(play=str(sample), loop=True)
    live, alone = world.until(lambda: captioned(scenes), 90), pipeline_with().describe(garage)
    assert live.text == alone.text
    assert [(s.id, s.label, s.direction) for s in live.segments] == [
        (s.id, s.label, s.direction) for s in alone.segments
    ]
    assert [s.distance for s in live.segments] == pytest.approx(
        [s.distance for s in alone.segments], abs=0.03
    )

    description = world.record("std_msgs/String", "description", qos(1, latched=True))
    markers = world.record("visualization_msgs/MarkerArray", "markers")
    overlay = world.record("sensor_msgs/Image", "overlay")
    cloud = world.record("sensor_msgs/PointCloud2", "cloud")
    world.until(lambda: description and markers and overlay and cloud)
    assert "motorcycle" in description[-1].data
    assert "a red motorcycle" in [marker.text for marker in markers[-1].markers]
    assert (overlay[-1].encoding, cloud[-1].width > 50_000) == ("rgb8", True)

    def set_detail(value):
        change = Parameter("detail", value=value).to_parameter_msg()
        return (
            world.call(SetParameters, "scene/set_parameters", parameters=[change])
            .results[0]
            .successful
        )

    assert (set_detail("endless"), set_detail("full")) == (False, True)
    world.until(
        lambda: "degrees" in description[-1].data or "traight ahead" in description[-1].data
    )
    assert "motorcycle" in world.call(Trigger, "describe").message
    world.until(lambda: any("degrees" in u.text or "traight ahead" in u.text for u in said))
    where, what = (
        world.call(Ask, "ask", question=q) for q in ("where is the motorbike", "is it a motorcycle")
    )
    assert (where.source, what.source, what.answer[:11]) == ("base", "model", "Perhaps yes")
    world.until(lambda: what.answer in [utterance.text for utterance in said])
    assert "kind:motorcycle" in world.call(Trigger, "knowledge").message
    assert world.call(Trigger, "hush").success
    world.until(lambda: any(not utterance.text for utterance in said))

    for name in ("relations", "segmentation"):
        killed = graph.processes[name]
        os.kill(killed.pid, signal.SIGKILL)
        world.until(lambda killed=killed, name=name: graph.processes[name] is not killed)
        scenes.clear()
        world.until(lambda: len(scenes) > 5 and captioned(scenes) and scenes[-1].relations, 60)
    assert largest(scenes[-1].segments, "motorcycle").caption == "a red motorcycle"


def test_pictures_stay_on_the_machine_only_where_we_start_the_camera(monkeypatch):
    from segcap_ros.graph import environment, nodes

    def reach(**settings):
        return environment(Settings(**settings)).get("ROS_AUTOMATIC_DISCOVERY_RANGE")

    monkeypatch.setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "SUBNET")
    monkeypatch.setenv("ROS_DISTRO", "jazzy")  # as a sourced ROS leaves them
    assert [reach(camera="kinect"), reach(play="a.bag"), reach(camera="realsense")] == [
        "LOCALHOST",
        "LOCALHOST",
        None,
    ]
    assert reach(camera="kinect", discovery="subnet") == "SUBNET"
    assert [spec.name for spec in nodes(Settings(camera="kinect", role="wearable"))] == [
        "speech",
        "controls",
        "kinect_driver",
    ]
    assert (
        nodes(Settings(camera="realsense"))[0].remappings["depth/image_raw"]
        == "/camera/camera/aligned_depth_to_color/image_raw"
    )
