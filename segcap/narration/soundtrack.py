"""The narrator on a recording's own time, with the dialogue known ahead: cues and their sound."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from segcap.arrays import Array
from segcap.narration import waves
from segcap.narration.gaps import room_in
from segcap.narration.narrator import Narrator
from segcap.narration.speaker import synthesise
from segcap.scene import Scene
from segcap.settings import Settings

_TICK = 0.05
_BREATH = waves.RATE // 7
_MOST_OVERRUN = 60.0


@dataclass(frozen=True)
class Cue:
    start: float
    end: float
    text: str  # empty for the tone
    priority: int
    sound: Array


class Soundtrack:
    def __init__(self, settings: Settings, dialogue: Sequence[tuple[float, float]] = ()) -> None:
        self._settings, self._dialogue = settings, dialogue
        self._narrator, self._now = Narrator(settings, 0.0), 0.0
        self._sounds: dict[str, Array] = {"": waves.tone()}
        self.cues: list[Cue] = []

    def sound(self, text: str) -> Array:
        if text not in self._sounds:
            with tempfile.TemporaryDirectory(prefix="segcap-") as scratch:
                synthesise(text, self._settings, file := Path(scratch, "cue.wav"))
                self._sounds[text] = np.pad(waves.read_sound(file), (0, _BREATH))
        return self._sounds[text]

    def _tick(self) -> None:
        now, last = self._now, self.cues[-1].end if self.cues else 0.0
        self._narrator.faults.set_camera("ok", now)
        self._narrator.faults.saw_scene(now)  # a slow recording is no fault
        # A cue that was chosen to fit its gap is never broken off for the dialogue.
        room = max(room_in(self._dialogue, now), 1e-3 * (now < last))
        said = self._narrator.step(now, is_speaking=now < last, room=room)
        if said:
            if now < last:  # with hindsight, what would be cut off is not begun
                self.cues.pop()
            sound = self.sound(said.text)
            self.cues.append(
                Cue(now, now + len(sound) / waves.RATE, said.text, said.priority, sound)
            )
        self._now += _TICK

    def add(self, scene: Scene, seconds: float) -> None:
        while self._now < seconds:
            self._tick()
        self._narrator.observe(scene, seconds)
        if self._now == seconds:
            self._tick()

    def finish(self) -> list[Cue]:
        """Say what is still waiting, though the recording has ended."""
        limit = self._now + _MOST_OVERRUN
        quiet = max([self._now, *(end for _, end in self._dialogue)])
        while self._now < min(max([quiet, *(cue.end for cue in self.cues[-1:])]) + 1, limit):
            self._tick()
        return self.cues
