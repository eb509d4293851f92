"""Every setting, declared once. ROS parameters, options, config files and docs come from here."""

import difflib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from segcap.errors import InputError

if TYPE_CHECKING:
    from segcap.arrays import Rect

MODEL_SETTINGS = ("device", "precision", "threads", "models_dir")
WORDING_SETTINGS = ("lang", "detail", "directions", "units")
LISTENER_SETTINGS = (*WORDING_SETTINGS, "voice", "speech_rate", "words_a_minute")
"""Set on any node that has them, these reach the others too."""
_LEAST_STAGE = 0.1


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
    speech_model: str = _setting("openai/whisper-base", "Hub name or folder of Whisper.")
    captions: bool = _setting(True, "Whether each segment is captioned.")
    captioner: str = _setting(
        "vlm", "`vlm`, the language model; `lstm`, our small one; or a file from `segcap train`."
    )

    # Input
    camera: Literal[
        "", "kinect", "webcam", "realsense", "azure", "orbbec", "oak", "zed", "openni2"
    ] = _setting("", "A preset for the camera's topics. We start `kinect` and `webcam` ourselves.")
    color_topic: str = _setting("", "The colour topic, live or in a bag, if no preset names it.")
    depth_topic: str = _setting("", "The depth topic; `none` for a camera without one.")
    info_topic: str = _setting("", "The colour camera's camera_info topic.")
    compressed: bool = _setting(False, "Prefer compressed transport where both are published.")
    play: str = _setting("", "A file, folder or bag to play through the graph.")
    loop: bool = _setting(False, "Play it again and again.")
    fps: float = _setting(
        0.0, "A folder's pictures are a sequence at this rate; 0 for stills.", ge=0, le=1000
    )
    depth: str = _setting("", "The depth image that goes with a single colour image.")
    camera_index: int = _setting(0, "Which Kinect or webcam, where there are several.", ge=0, le=63)
    tilt: float = _setting(
        0.0, "The Kinect's motor, in degrees above level.", live=True, ge=-27, le=27
    )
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
    predicates: bool = _setting(
        False, "Add wearing, holding, riding and sitting on, from a model for research only."
    )
    front_angle: float = _setting(
        15.0, "Degrees to either side that count as in front.", live=True, ge=1, le=80
    )

    # Words and speech
    lang: Literal["en", "hi"] = _setting("en", "Language of the description.", live=True)
    detail: Literal["brief", "normal", "full"] = _setting("normal", "How much is said.", live=True)
    directions: Literal["sides", "clock", "degrees"] = _setting(
        "sides", "Left, front and right; clock positions; or degrees to turn.", live=True
    )
    units: Literal["metres", "feet", "steps"] = _setting(
        "metres", "Unit of spoken distances. A step is 0.7 m.", live=True
    )
    speech_rate: int = _setting(175, "Pace of speech, in words a minute.", live=True, ge=80, le=450)
    voice: Literal["", "m1", "m2", "m3", "m4", "f1", "f2", "f3", "f4"] = _setting(
        "", "One of espeak-ng's variants of the language's voice.", live=True
    )
    words_a_minute: int = _setting(
        150, "Most words said unasked in any minute.", live=True, ge=15, le=450
    )
    speech_dir: str = _setting(
        "", "Write speech to WAV files in this folder and leave the speaker alone.", live=True
    )
    audio_device: str = _setting("default", "The ALSA device that plays speech.", live=True)

    # Controls
    controls: bool = _setting(True, "Whether keys, a clicker and `joy` control the narrator.")
    controls_device: str = _setting("", "A clicker's or keyboard's file in `/dev/input/by-id`.")
    buttons: str = _setting(
        "hush=space,pageup,joy0 describe=d,pagedown,joy1 repeat=r,joy2 missed=m,f5,esc,joy3 "
        "pause=p,b,dot,joy4 detail=v,joy5 talk=t,joy6",
        "The keys and Joy buttons for each action.",
    )

    # Theatre
    stage: str = _setting(
        "", "The stage, as `left top right bottom` in shares of the picture. It sets theatre mode."
    )
    cast: str = _setting("", "A cast file, with names for characters and things.")
    microphone: str = _setting("", "The ALSA device that hears the dialogue, and spoken questions.")
    audio: str = _setting("", "A recording's sound file, if it is not a video with its own.")

    # Graph
    autostart: bool = _setting(True, "Nodes configure and activate themselves.")
    discovery: Literal["", "localhost", "subnet"] = _setting(
        "",
        "DDS discovery range. Empty: localhost if we start the camera or player, else inherited.",
    )
    role: Literal["all", "wearable", "workstation"] = _setting(
        "all", "Which nodes this machine runs: camera and speech, or the rest, or all."
    )

    @field_validator("stage")
    @classmethod
    def _check_stage(cls, text: str) -> str:
        if not text.strip():
            return ""
        x0, y0, x1, y1 = _numbers(text) if len(_numbers(text)) == 4 else (0, 0, 0, 0)
        if not (0 <= x0 <= x1 - _LEAST_STAGE and 0 <= y0 <= y1 - _LEAST_STAGE and max(x1, y1) <= 1):
            raise ValueError("give four shares from 0 to 1, such as '0.1 0.2 0.9 0.7'")
        return text

    @property
    def stage_rect(self) -> "Rect | None":
        if not self.stage:
            return None
        x0, y0, x1, y1 = _numbers(self.stage)
        return x0, y0, x1, y1

    @property
    def models_path(self) -> Path | None:
        return Path(self.models_dir).expanduser() if self.models_dir else None

    def models(self) -> dict[str, str]:
        """The models that these settings use, by role."""
        ours = {
            "detector": self.detector_model,
            "features": self.feature_model,
            "heads": self.heads or "shipped",
        }
        if self.quality == "best":
            ours["masks"] = self.mask_model
        used = {"segmenter": self.segmenter} if self.segmenter else ours
        captioner = self.caption_model if self.captioner == "vlm" else self.captioner
        return used | ({"captions": captioner} if self.captions else {})

    def updated(self, changes: Mapping[str, Any]) -> "Settings":
        """A copy with `changes`, each checked by name, type and range."""
        for name in changes:
            if name not in Settings.model_fields:
                nearest = difflib.get_close_matches(str(name).lower(), Settings.model_fields, 1, 0)
                raise InputError(f"There is no setting '{name}'; the nearest is '{nearest[0]}'.")
        chosen = {name: _as_choice(name, value) for name, value in changes.items()}
        try:
            return Settings(**{**self.model_dump(), **chosen})
        except ValidationError as error:
            fault = error.errors()[0]
            cause = fault["msg"].removeprefix("Value error, ")
            raise InputError(
                f"The setting {fault['loc'][0]} cannot be {fault['input']!r}: "
                f"{cause[0].lower()}{cause[1:]}."
            ) from error


def _numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"-?\d*\.?\d+", text)]


def _as_choice(name: str, value: Any) -> Any:
    """Text from a file or a command line matches a choice whatever its case: "Brief", "90"."""
    if name == "stage" and isinstance(value, list | tuple):
        return " ".join(map(str, value))
    choices = get_args(Settings.model_fields[name].annotation)
    return next((choice for choice in choices if str(choice) == str(value).strip().lower()), value)


def is_live(name: str) -> bool:
    return Settings.model_fields[name].json_schema_extra == {"live": True}


def limits(name: str) -> list[float]:
    """The least and the most that a number may be; empty for other settings."""
    rules = Settings.model_fields[name].metadata
    return [getattr(rule, side) for side in ("ge", "le") for rule in rules if hasattr(rule, side)]
