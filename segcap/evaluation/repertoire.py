"""Picks the real rooms, people and things that the scripted sequences are made of."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from segcap.arrays import Array
from segcap.datasets.labelled import read_labelled
from segcap.evaluation.scripts import Script, cut_out, in_a_room, on_a_stage
from segcap.frame import Frame
from segcap.image_files import read_color
from segcap.pipeline import Pipeline
from segcap.sources.inputs import open_input

_THINGS = ("teddy bear", "suitcase")


def _cut_outs(folder: Path) -> Iterator[tuple[str, Array]]:
    """Whole, large people and things, from their true masks."""
    for sample in read_labelled(folder):
        wanted = {k: s.name for k, s in sample.segments.items() if s.name in ("person", *_THINGS)}
        ids = sample.read_ids() if wanted else np.zeros((1, 1))
        for key, name in wanted.items():
            mask = ids == key
            x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
            is_inside = min(x, y, len(mask) - y - height, mask.shape[1] - x - width) > 1
            is_solid = (
                mask.sum() > 0.45 * width * height
                and cv2.connectedComponents(mask.view(np.uint8))[0] == 2
            )
            is_large = (
                height > max(130, 2.5 * width)
                if name == "person"
                else height > max(90, width / 1.5)
            )
            if is_inside and is_solid and is_large:
                yield name, cut_out(read_color(sample.picture, str(sample.picture)), mask)


def scripts(data: Path, pipeline: Pipeline, count: int) -> list[Script]:
    """In the deepest of NYU's empty rooms, with COCO's people. Every third is on a stage."""

    def is_recognised(name: str, figure: Array) -> bool:
        plain = np.pad(
            np.where(figure[..., 3:], figure[..., :3], 170), ((80, 80), (160, 160), (0, 0)), "edge"
        )
        found = pipeline.segmenter(Frame(plain.astype(np.uint8))).segments
        return any(segment.sure and segment.label == name for segment in found)

    figures = [
        each for each in _cut_outs(data / "coco-panoptic/train-things") if is_recognised(*each)
    ]
    people = [figure for name, figure in figures if name == "person"]
    things = [figure for name, figure in figures if name != "person"]
    frames = [shot.load() for shot in list(open_input(data / "nyu-labelled/dev").shots())[::2]]
    frames.sort(key=lambda frame: -float(np.median(frame.depth if frame.depth is not None else 0)))
    rooms = (f for f in frames if all(s.label != "person" for s in pipeline.segmenter(f).segments))
    return [
        on_a_stage(room, pair, seed // 3)
        if seed % 3 == 2
        else in_a_room(room, pair, (things[seed % len(things)], 0.5), seed)
        for seed, room in zip(range(count), rooms, strict=False)
        for pair in [[people[(2 * seed + other) % len(people)] for other in (0, 1)]]
    ]
