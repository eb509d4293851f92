"""The frames that are timed."""

import itertools
import math
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from segcap.arrays import Size, resize_map, resize_picture
from segcap.errors import InputError
from segcap.frame import Frame
from segcap.settings import Settings
from segcap.sources.inputs import open_input
from segcap.sources.sample import write_sample

VGA = (640, 480)
RATE = 30
_COUNT = 180


def resized(frame: Frame, size: Size) -> Frame:
    assert frame.depth is not None and frame.camera
    (fx, _, cx), (_, fy, cy), _ = frame.camera.matrix(size).tolist()
    camera = replace(frame.camera, width=size[0], height=size[1], fx=fx, fy=fy, cx=cx, cy=cy)
    return replace(
        frame,
        color=resize_picture(frame.color, size),
        depth=resize_map(frame.depth, size),
        camera=camera,
        header=None,
    )


def _pan() -> list[Frame]:
    with tempfile.TemporaryDirectory() as scratch:
        [shot] = open_input(write_sample(Path(scratch))).shots()
        whole = shot.load()
    assert whole.depth is not None and whole.camera
    camera = replace(whole.camera, width=VGA[0], height=VGA[1])
    lefts = (round(50 + 50 * math.sin(2 * math.pi * index / 90)) for index in range(_COUNT))
    windows = (np.s_[: VGA[1], left : left + VGA[0]] for left in lefts)
    return [Frame(whole.color[window], whole.depth[window], camera) for window in windows]


def load(path: Path | None, settings: Settings) -> list[Frame]:
    """Up to six seconds at 640x480, stamped 30 to the second."""
    frames = (
        [shot.load() for shot in itertools.islice(open_input(path, settings).shots(), _COUNT)]
        if path
        else _pan()
    )
    if any(frame.depth is None or frame.camera is None for frame in frames):
        raise InputError(f"{path} needs depth and a calibration for every frame, to be timed.")
    return [
        replace(resized(frame, VGA), stamp=1 + index / RATE) for index, frame in enumerate(frames)
    ]
