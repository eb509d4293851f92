"""A new frame, and a warm start, beside the stock models."""

import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image
from tokenizers import Tokenizer

from segcap.benchmarks.stock import Stock
from segcap.benchmarks.timing import Row, compared, seconds
from segcap.frame import Frame
from segcap.pipeline import Pipeline
from segcap.runtime.hub import model_folder
from segcap.settings import Settings

_FRAMES = 3
_REPEATS = 3


def _caption_lengths(pipeline: Pipeline, frame: Frame) -> list[int]:
    settings = pipeline.settings
    tokenizer = Tokenizer.from_file(
        str(model_folder(settings.caption_model, settings.models_path) / "tokenizer.json")
    )
    return [
        len(tokenizer.encode(segment.caption).ids) for segment in pipeline.describe(frame).segments
    ]


def _warm_start(frame: Frame, lengths: list[int], settings: Settings) -> Row:
    assert frame.depth is not None
    with tempfile.TemporaryDirectory() as scratch:
        color, depth, config = (
            Path(scratch, name) for name in ("color.png", "depth.png", "settings.yaml")
        )
        Image.fromarray(frame.color).save(color)
        Image.fromarray((1000 * frame.depth).astype(np.uint16)).save(depth)
        config.write_text(settings.model_dump_json())
        commands = (
            [
                "segcap",
                "describe",
                color,
                "--depth",
                depth,
                "--field-of-view",
                63,
                "--config",
                config,
            ],
            ["segcap.benchmarks.stock", settings.model_dump_json(), color, *lengths],
        )
        ours, theirs = (
            seconds(
                partial(
                    subprocess.run,
                    [sys.executable, "-m", *map(str, command)],
                    check=True,
                    capture_output=True,
                )
            )
            for command in commands
        )
    return compared("a warm start to the first description", ours, "stock", theirs)


def measure(frames: Sequence[Frame], settings: Settings) -> Iterator[Row]:
    pipeline, stock = Pipeline(settings), Stock(settings)
    stills = [replace(frame, stamp=None) for frame in frames[:: -(-len(frames) // _FRAMES)]]
    stock.describe(Image.fromarray(stills[0].color), [2])
    ours, theirs, counts = [], [], []
    for still in stills:
        lengths = _caption_lengths(pipeline, still)
        ours.append(
            statistics.median(seconds(partial(pipeline.describe, still)) for _ in range(_REPEATS))
        )
        theirs.append(seconds(partial(stock.describe, Image.fromarray(still.color), lengths)))
        counts.append(len(lengths))
    measure = f"a new frame, fully captioned ({statistics.mean(counts):.0f} segments)"
    yield compared(measure, statistics.mean(ours), "stock", statistics.mean(theirs))
    yield _warm_start(stills[-1], lengths, settings)
