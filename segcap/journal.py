"""JSON-lines files that survive an interruption."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any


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
