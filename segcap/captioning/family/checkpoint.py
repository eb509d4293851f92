"""A trained captioner on disk: safetensors, so loading one runs no code."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from safetensors import SafetensorError, safe_open

from segcap.captioning.family.design import Design
from segcap.errors import InputError

FORMAT_VERSION = "1"
SHIPPED = Path(__file__).with_name("trained")
SHIPPED_REGIONS = SHIPPED / "head2.safetensors"
SHIPPED_WHOLE = {
    "en": SHIPPED / "resnet-lstm.safetensors",
    "hi": SHIPPED / "hindi-merge.safetensors",
}


@dataclass(frozen=True)
class Card:
    """All that a checkpoint holds besides its weights."""

    design: Design
    words: tuple[str, ...]
    shape: tuple[int, int]  # of the encoder's features for one region: bins, channels
    lang: str = "en"
    neutral: bool = False  # its words for people pass the same filter as our own captions
    baseline: str = ""  # the training caption that scores best whatever the picture
    terms: str = ""  # of its training data
    labels: tuple[str, ...] = ()  # that the segmenter gave to the drawn shapes, if there were any

    def metadata(self) -> dict[str, str]:
        card = TypeAdapter(Card).dump_json(self).decode()
        return {"format_version": FORMAT_VERSION, "terms": self.terms, "captioner": card}


def read_card(path: Path) -> Card:
    try:
        with safe_open(path, "numpy") as file:
            metadata: dict[str, Any] = file.metadata() or {}
    except (OSError, SafetensorError) as error:
        raise InputError(f"{path} is not a checkpoint from `segcap train`: {error}.") from error
    if "captioner" in metadata and metadata.get("format_version") != FORMAT_VERSION:
        raise InputError(
            f"{path} has format {metadata.get('format_version')}, "
            f"and this release reads format {FORMAT_VERSION}."
        )
    try:
        return TypeAdapter(Card).validate_python(json.loads(metadata["captioner"]))
    except (KeyError, ValueError) as error:
        raise InputError(f"{path} holds weights, but not a captioner's.") from error
