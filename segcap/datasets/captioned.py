"""Pictures with captions, whole or by region: LabelMe folders, caption files and region lists."""

import csv
import io
import json
import logging
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PureWindowsPath

import numpy as np
from PIL import Image

from segcap.arrays import Array, as_rect, fit_within, resize_map, size_of
from segcap.captioning.family.views import Area
from segcap.datasets.labelme import labelme_files, read_labelme
from segcap.errors import InputError, cause_of
from segcap.image_files import read_color
from segcap.textfiles import read_text

_log = logging.getLogger(__name__)
_MOST_BYTES = 256 << 20
_MASK_SIDE = 640
_PICTURE_FOLDERS = ("", "images", "Images", "Flicker8k_Dataset", "..")
_PARTS = {"train": "train", "dev": "dev", "val": "dev", "test": "dev"}
_PICTURE_HEADINGS = ("image", "image_name", "file", "filename")
_CAPTION_HEADINGS = ("caption", "comment", "text")
_MARKS, _MOST_TITLE_LINES = "\t,;|", 10


@dataclass(frozen=True)
class Captioned:
    file: Path  # tells one picture from another
    read: Callable[[], Array]
    areas: tuple[Area, ...]
    captions: tuple[tuple[str, ...], ...]  # for each area; an empty caption means "say nothing"


def _find_picture(name: str, listing: Path, line: int) -> Path:
    relative = PureWindowsPath(name.strip()).as_posix()
    for folder in _PICTURE_FOLDERS:
        if (file := listing.parent / folder / relative).is_file():
            return file.resolve()
    raise InputError(f"Line {line} of {listing} names the picture {name}, which is not there.")


def _reader(file: Path) -> Callable[[], Array]:
    return partial(read_color, file, str(file))


def _columns(row: list[str]) -> tuple[int, int] | None:
    """Where a header has the picture and the caption."""
    names = [name.strip(' "').lower() for name in row]
    picture, caption = (
        next((names.index(name) for name in options if name in names), None)
        for options in (_PICTURE_HEADINGS, _CAPTION_HEADINGS)
    )
    return None if picture is None or caption is None else (picture, caption)


def _rows(path: Path) -> Iterator[tuple[int, str, str]]:
    """Line, picture and caption: from named columns, or else the first and the rest."""
    lines = io.StringIO(read_text(path, _MOST_BYTES)).readlines()
    # A title may stand above the header.
    headers = (
        (number, mark, columns, len(row))
        for number, line in enumerate(lines[:_MOST_TITLE_LINES], 1)
        for mark in _MARKS
        if (columns := _columns(row := line.strip("\n").split(mark)))
    )
    first = next((line for line in lines if line.strip()), "")
    bare = 0, next((mark for mark in _MARKS if mark in first), "\t"), (0, 1), 2
    start, mark, (picture, caption), width = next(headers, bare)
    # Tab-separated captions often hold a lone quote, and are quoted only as whole cells.
    rows = csv.reader(lines[start:], delimiter=mark, quoting=csv.QUOTE_NONE if mark == "\t" else 0)
    for row in rows:
        if not "".join(row).strip() or _columns(row):
            continue
        text = mark.join(row[caption : None if caption == width - 1 else caption + 1])
        number = start + rows.line_num
        if len(row) <= picture or not text.strip(' "'):
            raise InputError(f"Line {number} of {path} is not a picture and a caption.")
        yield number, re.sub(r"#\d+$", "", row[picture].strip(' "')), text.strip()


def _caption_file(path: Path) -> list[Captioned]:
    captions: defaultdict[Path, list[str]] = defaultdict(list)
    try:
        for line, name, text in _rows(path):
            captions[_find_picture(name, path, line)].append(text)
    except csv.Error as error:
        raise InputError(f"{path} is not a caption file: {error}.") from error
    return [
        Captioned(file, _reader(file), (Area(),), (tuple(texts),))
        for file, texts in captions.items()
    ]


def _listed_area(boxes: list[list[float]], size: tuple[int, int]) -> Area:
    corners = np.array(boxes, float).reshape(-1, 4) / (size * 2)
    box = np.concatenate([corners[:, :2].min(0), corners[:, 2:].max(0)]).clip(0, 1)
    if not (box[2:] > box[:2]).all():
        raise ValueError("a box has no area inside the picture")
    return Area(as_rect(box))


def _region_list(path: Path) -> Iterator[Captioned]:
    for number, line in enumerate(read_text(path, _MOST_BYTES).split("\n"), 1):
        if not line.strip():
            continue
        try:
            photo = json.loads(line)
            file = _find_picture(photo["image"], path, number)
            if "width" in photo:
                size = photo["width"], photo["height"]
            else:
                with Image.open(file) as image:
                    size = image.size
            areas = tuple(_listed_area(region["boxes"], size) for region in photo["regions"])
            captions = tuple(tuple(region["phrases"]) for region in photo["regions"])
            for region in photo["regions"]:
                phrases = region["phrases"]
                if not (isinstance(phrases, list) and "".join(phrases).strip()):
                    raise ValueError("a region has no list of phrases")
        except InputError:
            raise
        except (ValueError, KeyError, TypeError, AttributeError, OSError) as error:
            raise InputError(
                f"Line {number} of {path} is not a photo with regions: {cause_of(error)}."
            ) from error
        if areas:
            yield Captioned(file, _reader(file), areas, captions)


def _picture_of(file: Path) -> Array:
    return read_labelme(file)[0]


def _labelme(path: Path) -> Iterator[Captioned]:
    for file in labelme_files(path):
        _, ids, labels = read_labelme(file)
        ids = resize_map(ids, fit_within(size_of(ids), min(_MASK_SIDE, max(ids.shape))))
        shown = {key: label for key, label in labels.items() if (ids == key).any()}
        for label in (labels[key] for key in labels.keys() - shown.keys()):
            _log.warning("In %s, '%s' is wholly covered or off the picture: left out.", file, label)
        if "" in shown.values():
            raise InputError(f"{file} has a shape without a label.")
        if not shown:
            _log.warning("%s has no shape with an area, so it teaches nothing.", file)
            continue
        yield Captioned(
            file.resolve(),
            partial(_picture_of, file),
            tuple(Area.of(ids == key) for key in shown),
            tuple((text,) for text in shown.values()),
        )


def read_captioned(path: Path, part: str) -> list[Captioned]:
    """Where one file lists pictures in `train/` and in `dev/`, only those of `part` are taken."""
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    if path.is_dir() or path.suffix.lower() == ".json":
        found = list(_labelme(path))
    else:
        found = list(_region_list(path)) if path.suffix.lower() == ".jsonl" else _caption_file(path)
        parts = [_PARTS.get(each.file.parent.name, part) for each in found]
        if len(set(parts)) > 1:
            _log.info("%s: taking its %d %s pictures.", path, parts.count(part), part)
            found = [each for each, own in zip(found, parts, strict=True) if own == part]
    if not found:
        raise InputError(f"{path} holds no captions.")
    return found
