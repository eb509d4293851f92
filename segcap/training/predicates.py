"""Trains the predicate classifier on VRD, and scores it beside what it must beat."""

import json
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import nn
from transformers import AutoModel, AutoTokenizer

from segcap import taxonomy
from segcap.arrays import Array
from segcap.datasets.vrd import Pairs, read_vrd
from segcap.geometry.predicates import PredicateModel, box_features
from segcap.runtime.blueprint import pretrained
from segcap.runtime.hub import model_folder
from segcap.settings import Settings

_TEXT_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_LEAST_SEEN, _WIDTH, _EPOCHS, _BATCH = 76, 384, 25, 256
_TERMS = "For research only. Trained on VRD (Lu, Krishna, Bernstein and Fei-Fei, 2016)."


def _vectors(labels: list[str], settings: Settings) -> Array:
    folder = model_folder(_TEXT_MODEL, settings.models_path)
    tokens = AutoTokenizer.from_pretrained(folder)(labels, padding=True, return_tensors="pt")
    sums = (pretrained(AutoModel, folder)(**tokens)[0] * tokens.attention_mask[..., None]).sum(1)
    units = nn.functional.normalize(sums)
    centred = units - units.mean(0)
    reduced = centred @ torch.linalg.svd(centred, full_matrices=False)[2][:64].T
    vectors: Array = (reduced / reduced.std() / 2).numpy()
    return vectors


def _inputs(model: PredicateModel, pairs: Pairs) -> Array:
    return model.inputs(box_features(pairs.boxes[:, 0], pairs.boxes[:, 1]), *pairs.classes.T)


def _fitted(model: PredicateModel, pairs: Pairs) -> PredicateModel:
    torch.manual_seed(0)
    mirrored = replace(pairs, boxes=pairs.boxes[..., [2, 1, 0, 3]] * [-1, 1, -1, 1] + [1, 0, 1, 0])
    sided = np.char.find(pairs.predicates, "left") + np.char.find(pairs.predicates, "right") > -2
    inputs = torch.tensor(np.vstack([_inputs(model, pairs), _inputs(model, mirrored)[~sided]]))
    wanted = torch.tensor(
        [model.predicates.index(p) for p in (*pairs.predicates, *pairs.predicates[~sided])]
    )
    network = nn.Sequential(
        nn.Linear(inputs.shape[1], _WIDTH),
        nn.ReLU(),
        nn.Dropout(0.3),
        nn.Linear(_WIDTH, len(model.predicates)),
    )
    batches = [batch for _ in range(_EPOCHS) for batch in torch.randperm(len(inputs)).split(_BATCH)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=len(batches))
    for batch in batches:
        optimiser.zero_grad()
        nn.functional.cross_entropy(network(inputs[batch]), wanted[batch]).backward()
        optimiser.step()
        schedule.step()
    return replace(
        model, weights={**model.weights, **{k: v.numpy() for k, v in network.state_dict().items()}}
    )


def _rows(pairs: Pairs, kept: Array) -> Pairs:
    return Pairs(
        pairs.names,
        pairs.classes[kept],
        pairs.boxes[kept],
        pairs.predicates[kept],
        pairs.photos[kept],
    )


def train_predicates(folder: Path, target: Path, settings: Settings) -> dict[str, float]:
    """Gives the share right on `dev` and, as that is small, on a held-out tenth of `train`."""
    everything = read_vrd(folder, "train")
    common = sorted(
        name for name, n in Counter(everything.predicates.tolist()).items() if n >= _LEAST_SEEN
    )
    everything, dev = (
        _rows(p, np.isin(p.predicates, common)) for p in (everything, read_vrd(folder, "dev"))
    )
    is_held = everything.photos % 10 == 0
    taught = _rows(everything, ~is_held)
    tests = {"dev": dev, "held out": _rows(everything, is_held)}
    labels = taught.names + [name for name in taxonomy.labels() if name not in taught.names]
    vectors, counts = _vectors(labels, settings), np.zeros((len(labels),) * 2, np.int16)
    np.add.at(counts, tuple(taught.classes.T), 1)
    usual: defaultdict[tuple[int, ...], Counter[str]] = defaultdict(Counter)
    for classes, predicate in zip(taught.classes.tolist(), taught.predicates.tolist(), strict=True):
        usual[tuple(classes)][predicate] += 1
        usual[()][predicate] += 1
    scores = {}
    for name, words in (("boxes alone", vectors * 0), ("boxes and labels", vectors)):
        model = _fitted(
            PredicateModel(common, labels, {"vectors": words, "pair_counts": counts}), taught
        )
        for part, pairs in tests.items():
            said = np.array(common)[model.chances(_inputs(model, pairs)).argmax(1)]
            scores[f"{name}, {part}"] = float((said == pairs.predicates).mean())
    for part, pairs in tests.items():
        said = np.array(
            [usual.get(tuple(c), usual[()]).most_common(1)[0][0] for c in pairs.classes.tolist()]
        )
        scores[f"a label pair's commonest predicate, {part}"] = float(
            (said == pairs.predicates).mean()
        )
    names = {"predicates": json.dumps(common), "labels": json.dumps(labels)}
    weights = {name: np.ascontiguousarray(value) for name, value in model.weights.items()}
    save_file(weights, target, {"format_version": "1", "terms": _TERMS, **names})
    return scores
