"""Starts the node graph without `ros2 launch`, restarts nodes that die, and leaves none behind."""

import ctypes
import json
import logging
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import rclpy  # noqa: F401 - fails here, once, where there is no ROS

from segcap.settings import Settings
from segcap_ros import graph

_log = logging.getLogger("segcap.run")
_RESTART_SECONDS = 1.0
_GRACE_SECONDS = 3.0
_SET_PARENT_DEATH_SIGNAL = 1


def _die_with_parent() -> None:
    ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGTERM)


class Supervisor:
    """A context manager. Call `poll` from the thread that entered it."""

    def __init__(
        self,
        settings: Settings,
        namespace: str = graph.NAMESPACE,
        ros_arguments: Sequence[str] = (),
        stdout: int | None = None,
    ) -> None:
        self.specs = graph.nodes(settings)
        self._environment = {
            "RCUTILS_CONSOLE_OUTPUT_FORMAT": "[{name}] {message}",
            **os.environ,
            **graph.environment(settings),
        }
        self._namespace = "/" + namespace.strip("/")
        self._ros_arguments = ros_arguments
        self._stdout = stdout
        self._scratch = tempfile.TemporaryDirectory(prefix="segcap-")
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self._started: dict[str, float] = {}

    def __enter__(self) -> "Supervisor":
        for spec in self.specs:
            self._start(spec)
        return self

    def _start(self, spec: graph.NodeSpec) -> None:
        # JSON is YAML that quotes every string, so a value is never read as anything else.
        parameters = Path(self._scratch.name, f"{spec.name}.yaml")
        parameters.write_text(
            json.dumps(
                {"/**": {"ros__parameters": {"autostart": True} | spec.parameters}},
                ensure_ascii=False,
            ),
            "utf-8",
        )
        command = [
            sys.executable,
            str(Path(__file__).with_name("run_node.py")),
            spec.name,
            "--ros-args",
        ]
        command += ["--params-file", str(parameters), *self._ros_arguments]
        for name, target in {"__ns": self._namespace, **spec.remappings}.items():
            command += ["-r", f"{name}:={target}"]
        self.processes[spec.name] = subprocess.Popen(
            command,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=self._stdout,
            preexec_fn=_die_with_parent,  # noqa: PLW1509 - it takes no lock
        )
        self._started[spec.name] = time.monotonic()

    def poll(self) -> int | None:
        """The graph's exit status, once it has ended: when playback is over, or cannot begin."""
        for spec in self.specs:
            status = self.processes[spec.name].poll()
            if status == graph.BAD_SETUP or (status == 0 and spec.ends_graph):
                return status
            if (
                status is not None
                and time.monotonic() - self._started[spec.name] > _RESTART_SECONDS
            ):
                _log.warning(
                    "The %s node ended with status %d, and is being restarted.", spec.name, status
                )
                self._start(spec)
        return None

    def __exit__(self, *_: object) -> None:
        for process in self.processes.values():
            process.terminate()
        deadline = time.monotonic() + _GRACE_SECONDS
        for process in self.processes.values():
            try:
                process.wait(max(deadline - time.monotonic(), 0))
            except (subprocess.TimeoutExpired, KeyboardInterrupt):
                process.kill()
                process.wait()
        self._scratch.cleanup()
