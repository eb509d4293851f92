"""Scores of segments against true masks: classes, names, things, and where they are."""

import math

import numpy as np
import torch
from skimage.measure import label as connected_parts
from sklearn.metrics import confusion_matrix
from sklearn.metrics.cluster import contingency_matrix
from torchmetrics.detection import PanopticQuality

from segcap import taxonomy
from segcap.arrays import Array, resize_map, size_of
from segcap.cloud.points import back_project
from segcap.datasets.labelled import NYU_CLASSES, Labelled
from segcap.evaluation.tally import Tally
from segcap.frame import Frame
from segcap.scene import Scene

_NOTABLE_SHARE = 0.02
_COCO_THINGS = 90
_NEAR_DEGREES = 5


def per_pixel(ids: Array, values: dict[int, int]) -> Array:
    table = np.zeros(int(max(ids.max(), *values, 0)) + 1, np.int64)
    table[list(values)] = list(values.values())
    return table[ids]


def _nyu_class(label: str) -> int:
    """Things that NYU has no class for are its "other prop"."""
    found = taxonomy.find(label)
    if names := found.dataset_names.get("nyu40"):
        return NYU_CLASSES.index(names[0]) + 1
    return 39 if "furniture" in found.is_a else 40


def score_classes(tally: Tally, scene: Scene, ids: Array, truth: Array) -> None:
    """Pixels that are unlabelled, or "other prop", are outside classes 1-39 and are left out."""
    classes = {segment.id: _nyu_class(segment.label) for segment in scene.segments}
    table = confusion_matrix(
        truth[::2, ::2].ravel(), per_pixel(ids, classes)[::2, ::2].ravel(), labels=range(41)
    )
    for measure, rows in (
        ("mIoU, classes 1-39", table[1:40]),
        ("mIoU, counting pixels of other props against us", table[1:]),
    ):
        hits = table.diagonal()[1:40]
        tally.ratio(measure, hits, table[1:40].sum(1) + rows.sum(0)[1:40] - hits)
    right, named = [], set()
    for segment in scene.segments:
        under = np.bincount(truth[ids == segment.id], minlength=41)
        if segment.sure and segment.label not in taxonomy.VAGUE and under[1:].sum() > under[0]:
            right.append(bool(under[1:].argmax() + 1 == classes[segment.id]))
            named |= {classes[segment.id]} if right[-1] else set()
    tally.share("labels stated without a hedge that are right", right)
    # Classes 38 to 40 are "other", which is no name.
    notable = (
        np.flatnonzero(np.bincount(truth.ravel(), minlength=41)[1:38] > _NOTABLE_SHARE * truth.size)
        + 1
    )
    tally.share("classes covering over 2% that are so named", [index in named for index in notable])


def score_things(tally: Tally, scene: Scene, ids: Array, sample: Labelled) -> None:
    """Panoptic quality over COCO's things. All else counts as one kind of stuff."""
    truth, stuff = sample.read_ids(), _COCO_THINGS + 1
    categories = {taxonomy.find(name).name: category for name, category in sample.things.items()}
    found = {s.id: categories.get(s.label, stuff) if s.is_thing else stuff for s in scene.segments}
    found_kinds = per_pixel(ids, found | {0: stuff})
    keys, numbers = np.unique(truth, return_inverse=True)
    segments = [sample.segments.get(int(key)) for key in keys]
    numbers = numbers.reshape(truth.shape)
    true_kinds = np.array(
        [0 if not s else s.category if s.is_instance else stuff for s in segments]
    )[numbers]
    # As in COCO's own scoring, a crowd excuses only detections of its class.
    crowd = np.array([bool(s and s.is_crowd) for s in segments])[numbers]
    true_kinds = np.where(crowd, np.where(found_kinds == true_kinds, 0, stuff), true_kinds)
    metric = PanopticQuality(set(range(1, stuff)), {stuff})
    metric.update(
        torch.from_numpy(np.dstack([found_kinds, ids]))[None],
        torch.from_numpy(np.dstack([true_kinds, numbers]))[None],
    )
    hits = metric.iou_sum.numpy()[:_COCO_THINGS]
    totals = (
        metric.true_positives + (metric.false_positives + metric.false_negatives) / 2
    ).numpy()[:_COCO_THINGS]
    tally.ratio("things PQ, pooled over classes", hits.sum(), totals.sum())
    tally.ratio("things PQ, mean over classes", hits, totals)


def matches(
    ids: Array, truth: Array, least: float = 0.5, *, unlabelled_is_void: bool = True
) -> dict[int, int]:
    """For each true id, the segment whose IoU with it is over `least`."""
    shared = contingency_matrix(truth.ravel(), ids.ravel())
    true_ids, found_ids = np.unique(truth), np.unique(ids)
    union = (
        shared.sum(1, keepdims=True)
        + shared[(true_ids > 0) | (not unlabelled_is_void)].sum(0)
        - shared
    )
    pairs = np.argwhere(shared > least * union)
    return {
        int(true_ids[row]): int(found_ids[column])
        for row, column in pairs
        if true_ids[row] and found_ids[column]
    }


def by_connected_part(classes: Array) -> Array:
    parts: Array = connected_parts(classes, connectivity=1)
    return parts


def score_places(
    tally: Tally, scene: Scene, ids: Array, frame: Frame, truth: Array, front_degrees: float
) -> None:
    """The truth is the plain mean of a true mask's points."""
    if frame.depth is None or frame.camera is None:
        return
    points = back_project(resize_map(frame.depth, size_of(truth)), frame.camera)
    segments = {segment.id: segment for segment in scene.segments}
    directions, distances = [], []
    near_misses = []
    for true_id, found_id in matches(ids, truth).items():
        own, segment = points[(truth == true_id) & (points[..., 2] > 0)], segments[found_id]
        if len(own):
            forward, left, up = scene.conditions.viewpoint.undo(own.mean(0, dtype=float))
            degrees = math.degrees(math.atan2(left, forward))
            directions.append(
                segment.direction
                == ("front" if abs(degrees) <= front_degrees else "left" if left > 0 else "right")
            )
            near_misses.append(abs(math.degrees(segment.azimuth or 0) - degrees) <= _NEAR_DEGREES)
            distances.append(
                abs((segment.distance or 0) / math.hypot(forward, left, up) - 1) <= 0.1
            )
    tally.share("direction right", directions)
    either = [right or near for right, near in zip(directions, near_misses, strict=True)]
    tally.share(f"direction right, or within {_NEAR_DEGREES} degrees", either)
    tally.share("distance within 10%", distances)
