"""The gaps in a play's dialogue: known ahead in a recording, and foretold when live."""

import math
from bisect import bisect
from collections import deque
from collections.abc import Sequence

import numpy as np

_BREATH = 0.35  # seconds; a shorter silence is within a speech
_UNHEARD_OF = 2.0  # what is expected of a silence longer than any before it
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
        self._gaps: deque[float] = deque(maxlen=40)
        self._quiet_since: float | None = -math.inf

    def hear(self, is_dialogue: bool, now: float) -> None:
        if is_dialogue and self._quiet_since is not None:
            if math.isfinite(self._quiet_since):
                self._gaps.append(now - self._quiet_since)
            self._quiet_since = None
        elif not is_dialogue and self._quiet_since is None:
            self._quiet_since = now

    def room(self, now: float) -> float:
        if self._quiet_since is None:
            return 0.0
        quiet = now - self._quiet_since
        if quiet < _BREATH:
            return 1e-3
        longer = [gap - quiet for gap in self._gaps if gap > quiet]
        if len(longer) < 2:
            return max(_UNHEARD_OF, quiet)
        return float(np.quantile(longer, 0.4))
