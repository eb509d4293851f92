"""A passing node from which a command watches the graph."""

import os
from collections.abc import Callable
from typing import Any

import rclpy
from rclpy.executors import SingleThreadedExecutor

from segcap.settings import Settings
from segcap_ros import graph
from segcap_ros.base import qos
from segcap_ros.convert import message_class


class Listener:
    """A context manager. It joins the same network as a graph with these settings."""

    def __init__(self, settings: Settings, namespace: str = graph.NAMESPACE) -> None:
        os.environ.update(graph.environment(settings))
        self._context = rclpy.Context()
        self._context.init(args=[])
        self.node = rclpy.create_node(
            f"listener_{os.getpid()}",
            namespace=namespace,
            context=self._context,
            start_parameter_services=False,
        )
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self.node)

    def on(
        self,
        type_name: str,
        topic: str,
        callback: Callable[[Any], object],
        profile: Any = None,
        *,
        raw: bool = False,
    ) -> None:
        self.node.create_subscription(
            message_class(type_name), topic, callback, profile or qos(100), raw=raw
        )

    def spin(self, seconds: float) -> None:
        """Handle at most one message, waiting at most `seconds` for it."""
        self._executor.spin_once(seconds)

    def __enter__(self) -> "Listener":
        return self

    def __exit__(self, *_: object) -> None:
        self._executor.shutdown()
        self.node.destroy_node()
        self._context.shutdown()
