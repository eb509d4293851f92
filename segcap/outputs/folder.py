"""An output folder that knows which input each name belongs to, and so overwrites nothing else."""

import itertools
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock, Timeout

from segcap.errors import InputError
from segcap.journal import append_line, drop_broken_line, read_lines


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

    def reserve(self, files: Sequence[str], owner: Path) -> bool:
        """Make `files` the `owner`'s, unless any of them exists and is not."""
        key = str(owner.resolve())
        if any(
            self._owners.get(f, None if (self.path / f).exists() else key) != key for f in files
        ):
            return False
        for file in files:
            if file not in self._owners:
                self._owners[file] = key
                append_line(self._index, [file, key])
        return True

    def claim(self, stem: str, owner: Path, suffixes: Sequence[str]) -> str:
        """`stem`, or `stem-2` and so on, such that its files are `owner`'s or do not exist."""
        names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        return next(name for name in names if self.reserve([name + s for s in suffixes], owner))
