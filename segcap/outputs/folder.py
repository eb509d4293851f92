"""An output folder that knows which input each name belongs to, and so overwrites nothing else."""

import itertools
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from segcap.errors import InputError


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


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path, self.private = path, path / ".segcap"
        self.private.mkdir(parents=True, exist_ok=True)
        self._lock = FileLock(self.private / "lock")
        try:
            self._lock.acquire(blocking=False)
        except Timeout as error:
            raise InputError(
                f"Another segcap is writing to {path}: wait for it, or choose another folder."
            ) from error
        self._index = self.private / "owners.jsonl"
        drop_broken_line(self._index)
        self._owners: dict[str, str] = dict(read_lines(self._index))

    def wrote(self, file: Path) -> bool:
        """Whether `file` is one of our results, which may lie among the inputs."""
        file, root = file.resolve(), self.path.resolve()
        top = file.relative_to(root).parts[0] if file.is_relative_to(root) else ""
        return top == self.private.name or top in self._owners

    def claim(self, stem: str, owner: Path, suffixes: Sequence[str]) -> str:
        """`stem`, or `stem-2` and so on, such that its files are `owner`'s or do not exist."""
        key = str(owner.resolve())
        for name in itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2))):
            files = [name + suffix for suffix in suffixes]
            if all(
                self._owners.get(file, None if (self.path / file).exists() else key) == key
                for file in files
            ):
                break
        for file in files:
            if file not in self._owners:
                self._owners[file] = key
                append_line(self._index, [file, key])
        return name
