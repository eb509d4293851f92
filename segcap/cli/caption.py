"""`segcap caption`: a line for each picture, in order. An unreadable one gets an empty line."""

import argparse
from functools import cache, partial

from segcap.arrays import fit_within, resize_picture, size_of
from segcap.captioning.whole import whole_captioner
from segcap.cli.reporting import BAD_INPUT, report
from segcap.errors import InputError
from segcap.image_files import read_color
from segcap.language import language
from segcap.segmentation.sight import judge_sight
from segcap.settings import Settings


def run(arguments: argparse.Namespace, settings: Settings) -> int:
    load, status = cache(partial(whole_captioner, arguments.model, settings)), 0
    for path in arguments.images:
        try:
            picture = read_color(path, str(path))
        except InputError as error:
            report(error)
            status, text = BAD_INPUT, ""
        else:
            picture = resize_picture(
                picture, fit_within(size_of(picture), min(1024, max(picture.shape)))
            )
            sight, words = judge_sight(picture), language(settings.lang)
            text = (
                (load()(picture) or words.say("nothing")) if sight == "clear" else words.say(sight)
            )
        if text or len(arguments.images) > 1:
            print(text, flush=True)
    return status
