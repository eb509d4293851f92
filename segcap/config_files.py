"""Settings from a YAML file: plain `name: value` lines, or a ROS parameter file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from segcap.errors import InputError
from segcap.settings import Settings
from segcap.textfiles import read_yaml

ROS_PARAMETERS = ("use_sim_time", "qos_overrides", "start_type_description_service")
"""Parameters that are rclpy's, not ours."""


def _entries(section: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in section.items():
        if name.startswith(ROS_PARAMETERS):
            continue
        if isinstance(value, dict) and name not in Settings.model_fields:
            yield from _entries(value)
        else:
            yield name, value


def with_config(settings: Settings, path: Path) -> Settings:
    changes: dict[str, Any] = {}
    for name, value in _entries(read_yaml(path)):
        if changes.setdefault(name, value) != value:
            raise InputError(f"{path} gives {name} two values, and a setting holds for every node.")
    try:
        return settings.updated(changes)
    except InputError as error:
        raise InputError(f"In {path}: {error}") from error
