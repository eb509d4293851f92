"""Says text aloud, or into a WAV file where there is no speaker. It can be stopped at once."""

import shutil
import subprocess
import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path
from threading import Event

import numpy as np
from platformdirs import user_cache_path

from segcap.errors import SetupError
from segcap.language import language
from segcap.narration.waves import duration, tone, write_sound
from segcap.settings import Settings

MAX_CHARACTERS = 4000
_ENGINE_SECONDS = 10.0
_FILES_KEPT = 50
_ROAMING = ("", "default", "pulse", "pipewire", "jack")  # these go to whatever output is left


def _run(command: list[str], text: str, seconds: float, stop: Event) -> str:
    """Run a program until it ends or `stop` is set. Gives the cause of any failure."""
    deadline, data = time.monotonic() + seconds, text.encode() or None
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as process:
        while not stop.is_set() and time.monotonic() < deadline:
            try:
                _, errors = process.communicate(data, timeout=0.02)
            except subprocess.TimeoutExpired:
                data = None
            else:
                lines = errors.decode(errors="replace").strip().splitlines() or ["no reason given"]
                return lines[-1].rstrip(".") if process.returncode else ""
        process.kill()
    return "" if stop.is_set() else f"it hung for {seconds:.0f} seconds"


def synthesise(text: str, settings: Settings, target: Path, stop: Event | None = None) -> None:
    if len(text) > MAX_CHARACTERS:
        raise SetupError(
            f"An utterance of {len(text)} characters is over the limit of {MAX_CHARACTERS}."
        )
    stop = stop or Event()
    script = str(Path(__file__).with_name("synthesis.py"))
    command = [
        sys.executable,
        script,
        "+".join(filter(None, [language(settings.lang).voice, settings.voice])),
        str(settings.speech_rate),
        str(target),
    ]
    cause = _run(command, text, _ENGINE_SECONDS, stop)
    if not stop.is_set() and (cause or not target.exists()):
        raise SetupError(
            f"The speech engine failed ({cause or 'it wrote nothing'}): "
            "run `sudo apt install espeak-ng`."
        )


def play(path: Path, device: str, stop: Event | None = None) -> None:
    if not shutil.which("aplay"):
        raise SetupError("aplay is not installed: run `sudo apt install alsa-utils`.")
    if cause := _run(
        ["aplay", "-q", f"--device={device}", str(path)], "", duration(path) + 5, stop or Event()
    ):
        raise SetupError(
            f"The audio device '{device}' cannot play ({cause}): "
            "`aplay -L` lists those for audio_device."
        )


def play_silence(device: str) -> None:
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        write_sound(Path(file.name), np.zeros(1000, np.int16))
        play(Path(file.name), device)


def has_speaker(device: str) -> bool:
    try:
        play_silence(device)
    except SetupError:
        return False
    return True


def _check_device(settings: Settings) -> None:
    if settings.stage and settings.audio_device.partition(":")[0].lower() in _ROAMING:
        raise SetupError(
            f"The audio device '{settings.audio_device}' would switch to a loudspeaker if the "
            "earphones went away, so in a theatre we are silent on it: "
            "set audio_device to the earphones' own name from `aplay -L`."
        )


def say(text: str, settings: Settings, stop: Event) -> Path | None:
    """No text is the tone. If speech goes to files, gives the file, once it would have ended."""
    with tempfile.TemporaryDirectory(prefix="segcap-") as scratch:
        sound = Path(scratch, f"speech-{datetime.now():%Y%m%d-%H%M%S-%f}.wav")
        if text:
            synthesise(text, settings, sound, stop)
        else:
            write_sound(sound, tone())
        if stop.is_set():
            return None
        if settings.speech_dir:
            kept = _keep(sound, Path(settings.speech_dir).expanduser())
            stop.wait(duration(kept))
            return kept
        try:
            _check_device(settings)
            play(sound, settings.audio_device, stop)
        except SetupError as error:
            unheard = _keep(sound, user_cache_path("segcap") / "speech").parent
            for old in sorted(unheard.glob("speech-*.wav"))[:-_FILES_KEPT]:
                old.unlink(missing_ok=True)
            raise SetupError(f"{error} Speech is saved in {unheard}.") from error
    return None


def _keep(sound: Path, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(sound, folder))
