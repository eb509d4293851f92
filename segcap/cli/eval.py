"""`segcap eval`: scores as CSV, a row for each measure."""

import argparse
import csv
import sys
from contextlib import nullcontext
from pathlib import Path

from segcap import __version__
from segcap.datasets.captioned import read_captioned
from segcap.errors import InputError
from segcap.evaluation.suites import Evaluation
from segcap.settings import Settings


def run(arguments: argparse.Namespace, settings: Settings) -> int:
    if arguments.out and arguments.out.resolve() == Path(arguments.data).resolve():
        raise InputError("--out would overwrite the data.")
    evaluation = Evaluation(settings, arguments.half, arguments.limit, arguments.true_masks)
    if arguments.model:
        from segcap.evaluation.captioners import score_captioner

        pictures = evaluation.part(read_captioned(Path(arguments.data), "dev"))
        scores = score_captioner(pictures, arguments.model, settings)
    else:
        scores = evaluation.run(arguments.data)
    if not scores:
        raise InputError(f"{arguments.data} holds nothing that can be scored.")
    changed = " ".join(
        f"{name}={value}" for name, value in settings.model_dump(exclude_defaults=True).items()
    )
    target = (
        arguments.out.open("w", newline="", encoding="utf-8")
        if arguments.out
        else nullcontext(sys.stdout)
    )
    with target as stream:
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(
            ["measure", "value", "low_95", "high_95", "count", "frames", "segcap", "settings"]
        )
        for score in scores:
            figures = (f"{number:.3f}" for number in (score.value, score.low, score.high))
            writer.writerow(
                [score.measure, *figures, round(score.count), score.frames, __version__, changed]
            )
    return 0
