"""A `Camera` from a calibration file or a camera_info message."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from segcap.arrays import Size
from segcap.camera import Camera
from segcap.errors import InputError
from segcap.settings import Settings
from segcap.textfiles import read_yaml


def _camera(
    size: Size, k: Sequence[float], p: Sequence[float], d: Sequence[float], model: str
) -> Camera | None:
    """K with its distortion describes a raw picture. P, used where K is zero, a rectified one."""
    if k[0] and k[4]:
        distortion = tuple(map(float, d)) if any(d) else ()
        fisheye = model.lower() in ("equidistant", "fisheye")
        if fisheye:
            distortion = (*distortion, 0.0, 0.0, 0.0, 0.0)[:4]
        return Camera(*size, *(float(k[index]) for index in (0, 4, 2, 5)), distortion, fisheye)  # type: ignore[call-arg,arg-type]
    if p[0] and p[5]:
        return Camera(*size, *(float(p[index]) for index in (0, 5, 2, 6)))  # type: ignore[arg-type]
    return None


def camera_from_message(info: Any, *, rectified: bool = False) -> Camera | None:
    """None for the all-zero message of a camera that was never calibrated."""
    k, p, d = (getattr(info, name if hasattr(info, name) else name.upper()) for name in "kpd")
    if not (info.width and info.height):
        return None
    camera = _camera(
        (info.width, info.height), [0] * 9 if rectified and p[0] else k, p, d, info.distortion_model
    )
    # A camera scales to any size of picture, so binning needs no more than that.
    if camera and (roi := info.roi).width and roi.height:
        return replace(
            camera,
            width=roi.width,
            height=roi.height,
            cx=camera.cx - roi.x_offset,
            cy=camera.cy - roi.y_offset,
        )
    return camera


def read_camera(path: Path) -> Camera | None:
    """Read the YAML that ROS's camera calibrator writes, or a saved camera_info message."""
    content = read_yaml(path)

    def numbers(name: str, short: str, count: int = 0) -> list[float]:
        entry = content.get(name, content.get(short))
        if entry is None:
            return [0.0] * count
        values = entry.get("data") if isinstance(entry, dict) else entry
        if not isinstance(values, list) or (count and len(values) != count):
            raise ValueError(f"{name} needs a list of {count or 'its'} numbers")
        return [float(value) for value in values]

    try:
        if not {"camera_matrix", "projection_matrix", "k", "p"} & content.keys():
            raise ValueError("it has no camera_matrix")
        width, height = (
            int(float(content.get(f"image_{side}", content.get(side, 0))))
            for side in ("width", "height")
        )
        return _camera(
            (width, height),
            numbers("camera_matrix", "k", 9),
            numbers("projection_matrix", "p", 12),
            numbers("distortion_coefficients", "d"),
            str(content.get("distortion_model", "")),
        )
    except (ValueError, TypeError, OverflowError) as error:
        raise InputError(
            f"{path} is not a usable calibration: {str(error).rstrip('.')}."
        ) from error


class Calibration:
    """Chooses between the user's calibration, the camera's own, and a field of view."""

    def __init__(self, settings: Settings) -> None:
        self._given = read_camera(Path(settings.camera_info)) if settings.camera_info else None
        self._degrees = settings.field_of_view

    @property
    def is_given(self) -> bool:
        return bool(self._given or self._degrees)

    def choose(self, own: Camera | None, size: Size) -> Camera | None:
        guess = Camera.from_field_of_view(size, self._degrees) if self._degrees else None
        return self._given or own or guess
