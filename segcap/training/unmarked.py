"""What a user left unmarked, as examples of saying nothing. Else a wall would be "the prince"."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from tqdm import tqdm

from segcap.arrays import resize_map, size_of, window
from segcap.captioning.family.views import Area
from segcap.datasets.captioned import Captioned
from segcap.frame import Frame
from segcap.segmentation.segmenter import Segmenter
from segcap.settings import Settings

_MOST = 8
_LEAST_AREA = 0.004


def _with_unmarked(
    source: Captioned, segmenter: Segmenter, seed: int, labels: set[str]
) -> Captioned:
    found = segmenter(Frame(source.read()))
    marked = np.zeros(found.slots.shape, bool)
    for area in source.areas:
        part = marked[window(area.box, size_of(marked))]
        if area.mask is not None and part.size:
            part |= resize_map(area.mask.view(np.uint8), size_of(part)).view(bool)
    blank = []
    for slot, segment in enumerate(found.segments, 1):
        if marked[mask := found.slots == slot].mean() >= 0.5:
            labels.add(segment.label)
        elif segment.area > _LEAST_AREA:
            blank.append(Area.of(mask))
    blank = [blank[index] for index in np.random.default_rng(seed).permutation(len(blank))[:_MOST]]
    return replace(
        source, areas=(*source.areas, *blank), captions=source.captions + (("",),) * len(blank)
    )


def with_unmarked(
    pictures: Sequence[Captioned], settings: Settings
) -> tuple[list[Captioned], set[str]]:
    """Also gives the labels of what was marked. Boxes and whole pictures stay as they are."""
    labels: set[str] = set()
    if all(picture.areas[0].mask is None for picture in pictures):
        return list(pictures), labels
    segmenter = Segmenter(settings.updated({"stage": "", "cast": ""}))
    return [
        each if each.areas[0].mask is None else _with_unmarked(each, segmenter, seed, labels)
        for seed, each in enumerate(tqdm(pictures, "Segmenting", leave=False, disable=None))
    ], labels
