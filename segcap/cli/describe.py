"""`segcap describe`: each input's frames through the pipeline, in order."""

import argparse
import itertools
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from tqdm import tqdm

from segcap.cli.reporting import BAD_INPUT, report
from segcap.errors import InputError
from segcap.outputs.folder import OutputFolder
from segcap.outputs.records import Record, record
from segcap.outputs.run import Run
from segcap.pipeline import Pipeline
from segcap.render.cloud import show
from segcap.settings import Settings
from segcap.sources.inputs import open_input
from segcap.sources.recording import Recording, Shot


def _selected(shots: Iterable[Shot], arguments: argparse.Namespace) -> Iterator[tuple[int, Shot]]:
    started = (entry for entry in enumerate(shots) if entry[1].offset >= arguments.start - 1e-6)
    within = itertools.takewhile(lambda entry: entry[1].offset <= arguments.end + 1e-6, started)
    return itertools.islice(within, 0, None, arguments.every)


class _Describer:
    def __init__(self, arguments: argparse.Namespace, settings: Settings) -> None:
        self._arguments, self._pipeline = arguments, Pipeline(settings)
        self._folder = OutputFolder(arguments.out) if arguments.out else None
        self._last_text = ""

    def _print(self, frame: Record, recording: Recording) -> None:
        if self._arguments.json:
            line = json.dumps(frame, ensure_ascii=False)
        elif recording.is_sequence and frame["text"] == self._last_text:
            return
        elif recording.is_sequence:
            line = f"{frame['source']} at {frame['stamp']:.2f} s: {frame['text']}"
        else:
            is_alone = len(self._arguments.inputs) == 1 and recording.count == 1
            line = frame["text"] if is_alone else f"{frame['source']}: {frame['text']}"
        self._last_text = frame["text"]
        tqdm.write(line, sys.stdout)
        sys.stdout.flush()

    def _resume(self, run: Run, recording: Recording) -> set[int]:
        done, last_id = set(), 0
        for number, frame in run.done():
            self._print(frame, recording)
            done.add(number)
            last_id = max([last_id, *(segment["id"] for segment in frame["segments"])])
        self._pipeline.reset(last_id + 1)
        return done

    def describe(self, path: Path) -> bool:
        """Whether all of it could be described. A bad frame is reported, and the rest go on."""
        arguments, settings = self._arguments, self._pipeline.settings
        recording = open_input(path, settings)
        self._pipeline.reset()
        self._last_text, run, done, result = "", None, set(), None
        faults: Counter[str] = Counter()
        with ExitStack() as stack:
            if self._folder:
                selection = {
                    name: str(getattr(arguments, name)) for name in ("start", "end", "every")
                }
                run = Run(
                    self._folder, recording, settings, arguments.save or ["pictures"], selection
                )
                stack.callback(run.close)
                done = self._resume(run, recording)
            shots = stack.enter_context(
                tqdm(
                    recording.shots(),
                    path.name,
                    recording.count,
                    leave=False,
                    unit="frame",
                    delay=2,
                    disable=None,
                )
            )
            for number, shot in _selected(shots, arguments):
                if number in done:
                    continue
                try:
                    frame = shot.load()
                except InputError as error:
                    where = shot.file or path
                    if not faults[str(error)]:
                        report(error if str(where) in str(error) else f"{where}: {error}")
                    faults[str(error)] += 1
                    continue
                result = self._pipeline.process(frame)
                described = record(frame, result.scene)
                if run:
                    run.add(number, shot, frame, result, described)
                self._print(described, recording)
        if not (result or done or faults):
            raise InputError(f"{path} has no frames between --start and --end.")
        if arguments.show and result:
            show(result.segments, result.scene)
        return not faults


def run(arguments: argparse.Namespace, settings: Settings) -> int:
    if arguments.save and not arguments.out:
        raise InputError("--save needs --out, the folder to write to.")
    if settings.depth and len(arguments.inputs) > 1:
        raise InputError(
            "--depth goes with one colour image; for more, use color/ and depth/ folders."
        )
    describer, failed = _Describer(arguments, settings), []
    for path in arguments.inputs:
        try:
            if not describer.describe(path):
                failed.append(path)
        except (InputError, PermissionError) as error:
            report(error)
            failed.append(path)
    if len(failed) > 1:
        names = ", ".join(map(str, failed))
        report(
            f"{len(failed)} of {len(arguments.inputs)} inputs failed, wholly or in part: {names}."
        )
    return BAD_INPUT if failed else 0
