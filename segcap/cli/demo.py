"""`segcap demo`: the whole node graph on the bundled scene, until it has been described aloud."""

import argparse
import logging
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from segcap.errors import SetupError
from segcap.messages import from_message
from segcap.narration.schedule import NARRATION
from segcap.narration.speaker import has_speaker
from segcap.outputs.run import save_pictures
from segcap.pipeline import Pipeline
from segcap.render.overlay import overlay
from segcap.render.plan import plan
from segcap.scene import Keyframe, Scene
from segcap.settings import Settings
from segcap.sources.sample import write_sample
from segcap_ros.base import qos
from segcap_ros.graph import NAMESPACE
from segcap_ros.listener import Listener
from segcap_ros.supervisor import Supervisor

_log = logging.getLogger(__name__)
_MOST_SECONDS, _QUIET_SECONDS = 180, 1.5


def _listen(settings: Settings) -> dict[str, Any]:
    """Run the graph until it has spoken its description. Gives the last message of each topic."""
    heard: dict[str, Any] = {}

    def on_utterance(utterance: Any) -> None:
        if utterance.priority == NARRATION:
            print(" " * ("sound" in heard) + utterance.text, end="", flush=True)
            heard["sound"] = time.monotonic()

    def on_speech(busy: Any) -> None:
        if busy.data and "sound" in heard:
            heard["sound"] = time.monotonic()

    with Listener(settings) as listener:
        listener.on(
            "segcap_ros/Scene", "scene", lambda message: heard.update(scene=message), qos(1)
        )
        listener.on(
            "segcap_ros/Keyframe",
            "keyframes",
            lambda message: heard.update(keyframe=message),
            qos(1),
        )
        listener.on("segcap_ros/Utterance", "utterances", on_utterance)
        listener.on("std_msgs/Bool", "speech/state", on_speech)
        deadline = time.monotonic() + _MOST_SECONDS
        with Supervisor(settings, NAMESPACE, ["--log-level", "warn"], subprocess.DEVNULL) as graph:
            while time.monotonic() - heard.get("sound", deadline) < _QUIET_SECONDS:
                listener.spin(0.1)
                if graph.poll() is not None or time.monotonic() > deadline:
                    raise SetupError(
                        "The graph gave no description: see its messages above, or run `segcap "
                        "doctor`."
                    )
    print()
    return heard


def run(arguments: argparse.Namespace, settings: Settings) -> int:
    Pipeline(settings).prepare()  # here, so that downloads show their progress
    arguments.out.mkdir(parents=True, exist_ok=True)
    if not settings.speech_dir and not has_speaker(settings.audio_device):
        _log.info("There is no audio device, so speech goes to WAV files.")
        settings = settings.updated({"speech_dir": str(arguments.out)})
    with tempfile.TemporaryDirectory(prefix="segcap-") as scratch:
        _log.info("Starting the node graph on the motorcycle scene.")
        played = {"play": str(write_sample(Path(scratch))), "loop": True, "controls": False}
        heard = _listen(settings.updated(played))
    scene, keyframe = from_message(heard["scene"], Scene), from_message(heard["keyframe"], Keyframe)
    save_pictures(
        arguments.out / "motorcycle",
        overlay(keyframe.color, keyframe.ids, scene.segments),
        plan(scene, settings.front_angle),
    )
    _log.info("The pictures are in %s.", arguments.out)
    return 0
