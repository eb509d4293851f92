"""`placements`, `relations` and `captions` in; `scene` out."""

import time

from segcap.captioning.keeper import CaptionKeeper
from segcap.joining import join
from segcap.scene import CaptionArray, PlacementArray, RelationGraph
from segcap.settings import WORDING_SETTINGS
from segcap.sources.pairing import StampPairer
from segcap_ros import convert
from segcap_ros.base import SegcapNode, qos
from segcap_ros.detections import detections_2d, detections_3d

_PATIENCE = 0.5  # for relations, after which the scene goes out without them
_IDLE_SECONDS = 0.3


class Node(SegcapNode):
    uses = (*WORDING_SETTINGS, "captions", "stage", "cast")

    def configure(self) -> None:
        self._scenes = self.output("segcap_ros/Scene", "scene")
        self._detections = []
        if convert.is_installed("vision_msgs"):
            self._detections = [
                (self.output("vision_msgs/Detection2DArray", "detections_2d"), detections_2d),
                (self.output("vision_msgs/Detection3DArray", "detections_3d"), detections_3d),
            ]
        self._keeper = CaptionKeeper()
        self._pairer: StampPairer[tuple[PlacementArray, float], RelationGraph] = StampPairer(
            0, _PATIENCE
        )
        self._last: tuple[PlacementArray, RelationGraph] | None = None
        self._published, self._has_new_captions = 0.0, False
        self.receive(PlacementArray, "placements", self._on_placements)
        self.receive(RelationGraph, "relations", self._on_relations)
        self.receive(CaptionArray, "captions", self._on_captions, qos(latched=True), steady=False)
        self.every(_IDLE_SECONDS, self._catch_up)

    def _on_placements(self, layout: PlacementArray) -> None:
        now = time.monotonic()
        self._pairer.add_lead((layout, now), layout.header.seconds, now)
        self._join()

    def _on_relations(self, graph: RelationGraph) -> None:
        self._pairer.add_partner(graph, graph.header.seconds, time.monotonic())
        self._join()

    def _on_captions(self, written: CaptionArray) -> None:
        self._keeper.keep(written.captions)
        self._has_new_captions = True

    def _join(self) -> None:
        for (layout, arrival), graph in self._pairer.ready(time.monotonic()):
            self._last = layout, graph or RelationGraph(layout.header, ())
            self._publish(*self._last)
            self.health.done(arrival)

    def _catch_up(self) -> None:
        """Where frames are few, the last one goes out again with its captions."""
        self._join()
        if (
            self._last
            and self._has_new_captions
            and time.monotonic() - self._published > _IDLE_SECONDS
        ):
            self._publish(*self._last)

    def _publish(self, layout: PlacementArray, graph: RelationGraph) -> None:
        message = convert.to_message(join(layout, graph, self._keeper.captions, self.settings))
        self._scenes.publish(message)
        self._published, self._has_new_captions = time.monotonic(), False
        for publisher, as_detections in self._detections:
            if publisher.get_subscription_count():
                publisher.publish(as_detections(message))
