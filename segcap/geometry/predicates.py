"""Wearing, holding, riding and sitting on: a small classifier over two boxes and their labels."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import safe_open
from scipy.special import softmax

from segcap import taxonomy
from segcap.arrays import Array
from segcap.scene import Learned, PlacementArray, Relation

SHIPPED = Path(__file__).with_name("predicates.safetensors")
_STATED: dict[Learned, tuple[str, ...]] = {
    "wearing": ("wear",),
    "holding": ("hold", "carry"),
    "riding": ("ride",),
    "sitting_on": ("sit on",),
}
_VAGUE = (
    "on",
    "has",
    "with",
    "use",
    "in",
    "on the top of",
)  # true of all four, so no rivals to them
_LEAST_CHANCE, _SURE = 0.15, 0.65
_FARTHEST_CENTRES = 0.12  # of the picture's diagonal


def box_features(subjects: Array, objects: Array) -> Array:
    """A row for each pair. Boxes are x0, y0, x1, y1 in shares of the picture."""
    own, other = (np.maximum(boxes[:, 2:] - boxes[:, :2], 1e-3) for boxes in (subjects, objects))
    shared = (
        np.minimum(subjects[:, 2:], objects[:, 2:]) - np.maximum(subjects[:, :2], objects[:, :2])
    ).clip(0)
    both, areas = shared.prod(1), (own.prod(1), other.prod(1))
    edges = objects - subjects
    offset = (edges[:, :2] + edges[:, 2:]) / 2
    return np.column_stack(
        [
            both / (sum(areas) - both),
            both / areas[0],
            both / areas[1],
            shared / own,
            shared / other,
            *(np.arcsinh(edges / np.tile(sides, 2)) for sides in (own, other)),
            3 * offset,
            np.arcsinh(np.abs(offset) / (own + other)),
            np.log(own) / 2,
            np.log(other) / 2,
            np.log(own / other) / 2,
        ]
    ).astype(np.float32)


@dataclass(frozen=True)
class PredicateModel:
    predicates: list[str]
    labels: list[str]
    weights: Mapping[str, Array]

    @classmethod
    def load(cls, path: Path) -> "PredicateModel":
        with safe_open(path, "numpy") as file:
            names = (json.loads(file.metadata()[key]) for key in ("predicates", "labels"))
            return cls(*names, {key: file.get_tensor(key) for key in file.keys()})  # type: ignore[call-arg]  # noqa: SIM118

    def inputs(self, boxes: Array, subjects: Array, objects: Array) -> Array:
        """`subjects` and `objects` index `labels`."""
        vectors = self.weights["vectors"]
        return np.hstack([boxes, vectors[subjects], vectors[objects]])

    def chances(self, inputs: Array) -> Array:
        weights = self.weights
        hidden = np.maximum(inputs @ weights["0.weight"].T + weights["0.bias"], 0)
        found: Array = softmax(hidden @ weights["3.weight"].T + weights["3.bias"], -1)
        return found


@cache
def _shipped() -> PredicateModel:
    return PredicateModel.load(SHIPPED)


def learned_relations(layout: PlacementArray) -> Iterator[Relation]:
    """All four are contacts, so depth vetoes those between things that do not touch."""
    model, picture = _shipped(), layout.picture
    known = [
        (segment, place, model.labels.index(segment.label), np.array([picture.shares(segment.box)]))
        for segment, place in zip(layout.segments, layout.placements, strict=True)
        if segment.sure
        and segment.is_thing
        and segment.label in {*model.labels} - {*taxonomy.VAGUE}
    ]
    counts = model.weights["pair_counts"]
    for subject, place, row, own in known:
        for other, _, column, theirs in known if subject.label == "person" else ():
            edges = (theirs - own)[0]
            is_near = np.hypot(*(edges[:2] + edges[2:]) / 2) < _FARTHEST_CENTRES * np.sqrt(2)
            # Of a pair's two directions, the one commoner in training is kept.
            is_usual = other.label != "person" and counts[row, column] >= counts[column, row]
            is_apart = layout.conditions.depth != "none" and other.id not in place.touching
            if is_near and is_usual and not is_apart:
                inputs = model.inputs(
                    box_features(own, theirs), np.array([row]), np.array([column])
                )
                chances = dict(
                    zip(model.predicates, model.chances(inputs)[0].tolist(), strict=True)
                )
                telling = 1 - sum(chances.get(name, 0) for name in _VAGUE)
                stated = {key: sum(chances[name] for name in _STATED[key]) for key in _STATED}
                best = max(stated, key=stated.__getitem__)
                if stated[best] > _LEAST_CHANCE and sum(stated.values()) > _SURE * telling:
                    yield Relation(subject.id, best, other.id)
