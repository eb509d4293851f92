"""Pictures with true masks, in the NYU (40 classes) and COCO panoptic layouts."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from segcap.arrays import Array
from segcap.errors import InputError

NYU_CLASSES = (  # noqa: SIM905 - forty lines otherwise
    "wall, floor, cabinet, bed, chair, sofa, table, door, window, bookshelf, picture, counter, "
    "blinds, desk, shelves, curtain, dresser, pillow, mirror, floor mat, clothes, ceiling, books, "
    "refrigerator, television, paper, towel, shower curtain, box, whiteboard, person, night stand, "
    "toilet, sink, lamp, bathtub, bag, other structure, other furniture, other prop"
).split(", ")


@dataclass(frozen=True)
class TrueSegment:
    name: str  # the data set's own
    category: int = 0
    is_instance: bool = False
    is_crowd: bool = False


@dataclass(frozen=True)
class Labelled:
    """A picture and its truth. Id 0 is unlabelled."""

    dataset: str  # a column of the taxonomy
    picture: Path
    read_ids: Callable[[], Array]
    segments: dict[int, TrueSegment]
    things: dict[str, int] = field(default_factory=dict)  # every class of thing, and its category

    @property
    def has_regions(self) -> bool:
        return not all(segment.is_instance for segment in self.segments.values())


def read_png(path: Path) -> Array:
    return np.asarray(Image.open(path)).astype(np.int32)


def _read_coco_ids(path: Path) -> Array:
    ids: Array = read_png(path)[..., :3] @ np.array([1, 256, 65536], np.int32)
    return ids


def _coco(folder: Path) -> list[Labelled]:
    index = json.loads((folder / "panoptic.json").read_bytes())
    categories = {category["id"]: category for category in index["categories"]}
    things = {category["name"]: key for key, category in categories.items() if category["isthing"]}
    pictures = {image["id"]: image["file_name"] for image in index["images"]}
    return [
        Labelled(
            "coco",
            folder / "color" / pictures[entry["image_id"]],
            partial(_read_coco_ids, folder / "labels" / entry["file_name"]),
            {
                segment["id"]: TrueSegment(
                    categories[segment["category_id"]]["name"],
                    segment["category_id"],
                    bool(categories[segment["category_id"]]["isthing"]),
                    bool(segment["iscrowd"]),
                )
                for segment in entry["segments_info"]
            },
            things,
        )
        for entry in sorted(index["annotations"], key=lambda entry: entry["file_name"])
    ]


def _nyu(folder: Path) -> list[Labelled]:
    labels = folder / "labels40" if (folder / "labels40").is_dir() else folder / "labels"
    segments = {index: TrueSegment(name) for index, name in enumerate(NYU_CLASSES, 1)}
    return [
        Labelled("nyu40", picture, partial(read_png, labels / f"{picture.stem}.png"), segments)
        for picture in sorted((folder / "color").glob("[!.]*"))
        if (labels / f"{picture.stem}.png").exists()
    ]


def read_labelled(folder: Path) -> list[Labelled]:
    found = _coco(folder) if (folder / "panoptic.json").exists() else _nyu(folder)
    if not found:
        raise InputError(
            f"{folder} holds no labelled pictures: expected color/ beside labels/ or labels40/."
        )
    return found
