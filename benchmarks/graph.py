"""A 30 Hz stream through the whole node graph, with captions and speech on."""

import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import psutil

from segcap.benchmarks.frames import RATE
from segcap.benchmarks.timing import Row
from segcap.errors import SetupError
from segcap.frame import Frame, Header
from segcap.messages import from_message, image_message
from segcap.pipeline import Pipeline
from segcap.scene import Scene
from segcap.settings import Settings
from segcap_ros import convert
from segcap_ros.graph import INPUTS
from segcap_ros.listener import Listener
from segcap_ros.supervisor import Supervisor

_WARM_SECONDS, _SECONDS, _MOST_START_SECONDS = 6, 30, 120
_FRAMEWORKS = ("libtorch", "libopenvino")


@dataclass
class _Log:
    scenes: list[tuple[float, bytes]] = field(default_factory=list)
    captioned: bool = False


class Camera:
    def __init__(self, listener: Listener, frames: Sequence[Frame]) -> None:
        self._listener, self._count = listener, 0
        kinds = {
            "info": "sensor_msgs/CameraInfo",
            "depth": "sensor_msgs/Image",
            "color": "sensor_msgs/Image",
        }
        self._publishers = [
            listener.node.create_publisher(convert.message_class(kind), INPUTS[role], 5)
            for role, kind in kinds.items()
        ]
        self._messages = [
            (
                convert.camera_info(frame.camera),
                image_message(
                    None if frame.depth is None else (1000 * frame.depth).astype(np.uint16),
                    convert.make,
                ),
                image_message(frame.color, convert.make),
            )
            for frame in frames
        ]

    def stream(self, seconds: float) -> dict[int, float]:
        """Gives when each stamp was sent. The recording loops, with a cut each time round."""
        start, sent = time.monotonic(), {}
        for index in range(round(seconds * RATE)):
            while (wait := start + index / RATE - time.monotonic()) > 0:
                self._listener.spin(wait)
            stamp = time.time_ns()
            header = convert.to_message(Header(stamp, "camera"))
            sent[stamp] = time.monotonic()
            for publisher, message in zip(
                self._publishers, self._messages[self._count % len(self._messages)], strict=True
            ):
                message.header = header
                publisher.publish(message)
            self._count += 1
        return sent


def _caption_waits(scenes: list[Scene]) -> list[float]:
    """From a person's arrival, or a change that voids their caption, to the next caption."""
    since: dict[int, float] = {}
    waits = []
    for scene in scenes:
        people = {segment.id: segment for segment in scene.segments if segment.label == "person"}
        since = {key: start for key, start in since.items() if key in people}
        for key, person in people.items():
            if person.caption_age is None:
                since.setdefault(key, scene.header.seconds - (scene.keyframe_age or 0))
            elif key in since:
                waits.append(scene.header.seconds - since.pop(key))
    return waits


def _stream_rows(log: _Log, measured: dict[int, float]) -> Iterator[Row]:
    arrivals = [
        (arrival, from_message(convert.unpack(packed, "segcap_ros/Scene"), Scene))
        for arrival, packed in log.scenes
    ]
    answers = {
        scene.header.nanoseconds: (arrival, scene)
        for arrival, scene in reversed(arrivals)
        if scene.header.nanoseconds in measured
    }
    scenes = [scene for _, (_, scene) in sorted(answers.items())]
    delays = np.array([arrival - measured[stamp] for stamp, (arrival, _) in answers.items()])
    ages = np.array(
        [np.inf if scene.keyframe_age is None else scene.keyframe_age for scene in scenes]
    )
    keyframes = {
        round(s.header.seconds - s.keyframe_age, 3) for s in scenes if s.keyframe_age is not None
    }
    written = {
        (s.id, round(scene.header.seconds - s.caption_age, 2))
        for scene in scenes
        for s in scene.segments
        if s.caption_age is not None
    }
    captioned = [s.caption_age is not None for scene in scenes for s in scene.segments if s.sure]
    yield Row(
        "30 Hz stream: frames answered",
        f"{len(answers) / len(measured):.1%}",
        f"{np.mean([len(s.segments) for s in scenes]):.0f} segments a frame",
    )
    spread = (
        f"median {1000 * np.median(delays):.0f} ms, 95% {1000 * np.quantile(delays, 0.95):.0f} ms"
    )
    yield Row("of those, within one frame period", f"{(delays <= 1 / RATE).mean():.1%}", spread)
    yield Row(
        "keyframe under 15 frames old",
        f"{(ages < 15 / RATE).mean():.1%}",
        f"{len(keyframes) / _SECONDS:.1f} keyframes a second; {np.isinf(ages).mean():.1%} of "
        "frames "
        "follow a cut and have none",
    )
    yield Row(
        "sure segments with the model's caption",
        f"{np.mean(captioned):.1%}",
        f"{len(written) / _SECONDS:.1f} captions a second",
    )
    if waits := _caption_waits(scenes):
        yield Row(
            "a new person's wait for a caption",
            f"{np.median(waits):.2f} s",
            f"longest of {len(waits)}: {max(waits):.2f} s",
        )


def _memory_rows(graph: Supervisor) -> Iterator[Row]:
    processes = {name: psutil.Process(process.pid) for name, process in graph.processes.items()}
    usage = [process.memory_full_info() for process in processes.values()]
    shared_once, each = sum(used.pss for used in usage), sum(used.rss for used in usage)
    yield Row(
        f"memory of the {len(usage)} nodes",
        f"{shared_once / 1e9:.2f} GB",
        f"{each / 1e9:.2f} GB if shared pages count in each",
    )
    heavy = [
        name
        for name, process in processes.items()
        if any(part in area.path for area in process.memory_maps() for part in _FRAMEWORKS)
    ]
    yield Row("nodes that load a framework", ", ".join(heavy))


def measure(frames: Sequence[Frame], settings: Settings) -> Iterator[Row]:
    Pipeline(settings).prepare()
    log = _Log()
    with tempfile.TemporaryDirectory() as scratch:
        settings = settings.updated({"speech_dir": scratch, "discovery": "localhost"})
        namespace = "/segcap_bench"
        with Listener(settings, namespace) as listener:
            listener.on(
                "segcap_ros/Scene",
                "scene",
                lambda packed: log.scenes.append((time.monotonic(), packed)),
                raw=True,
            )
            listener.on(
                "segcap_ros/CaptionArray",
                "captions",
                lambda _: setattr(log, "captioned", True),
                raw=True,
            )
            camera, deadline = Camera(listener, frames), time.monotonic() + _MOST_START_SECONDS
            with Supervisor(
                settings, namespace, ["--log-level", "warn"], subprocess.DEVNULL
            ) as graph:
                while not (log.captioned or (log.scenes and not settings.captions)):
                    camera.stream(1)
                    if graph.poll() is not None or time.monotonic() > deadline:
                        raise SetupError("The graph did not start: run `segcap doctor`.")
                camera.stream(_WARM_SECONDS)
                measured = camera.stream(_SECONDS)
                camera.stream(1)
                memory = list(_memory_rows(graph))
    yield from _stream_rows(log, measured)
    yield from memory
