"""An audio description's files: WebVTT cues, a WAV in step with the recording, and a report."""

import base64
import html
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from jinja2 import Environment, PackageLoader
from PIL import Image

from segcap.arrays import Array
from segcap.narration import waves
from segcap.narration.soundtrack import Cue

FILES = ("description.vtt", "description.wav", "report.html")


@dataclass(frozen=True)
class Moment:
    """What the report shows of one frame."""

    text: str
    picture: str
    plan: str


def embedded(picture: Array) -> str:
    image, packed = Image.fromarray(picture), io.BytesIO()
    image.thumbnail((640, 640))
    image.save(packed, "JPEG", quality=75)
    return f"data:image/jpeg;base64,{base64.b64encode(packed.getvalue()).decode()}"


def _clock(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"


def write_cues(cues: Sequence[Cue], path: Path) -> None:
    blocks = [
        f"{_clock(cue.start)} --> {_clock(cue.end)}\n"
        f"{html.escape(' '.join(cue.text.split()), False)}\n"
        for cue in cues
        if cue.text
    ]
    path.write_text("\n".join(["WEBVTT\n", *blocks]), "utf-8")


def write_track(cues: Sequence[Cue], seconds: float, path: Path) -> None:
    with waves.open_sound(path) as track:
        for start, sound in [*((c.start, c.sound) for c in cues), (seconds, np.zeros(0, np.int16))]:
            while (silence := round(start * waves.RATE) - track.tell()) > 0:
                track.writeframes(bytes(2 * min(silence, 1 << 20)))
            track.writeframes(sound.tobytes())


def write_report(
    cues: Sequence[Cue], moments: Mapping[float, Moment], about: Mapping[str, str], path: Path
) -> None:
    """`moments` are by the start of the cue that they go with."""
    environment = Environment(loader=PackageLoader("segcap.outputs", "."), autoescape=True)
    environment.filters["clock"] = lambda seconds: _clock(seconds).removeprefix("00:")[:-2]
    page = environment.get_template("report.html").render(cues=cues, moments=moments, **about)
    path.write_text(page, "utf-8")
