"""Feeds the graph at 30 Hz while killing nodes, stopping the camera and sending junk.

It ends well if descriptions still flow, memory is within 5% of its level at minute two, and no
process is left. Usage: soak.py [INPUT [MINUTES]]
"""

import itertools
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

from segcap.benchmarks import frames
from segcap.benchmarks.graph import Camera
from segcap.settings import Settings
from segcap_ros.base import qos
from segcap_ros.convert import make, message_class
from segcap_ros.listener import Listener
from segcap_ros.supervisor import Supervisor

_BASELINE_SECONDS, _RECOVERY_SECONDS, _CALM_SECONDS = 120, 20, 120


def _memory(graph: Supervisor) -> float:
    processes = (psutil.Process(process.pid) for process in graph.processes.values())
    return float(sum(process.memory_full_info().pss for process in processes))


def _junk(listener: Listener) -> Callable[[], None]:
    short = make(
        "sensor_msgs/Image", width=640, height=480, encoding="rgb8", step=1920, data=b"short"
    )
    vast = make("sensor_msgs/Image", width=99999, height=99999, encoding="16UC1")
    messages = [
        ("sensor_msgs/Image", "color/image_raw", short),
        ("sensor_msgs/Image", "depth/image_raw", vast),
        ("segcap_ros/Segmentation", "segments", make("segcap_ros/Segmentation", ids=short)),
        ("segcap_ros/Keyframe", "keyframes", make("segcap_ros/Keyframe", color=vast)),
        (
            "segcap_ros/PlacementArray",
            "placements",
            make("segcap_ros/PlacementArray", segments=[make("segcap_ros/Segment")]),
        ),
        (
            "segcap_ros/Utterance",
            "utterances",
            make("segcap_ros/Utterance", text="?" * 99999, language="xx"),
        ),
    ]
    publishers = [
        listener.node.create_publisher(message_class(kind), topic, qos(latched=True))
        for kind, topic, _ in messages
    ]

    def send() -> None:
        for publisher, (*_, message) in zip(publishers, messages, strict=True):
            publisher.publish(message)

    return send


def _troubles(graph: Supervisor, listener: Listener) -> Iterator[tuple[str, Callable[[], None]]]:
    send_junk = _junk(listener)
    for name in itertools.cycle(list(graph.processes)):
        yield f"killing {name}", lambda name=name: graph.processes[name].send_signal(signal.SIGKILL)
        yield "stopping the camera", lambda: time.sleep(5)
        yield "sending malformed messages", send_junk


def soak(source: Path | None, minutes: float, scratch: str) -> list[str]:
    """What went wrong."""
    settings = Settings(speech_dir=scratch, discovery="localhost")
    described, said, faults = [], [], []
    with Listener(settings) as listener:
        listener.on("std_msgs/String", "description", lambda text: described.append(text.data))
        listener.on("segcap_ros/Utterance", "utterances", lambda each: said.append(each.text))
        camera, start = Camera(listener, frames.load(source, settings)), time.monotonic()
        with Supervisor(
            settings, ros_arguments=["--log-level", "fatal"], stdout=subprocess.DEVNULL
        ) as graph:

            def flows(seconds: int) -> bool:
                for second in range(seconds):
                    if second == seconds - 5:
                        described.clear()
                    camera.stream(1)
                    graph.poll()
                return any("away" in text for text in described)

            flows(_BASELINE_SECONDS)
            baseline = _memory(graph)
            for name, cause in _troubles(graph, listener):
                if time.monotonic() - start > 60 * minutes - _CALM_SECONDS:
                    break
                said.clear()
                cause()
                is_well = flows(_RECOVERY_SECONDS) and (
                    "camera" not in name or "I have lost the camera." in said
                )
                print(
                    f"{time.monotonic() - start:5.0f} s  {name}: "
                    f"{'recovered' if is_well else 'FAILED'}",
                    flush=True,
                )
                faults += [] if is_well else [f"no recovery from {name}"]
            faults += [] if flows(_CALM_SECONDS) else ["no descriptions at the end"]
            growth = _memory(graph) / baseline - 1
            print(f"Memory: {baseline / 1e9:.2f} GB at minute two, and {growth:+.1%} at the end.")
            children = psutil.Process().children(recursive=True)
    orphans = psutil.wait_procs(children, 3)[1]
    return (
        faults
        + ["memory changed by over 5%"] * (abs(growth) > 0.05)
        + [f"orphan {o.pid}" for o in orphans]
    )


if __name__ == "__main__":
    path = Path(sys.argv[1]) if sys.argv[1:] else None
    length = float(sys.argv[2]) if sys.argv[2:] else 20
    with tempfile.TemporaryDirectory() as folder:
        sys.exit("; ".join(soak(path, length, folder)) or 0)
