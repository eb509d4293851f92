"""A bag, folder or video through the whole graph: `play:=PATH`."""

from segcap_ros.launching import describe_launch


def generate_launch_description():
    return describe_launch("play")
