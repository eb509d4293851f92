"""The whole graph, for a camera that is already running: `camera:=realsense`."""

from segcap_ros.launching import describe_launch


def generate_launch_description():
    return describe_launch()
