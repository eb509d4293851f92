"""Boxes with phrases that people wrote, a photo to a line (the Flickr30k Entities layout)."""

import json
from dataclasses import dataclass
from pathlib import Path

from segcap import color
from segcap.errors import InputError
from segcap.textfiles import read_text


@dataclass(frozen=True)
class Outfit:
    """A photo of one person, and the colours that people gave their clothes."""

    picture: Path
    colors: frozenset[str]


def read_outfits(path: Path) -> list[Outfit]:
    outfits = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        try:
            photo = json.loads(line) if line.strip() else {"regions": []}
            boxes = {
                tuple(box) for r in photo["regions"] if r["type"] == "people" for box in r["boxes"]
            }
            phrases = " ".join(
                text for r in photo["regions"] if "clothing" in r["type"] for text in r["phrases"]
            )
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"Line {number} of {path} is not a photo with regions.") from error
        colors = frozenset(color.named_in(phrases))
        if len(boxes) == 1 and colors:
            outfits.append(Outfit(path.parent.parent / photo["image"], colors))
    return outfits
