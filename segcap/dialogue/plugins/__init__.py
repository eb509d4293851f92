"""Plug-ins: classifiers that answer one kind of question, found through entry points."""

import logging
import re
from collections.abc import Callable, Iterator
from importlib.metadata import EntryPoint, entry_points
from typing import ClassVar, Protocol

from segcap.arrays import Array
from segcap.errors import SetupError
from segcap.scene import Keyframe
from segcap.settings import Settings

_log = logging.getLogger(__name__)
GROUP = "segcap.plugins"
_OURS = {
    "place": "segcap.dialogue.plugins.place:Place",
    "breed": "segcap.dialogue.plugins.breed:Breed",
}


class Plugin(Protocol):
    """It is built at its first question."""

    questions: ClassVar[str]
    """A pattern that its questions hold, in lower case."""
    label: ClassVar[str]
    """What it looks at; empty for the whole picture."""

    def __init__(self, settings: Settings) -> None: ...

    def __call__(self, picture: Array) -> tuple[str, float]:
        """An answer in English and its chance, for an RGB crop."""
        ...


class Guarded:
    """A plug-in whose faults are reported, and stop nothing else."""

    def __init__(
        self,
        name: str,
        kind: type[Plugin],
        settings: Settings,
        keyframe: Callable[[], Keyframe | None],
    ) -> None:
        self.name, self.label, self.questions = name, kind.label, re.compile(kind.questions)
        self._kind, self._settings, self._keyframe = kind, settings, keyframe
        self._plugin: Plugin | None = None
        self.has_failed = False

    def look(self, _question: str, track: int) -> tuple[str, float]:
        self.has_failed = True
        if not (keyframe := self._keyframe()) or (picture := keyframe.crop(track)) is None:
            raise SetupError(f"The plug-in {self.name} has no picture to look at.")
        try:
            self._plugin = self._plugin or self._kind(self._settings)
            answer, chance = self._plugin(picture)
            found = str(answer), float(chance)
        except Exception as error:  # anyone's code
            raise SetupError(f"The plug-in {self.name} failed: {error!r}.") from error
        self.has_failed = False
        return found


class Plugins:
    def __init__(self, settings: Settings, keyframe: Callable[[], Keyframe | None]) -> None:
        self._plugins = []
        # A colcon install has no entry points of its own.
        ours = [EntryPoint(name, value, GROUP) for name, value in _OURS.items()]
        for name, entry in {e.name: e for e in (*entry_points(group=GROUP), *ours)}.items():
            try:
                self._plugins.append(Guarded(name, entry.load(), settings, keyframe))
            except Exception as error:  # noqa: BLE001 - anyone's code
                _log.warning("The plug-in %s cannot be loaded: %r.", name, error)

    def asked(self, question: str) -> Iterator[Guarded]:
        return (plugin for plugin in self._plugins if plugin.questions.search(question))
