"""The grammar of `segcap train`."""

import argparse
from pathlib import Path

from segcap.cli.options import LANGUAGE, add_settings, count

_CAPTIONERS = {
    "head2": "Captions for regions, from one pass over the picture. Start here.",
    "head1": "Captions for regions, from a masked crop of each.",
    "resnet-lstm": "Captions for whole pictures.",
    "hindi-merge": "Captions for whole pictures, by a merge model.",
}


def _add_course(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--from", dest="start", metavar="FILE", help="Fine-tune a checkpoint; `lstm` is ours.")
    add("--scratch", action="store_true", help="Train the encoder too, from random weights.")
    add("--encoder", metavar="TIMM_ID", help="In place of the preset's.")
    add("--epochs", type=count, default=30, metavar="N", help="At most this many.")
    add("--polish", type=count, default=0, metavar="N", help="Epochs more, to raise the scores.")
    add("--seed", type=int, default=0, metavar="N")
    add("--neutral", action="store_true", help='Learn "person" for "man", "girl" and the like.')
    add(
        "--vectors-from", nargs="+", type=Path, default=[], metavar="TEXT", help="For word vectors."
    )
    add("--terms", default="", metavar="TEXT", help="The data's terms, kept in the checkpoint.")


def add_training(parser: argparse.ArgumentParser) -> None:
    models = parser.add_subparsers(dest="model", required=True, metavar="MODEL")

    def model(name: str, summary: str, data: str, out: str = "DIR") -> argparse.ArgumentParser:
        subparser = models.add_parser(name, help=summary, description=summary)
        add = subparser.add_argument
        add("data", nargs="+", type=Path, metavar="DATA", help=data)
        add("--out", type=Path, required=True, metavar=out, help="Run again to resume.")
        add_settings(subparser, LANGUAGE if name in _CAPTIONERS else {})
        return subparser

    for name, summary in _CAPTIONERS.items():
        _add_course(model(name, summary, "LabelMe folders, caption files or region lists."))
    summary = "The language model's captions, as a region list."
    teacher = model("teacher", summary, "Folders of pictures.", "FILE")
    teacher.add_argument("--every", type=count, default=1, metavar="N", help="Every Nth picture.")
    model("predicates", "The classifier for wearing, holding and so on.", "A VRD folder.", "FILE")
    model("places", "The classifier of the place plug-in.", "A folder for each class.", "FILE")
    heads = model("heads", "The segmenter's heads.", "Folders in NYU-40's or COCO's layout.")
    heads.add_argument("--region-epochs", type=count, default=24, metavar="N")
    heads.add_argument("--mask-epochs", type=count, default=50, metavar="N")
