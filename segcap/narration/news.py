"""The events that wait to be told, and those that never were."""

from collections import deque
from collections.abc import Iterable
from functools import partial

from segcap.narration.events import NEED_A_PLACE, POSTURES, Event
from segcap.narration.schedule import ENTRANCE, EVENT, Offer
from segcap.narration.telling import Telling

_COMINGS = ("enters", "leaves", "vanishes")
_KEEPS_SECONDS = {ENTRANCE: 30.0, EVENT: 6.0}
_MOST_MISSED, _MOST_WAITING = 6, 40


def _priority(event: Event) -> int:
    return ENTRANCE if event.kind in _COMINGS or not event.subject else EVENT


def _outdates(new: Event, old: Event) -> bool:
    if new.subject is not old.subject:
        return False
    if not new.subject or new.kind in _COMINGS:
        return not new.subject or old.kind not in _COMINGS
    return new.kind == old.kind or {new.kind, old.kind} <= {*POSTURES}


class News:
    def __init__(self) -> None:
        self.waiting: list[Event] = []
        self._missed: deque[Event] = deque(maxlen=_MOST_MISSED)

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            self.waiting = [old for old in self.waiting if not _outdates(event, old)] + [event]
        self.drop(self.waiting[:-_MOST_WAITING])

    def drop(self, events: Iterable[Event]) -> None:
        for event in list(events):
            self.waiting.remove(event)
            self._missed.append(event)

    def expire(self, now: float) -> None:
        self.drop(e for e in self.waiting if now - e.time > _KEEPS_SECONDS[_priority(e)])

    def _told(self, events: list[Event]) -> None:
        self.waiting = [event for event in self.waiting if event not in events]
        for event in events:
            if event in self._missed:  # it expired while it was being said
                self._missed.remove(event)

    def _placeless(self, events: Iterable[Event], telling: Telling) -> list[Event]:
        return [e for e in events if e.kind in NEED_A_PLACE and not telling.current(e.place)]

    def offers(self, telling: Telling, now: float) -> list[Offer]:
        self._told(self._placeless(self.waiting, telling))
        if not self.waiting:
            return []
        first = max(self.waiting, key=_priority)

        def side(event: Event) -> object:
            seen = telling.current(event.subject)
            return seen and (event.kind, seen.label, seen.direction)

        deeds = [event for event in self.waiting if event.subject is first.subject][:2]
        # Nobody's exit is told along with another's, and so before their own entrance.
        earliest = {event.subject: event for event in reversed(self.waiting)}
        crowd = [
            event
            for event in self.waiting
            if event is first
            or (side(first) and side(event) == side(first) and earliest[event.subject] is event)
        ]
        groups = [max(crowd, deeds, key=len)]
        if len(groups[0]) > 1:
            groups.append([first])  # for a gap too short for them all
        return [
            Offer(_priority(first), telling.wordings(group, now), partial(self._told, group))
            for group in groups
        ]

    def missed(self, telling: Telling) -> list[str]:
        """Each is given once."""
        self.drop(self.waiting)
        self._told(self._placeless(self._missed, telling))
        events = sorted(self._missed, key=lambda event: event.time)
        self._missed.clear()
        return [telling.wordings([event], float("inf"))[0] for event in events]
