"""An encoder's features for training: cached where it is frozen, and live where it learns."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from tqdm import tqdm

from segcap.arrays import Array, fit_within, resize_picture, size_of
from segcap.captioning.family.design import Design
from segcap.captioning.family.encoder import Encoder
from segcap.captioning.family.views import Area, load_encoder, view
from segcap.datasets.captioned import Captioned
from segcap.settings import Settings

_JITTER = 0.08
_CHUNK = 100
_FEW_PICTURES = 400
_Random = np.random.Generator


def _jittered(areas: Sequence[Area], random: _Random) -> list[Area]:
    return [area.moved(random.normal(0, _JITTER, 4).clip(-0.25, 0.25)) for area in areas]


def _mirrored(picture: Array, areas: Sequence[Area]) -> tuple[Array, list[Area]]:
    return picture[:, ::-1].copy(), [
        Area(
            (1 - area.box[2], area.box[1], 1 - area.box[0], area.box[3]),
            None if area.mask is None else area.mask[:, ::-1].copy(),
        )
        for area in areas
    ]


class CachedFeatures:
    """Each picture's regions as they are, and then jittered, every other time in a mirror."""

    def __init__(
        self, design: Design, pictures: Sequence[Captioned], folder: Path, settings: Settings
    ) -> None:
        self._design, self._network = design, load_encoder(design, None, settings)
        self._copies = 8 if len(pictures) < _FEW_PICTURES else 2 if design.pooling != "roi" else 4
        self._features: list[Tensor] = []
        folder.mkdir(parents=True, exist_ok=True)
        for start in tqdm(range(0, len(pictures), _CHUNK), "Encoding", unit="hundred"):
            chunk = pictures[start : start + _CHUNK]
            file = folder / f"{self._key(chunk)}.safetensors"
            if not file.exists():
                random = np.random.default_rng(start)
                found = {str(i): self._encode(each, random) for i, each in enumerate(chunk)}
                save_file(found, file.with_suffix(".partial"))
                file.with_suffix(".partial").rename(file)
            saved = load_file(file)
            self._features += [saved[str(index)] for index in range(len(chunk))]

    def _key(self, chunk: Sequence[Captioned]) -> str:
        design = self._design
        parts = [(p.file, p.file.stat().st_mtime_ns, [a.box for a in p.areas]) for p in chunk]
        seen = design.encoder, design.pooling, design.side, self._copies, parts
        return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]

    def _encode(self, source: Captioned, random: _Random) -> Tensor:
        picture, copies = source.read(), []
        for side in (0, 1):
            areas = [
                area
                for copy in range(side, self._copies, 2)
                for area in (_jittered(source.areas, random) if copy else source.areas)
            ]
            shown = _mirrored(picture, areas) if side else (picture, areas)
            found = torch.tensor(self._network(*view(self._design, *shown))[0]).half()
            copies.append(found.unflatten(0, (-1, len(source.areas))))
        return torch.cat(copies)

    def __call__(self, batch: Sequence[int], random: _Random | None) -> Tensor:
        """Without `random`, the regions as they are."""
        copies = random.integers(self._copies, size=len(batch)) if random else [0] * len(batch)
        return torch.cat([self._features[i][c].float() for i, c in zip(batch, copies, strict=True)])


class LiveFeatures:
    def __init__(self, design: Design, pictures: Sequence[Captioned], device: str) -> None:
        self.encoder = Encoder(design.encoder, design.pooling, pretrained=False)
        self.encoder.to(device)
        self._design, self._device = design, device
        self._pictures = []
        for source in tqdm(pictures, "Reading", leave=False):
            picture = source.read()
            size = fit_within(size_of(picture), min(2 * design.side, max(picture.shape)))
            self._pictures.append((resize_picture(picture, size), source.areas))

    def __call__(self, batch: Sequence[int], random: _Random | None) -> Tensor:
        pictures: list[Array] = []
        boxes = []
        for index in batch:
            picture, areas = self._pictures[index]
            moved = _jittered(areas, random) if random else areas
            shown = _mirrored(picture, moved) if random and random.integers(2) else (picture, moved)
            own_pictures, own_boxes = view(self._design, *shown)
            own_boxes[:, 0] += len(pictures)
            pictures += list(own_pictures)
            boxes.append(own_boxes)
        inputs = (
            torch.from_numpy(x).to(self._device) for x in (np.stack(pictures), np.vstack(boxes))
        )
        features: Tensor = self.encoder(*inputs)[0]
        return features
