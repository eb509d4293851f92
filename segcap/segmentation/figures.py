"""Finds small actors that the detector misses, by how they differ from the empty stage.

Each such shape is shown to the detector again, large and on plain grey, and counts if it is then
taken for a person, or walks like one. It goes on counting for as long as it stands out.
"""

from collections import deque

import cv2
import numpy as np

from segcap.arrays import Array, resize_map, size_of
from segcap.scene import Segment
from segcap.segmentation.proposal import MOST_SLOTS, Proposal, Proposer
from segcap.segmentation.walkers import Walkers, is_there

_CELLS, _CELL = 4, (160, 480)
_TALL = 200  # pixels; much larger, and a small actor is only a blur
_LEAST_HEIGHT = 20
_LEARNS, _DOUBTS = 0.2, 0.02  # of the backdrop at each keyframe: where clear, and where not
_OTHER_SET, _PATIENCE = 0.35, 8
_WALKER = Segment(0, "person", True, 0.65, False)


def _person_at(found: Proposal, where: Array) -> Segment | None:
    slot = np.bincount(found.slots[where], minlength=1).argmax()
    return found.segments[slot - 1] if slot and found.segments[slot - 1].label == "person" else None


class Figures:
    def __init__(self, propose: Proposer) -> None:
        self._propose = propose
        self._backdrop: Array | None = None
        self._mismatches, self._walkers = 0, Walkers()
        self._recent: deque[Proposal] = deque(maxlen=8)  # outlasts a fade of the lights

    def _foreground(self, picture: Array) -> Array | None:
        """None while the light or the set is another."""
        if self._backdrop is None or self._backdrop.shape != picture.shape:
            self._backdrop = picture.astype(np.float32)
        ratios = (picture[::8, ::8] + 1.0) / (self._backdrop[::8, ::8] + 1)
        gains = np.median(ratios.reshape(-1, 3), 0)
        red, green, blue = cv2.split(
            cv2.absdiff(picture, cv2.transform(self._backdrop, np.diag(gains)))
        )
        mask = (np.maximum(np.maximum(red, green), blue) > 9 + 0.08 * picture.mean()).view(np.uint8)
        self._mismatches = self._mismatches + 1 if mask.mean() > _OTHER_SET else 0
        if self._mismatches > _PATIENCE:
            self._backdrop = None
        if self._mismatches or gains.max() < 0.5:
            return None
        mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
        return cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((9, 3), np.uint8))

    def _line_up(self, picture: Array, shapes: list[Array]) -> tuple[Array, Array]:
        """The shapes side by side, and which of them each pixel is."""
        width, height = _CELL
        sheet = np.full((height, _CELLS * width, 3), 150, np.uint8)
        owners = np.zeros(sheet.shape[:2], np.uint8)
        for cell, shape in enumerate(shapes):
            x, y, across, down = cv2.boundingRect(shape.view(np.uint8))
            scale = min(_TALL / down, 0.9 * width / across)
            box = np.s_[y : y + down, x : x + across]
            size = max(round(across * scale), 1), max(round(down * scale), 1)
            left, top = cell * width + (width - size[0]) // 2, (height - size[1]) // 2
            place = np.s_[top : top + size[1], left : left + size[0]]
            inside = cv2.resize(shape[box].view(np.uint8) * 255, size) > 127
            np.copyto(sheet[place], cv2.resize(picture[box], size), where=inside[..., None])
            owners[place] = inside * (cell + 1)
        return sheet, owners

    def added(self, picture: Array, found: Proposal, stage: Array) -> Proposal:
        """`found`, with the people that it missed where the `stage` mask is set."""
        smooth = cv2.GaussianBlur(picture, (3, 3), 0).astype(np.float32)
        if (foreground := self._foreground(smooth)) is None:
            return found
        assert self._backdrop is not None
        size, slots, segments = size_of(picture), found.slots.copy(), list(found.segments)
        is_person = np.array([False] + [segment.label == "person" for segment in segments])
        people = resize_map(is_person[slots].view(np.uint8), size)
        _, parts, stats, _ = cv2.connectedComponentsWithStats(foreground * resize_map(stage, size))
        upright = [
            part
            for part, (_, _, width, height, _) in enumerate(stats)
            if part and height > max(_LEAST_HEIGHT, 0.8 * width)
        ]
        shapes = [parts == part for part in sorted(upright, key=lambda part: -stats[part, 4])[:12]]
        shapes = [shape for shape in shapes if people[shape].mean() < 0.2][:_CELLS]
        walks = self._walkers.step(shapes, smooth, self._backdrop)
        if shapes:
            sheet, owners = self._line_up(picture, shapes)
            again = self._propose(sheet, size_of(owners[::2, ::2]))
            for cell, shape in enumerate(shapes, 1):
                person = _person_at(again, owners[::2, ::2] == cell)
                if not person and is_there(shape, smooth, self._backdrop):
                    recent = (each for each in self._recent if each.slots.shape == shape.shape)
                    person = next(filter(None, (_person_at(each, shape) for each in recent)), None)
                person = person or (_WALKER if walks[cell - 1] else None)
                if person and len(segments) < MOST_SLOTS:
                    segments.append(person)
                    slots[resize_map(shape.view(np.uint8), size_of(slots)) > 0] = len(segments)
                    people |= shape
        rates = np.where(foreground, np.float32(_DOUBTS), np.float32(_LEARNS))
        rates *= 1 - cv2.dilate(people, np.ones((7, 7), np.uint8))
        self._backdrop += rates[..., None] * (smooth - self._backdrop)
        self._recent.appendleft(Proposal(resize_map(slots, size), segments))
        return Proposal(slots, segments)
