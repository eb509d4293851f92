"""Real nodes in their own processes, over real DDS."""

import itertools
import os
import subprocess
import time
from collections import defaultdict
from contextlib import ExitStack

import pytest

from segcap import Settings

# Below the ephemeral ports, and apart for test runs that share a network.
DOMAINS = itertools.cycle(range(1 + os.getpid() % 4 * 25, 26 + os.getpid() % 4 * 25))


class World:
    """A listener on a domain of its own, and the graphs that a test starts there."""

    def __init__(self, stack, tmp_path):
        from segcap_ros.listener import Listener

        self._stack, self._graphs = stack, []
        self.settings = Settings(speech_dir=str(tmp_path / "speech"), speech_rate=450)
        self.listener = stack.enter_context(Listener(self.settings))
        self.node, self.heard = self.listener.node, defaultdict(list)
        self.health = {}
        self.listener.on(
            "diagnostic_msgs/DiagnosticArray",
            "/diagnostics",
            lambda report: self.health.update({s.name: s for s in report.status}),
        )

    def start(self, only=None, namespace="/segcap", ros_arguments=(), **changes):
        from segcap_ros.supervisor import Supervisor

        graph = Supervisor(
            self.settings.updated(changes), namespace, ros_arguments, subprocess.DEVNULL
        )
        graph.specs = [spec for spec in graph.specs if not only or spec.name in only]
        self._graphs.append(self._stack.enter_context(graph))
        return graph

    def record(self, type_name, topic, profile=None):
        self.listener.on(type_name, topic, self.heard[topic].append, profile)
        return self.heard[topic]

    def repeat(self, seconds, task):
        return self.node.create_timer(seconds, task)

    def until(self, condition, seconds=45):
        deadline = time.monotonic() + seconds
        while not (outcome := condition()):
            assert time.monotonic() < deadline, {
                name: status.message for name, status in self.health.items()
            }
            self.listener.spin(0.02)
            for graph in self._graphs:
                assert graph.poll() is None
        return outcome

    def complains(self, node, words, seconds=45):
        name = f"/segcap/{node}"
        return self.until(
            lambda: (
                name in self.health and words in self.health[name].message and self.health[name]
            ),
            seconds,
        )

    def call(self, kind, name, **fields):
        client = self.node.create_client(kind, name)
        self.until(client.service_is_ready)
        answer = client.call_async(kind.Request(**fields))
        self.until(answer.done)
        return answer.result()


@pytest.fixture
def world(monkeypatch, tmp_path):
    pytest.importorskip("rclpy", reason="ROS 2 is not installed: pip has it only for Linux x86_64")
    environment = {
        "ROS_DOMAIN_ID": str(next(DOMAINS)),
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
        "ROS_LOG_DIR": str(tmp_path / "log"),
    }
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    with ExitStack() as stack:
        yield World(stack, tmp_path)
