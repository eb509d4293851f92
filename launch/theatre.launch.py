"""A play, from a camera that is already running. Give `config:=` a copy of its config."""

from ament_index_python.packages import get_package_share_path

from segcap_ros.launching import describe_launch


def generate_launch_description():
    return describe_launch(config=str(get_package_share_path("segcap_ros") / "config/theatre.yaml"))
