"""`segcap train`."""

import argparse

from segcap.settings import Settings
from segcap.training.heads import train_heads


def run(arguments: argparse.Namespace, settings: Settings) -> int:
    train_heads(
        arguments.folders, arguments.out, settings, arguments.region_epochs, arguments.mask_epochs
    )
    return 0
