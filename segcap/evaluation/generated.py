"""Rooms of known layout, seen by a tilted and rolled camera with a real sensor's faults."""

import itertools
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from segcap.arrays import Array
from segcap.camera import Camera
from segcap.evaluation.tally import Tally
from segcap.frame import Header
from segcap.geometry.directions import Locator
from segcap.geometry.relations import relate
from segcap.scene import Predicate, Relation, Segment, Segmentation
from segcap.segmentation.panoptic import measured
from segcap.settings import Settings

CAMERA = Camera(320, 240, 262.5, 262.5, 159.5, 119.5)
PREDICATES: tuple[Predicate, ...] = ("on", "under", "above", "behind", "in_front_of", "next_to")
_INVERSES: dict[Predicate, Predicate] = {
    "above": "under",
    "under": "above",
    "behind": "in_front_of",
    "in_front_of": "behind",
    "next_to": "next_to",
}
_LEVEL_CAMERA = np.array([[0, 0, 1], [-1, 0, 0], [0, -1, 0]])
_MOST_TILT = 30


@dataclass(frozen=True)
class Solid:
    """An upright box, in a world with x forward, y left and z up from the floor."""

    label: str
    foot: Array  # the middle of its underside
    size: Array
    yaw: float = 0.0

    @property
    def axes(self) -> Array:
        axes: Array = Rotation.from_euler("z", self.yaw).as_matrix()
        return axes

    def corners(self) -> Array:
        corners: Array = (
            np.array(list(itertools.product((-0.5, 0.5), (-0.5, 0.5), (0, 1)))) * self.size
        ) @ self.axes.T + self.foot
        return corners

    def pieces(self) -> list["Solid"]:
        """A table is a top on four legs."""
        if self.label != "table":
            return [self]
        legs = [
            self.foot + self.axes @ (self.size * (x, y, 0))
            for x in (-0.45, 0.45)
            for y in (-0.45, 0.45)
        ]
        top = Solid(
            "",
            self.foot + (0, 0, self.size[2] - 0.04),
            self.size * (1, 1, 0) + (0, 0, 0.04),
            self.yaw,
        )
        return [
            top,
            *(Solid("", leg, np.array([0.05, 0.05, self.size[2]]), self.yaw) for leg in legs),
        ]

    def depths(self, eye: Array, rays: Array) -> Array:
        start = (eye - self.foot) @ self.axes - (0, 0, self.size[2] / 2)
        way = rays @ self.axes + 1e-9
        one, other = (-self.size / 2 - start) / way, (self.size / 2 - start) / way
        enter, leave = np.minimum(one, other).max(-1), np.maximum(one, other).min(-1)
        return np.where((enter < leave) & (enter > 0), enter, np.inf)


def _pair(predicate: Predicate, random: np.random.Generator) -> list[Solid]:
    """A subject and an object that stand in this relation."""
    place = np.array([random.uniform(1.6, 3.8), random.uniform(-0.8, 0.8), 0])
    away = place / np.linalg.norm(place)
    yaw, spin = random.uniform(-0.6, 0.6, 2)
    table = Solid("table", place, random.uniform((0.6, 0.9, 0.65), (0.9, 1.5, 0.85)), yaw)
    crate = Solid("box", place, random.uniform(0.4, 0.8, 3), yaw)
    small, nudge = random.uniform(0.15, 0.35, 3), np.append(random.uniform(-0.1, 0.1, 2), 0)
    if predicate in ("on", "above"):
        base = table if random.random() < 0.5 else crate
        lift = base.size[2] + (random.uniform(0.3, 0.6) if predicate == "above" else 0)
        return [Solid("box", place + nudge + (0, 0, lift), small, spin), base]
    if predicate == "under":
        return [Solid("box", place + nudge, small, spin), table]
    size = random.uniform(0.4, 0.9, 3)
    way = {"behind": away, "in_front_of": -away}.get(
        predicate, np.cross((0, 0, 1), away) * random.choice((-1, 1))
    )
    reach = sum(
        np.abs(way @ solid.axes) @ solid.size / 2 for solid in (crate, Solid("", place, size, spin))
    )
    gap = random.uniform(0.03, 0.2) if predicate == "next_to" else random.uniform(0.15, 0.7)
    return [Solid("box", place + way * (reach + gap), size, spin), crate]


