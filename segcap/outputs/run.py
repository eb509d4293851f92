"""The files of one input. Each frame is journalled as it is done, so a run can be resumed."""

import base64
import hashlib
import json
import shutil
import tempfile
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL import Image

from segcap import __version__
from segcap.arrays import Array, resize_map
from segcap.frame import Frame
from segcap.journal import append_line, drop_broken_line, read_lines
from segcap.outputs.folder import OutputFolder
from segcap.outputs.records import Record, write_csv
from segcap.pipeline import Result
from segcap.render.cloud import write_ply
from segcap.render.overlay import overlay
from segcap.render.plan import plan
from segcap.settings import Settings
from segcap.sources.recording import Recording, Shot

if TYPE_CHECKING:
    from segcap.outputs.video import VideoWriter

_PICTURES = (".ids.png", ".overlay.jpg", ".plan.png")
_OF_FRAME = (*_PICTURES, ".ply")
_BAG_SUFFIX = "_segcap"


def save_pictures(stem: Path, annotated: Array, plan_view: Array) -> None:
    Image.fromarray(annotated).save(f"{stem}.overlay.jpg", quality=88)
    Image.fromarray(plan_view).save(f"{stem}.plan.png", compress_level=1)


def _state(path: Path, out: OutputFolder) -> str:
    """Changes when the input does, since its old results then cannot be resumed."""
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    stats = [(file.name, file.stat()) for file in files if file.is_file() and not out.wrote(file)]
    listing = [(name, stat.st_size, stat.st_mtime_ns) for name, stat in stats]
    return hashlib.sha256(repr(listing).encode()).hexdigest()


class Run:
    def __init__(
        self,
        folder: OutputFolder,
        recording: Recording,
        settings: Settings,
        formats: Collection[str],
        selection: dict[str, Any],
    ) -> None:
        self._folder = folder
        self._path = recording.path
        self._settings = settings
        self._formats = formats
        whole = recording.path.resolve()
        self._name = folder.claim(
            whole.name if whole.is_dir() else whole.stem, whole, (".run.json", ".csv", _BAG_SUFFIX)
        )
        given = (settings.depth, settings.camera_info, settings.depth_camera_info)
        sources = [recording.path, *(Path(name) for name in given if name)]
        self._provenance = json.dumps(
            {
                "segcap": __version__,
                "input": str(recording.path),
                "input_state": [_state(path, folder) for path in sources],
                "models": settings.models(),
                "settings": settings.model_dump(),
                "frames": selection,
                "formats": sorted(formats),
            },
            indent=1,
        )
        self._journal, note = folder.private / f"{self._name}.jsonl", self._file(".run.json")
        written = (name for entry in read_lines(self._journal) for name in entry["files"])
        is_intact = all((folder.path / name).exists() for name in written)
        if not (is_intact and note.exists() and note.read_text() == self._provenance):
            self._journal.unlink(missing_ok=True)
            note.write_text(self._provenance)
        drop_broken_line(self._journal)
        self._video: VideoWriter | None = None

    def _file(self, suffix: str) -> Path:
        return self._folder.path / (self._name + suffix)

    def done(self) -> Iterator[tuple[int, Record]]:
        """The frames finished so far: their numbers in the input, and their records."""
        return ((entry["number"], entry["record"]) for entry in read_lines(self._journal))

    def add(self, number: int, shot: Shot, frame: Frame, result: Result, record: Record) -> None:
        entry: dict[str, Any] = {"number": number, "record": record, "files": []}
        if {"pictures", "video"} & {*self._formats}:
            annotated = overlay(frame.color, result.segments.ids, result.scene.segments)
        if {"pictures", "ply"} & {*self._formats}:
            wanted = shot.file.stem if shot.file else f"{self._name}_{number:06}"
            stem = self._folder.path / self._folder.claim(
                wanted, shot.file or self._path, _OF_FRAME
            )
        if "pictures" in self._formats:
            entry["files"] += [stem.name + suffix for suffix in _PICTURES]
            Image.fromarray(resize_map(result.segments.ids, frame.size)).save(
                f"{stem}.ids.png", compress_level=1
            )
            save_pictures(stem, annotated, plan(result.scene, self._settings.front_angle))
        if "ply" in self._formats:
            entry["files"].append(f"{stem.name}.ply")
            write_ply(result.segments, Path(f"{stem}.ply"))
        if "video" in self._formats:
            video = self._open_video(number)
            video.add(annotated, shot.offset)
            entry["files"].append(video.path.name)
        if "bag" in self._formats:
            from segcap.outputs.bag import serialised

            entry["time"] = result.scene.header.nanoseconds or round(
                1e9 * (frame.stamp or shot.offset)
            )
            entry["messages"] = {
                topic: base64.b64encode(data).decode() for topic, data in serialised(result).items()
            }
        append_line(self._journal, entry)

    def _open_video(self, number: int) -> "VideoWriter":
        from segcap.outputs.video import VideoWriter

        if not self._video:
            # A resumed run adds a second file, and leaves the first as it is.
            wanted = f"{self._name}_from_{number:06}" if self._journal.exists() else self._name
            name = self._folder.claim(wanted, self._path, [".annotated.mp4"])
            self._video = VideoWriter(self._folder.path / f"{name}.annotated.mp4", self._provenance)
        return self._video

    def close(self) -> None:
        """Write the files that hold all of the frames so far."""
        if self._video:
            self._video.close()
        with tempfile.TemporaryDirectory(dir=self._folder.private) as scratch:
            if "csv" in self._formats:
                write_csv((record for _, record in self.done()), table := Path(scratch, "table"))
                table.replace(self._file(".csv"))
            if "bag" in self._formats:
                from segcap.outputs.bag import write_bag

                frames = (
                    (
                        entry["time"],
                        {
                            topic: base64.b64decode(data)
                            for topic, data in entry["messages"].items()
                        },
                    )
                    for entry in read_lines(self._journal)
                )
                write_bag(frames, bag := Path(scratch, self._name + _BAG_SUFFIX), self._provenance)
                shutil.rmtree(self._file(_BAG_SUFFIX), ignore_errors=True)
                bag.rename(self._file(_BAG_SUFFIX))
