"""Watches the light: going down and coming up are each told once."""

from segcap.narration.events import Kind
from segcap.narration.viewing import Viewing
from segcap.scene import Scene

_DOWN, _UP = 0.4, 0.65  # of the brightness before
_HELD_SECONDS = 0.4
_ADAPTS_SECONDS = 30.0  # slower changes are not noticed


class LightWatch:
    def __init__(self, view: Viewing) -> None:
        self._view = view
        self._full: float | None = None
        self._lowest = 1.0
        self._state, self._seen, self._seen_since, self._last = "up", "up", 0.0, 0.0

    @property
    def is_changing(self) -> bool:
        return self._seen != self._state

    def _judge(self, scene: Scene, now: float) -> str:
        light, view = scene.picture.light, self._view
        if scene.conditions.sight in ("dark", "blank"):
            return "dark"
        # A head that turns sees darker and brighter corners.
        if self._full is None or (
            not view.is_staged and self._state == "up" and view.turned(now - 2) > 0.1
        ):
            self._full = light
        if self._state == "dark" or self._seen == "dark":
            return "up" if light > 2 * self._lowest or not view.is_staged else "dark"
        if self._state == "dim":
            return "up" if light > min(_UP * self._full, 2.5 * self._lowest) else "dim"
        self._full = max(light, self._full * 0.5 ** ((now - self._last) / _ADAPTS_SECONDS))
        return "dim" if light < _DOWN * self._full else "up"

    def step(self, scene: Scene, now: float) -> Kind | None:
        is_first, seen = self._full is None and self._state == "up", self._judge(scene, now)
        self._last, light = now, scene.picture.light
        self._lowest = light if seen == self._state == "up" else min(self._lowest, light)
        if seen != self._seen:
            self._seen, self._seen_since = seen, now
        if is_first:
            self._state = seen  # the overview tells of it
        if seen == self._state or now - self._seen_since < _HELD_SECONDS:
            return None
        last, self._state = self._state, seen
        if seen == "up":
            self._full = light
            return "light_back" if last == "dark" and not self._view.is_staged else "lights_up"
        if seen == "dark" and not self._view.is_staged:
            return "gone_dark"
        return "lights_down" if last == "up" else None
