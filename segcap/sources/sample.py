"""The demo's scene: a garage with a motorcycle, from scikit-image's wheel (Middlebury 2014)."""

from pathlib import Path

import numpy as np
import yaml
from PIL import Image
from skimage.data import stereo_motorcycle

# From the data set's calibration, at the size that scikit-image ships.
_FOCAL, _CENTRE, _CENTRE_SHIFT, _BASELINE_MM = 994.978, (311.193, 254.877), 31.086, 193.001


def write_sample(folder: Path) -> Path:
    """Write the scene as a folder that `segcap describe` reads."""
    color, _, disparity = stereo_motorcycle()
    depth = (
        np.nan_to_num(_FOCAL * _BASELINE_MM / (disparity + _CENTRE_SHIFT)).round().astype(np.uint16)
    )
    for name, image in (("color", color), ("depth", depth)):
        (folder / name).mkdir(parents=True, exist_ok=True)
        Image.fromarray(image).save(folder / name / "motorcycle.png", compress_level=1)
    matrix = [_FOCAL, 0, _CENTRE[0], 0, _FOCAL, _CENTRE[1], 0, 0, 1]
    calibration = {
        "image_width": color.shape[1],
        "image_height": color.shape[0],
        "camera_matrix": {"data": matrix},
    }
    (folder / "camera_info.yaml").write_text(yaml.safe_dump(calibration))
    return folder
