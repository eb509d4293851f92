"""What the player and the camera drivers share: a thread that reads frames, and their topics."""

import threading
import time
from collections.abc import Iterator
from typing import Any

import cv2

from segcap.arrays import Array, fit_within, resize_map, size_of
from segcap.errors import SegcapError
from segcap.frame import Frame, Header
from segcap.messages import image_message
from segcap_ros import convert
from segcap_ros.base import SegcapNode
from segcap_ros.graph import INPUTS, optical_frame

_RETRY_SECONDS = 1.0
_JPEG_QUALITY = 85
_SENT_DEPTH_SIDE = 320  # all that the graph uses
_MOST_MILLIMETRES = 65534


class SourceNode(SegcapNode):
    """A subclass yields `frames`. If that raises, the fault is reported and it is tried again."""

    def frames(self) -> Iterator[Frame]:
        raise NotImplementedError

    def configure(self) -> None:
        # A radio link cannot carry raw pictures.
        self._compress = self.settings.compressed or self.settings.role == "wearable"
        kind = "sensor_msgs/CompressedImage" if self._compress else "sensor_msgs/Image"
        color, depth = (self.resolve_topic_name(INPUTS[role]) for role in ("color", "depth"))
        self._color = self.output(kind, color + "/compressed" * self._compress)
        self._depth = self.output(kind, depth + "/compressedDepth" * self._compress)
        self._info = self.output("sensor_msgs/CameraInfo", INPUTS["info"])
        self._tf = (
            self.output("tf2_msgs/TFMessage", "/tf")
            if self.settings.target_frame and convert.is_installed("tf2_msgs")
            else None
        )
        self.stopping = threading.Event()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def stop(self) -> None:
        self.stopping.set()
        self._reader.join(1)

    def _read(self) -> None:
        while not self.stopping.is_set():
            try:
                for frame in self.frames():
                    if self.stopping.is_set():
                        return
                    if self.is_active:
                        self._publish(frame)
                    self.health.report("camera", "")
                return
            except SegcapError as error:
                self.health.report("camera", str(error))
                self.stopping.wait(_RETRY_SECONDS)
            except Exception:
                if self.context.ok():  # after a signal, publishing fails
                    raise
                return

    def _publish(self, frame: Frame) -> None:
        started = time.monotonic()
        stamp = (
            self.get_clock().now().nanoseconds if frame.stamp is None else round(frame.stamp * 1e9)
        )
        # A stamp of zero would mean "not stamped".
        stamp = max(
            frame.header.nanoseconds if frame.header and frame.header.nanoseconds else stamp, 1
        )
        header = convert.to_message(Header(stamp, optical_frame(self.get_namespace())))
        if self._tf and frame.mount:
            self._tf.publish(self._transform(frame, header))
        outputs = [(self._info, convert.camera_info(frame.camera))]
        if frame.depth is not None:
            outputs.append(
                (self._depth, self._depth_message(frame.depth, relative=frame.relative_depth))
            )
        if self._compress:
            packed = cv2.imencode(
                ".jpg", frame.color[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY]
            )[1]
            outputs.append(
                (
                    self._color,
                    convert.make(
                        "sensor_msgs/CompressedImage",
                        format="rgb8; jpeg compressed bgr8",
                        data=packed.tobytes(),
                    ),
                )
            )
        else:
            outputs.append((self._color, image_message(frame.color, convert.make)))
        for publisher, message in outputs:
            message.header = header
            publisher.publish(message)
        self.health.done(started)

    def _depth_message(self, depth: Array, *, relative: bool) -> Any:
        scale = _MOST_MILLIMETRES / (depth.max() or 1) if relative else 1000
        millimetres = cv2.multiply(
            depth * (depth * scale <= _MOST_MILLIMETRES), float(scale), dtype=cv2.CV_16U
        )
        if not self._compress:
            return image_message(millimetres, convert.make)
        small = resize_map(millimetres, fit_within(size_of(depth), _SENT_DEPTH_SIDE))
        packed = bytes(12) + cv2.imencode(".png", small)[1].tobytes()
        return convert.make(
            "sensor_msgs/CompressedImage", format="16UC1; compressedDepth png", data=packed
        )

    def _transform(self, frame: Frame, header: Any) -> Any:
        pose = convert.to_message(frame.mount)
        stamped = convert.make("geometry_msgs/TransformStamped", child_frame_id=header.frame_id)
        stamped.header.stamp, stamped.header.frame_id = header.stamp, self.settings.target_frame
        shift = convert.make(
            "geometry_msgs/Vector3", x=pose.position.x, y=pose.position.y, z=pose.position.z
        )
        stamped.transform.translation, stamped.transform.rotation = shift, pose.orientation
        return convert.make("tf2_msgs/TFMessage", transforms=[stamped])
