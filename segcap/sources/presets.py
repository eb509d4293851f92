"""Where each camera's ROS 2 driver publishes, with its default names."""

from segcap.settings import Settings

NO_TOPIC = "none"
ROLES = ("color", "depth", "info")
_PRESETS = {
    "realsense": (
        "/camera/camera/",
        "color/image_raw",
        "aligned_depth_to_color/image_raw",
        "color/camera_info",
    ),
    "azure": ("/", "rgb/image_raw", "depth_to_rgb/image_raw", "rgb/camera_info"),
    "orbbec": ("/camera/", "color/image_raw", "depth/image_raw", "color/camera_info"),
    "oak": ("/oak/", "rgb/image_raw", "stereo/image_raw", "rgb/camera_info"),
    "zed": (
        "/zed/zed_node/",
        "rgb/color/rect/image",
        "depth/depth_registered",
        "rgb/color/rect/camera_info",
    ),
    "openni2": ("/camera/", "rgb/image_raw", "depth_registered/image_raw", "rgb/camera_info"),
}


def chosen_topics(settings: Settings) -> dict[str, str]:
    """The topic for each role that a setting, or else the camera preset, names."""
    topics = {"depth": NO_TOPIC, "info": NO_TOPIC} if settings.camera == "webcam" else {}
    if settings.camera in _PRESETS:
        namespace, *names = _PRESETS[settings.camera]
        topics = {role: namespace + name for role, name in zip(ROLES, names, strict=True)}
    given = zip(
        ROLES, (settings.color_topic, settings.depth_topic, settings.info_topic), strict=True
    )
    return topics | {role: topic for role, topic in given if topic}
