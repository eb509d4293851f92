"""The command line's grammar."""

import argparse
from pathlib import Path
from typing import NoReturn, get_args

from segcap import __version__
from segcap.config_files import with_config
from segcap.errors import InputError
from segcap.settings import Settings

FORMATS = ("pictures", "csv", "bag", "video", "ply")
_INPUT_OPTIONS = {
    "depth": "FILE",
    "camera_info": "FILE",
    "depth_scale": "UNITS_PER_METRE",
    "relative_depth": None,
    "field_of_view": "DEGREES",
    "fps": "N",
    "camera": "PRESET",
    "color_topic": "TOPIC",
    "depth_topic": "TOPIC",
    "info_topic": "TOPIC",
    "target_frame": "FRAME",
}
_CAPTIONERS = {
    "head2": "Captions for regions, from one pass over the picture. Start here.",
    "head1": "Captions for regions, from a masked crop of each.",
    "resnet-lstm": "Captions for whole pictures.",
    "hindi-merge": "Captions for whole pictures, by a merge model.",
}
_THEATRE_OPTIONS = {"stage": "SHARES", "cast": "FILE", "audio": "FILE"}
_WORDING_OPTIONS = {"lang": "CODE", "detail": "LEVEL"}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`).")


def _formats(text: str) -> list[str]:
    chosen = text.lower().split(",")
    if not set(chosen) <= set(FORMATS):
        raise argparse.ArgumentTypeError(f"choose from {', '.join(FORMATS)}, joined by commas")
    return chosen


def _count(text: str) -> int:
    if not text.isdigit() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number from 1")
    return int(text)


def _add_settings(parser: argparse.ArgumentParser, options: dict[str, str | None]) -> None:
    group = parser.add_argument_group("settings")
    for name, metavar in options.items():
        field, flag = Settings.model_fields[name], f"--{name.replace('_', '-')}"
        choices = ", ".join(filter(None, map(str, get_args(field.annotation))))
        text = f"{field.description} ({choices})" if choices else field.description
        if metavar:
            group.add_argument(flag, metavar=metavar, help=text)
        else:
            group.add_argument(flag, action="store_const", const=True, help=text)
    group.add_argument("--config", type=Path, metavar="FILE", help="Settings from a YAML file.")
    group.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="Any setting: see docs/settings.md.",
    )


def _add_training(parser: argparse.ArgumentParser) -> None:
    models = parser.add_subparsers(dest="model", required=True, metavar="MODEL")

    def model(name: str, summary: str, data: str, out: str = "DIR") -> argparse.ArgumentParser:
        subparser = models.add_parser(name, help=summary, description=summary)
        subparser.add_argument("data", nargs="+", type=Path, metavar="DATA", help=data)
        subparser.add_argument(
            "--out", type=Path, required=True, metavar=out, help="Run again to resume."
        )
        _add_settings(subparser, {"lang": "CODE"} if name in _CAPTIONERS else {})
        return subparser

    for name, summary in _CAPTIONERS.items():
        add = model(name, summary, "LabelMe folders, caption files or region lists.").add_argument
        add("--from", dest="start", metavar="FILE", help="Fine-tune a checkpoint; `lstm` is ours.")
        add("--scratch", action="store_true", help="Train the encoder too, from random weights.")
        add("--encoder", metavar="TIMM_ID", help="In place of the preset's.")
        add("--epochs", type=_count, default=30, metavar="N", help="At most this many.")
        add(
            "--polish",
            type=_count,
            default=0,
            metavar="N",
            help="Epochs more, to raise the scores.",
        )
        add("--seed", type=int, default=0, metavar="N")
        add("--neutral", action="store_true", help='Learn "person" for "man", "girl" and the like.')
        add(
            "--vectors-from",
            nargs="+",
            type=Path,
            default=[],
            metavar="TEXT",
            help="For word vectors.",
        )
        add("--terms", default="", metavar="TEXT", help="The data's terms, kept in the checkpoint.")
    teacher = model(
        "teacher",
        "The language model's captions, as a region list.",
        "Folders of pictures.",
        "FILE",
    )
    teacher.add_argument("--every", type=_count, default=1, metavar="N", help="Every Nth picture.")
    model(
        "predicates", "The classifier for wearing, holding and the like.", "A VRD folder.", "FILE"
    )
    model("places", "The classifier of the place plug-in.", "A folder for each class.", "FILE")
    heads = model(
        "heads", "The segmenter's heads.", "Folders in the NYU-40 or COCO panoptic layout."
    )
    heads.add_argument("--region-epochs", type=_count, default=24, metavar="N")
    heads.add_argument("--mask-epochs", type=_count, default=50, metavar="N")


def build() -> argparse.ArgumentParser:
    parser = _Parser(prog="segcap", description="Tells a blind person what is around them.")
    parser.add_argument("--version", action="version", version=f"segcap {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, options: dict[str, str | None]) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=summary, description=summary)
        _add_settings(subparser, options)
        if "detail" in options:
            subparser.add_argument(
                "--no-captions",
                dest="captions",
                action="store_const",
                const=False,
                help="Skip the language model.",
            )
        return subparser

    demo = command("demo", "Run the whole node graph on a bundled scene.", {**_WORDING_OPTIONS})
    demo.add_argument(
        "--out",
        type=Path,
        default=Path("demo-output"),
        metavar="DIR",
        help="Where the pictures go.",
    )

    describe = command(
        "describe",
        "Describe images, folders, video or bags, without ROS.",
        _INPUT_OPTIONS | _WORDING_OPTIONS,
    )
    describe.add_argument("inputs", nargs="+", type=Path, metavar="INPUT")
    describe.add_argument("--json", action="store_true", help="Print one JSON object a frame.")
    describe.add_argument(
        "--out", type=Path, metavar="DIR", help="Write results here. Run again to resume."
    )
    describe.add_argument(
        "--save",
        type=_formats,
        metavar="FORMATS",
        help=f"What --out holds: {','.join(FORMATS)} (default: pictures).",
    )
    describe.add_argument(
        "--show", action="store_true", help="Show each input's last frame in 3D (needs Open3D)."
    )
    describe.add_argument(
        "--start",
        type=float,
        default=0.0,
        metavar="SECONDS",
        help="From this far into a recording.",
    )
    describe.add_argument(
        "--end", type=float, default=float("inf"), metavar="SECONDS", help="Up to this far into it."
    )
    describe.add_argument(
        "--every", type=_count, default=1, metavar="N", help="Take every Nth frame."
    )

    narrate = command(
        "narrate",
        "Make a timed audio description of a recording.",
        _INPUT_OPTIONS | _WORDING_OPTIONS | _THEATRE_OPTIONS,
    )
    narrate.add_argument("input", type=Path, metavar="INPUT")
    narrate.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="For the cues, sound and report."
    )

    caption = command("caption", "Caption whole pictures, one a line.", {"lang": "CODE"})
    caption.add_argument("images", nargs="+", type=Path, metavar="IMAGE")
    caption.add_argument(
        "--model", metavar="vlm|lstm|FILE", help="By default vlm, or lstm for Hindi."
    )

    ask = command("ask", "Answer questions about a scene.", _INPUT_OPTIONS | _WORDING_OPTIONS)
    ask.add_argument("input", type=Path, metavar="INPUT")
    ask.add_argument(
        "-q",
        "--question",
        dest="questions",
        action="append",
        metavar="QUESTION",
        help="May be repeated. With none, there is a prompt.",
    )
    ask.add_argument(
        "--spoken",
        dest="questions",
        action="append",
        type=Path,
        metavar="FILE",
        help="A question as a sound file.",
    )
    ask.add_argument("--turtle", type=Path, metavar="FILE", help="Write the knowledge base here.")

    run = command(
        "run",
        "Start the node graph, where `ros2 launch` is not installed.",
        {"play": "INPUT", "loop": None} | _INPUT_OPTIONS | _WORDING_OPTIONS | _THEATRE_OPTIONS,
    )
    run.add_argument("--namespace", default="/segcap", help="Of every node and topic.")
    run.add_argument(
        "--ros-args", nargs=argparse.REMAINDER, default=[], help="Passed on to every node."
    )

    _add_training(commands.add_parser("train", help="Train a model.", description="Train a model."))

    score = command("eval", "Score the pipeline on labelled data.", {"lang": "CODE"})
    score.add_argument(
        "--model", metavar="lstm|FILE", help="Score a trained captioner, on captioned pictures."
    )
    score.add_argument(
        "data",
        metavar="DATA",
        help="A data set's folder or file, or `generated` for scenes of known layout.",
    )
    score.add_argument(
        "--half", choices=["first", "second"], help="Thresholds were tuned on the first."
    )
    score.add_argument(
        "--true-masks",
        action="store_true",
        help="Start from the true masks, to score the later stages alone.",
    )
    score.add_argument("--limit", type=_count, metavar="N", help="At most this many frames.")
    score.add_argument(
        "--out", type=Path, metavar="FILE", help="Write the CSV here, and not to stdout."
    )

    bench = command("bench", "Time segcap beside the stock models and its nearest peer.", {})
    bench.add_argument(
        "input",
        nargs="?",
        type=Path,
        metavar="INPUT",
        help="An RGB-D recording; by default a pan across the demo's scene.",
    )
    bench.add_argument(
        "--only",
        nargs="+",
        choices=["stock", "peer", "scaling", "graph"],
        help="These parts alone.",
    )

    command("prepare", "Download and export every model, for use without a network.", {})

    command(
        "doctor",
        "Check the set-up, and print the cure for each fault.",
        {
            name: _INPUT_OPTIONS[name]
            for name in ("camera", "color_topic", "depth_topic", "info_topic")
        },
    )
    return parser


def settings_of(arguments: argparse.Namespace) -> Settings:
    """Defaults, then the config file, then the options."""
    settings = with_config(Settings(), arguments.config) if arguments.config else Settings()
    changes = {
        name: value
        for name, value in vars(arguments).items()
        if name in Settings.model_fields and value is not None
    }
    for assignment in arguments.set:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes NAME=VALUE, which '{assignment}' is not.")
        changes[name.strip().lower().replace("-", "_")] = value
    return settings.updated(changes)
