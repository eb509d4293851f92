"""Settings as described, range-checked ROS parameters."""

from collections.abc import Sequence
from typing import Any, get_args

from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor

from segcap.config_files import ROS_PARAMETERS
from segcap.settings import Settings, is_live, limits


def _descriptor(name: str) -> Any:
    field = Settings.model_fields[name]
    choices = get_args(field.annotation)
    descriptor = ParameterDescriptor(
        description=field.description,
        additional_constraints=f"One of: {', '.join(map(repr, choices))}" if choices else "",
        read_only=not is_live(name),
        dynamic_typing=True,  # `Settings` checks the type, and takes 2 for 2.0
    )
    if bounds := limits(name):
        if field.annotation is float:
            descriptor.floating_point_range = [
                FloatingPointRange(from_value=float(bounds[0]), to_value=float(bounds[1]))
            ]
        else:
            descriptor.integer_range = [
                IntegerRange(from_value=int(bounds[0]), to_value=int(bounds[1]))
            ]
    return descriptor


def given(node: Any) -> dict[str, Any]:
    # rclpy has no public view of parameters that were given but not declared.
    return {name: parameter.value for name, parameter in node._parameter_overrides.items()}


def declare(node: Any, names: Sequence[str]) -> Settings:
    """Declare `names`. Other settings may be given too, so that one file can serve every node."""
    settings = Settings().updated(
        {name: value for name, value in given(node).items() if not name.startswith(ROS_PARAMETERS)}
    )
    for name in names:
        node.declare_parameter(
            name, getattr(settings, name), _descriptor(name), ignore_override=True
        )
    return settings
