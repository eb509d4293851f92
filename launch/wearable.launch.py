"""The camera and speech alone. It needs no model; a workstation describes."""

from segcap_ros.launching import describe_launch


def generate_launch_description():
    return describe_launch(role="wearable", camera="kinect")
