"""A Kinect v1 with the whole graph and RViz."""

from segcap_ros.launching import describe_launch


def generate_launch_description():
    return describe_launch(camera="kinect", rviz="true")
