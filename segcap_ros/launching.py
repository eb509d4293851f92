"""The node graph as a launch description. Every setting is a launch argument."""

import json
import math
from pathlib import Path
from typing import Any

from ament_index_python.packages import get_package_share_path
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from launch import LaunchDescription
from segcap.config_files import with_config
from segcap.messages import PACKAGE
from segcap.settings import Settings
from segcap_ros import graph

_UNSET = "(default)"
_OWN_ARGUMENTS = {
    "namespace": (graph.NAMESPACE, "Namespace of every node and topic."),
    "config": ("", "A YAML file of settings. Launch arguments override it."),
    "use_sim_time": ("false", "Stamp diagnostics with simulated time."),
    "rviz": ("false", "Start RViz."),
    "rviz_frame": ("camera_link", "RViz's fixed frame, for a camera whose driver publishes TF."),
}


def _view(settings: Settings, given: dict[str, str], environment: dict[str, str]) -> list[Any]:
    namespace, actions = given["namespace"], []
    frame = settings.target_frame or given["rviz_frame"]
    if graph.source(settings) and not settings.target_frame:
        # An optical frame has z forward and y down, so RViz would show the scene on its back.
        optical = graph.optical_frame(namespace)
        frame = optical.replace("optical_frame", "link")
        roll = math.radians(settings.tilt - 90)
        arguments = [
            "--roll",
            str(roll),
            "--yaw",
            str(-math.pi / 2),
            "--frame-id",
            frame,
            "--child-frame-id",
            optical,
        ]
        actions.append(
            Node(
                package="tf2_ros",
                executable="static_transform_publisher",
                namespace=namespace,
                arguments=arguments,
                additional_env=environment,
            )
        )
    layout = get_package_share_path(PACKAGE) / "rviz" / "segcap.rviz"
    rviz = Node(
        package="rviz2",
        executable="rviz2",
        namespace=namespace,
        arguments=["-d", str(layout), "-f", frame],
        additional_env=environment,
    )
    return [*actions, rviz]


def _actions(context: Any, defaults: dict[str, str]) -> list[Any]:
    given = context.launch_configurations
    settings = Settings().updated(
        {name: value for name, value in defaults.items() if name in Settings.model_fields}
    )
    if given["config"]:
        settings = with_config(settings, Path(given["config"]))
    settings = settings.updated(
        {name: given[name] for name in Settings.model_fields if given[name] != _UNSET}
    )
    environment = graph.environment(settings)
    actions = [
        Node(
            package=PACKAGE,
            executable=spec.name,
            namespace=given["namespace"],
            parameters=[
                {
                    name: ParameterValue(value, value_type=type(value))
                    for name, value in spec.parameters.items()
                }
                | {"use_sim_time": json.loads(given["use_sim_time"].lower())}
            ],
            remappings=list(spec.remappings.items()),
            additional_env=environment,
            output="screen",
            respawn=not spec.ends_graph,
            respawn_delay=1.0,
            on_exit=Shutdown() if spec.ends_graph else None,
        )
        for spec in graph.nodes(settings)
    ]
    return actions + (
        _view(settings, given, environment) if json.loads(given["rviz"].lower()) else []
    )


def describe_launch(*required: str, **defaults: str) -> Any:
    """`required` settings must be given. `defaults` replace those of settings or of `rviz`."""
    arguments = [
        DeclareLaunchArgument(
            name, default_value=defaults.get(name, default), description=description
        )
        for name, (default, description) in _OWN_ARGUMENTS.items()
    ] + [
        DeclareLaunchArgument(
            name, default_value=None if name in required else _UNSET, description=field.description
        )
        for name, field in Settings.model_fields.items()
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=_actions, args=[defaults])])
