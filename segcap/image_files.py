"""Colour and depth from image files, as people save them."""

import io
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from segcap.arrays import Array
from segcap.errors import InputError
from segcap.frame import MAX_PIXELS, check_size


def _open(file: Path | bytes, what: str) -> Image.Image:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            image = Image.open(io.BytesIO(file) if isinstance(file, bytes) else file)
        check_size(image.size, what)
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
    except Image.DecompressionBombError as error:
        raise InputError(
            f"{what} is over the limit of {MAX_PIXELS // 10**6} megapixels."
        ) from error
    except UnidentifiedImageError as error:
        raise InputError(f"{what} is not an image of a kind that can be read.") from error
    except (OSError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or f"it is damaged ({error})"
        raise InputError(f"{what} cannot be read: {cause}.") from error
    return image


def to_bytes(values: Array) -> Array:
    """16-bit pictures often use only 10 or 12 of their bits."""
    bits = max(8, int(values.max()).bit_length())
    scaled: Array = (values >> (bits - 8)).astype(np.uint8)
    return scaled


def read_color(file: Path | bytes, what: str) -> Array:
    image = _open(file, what)
    if image.mode.startswith("I"):
        image = Image.fromarray(to_bytes(np.asarray(image)))
    elif image.has_transparency_data:
        # What lies under a transparent pixel is not part of the picture.
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


def read_depth(file: Path | bytes, what: str) -> Array:
    """Raw values: see `clean_depth`."""
    image = _open(file, what)
    values = np.asarray(image.convert("RGB") if image.mode == "P" else image)
    if values.ndim == 3:
        if (values[..., :1] != values[..., 1:3]).any():
            raise InputError(f"{what} is a colour picture, not depth: give the raw depth image.")
        return values[..., 0]
    return values
