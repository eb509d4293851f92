"""Segments a theatre's stage alone, enlarged, and leaves the audience out."""

import numpy as np
from scipy.ndimage import find_objects

from segcap.arrays import Array, Rect, Size, fit_within, resize_picture, size_of, window
from segcap.segmentation.figures import Figures
from segcap.segmentation.proposal import Proposal, Proposer

_WIDEST, _MOST_SIDE = 16 / 9, 800
_MARGIN = 0.15  # of the stage's height, where a spectator's shoulders show below it


def _surround(stage: Rect, size: Size) -> Rect:
    x0, y0, x1, y1 = stage
    bottom = min(y1 + _MARGIN * (y1 - y0), 1)
    height = min(max(bottom - y0, (x1 - x0) * size[0] / size[1] / _WIDEST), 1)
    top = min(max((y0 + bottom - height) / 2, 0), 1 - height)
    return x0, top, x1, top + height


def _without_audience(found: Proposal, edge: int) -> Proposal:
    """An actor stands on the stage, above row `edge`. A spectator rises into it from below."""
    slots = found.slots.copy()
    for slot, place in enumerate(find_objects(slots, len(found.segments)), 1):
        if place and found.segments[slot - 1].label == "person":
            rows, columns = place
            height, width = rows.stop - rows.start, columns.stop - columns.start
            is_a_head = rows.stop >= len(slots) - 1 and height < 1.4 * width
            is_a_crown = rows.stop >= edge - 2 and height < width < 3 * height
            if rows.stop - edge > 0.15 * height or is_a_head or is_a_crown:
                slots[slots == slot] = 0
    return Proposal(slots, found.segments)


class Stage:
    def __init__(self, propose: Proposer, stage: Rect) -> None:
        self._propose, self._stage, self._figures = propose, stage, Figures(propose)

    def __call__(self, picture: Array, size: Size) -> Proposal:
        seen = _surround(self._stage, size)
        crop, inside = window(seen, size), window(self._stage, size)
        slots, boards = np.zeros((2, *size[::-1]), np.uint8)
        boards[inside] = 1
        shown = picture[window(seen, size_of(picture))]
        shown = resize_picture(shown, fit_within(size_of(shown), min(_MOST_SIDE, max(shown.shape))))
        found = self._figures.added(shown, self._propose(shown, size_of(slots[crop])), boards[crop])
        slots[crop] = _without_audience(found, inside[0].stop - crop[0].start).slots
        return Proposal(slots * boards, found.segments)
