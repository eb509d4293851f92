"""`markers`, `overlay` and `cloud` for RViz. It reads and draws only what someone is watching."""

import os
import time
from typing import Any

from segcap.messages import from_message, image_message
from segcap.render.overlay import overlay
from segcap.scene import Keyframe, Scene, Segmentation
from segcap_ros import markers
from segcap_ros.base import SegcapNode, qos
from segcap_ros.convert import make, message_class, to_message

_NICENESS = 5
_PERIOD = 0.1


class Node(SegcapNode):
    def configure(self) -> None:
        os.setpriority(os.PRIO_PROCESS, 0, max(_NICENESS, os.getpriority(os.PRIO_PROCESS, 0)))
        self._markers = self.output("visualization_msgs/MarkerArray", "markers")
        self._overlay = self.output("sensor_msgs/Image", "overlay")
        self._cloud = self.output("sensor_msgs/PointCloud2", "cloud")
        self._needs = {
            "scene": (Scene, [self._markers, self._overlay]),
            "keyframes": (Keyframe, [self._overlay]),
            "segments": (Segmentation, [self._cloud]),
        }
        self._inputs: dict[str, Any] = {}
        self._fresh: dict[str, Any] = {}
        self._scene: Scene | None = None
        self.every(0.5, self._follow_watchers)
        self.every(_PERIOD, self._draw)

    def stop(self) -> None:
        while self._inputs:
            self.destroy_subscription(self._inputs.popitem()[1])

    def _follow_watchers(self) -> None:
        for topic, (kind, outputs) in self._needs.items():
            is_watched = any(output.get_subscription_count() for output in outputs)
            if is_watched and topic not in self._inputs:
                message = message_class(f"segcap_ros/{kind.__name__}")
                self._inputs[topic] = self.create_subscription(
                    message, topic, lambda m, topic=topic: self._fresh.update({topic: m}), qos(1)
                )
            elif not is_watched and topic in self._inputs:
                self.destroy_subscription(self._inputs.pop(topic))

    def _draw(self) -> None:
        started, fresh, self._fresh = time.monotonic(), self._fresh, {}
        if "scene" in fresh:
            self._scene = from_message(fresh["scene"], Scene)
            if self._markers.get_subscription_count():
                self._markers.publish(markers.markers(self._scene))
        if "keyframes" in fresh:
            keyframe = from_message(fresh["keyframes"], Keyframe)
            picture = image_message(
                overlay(keyframe.color, keyframe.ids, self._scene.segments if self._scene else ()),
                make,
            )
            picture.header = to_message(keyframe.header)
            self._overlay.publish(picture)
        if "segments" in fresh:
            self._cloud.publish(markers.cloud(from_message(fresh["segments"], Segmentation)))
        if fresh:
            self.health.done(started)
