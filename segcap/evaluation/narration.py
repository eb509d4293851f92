"""Scores the narrator on scripted sequences: events told or made up, and words over dialogue."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from segcap.evaluation.scripts import Script
from segcap.evaluation.tally import Tally
from segcap.narration import waves
from segcap.narration.gaps import GapForecast
from segcap.narration.narrator import Narrator
from segcap.narration.schedule import NARRATION
from segcap.narration.soundtrack import Cue, Soundtrack
from segcap.narration.speaker import synthesise
from segcap.pipeline import Pipeline
from segcap.scene import Scene
from segcap.settings import Settings
from segcap.sources import sound

RATE = 10
_EARLY, _LATE = 1.5, 2.0  # seconds about an event's scripted moment
_WORDS = {
    "enters": "enter|came in",
    "leaves": "leave|went out|gone from view",
    "crosses": "cross",
    "approaches": "approach|came nearer",
    "appears": "appear",
    "moved": "moved",
    "lights_down": "lights go down",
    "lights_up": "lights come up",
}
_CUT_OFF = "(cut off)"
_LINES = (
    "Who is there at this hour of the night?",
    "It is I, and I bring news from the harbour, which you will not like.",
    "Then say it quickly.",
    "The ships have gone, every one of them, and nobody saw them leave.",
)
Spans = Sequence[tuple[float, float]]
Timed = Sequence[tuple[float, Scene]]


def watched(script: Script, pipeline: Pipeline) -> list[tuple[float, Scene]]:
    pipeline.settings = pipeline.segmenter.settings = pipeline.settings.updated(
        {"stage": script.stage}
    )
    pipeline.reset()
    return [(frame.stamp or 0.0, pipeline.describe(frame)) for frame in script.frames(RATE)]


def narrated(scenes: Timed, settings: Settings, dialogue: Spans = ()) -> list[Cue]:
    track = Soundtrack(settings, dialogue)
    for time, scene in scenes:
        track.add(scene, time)
    return track.finish()


def dialogue(seconds: float, seed: int) -> tuple[Spans, list[bool]]:
    """When synthesised actors truly speak, and what the detector makes of each chunk."""
    random, track, spans = np.random.default_rng(seed), np.zeros(0, np.int16), []
    with tempfile.TemporaryDirectory(prefix="segcap-") as scratch:
        file, lines = Path(scratch, "play.wav"), []
        for text, voice in zip(_LINES, ("m3", "f2") * 2, strict=True):
            synthesise(text, Settings().updated({"voice": voice, "speech_rate": 160}), file)
            lines.append(waves.read_sound(file))
        while len(track) < (seconds + 15) * waves.RATE:
            gap = random.uniform(2, 4.5) if random.random() < 0.5 else random.uniform(0.2, 1)
            track = np.pad(track, (0, round(gap * waves.RATE)))
            line = lines[random.integers(len(lines))]
            spans.append((len(track) / waves.RATE, (len(track) + len(line)) / waves.RATE))
            track = np.concatenate([track, line])
        waves.write_sound(file, (0.7 * track + random.normal(0, 60, len(track))).astype(np.int16))
        return spans, list(sound.voices(sound.file_sound(file)))


def narrated_live(scenes: Timed, settings: Settings, heard: Sequence[bool]) -> list[Cue]:
    """As the node does it: the dialogue is not known ahead, and speech breaks off for it."""
    narrator, gaps, voice = Narrator(settings, 0.0), GapForecast(), Soundtrack(settings)
    waiting, cues = list(scenes), list[Cue]()
    for chunk, is_dialogue in enumerate(heard, 1):
        now = chunk * sound.CHUNK / sound.RATE
        while waiting and waiting[0][0] <= now:
            narrator.observe(waiting.pop(0)[1], now)
        narrator.faults.saw_scene(now)
        narrator.faults.set_camera("ok", now)
        gaps.hear(is_dialogue, now)
        is_speaking = bool(cues) and now < cues[-1].end
        if said := narrator.step(now, is_speaking=is_speaking, room=gaps.room(now)):
            if is_speaking:
                last = cues.pop()
                is_heard = now - last.start > 0.75 * (last.end - last.start)
                cues.append(
                    Cue(
                        last.start,
                        now,
                        last.text if is_heard else _CUT_OFF,
                        last.priority,
                        last.sound,
                    )
                )
            if said.text:
                samples = voice.sound(said.text)
                cues.append(
                    Cue(now, now + len(samples) / waves.RATE, said.text, said.priority, samples)
                )
    return cues


def matched(
    script: Script, cues: Sequence[Cue], late: float = _LATE
) -> tuple[list[bool], list[bool]]:
    """Whether each event was told in time, and whether each thing told had happened."""
    claims = [
        (cue.start, kind)
        for cue in cues
        if cue.priority != NARRATION
        for kind in [k for k, words in _WORDS.items() if re.search(words, cue.text)] or ["other"]
        for _ in range(2 if cue.text.startswith("Two") else 1)
        if cue.text not in ("", _CUT_OFF)
    ]
    told, true = [], []
    for time, kind in script.events:
        claim = next((c for c in claims if c[1] == kind and -_EARLY <= c[0] - time <= 30), None)
        told.append(claim is not None and claim[0] - time <= late)
        if claim:
            claims.remove(claim)
            true.append(True)
    return told, true + [False] * len(claims)


def score_script(
    tally: Tally, script: Script, scenes: Timed, settings: Settings, seed: int
) -> None:
    settings = settings.updated({"stage": script.stage, "lang": "en"})
    told, true = matched(script, narrated(scenes, settings))
    kind = "stage" if script.stage else "panning camera" if script.pans else "still camera"
    for suffix in ("", f", {kind}"):
        tally.share(f"events told within 2 s{suffix}", told)
        tally.share(f"events told that are false{suffix}", [not each for each in true])
    spans, heard = dialogue(script.seconds, seed)
    for how, cues in (
        ("recorded", narrated(scenes, settings, sound.stretches(heard))),
        ("live", narrated_live(scenes, settings, heard)),
    ):
        words = [cue for cue in cues if cue.text]
        overlap = sum(
            max(min(c.end, end) - max(c.start, start), 0) for c in words for start, end in spans
        )
        tally.ratio(f"speech over dialogue, {how}", overlap, sum(c.end - c.start for c in words))
        tally.share(f"sentences cut off, {how}", [cue.text == _CUT_OFF for cue in words])
        told, true = matched(script, cues, late=30)
        tally.share(f"events told between dialogue that are false, {how}", [not t for t in true])
        comings = [
            hit
            for hit, (_, kind) in zip(told, script.events, strict=True)
            if kind in ("enters", "leaves")
        ]
        tally.share(f"entrances and exits told between dialogue, {how}", comings)
