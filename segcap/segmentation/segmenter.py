"""The keyframe stage: a model's proposal, corrected by depth and measured for colour."""

from dataclasses import replace

import cv2
import numpy as np

from segcap import color, taxonomy
from segcap.arrays import Array, resize_map, resize_picture, size_of, slot_areas, turn
from segcap.cast import read_cast
from segcap.frame import Frame
from segcap.scene import Segment
from segcap.segmentation.assembled import AssembledSegmenter
from segcap.segmentation.backbone import load_features
from segcap.segmentation.costumes import Casting
from segcap.segmentation.hub_segmenter import HubSegmenter
from segcap.segmentation.likenesses import without_likenesses
from segcap.segmentation.panoptic import Panoptic, measured, working_size
from segcap.segmentation.proposal import Proposal, Proposer
from segcap.segmentation.shapes import with_shapes
from segcap.segmentation.stage import Stage
from segcap.settings import Settings

_LEAST_PIXELS = 8


class Segmenter:
    def __init__(self, settings: Settings, proposer: Proposer | None = None) -> None:
        self.settings = settings
        self._propose = proposer or (HubSegmenter if settings.segmenter else AssembledSegmenter)(
            settings
        )
        cast = read_cast(settings.cast)
        self._casting = Casting(cast, load_features(settings), self._propose) if cast.cast else None
        self.reset()

    def reset(self) -> None:
        """Forget what the empty stage looks like."""
        stage = self.settings.stage_rect
        self._stage = Stage(self._propose, stage) if stage else None

    def __call__(self, frame: Frame) -> Panoptic:
        size, rotation = working_size(frame.size), self.settings.rotation
        shown = turn(frame.color, rotation)
        upright = (self._stage or self._propose)(shown, size[::-1] if rotation % 180 else size)
        if self._casting:
            upright = self._casting.named(shown, upright)
        proposal = replace(upright, slots=turn(upright.slots, -rotation))
        depth = None if frame.depth is None else resize_map(frame.depth, size)
        if (
            depth is not None
            and frame.camera
            and depth.any()
            and not (frame.relative_depth or self._stage)
        ):
            proposal = with_shapes(
                without_likenesses(proposal, depth, frame.camera), depth, frame.camera
            )
        slots, segments = _most_notable(proposal, self.settings.max_segments)
        segments = measured(slots, segments, frame.size)

        picture = resize_picture(frame.color, size)
        names = color.name_pixels(picture)
        if names is not None:
            shares = color.shares(names, slots, len(segments))
            segments = [
                s if s.label in color.COLORLESS else replace(s, color=color.dominant(share))
                for s, share in zip(segments, shares, strict=True)
            ]
        return Panoptic(
            slots,
            tuple(segments),
            _looks(picture, slots, segments),
            _distances(depth, slots, len(segments)),
        )


def _most_notable(proposal: Proposal, most: int) -> tuple[Array, list[Segment]]:
    """Renumber the segments that have pixels, people first, and keep the first `most`."""
    areas = slot_areas(proposal.slots)[1:]

    def notability(index: int) -> tuple[bool, bool, float]:
        segment = proposal.segments[index]
        return (
            segment.label == "person",
            segment.sure and segment.label != taxonomy.UNNAMED,
            areas[index] * segment.score,
        )

    shown = [index for index in range(len(proposal.segments)) if areas[index] >= _LEAST_PIXELS]
    kept = sorted(shown, key=notability, reverse=True)[:most]
    table = np.zeros(256, np.uint8)
    table[[index + 1 for index in kept]] = range(1, len(kept) + 1)
    return cv2.LUT(proposal.slots, table), [proposal.segments[index] for index in kept]


def _looks(picture: Array, slots: Array, segments: list[Segment]) -> Array:
    """A colour histogram for each segment, blurred so that a change of light moves it little."""
    lab = cv2.cvtColor(resize_picture(picture, size_of(slots[::2, ::2])), cv2.COLOR_RGB2Lab).astype(
        np.int32
    )
    tint = ((lab[..., 1:] - 128 + 45) // 10).clip(0, 8)
    bins = (
        (slots[::2, ::2].astype(np.int32) * 8 + lab[..., 0] // 32) * 9 + tint[..., 0]
    ) * 9 + tint[..., 1]
    tally = np.bincount(bins.ravel(), minlength=(len(segments) + 1) * 648).reshape(-1, 8, 81)[1:]
    spread = np.eye(8) + 0.4 * (np.eye(8, k=1) + np.eye(8, k=-1))
    looks = np.sqrt(spread @ tally + 1e-6).reshape(-1, 648)
    unit: Array = looks / np.linalg.norm(looks, axis=1, keepdims=True)
    return unit


def _distances(depth: Array | None, slots: Array, count: int) -> tuple[float, ...]:
    if depth is None:
        return ()
    owners, depth = slots[::4, ::4].ravel(), depth[::4, ::4].ravel()
    total, read = (np.bincount(owners, weights, count + 1)[1:] for weights in (depth, depth > 0))
    return tuple(np.where(read > 0, total / np.maximum(read, 1), np.inf).tolist())
