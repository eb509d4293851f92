"""Lasting identities for the segments of successive keyframes."""

import itertools
from collections import defaultdict
from dataclasses import dataclass, field, replace

import numpy as np

from segcap import taxonomy
from segcap.arrays import Array
from segcap.scene import Segment
from segcap.segmentation.panoptic import Panoptic

_MOST_ID = 65535  # ids fit a 16-bit image
_MOST_REMEMBERED = 200
_MEMORY_SECONDS = 120.0
_BRIEF_SECONDS = 1.5  # of absence, after which a caption may no longer hold
_COAST_KEYFRAMES = 2
_FADE = 0.7  # of a vote, each keyframe
_LEAD = 1.3  # that a rival label or colour needs
_SAME_LOOK, _CHANGED_LOOK = 0.8, 0.55


class _Ballot:
    """Fading votes, with a winner that keeps its place until it is clearly beaten."""

    def __init__(self) -> None:
        self._votes: defaultdict[str, float] = defaultdict(float)
        self._winner = ""

    def vote(self, choice: str, weight: float) -> str:
        for name in self._votes:
            self._votes[name] *= _FADE
        self._votes[choice] += weight
        if self._votes[choice] > _LEAD * self._votes[self._winner]:
            self._winner = choice
        return self._winner


@dataclass
class Track:
    segment: Segment
    look: Array
    captioned_look: Array  # and shape, when the revision began
    captioned_shape: float
    seen: float
    misses: int = 0
    certainty: float = 0.0
    labels: _Ballot = field(default_factory=_Ballot)
    colors: _Ballot = field(default_factory=_Ballot)
    names: _Ballot = field(default_factory=_Ballot)

    def observe(self, found: Segment, look: Array, now: float) -> None:
        last = self.segment
        label, color = self.labels.vote(found.label, found.score), self.colors.vote(found.color, 1)
        agrees = found.label == label
        self.certainty += 0.35 * ((agrees and found.sure) - self.certainty)
        self.look = _unit(self.look + look / 2)
        shape = _shape(found)
        changed = (
            label != last.label
            or (now - self.seen > _BRIEF_SECONDS and self.misses > 0)
            or self.look @ self.captioned_look < _CHANGED_LOOK
            or (label == "person" and abs(shape - self.captioned_shape) > 0.45)
        )
        if changed:
            self.captioned_look, self.captioned_shape = self.look, shape
        self.segment = replace(
            found,
            id=last.id,
            label=label,
            is_thing=found.is_thing if agrees else last.is_thing,
            score=last.score + 0.35 * (found.score * agrees - last.score)
            if label == last.label
            else found.score,
            sure=self.certainty > (0.3 if last.sure else 0.6),
            color=color,
            # A character who turns away or is half hidden matches nobody, which says little.
            name=self.names.vote(found.name, 1 if found.name else 0.15),
            revision=last.revision + bool(changed),
        )
        self.seen, self.misses = now, 0


def _unit(vector: Array) -> Array:
    unit: Array = vector / np.linalg.norm(vector)
    return unit


def _shape(segment: Segment) -> float:
    """Changes when a person sits down or stands up."""
    x0, y0, x1, y1 = segment.box
    return float(np.log((y1 - y0 + 1) / (x1 - x0 + 1)))


class Tracks:
    def __init__(self, first_id: int, first_revision: int) -> None:
        self._first_revision = first_revision
        self._tracks: dict[int, Track] = {}
        self._numbers = (1 + count % _MOST_ID for count in itertools.count(first_id - 1))

    def forget(self) -> None:
        """Numbering goes on, so that nobody takes a new track for an old one."""
        self._tracks.clear()

    def update(
        self, found: Panoptic, slots: Array, followed: list[Segment], now: float
    ) -> tuple[Array, list[Segment]]:
        """Name a keyframe's segments after the tracks that were `followed` to it in `slots`."""
        count = len(followed) + 1
        shared = np.bincount(
            (found.slots[::2, ::2].astype(int) * count + slots[::2, ::2]).ravel(),
            minlength=(len(found.segments) + 1) * count,
        ).reshape(-1, count)
        # What has newly come into view belongs to no track, and counts against none.
        new_areas = shared[1:, 1:].sum(1) + shared[1:, 0] / 3
        overlaps = shared[1:, 1:] / (new_areas[:, None] + shared[:, 1:].sum(0) - shared[1:, 1:] + 1)
        matches = self._match(
            found, dict(zip((s.id for s in followed), overlaps.T, strict=True)), now
        )

        for track in self._tracks.values():
            track.misses += 1
        segments = []
        for index, (segment, look) in enumerate(zip(found.segments, found.looks, strict=True)):
            track = matches.get(index) or self._start(segment, look, now)
            track.observe(segment, look, now)
            segments.append(track.segment)
        merged = self._coast(found, segments, slots, followed)
        recent = sorted(self._tracks.values(), key=lambda track: -track.seen)[
            : len(segments) + _MOST_REMEMBERED
        ]
        self._tracks = {t.segment.id: t for t in recent if now - t.seen < _MEMORY_SECONDS}
        return merged, segments

    def _match(self, found: Panoptic, overlaps: dict[int, Array], now: float) -> dict[int, Track]:
        """Best pairs first: by overlap, and failing that by look alone."""
        if not (found.segments and self._tracks):
            return {}
        tracks = list(self._tracks.values())
        old = np.array([track.segment.label for track in tracks])[:, None]
        new = np.array([segment.label for segment in found.segments])
        same, nowhere = old == new, np.zeros(len(new))
        likeness = np.array([track.look for track in tracks]) @ found.looks.T
        overlap = np.array([overlaps.get(track.segment.id, nowhere) for track in tracks])
        comparable = same | (old != "person") & (new != "person")
        by_place = comparable & (overlap > np.where(same, 0.15, 0.45)) & (likeness > 0.3)
        is_recent = np.array([now - track.seen < _BRIEF_SECONDS for track in tracks])[:, None]
        by_look = same & (likeness > _SAME_LOOK - 0.1 * is_recent)
        worth = np.where(by_place, 1 + overlap + likeness + 0.2 * same, likeness * by_look)
        matches: dict[int, Track] = {}
        while worth.any():
            row, column = np.unravel_index(worth.argmax(), worth.shape)
            matches[int(column)] = tracks[row]
            worth[row], worth[:, column] = 0, 0
        return matches

    def _start(self, segment: Segment, look: Array, now: float) -> Track:
        number = next(number for number in self._numbers if number not in self._tracks)
        track = Track(
            replace(segment, id=number, revision=self._first_revision),
            look,
            look,
            _shape(segment),
            now,
            certainty=segment.sure,
        )
        self._tracks[number] = track
        return track

    def _coast(
        self, found: Panoptic, segments: list[Segment], slots: Array, followed: list[Segment]
    ) -> Array:
        """Keep a sure thing that was missed for a moment, unless another took its place."""
        merged = found.slots.copy()
        free = np.array([True] + [not s.is_thing or s.label == taxonomy.UNNAMED for s in segments])
        for slot, segment in enumerate(followed, 1):
            track = self._tracks.get(segment.id)
            if track and 0 < track.misses <= _COAST_KEYFRAMES and segment.sure and segment.is_thing:
                place = slots == slot
                if place.any() and free[found.slots[place]].mean() > 0.7 and len(segments) < 255:
                    segments.append(track.segment)
                    merged[place & free[found.slots]] = len(segments)
        return merged
