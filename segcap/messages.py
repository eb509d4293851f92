"""Converts our dataclasses to and from ROS messages with the same fields, with no ROS import.

The caller supplies the message classes: rclpy's for live topics, rosbags' for writing a bag.
In a message, what is not known is NaN, an empty string or an empty image.
"""

import array
import dataclasses
import math
import types
import typing
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from segcap.arrays import Array, Vector
from segcap.camera import Camera
from segcap.frame import Header
from segcap.pose import Pose

PACKAGE = "segcap_ros"
Make = Callable[..., Any]
"""Builds a message from its type's name, such as `std_msgs/Header`, and its fields."""
_Value = TypeVar("_Value")

_ENCODINGS: dict[tuple[np.dtype[Any], int], str] = {
    (np.dtype(np.uint8), 3): "rgb8",
    (np.dtype(np.uint16), 1): "16UC1",
    (np.dtype(np.float32), 1): "32FC1",
}
_LAYOUTS = {encoding: layout for layout, encoding in _ENCODINGS.items()}
_NOWHERE = Pose((math.nan,) * 3)


class _Codec(NamedTuple):
    write: Callable[[Any, Make], Any]
    read: Callable[[Any], Any]


def header_of(header: Any) -> Header:
    return Header(header.stamp.sec * 10**9 + header.stamp.nanosec, header.frame_id.lstrip("/"))


def _write_header(header: Header, make: Make) -> Any:
    seconds, nanoseconds = divmod(header.nanoseconds, 10**9)
    stamp = make("builtin_interfaces/Time", sec=seconds, nanosec=nanoseconds)
    return make("std_msgs/Header", stamp=stamp, frame_id=header.frame_id)


def _vector_codec(kind: str) -> _Codec:
    def write(vector: Vector | None, make: Make) -> Any:
        x, y, z = vector or _NOWHERE.position
        return make(kind, x=float(x), y=float(y), z=float(z))

    return _Codec(write, lambda v: None if math.isnan(v.x) else (v.x, v.y, v.z))


_POINT, _EXTENT = _vector_codec("geometry_msgs/Point"), _vector_codec("geometry_msgs/Vector3")


def _write_pose(pose: Pose | None, make: Make) -> Any:
    pose = pose or _NOWHERE
    x, y, z, w = map(float, pose.orientation)
    orientation = make("geometry_msgs/Quaternion", x=x, y=y, z=z, w=w)
    return make(
        "geometry_msgs/Pose", position=_POINT.write(pose.position, make), orientation=orientation
    )


def _read_pose(pose: Any) -> Pose | None:
    position, turn = _POINT.read(pose.position), pose.orientation
    return Pose(position, (turn.x, turn.y, turn.z, turn.w)) if position else None


def image_message(image: Array | None, make: Make) -> Any:
    if image is None:
        return make("sensor_msgs/Image")
    data = array.array("B")  # any other type is checked byte by byte
    data.frombytes(np.ascontiguousarray(image).data.cast("B"))
    height, width = image.shape[:2]
    encoding = _ENCODINGS[image.dtype, image.size // (height * width)]
    return make(
        "sensor_msgs/Image",
        height=height,
        width=width,
        encoding=encoding,
        step=len(data) // height,
        data=data,
    )


def _read_image(image: Any) -> Array | None:
    if not image.width:
        return None
    kind, channels = _LAYOUTS[image.encoding]
    return np.frombuffer(image.data, kind).reshape(
        (image.height, image.width, channels)[: 2 + (channels > 1)]
    )


def _codec(hint: Any, name: str) -> _Codec:
    options = (
        typing.get_args(hint)
        if isinstance(hint, types.UnionType) or typing.get_origin(hint) is typing.Union
        else (hint,)
    )
    kind, optional = options[0], len(options) > 1
    if kind == Vector:
        return _EXTENT if name == "size" else _POINT
    if kind == Array:
        return _Codec(image_message, _read_image)
    if kind is Pose:
        return _Codec(_write_pose, _read_pose)
    if kind is Header:
        return _Codec(_write_header, header_of)
    if kind is Camera:
        write, read = _record_codec(Camera)
        return _Codec(
            lambda v, make: write(v, make) if v else make(f"{PACKAGE}/Camera"),
            lambda v: read(v) if v.width else None,
        )
    if dataclasses.is_dataclass(kind):
        return _record_codec(options[0])
    if typing.get_origin(kind) is tuple:
        write, read = _codec(typing.get_args(kind)[0], name)
        return _Codec(
            lambda items, make: [write(item, make) for item in items],
            lambda items: tuple(map(read, items)),
        )
    if kind is float:
        return _Codec(
            lambda v, _: math.nan if v is None else float(v), lambda v: None if math.isnan(v) else v
        )
    if kind in (int, bool):
        return _Codec(lambda v, _: kind(v), kind)
    return _Codec(lambda v, _: v or "", (lambda v: v or None) if optional else str)


@cache
def _record_codec(kind: Any) -> _Codec:
    codecs = [(name, _codec(hint, name)) for name, hint in typing.get_type_hints(kind).items()]
    type_name = f"{PACKAGE}/{kind.__name__}"
    return _Codec(
        lambda value, make: make(
            type_name, **{name: codec.write(getattr(value, name), make) for name, codec in codecs}
        ),
        lambda message: kind(*[codec.read(getattr(message, name)) for name, codec in codecs]),
    )


def to_message(value: Any, make: Make) -> Any:
    return _codec(type(value), "").write(value, make)


def from_message(message: Any, kind: type[_Value]) -> _Value:
    value: _Value = _record_codec(typing.cast(Any, kind)).read(message)
    return value
