"""What the pixels show of a segment, and how that is weighed against any model's word."""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from segcap import color, taxonomy
from segcap.arrays import Array
from segcap.captioning import vocabulary
from segcap.scene import Segment

_IS_NEUTRAL = np.isin(color.NAMES, ("black", "grey", "white"))
_LEAST_PATCHES = 4  # below this a model sees a blur
_LEGS_IN_VIEW = 2.3  # a person's height over their width
BODY, LEGS = (0.15, 0.6), (0.6, 0.8)
BARE = ("wood", "cardboard")
"""Materials that say their own colour."""


@dataclass(frozen=True)
class ColorRule:
    """How the model's word is weighed against the pixels, and when a colour is safe to state."""

    model: float
    pixels: float
    neutrals: float  # black, grey and white are seen more often than people would name them
    least_belief: float
    least_share: float

    def weigh(self, chances: Mapping[str, float], shares: Array) -> tuple[str, bool]:
        """The colour that model and pixels favour together, and whether it is safe to state."""
        shares, prior = color.plausible(shares), np.where(_IS_NEUTRAL, self.neutrals, 1)
        said = np.array([chances[name] + 1e-9 for name in color.NAMES])
        belief = said**self.model * (shares + 0.02) ** self.pixels * prior
        best = int(belief.argmax())
        is_safe = (
            belief[best] > self.least_belief * belief.sum() and shares[best] > self.least_share
        )
        return color.NAMES[best], bool(is_safe)


# Skin, hair and folds fill a person's mask, and tyres and glass a vehicle's, so there the model
# leads. On other things it guesses, and the pixels lead.
TOP = ColorRule(1.0, 0.6, 0.3, 0.46, 0.03)
BOTTOM = ColorRule(0.6, 1.0, 0.6, 0.6, 0.3)
_PAINT = ColorRule(0.8, 0.5, 0.15, 0.65, 0.1)
_SURFACE = ColorRule(0.25, 1.5, 1.0, 0.55, 0.55)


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

    @property
    def shows_legs(self) -> bool:
        _, _, width, height = cv2.boundingRect(self.mask.view(np.uint8))
        return height > _LEGS_IN_VIEW * width

    def surface_color(self, chances: Mapping[str, float]) -> tuple[str, str]:
        """A thing's likeliest colour, and what may be said of it: that, a shade, or nothing."""
        label, shares = self.segment.label, self.shares()
        rule = _PAINT if "vehicle" in taxonomy.find(label).is_a else _SURFACE
        shade, stated = rule.weigh(chances, shares)
        return shade, "" if label in color.COLORLESS else shade if stated else color.shade(shares)

    def may_be_made_of(self, material: str) -> bool:
        """Models take all furniture for wood, so it must look like wood too."""
        wooden = sum(self.shares()[color.NAMES.index(name)] for name in color.WOODEN)
        is_stated = self.segment.label in vocabulary.STATED_MATERIALS.get(material, ())
        return is_stated and (material not in BARE or wooden > 0.5)
