"""Draws a seeded sample of spoken captions and relations on their pictures, to be judged by eye.

Usage: audit_sheets.py OUT_DIR first|second INPUT...
"""

import random
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageOps

from segcap import Pipeline, open_input
from segcap.arrays import Array, resize_map
from segcap.narration.overview import spoken
from segcap.render.overlay import font
from segcap.scene import SceneSegment

_SAMPLE, _COLUMNS, _ROWS, _TILE = 100, 7, 5, (280, 220)


def _tile(picture: Array, ids: Array, segments: list[SceneSegment], text: str) -> Image.Image:
    """The subject is outlined in green, and the object of a relation in magenta."""
    drawn = picture.copy()
    for segment, color in zip(segments, ((0, 255, 0), (255, 0, 255)), strict=False):
        mask = (ids == segment.id).view(np.uint8)
        cv2.drawContours(drawn, cv2.findContours(mask, cv2.RETR_EXTERNAL, 1)[0], -1, color, 2)
    boxes = np.array([segment.box for segment in segments])
    (x0, y0), (x1, y1) = (boxes[:, :2].min(0) - 70).clip(0), boxes[:, 2:].max(0) + 70
    tile = ImageOps.pad(Image.fromarray(drawn[y0:y1, x0:x1]), _TILE)
    ImageDraw.Draw(tile).text(
        (2, 0),
        text.replace(" wearing", "\nwearing"),
        "yellow",
        font(15),
        stroke_width=2,
        stroke_fill="black",
    )
    return tile


def _tiles(half: str, inputs: list[str]) -> Iterator[tuple[str, Image.Image]]:
    pipeline = Pipeline()
    for source in inputs:
        shots = list(open_input(source).shots())
        for shot in shots[: len(shots) // 2] if half == "first" else shots[len(shots) // 2 :]:
            frame = replace(shot.load(), stamp=None)
            result = pipeline.process(frame)
            ids = resize_map(result.segments.ids, frame.size)
            for text, segments in spoken(result.scene, pipeline.settings):
                yield (
                    ("captions", "relations")[len(segments) - 1],
                    _tile(frame.color, ids, segments, text),
                )


if __name__ == "__main__":
    out, which, *sources = sys.argv[1:]
    Path(out).mkdir(parents=True, exist_ok=True)
    found, per_sheet = list(_tiles(which, sources)), _COLUMNS * _ROWS
    for kind in ("captions", "relations"):
        tiles = [tile for name, tile in found if name == kind]
        print(f"{len(tiles)} {kind}")
        tiles = random.Random(0).sample(tiles, min(_SAMPLE, len(tiles)))
        for start in range(0, len(tiles), per_sheet):
            sheet = Image.new("RGB", (_COLUMNS * _TILE[0], _ROWS * _TILE[1]))
            for place, tile in enumerate(tiles[start : start + per_sheet]):
                sheet.paste(tile, (place % _COLUMNS * _TILE[0], place // _COLUMNS * _TILE[1]))
            sheet.save(Path(out, f"{kind}-{start // per_sheet + 1}.jpg"))
