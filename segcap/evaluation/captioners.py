"""Scores a trained captioner on captioned pictures, beside a baseline that ignores them."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from segcap.captioning.family.checkpoint import SHIPPED_REGIONS, SHIPPED_WHOLE
from segcap.captioning.family.model import TrainedModel
from segcap.captioning.family.views import Area
from segcap.datasets.captioned import Captioned
from segcap.evaluation.tally import Score
from segcap.evaluation.text_scores import text_scores
from segcap.language import language
from segcap.settings import Settings

_SHIFT = 0.1


def score_captioner(pictures: Sequence[Captioned], name: str, settings: Settings) -> list[Score]:
    has_regions = any(picture.areas != (Area(),) for picture in pictures)
    shipped = SHIPPED_REGIONS if has_regions else SHIPPED_WHOLE[settings.lang]
    model = TrainedModel(shipped if name == "lstm" else Path(name), settings)
    random, written, shifted = np.random.default_rng(0), [], []
    for picture in tqdm(pictures, "Scoring", leave=False, disable=None):
        count, areas = len(picture.areas), list(picture.areas)
        if has_regions:
            for area, angle in zip(picture.areas, random.uniform(0, math.tau, count), strict=True):
                areas.append(area.moved(_SHIFT * np.array([math.cos(angle), math.sin(angle)] * 2)))
        texts = [found[0].text for found in model.write(picture.read(), areas)]
        written += texts[:count]
        shifted += texts[count:]
    references = [captions for picture in pictures for captions in picture.captions]
    runs = {"": written, " of one fixed caption": [model.card.baseline] * len(written)}
    if has_regions:
        runs[" with boxes shifted 10%"] = shifted
    compared = {run: text_scores(texts, references) for run, texts in runs.items()}
    if model.card.neutral:
        neutral = language(model.card.lang).neutral
        plain = [[neutral(text) for text in captions] for captions in references]
        compared = {run: text_scores(texts, plain) for run, texts in runs.items()} | {
            f"{run} (raw references)": scores for run, scores in compared.items()
        }
    return [
        Score(measure + run, value, math.nan, math.nan, len(written), len(pictures))
        for run, scores in compared.items()
        for measure, value in scores.items()
    ]
