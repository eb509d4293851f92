"""Puts the cast's names to people by what they wear, and no name where there is doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from segcap import color
from segcap.arrays import Array, fit_within, resize_map, resize_picture, size_of
from segcap.cast import Cast
from segcap.errors import InputError
from segcap.image_files import read_color
from segcap.runtime.network import Network
from segcap.segmentation.backbone import relit
from segcap.segmentation.panoptic import working_size
from segcap.segmentation.proposal import Proposal, Proposer

_CROP, _MOST_SIDE = (70, 140), 960
_BANDS = ((0.15, 0.55), (0.55, 0.9))  # of a figure's height: the body, and the legs
# Each is passed by few pairs of strangers, and a match must pass both.
_SAME_CUT, _SAME_COLORS = 0.74, 0.84
_FAR_PIXELS = 70
_LEAD = 0.04
_LEAST_SHARE = 0.45  # of a band, for the colour that a description gives it


@dataclass(frozen=True)
class Costume:
    cut: Array  # DINOv2's features: shape and pattern
    colors: Array  # each band's share of each colour

    def likeness(self, other: "Costume") -> tuple[float, float]:
        own, theirs = (color.plausible(each.colors.T).T for each in (self, other))
        shared = np.sqrt(own * theirs).sum(1) / np.sqrt(own.sum(1) * theirs.sum(1) + 1e-6)
        return float(self.cut @ other.cut), float(shared.min())


def costumes(features: Network, picture: Array, masks: Sequence[Array]) -> list[Costume]:
    size = fit_within(size_of(picture), min(_MOST_SIDE, max(picture.shape)))
    picture = relit(resize_picture(picture, size))
    names, found = color.name_pixels(picture), []
    for mask in masks:
        whole = resize_map(mask.view(np.uint8), size)
        if not whole.any():  # lost in shrinking
            whole[0, 0] = 1
        x, y, width, height = cv2.boundingRect(whole)
        box = np.s_[y : y + height, x : x + width]
        inside = resize_map(whole[box], _CROP)
        figure = np.where(inside[..., None], resize_picture(picture[box], _CROP), np.uint8(124))
        [patches] = features(figure)
        weights = cv2.resize(
            inside.astype(np.float32), patches.shape[:1:-1], None, 0, 0, cv2.INTER_AREA
        )
        cut = (patches[0, patches.shape[1] // 2 :] * weights).sum((1, 2))
        colors = np.zeros((len(_BANDS), len(color.NAMES)))
        if names is not None:
            for row, (top, bottom) in zip(colors, _BANDS, strict=True):
                band = np.s_[int(top * height) : int(bottom * height) + 1]
                row[:] = color.shares(names[box][band], whole[box][band], 1)[0]
        found.append(Costume(cut / (np.linalg.norm(cut) + 1e-6), colors))
    return found


def _by_photo(seen: Costume, known: Costume) -> float:
    cut, colors = seen.likeness(known)
    return (cut + colors) / 2 if cut > _SAME_CUT and colors > _SAME_COLORS else 0.0


def _by_description(seen: Costume, wanted: Sequence[str]) -> float:
    """Always less than a photo's match, which is the better evidence."""
    body, legs = (color.NAMES.index(name) for name in (wanted[0], wanted[-1]))
    shares = [seen.colors[0, body], *([seen.colors[1, legs]] if len(wanted) > 1 else [])]
    return 0.5 + 0.1 * (len(wanted) > 1) if min(shares) > _LEAST_SHARE else 0.0


class Casting:
    def __init__(self, cast: Cast, features: Network, propose: Proposer) -> None:
        self._features = features
        self._photos = [
            (character.name, costume)
            for character in cast.cast
            for photo in character.photos
            for costume in self._portrait(photo, propose)
        ]
        self._described = [(c.name, color.named_in(text)) for c in cast.cast for text in c.wears]
        self._names = list(dict.fromkeys(character.name for character in cast.cast))

    def _portrait(self, name: str, propose: Proposer) -> list[Costume]:
        """As the photo shows it, and as it would look from far away."""
        picture = read_color(Path(name), f"The cast photo {name}")
        found = propose(picture, working_size(size_of(picture)))
        masks = [found.slots == n for n, s in enumerate(found.segments, 1) if s.label == "person"]
        masks = sorted(filter(np.any, masks), key=lambda mask: -mask.sum())
        if not masks or (len(masks) > 1 and masks[1].sum() > masks[0].sum() / 2):
            shown = "several people" if masks else "nobody"
            raise InputError(
                f"The cast photo {name} shows {shown}: it must show one, head to foot."
            )
        far = round(_FAR_PIXELS * max(masks[0].shape) / masks[0].any(1).sum())
        small = resize_picture(picture, fit_within(size_of(picture), far))
        return [costumes(self._features, each, masks[:1])[0] for each in (picture, small)]

    def named(self, picture: Array, proposal: Proposal) -> Proposal:
        slots, segments = proposal.slots, proposal.segments
        people = [
            i for i, s in enumerate(segments) if s.label == "person" and (slots == i + 1).any()
        ]
        if not people:
            return proposal
        fits = np.zeros((len(people), len(self._names)))
        seen = costumes(self._features, picture, [slots == index + 1 for index in people])
        for row, costume in zip(fits, seen, strict=True):
            for name, fit in [
                *((name, _by_photo(costume, known)) for name, known in self._photos),
                *((name, _by_description(costume, wanted)) for name, wanted in self._described),
            ]:
                row[self._names.index(name)] = max(fit, row[self._names.index(name)])
        named = list(segments)
        for row, column in zip(*fits.nonzero(), strict=True):
            rivals = [*np.delete(fits[row], column), *np.delete(fits[:, column], row), 0]
            if fits[row, column] > max(rivals) + _LEAD:
                named[people[row]] = replace(segments[people[row]], name=self._names[column])
        return Proposal(slots, named)
