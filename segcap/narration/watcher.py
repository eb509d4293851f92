"""The events stage: scenes in, and out what has happened. Turning the head is no event."""

from segcap.arrays import Rect
from segcap.narration.arrival import ArrivalWatch
from segcap.narration.events import Event
from segcap.narration.lights import LightWatch
from segcap.narration.people import PeopleWatch
from segcap.narration.things import ThingWatch
from segcap.narration.viewing import Viewing
from segcap.scene import Scene

_EVERY_SECONDS = 0.06


class Watcher:
    def __init__(self, stage: Rect | None) -> None:
        self.view = Viewing(stage)
        self._lights, self._arrivals = LightWatch(self.view), ArrivalWatch(self.view)
        self._things = ThingWatch(self.view)
        self.people = PeopleWatch(self.view, self._things.find)
        self._was_dark = False

    def step(self, scene: Scene, now: float) -> tuple[list[Event], bool]:
        """The new events, and whether the listener has arrived somewhere else."""
        if self.view.glances and now - self.view.now < _EVERY_SECONDS:
            return [], False
        self.view.add(scene, now)
        kind = self._lights.step(scene, now)
        events = [Event(kind, now)] if kind else []
        self._was_dark |= scene.conditions.sight in ("dark", "blank") or self._lights.is_changing
        if scene.conditions.sight != "clear" or self._lights.is_changing:
            return events, False
        if self._was_dark:
            self._was_dark = False
            self.people.relight()
            self._arrivals.doubt()
        if self._arrivals.step(scene):
            if not self.view.is_staged:
                self.people = PeopleWatch(self.view, self._things.find)
            return events, True
        return [
            *events,
            *self.people.step(scene, self._arrivals.walked),
            *self._things.step(scene),
        ], False
