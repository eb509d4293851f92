"""`segcap doctor`: checks each thing that the graph depends on, and prints the cure for a fault."""

import argparse
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from segcap.errors import SegcapError, SetupError
from segcap.narration import speaker
from segcap.pipeline import Pipeline
from segcap.settings import Settings
from segcap.sources.inputs import open_input
from segcap.sources.kinect import Kinect
from segcap.sources.sample import write_sample


def _models(settings: Settings, scratch: Path) -> str:
    [shot] = open_input(write_sample(scratch)).shots()
    scene = Pipeline(settings).describe(shot.load())
    if not scene.segments:
        raise SetupError("The models find nothing in the demo's scene: check the model settings.")
    return (
        f"{', '.join(settings.models().values())} find {len(scene.segments)} segments in the "
        "demo's scene."
    )


def _speech(settings: Settings, scratch: Path) -> str:
    speaker.synthesise("Testing.", settings, scratch / "test.wav")
    return "The speech engine works."


def _audio(settings: Settings, _scratch: Path) -> str:
    speaker.play_silence(settings.audio_device)
    return f"The audio device '{settings.audio_device}' plays."


def _kinect(settings: Settings, _scratch: Path) -> str:
    with closing(Kinect(settings.camera_index)) as kinect:
        next(kinect.frames())
    return "The Kinect sends colour and depth."


def _topics(settings: Settings, _scratch: Path) -> str:
    try:
        from segcap_ros.survey import survey
    except ImportError as error:
        raise SetupError(
            f"ROS 2 cannot be loaded ({error}): source your workspace, or install with pip on "
            "Linux x86_64."
        ) from error
    return survey(settings)


def run(_arguments: argparse.Namespace, settings: Settings) -> int:
    checks: dict[str, Callable[[Settings, Path], str]] = {
        "models": _models,
        "speech": _speech,
        "audio": _audio,
        "kinect": _kinect,
        "topics": _topics,
    }
    unneeded = {"wearable": {"models"}, "workstation": {"speech", "audio", "kinect"}}.get(
        settings.role, set()
    )
    if settings.camera not in ("", "kinect"):
        unneeded.add("kinect")
    faults = 0
    for name, check in checks.items():
        if name in unneeded:
            continue
        with tempfile.TemporaryDirectory(prefix="segcap-") as scratch:
            try:
                verdict, text = "ok", check(settings, Path(scratch))
            except SegcapError as error:
                # With no camera named, a Kinect is only one of the possibilities.
                verdict = "note" if name == "kinect" and not settings.camera else "FAULT"
                text = str(error)
        faults += verdict == "FAULT"
        print(f"{verdict:5}  {name:6}  {text}", flush=True)
    return int(faults > 0)
