"""A node's process, from its start to its exit status."""

import gc
import logging
import os
import sys

import rclpy
from rclpy.executors import ExternalShutdownException

from segcap.errors import SegcapError
from segcap_ros.base import Finished, SegcapNode
from segcap_ros.graph import BAD_SETUP


def spin(kind: type[SegcapNode], name: str) -> None:
    logging.basicConfig(format=f"[{name}] %(message)s")
    logging.getLogger("segcap").setLevel(logging.INFO)
    rclpy.init()
    node, status = None, 0
    try:
        node = kind(name)
        if node.settings.autostart:
            node.trigger_configure()
            node.trigger_activate()
        sys.setswitchinterval(0.0005)  # or a worker holds up each of a frame's steps by 5 ms
        gc.freeze()  # a full collection of all that was imported takes longer than a frame
        gc.set_threshold(20_000)  # and a frame makes thousands of objects, none in a cycle
        rclpy.spin(node)
    except (KeyboardInterrupt, ExternalShutdownException):
        pass
    except Finished as finished:
        status = finished.args[0]
    except SegcapError as error:
        logging.getLogger("segcap").error("%s", error)
        status = BAD_SETUP
    except Exception:
        if rclpy.ok():  # after a signal, whatever was under way fails
            raise
    if node and node.is_configured:
        node.stop()
    rclpy.try_shutdown()
    sys.stderr.flush()
    os._exit(status)  # a network may be running, and its threads crash a normal exit
