"""Every setting, declared once. ROS parameters, options, config files and docs come from here."""

import difflib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from segcap.errors import InputError


def _setting(default: Any, description: str, *, live: bool = False, **limits: Any) -> Any:
    """`live` settings can be changed on a running node."""
    return Field(default, description=description, json_schema_extra={"live": live}, **limits)


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    # Models
    device: Literal["auto", "cpu", "cuda"] = _setting("auto", "Where the networks run.")
    precision: Literal["int8", "bf16", "fp32"] = _setting(
        "int8", "Arithmetic on a CPU. A CPU without bf16 uses fp32 in its place."
    )
    threads: int = _setting(0, "CPU threads for each network; 0 for all cores.", ge=0, le=256)
    models_dir: str = _setting(
        "", "Folder for downloads and exports, to copy to a robot; empty for the user's cache."
    )
    quality: Literal["fast", "best"] = _setting(
        "fast", "`best` gives the detector a larger picture and takes masks from SAM2."
    )
    segmenter: str = _setting(
        "", "A transformers panoptic checkpoint (hub name or folder) to use in place of ours."
    )
    heads: str = _setting("", "A folder from `segcap train heads`; empty for the shipped heads.")
    detector_model: str = _setting("facebook/detr-resnet-50", "Hub name or folder of DETR.")
    feature_model: str = _setting("facebook/dinov2-small", "Hub name or folder of DINOv2.")
    mask_model: str = _setting("facebook/sam2.1-hiera-tiny", "Hub name or folder of SAM2.")
    caption_model: str = _setting(
        "HuggingFaceTB/SmolVLM-256M-Instruct", "Hub name or folder of SmolVLM."
    )
    captions: bool = _setting(True, "Whether the language model captions each segment.")

    # Camera
    camera_info: str = _setting("", "A calibration file that overrides the camera's own.")
    field_of_view: float = _setting(
        0.0, "Horizontal degrees, for a camera with no calibration; 0 for unknown.", ge=0, le=170
    )
    depth_scale: float = _setting(
        0.0, "Depth units in a metre; 0 reads it from the encoding.", ge=0, le=1e6
    )
    relative_depth: bool = _setting(False, "Depth gives order only (larger is farther).")
    depth_camera_info: str = _setting("", "Calibration file of depth that is not registered.")
    depth_to_color: str = _setting(
        "",
        "Pose of an unregistered depth camera in the colour camera's optical frame: "
        "`x y z qx qy qz qw`.",
    )
    rotation: Literal[0, 90, 180, 270] = _setting(
        0, "Degrees clockwise that turn the camera's picture upright."
    )
    target_frame: str = _setting(
        "", "A TF frame (x forward, z up) for poses and directions; empty for the camera's."
    )

    # Perception
    keyframe_interval: float = _setting(
        0.2, "Least seconds between keyframes, unless one is forced.", live=True, ge=0, le=10
    )
    max_segments: int = _setting(48, "Most segments in a frame.", live=True, ge=1, le=250)
    front_angle: float = _setting(
        15.0, "Degrees to either side that count as in front.", live=True, ge=1, le=80
    )

    # Words and speech
    lang: Literal["en"] = _setting("en", "Language of the description.", live=True)
    detail: Literal["brief", "normal", "full"] = _setting("normal", "How much is said.", live=True)
    directions: Literal["sides", "clock", "degrees"] = _setting(
        "sides", "Left, front and right; clock positions; or degrees to turn.", live=True
    )
    units: Literal["metres", "feet", "steps"] = _setting(
        "metres", "Unit of spoken distances. A step is 0.7 m.", live=True
    )
    speech_rate: int = _setting(175, "Words a minute.", live=True, ge=80, le=450)
    speech_dir: str = _setting(
        "", "Write speech to WAV files in this folder and leave the speaker alone.", live=True
    )

    @property
    def models_path(self) -> Path | None:
        return Path(self.models_dir).expanduser() if self.models_dir else None

    def updated(self, changes: Mapping[str, Any]) -> "Settings":
        """A copy with `changes`, each checked by name, type and range."""
        for name in changes:
            if name not in Settings.model_fields:
                nearest = difflib.get_close_matches(str(name).lower(), Settings.model_fields, 1, 0)
                raise InputError(f"There is no setting '{name}'; the nearest is '{nearest[0]}'.")
        try:
            return Settings(**{**self.model_dump(), **changes})
        except ValidationError as error:
            fault = error.errors()[0]
            raise InputError(
                f"The setting {fault['loc'][0]} cannot be {fault['input']!r}: "
                f"{fault['msg'][0].lower()}{fault['msg'][1:]}."
            ) from error


def is_live(name: str) -> bool:
    return Settings.model_fields[name].json_schema_extra == {"live": True}
