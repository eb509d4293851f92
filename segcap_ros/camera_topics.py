"""Subscribes to a camera in whatever way it publishes, and explains any topic that is silent."""

import time
from collections.abc import Callable
from typing import Any

from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

from segcap_ros import convert
from segcap_ros.base import QUEUE, SegcapNode
from segcap_ros.graph import network_summary

IMAGE, INFO = "sensor_msgs/Image", "sensor_msgs/CameraInfo"
_COMPRESSED = "sensor_msgs/CompressedImage"
_TRANSPORTS = ("/compressedDepth", "/compressed")
_MOST_LISTED = 8


def forms(topic: str, type_name: str) -> list[tuple[str, str]]:
    """The names and types under which a topic may be published, raw first."""
    if type_name != IMAGE:
        return [(topic, type_name)]
    if topic.endswith(_TRANSPORTS):
        return [(topic, _COMPRESSED)]
    # A colour topic has a compressedDepth too, which never works; JPEG spoils depth.
    transports = _TRANSPORTS if "depth" in topic or "stereo" in topic else _TRANSPORTS[1:]
    return [(topic, type_name), *((topic + transport, _COMPRESSED) for transport in transports)]


def why_silent(node: Any, topic: str, type_name: str, ours: set[str]) -> str:
    """`ours` are topics that are no candidates, since we use or publish them."""
    kinds = {kind.replace("/", "/msg/") for _, kind in forms(topic, type_name)}
    live = [
        name
        for name, types in node.get_topic_names_and_types()
        if kinds & {*types} and name not in ours and node.count_publishers(name)
    ]
    is_published = any(node.count_publishers(name) for name, _ in forms(topic, type_name))
    cause = "its publisher sends nothing" if is_published else "no node publishes it"
    others = (
        f"Live topics of that type: {', '.join(sorted(live)[:_MOST_LISTED])}."
        if live
        else "No other topic of that type is live."
    )
    return f"Nothing arrives on {topic}: {cause}. {others} {network_summary()}"


class CameraTopic:
    """Reliable delivery loses nothing but matches only reliable publishers, so `adapt` looks."""

    def __init__(
        self, node: SegcapNode, type_name: str, topic: str, callback: Callable[[Any], None]
    ) -> None:
        self._node, self.type_name, self._callback = node, type_name, callback
        self.name: str = node.resolve_topic_name(topic)
        self._forms = forms(self.name, type_name)
        if node.settings.compressed:
            self._forms = [*self._forms[1:], self._forms[0]]
        self._subscribed: tuple[Any, ...] = ()
        self._subscription: Any = None
        self.heard: float | None = None
        self.adapt()

    def adapt(self) -> None:
        published = (
            (form, self._node.get_publishers_info_by_topic(form[0])) for form in self._forms
        )
        (topic, type_name), publishers = next(
            (found for found in published if found[1]), (self._forms[0], [])
        )
        if self._subscription and not publishers:
            return
        offers = [publisher.qos_profile for publisher in publishers]
        is_reliable = all(offer.reliability == ReliabilityPolicy.RELIABLE for offer in offers)
        if chosen := self._node.override(f"qos_overrides.{topic}.subscription.reliability"):
            is_reliable = chosen == "reliable"
        is_latched = (
            is_reliable
            and bool(offers)
            and all(offer.durability == DurabilityPolicy.TRANSIENT_LOCAL for offer in offers)
        )
        wanted = topic, is_reliable, is_latched and self.type_name == INFO
        if wanted == self._subscribed:
            return
        self.close()
        profile = QoSProfile(
            depth=self._node.override(f"qos_overrides.{topic}.subscription.depth") or QUEUE,
            reliability=ReliabilityPolicy.RELIABLE
            if is_reliable
            else ReliabilityPolicy.BEST_EFFORT,
            durability=DurabilityPolicy.TRANSIENT_LOCAL if wanted[2] else DurabilityPolicy.VOLATILE,
        )
        self._subscribed = wanted
        self._subscription = self._node.create_subscription(
            convert.message_class(type_name), topic, self._node.guarded(self._on_message), profile
        )

    def close(self) -> None:
        if self._subscription:
            self._node.destroy_subscription(self._subscription)
            self._subscription = None

    def _on_message(self, message: Any) -> None:
        self.heard = time.monotonic()
        self._callback(message)
