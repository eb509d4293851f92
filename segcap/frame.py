"""What the camera saw at one moment: the input of every stage."""

from dataclasses import dataclass

import numpy as np

from segcap.arrays import Array, Size, size_of
from segcap.camera import Camera
from segcap.errors import InputError
from segcap.pose import Pose

MAX_PIXELS = 64_000_000
MIN_SIDE = 32
_MAX_METRES = 200.0
_ASPECT_TOLERANCE = 0.03


def check_size(size: Size, what: str) -> None:
    if size[0] * size[1] > MAX_PIXELS or min(size) < MIN_SIDE:
        raise InputError(
            f"{what} is {size[0]}x{size[1]}, outside the limits of {MIN_SIDE} pixels a side "
            f"to {MAX_PIXELS // 10**6} megapixels."
        )


def clean_depth(raw: Array, units_per_metre: float = 0, *, relative: bool = False) -> Array:
    """Float32 metres, 0 for no reading. Integers are millimetres and floats metres (REP 118)."""
    if raw.ndim != 2:
        raise InputError("The depth image is a colour picture: give the raw, single-channel depth.")
    if raw.dtype.itemsize == 1 and not (relative or units_per_metre):
        raise InputError(
            "The depth image is 8-bit, which holds no metres: "
            "give its --depth-scale, or --relative-depth to use its order alone."
        )
    is_float = raw.dtype.kind == "f"
    depth = raw.astype(np.float32)
    if scale := units_per_metre or (0 if is_float else 1000):
        depth /= np.float32(scale)
    usable = (depth > 0) & (depth < (np.inf if relative else _MAX_METRES))
    if not is_float:
        usable &= raw != 65535
    depth[~usable] = 0
    return depth


def _same_shape(one: Size, other: Size) -> bool:
    return abs(one[0] * other[1] / (one[1] * other[0]) - 1) < _ASPECT_TOLERANCE


@dataclass(frozen=True)
class Header:
    """The exact stamp and coordinate frame of a message."""

    nanoseconds: int = 0
    frame_id: str = ""

    @property
    def seconds(self) -> float:
        return self.nanoseconds / 1e9


@dataclass
class Frame:
    """`color` is RGB bytes. `depth` is registered to it, at any resolution: see `clean_depth`."""

    color: Array
    depth: Array | None = None
    camera: Camera | None = None
    stamp: float | None = None  # seconds; None for a still
    source: str = ""
    relative_depth: bool = False
    mount: Pose | None = None  # the optical frame's pose in the target frame
    header: Header | None = None  # of the colour message, if there was one

    def __post_init__(self) -> None:
        color = self.color
        if not isinstance(color, np.ndarray) or color.dtype != np.uint8 or color.shape[2:] != (3,):
            raise InputError("A frame's colour must be a height x width x 3 array of uint8 RGB.")
        check_size(self.size, "The picture")
        self.color = np.ascontiguousarray(color)
        if self.depth is not None:
            self.depth = clean_depth(self.depth, relative=self.relative_depth)
            self._check_shape(size_of(self.depth), "The depth image")
        if self.camera:
            self._check_shape((self.camera.width, self.camera.height), "The calibration")

    def _check_shape(self, size: Size, what: str) -> None:
        if not min(size) or not _same_shape(size, self.size):
            raise InputError(
                f"{what} is {size[0]}x{size[1]} and the picture {self.size[0]}x{self.size[1]}, "
                "so they do not show the same view."
            )

    @property
    def size(self) -> Size:
        return size_of(self.color)
