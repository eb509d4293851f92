"""Turns a camera's messages into frames. The live node and the bag reader both use it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from segcap.arrays import Array, size_of
from segcap.camera import Camera
from segcap.errors import InputError
from segcap.frame import Frame, Header, clean_depth
from segcap.messages import header_of
from segcap.settings import Settings
from segcap.sources.calibration import Calibration, camera_from_message, read_camera
from segcap.sources.images import decode_color, decode_depth
from segcap.sources.pairing import StampPairer
from segcap.sources.registration import parse_pose, registered
from segcap.sources.transforms import TransformTree

PAIRING_TOLERANCE = 0.05
_DEPTH_PATIENCE = 1.0
_TF_PATIENCE = 0.3


class DepthError(InputError):
    """The depth cannot be used, though the colour picture can."""


@dataclass(frozen=True)
class Pair:
    color: Any
    depth: Any | None
    arrival: float


class FrameAssembler:
    """Pairing is kept apart from decoding, so that a frame that is skipped costs nothing."""

    def __init__(self, settings: Settings, color_topic: str, depth_topic: str | None) -> None:
        self._settings = settings
        self._color_topic, self._depth_topic = color_topic, depth_topic
        self._calibration = Calibration(settings)
        self._depth_offset = parse_pose(settings.depth_to_color)
        given = settings.depth_camera_info
        self._given_depth_camera = read_camera(Path(given)) if given else None
        self._pairer: StampPairer[Pair, Any] = StampPairer(
            PAIRING_TOLERANCE, _DEPTH_PATIENCE if depth_topic else -1
        )
        self._awaiting_tf: list[Pair] = []
        self.transforms = TransformTree()
        self.camera: Camera | None = None
        self._depth_camera: Camera | None = None

    @property
    def is_calibrated(self) -> bool:
        return self.camera is not None or self._calibration.is_given

    @property
    def skew_warning(self) -> str:
        if self._pairer.skew is None:
            return ""
        outcome = "are paired by arrival" if self._pairer.by_arrival else "cannot be paired"
        return f"Depth is stamped {self._pairer.skew:+.1f} s from colour, so the two {outcome}."

    def add_color(self, message: Any, arrival: float) -> None:
        self._pairer.add_lead(
            Pair(message, None, arrival), header_of(message.header).seconds, arrival
        )

    def add_depth(self, message: Any, arrival: float) -> None:
        self._pairer.add_partner(message, header_of(message.header).seconds, arrival)

    def add_info(self, message: Any) -> None:
        self.camera = camera_from_message(message, rectified="rect" in self._color_topic)

    def add_depth_info(self, message: Any) -> None:
        self._depth_camera = camera_from_message(message)

    def pairs(self, now: float) -> Iterator[Pair]:
        """The colour messages that have nothing more to wait for, oldest first."""
        self._awaiting_tf += [replace(pair, depth=depth) for pair, depth in self._pairer.ready(now)]
        while self._awaiting_tf:
            pair = self._awaiting_tf[0]
            if self._settings.target_frame and now - pair.arrival < _TF_PATIENCE:
                header = header_of(pair.color.header)
                try:
                    self.transforms.lookup(
                        self._settings.target_frame, header.frame_id, header.seconds
                    )
                except InputError:
                    return  # `frame` reports it, if it has not come by then
            yield self._awaiting_tf.pop(0)

    def frame(self, pair: Pair, source: str = "") -> Frame:
        header, settings = header_of(pair.color.header), self._settings
        mount = None
        if settings.target_frame:
            mount = self.transforms.lookup(settings.target_frame, header.frame_id, header.seconds)
        color = decode_color(pair.color, f"The image on {self._color_topic}")
        camera = self._calibration.choose(self.camera, size_of(color))
        frame = Frame(
            color,
            None,
            camera,
            header.seconds or pair.arrival,
            source,
            settings.relative_depth,
            mount,
            header,
        )
        if pair.depth is None:
            return frame
        try:
            return replace(frame, depth=self._depth(pair.depth, header, camera))
        except InputError as error:
            raise DepthError(*error.args) from error

    def _depth(self, message: Any, color: Header, camera: Camera | None) -> Array:
        settings, own_frame = self._settings, header_of(message.header).frame_id
        depth = decode_depth(message, f"The image on {self._depth_topic}")
        depth = clean_depth(depth, settings.depth_scale, relative=settings.relative_depth)
        depth_camera = self._given_depth_camera or (
            self._depth_camera if own_frame != color.frame_id else None
        )
        offset = self._depth_offset
        if depth_camera and offset is None and own_frame != color.frame_id:
            with suppress(InputError):  # two names for one lens need no link
                offset = self.transforms.lookup(color.frame_id, own_frame, color.seconds)
        return registered(depth, depth_camera, offset, camera)
