"""Says text aloud, or into a WAV file where there is no speaker. It can be stopped at once."""

import shutil
import subprocess
import sys
import tempfile
import time
import wave
from datetime import datetime
from pathlib import Path
from threading import Event

from platformdirs import user_cache_path

from segcap.errors import SetupError
from segcap.language import language
from segcap.settings import Settings

MAX_CHARACTERS = 4000
_ENGINE_SECONDS = 10.0
_FILES_KEPT = 50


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
        language(settings.lang).voice,
        str(settings.speech_rate),
        str(target),
    ]
    cause = _run(command, text, _ENGINE_SECONDS, stop)
    if not stop.is_set() and (cause or not target.exists()):
        raise SetupError(
            f"The speech engine failed ({cause or 'it wrote nothing'}): "
            "run `sudo apt install espeak-ng`."
        )


def duration(path: Path) -> float:
    with wave.open(str(path)) as sound:
        return float(sound.getnframes() / sound.getframerate())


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
        with wave.open(file.name, "w") as sound:
            sound.setparams((1, 2, 22050, 0, "NONE", ""))
            sound.writeframes(bytes(2000))
        play(Path(file.name), device)


def has_speaker(device: str) -> bool:
    try:
        play_silence(device)
    except SetupError:
        return False
    return True


def say(text: str, settings: Settings, stop: Event) -> Path | None:
    """Gives the file, if speech goes to files. That takes as long as speaking would."""
    with tempfile.TemporaryDirectory(prefix="segcap-") as scratch:
        sound = Path(scratch, f"speech-{datetime.now():%Y%m%d-%H%M%S-%f}.wav")
        synthesise(text, settings, sound, stop)
        if stop.is_set():
            return None
        if settings.speech_dir:
            kept = _keep(sound, Path(settings.speech_dir).expanduser())
            stop.wait(duration(kept))
            return kept
        try:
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