def render(
    solids: list[Solid], eye: Array, rotation: Array, random: np.random.Generator
) -> Segmentation:
    """With noise that grows as depth squared, holes, flying pixels and slightly wrong masks."""
    rays = CAMERA.rays((CAMERA.width, CAMERA.height)) @ rotation.T
    layers = [np.min([piece.depths(eye, rays) for piece in solid.pieces()], 0) for solid in solids]
    ids = (np.argmin(layers, 0) + 1).astype(np.uint8)
    depth = np.nan_to_num(np.min(layers, 0), posinf=0).astype(np.float32)
    depth = np.where(random.random(depth.shape) < 0.3, cv2.blur(depth, (2, 2)), depth)
    depth += (0.002 + 0.0015 * depth**2) * random.standard_normal(depth.shape, np.float32)
    depth[cv2.resize(random.random((30, 40)), depth.shape[::-1]) > 0.75] = 0
    ids = np.roll(ids, random.integers(-1, 2, 2), (0, 1))
    segments = [
        Segment(index, solid.label, True, 1.0, True) for index, solid in enumerate(solids, 1)
    ]
    shown = tuple(measured(ids, segments, (CAMERA.width, CAMERA.height)))
    return Segmentation(Header(), shown, ids.astype(np.uint16), depth.clip(0), "metric", CAMERA)


def room() -> list[Solid]:
    return [
        Solid("floor", np.array([0, 0, -1.0]), np.array([30, 30, 1.0])),
        Solid("wall", np.array([6.5, 0, 0]), np.array([1, 30, 6.0]), 0.2),
        Solid("wall", np.array([0, 3.5, 0]), np.array([30, 1, 6.0]), 0.2),
    ]


def pose_camera(pitch: float, roll: float) -> Array:
    rotation: Array = (
        Rotation.from_euler("xy", (roll, pitch), degrees=True).as_matrix() @ _LEVEL_CAMERA
    )
    return rotation


def scene_with(
    predicate: Predicate, random: np.random.Generator
) -> tuple[list[Solid], Array, Segmentation]:
    """Segments 1 and 2 are the subject and the object. Both are in view and little hidden."""
    while True:
        solids, eye = _pair(predicate, random), np.array([0, 0, random.uniform(1.0, 1.7)])
        rotation = pose_camera(*random.uniform(-_MOST_TILT, _MOST_TILT, 2))
        seen = np.vstack([(solid.corners() - eye) @ rotation for solid in solids])
        if (np.abs(seen[:, :2]) > seen[:, 2:] * (0.6, 0.45)).any():
            continue
        rays = CAMERA.rays((80, 60)) @ rotation.T
        first, second = (
            np.min([piece.depths(eye, rays) for piece in solid.pieces()], 0) for solid in solids
        )
        if (
            min(
                (first < second).sum() / np.isfinite(first).sum(),
                (second < first).sum() / np.isfinite(second).sum(),
            )
            > 0.4
        ):
            return solids, eye, render(solids + room(), eye, rotation, random)


def score_relations(tally: Tally, count: int, seed: int, settings: Settings) -> None:
    """A relation is right only if it is the one that was built, seen from either end."""
    for index in range(count):
        predicate = PREDICATES[index % len(PREDICATES)]
        view = scene_with(predicate, np.random.default_rng([seed, index]))[2]
        true = [
            Relation(1, predicate, 2),
            *([Relation(2, _INVERSES[predicate], 1)] if predicate in _INVERSES else []),
        ]
        found = relate(Locator(settings).step(view)).relations
        tally.share("relations right", [relation in true for relation in found])
        for measure in ("relations found", f"relations found: {predicate}"):
            tally.share(measure, [any(relation in true for relation in found)])
