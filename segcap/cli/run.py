"""`segcap run`: the node graph, until it ends or is interrupted."""

import argparse
import time

from segcap.settings import Settings
from segcap.sources.inputs import open_input
from segcap_ros.supervisor import Supervisor


def run(arguments: argparse.Namespace, settings: Settings) -> int:
    if settings.play:
        open_input(settings.play, settings)  # a bad input is refused before any node starts
    try:
        with Supervisor(settings, arguments.namespace, arguments.ros_args) as graph:
            while (status := graph.poll()) is None:
                time.sleep(0.1)
    except KeyboardInterrupt:
        return 0
    return status
