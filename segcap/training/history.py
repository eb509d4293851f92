"""A run's loss and score by epoch, as a table and as a picture."""

import csv
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

COLUMNS = ("epoch", "training loss", "validation loss", "validation CIDEr")


def write_history(rows: Sequence[Sequence[float]], folder: Path) -> None:
    with (folder / "history.csv").open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([COLUMNS, *rows])
    epochs, *curves = zip(*rows, strict=True)
    figure = Figure((9, 3.5), layout="constrained")
    losses, scores = figure.add_subplot(1, 2, 1), figure.add_subplot(1, 2, 2)
    for axes, name, curve in zip((losses, losses, scores), COLUMNS[1:], curves, strict=True):
        axes.plot(epochs, curve, ".-", label=name)
        axes.set_xlabel(COLUMNS[0])
        axes.legend()
    figure.savefig(folder / "history.png")
