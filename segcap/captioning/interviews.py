"""What the language model is asked about a segment, and how the pixels check its answers."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from segcap import color, taxonomy
from segcap.arrays import Array
from segcap.captioning import vocabulary
from segcap.captioning.model import Interview, question
from segcap.scene import Attributes, Garment, Segment

_IS_NEUTRAL = np.isin(color.NAMES, ("black", "grey", "white"))
_SURE_GARMENT, _SURE_POSTURE, _SURE_MATERIAL, _SURE_KIND = 0.6, 0.85, 0.75, 0.8
_LEAST_NAME = 0.15
_LEAST_PATCHES = 4  # below this the model sees a blur
_LEGS_IN_VIEW = 2.3  # a person's height over their width


@dataclass(frozen=True)
class _ColorRule:
    """How the model's word is weighed against the pixels, and when a colour is safe to state."""

    model: float
    pixels: float
    neutrals: float  # black, grey and white are seen more often than people would name them
    least_belief: float
    least_share: float


# Skin, hair and folds fill a person's mask, and tyres and glass a vehicle's, so there the model
# leads. On other things it guesses, and the pixels lead.
_TOP = _ColorRule(1.0, 0.6, 0.3, 0.46, 0.03)
_BOTTOM = _ColorRule(0.6, 1.0, 0.6, 0.6, 0.3)
_PAINT = _ColorRule(0.8, 0.5, 0.15, 0.65, 0.1)
_SURFACE = _ColorRule(0.25, 1.5, 1.0, 0.55, 0.55)


@dataclass(frozen=True)
class Evidence:
    segment: Segment
    mask: Array
    colors: Array | None  # each pixel's, or None in a picture without colour

    def shares(self, top: float = 0, bottom: float = 1) -> Array:
        """The share of each colour in a band of the mask."""
        if self.colors is None:
            return np.zeros(len(color.NAMES))
        left, first, width, height = cv2.boundingRect(self.mask.view(np.uint8))
        band = np.s_[
            first + int(top * height) : first + int(bottom * height) + 1, left : left + width
        ]
        shares: Array = color.shares(self.colors[band], self.mask[band], 1)[0]
        return shares

    @property
    def is_legible(self) -> bool:
        return self.segment.area * 32**2 >= _LEAST_PATCHES


def _summed(words: Mapping[str, str], chances: Array) -> dict[str, float]:
    totals: defaultdict[str, float] = defaultdict(float)
    for meaning, chance in zip(words.values(), chances.tolist(), strict=True):
        totals[meaning] += chance
    return totals


def _choose(text: str, words: Mapping[str, str]) -> Interview[tuple[str, float]]:
    """The likeliest meaning among `words`, and its share of their chances."""
    totals = _summed(words, (yield text, list(words)))
    best = max(totals, key=totals.__getitem__)
    return best, totals[best] / (sum(totals.values()) + 1e-12)


def _color(text: str, shares: Array, rule: _ColorRule) -> Interview[tuple[str, bool]]:
    """The colour that model and pixels favour together, and whether it is safe to state."""
    totals = _summed(vocabulary.COLORS, (yield text, list(vocabulary.COLORS)))
    shares, prior = color.plausible(shares), np.where(_IS_NEUTRAL, rule.neutrals, 1)
    belief = (
        np.array([totals[name] + 1e-9 for name in color.NAMES]) ** rule.model
        * (shares + 0.02) ** rule.pixels
        * prior
    )
    best = int(belief.argmax())
    return color.NAMES[best], bool(
        belief[best] > rule.least_belief * belief.sum() and shares[best] > rule.least_share
    )


def _person(evidence: Evidence) -> Interview[Attributes]:
    opening = question("What is the person wearing?", "The person is wearing a")
    shade, stated = yield from _color(opening, evidence.shares(0.15, 0.6), _TOP)
    if not evidence.is_legible:
        return Attributes(clothing=(Garment("top", shade),) if stated else ())
    top, share = yield from _choose(f" {shade}", vocabulary.TOPS)
    name = top if share > _SURE_GARMENT else "shirt" if "shirt" in top else "top"
    clothing = [Garment(name, shade if stated else "")] if stated or name != "top" else []
    said = f" {top}"
    _, _, width, height = cv2.boundingRect(evidence.mask.view(np.uint8))
    if height > _LEGS_IN_VIEW * width and top not in ("dress", "robe", "suit"):
        shade, stated = yield from _color(f"{said} and", evidence.shares(0.6, 0.8), _BOTTOM)
        bottom, share = yield from _choose(f" {shade}", vocabulary.BOTTOMS)
        # The model says trousers for anything, so they must show a colour down to the shin.
        if bottom == "trousers":
            stated &= color.plausible(evidence.shares(0.75, 0.9))[color.NAMES.index(shade)] > 0.5
        if share > _SURE_GARMENT and (stated or bottom != "trousers"):
            clothing.append(Garment(bottom, shade if stated else ""))
        said = f" {bottom}"
    posture, share = yield from _choose(f"{said}. The person is", vocabulary.POSTURES)
    return Attributes(posture=posture if share > _SURE_POSTURE else "", clothing=tuple(clothing))


def _unlabelled(evidence: Evidence) -> Interview[Attributes]:
    words = vocabulary.UNLABELLED
    totals = _summed(
        words, (yield question("What is this object?", "The object is a"), list(words))
    )
    best = max(totals, key=totals.__getitem__)
    is_likely = evidence.is_legible and totals[best] > max(_LEAST_NAME, sum(totals.values()) / 2)
    return Attributes(name=best if is_likely else "", color=evidence.segment.color)


def _labelled(evidence: Evidence) -> Interview[Attributes]:
    label, shares = evidence.segment.label, evidence.shares()
    opening = question(f"What color is the {label}?", f"The {label} is")
    shade, stated = yield from _color(
        opening, shares, _PAINT if "vehicle" in taxonomy.find(label).is_a else _SURFACE
    )
    named = "" if label in color.COLORLESS else shade if stated else color.shade(shares)
    said, material, name = f" {shade}", "", ""
    if evidence.is_legible and any(
        label in labels for labels in vocabulary.STATED_MATERIALS.values()
    ):
        guess, share = yield from _choose(f"{said} and made of", vocabulary.MATERIALS)
        # The model takes all furniture for wood, so it must look like wood too.
        is_bare = (
            guess not in ("wood", "cardboard")
            or sum(shares[color.NAMES.index(n)] for n in color.WOODEN) > 0.5
        )
        if (
            share > _SURE_MATERIAL
            and is_bare
            and label in vocabulary.STATED_MATERIALS.get(guess, ())
        ):
            material, named = guess, "" if guess in ("wood", "cardboard") else named
        said = f" {guess}"
    if evidence.is_legible and label in vocabulary.KINDS:
        kind, share = yield from _choose(f"{said}. It is a", vocabulary.KINDS[label])
        name = kind if share > _SURE_KIND else ""
    return Attributes(name, named, material)


def interview(evidence: Evidence) -> Interview[Attributes]:
    label = evidence.segment.label
    return (
        _person if label == "person" else _unlabelled if label == taxonomy.UNNAMED else _labelled
    )(evidence)
