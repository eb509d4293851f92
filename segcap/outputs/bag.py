"""Our topics as an MCAP bag that carries its own message definitions. It needs no ROS."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

import numpy as np
from rosbags.rosbag2 import StoragePlugin, Writer
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from segcap.messages import PACKAGE, to_message
from segcap.pipeline import Result

_TOPICS = {
    "captions": f"{PACKAGE}/msg/CaptionArray",
    "placements": f"{PACKAGE}/msg/PlacementArray",
    "relations": f"{PACKAGE}/msg/RelationGraph",
    "scene": f"{PACKAGE}/msg/Scene",
    "description": "std_msgs/msg/String",
}
_NUMBER_LISTS = {
    "box": np.int32,
    "touching": np.uint16,
    "hidden_by": np.uint16,
    "changes": np.float64,
}


@cache
def typestore() -> Typestore:
    store, types = get_typestore(Stores.ROS2_JAZZY), {}
    for file in resources.files("segcap").joinpath("msg").iterdir():
        types.update(
            get_types_from_msg(
                file.read_text("utf-8"), f"{PACKAGE}/msg/{file.name.removesuffix('.msg')}"
            )
        )
    store.register(types)
    return store


def _make(type_name: str, /, **fields: Any) -> Any:
    arrays = {
        name: np.array(fields[name], kind) for name, kind in _NUMBER_LISTS.items() if name in fields
    }
    return typestore().types[type_name.replace("/", "/msg/")](**fields | arrays)


def serialised(result: Result) -> dict[str, bytes]:
    """One frame's messages, by topic."""
    messages = {
        topic: to_message(value, _make)
        for topic in _TOPICS
        if (value := getattr(result, topic, None))
    }
    messages["description"] = _make("std_msgs/String", data=result.scene.text)
    return {
        topic: bytes(typestore().serialize_cdr(message, _TOPICS[topic]))
        for topic, message in messages.items()
    }


def write_bag(
    frames: Iterable[tuple[int, Mapping[str, bytes]]], folder: Path, provenance: str
) -> None:
    """`frames` holds each frame's time in nanoseconds and its messages."""
    writer = Writer(folder, version=8, storage_plugin=StoragePlugin.MCAP)
    writer.set_custom_data("segcap", provenance)
    with writer:
        connections = {
            topic: writer.add_connection(f"/segcap/{topic}", kind, typestore=typestore())
            for topic, kind in _TOPICS.items()
        }
        for time, messages in frames:
            for topic, data in messages.items():
                writer.write(connections[topic], time, data)
