"""Trains a captioner of the family: from scratch, on a frozen encoder, or on from a checkpoint."""

import hashlib
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import nn

from segcap.captioning.family.checkpoint import Card, read_card
from segcap.captioning.family.decoder import Decoder
from segcap.captioning.family.design import Design
from segcap.captioning.family.words import UNKNOWN, Vocabulary, split
from segcap.datasets.captioned import Captioned, read_captioned
from segcap.errors import InputError
from segcap.evaluation.text_scores import best_fixed_caption
from segcap.language import language
from segcap.runtime.network import torch_device
from segcap.settings import Settings
from segcap.textfiles import read_text
from segcap.training.features import CachedFeatures, LiveFeatures
from segcap.training.fitting import Features, Fitting
from segcap.training.polishing import polish
from segcap.training.unmarked import with_unmarked

_log = logging.getLogger(__name__)
CHECKPOINT = "captioner.safetensors"
_MANY_CAPTIONS = 1000  # among fewer, a word that comes once is more likely a name than a slip
_MOST_HELD_OUT = 150


@dataclass(frozen=True)
class Course:
    """All that decides what a run learns."""

    design: Design
    data: Sequence[Path]
    start: Path | None = None  # a checkpoint to go on from
    texts: Sequence[Path] = ()  # for word vectors
    neutral: bool = False
    seed: int = 0
    terms: str = ""
    polish: int = 0  # epochs of self-critical training


def _held_out(pictures: Sequence[Captioned], seed: int) -> list[int]:
    """A tenth of the pictures, and never the last one that shows a word."""
    words = [
        {word for texts in picture.captions for word in split(" ".join(texts).casefold())}
        for picture in pictures
    ]
    order = np.random.default_rng(seed).permutation(len(pictures)).tolist()
    wanted, held = min(max(len(pictures) // 10, 1), _MOST_HELD_OUT), set[int]()
    for index in order:
        if len(held) < wanted and (
            len(pictures) > _MANY_CAPTIONS
            or words[index] <= set().union(*(words[i] for i in {*order} - held - {index}))
        ):
            held.add(index)
    return sorted(held) or order[:1]


def _vocabulary(old: Vocabulary, captions: list[str], design: Design) -> Vocabulary:
    vocabulary = old.extended(captions, 2 if len(captions) > _MANY_CAPTIONS else 1)
    encoded = [vocabulary.encode(text) for text in captions]
    _log.info(
        "%d captions, %d new words. Words seen once, and left out: %d. Captions cut to %d words: "
        "%d.",
        *(len(captions), len(vocabulary) - len(old), sum(e.count(UNKNOWN) for e in encoded)),
        *(design.most_words, sum(len(each) > design.most_words for each in encoded)),
    )
    return vocabulary


def _inherit(model: nn.ModuleDict, start: Path) -> None:
    """New words are the last rows of their tables, and keep their fresh values."""
    own = model.state_dict()
    for name, value in load_file(start).items():
        (own[name][: len(value)] if value.ndim else own[name]).copy_(value)


def _save(model: nn.ModuleDict, card: Card, target: Path) -> None:
    weights = {
        name: (value.half() if name.startswith("decoder.") else value).cpu().contiguous()
        for name, value in model.state_dict().items()
    }
    save_file(weights, target.with_suffix(".partial"), card.metadata())
    target.with_suffix(".partial").replace(target)


def train_captioner(course: Course, out: Path, epochs: int, settings: Settings) -> Path:
    """`out` gets the best checkpoint and the plots. The same call again resumes."""
    target, parent = out / CHECKPOINT, read_card(course.start) if course.start else None
    if target.exists() and not (out / "resume.pt").exists():
        raise InputError(f"{out} already holds a captioner: choose another folder.")
    design, device = parent.design if parent else course.design, torch_device(settings)
    if design.pooling != course.design.pooling:
        raise InputError(f"{course.start} is a captioner of another preset.")
    pictures = [picture for path in course.data for picture in read_captioned(path, "train")]
    labels: set[str] = set()
    if design.pooling != "whole":
        pictures, labels = with_unmarked(pictures, settings)
    plain = language(settings.lang).neutral if course.neutral else str
    captions = [[list(map(plain, texts)) for texts in picture.captions] for picture in pictures]
    held_out = _held_out(pictures, course.seed)
    taught = [t for i, each in enumerate(captions) if i not in held_out for t in each]
    lines = [text for texts in taught or captions[0] for text in texts]
    every = [text for each in captions for texts in each for text in texts]
    vocabulary = _vocabulary(Vocabulary(parent.words) if parent else Vocabulary(), every, design)

    out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(course.seed)
    model = nn.ModuleDict()
    features: Features
    if design.own_encoder:
        features = live = LiveFeatures(design, pictures, device)
        model["encoder"] = live.encoder.eval()
    else:
        features = CachedFeatures(design, pictures, out / "features", settings)
    with torch.no_grad():
        _, bins, channels = features([0], None).shape
    card = Card(
        design,
        tuple(vocabulary.words),
        (bins, channels),
        settings.lang,
        course.neutral,
        best_fixed_caption(taught or captions[0]),
        " ".join(filter(None, [parent.terms if parent else "", course.terms])),
        tuple(sorted(labels.union(parent.labels if parent else ()))),
    )
    model["decoder"] = decoder = Decoder(card)
    if course.texts:
        from segcap.training.word_vectors import start_from_text

        more = [line for path in course.texts for line in read_text(path, 1 << 28).splitlines()]
        start_from_text(decoder, lines + more, course.seed)
    if course.start:
        _inherit(model, course.start)
    signature = repr((card, course.seed, course.start, course.texts, captions))
    fitting = Fitting(model.to(device), features, captions, held_out)
    fitting.run(
        out,
        hashlib.sha256(signature.encode()).hexdigest(),
        course.seed,
        epochs,
        lambda: _save(model, card, target),
    )
    if course.polish:
        polish(decoder, features, captions, fitting.taught, course.polish)
    _save(model, card, target)
    return target
