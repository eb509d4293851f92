"""Names a network without importing PyTorch, which a warm start on a CPU never needs."""

import hashlib
import pkgutil
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from segcap.runtime.hub import fingerprint

if TYPE_CHECKING:
    from segcap.runtime.blueprint import Blueprint


@dataclass(frozen=True)
class Recipe:
    """A function that builds a `Blueprint` from weights on disk."""

    builder: str  # "module:function"
    weights: tuple[Path, ...]
    revision: int = 1  # raise it when the builder changes, to retire cached exports

    @property
    def name(self) -> str:
        return self.builder.partition(":")[2]

    def key(self) -> str:
        parts = [self.builder, str(self.revision), *map(fingerprint, self.weights)]
        return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:12]

    def build(self) -> "Blueprint":
        blueprint: Blueprint = pkgutil.resolve_name(self.builder)(*self.weights)
        return blueprint
