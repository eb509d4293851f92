"""Everything but the camera and speech, which are on the wearable."""

from segcap_ros.launching import describe_launch


def generate_launch_description():
    return describe_launch(role="workstation")
