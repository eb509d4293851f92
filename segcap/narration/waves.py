"""WAV files, in the speech engine's format: 16-bit mono."""

import wave
from pathlib import Path

import numpy as np

from segcap.arrays import Array

RATE = 22050


def open_sound(path: Path) -> wave.Wave_write:
    sound = wave.open(str(path), "w")  # noqa: SIM115 - the caller closes it
    sound.setparams((1, 2, RATE, 0, "NONE", ""))
    return sound


def write_sound(path: Path, samples: Array) -> None:
    with open_sound(path) as sound:
        sound.writeframes(samples.tobytes())


def read_sound(path: Path) -> Array:
    """Without the silence at its end."""
    with wave.open(str(path)) as sound:
        return np.trim_zeros(np.frombuffer(sound.readframes(sound.getnframes()), np.int16), "b")


def duration(path: Path) -> float:
    with wave.open(str(path)) as sound:
        return float(sound.getnframes() / sound.getframerate())


def tone() -> Array:
    """Two soft, rising notes, a fifth of a second in all."""
    times = np.arange(RATE // 10) / RATE
    notes = [np.sin(2 * np.pi * pitch * times) * np.hanning(len(times)) for pitch in (660, 880)]
    return (8000 * np.concatenate(notes)).astype(np.int16)
