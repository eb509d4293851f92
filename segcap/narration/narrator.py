"""The narration stage: decides when the scene, or a fault, is told."""

from typing import Literal, TypeAlias

from segcap.frame import Header
from segcap.language import language
from segcap.narration.selection import choose
from segcap.scene import Scene, Utterance
from segcap.settings import Settings

NARRATION, REQUESTED, URGENT = range(3)
CameraState: TypeAlias = Literal["starting", "waiting", "absent", "lost", "fault", "ok"]

_SETTLE_SECONDS = 3.0  # the longest wait for captions
_FIRST_CAPTION_SECONDS = 20.0  # the language model may still be loading
_PAUSE_SECONDS = 4.0
_LASTING_SECONDS = 1.5
_STALL_SECONDS = 4.0
_FAULTS = {
    "starting": "starting",
    "waiting": "starting",
    "absent": "camera_absent",
    "lost": "camera_lost",
    "fault": "stalled",
}
_RECOVERIES = {"camera_lost": "camera_back", "stalled": "recovered"}


class Narrator:
    """Call `step` several times a second. `now` is any steady clock."""

    def __init__(self, settings: Settings, now: float) -> None:
        self.settings = settings
        self._scene: Scene | None = None
        self._camera: CameraState = "starting"
        self._camera_heard = self._flowing = self._quiet_since = now
        self.fault = self._fault_told = ""
        self._told: frozenset[tuple[str, str]] | None = None
        self._changed_at: float | None = None
        self._asked = False
        self._speaking = NARRATION

    def observe(self, scene: Scene, now: float) -> None:
        self._scene, self._flowing = scene, now

    def set_camera(self, state: CameraState, now: float) -> None:
        if state == "ok" != self._camera:
            self._flowing = now
        self._camera, self._camera_heard = state, now

    def describe(self) -> None:
        self._asked = True

    def hush(self) -> Utterance:
        self._asked = False
        return self._utterance("", URGENT)

    @property
    def description(self) -> str:
        """What is true now: the scene, or else why there is none."""
        if self.fault or not self._scene:
            return language(self.settings.lang).say(self.fault or "starting")
        return self._scene.text

    def _utterance(self, text: str, priority: int) -> Utterance:
        self._speaking = priority
        return Utterance(
            self._scene.header if self._scene else Header(), text, priority, self.settings.lang
        )

    def _find_fault(self, now: float) -> str:
        is_reporting = now - self._camera_heard < _STALL_SECONDS
        if (
            is_reporting
            and self._camera != "ok"
            and not (self._camera == "starting" and self._scene)
        ):
            has_ended = self._camera == "lost" and self.settings.play
            return "ended" if has_ended else _FAULTS[self._camera]
        return "stalled" if now - self._flowing > _STALL_SECONDS else ""

    def step(self, now: float, *, is_speaking: bool) -> Utterance | None:
        words = language(self.settings.lang)
        if is_speaking:
            self._quiet_since = now
        self.fault = self._find_fault(now)
        if self.fault != self._fault_told:
            key = self.fault or _RECOVERIES.get(self._fault_told)
            self._fault_told, self._told = self.fault, None
            if key and key != "starting":
                return self._utterance(words.say(key), URGENT)
        if self._asked and not (is_speaking and self._speaking == URGENT):
            self._asked, self._told = False, self._gist()
            return self._utterance(self.description, REQUESTED)
        if self.fault or is_speaking or not self._is_due(now):
            return None
        self._told, self._changed_at = self._gist(), None
        return self._utterance(self.description, NARRATION)

    def _gist(self) -> frozenset[tuple[str, str]]:
        """What would have to change for the description to be worth hearing again."""
        if not self._scene:
            return frozenset()
        topics = choose(self._scene.segments, (), "brief")
        sure = (member for topic in topics for member in topic.members if member.sure)
        people = sum(segment.label == "person" and segment.sure for segment in self._scene.segments)
        return frozenset(
            {(s.label, s.direction) for s in sure} | {(self._scene.conditions.sight, str(people))}
        )

    def _is_due(self, now: float) -> bool:
        scene = self._scene
        if not scene or scene.conditions.sight == "looking":
            return False
        if self._gist() == self._told:
            self._changed_at = None
            return False
        self._changed_at = self._changed_at or now
        waited = now - self._changed_at
        if self._told is not None and (
            waited < _LASTING_SECONDS or now - self._quiet_since < _PAUSE_SECONDS
        ):
            return False
        written = [segment.caption_age is not None for segment in scene.segments if segment.sure]
        return (
            not self.settings.captions
            or all(written)
            or waited > (_SETTLE_SECONDS if any(written) else _FIRST_CAPTION_SECONDS)
        )
