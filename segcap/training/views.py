"""Augmented views of labelled pictures, encoded once by the frozen networks and kept on disk."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from PIL import Image
from safetensors.torch import save_file
from tqdm import tqdm

from segcap import taxonomy
from segcap.arrays import Array, resize_map, resize_picture
from segcap.datasets.labelled import Labelled
from segcap.segmentation.backbone import Backbone
from segcap.segmentation.encoders import TAP_CHANNELS, TappedDetr

VIEW_SIZE = (640, 480)
TRUTH_SIZE = (320, 240)
MAP_NAMES = ("fine", "medium", "coarse", "memory", "dino")
CLOSE_VIEWS = 4
_FAR_VIEWS = 2  # NYU's training frames are cropped, so things look smaller to a real camera
_PROJECTION_PICTURES = 48


def region_labels() -> list[str]:
    """What the region head tells apart: NYU's classes, the outdoors, and "some object"."""
    return [name for name in taxonomy.labels() if taxonomy.region_class(name) == name]


def fit_projections(detr: Path, samples: Sequence[Labelled], target: Path) -> None:
    """Whitened principal components of DETR's feature maps, which keep the views small."""
    network, random = TappedDetr(detr), torch.Generator().manual_seed(0)
    seen: list[list[torch.Tensor]] = [[] for _ in TAP_CHANNELS]
    for sample in samples[:: max(1, len(samples) // _PROJECTION_PICTURES)]:
        picture = resize_picture(np.array(Image.open(sample.picture).convert("RGB")), VIEW_SIZE)
        for kept, tap in zip(seen, network(torch.from_numpy(picture))[2:], strict=True):
            cells = tap[0].flatten(1).T
            kept.append(cells[torch.randperm(len(cells), generator=random)[:600]])
    weights = {}
    for index, (kept, channels) in enumerate(zip(seen, TAP_CHANNELS, strict=True)):
        cells = torch.cat(kept)
        variances, axes = torch.linalg.eigh(torch.cov(cells.T))
        projection = (axes[:, -channels:] / variances[-channels:].sqrt()).T
        weights[f"{index}.weight"] = projection[:, :, None, None].contiguous()
        weights[f"{index}.bias"] = -projection @ cells.mean(0)
    save_file(weights, target)


def _augmented(
    picture: Array, ids: Array, view: int, random: np.random.Generator
) -> tuple[Array, Array]:
    """View 0 is the picture as it is. The others are cropped or widened, relit or blurred."""
    if view >= CLOSE_VIEWS:
        margins = (
            np.array(ids.shape)[:, None] * random.dirichlet((1, 1), 2) * random.uniform(0.15, 0.5)
        ).astype(int)
        picture = np.pad(picture, [*margins, (0, 0)], "reflect")
        ids = np.pad(ids, margins, "reflect")
    height, width = ids.shape
    zoom = random.uniform(0.6, 1) if 0 < view < CLOSE_VIEWS else 1.0
    crop_width = int(min(width, height * 1.6) * zoom)
    crop_height = int(min(height, width * 1.0) * zoom)
    left, top = random.integers([width - crop_width + 1, height - crop_height + 1])
    window = np.s_[top : top + crop_height, left : left + crop_width]
    picture, ids = resize_picture(picture[window], VIEW_SIZE), resize_map(ids[window], TRUTH_SIZE)
    if view % 2:
        picture, ids = picture[:, ::-1], ids[:, ::-1]
    if view:
        tone: Array = (picture / np.float32(255)) ** np.float32(random.uniform(0.7, 1.4))
        tone = tone * (random.uniform(0.85, 1.15, 3) * random.uniform(0.7, 1.1)).astype(np.float32)
        hardship = random.random()
        if hardship < 0.15:
            tone = cv2.blur(tone, (int(random.integers(3, 13)), int(random.integers(1, 6))))
        elif hardship < 0.25:
            tone = tone / 4 + random.normal(0, 0.015, tone.shape)
        picture = (tone * 255).clip(0, 255).astype(np.uint8)
    return np.ascontiguousarray(picture), ids


def _truth(sample: Labelled, ids: Array, classes: list[str]) -> dict[str, torch.Tensor]:
    """Each pixel's row in a table of the region classes that it may be, and of its COCO id."""
    present, rows = np.unique(ids, return_inverse=True)
    allowed = np.zeros((len(present), len(classes)), bool)
    kinds = np.zeros(len(present), np.int64)
    for row, segment_id in enumerate(present):
        if segment := sample.segments.get(int(segment_id)):
            names = set(taxonomy.covered_by(sample.dataset, segment.name)) & set(classes)
            if segment.is_instance and not names:
                names = {taxonomy.region_class(segment.name)}
            allowed[row] = [name in names for name in classes]
            kinds[row] = segment.category if segment.is_instance and not segment.is_crowd else 0
    return {
        "rows": torch.from_numpy(rows.reshape(ids.shape).astype(np.int16)),
        "allowed": torch.from_numpy(allowed),
        "kinds": torch.from_numpy(kinds),
    }


def encode_views(backbone: Backbone, samples: Sequence[Labelled], folder: Path) -> list[list[Path]]:
    """The files of each sample's views. Those already in `folder` are kept."""
    folder.mkdir(parents=True, exist_ok=True)
    classes = region_labels()
    files = [
        [
            folder / f"{index}-{view}.safetensors"
            for view in range(CLOSE_VIEWS + _FAR_VIEWS * sample.has_regions)
        ]
        for index, sample in enumerate(samples)
    ]
    for index, sample in enumerate(tqdm(samples, "Encoding", unit="picture")):
        for view, file in enumerate(files[index]):
            if file.exists():
                continue
            whole = np.array(Image.open(sample.picture).convert("RGB"))
            picture, ids = _augmented(
                whole, sample.read_ids(), view, np.random.default_rng([index, view])
            )
            maps = [torch.from_numpy(values[0]).bfloat16() for values in backbone(picture).maps]
            partial = file.with_suffix(".partial")
            save_file(
                dict(zip(MAP_NAMES, maps, strict=True)) | _truth(sample, ids, classes), partial
            )
            partial.rename(file)
    return files
