"""Frames from image files: one picture, a folder of them, or a TUM RGB-D folder."""

import re
from functools import partial
from pathlib import Path

from natsort import natsorted

from segcap.arrays import size_of
from segcap.camera import Camera
from segcap.errors import InputError
from segcap.frame import Frame, clean_depth
from segcap.image_files import read_color, read_depth
from segcap.settings import Settings
from segcap.sources.assembly import PAIRING_TOLERANCE
from segcap.sources.calibration import Calibration, read_camera
from segcap.sources.pairing import StampPairer
from segcap.sources.recording import Recording, Shot
from segcap.sources.registration import parse_pose, registered
from segcap.textfiles import read_text

IMAGE_SUFFIXES = {".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp", ".ppm", ".pgm", ".gif"}
_NOT_INPUT = re.compile(r"^\.|\.(ids\.png|overlay\.jpg|plan\.png)$")  # hidden, or our own results
_TUM_UNITS = 5000
_TUM_CAMERA = Camera(640, 480, 525, 525, 319.5, 239.5)  # the benchmark's stated default


def _named(folder: Path, name: str) -> Path | None:
    return next((path for path in sorted(folder.iterdir()) if path.name.lower() == name), None)


def _images(folder: Path | None) -> list[Path]:
    found = folder.iterdir() if folder else ()
    return natsorted(
        path
        for path in found
        if path.suffix.lower() in IMAGE_SUFFIXES and not _NOT_INPUT.search(path.name)
    )


class _Loader:
    """Loads pictures with the calibration that the settings or their folder give."""

    def __init__(self, settings: Settings, folder: Path | None, *, tum: bool = False) -> None:
        def camera(given: str, name: str) -> Camera | None:
            path = Path(given) if given else folder and _named(folder, name)
            return read_camera(path) if path else None

        self._calibration, self._relative = Calibration(settings), settings.relative_depth
        self._camera = camera(settings.camera_info, "camera_info.yaml") or (
            _TUM_CAMERA if tum else None
        )
        self._depth_camera = camera(settings.depth_camera_info, "depth_camera_info.yaml")
        self._offset = parse_pose(settings.depth_to_color)
        self._units = settings.depth_scale or (_TUM_UNITS if tum else 0)

    def __call__(self, color_file: Path, depth_file: Path | None, stamp: float | None) -> Frame:
        color, depth = read_color(color_file, str(color_file)), None
        camera = self._calibration.choose(self._camera, size_of(color))
        raw = read_depth(depth_file, str(depth_file)) if depth_file else None
        if raw is not None:
            depth = clean_depth(raw, self._units, relative=self._relative)
            depth = registered(depth, self._depth_camera, self._offset, camera)
        return Frame(color, depth, camera, stamp, color_file.name, self._relative)


def open_image(path: Path, settings: Settings) -> Recording:
    shot = Shot(
        0.0,
        partial(
            _Loader(settings, None), path, Path(settings.depth) if settings.depth else None, None
        ),
        path,
    )
    return Recording(path, lambda: [shot], 1, is_sequence=False)


def open_folder(folder: Path, settings: Settings) -> Recording:
    """`color/` and `depth/` with matching stems, or just pictures."""
    pictures = _images(_named(folder, "color") or _named(folder, "rgb") or folder)
    if not pictures:
        raise InputError(f"{folder} holds no pictures, no color/ folder, no rgb.txt and no bag.")
    depths = {path.stem: path for path in _images(_named(folder, "depth"))}
    load, fps = _Loader(settings, folder), settings.fps
    shots = [
        Shot(
            index / (fps or 1),
            partial(load, path, depths.get(path.stem), index / fps if fps else None),
            path,
        )
        for index, path in enumerate(pictures)
    ]
    return Recording(folder, lambda: shots, len(shots), is_sequence=bool(fps))


def _tum_index(path: Path) -> list[tuple[float, Path]]:
    entries = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                stamp, name = line.strip().split(maxsplit=1)
                entries.append((float(stamp), path.parent / name.replace("\\", "/")))
            except ValueError as error:
                raise InputError(
                    f"Line {number} of {path} is not a time and a file name."
                ) from error
    return entries


def open_tum(folder: Path, settings: Settings) -> Recording:
    pairer: StampPairer[tuple[float, Path], Path] = StampPairer(PAIRING_TOLERANCE, 1.0)
    colors = _tum_index(folder / "rgb.txt")
    if not colors:
        raise InputError(f"{folder / 'rgb.txt'} lists no pictures.")
    depths = _tum_index(folder / "depth.txt") if (folder / "depth.txt").exists() else []
    pairs = []
    for stamp, is_color, path in sorted(
        [(s, True, p) for s, p in colors] + [(s, False, p) for s, p in depths]
    ):
        if is_color:
            pairer.add_lead((stamp, path), stamp, stamp)
        else:
            pairer.add_partner(path, stamp, stamp)
        pairs += pairer.ready(stamp)
    pairs += pairer.ready(float("inf"))
    load, start = _Loader(settings, folder, tum=True), min(colors)[0]
    shots = [
        Shot(stamp - start, partial(load, color, depth, stamp), color)
        for (stamp, color), depth in pairs
    ]
    return Recording(folder, lambda: shots, len(shots))
