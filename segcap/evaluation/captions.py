"""Scores of captions that need no judge: whether they say anything, and whether they hold still."""

from collections import Counter

import cv2
import numpy as np

from segcap.arrays import Array
from segcap.captioning.captioner import Captioner
from segcap.evaluation.tally import Tally
from segcap.scene import Attributes, Keyframe, Scene, Segment

_SHIFT = 0.1


def score_content(tally: Tally, scene: Scene) -> None:
    """Over the segments that a listener may hear of."""
    spoken = [s for s in scene.segments if s.sure and s.area > 0.01 and s.caption_age is not None]
    tally.share(
        "captions that only repeat the label", [s.attributes == Attributes() for s in spoken]
    )
    people = Counter(s.caption for s in spoken if s.label == "person")
    tally.share(
        "people whose caption is another's in the frame",
        [count > 1 for count in people.values() for _ in range(count)],
    )


def _claims(attributes: Attributes) -> dict[str, str]:
    claims = {
        "name": attributes.name,
        "color": attributes.color,
        "material": attributes.material,
        "posture": attributes.posture,
    }
    for index, garment in enumerate(attributes.clothing):
        claims |= {f"garment {index}": garment.name, f"colour {index}": garment.color}
    return {slot: value for slot, value in claims.items() if value}


def _shifted(mask: Array, angle: float) -> Array:
    _, _, width, height = cv2.boundingRect(mask.view(np.uint8))
    shift = np.array(
        [[1, 0, _SHIFT * width * np.cos(angle)], [0, 1, _SHIFT * height * np.sin(angle)]]
    )
    moved: Array = (
        cv2.warpAffine(mask.view(np.uint8), shift, mask.shape[::-1], flags=cv2.INTER_NEAREST) > 0
    )
    return moved


def score_steadiness(
    tally: Tally, captioner: Captioner, keyframe: Keyframe, segments: list[Segment]
) -> None:
    """Caption each segment again with its mask moved by a tenth of its size, any way."""
    random = np.random.default_rng(len(segments))
    masks = [keyframe.ids == segment.id for segment in segments]
    moved = [_shifted(mask, random.uniform(0, 2 * np.pi)) for mask in masks]
    both = captioner.attributes(
        keyframe.color,
        segments * 2,
        masks + [m if m.any() else o for m, o in zip(moved, masks, strict=True)],
    )
    pairs = [
        (_claims(before), _claims(after))
        for before, after in zip(both, both[len(segments) :], strict=False)
    ]
    tally.share(
        "captions unchanged when the mask moves 10%", [before == after for before, after in pairs]
    )
    tally.share(
        "captions not contradicted when the mask moves 10%",
        [
            all(after.get(slot, value) == value for slot, value in before.items())
            for before, after in pairs
        ],
    )
