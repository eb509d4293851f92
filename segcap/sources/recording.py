"""An input, as a stream of frames that are decoded only if they are wanted."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from natsort import natsorted
from tqdm import tqdm

from segcap.frame import Frame


@dataclass(frozen=True)
class Shot:
    offset: float  # seconds from the recording's start
    load: Callable[[], Frame]  # may raise InputError, which spoils this frame alone
    file: Path | None = None  # if the frame is a file of its own


@dataclass(frozen=True)
class Recording:
    path: Path
    shots: Callable[[], Iterable[Shot]]  # may raise InputError at the end, if some of it is lost
    count: int | None
    is_sequence: bool = True  # else its frames are unrelated stills
    has_sound: bool = False


def paced(recording: Recording) -> Iterator[Shot]:
    """At most 15 shots a second, which is all that events and questions need; with progress."""
    last = -1.0
    for shot in tqdm(
        recording.shots(), recording.path.name, recording.count, False, delay=2, disable=None
    ):
        if not 0 <= shot.offset - last < 0.06:
            last = shot.offset
            yield shot


def storage_files(path: Path) -> list[Path]:
    """A bag's files, or none if `path` is no bag. metadata.yaml is often missing or stale."""
    candidates = natsorted(path.glob("[!.]*")) if path.is_dir() else [path]
    kinds = (".db3", ".mcap") if path.is_dir() else (".db3", ".mcap", ".bag", ".bag.active")
    return [file for file in candidates if file.name.lower().removesuffix(".zstd").endswith(kinds)]
