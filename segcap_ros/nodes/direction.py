"""`segments` in; `placements` out."""

import time

from segcap.geometry.directions import Locator
from segcap.scene import Segmentation
from segcap.settings import Settings
from segcap_ros.base import SegcapNode
from segcap_ros.convert import to_message


class Node(SegcapNode):
    uses = ("front_angle", "stage")

    def configure(self) -> None:
        self._locator = Locator(self.settings)
        self._placements = self.output("segcap_ros/PlacementArray", "placements")
        self.receive(Segmentation, "segments", self._on_segments)

    def apply(self, settings: Settings) -> None:
        self._locator.settings = settings

    def _on_segments(self, view: Segmentation) -> None:
        started = time.monotonic()
        self._placements.publish(to_message(self._locator.step(view)))
        self.health.done(started)
