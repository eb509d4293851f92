"""A user's own annotations, as LabelMe saves them."""

import base64
import io
import json
import math
from pathlib import Path, PureWindowsPath
from typing import Any

import cv2
import numpy as np
from natsort import natsorted
from PIL import Image

from segcap.arrays import Array
from segcap.errors import InputError, cause_of
from segcap.image_files import read_color
from segcap.textfiles import read_text

_MOST_BYTES = 256 << 20  # a file may hold its picture
_IGNORED = "__ignore__"


def _picture(content: dict[str, Any], path: Path) -> Array:
    if content.get("imageData"):
        return read_color(base64.b64decode(content["imageData"]), f"The picture inside {path}")
    named = PureWindowsPath(content["imagePath"])
    file = path.parent / named.as_posix()
    return read_color(
        file if file.exists() else path.parent / named.name, f"The picture {named.name} of {path}"
    )


def _draw(ids: Array, shape: dict[str, Any], value: int) -> bool:
    """False for a point or a line, which has no area."""
    points = np.asarray_chkfinite(shape["points"], float).round().astype(np.int32)
    kind = (shape.get("shape_type") or "polygon").strip().lower()
    if kind == "polygon" or (kind == "rectangle" and len(points) == 4):
        cv2.fillPoly(ids, [points], [value])
    elif kind == "rectangle":
        cv2.rectangle(ids, points[0].tolist(), points[1].tolist(), [value], -1)
    elif kind == "circle":
        cv2.circle(ids, points[0].tolist(), round(math.dist(*points)), [value], -1)
    elif kind == "mask":
        mask = np.asarray(Image.open(io.BytesIO(base64.b64decode(shape["mask"]))).convert("L")) > 0
        x, y = points[0]
        window = ids[y : y + mask.shape[0], x : x + mask.shape[1]]
        window[mask[: window.shape[0], : window.shape[1]]] = value
    elif kind in ("point", "points", "line", "linestrip"):
        return False
    else:
        raise ValueError(f"there is no shape_type '{kind}'")
    return True


def labelme_files(path: Path) -> list[Path]:
    found = natsorted(path.rglob("[!.]*")) if path.is_dir() else [path]
    return [file for file in found if file.suffix.lower() == ".json"]


def read_labelme(path: Path) -> tuple[Array, Array, dict[int, str]]:
    """The picture, its id image (0 is unlabelled) and each id's label. A group is one segment."""
    try:
        content = json.loads(read_text(path, _MOST_BYTES))
        picture = _picture(content, path)
        ids = np.zeros(picture.shape[:2], np.int32)
        numbers: dict[tuple[str, object], int] = {}
        for index, shape in enumerate(content["shapes"]):
            key = (
                (shape["label"] or "").strip(),
                (index,) if shape.get("group_id") is None else shape["group_id"],
            )
            number = 0 if key[0] == _IGNORED else numbers.get(key, len(numbers) + 1)
            if _draw(ids, shape, number) and number:
                numbers[key] = number
    except InputError:
        raise
    except (
        ValueError,
        KeyError,
        TypeError,
        IndexError,
        AttributeError,
        OSError,
        cv2.error,
    ) as error:
        raise InputError(
            f"{path} is not a LabelMe file that can be read: {cause_of(error)}."
        ) from error
    return picture, ids, {number: label for (label, _), number in numbers.items()}
