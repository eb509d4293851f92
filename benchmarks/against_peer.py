"""Keyframes and tracked frames beside Ultralytics, the engine of yolo_ros.

Its networks are built from their configs. Untrained, they detect nothing, and so are spared the
work of making masks: the comparison favours them.
"""

import contextlib
import os
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import segcap.runtime  # noqa: F401 - turns OpenVINO's telemetry off before Ultralytics imports it
from segcap.benchmarks.frames import VGA
from segcap.benchmarks.stages import keyframe_job, tracked_job
from segcap.benchmarks.timing import Row, compared, side_by_side
from segcap.frame import Frame
from segcap.segmentation.segmenter import Segmenter
from segcap.settings import Settings

_RUN = 8  # frames that follow a keyframe
_PLACES = 4


def _peers(name: str, scratch: str) -> dict[str, Callable[[Frame], object]]:
    import torch
    from ultralytics import YOLO

    model = YOLO(f"{name}.yaml")
    with contextlib.redirect_stdout(sys.stderr), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        model.save(Path(scratch, f"{name}.pt"))
        exported = YOLO(
            YOLO(Path(scratch, f"{name}.pt")).export(format="openvino", imgsz=VGA[::-1]), "segment"
        )

    def job(engine: YOLO) -> Callable[[Frame], object]:
        def run(frame: Frame) -> object:
            torch.set_num_threads(len(os.sched_getaffinity(0)))  # it would leave a core idle
            return engine.predict(
                frame.color, imgsz=VGA[::-1], conf=0.5, device="cpu", verbose=False
            )

        return run

    return {f"{name} in PyTorch": job(model), f"{name} in OpenVINO": job(exported)}


def measure(frames: Sequence[Frame], settings: Settings) -> Iterator[Row]:
    segmenter = Segmenter(settings)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(
            YOLO_OFFLINE="true",
            YOLO_VERBOSE="false",
            YOLO_AUTOINSTALL="false",
            YOLO_CONFIG_DIR=scratch,
        )
        peers = _peers("yolov8m-seg", scratch)
        times = side_by_side(
            {"ours": keyframe_job(segmenter), **peers}, frames[:: -(-len(frames) // 12)]
        )
        yield from (
            compared("a panoptic keyframe", times["ours"], name, times[name]) for name in peers
        )

        peers = _peers("yolo11n-seg", scratch)
        runs = [
            frames[start : start + _RUN + 1]
            for start in range(0, len(frames), -(-len(frames) // _PLACES))
        ]
        each = [
            side_by_side({"ours": tracked_job(segmenter, run[0]), **peers}, run) for run in runs
        ]
        times = {name: sum(timed[name] for timed in each) / len(each) for name in each[0]}
        yield from (
            compared("a tracked frame: masks, boxes, relations", times["ours"], name, times[name])
            for name in peers
        )
