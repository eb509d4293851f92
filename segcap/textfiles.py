"""The small text files that users write, and JSON-lines files that survive an interruption."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from segcap.errors import InputError

MAX_BYTES = 16 << 20


def read_text(path: Path, most_bytes: int = MAX_BYTES) -> str:
    try:
        if path.stat().st_size > most_bytes:
            raise InputError(f"{path} is larger than the limit of {most_bytes >> 20} MB.")
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text: save it with that encoding.") from error


def read_yaml(path: Path) -> dict[str, Any]:
    """A YAML mapping with lower-case keys. Every scalar stays text, for its reader to interpret."""
    try:
        content = yaml.load(read_text(path, 1 << 20), _Loader)
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {' '.join(str(error).split())}.") from error
    if not isinstance(content, dict | None):
        raise InputError(f"{path} must hold `name: value` lines.")
    return content or {}


def read_lines(path: Path) -> Iterator[Any]:
    """The whole lines of a JSON-lines file that may have been cut off in the middle of one."""
    if path.exists():
        with path.open("rb") as stream:
            yield from (json.loads(line) for line in stream if line.endswith(b"\n"))


def append_line(path: Path, value: object) -> None:
    with path.open("ab") as stream:
        stream.write(json.dumps(value).encode() + b"\n")


def drop_broken_line(path: Path) -> None:
    if path.exists():
        with path.open("r+b") as stream:
            stream.truncate(sum(len(line) for line in stream if line.endswith(b"\n")))


class _Loader(yaml.BaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = {}
        for key, value in node.value:
            name = str(key.value).lower()
            if name in mapping:
                raise yaml.YAMLError(f"'{name}' is given twice, on line {key.start_mark.line + 1}")
            mapping[name] = self.construct_object(value, deep=True)
        return mapping
