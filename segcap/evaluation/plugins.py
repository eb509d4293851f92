"""Scores the two plug-ins on folders of classes."""

from collections.abc import Callable
from pathlib import Path

from segcap.datasets.classes import PLACES
from segcap.dialogue.plugins.breed import Breed
from segcap.dialogue.plugins.place import Place
from segcap.image_files import read_color
from segcap.settings import Settings


def classifier_check(folder: Path, settings: Settings) -> Callable[[Path, str], bool]:
    """Whether the plug-in that suits `folder` gives a picture its class, with no abstaining."""
    from timm.data.imagenet_info import ImageNetInfo

    is_places = any((folder / name).is_dir() for name in PLACES)
    plugin, classes = Place(settings) if is_places else Breed(settings), ImageNetInfo("imagenet-1k")

    def check(file: Path, name: str) -> bool:
        truth = PLACES[name] if is_places else classes.label_name_to_description(name).split(",")[0]
        return bool(plugin.names[plugin.chances(read_color(file, str(file))).argmax()] == truth)

    return check
