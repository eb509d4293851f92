"""`segcap train`: a captioner, or one of the other small models that we ship."""

import argparse
from dataclasses import replace
from pathlib import Path

from segcap.captioning.family.checkpoint import SHIPPED_REGIONS, SHIPPED_WHOLE
from segcap.captioning.family.design import PRESETS
from segcap.errors import InputError
from segcap.settings import Settings

_CLASSIFIERS = ("predicates", "places")


def _captioner(arguments: argparse.Namespace, settings: Settings) -> Path:
    from segcap.training.captioner import Course, train_captioner

    if arguments.start and (arguments.scratch or arguments.encoder):
        raise InputError(
            "--from keeps its checkpoint's encoder: leave out --scratch and --encoder."
        )
    design = PRESETS[arguments.model]
    design = replace(
        design, encoder=arguments.encoder or design.encoder, own_encoder=arguments.scratch
    )
    if arguments.model == "hindi-merge" and not arguments.lang:
        settings = settings.updated({"lang": "hi"})
    shipped = SHIPPED_WHOLE[settings.lang] if design.pooling == "whole" else SHIPPED_REGIONS
    start = shipped if arguments.start == "lstm" else arguments.start and Path(arguments.start)
    course = Course(
        design,
        arguments.data,
        start,
        arguments.vectors_from,
        arguments.neutral,
        arguments.seed,
        arguments.terms,
        arguments.polish,
    )
    return train_captioner(course, arguments.out, arguments.epochs, settings)


def run(arguments: argparse.Namespace, settings: Settings) -> int:
    if arguments.model == "heads":
        from segcap.training.heads import train_heads

        epochs = arguments.region_epochs, arguments.mask_epochs
        train_heads(arguments.data, arguments.out, settings, *epochs)
    elif arguments.model == "teacher":
        from segcap.training.teacher import teach

        teach(arguments.data, arguments.out, settings, arguments.every)
    elif arguments.model in _CLASSIFIERS and (len(arguments.data) > 1 or arguments.out.exists()):
        raise InputError(f"`train {arguments.model}` takes one folder, and a new file as --out.")
    elif arguments.model == "predicates":
        from segcap.training.predicates import train_predicates

        for measure, share in train_predicates(arguments.data[0], arguments.out, settings).items():
            print(f"{share:.3f} {measure}")
    elif arguments.model == "places":
        from segcap.training.places import train_places

        train_places(arguments.data[0], arguments.out, settings)
    else:
        print(_captioner(arguments, settings))
    return 0
