"""VRD: pairs of labelled boxes, with the predicate that joins them."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from segcap.arrays import Array
from segcap.errors import InputError, cause_of
from segcap.textfiles import read_text


@dataclass(frozen=True)
class Pairs:
    """A row a relation."""

    names: list[str]  # of the objects' classes
    classes: Array  # the subject's and the object's
    boxes: Array  # the same, as x0, y0, x1, y1 in shares of the photo
    predicates: Array
    photos: Array


def read_vrd(folder: Path, part: str) -> Pairs:
    def load(name: str) -> Any:
        return json.loads(read_text(folder / f"{name}.json"))

    try:
        sizes, predicates, rows = load(f"sizes_{part}"), load("predicates"), []
        for number, (photo, relations) in enumerate(load(f"annotations_{part}").items()):
            size = (sizes[photo]["width"], sizes[photo]["height"]) * 2
            for relation in relations:
                ends = relation["subject"], relation["object"]
                boxes = np.array([end["bbox"] for end in ends])[:, [2, 0, 3, 1]] / size
                rows.append(
                    (
                        [end["category"] for end in ends],
                        boxes,
                        predicates[relation["predicate"]],
                        number,
                    )
                )
        return Pairs(load("objects"), *map(np.array, zip(*rows, strict=True)))
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, IndexError) as error:
        raise InputError(f"{folder} is not in VRD's layout: {cause_of(error)}.") from error
