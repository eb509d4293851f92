"""The command line's grammar. It imports no command, so that `--help` is quick."""

import argparse
import math
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from segcap import __version__
from segcap.cli.options import (
    INPUT,
    LANGUAGE,
    THEATRE,
    TOPICS,
    WORDING,
    Options,
    add_settings,
    count,
)
from segcap.cli.train_parser import add_training
from segcap.errors import InputError

_FORMATS = ("pictures", "csv", "bag", "video", "ply")
_Add = Callable[..., argparse.Action]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`).")


def _formats(text: str) -> list[str]:
    chosen = text.lower().split(",")
    if not set(chosen) <= set(_FORMATS):
        raise argparse.ArgumentTypeError(f"choose from {', '.join(_FORMATS)}, joined by commas")
    return chosen


def _demo(add: _Add) -> None:
    add("--out", type=Path, default=Path("demo-output"), metavar="DIR", help="For the pictures.")


def _describe(add: _Add) -> None:
    add("inputs", nargs="+", type=Path, metavar="INPUT")
    add("--json", action="store_true", help="Print one JSON object a frame.")
    add("--out", type=Path, metavar="DIR", help="Write results here. Run again to resume.")
    text = f"What --out holds: {','.join(_FORMATS)} (default: pictures)."
    add("--save", type=_formats, metavar="FORMATS", help=text)
    add("--show", action="store_true", help="Show each input's last frame in 3D (needs Open3D).")
    add("--start", type=float, default=0.0, metavar="SECONDS", help="From this far in.")
    add("--end", type=float, default=math.inf, metavar="SECONDS", help="Up to this far in.")
    add("--every", type=count, default=1, metavar="N", help="Take every Nth frame.")


def _narrate(add: _Add) -> None:
    add("input", type=Path, metavar="INPUT")
    add("--out", type=Path, required=True, metavar="DIR", help="For the cues, sound and report.")


def _caption(add: _Add) -> None:
    add("images", nargs="+", type=Path, metavar="IMAGE")
    add("--model", metavar="vlm|lstm|FILE", help="By default vlm, or lstm for Hindi.")


def _ask(add: _Add) -> None:
    add("input", type=Path, metavar="INPUT")
    text = "May be repeated. With none, there is a prompt."
    add("-q", "--question", dest="questions", action="append", metavar="QUESTION", help=text)
    text = "A question as a sound file."
    add("--spoken", dest="questions", action="append", type=Path, metavar="FILE", help=text)
    add("--turtle", type=Path, metavar="FILE", help="Write the knowledge base here.")


def _run(add: _Add) -> None:
    add("--namespace", default="/segcap", help="Of every node and topic.")
    add("--ros-args", nargs=argparse.REMAINDER, default=[], help="Passed on to every node.")


def _eval(add: _Add) -> None:
    add("data", metavar="DATA", help="A data set, or `generated` for scenes of known layout.")
    add("--model", metavar="lstm|FILE", help="Score a trained captioner, on captioned pictures.")
    add("--half", choices=["first", "second"], help="Thresholds were tuned on the first.")
    add("--true-masks", action="store_true", help="Start from them, to score later stages alone.")
    add("--limit", type=count, metavar="N", help="At most this many frames.")
    add("--out", type=Path, metavar="FILE", help="Write the CSV here, and not to stdout.")


def _bench(add: _Add) -> None:
    text = "An RGB-D recording; by default a pan across the demo's scene."
    add("input", nargs="?", type=Path, metavar="INPUT", help=text)
    parts = ["stock", "peer", "scaling", "graph", "captioners"]
    add("--only", nargs="+", choices=parts, help="These parts alone.")


def parser() -> argparse.ArgumentParser:
    top = _Parser(prog="segcap", description="Tells a blind person what is around them.")
    top.add_argument("--version", action="version", version=f"segcap {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, options: Options) -> _Add:
        subparser = commands.add_parser(name, help=summary, description=summary)
        add_settings(subparser, options)
        return subparser.add_argument

    reading = INPUT | WORDING
    playing = {"play": "INPUT", "loop": None} | reading | THEATRE
    _demo(command("demo", "Run the whole node graph on a bundled scene.", WORDING))
    _describe(command("describe", "Describe images, folders, video or bags, without ROS.", reading))
    _narrate(command("narrate", "Make a timed description of a recording.", reading | THEATRE))
    _caption(command("caption", "Caption whole pictures, one a line.", LANGUAGE))
    _ask(command("ask", "Answer questions about a scene.", reading))
    _run(command("run", "Start the node graph, where `ros2 launch` is not installed.", playing))
    add_training(commands.add_parser("train", help="Train a model.", description="Train a model."))
    _eval(command("eval", "Score the pipeline on labelled data.", LANGUAGE))
    _bench(command("bench", "Time segcap beside the stock models and its nearest peer.", {}))
    command("prepare", "Download and export every model, for use without a network.", {})
    command("doctor", "Check the set-up, and print the cure for each fault.", TOPICS)
    return top
