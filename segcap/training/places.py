"""Trains the place plug-in's classifier on 15-Scene."""

import json
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from segcap.datasets.classes import PLACES, read_classes
from segcap.dialogue.plugins.place import place_features
from segcap.image_files import read_color
from segcap.segmentation.backbone import load_features
from segcap.settings import Settings

_TERMS = "For research only. Trained on 15-Scene (Lazebnik, Schmid and Ponce, 2006)."


def train_places(folder: Path, target: Path, settings: Settings) -> None:
    network, features, names = load_features(settings), [], []
    for file, name in tqdm(read_classes(folder), "Encoding", disable=None):
        picture = read_color(file, str(file))
        for shown in (picture, np.ascontiguousarray(picture[:, ::-1])):
            features.append(place_features(network, shown))
            names.append(PLACES.get(name, name))
    model = LogisticRegression(C=300, max_iter=2000).fit(features, names)
    weights = {"weights": model.coef_, "bias": model.intercept_}
    save_file(
        {name: np.ascontiguousarray(value, np.float32) for name, value in weights.items()},
        target,
        {"format_version": "1", "terms": _TERMS, "names": json.dumps(model.classes_.tolist())},
    )
