"""Where the trained heads are kept, and in what form."""

import json
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open

from segcap.arrays import Array
from segcap.errors import InputError

SHIPPED = Path(__file__).with_name("trained")
FORMAT_VERSION = "1"
REGIONS_FILE = "regions.safetensors"
MASKS_FILE = "masks.safetensors"
MASK_MARGIN = 0.08
"""A mask covers its box grown by this share on each side, since boxes clip their objects."""


def region_classes(heads: Path) -> list[str]:
    """The label of each of the region head's outputs."""
    try:
        with safe_open(heads / REGIONS_FILE, "numpy") as file:
            metadata = file.metadata() or {}
    except (OSError, SafetensorError) as error:
        raise InputError(f"{heads} holds no heads from `segcap train heads`: {error}.") from error
    if metadata.get("format_version") != FORMAT_VERSION:
        raise InputError(
            f"The heads in {heads} have format {metadata.get('format_version')}, "
            f"and this release reads format {FORMAT_VERSION}."
        )
    return list(json.loads(metadata["classes"]))


def with_margin(boxes: Array) -> Array:
    """The windows that the mask head draws in."""
    margin = (boxes[:, 2:] - boxes[:, :2]) * MASK_MARGIN
    return np.hstack([boxes[:, :2] - margin, boxes[:, 2:] + margin]).clip(0, 1).astype(np.float32)
