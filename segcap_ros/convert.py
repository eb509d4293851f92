"""Our types as rclpy messages."""

import importlib
from functools import cache
from typing import Any

from rclpy.serialization import deserialize_message

from segcap import messages
from segcap.camera import Camera


@cache
def message_class(name: str) -> Any:
    """The class of a type such as `std_msgs/Header`."""
    package, _, kind = name.partition("/")
    return getattr(importlib.import_module(f"{package}.msg"), kind)


def is_installed(package: str) -> bool:
    try:
        importlib.import_module(f"{package}.msg")
    except ImportError:
        return False
    return True


def make(type_name: str, /, **fields: Any) -> Any:
    return message_class(type_name)(**fields)


def to_message(value: Any) -> Any:
    return messages.to_message(value, make)


def unpack(packed: bytes, type_name: str) -> Any:
    """The message that a raw subscription received."""
    return deserialize_message(packed, message_class(type_name))


def camera_info(camera: Camera | None) -> Any:
    """All zero for a camera that is not calibrated, as REP 104 has it."""
    if camera is None:
        return make("sensor_msgs/CameraInfo")
    k = camera.matrix().ravel().tolist()
    model = (
        "equidistant"
        if camera.fisheye
        else "rational_polynomial"
        if len(camera.distortion) > 5
        else "plumb_bob"
    )
    return make(
        "sensor_msgs/CameraInfo",
        width=camera.width,
        height=camera.height,
        distortion_model=model,
        d=list(camera.distortion or (0.0,) * 5),
        k=k,
        r=[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0],
        p=[*k[:3], 0.0, *k[3:6], 0.0, *k[6:], 0.0],
    )
