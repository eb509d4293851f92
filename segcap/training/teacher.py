"""Writes the language model's checked captions as a region list, for a small model to learn."""

import json
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from segcap.errors import InputError
from segcap.journal import append_line, drop_broken_line, read_lines
from segcap.pipeline import Pipeline
from segcap.settings import Settings
from segcap.sources.inputs import open_input


def teach(folders: Sequence[Path], target: Path, settings: Settings, every: int) -> None:
    """Pictures that `target` already lists are skipped, so an interrupted run goes on."""
    shots = [shot for folder in folders for shot in list(open_input(folder).shots())[::every]]
    drop_broken_line(target)
    try:
        done = {photo["image"] for photo in read_lines(target)}
    except (json.JSONDecodeError, KeyError, TypeError) as error:
        raise InputError(f"{target} exists, and is not a region list to add to.") from error
    pipeline = Pipeline(settings)
    for shot in tqdm(shots, "Captioning", disable=None):
        if shot.file is None:
            raise InputError("The teacher takes pictures, not videos or bags.")
        if (image := str(shot.file.resolve())) not in done:
            regions = [
                {"boxes": [segment.box], "phrases": [segment.caption]}
                for segment in pipeline.describe(shot.load()).segments
                if segment.sure
            ]
            append_line(target, {"image": image, "regions": regions})
