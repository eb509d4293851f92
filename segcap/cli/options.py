"""Settings as options, which every command takes."""

import argparse
from pathlib import Path
from typing import get_args

from segcap.config_files import with_config
from segcap.errors import InputError
from segcap.settings import Settings

Options = dict[str, str | None]
"""The settings that have an option of their own, each with its placeholder, or None for a flag."""

TOPICS: Options = {
    "camera": "PRESET",
    "color_topic": "TOPIC",
    "depth_topic": "TOPIC",
    "info_topic": "TOPIC",
}
INPUT: Options = {
    "depth": "FILE",
    "camera_info": "FILE",
    "depth_scale": "UNITS_PER_METRE",
    "relative_depth": None,
    "field_of_view": "DEGREES",
    "fps": "N",
    **TOPICS,
    "target_frame": "FRAME",
}
LANGUAGE: Options = {"lang": "CODE"}
WORDING: Options = {**LANGUAGE, "detail": "LEVEL"}
THEATRE: Options = {"stage": "SHARES", "cast": "FILE", "audio": "FILE"}


def count(text: str) -> int:
    if not text.isdigit() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number from 1")
    return int(text)


def add_settings(parser: argparse.ArgumentParser, options: Options) -> None:
    add = parser.add_argument_group("settings").add_argument
    for name, metavar in options.items():
        field, flag = Settings.model_fields[name], f"--{name.replace('_', '-')}"
        choices = ", ".join(filter(None, map(str, get_args(field.annotation))))
        text = f"{field.description} ({choices})" if choices else field.description
        if metavar:
            add(flag, metavar=metavar, help=text)
        else:
            add(flag, action="store_const", const=True, help=text)
    if "detail" in options:
        text = "Skip the language model."
        add("--no-captions", dest="captions", action="store_const", const=False, help=text)
    add("--config", type=Path, metavar="FILE", help="Settings from a YAML file.")
    text = "Any setting: see docs/settings.md."
    add("--set", action="append", default=[], metavar="NAME=VALUE", help=text)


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
