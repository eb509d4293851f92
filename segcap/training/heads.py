"""Trains the region and mask heads on encoded views."""

import json
import logging
import math
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional
from torchvision.ops import masks_to_boxes, roi_align
from tqdm import trange

from segcap.datasets.labelled import read_labelled
from segcap.errors import InputError, SetupError
from segcap.runtime.hub import model_folder
from segcap.segmentation import weights
from segcap.segmentation.backbone import PROJECTIONS_FILE, Backbone
from segcap.segmentation.heads import MaskHead, RegionHead
from segcap.settings import Settings
from segcap.training.precision import autocast
from segcap.training.views import (
    CLOSE_VIEWS,
    MAP_NAMES,
    TRUTH_SIZE,
    VIEW_SIZE,
    encode_views,
    fit_projections,
    region_labels,
)

_log = logging.getLogger(__name__)
_BATCH = 8
_BOXES_A_VIEW = 8
View = dict[str, Tensor]
Loss = Callable[[nn.Module, list[View]], Tensor]


def _maps(views: list[View]) -> list[Tensor]:
    stacked = (torch.stack([view[name] for view in views]) for name in MAP_NAMES)
    return [values.contiguous(memory_format=torch.channels_last) for values in stacked]


def _region_loss(head: nn.Module, views: list[View]) -> Tensor:
    """Cross-entropy over the classes that a pixel may be, and Dice so that rare classes count."""
    logits = head(*_maps(views)).permute(0, 2, 3, 1)
    allowed = torch.stack([view["allowed"][view["rows"][2::4, 2::4].long()] for view in views])
    used = allowed.any(-1) & (torch.rand(allowed.shape[:3]) < 0.3)
    chances, allowed = logits[used].float().softmax(-1), allowed[used]
    fitting = chances * allowed
    total = fitting.sum(-1, keepdim=True) + 1e-6
    truth = (fitting / total).detach()
    dice = 2 * (chances * truth).sum(0) / (chances.sum(0) + truth.sum(0) + 1)
    present = truth.sum(0) > 5
    loss: Tensor = -total.log().mean() + (1 - dice[present]).sum() / present.sum().clamp(min=1)
    return loss


def _mask_loss(head: nn.Module, views: list[View]) -> Tensor:
    """Boxes are jittered, and their class is sometimes hidden, as the detector's will be wrong."""
    scale = torch.tensor(TRUTH_SIZE * 2)
    boxes, kinds, targets = [], [], []
    for index, view in enumerate(views):
        rows = view["kinds"].nonzero()[:, 0]
        rows = rows[torch.randperm(len(rows))[:_BOXES_A_VIEW]]
        masks = view["rows"][None] == rows[:, None, None]
        tight = masks_to_boxes(masks) + torch.tensor([0, 0, 1, 1])
        sides = (tight[:, 2:] - tight[:, :2]).repeat(1, 2)
        jitter = (torch.randn(tight.shape) * 0.05).clamp(-0.2, 0.2) * sides
        windows = torch.from_numpy(weights.with_margin(((tight + jitter) / scale).numpy()))
        own = torch.arange(len(rows))[:, None]
        targets.append(
            roi_align(
                masks[:, None].float(), torch.cat([own, windows * scale], 1), 56, 1.0, 1, True
            )
        )
        boxes.append(functional.pad(windows, (1, 0), value=index))
        kinds.append(view["kinds"][rows] * (torch.rand(len(rows)) > 0.3))
    target = torch.cat(targets).float()
    # A fixed count lets the convolution kernels be reused from step to step.
    picked = torch.randperm(max(len(target), 4 * len(views)))[: 4 * len(views)] % len(target)
    final, first = head(torch.cat(boxes)[picked], torch.cat(kinds)[picked], *_maps(views))
    target = target[picked, 0]
    chance = final.float().sigmoid()
    dice = 2 * (chance * target).sum((1, 2)) / ((chance + target).sum((1, 2)) + 1)
    entropy = functional.binary_cross_entropy_with_logits
    loss: Tensor = (
        entropy(final.float(), target)
        + (1 - dice).mean()
        + entropy(first.float(), functional.avg_pool2d(target, 4)) / 2
    )
    return loss


