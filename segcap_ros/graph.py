"""Which nodes run, with which settings and environment. `segcap run` and launch files read it."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from segcap.cast import read_cast
from segcap.controls import parse_buttons
from segcap.errors import InputError
from segcap.settings import Settings
from segcap.sources.presets import NO_TOPIC, chosen_topics

NAMESPACE = "/segcap"
BAD_SETUP = 2
"""The exit status of a node that would only fail again if it were restarted."""
INPUTS = {"color": "color/image_raw", "depth": "depth/image_raw", "info": "color/camera_info"}
_DESCRIBING = (
    "segmentation",
    "captioning",
    "direction",
    "relations",
    "scene",
    "narrator",
    "assistant",
    "visualizer",
)
_OWN_CAMERAS = {"kinect": "kinect_driver", "webcam": "webcam_driver"}
# The player applies these as it reads, and they must not be applied twice.
_APPLIED_BY_PLAYER = (
    "camera",
    "color_topic",
    "depth_topic",
    "info_topic",
    "depth_scale",
    "depth_camera_info",
    "depth_to_color",
)


@dataclass(frozen=True)
class NodeSpec:
    name: str
    parameters: dict[str, Any]
    remappings: dict[str, str] = field(default_factory=dict)

    @property
    def ends_graph(self) -> bool:
        """Any other node that exits is started again."""
        return self.name == "player"


def optical_frame(namespace: str) -> str:
    """The TF frame of a camera that we start. Two cameras, in two namespaces, get one each."""
    return f"{namespace.strip('/').replace('/', '_')}_optical_frame"


def source(settings: Settings) -> str | None:
    """The node that we start to supply pictures, if any."""
    if settings.role == "workstation":
        return None
    return "player" if settings.play else _OWN_CAMERAS.get(settings.camera)


def nodes(settings: Settings) -> list[NodeSpec]:
    # Faults in what the user wrote are told once, before any node starts.
    read_cast(settings.cast)
    parse_buttons(settings.buttons)
    parameters = settings.model_dump(exclude_defaults=True)
    camera, names = source(settings), []
    if settings.role != "wearable":
        names += [name for name in _DESCRIBING if settings.captions or name != "captioning"]
    if settings.role != "workstation":
        names += [
            "speech",
            *(name for name in ("controls", "microphone") if getattr(settings, name)),
        ]
    if settings.play and not camera:
        raise InputError("The workstation plays nothing: give `play` to the wearable.")
    topics = {} if settings.play else chosen_topics(settings)
    remappings = {INPUTS[role]: topic for role, topic in topics.items() if topic != NO_TOPIC}
    downstream = {
        name: value
        for name, value in parameters.items()
        if not (settings.play and name in _APPLIED_BY_PLAYER)
    }
    specs = [
        NodeSpec(name, downstream, remappings if name == "segmentation" else {}) for name in names
    ]
    return [*specs, NodeSpec(camera, parameters, remappings)] if camera else specs


def environment(settings: Settings) -> dict[str, str]:
    """Variables to add for every node. A choice that the user has made stands."""
    # glibc otherwise keeps every large buffer that a batch of captions has ever needed.
    wanted = {"MALLOC_MMAP_THRESHOLD_": str(8 << 20), "MALLOC_TRIM_THRESHOLD_": str(32 << 20)}
    if not {"FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_DEFAULT_PROFILES_FILE"} & os.environ.keys():
        profile = "fastdds_wearable.xml" if settings.role == "wearable" else "fastdds.xml"
        wanted["FASTRTPS_DEFAULT_PROFILES_FILE"] = str(Path(__file__).with_name(profile))
    if settings.discovery:
        wanted["ROS_AUTOMATIC_DISCOVERY_RANGE"] = settings.discovery.upper()
    elif source(settings) and settings.role == "all" and not _user_chose_network():
        # Pictures from a camera or recording that we start stay on this machine.
        wanted["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
        if os.environ.get("ROS_DISTRO") == "humble":
            wanted["ROS_LOCALHOST_ONLY"] = "1"
    return wanted


def _user_chose_network() -> bool:
    """Sourcing ROS sets the range to SUBNET for everyone, which is no choice of the user's."""
    chosen = os.environ.get("ROS_AUTOMATIC_DISCOVERY_RANGE", "")
    is_ros_default = chosen == "SUBNET" and "ROS_DISTRO" in os.environ
    return bool(chosen) and not is_ros_default


def network_summary() -> str:
    """For any message about silence, since a mismatch here is its commonest hidden cause."""
    domain = os.environ.get("ROS_DOMAIN_ID") or "0"
    reach = os.environ.get("ROS_AUTOMATIC_DISCOVERY_RANGE") or "SUBNET"
    return f"ROS_DOMAIN_ID is {domain} and the discovery range is {reach}."
