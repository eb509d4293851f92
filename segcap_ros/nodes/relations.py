"""`placements` in; `relations` out."""

import time

from segcap.geometry.relations import relate
from segcap.scene import PlacementArray
from segcap_ros.base import SegcapNode
from segcap_ros.convert import to_message


class Node(SegcapNode):
    uses = ("predicates",)

    def configure(self) -> None:
        self._relations = self.output("segcap_ros/RelationGraph", "relations")
        self.receive(PlacementArray, "placements", self._on_placements)

    def _on_placements(self, layout: PlacementArray) -> None:
        started = time.monotonic()
        self._relations.publish(to_message(relate(layout, learned=self.settings.predicates)))
        self.health.done(started)
