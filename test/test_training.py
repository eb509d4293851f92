import json
import shutil

import numpy as np
from PIL import Image

from segcap import Pipeline
from segcap.segmentation.backbone import PROJECTIONS_FILE
from segcap.segmentation.weights import SHIPPED


def test_heads_learn_a_users_labels_and_then_load(segcap, pipeline_with, garage, tmp_path):
    """The garage, with its motorcycle as the one thing and everything else called sky."""
    result = pipeline_with(captions=False).process(garage)
    is_motorcycle = result.segments.ids == result.scene.segments[0].id
    ids = np.dstack([1 + is_motorcycle, *np.zeros((2, *is_motorcycle.shape))]).astype(np.uint8)
    data, out = tmp_path / "data", tmp_path / "heads"
    for folder, picture in (
        ("color", Image.fromarray(garage.color).resize(ids.shape[1::-1])),
        ("labels", Image.fromarray(ids)),
    ):
        (data / folder).mkdir(parents=True)
        picture.save(data / folder / "1.png")
    segments = [
        {"id": 1, "category_id": 187, "iscrowd": 0},
        {"id": 2, "category_id": 4, "iscrowd": 0},
    ]
    index = {
        "images": [{"id": 1, "file_name": "1.png"}],
        "annotations": [{"image_id": 1, "file_name": "1.png", "segments_info": segments}],
        "categories": [
            {"id": 187, "name": "sky-other-merged", "isthing": 0},
            {"id": 4, "name": "motorcycle", "isthing": 1},
        ],
    }
    (data / "panoptic.json").write_text(json.dumps(index))
    out.mkdir()
    shutil.copy(SHIPPED / PROJECTIONS_FILE, out)  # new ones would mean another export of DETR

    command = "train", "heads", data, "--out", out, "--region-epochs", 30, "--mask-epochs", 30
    assert segcap(*command).status == 0
    labels = {
        segment.label
        for segment in Pipeline(heads=str(out), captions=False).describe(garage).segments
    }
    assert {"sky", "motorcycle"} <= labels
    assert "floor" not in labels
    assert "already holds" in segcap(*command).err
