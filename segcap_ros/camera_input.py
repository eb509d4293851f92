"""Frames from a live camera's topics, and the state of that camera."""

import time
from collections.abc import Callable
from dataclasses import replace

from segcap.errors import InputError
from segcap.frame import Frame
from segcap.narration.faults import CameraState
from segcap.sources.assembly import DepthError, FrameAssembler, Pair
from segcap.sources.presets import NO_TOPIC, chosen_topics
from segcap_ros import convert
from segcap_ros.base import SILENCE_SECONDS, SegcapNode, qos
from segcap_ros.camera_topics import IMAGE, INFO, CameraTopic, why_silent
from segcap_ros.graph import INPUTS
from segcap_ros.health import PASSING_SECONDS, WARN

_LOST_SECONDS = 1.0
_INFO_PATIENCE = 1.0
_MOST_BEHIND = 3  # frames; a longer backlog is dropped, so that the newest wins


class CameraInput:
    def __init__(self, node: SegcapNode, on_frame: Callable[[Frame, float], None]) -> None:
        self._node, self._on_frame = node, on_frame
        self.started = self._last_decoded = self._last_paired = time.monotonic()
        self.wanted = self.started  # a player, here or on a wearable, waits until we are ready
        self._first_color: float | None = None
        self._period = 0.0
        self._last_color = 0.0
        absent = {role for role, topic in chosen_topics(node.settings).items() if topic == NO_TOPIC}
        self._topics = {"color": CameraTopic(node, IMAGE, INPUTS["color"], self._on_color)}
        depth_name = None if "depth" in absent else node.resolve_topic_name(INPUTS["depth"])
        self._assembler = assembler = FrameAssembler(
            node.settings, self._topics["color"].name, depth_name
        )
        if "info" not in absent:
            self._topics["info"] = CameraTopic(node, INFO, INPUTS["info"], assembler.add_info)
        self._optional = []
        if depth_name:
            self._topics["depth"] = CameraTopic(node, IMAGE, depth_name, self._on_depth)
            beside = depth_name.removesuffix("/compressedDepth").rpartition("/")[0]
            self._optional.append(
                CameraTopic(node, INFO, f"{beside}/camera_info", assembler.add_depth_info)
            )
        if convert.is_installed("tf2_msgs"):
            tree = assembler.transforms
            node.listen(
                "tf2_msgs/TFMessage",
                "/tf_static",
                lambda m: tree.add(m.transforms, static=True),
                qos(100, latched=True),
            )
            if node.settings.target_frame:
                node.listen(
                    "tf2_msgs/TFMessage",
                    "/tf",
                    lambda m: tree.add(m.transforms, static=False),
                    qos(100),
                )
        elif node.settings.target_frame:
            raise InputError("target_frame needs tf2_msgs, which this ROS installation lacks.")
        node.every(0.1, self._release)
        node.every(0.5, self._check)

    def close(self) -> None:
        for topic in (*self._topics.values(), *self._optional):
            topic.close()

    @property
    def state(self) -> CameraState:
        now, heard = time.monotonic(), self._topics["color"].heard
        if heard is None:
            return "absent" if now - self.wanted > SILENCE_SECONDS else "waiting"
        if now - heard > max(_LOST_SECONDS, 2.5 * self._period):
            return "lost"
        return "fault" if heard - self._last_decoded > 2 * _LOST_SECONDS + self._period else "ok"

    def _on_color(self, message: object) -> None:
        now = time.monotonic()
        if self._first_color is None:
            self._first_color = self._last_decoded = now
        elif now - self._last_color > SILENCE_SECONDS:
            self._last_decoded = now
        else:
            self._period += 0.3 * (now - self._last_color - self._period)
        self._last_color = now
        self._assembler.add_color(message, now)
        self._release()

    def _on_depth(self, message: object) -> None:
        self._assembler.add_depth(message, time.monotonic())
        self._release()

    def _release(self) -> None:
        now, info = time.monotonic(), self._topics.get("info")
        may_yet_come = info and info.heard is None and not self._assembler.is_calibrated
        if self._first_color is None or (may_yet_come and now - self._first_color < _INFO_PATIENCE):
            return
        pairs = list(self._assembler.pairs(now))
        for index, pair in enumerate(pairs):
            # Where depth comes more slowly than colour, distances would come and go.
            is_between = pair.depth is None and 0 < pair.arrival - self._last_paired < _LOST_SECONDS
            if pair.depth is not None:
                self._last_paired = pair.arrival
            if is_between or index < len(pairs) - _MOST_BEHIND:
                self._node.health.dropped += 1
            else:
                self._on_frame(self._decoded(pair), pair.arrival)

    def _decoded(self, pair: Pair) -> Frame:
        try:
            frame = self._assembler.frame(pair)
        except DepthError as error:
            self._node.health.report("depth format", str(error), seconds=PASSING_SECONDS)
            frame = self._assembler.frame(replace(pair, depth=None))
        self._last_decoded = time.monotonic()
        return frame

    def _check(self) -> None:
        health, now = self._node.health, time.monotonic()
        for topic in (*self._topics.values(), *self._optional):
            topic.adapt()
        ours = {topic.name for topic in self._topics.values()} | {
            self._node.resolve_topic_name("overlay")
        }
        for role, topic in self._topics.items():
            is_settled = role == "info" and (
                topic.heard is not None or self._assembler.is_calibrated
            )
            # A recording may end, or have no depth, and its player reports its own faults.
            is_settled |= bool(self._node.settings.play and self._first_color)
            is_silent = not is_settled and now - (topic.heard or self.started) > max(
                SILENCE_SECONDS, 2.5 * self._period
            )
            health.report(
                f"{role} topic",
                why_silent(self._node, topic.name, topic.type_name, ours) if is_silent else "",
            )
        is_blank = (
            "info" in self._topics
            and self._topics["info"].heard
            and not self._assembler.is_calibrated
        )
        advice = (
            "camera_info is all zero, so there are no metres or angles: "
            "set camera_info or field_of_view."
        )
        health.report("calibration", advice if is_blank else "", WARN)
        health.report("pairing", self._assembler.skew_warning, WARN)
