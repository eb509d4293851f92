"""An annotated video, in fragments so that one cut short still plays."""

from fractions import Fraction
from pathlib import Path

import av

from segcap.arrays import Array, resize_picture


class VideoWriter:
    def __init__(self, path: Path, provenance: str) -> None:
        self.path = path
        self._container = av.open(str(path), "w", options={"movflags": "frag_keyframe+empty_moov"})
        self._container.metadata["comment"] = provenance
        self._stream = self._container.add_stream(
            "libx264", 30, {"preset": "ultrafast", "crf": "24", "g": "30"}
        )
        self._stream.codec_context.time_base = Fraction(1, 1000)
        self._start: float | None = None
        self._last = -1

    def add(self, picture: Array, seconds: float) -> None:
        codec = self._stream.codec_context
        if self._start is None:
            self._start = seconds
            codec.height, codec.width = (side // 2 * 2 for side in picture.shape[:2])
        fitted = resize_picture(picture, (codec.width, codec.height))
        frame = av.VideoFrame.from_ndarray(fitted, "rgb24")
        frame.pts = self._last = max(round(1000 * (seconds - self._start)), self._last + 1)
        frame.time_base = Fraction(1, 1000)
        self._container.mux(self._stream.encode(frame))

    def close(self) -> None:
        self._container.mux(self._stream.encode())
        self._container.close()
