"""The gaps in a play's dialogue: known ahead in a recording, and foretold when live."""

import math
from bisect import bisect
from collections import deque
from collections.abc import Sequence

import numpy as np

_BREATH = 0.9  # seconds; most silences are shorter, and only part one line from the next
_USUAL_GAPS = (1.2, 2.5, 3.0, 4.0)  # until the play's own are known
_RISK = 0.4  # of being cut off, which we take
_MARGIN = 0.1


def room_in(speeches: Sequence[tuple[float, float]], now: float) -> float:
    """Seconds until the next of the `speeches`, which are in order; 0 during one."""
    following = bisect(speeches, (now, math.inf))
    if following and now < speeches[following - 1][1]:
        return 0.0
    return (
        max(speeches[following][0] - now - _MARGIN, 1e-3) if following < len(speeches) else math.inf
    )


class GapForecast:
    """A gap is expected to last as long as most of the recent ones that got this far."""

    def __init__(self) -> None:
        self._gaps = deque(_USUAL_GAPS, maxlen=40)
        self._quiet_since: float | None = None
        self._is_listening = False

    def deafen(self) -> None:
        """Nothing tells of the dialogue any more, and its last word must not silence us."""
        self._is_listening = False

    def hear(self, is_dialogue: bool, now: float) -> None:
        if not self._is_listening:
            self._is_listening, self._quiet_since = True, None
        if is_dialogue and self._quiet_since is not None:
            if (gap := now - self._quiet_since) > _BREATH:
                self._gaps.append(gap)
            self._quiet_since = None
        elif not is_dialogue and self._quiet_since is None:
            self._quiet_since = now

    def room(self, now: float) -> float:
        if not self._is_listening:
            return math.inf
        if self._quiet_since is None:
            return 0.0
        quiet = now - self._quiet_since
        if quiet < _BREATH:
            return 1e-3
        longer = [gap - quiet for gap in self._gaps if gap > quiet]
        return float(np.quantile(longer, _RISK)) if longer else quiet
