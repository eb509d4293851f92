"""Names the colours of pixels as people do, allowing for the light that they are seen in."""

import re
from functools import cache

import cv2
import numpy as np

from segcap.arrays import Array

NAMES = (
    "black",
    "grey",
    "white",
    "red",
    "orange",
    "brown",
    "beige",
    "yellow",
    "green",
    "blue",
    "purple",
    "pink",
)
_SHADES = {
    "gray": "grey",
    "silver": "grey",
    "navy": "blue",
    "tan": "beige",
    "khaki": "beige",
    "cream": "beige",
    "maroon": "red",
    "gold": "yellow",
    "violet": "purple",
}
WOODEN = ("brown", "beige", "orange")
COLORLESS = ("person", "window", "mirror", "screen", "picture")
"""A person is not a colour, and a pane or a screen has only that of what it shows."""
_KIN = (
    "white grey, grey black, white beige, beige brown, beige yellow, brown orange, orange red, "
    "red pink, purple blue"
)
_BITS = 5
_MONO_SPREAD = 3
_DOMINANT = 0.65


def _name(lightness: Array, chroma: Array, hue: Array) -> Array:
    """Borders in CIE LCh. Warm tints need more chroma to count, since lamps lend them to all."""

    def within(low: float, high: float) -> Array:
        inside: Array = (hue - low) % 360 < (high - low) % 360
        return inside

    neutral = chroma < np.where(within(20, 125), 13, 11) * np.minimum(0.7 + lightness / 150, 1)
    rules = [
        ("black", (lightness < 7) | (lightness < 18) & (chroma < 12) | neutral & (lightness < 28)),
        ("white", (lightness > 68) & (neutral | (chroma < 15) & within(60, 110))),
        ("grey", neutral),
        ("pink", within(325, 38) & (lightness > 56) | within(325, 8) & (lightness > 36)),
        ("red", within(350, 25) | within(25, 47) & (chroma > hue - 4)),
        ("orange", within(36, 75) & (chroma > 45) & (lightness > 45)),
        ("yellow", within(75, 106) & (chroma > 36) & (lightness > 52)),
        ("beige", within(25, 104) & (lightness > 58)),
        ("brown", within(25, 100)),
        ("green", within(100, 195)),
        ("blue", within(195, 303)),
    ]
    return np.select(
        [where for _, where in rules],
        [NAMES.index(name) for name, _ in rules],
        NAMES.index("purple"),
    )


@cache
def _table() -> Array:
    levels = (
        np.indices((1 << _BITS,) * 3, np.float32).reshape(3, 1, -1).transpose(1, 2, 0) + 0.5
    ) / (1 << _BITS)
    lightness, a, b = cv2.cvtColor(np.ascontiguousarray(levels), cv2.COLOR_RGB2Lab)[0].T
    return _name(lightness, np.hypot(a, b), np.degrees(np.arctan2(b, a)) % 360).astype(np.uint8)


def name_pixels(picture: Array) -> Array | None:
    """Each pixel's index in `NAMES`. None if the picture has no colour to speak of."""
    sample = picture[::4, ::4].reshape(-1, 3).astype(np.float32)
    top, bottom = sample.max(1), sample.min(1)
    if np.quantile(top - bottom, 0.999) <= _MONO_SPREAD:
        return None
    # The brightest of the paler pixels are taken for white, as the eye takes them.
    pale = sample[(bottom > 0.5 * top) & (top < 250)]
    gains = np.ones(3)
    if len(pale) > len(sample) // 20:
        white = pale[pale.sum(1) >= np.quantile(pale.sum(1), 0.9)].mean(0) + 1
        gains = (white.mean() / white) ** 0.6
    # Windows and lamps are burnt out, and say nothing of how well the room is lit.
    gains *= np.clip(225 / (np.quantile(np.where(top < 245, top, 0), 0.98) + 1), 1, 2.5)
    levels: Array = cv2.transform(picture, np.diag(gains))
    red, green, blue = np.moveaxis(levels >> (8 - _BITS), -1, 0)
    names: Array = _table().take((red.astype(np.uint16) << _BITS | green) << _BITS | blue)
    return names


def shares(names: Array, slots: Array, count: int) -> Array:
    """For slots 1..`count`, the share of their pixels in each colour."""
    tally = np.bincount(
        (slots.astype(np.uint16) * len(NAMES) + names).ravel(), minlength=(count + 1) * len(NAMES)
    )
    tally = tally.reshape(-1, len(NAMES))[1 : count + 1]
    result: Array = tally / np.maximum(tally.sum(1, keepdims=True), 1)
    return result


@cache
def _kinship() -> Array:
    table = np.eye(len(NAMES))
    for pair in _KIN.split(", "):
        one, other = map(NAMES.index, pair.split())
        table[one, other] = table[other, one] = 0.3
    return table


def plausible(share: Array) -> Array:
    """Each colour's share, with part of those that shade or light would turn it into."""
    spread: Array = _kinship() @ share
    return spread


def dominant(share: Array) -> str:
    """The colour that most of a thing is, or nothing."""
    return NAMES[int(share.argmax())] if share.max() > _DOMINANT else ""


def shade(share: Array) -> str:
    """Dark or pale, for a thing whose colour is lost between neighbours like white and grey."""
    black, grey, white, beige = (
        share[NAMES.index(name)] for name in ("black", "grey", "white", "beige")
    )
    if black > 0.45 and white + beige < 0.1:
        return "dark"
    return "pale" if white + beige > 0.4 and white + beige + grey > 0.8 else ""


def named(word: str) -> str:
    """The basic colour that a word stands for, or nothing."""
    return word if word in NAMES else _SHADES.get(word, "")


def named_in(text: str) -> list[str]:
    return list(filter(None, map(named, re.findall("[a-z]+", text.lower()))))
