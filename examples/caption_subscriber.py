"""Prints each caption as it is written, with where the thing is. It needs only our messages."""

import math
from contextlib import suppress

import rclpy
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node

from segcap_ros.msg import Scene


class CaptionPrinter(Node):
    def __init__(self) -> None:
        super().__init__("caption_printer")
        self._printed: set[tuple[int, str]] = set()
        self.create_subscription(Scene, "/segcap/scene", self._on_scene, 1)

    def _on_scene(self, scene: Scene) -> None:
        shown = {
            (segment.id, segment.caption): segment for segment in scene.segments if segment.sure
        }
        for key, segment in shown.items():
            if key not in self._printed:
                distance = "" if math.isnan(segment.distance) else f", {segment.distance:.1f} m"
                print(
                    f"{segment.caption or segment.label}: {segment.direction}{distance}", flush=True
                )
        self._printed = set(shown)


if __name__ == "__main__":
    rclpy.init()
    with suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(CaptionPrinter())
