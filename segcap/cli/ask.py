"""`segcap ask`: an answer line for each question, about a picture or the end of a recording."""

import argparse
import logging
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from segcap.dialogue.hearing import Hearing
from segcap.errors import InputError
from segcap.pipeline import Pipeline
from segcap.settings import Settings
from segcap.sources.inputs import open_input
from segcap.sources.recording import paced
from segcap.sources.sound import file_sound, microphone_sound

_log = logging.getLogger(__name__)


def _questions(given: list[str | Path] | None, settings: Settings) -> Iterator[str]:
    hearing = Hearing(settings)

    def heard(source: Path | None) -> str:
        sound = file_sound(source) if source else microphone_sound(settings.microphone or "default")
        with closing(sound):
            text = hearing.question(sound, settings.lang)
        _log.info("Heard: %s", text or "nothing")
        return text

    if given:
        yield from (heard(each) if isinstance(each, Path) else each for each in given)
    elif not sys.stdin.isatty():
        yield from sys.stdin
    else:
        _log.info("Type a question, or press Enter and speak it. Ctrl-D ends.")
        while True:
            print("? ", end="", file=sys.stderr, flush=True)
            if not (line := sys.stdin.readline()):
                return
            yield line.strip() or heard(None)


def run(arguments: argparse.Namespace, settings: Settings) -> int:
    recording = open_input(arguments.input, settings)
    if not recording.is_sequence and recording.count != 1:
        raise InputError(f"{arguments.input} holds several stills: name one, or give --fps.")
    if arguments.turtle and arguments.turtle.exists():
        raise InputError(f"{arguments.turtle} exists: choose another name.")
    pipeline, frame = Pipeline(settings), None
    assistant = pipeline.assistant
    for shot in paced(recording):
        if frame:  # only what is in view at the end needs a caption
            pipeline.process(frame, captions=False)
        frame = shot.load()
    if not frame:
        raise InputError(f"{arguments.input} holds no frames.")
    pipeline.process(frame)
    for question in _questions(arguments.questions, settings):
        print(assistant.ask(question).text, flush=True)
    if arguments.turtle:
        arguments.turtle.write_text(assistant.base.turtle(), "utf-8")
    return 0
