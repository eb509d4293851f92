"""`segcap narrate`: a recording's audio description."""

import argparse
import logging
from collections.abc import Iterator

from segcap import __version__
from segcap.cli.reporting import BAD_INPUT, report
from segcap.errors import InputError
from segcap.frame import Frame
from segcap.narration.schedule import NARRATION
from segcap.narration.soundtrack import Soundtrack
from segcap.outputs import description
from segcap.outputs.folder import OutputFolder
from segcap.pipeline import Pipeline
from segcap.render.overlay import overlay
from segcap.render.plan import plan
from segcap.settings import Settings
from segcap.sources.inputs import open_input
from segcap.sources.recording import Recording, paced
from segcap.sources.sound import dialogue_of

_log = logging.getLogger(__name__)
_MOST_PICTURES = 300
_LAST_FRAME_SECONDS = 0.1


def _frames(recording: Recording, faults: list[InputError]) -> Iterator[tuple[float, Frame]]:
    """What can be read. A bag whose clock jumps back goes on in time."""
    last = -1.0
    try:
        for shot in paced(recording):
            try:
                yield (last := max(shot.offset, last)), shot.load()
            except InputError as error:
                faults.append(error)
    except InputError as error:
        faults.append(error)


def run(arguments: argparse.Namespace, settings: Settings) -> int:
    recording = open_input(arguments.input, settings)
    if not recording.is_sequence and recording.count != 1:
        raise InputError(f"{arguments.input} holds stills: give --fps if they are a sequence.")
    folder = OutputFolder(arguments.out)
    if not folder.reserve(description.FILES, recording.path):
        raise InputError(f"{arguments.out} holds another recording's description: choose another.")
    pipeline, track = Pipeline(settings), Soundtrack(settings, dialogue_of(recording, settings))
    moments: dict[float, description.Moment] = {}
    faults: list[InputError] = []
    seconds = shown = None
    for seconds, frame in _frames(recording, faults):
        result = pipeline.process(frame)
        track.add(scene := result.scene, seconds)
        cue = track.cues[-1] if track.cues else None
        is_new = cue and cue.start != shown and len(moments) < _MOST_PICTURES
        goes_on = moments and [each.priority for each in track.cues[-2:]] == [NARRATION] * 2
        if cue and is_new and not goes_on:
            shown = cue.start
            pictures = (
                overlay(frame.color, result.segments.ids, scene.segments),
                plan(scene, settings.front_angle),
            )
            moments[shown] = description.Moment(scene.text, *map(description.embedded, pictures))
    if seconds is None:
        raise faults[0] if faults else InputError(f"{arguments.input} holds no frames.")
    cues = track.finish()
    subtitles, sound, page = (arguments.out / name for name in description.FILES)
    description.write_cues(cues, subtitles)
    description.write_track(cues, seconds + _LAST_FRAME_SECONDS, sound)
    about = {"source": recording.path.name, "lang": settings.lang, "version": __version__}
    description.write_report(cues, moments, about, page)
    for cue in cues:
        if cue.text:
            print(f"{cue.start:.1f} s: {cue.text}")
    for cause in dict.fromkeys(map(str, faults)):
        report(cause)
    _log.info("The description is in %s.", arguments.out)
    return BAD_INPUT if faults else 0
