"""Pairs two streams of stamped items: live, from bags, and where the scene is joined."""

import statistics
from collections import deque
from dataclasses import dataclass
from typing import Generic, TypeVar

Lead = TypeVar("Lead")
Partner = TypeVar("Partner")
_Item = TypeVar("_Item")

_KEPT = 64
_CLOCKS_DIFFER = 0.25
_STREAM_ENDED = 1.0


@dataclass(frozen=True)
class _Entry(Generic[_Item]):
    item: _Item
    stamp: float
    arrival: float


class StampPairer(Generic[Lead, Partner]):
    """Gives every lead item, in order, with the partner nearest in time, or with None.

    Items pair by stamp. Where stamps are zero or come from different clocks, they pair by arrival.
    A lead waits at most `patience` seconds, and not at all once the partners have stopped.
    """

    def __init__(self, tolerance: float, patience: float) -> None:
        self._tolerance, self._patience = tolerance, patience
        self._leads: deque[_Entry[Lead]] = deque()
        self._partners: deque[_Entry[Partner]] = deque(maxlen=_KEPT)
        self._seen: deque[tuple[float, float]] = deque(maxlen=_KEPT)  # leads' stamps and arrivals
        self._heard: float | None = None
        self._last_paired = -float("inf")
        self.skew: float | None = None
        """Seconds by which partners' stamps lead, while that defeats pairing by stamp."""
        self.by_arrival = False

    def add_lead(self, item: Lead, stamp: float, arrival: float) -> None:
        self._leads.append(_Entry(item, stamp, arrival))
        self._seen.append((stamp, arrival))

    def add_partner(self, item: Partner, stamp: float, arrival: float) -> None:
        self._heard = arrival
        self._partners.append(_Entry(item, stamp, arrival))

    def ready(self, now: float) -> list[tuple[Lead, Partner | None]]:
        """The leads whose partner is decided at `now`. Pass infinity at the end of a stream."""
        decided: list[tuple[Lead, Partner | None]] = []
        if self._leads:
            self._compare_clocks()
        while self._leads:
            lead = self._leads[0]
            # A looping recording repeats its stamps, and its last pass must not pair with this one.
            while (
                len(self._partners) > 1 and self._partners[0].arrival < lead.arrival - _STREAM_ENDED
            ):
                self._partners.popleft()
            gaps = [
                p.arrival - lead.arrival if self.by_arrival else p.stamp - lead.stamp
                for p in self._partners
            ]
            best = min(reversed(range(len(gaps))), key=lambda index: abs(gaps[index]), default=None)
            no_better = best is not None and (
                abs(gaps[best]) <= self._tolerance / 10 or 0 < gaps[-1] < _STREAM_ENDED
            )
            last_heard = self._seen[0][1] if self._heard is None else self._heard
            stopped = (
                lead.arrival - last_heard > max(_STREAM_ENDED, self._patience)
                and len(self._leads) > 1
            )
            waited = now - lead.arrival > (self._tolerance if self.by_arrival else self._patience)
            if not (no_better or stopped or waited or len(self._leads) > _KEPT):
                break
            self._leads.popleft()
            if best is not None and abs(gaps[best]) <= self._tolerance:
                self._last_paired = lead.arrival
                decided.append((lead.item, self._partners[best].item))
                if not self._tolerance:
                    del self._partners[best]  # an exact partner has one lead, even if stamps repeat
            else:
                if (
                    best is not None
                    and not stopped
                    and lead.arrival - self._last_paired > _STREAM_ENDED
                ):
                    self.skew = gaps[best]
                decided.append((lead.item, None))
        return decided

    def _compare_clocks(self) -> None:
        self.skew, self.by_arrival = None, False
        if not self._partners:
            return
        recent = list(self._partners)[-5:]
        if not (self._seen[-1][0] and recent[-1].stamp):
            self.by_arrival = self._tolerance > 0
            return
        lead_offset = statistics.median_low(
            stamp - arrival for stamp, arrival in list(self._seen)[-5:]
        )
        skew = statistics.median_low(p.stamp - p.arrival for p in recent) - lead_offset
        # The very same stamp in both streams means one clock, and a partner that is merely late.
        shared = {stamp for stamp, _ in self._seen} & {partner.stamp for partner in self._partners}
        side_by_side = abs(recent[-1].arrival - self._seen[-1][1]) < 2 * self._tolerance
        if abs(skew) > _CLOCKS_DIFFER and side_by_side and not shared:
            self.skew, self.by_arrival = skew, True
