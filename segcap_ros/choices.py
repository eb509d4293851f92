"""The listener's choices: set on any one node, they reach all that have them."""

import json
import time
from typing import Any

from rclpy.parameter import Parameter
from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import String

from segcap.settings import LISTENER_SETTINGS


class Choices:
    """Each choice goes out with the time that it was made, so a restarted node takes the newest."""

    def __init__(self, node: Any) -> None:
        self._node, self._is_following = node, False
        self._made: dict[str, tuple[float, Any]] = {}
        latched = QoSProfile(depth=8, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        self._publisher = node.create_publisher(String, "choices", latched)
        node.create_subscription(
            String, "choices", node.guarded(self._follow, always=True), latched
        )

    def share(self, changes: dict[str, Any]) -> None:
        if not self._is_following and (names := changes.keys() & LISTENER_SETTINGS):
            # Two machines' clocks may disagree, and a new choice must still win.
            now = max([time.time(), *(made + 1e-3 for made, _ in self._made.values())])
            self._made |= {name: (now, changes[name]) for name in names}
            self._publisher.publish(String(data=json.dumps(self._made)))

    def _follow(self, message: Any) -> None:
        for name, (made, value) in json.loads(message.data).items():
            if name in LISTENER_SETTINGS and made > self._made.get(name, (0.0,))[0]:
                self._made[name] = made, value
                if name in self._node.uses:
                    self._is_following = True
                    try:
                        self._node.set_parameters([Parameter(name, value=value)])
                    finally:
                        self._is_following = False
