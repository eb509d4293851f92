"""An installed segcap finds all that it ships. `make wheel-check` and `colcon test` run this."""

import os
import re
import runpy
import subprocess
from importlib import resources
from pathlib import Path

import pytest

import segcap
from segcap.config_files import with_config
from segcap.narration.waves import duration
from segcap.sources.sample import write_sample

CHECKOUT = Path(__file__).resolve().parents[2]
NO_ROS = "ROS 2 is not installed: pip has it only for Linux x86_64"


@pytest.fixture
def share():
    pytest.importorskip("rclpy", reason=NO_ROS)
    return Path(segcap.__file__).parents[4] / "share/segcap_ros"


def test_every_file_of_the_library_is_installed():
    installed = resources.files("segcap")
    assert Path(str(installed)) != CHECKOUT / "segcap"
    files = [
        file.relative_to(CHECKOUT / "segcap")
        for file in (CHECKOUT / "segcap").rglob("*.*")
        if file.suffix != ".pyc"
    ]
    files += [file.relative_to(CHECKOUT) for file in CHECKOUT.glob("msg/*.msg")]
    assert [file for file in files if not (installed / str(file)).is_file()] == []


def test_launch_files_configs_and_nodes_are_where_ros_looks(share):
    for folder in ("launch", "config", "rviz"):
        shipped = {file.name for file in (CHECKOUT / folder).glob("*.*")}
        assert shipped <= {file.name for file in (share / folder).iterdir()}
    assert with_config(segcap.Settings(), share / "config/theatre.yaml").stage
    for node in (CHECKOUT / "segcap_ros/nodes").glob("[a-z]*.py"):
        assert os.access(share.parents[1] / "lib/segcap_ros" / node.stem, os.X_OK)


def test_the_launch_files_load(share):
    pytest.importorskip(
        "launch_ros", reason="launch has no wheel: it comes with a ROS installation"
    )
    for file in (share / "launch").glob("*.launch.py"):
        description = runpy.run_path(file)["generate_launch_description"]()
        assert "camera" in [argument.name for argument in description.get_launch_arguments()]


def test_the_models_describe_a_scene(tmp_path):
    [shot] = segcap.open_input(write_sample(tmp_path)).shots()
    assert "a red motorcycle" in segcap.Pipeline().describe(shot.load()).text


def test_the_demo_prints_speaks_and_draws(tmp_path, monkeypatch):
    pytest.importorskip("rclpy", reason=NO_ROS)
    monkeypatch.setenv("ROS_DOMAIN_ID", "101")  # apart from a graph that the lab has running
    monkeypatch.setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST")
    command = ["segcap", "demo", "--out", ".", "--set", "speech_dir=.", "--set", "speech_rate=450"]
    done = subprocess.run(command, capture_output=True, text=True, check=False, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    # On a busy machine, the narrator does not wait for the captions.
    assert re.match(r"In front of you, 2\.5 metres away, a (red )?motorcycle\.", done.stdout)
    assert sum(map(duration, tmp_path.glob("*.wav"))) > 2
    assert {path.name for path in tmp_path.glob("motorcycle.*")} == {
        "motorcycle.overlay.jpg",
        "motorcycle.plan.png",
    }
