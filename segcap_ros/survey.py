"""Listens briefly to the camera's topics and to a running graph's diagnostics."""

import time
from functools import partial
from typing import Any

from rclpy.qos import qos_profile_sensor_data

from segcap.errors import SetupError
from segcap.settings import Settings
from segcap.sources.presets import NO_TOPIC, chosen_topics
from segcap_ros.camera_topics import IMAGE, INFO, forms, why_silent
from segcap_ros.graph import INPUTS
from segcap_ros.health import ERROR
from segcap_ros.listener import Listener

_SECONDS = 3.0


def survey(settings: Settings) -> str:
    heard: dict[str, bytes] = {}
    statuses: dict[str, Any] = {}
    with Listener(settings) as listener:
        node = listener.node
        topics = {
            role: node.resolve_topic_name(topic)
            for role, topic in (INPUTS | chosen_topics(settings)).items()
            if topic != NO_TOPIC
        }
        kinds = {role: INFO if role == "info" else IMAGE for role in topics}
        for role, topic in topics.items():
            for name, kind in forms(topic, kinds[role]):
                listener.on(
                    kind,
                    name,
                    partial(heard.__setitem__, role),
                    qos_profile_sensor_data,
                    raw=True,
                )
        listener.on(
            "diagnostic_msgs/DiagnosticArray",
            "/diagnostics",
            lambda report: statuses.update(
                {s.name: s for s in report.status if s.hardware_id == "segcap"}
            ),
        )
        deadline = time.monotonic() + _SECONDS
        while time.monotonic() < deadline:
            listener.spin(0.1)
        # A running graph knows its own topics, and says itself which are silent.
        faults = [
            f"{name}: {status.message}"
            for name, status in statuses.items()
            if status.level >= ERROR
        ]
        if not statuses and (silent := [role for role in topics if role not in heard]):
            faults.append(
                f"{why_silent(node, topics[silent[0]], kinds[silent[0]], {*topics.values()})} "
                "Start the camera's driver, or name it with --camera."
            )
    if faults:
        raise SetupError(" ".join(faults))
    return (
        f"{len(statuses)} nodes are running without a fault."
        if statuses
        else f"{', '.join(topics.values())} are live."
    )
