"""Scores the narrator on scripted sequences: events told or made up, and words over dialogue."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from segcap.arrays import Array
from segcap.datasets.labelled import read_labelled
from segcap.evaluation.scripts import Script, cut_out, in_a_room, on_a_stage
from segcap.evaluation.tally import Tally
from segcap.frame import Frame
from segcap.image_files import read_color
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
from segcap.sources.inputs import open_input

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
_LINES = (
    "Who is there at this hour of the night?",
    "It is I, and I bring news from the harbour, which you will not like.",
    "Then say it quickly.",
    "The ships have gone, every one of them, and nobody saw them leave.",
)
_THINGS = ("teddy bear", "suitcase")
Spans = Sequence[tuple[float, float]]
Timed = Sequence[tuple[float, Scene]]


def _cut_outs(folder: Path) -> Iterator[tuple[str, Array]]:
    """Whole, large people and things, from their true masks."""
    for sample in read_labelled(folder):
        wanted = {k: s.name for k, s in sample.segments.items() if s.name in ("person", *_THINGS)}
        ids = sample.read_ids() if wanted else np.zeros((1, 1))
        for key, name in wanted.items():
            mask = ids == key
            x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
            is_inside = min(x, y, len(mask) - y - height, mask.shape[1] - x - width) > 1
            is_solid = (
                mask.sum() > 0.45 * width * height
                and cv2.connectedComponents(mask.view(np.uint8))[0] == 2
            )
            is_large = (
                height > max(130, 2.5 * width)
                if name == "person"
                else height > max(90, width / 1.5)
            )
            if is_inside and is_solid and is_large:
                yield name, cut_out(read_color(sample.picture, str(sample.picture)), mask)


def scripts(data: Path, pipeline: Pipeline, count: int) -> list[Script]:
    """In the deepest of NYU's empty rooms, with COCO's people. Every third is on a stage."""

    def is_recognised(name: str, figure: Array) -> bool:
        plain = np.pad(
            np.where(figure[..., 3:], figure[..., :3], 170), ((80, 80), (160, 160), (0, 0)), "edge"
        )
        found = pipeline.segmenter(Frame(plain.astype(np.uint8))).segments
        return any(segment.sure and segment.label == name for segment in found)

    figures = [
        each for each in _cut_outs(data / "coco-panoptic/train-things") if is_recognised(*each)
    ]
    people = [figure for name, figure in figures if name == "person"]
    things = [figure for name, figure in figures if name != "person"]
    frames = [shot.load() for shot in list(open_input(data / "nyu-labelled/dev").shots())[::2]]
    frames.sort(key=lambda frame: -float(np.median(frame.depth if frame.depth is not None else 0)))
    rooms = (f for f in frames if all(s.label != "person" for s in pipeline.segmenter(f).segments))
    return [
        on_a_stage(room, pair, seed // 3)
        if seed % 3 == 2
        else in_a_room(room, pair, (things[seed % len(things)], 0.5), seed)
        for seed, room in zip(range(count), rooms, strict=False)
        for pair in [[people[(2 * seed + other) % len(people)] for other in (0, 1)]]
    ]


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
            track, line = (
                np.pad(track, (0, round(gap * waves.RATE))),
                lines[random.integers(len(lines))],
            )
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
                        last.text if is_heard else "(cut off)",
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
        if cue.text not in ("", "(cut off)")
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
        told, _ = matched(script, cues, late=30)
        comings = [
            hit
            for hit, (_, kind) in zip(told, script.events, strict=True)
            if kind in ("enters", "leaves")
        ]
        tally.share(f"entrances and exits told between dialogue, {how}", comings)
