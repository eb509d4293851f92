"""The small text files that users write."""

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
        cause = " ".join(str(error).replace('in "<unicode string>",', "on").split())
        raise InputError(f"{path} is not valid YAML: {cause}.") from error
    if not isinstance(content, dict | None):
        raise InputError(f"{path} must hold `name: value` lines.")
    return content or {}


class _Loader(yaml.BaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = {}
        for key, value in node.value:
            name = str(key.value).lower()
            if name in mapping:
                raise yaml.YAMLError(f"'{name}' is given twice, on line {key.start_mark.line + 1}")
            mapping[name] = self.construct_object(value, deep=True)
        return mapping
