"""The chance that a label is right, from what the networks say.

The weights are logistic regressions, fitted to the first halves of the NYU and COCO dev sets.
"""

import math

from scipy.special import expit, logit

from segcap import taxonomy
from segcap.segmentation.proposal import Detection

SURE = 0.8
"""From this chance on, a label is stated without a hedge."""
# For DETR's score, the region head's support, the mask's own certainty, and a constant.
_KNOWN_TO_BOTH = (0.1, 1.79, 11.57, -8.11)
_KNOWN_TO_DETR = (0.54, 0.3, 4.9, -5.0)
# For the region head's mean chance, the area, being scenery, and a constant.
_REGION = (1.33, -0.17, 0.55, -1.24)


def thing_evidence(detection: Detection, support: float) -> tuple[float, ...]:
    inside = detection.mask[detection.mask > 0.5]
    return (
        logit(min(detection.score, 0.9999)),
        math.log(support + 0.01),
        float(inside.mean()) if inside.size else 0.0,
        1.0,
    )


def region_evidence(label: taxonomy.Label, chance: float, area: float) -> tuple[float, ...]:
    return logit(min(chance, 0.99)), math.log(area), label.is_scenery, 1.0


def _weighed(weights: tuple[float, ...], evidence: tuple[float, ...]) -> float:
    return float(
        expit(sum(weight * value for weight, value in zip(weights, evidence, strict=True)))
    )


def is_known_to_both(label: str) -> bool:
    """The region head has seen few people, no cups, and monitors only as "some object"."""
    return taxonomy.region_class(label) not in ("person", "screen", taxonomy.UNNAMED)


def of_thing(detection: Detection, support: float) -> float:
    weights = _KNOWN_TO_BOTH if is_known_to_both(detection.label) else _KNOWN_TO_DETR
    return _weighed(weights, thing_evidence(detection, support))


def of_region(label: taxonomy.Label, chance: float, area: float) -> float:
    return _weighed(_REGION, region_evidence(label, chance, area))
