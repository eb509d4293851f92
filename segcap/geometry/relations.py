"""The relations stage: on, under, above, behind, in front of and next to, from upright boxes.

Every test is a table with a row for each subject and a column for each object. Its thresholds
scale with the objects' sizes and the sensor's noise at their distance.
"""

from collections.abc import Sequence

import numpy as np

from segcap import taxonomy
from segcap.arrays import Array
from segcap.cloud.points import depth_noise
from segcap.geometry.predicates import learned_relations
from segcap.pose import Pose
from segcap.scene import Placement, PlacementArray, Predicate, Relation, RelationGraph, Segment

_CORNERS = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]]) / 2
_HOLLOW = ("seat", "bed", "storage")  # things rest on these below their highest point
_FIXED = (
    "furniture",
    "opening",
    "window covering",
    "fixture",
    "structure",
    "vegetation",
    "barrier",
)


class _Solids:
    """The boxes as the listener faces them: x forward, y left, z up."""

    def __init__(
        self, segments: Sequence[Segment], placements: Sequence[Placement], viewpoint: Pose
    ) -> None:
        poses = [placement.pose or Pose() for placement in placements]
        middles = viewpoint.undo(np.array([pose.position for pose in poses]))
        width, self.height, depth = np.array([placement.size for placement in placements]).T
        x, y, z, w = np.array([pose.orientation for pose in poses]).T
        away = np.stack([2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)], 1)
        away = (away @ viewpoint.rotation)[:, :2]
        self.axes = np.stack([away, away[:, ::-1] * [-1, 1]], 1)
        self.sides = np.stack([depth, width], 1)
        self.middles = middles[:, :2]
        self.corners = self.middles[:, None] + (_CORNERS * self.sides[:, None]) @ self.axes
        self.bottom, self.top = middles[:, 2] - self.height / 2, middles[:, 2] + self.height / 2
        self.breadth = self.sides.max(1)
        self.bulk = np.maximum(self.breadth, self.height)
        self.noise = depth_noise(np.linalg.norm(middles, axis=1))
        self._labels = [taxonomy.find(segment.label) for segment in segments]
        ids = [placement.id for placement in placements]
        self.touching = _table(ids, [placement.touching for placement in placements])
        self.hidden = _table(ids, [placement.hidden_by for placement in placements])

    def are(self, *kinds: str) -> Array:
        return np.array([label.is_any(*kinds) for label in self._labels])

    def footprints(self) -> tuple[Array, Array]:
        """The gap between two footprints, and how far a row's middle is outside a column's."""
        offsets = self.corners[:, None] - self.middles[None, :, None]
        local = offsets @ self.axes.transpose(0, 2, 1)
        halves = self.sides / 2
        apart = np.maximum(local.min(2) - halves, -local.max(2) - halves)
        gap = np.linalg.norm(np.maximum(apart, 0), axis=-1)
        return np.maximum(gap, gap.T), (np.abs(local.mean(2)) - halves).max(-1)

    def sightlines(self) -> tuple[Array, Array]:
        """The share of the narrower box that lies in line with the other; a row's lead in range."""
        angles = np.arctan2(self.corners[..., 1], self.corners[..., 0])
        ranges = np.linalg.norm(self.middles, axis=1)
        return _overlap(angles.min(1), angles.max(1)), ranges[:, None] - ranges


def _table(ids: list[int], lists: list[tuple[int, ...]]) -> Array:
    column = {segment_id: index for index, segment_id in enumerate(ids)}
    table = np.zeros((len(ids), len(ids)), bool)
    for row, listed in enumerate(lists):
        table[row, [column[other] for other in listed if other in column]] = True
    return table


def _overlap(low: Array, high: Array) -> Array:
    """The share of the shorter of two intervals that both cover."""
    shared = np.minimum.outer(high, high) - np.maximum.outer(low, low)
    share: Array = shared / (np.minimum.outer(high - low, high - low) + 1e-3)
    return share


