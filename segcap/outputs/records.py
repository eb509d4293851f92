"""A scene as JSON, and as rows of a CSV file."""

import csv
import math
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from segcap.frame import Frame
from segcap.scene import Scene, SceneSegment

Record = dict[str, Any]
_PLAIN_COLUMNS = (
    "id",
    "label",
    "is_thing",
    "score",
    "sure",
    "caption",
    "direction",
    "azimuth_deg",
    "distance_m",
)
_SPREAD_COLUMNS = {
    "box": ("x0", "y0", "x1", "y1"),
    "center": ("x", "y", "z"),
    "size": ("width", "height", "depth"),
}


def _rounded(value: Any, digits: int = 3) -> Any:
    if isinstance(value, tuple):
        return [_rounded(item, digits) for item in value]
    return None if value is None else round(value, digits)


def _degrees(radians: float | None) -> float | None:
    return None if radians is None else round(math.degrees(radians), 1)


def _segment(segment: SceneSegment) -> Record:
    return {
        "id": segment.id,
        "label": segment.label,
        "is_thing": segment.is_thing,
        "score": _rounded(segment.score),
        "sure": segment.sure,
        "caption": segment.caption,
        "name": segment.name or None,
        "caption_age": _rounded(segment.caption_age),
        "attributes": asdict(
            segment.attributes, dict_factory=lambda items: {k: v or None for k, v in items}
        ),
        "box": list(segment.box),
        "direction": segment.direction,
        "azimuth_deg": _degrees(segment.azimuth),
        "elevation_deg": _degrees(segment.elevation),
        "distance_m": _rounded(segment.distance),
        "center": _rounded(segment.center),
        "size": _rounded(segment.size),
    }


def record(frame: Frame, scene: Scene) -> Record:
    conditions, motion = scene.conditions, scene.motion
    return {
        "source": frame.source,
        "stamp": frame.stamp,
        "text": scene.text,
        "segments": [_segment(segment) for segment in scene.segments],
        "relations": [asdict(relation) for relation in scene.relations],
        "frame_id": scene.header.frame_id or None,
        "keyframe_age": _rounded(scene.keyframe_age),
        "conditions": {
            name: getattr(conditions, name) for name in ("sight", "depth", "calibrated", "vertical")
        },
        "motion": {
            "since": motion.since,
            "position": _rounded(motion.pose.position),
            "orientation": _rounded(motion.pose.orientation, 5),
        }
        if motion.valid
        else None,
    }


def _cell(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    return (
        f"'{value}"
        if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r"))
        else value
    )


def write_csv(records: Iterable[Record], path: Path) -> None:
    """A row for each segment."""
    spread = [f"{name}_{part}" for name, parts in _SPREAD_COLUMNS.items() for part in parts]
    with path.open("w", newline="", encoding="utf-8") as stream:
        writer = csv.writer(stream)
        writer.writerow(["source", "stamp", *_PLAIN_COLUMNS, *spread])
        for frame in records:
            for segment in frame["segments"]:
                row = [frame["source"], frame["stamp"], *(segment[name] for name in _PLAIN_COLUMNS)]
                row += [
                    value
                    for name, parts in _SPREAD_COLUMNS.items()
                    for value in segment[name] or [None] * len(parts)
                ]
                writer.writerow(map(_cell, row))
