"""Opens whatever the user names as an input."""

from pathlib import Path

from segcap.errors import InputError
from segcap.settings import Settings
from segcap.sources import files
from segcap.sources.recording import Recording, storage_files


def open_input(source: Path | str, settings: Settings | None = None) -> Recording:
    """An image, a folder of images, a TUM RGB-D folder, a video, or a ROS 1 or ROS 2 bag."""
    path, settings = Path(source), settings or Settings()
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    if path.name == "metadata.yaml":
        path = path.parent
    is_image = path.suffix.lower() in files.IMAGE_SUFFIXES and path.is_file()
    if settings.depth and not is_image:
        raise InputError(f"--depth goes with one colour image, which {path} is not.")
    if storage_files(path):
        from segcap.sources.bags import open_bag

        return open_bag(path, settings)
    if settings.target_frame:
        raise InputError(f"target_frame needs TF, which a bag can hold and {path} cannot.")
    if is_image:
        return files.open_image(path, settings)
    if (path / "rgb.txt").exists():
        return files.open_tum(path, settings)
    if path.is_dir():
        return files.open_folder(path, settings)
    from segcap.sources.video import open_video

    return open_video(path, settings)
