"""Frames from a video file."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import av

from segcap.arrays import size_of, turn
from segcap.errors import InputError
from segcap.frame import Frame, check_size
from segcap.settings import Settings
from segcap.sources.calibration import Calibration
from segcap.sources.recording import Recording, Shot


def open_media(
    path: Path, wanted: str = "an image, a video or a bag"
) -> av.container.InputContainer:
    """Open a local file. A playlist inside it cannot make FFmpeg reach the network."""
    try:
        return av.open(str(path.absolute()), options={"protocol_whitelist": "file"})
    except av.FFmpegError as error:
        raise InputError(f"{path} is not {wanted} that can be read.") from error


def open_video(path: Path, settings: Settings) -> Recording:
    with open_media(path) as container:
        # FFmpeg would draw a text file as a video.
        if not container.streams.video or container.format.name == "tty":
            raise InputError(f"{path} is not an image, a video or a bag that can be read.")
        stream = container.streams.video[0]
        count, rate = stream.frames, float(stream.average_rate or 30)
        has_sound = bool(container.streams.audio)
    calibration = Calibration(settings)

    def load(picture: av.VideoFrame, stamp: float) -> Frame:
        check_size((picture.width, picture.height), str(path))
        # Phones store their video sideways, and note the turn.
        color = turn(picture.to_ndarray(format="rgb24"), -round(picture.rotation / 90) * 90)
        return Frame(color, None, calibration.choose(None, size_of(color)), stamp, path.name)

    def shots() -> Iterator[Shot]:
        start, stamp = None, 0.0
        with open_media(path) as container:
            try:
                for index, picture in enumerate(container.decode(video=0)):
                    stamp = index / rate if picture.pts is None else picture.time
                    start = stamp if start is None else start
                    yield Shot(stamp - start, partial(load, picture, stamp - start))
            except av.FFmpegError as error:
                raise InputError(
                    f"{path} is damaged after {stamp:.1f} s, and the rest is lost."
                ) from error

    return Recording(path, shots, count or None, has_sound=has_sound)
