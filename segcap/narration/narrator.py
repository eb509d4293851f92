"""The narration stage: an overview on arriving, then events, and the listener's requests."""

import math
from collections import deque
from functools import partial

from segcap.frame import Header
from segcap.language import language
from segcap.narration.events import Event
from segcap.narration.faults import RECOVERIES, FaultWatch
from segcap.narration.news import News
from segcap.narration.schedule import NARRATION, REQUESTED, URGENT, Offer, Schedule
from segcap.narration.telling import Telling
from segcap.narration.tour import Tour
from segcap.narration.watcher import Watcher
from segcap.scene import Scene, Utterance
from segcap.settings import Settings

_CAPTION_SECONDS = 3.0  # the longest wait for captions
_FIRST_CAPTION_SECONDS = 20.0  # the language model may still be loading
_TONE_AFTER = 0.3
_FAULT_PATIENCE = 5.0  # for a gap in the dialogue


class Narrator:
    """Call `step` ten times a second or more. `now` is any steady clock."""

    def __init__(self, settings: Settings, now: float) -> None:
        self.settings = settings
        self.faults, self.fault = FaultWatch(now, is_playback=bool(settings.play)), ""
        self.is_paused = False
        self._schedule, self._news = Schedule(), News()
        self._scene: Scene | None = None
        self._remarks: deque[tuple[str, int, float]] = deque(maxlen=8)
        self._toned: Event | None = None
        self._last_said, self._now, self._has_captions = "", now, False
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._watcher = Watcher(self.settings.stage_rect)
        self._news.drop(self._news.waiting)
        self._tour: Tour | None = None
        self._tour_due: float | None = math.inf  # since when, once there is a scene
        self._tours_people, self._began_in_dark = True, False

    def observe(self, scene: Scene, now: float) -> None:
        if self._scene and scene.header.nanoseconds < self._scene.header.nanoseconds:
            self._start_afresh()
        self._scene = scene
        self.faults.saw_scene(now)
        self._has_captions |= any(segment.caption_age is not None for segment in scene.segments)
        events, has_arrived = self._watcher.step(scene, now)
        self._news.add(events)
        is_first_light = self._began_in_dark and scene.conditions.sight == "clear"
        if has_arrived or is_first_light or self._tour_due == math.inf:
            self._began_in_dark = False
            self._tour, self._tour_due = None, now
            self._tours_people = not (has_arrived and self.settings.stage)

    @property
    def description(self) -> str:
        """What is true now: the scene, or else why there is none."""
        if self.fault or not self._scene:
            return language(self.settings.lang).say(self.fault or "starting")
        return self._scene.text

    def say(self, text: str, priority: int = REQUESTED) -> None:
        """Speak an answer, ahead of narration. It replaces one that is still being said."""
        speaking = self._schedule.speaking
        if priority == REQUESTED and speaking and speaking.priority == REQUESTED:
            self._schedule.finish()
        self._remarks.append((text, priority, self._now))

    def remark(self, key: str, priority: int = REQUESTED) -> None:
        self.say(language(self.settings.lang).say(key), priority)

    def describe(self) -> None:
        if self.fault or not self._scene or self._scene.conditions.sight != "clear":
            self.say(self.description)
            return
        if self._schedule.speaking and self._schedule.speaking.priority < URGENT:
            self._schedule.finish()
        self._tour, self._tour_due = Tour(self._scene, self.settings, self._now, asked=True), None

    def hush(self) -> Utterance:
        """Stop, and drop all that waits. What happens next is told again."""
        self._schedule.speaking = self._tour = None
        self._remarks.clear()
        self._news.drop(self._news.waiting)
        return self._utterance("", URGENT)

    def pause(self) -> None:
        """Until it is called again, say only faults and what is asked for."""
        self.is_paused = not self.is_paused
        self.hush()
        self.remark("paused" if self.is_paused else "resumed")

    def repeat(self) -> None:
        self.say(self._last_said or self.description)

    def tell_missed(self) -> None:
        told = self._news.missed(self._telling())
        self.say(" ".join(told) or language(self.settings.lang).say("nothing_missed"))

    def _telling(self) -> Telling:
        return Telling(self.settings, self._watcher, self._news.waiting)

    def _utterance(self, text: str, priority: int, *, tone: bool = False) -> Utterance:
        header = self._scene.header if self._scene else Header()
        return Utterance(header, text, priority, self.settings.lang, tone)

    def _notice_faults(self, now: float) -> None:
        last, self.fault = self.fault, self.faults.find(now)
        if self.fault == last:
            return
        if (key := self.fault or RECOVERIES.get(last)) and key != "starting":
            if self._schedule.speaking and self._schedule.speaking.priority == URGENT:
                self._schedule.finish()
            self._remarks = deque(
                (r for r in self._remarks if r[1] != URGENT), self._remarks.maxlen
            )
            self.remark(key, URGENT)
        if self.fault and self._scene and not self.settings.stage:
            self._start_afresh()

    def _begin_tour(self, now: float) -> None:
        scene = self._scene
        if (
            self._tour_due is None
            or now < self._tour_due
            or not scene
            or scene.conditions.sight == "looking"
        ):
            return
        is_written = all(s.caption_age is not None for s in scene.segments if s.sure)
        patience = _CAPTION_SECONDS if self._has_captions else _FIRST_CAPTION_SECONDS
        if is_written or not self.settings.captions or now - self._tour_due > patience:
            self._tour = Tour(scene, self.settings, now, asked=False, people=self._tours_people)
            self._tour_due, self._began_in_dark = None, scene.conditions.sight != "clear"

    def _forget(self, remark: tuple[str, int, float]) -> None:
        if remark in self._remarks:
            self._remarks.remove(remark)

    def _offers(self, now: float) -> list[Offer]:
        offers = [
            Offer(
                priority,
                [text],
                partial(self._forget, remark),
                priority == REQUESTED or now - made > _FAULT_PATIENCE,
            )
            for remark in self._remarks
            for text, priority, made in [remark]
        ]
        if self.fault or not self._scene:
            return offers
        if not self.is_paused:
            offers += self._news.offers(self._telling(), now)
        if (
            self._tour
            and not self._schedule.speaking
            and (self._tour.is_asked or not self.is_paused)
        ):
            offers += self._tour.offers(self._scene, self.settings, now)
        return offers

    def _tone(self, now: float) -> Utterance | None:
        entrance = next((e for e in reversed(self._news.waiting) if e.kind == "enters"), None)
        if not entrance or entrance is self._toned or now - entrance.time < _TONE_AFTER:
            return None
        self._toned = entrance
        return self._utterance("", NARRATION, tone=True)

    def step(self, now: float, *, is_speaking: bool, room: float = math.inf) -> Utterance | None:
        """`room` is the seconds of quiet to be expected: 0 while the actors speak."""
        self._now = now
        if not is_speaking:
            self._schedule.finish()
        self._notice_faults(now)
        self._news.expire(now)
        self._begin_tour(now)
        if not (change := self._schedule.step(self._offers(now), now, room, self.settings)):
            return None if self._schedule.speaking or self.is_paused else self._tone(now)
        text, priority = change
        self._last_said = text or self._last_said
        if self._tour and (priority != NARRATION or not text):
            self._tour.interrupt()
        return self._utterance(text, priority)