def _fit(
    head: nn.Module, loss_of: Loss, pictures: list[list[Path]], epochs: int, checkpoint: Path
) -> None:
    """AdamW on a one-cycle schedule. An interrupted run goes on from its last epoch."""
    head.to(memory_format=torch.channels_last).train()
    steps = math.ceil(len(pictures) / _BATCH)
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, total_steps=epochs * steps, pct_start=0.1
    )
    parts = {"head": head, "optimiser": optimiser, "schedule": schedule}
    if checkpoint.exists():
        for name, state in torch.load(checkpoint, weights_only=True).items():
            parts[name].load_state_dict(state)  # type: ignore[attr-defined]
    progress = trange(schedule.last_epoch // steps, epochs, desc=checkpoint.stem, unit="epoch")
    for epoch in progress:
        torch.manual_seed(epoch)
        random, losses = np.random.default_rng(epoch), []
        for batch in np.array_split(random.permutation(len(pictures)), steps):
            views = [
                load_file(pictures[index][random.integers(len(pictures[index]))]) for index in batch
            ]
            with autocast("cpu"):
                loss = loss_of(head, views)
            optimiser.zero_grad()
            loss.backward()
            # bf16 kernels now and then give a gradient that is not finite, which would spoil all.
            if nn.utils.clip_grad_norm_(head.parameters(), 10).isfinite():
                optimiser.step()
            schedule.step()
            losses.append(loss.item())
        if not np.isfinite(losses).all():
            raise SetupError("Training diverged: run the same command again to repeat the epoch.")
        progress.set_postfix(loss=np.mean(losses))
        states = {name: part.state_dict() for name, part in parts.items()}  # type: ignore[attr-defined]
        torch.save(states, checkpoint.with_suffix(".partial"))
        checkpoint.with_suffix(".partial").rename(checkpoint)


def _save(head: nn.Module, path: Path, **metadata: str) -> None:
    state = {
        name: value.contiguous().half() if value.is_floating_point() else value
        for name, value in head.state_dict().items()
    }
    save_file(state, path, {"format_version": weights.FORMAT_VERSION, **metadata})


def train_heads(
    folders: Sequence[Path], out: Path, settings: Settings, region_epochs: int, mask_epochs: int
) -> None:
    """Train both heads into `out`. Its `work/` folder lets an interrupted run go on."""
    if (out / weights.MASKS_FILE).exists():
        raise InputError(f"{out} already holds trained heads: choose another folder.")
    samples = [sample for folder in folders for sample in read_labelled(folder)]
    if not any(segment.is_instance for sample in samples for segment in sample.segments.values()):
        raise InputError("The mask head needs instances: add a folder in the COCO panoptic layout.")
    work = out / "work"
    work.mkdir(parents=True, exist_ok=True)
    if not (out / PROJECTIONS_FILE).exists():
        detr = model_folder(settings.detector_model, settings.models_path)
        fit_projections(detr, samples, out / PROJECTIONS_FILE)
    views = encode_views(Backbone(settings, out, math.prod(VIEW_SIZE)), samples, work / "views")

    torch.manual_seed(0)
    classes = region_labels()
    regions, masks = RegionHead(len(classes)), MaskHead()
    with_things = [
        [file for file in files[:CLOSE_VIEWS] if load_file(file)["kinds"].any()] for files in views
    ]
    # Pictures labelled for their things alone cost the region head a point of mIoU.
    with_regions = [
        files
        for sample, files in zip(samples, views, strict=True)
        for _ in range(1 + (sample.dataset == "coco"))  # COCO's few alone show the outdoors
        if sample.has_regions
    ]
    _fit(regions, _region_loss, with_regions, region_epochs, work / "regions.pt")
    _fit(
        masks, _mask_loss, [files for files in with_things if files], mask_epochs, work / "masks.pt"
    )
    _save(regions, out / weights.REGIONS_FILE, classes=json.dumps(classes))
    _save(masks, out / weights.MASKS_FILE)
    shutil.rmtree(work)
    _log.info("Use these heads with --set heads=%s", out)