def _tests(solids: _Solids) -> list[tuple[Predicate, Array]]:
    """In order of precedence: a pair takes the first relation that it passes."""
    s = solids
    noise = np.maximum.outer(s.noise, s.noise)
    smaller, larger = np.minimum.outer(s.bulk, s.bulk), np.maximum.outer(s.bulk, s.bulk)
    slack = 2 * noise + 0.04 * larger + 0.08 * s.height[:, None]
    gap, outside = s.footprints()
    in_line, lead = s.sightlines()
    rise = s.bottom[:, None] - s.top
    within = (outside < noise) & (s.breadth[:, None] < 1.5 * s.breadth)
    level = _overlap(s.bottom, s.top) > 0.25

    person = s.are("person")
    may_rest = ~s.are(*_FIXED)[:, None] & ~s.are(
        "person", "wall hanging", "opening", "window covering"
    )
    may_rest &= ~person[:, None] | s.are("seat", "bed", "vehicle", "horse", taxonomy.UNNAMED)
    may_rest &= person[:, None] | ~s.are("vehicle")
    on_top = (np.abs(rise) < slack) & (s.top[:, None] > s.top) & (s.touching | ~s.hidden)
    nested = (
        s.touching & s.are(*_HOLLOW) & (rise < 0) & (s.bottom[:, None] > s.bottom + 0.15 * s.height)
    )
    on = within & may_rest & (on_top | nested & (s.breadth[:, None] < 0.7 * s.breadth))
    on &= s.touching | ~s.are("seat", "bed", "vehicle") & ~s.are("wall hanging")[:, None]

    # A box cut off by something nearer does not end where it seems to.
    clear_above = (
        (rise > slack) & (rise < 1.5 * larger) & (gap < 0.1 * smaller + noise) & (in_line > 0.5)
    )
    clear_above &= (
        ~s.hidden & ~person & ~s.are("person", "surface", "seat", "bed", "fixture")[:, None]
    )
    beneath = (
        within
        & s.are("surface")
        & (s.top[:, None] < s.top - slack)
        & ~s.are("person", *_FIXED)[:, None]
    )
    is_smaller = s.bulk[:, None] <= s.bulk

    behind = (in_line > 0.5) & (
        lead > 0.3 * np.add.outer(s.sides[:, 0], s.sides[:, 0]) + 2 * noise + 0.1 * smaller
    )
    behind &= (
        (level | s.hidden) & (gap < 2 * larger) & ~s.hidden.T & (outside > 0) & (outside.T > 0)
    )
    aside = np.sqrt(np.maximum(((s.middles[:, None] - s.middles) ** 2).sum(-1) - lead**2, 0))
    beside = level & (in_line < 0.3) & (np.abs(lead) < 0.8 * aside) & (gap < 0.6 * smaller + noise)
    beside &= (outside > 0) & (outside.T > 0)
    return [
        ("on", on),
        ("under", beneath | clear_above.T & is_smaller & (outside < noise)),
        ("above", clear_above),
        ("in_front_of", behind.T & is_smaller),
        ("behind", behind),
        ("next_to", beside & is_smaller),
    ]


def _by_order(placed: Sequence[tuple[Segment, Placement]]) -> list[Relation]:
    """Without metres, all that is known is that one thing hides the middle of another's span."""
    boxes = np.array([segment.box for segment, _ in placed], float)
    in_line = (
        np.minimum(_overlap(boxes[:, 0], boxes[:, 2]), _overlap(boxes[:, 1], boxes[:, 3])) > 0.5
    )
    ids = [segment.id for segment, _ in placed]
    hidden = _table(ids, [placement.hidden_by for _, placement in placed])
    return [Relation(ids[far], "behind", ids[near]) for far, near in np.argwhere(hidden & in_line)]


def _spatial(layout: PlacementArray) -> list[Relation]:
    """At most one relation for a pair. The ground and the background take no part."""
    in_metres = layout.conditions.depth == "metric" and layout.conditions.calibrated
    placed = [
        (segment, placement)
        for segment, placement in zip(layout.segments, layout.placements, strict=True)
        if not taxonomy.find(segment.label).is_scenery and (placement.pose or not in_metres)
    ]
    if len(placed) < 2:
        return []
    if not in_metres:
        return _by_order(placed)
    segments, placements = zip(*placed, strict=True)
    taken = np.eye(len(placed), dtype=bool)
    relations = []
    for predicate, passed in _tests(_Solids(segments, placements, layout.conditions.viewpoint)):
        for subject, other in np.argwhere(passed & ~taken).tolist():
            if not taken[subject, other]:
                taken[subject, other] = taken[other, subject] = True
                relations.append(Relation(segments[subject].id, predicate, segments[other].id))
    return relations


def relate(layout: PlacementArray, *, learned: bool = False) -> RelationGraph:
    more = learned_relations(layout) if learned else ()
    return RelationGraph(layout.header, (*_spatial(layout), *more))
