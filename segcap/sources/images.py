"""Colour and depth from ROS image messages."""

import struct
from types import SimpleNamespace
from typing import Any

import numpy as np
from rosbags.image.image import ImageError, convert_color, image_to_cvimage, to_cvtype

from segcap.arrays import Array
from segcap.errors import InputError
from segcap.frame import check_size
from segcap.image_files import read_color, read_depth, to_bytes

_QUANTISED_HEADER = struct.Struct("<iff")
_COLOUR_ENCODINGS = {"8UC1": "mono8", "16UC1": "mono16", "8UC3": "bgr8", "8UC4": "bgra8"}
_DEPTH_ENCODINGS = ("16UC1", "mono16", "32FC1", "64FC1", "8UC1", "mono8")


def _pixels(message: Any, what: str) -> Array:
    check_size((message.width, message.height), what)
    try:
        _, _, kind, channels = to_cvtype(message.encoding)
    except ImageError as error:
        raise InputError(f"{what} has the unknown encoding '{message.encoding}'.") from error
    row = message.width * channels * np.dtype(kind).itemsize
    step = message.step or row
    rows = message.height * 3 // 2 if message.encoding in ("nv12", "nv21") else message.height
    data = np.frombuffer(message.data, np.uint8)
    if step < row or len(data) < step * rows:
        raise InputError(
            f"{what} holds {len(data)} bytes in rows of {step}, too few for "
            f"{message.width}x{message.height} {message.encoding}."
        )
    # rosbags-image does not know of padded rows.
    packed = np.ascontiguousarray(data[: step * rows].reshape(rows, step)[:, :row])
    shape = {"width": message.width, "height": rows, "is_bigendian": bool(message.is_bigendian)}
    return image_to_cvimage(SimpleNamespace(encoding=message.encoding, data=packed, **shape))  # type: ignore[arg-type]


def _as_rgb(pixels: Array, encoding: str, what: str) -> Array:
    encoding = _COLOUR_ENCODINGS.get(encoding, encoding)
    if encoding.endswith("16"):
        pixels, encoding = to_bytes(pixels), encoding.replace("16", "8")
    try:
        return convert_color(pixels, encoding, "rgb8")
    except ImageError as error:
        raise InputError(f"{what} has the encoding {encoding}, which is not a picture.") from error


def decode_color(message: Any, what: str) -> Array:
    """RGB from a `sensor_msgs` Image or CompressedImage."""
    if not hasattr(message, "format"):
        return _as_rgb(_pixels(message, what), message.encoding, what)
    original, _, method = message.format.partition(";")
    picture = read_color(bytes(message.data), what)
    if original.startswith("bayer"):
        return _as_rgb(np.ascontiguousarray(picture[..., 0]), original.replace("16", "8"), what)
    # image_transport hands its encoder the channels named last, and the encoder assumes BGR.
    return picture[..., ::-1] if "compressed rgb" in method else picture


def decode_depth(message: Any, what: str) -> Array:
    """Raw depth from a `sensor_msgs` Image or CompressedImage: see `clean_depth`."""
    if not hasattr(message, "format"):
        if message.encoding not in _DEPTH_ENCODINGS:
            raise InputError(
                f"{what} is a colourised {message.encoding} picture, not depth: "
                "use the driver's raw depth topic (16UC1 or 32FC1)."
            )
        return _pixels(message, what)
    data = bytes(message.data)
    if "compressedDepth" not in message.format:
        return read_depth(data, what)
    if "rvl" in message.format:
        raise InputError(
            f"{what} is RVL-compressed: set the publisher's compressedDepth format to png."
        )
    values = read_depth(data[_QUANTISED_HEADER.size :], what)
    if not message.format.startswith("32F"):
        return values
    _, scale, offset = _QUANTISED_HEADER.unpack_from(data)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(values > 0, scale / (values.astype(np.float32) - offset), 0)
