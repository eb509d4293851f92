"""BLEU, ROUGE-L and CIDEr, by the COCO caption challenge's own code."""

import random
from collections import Counter
from collections.abc import Sequence

import numpy as np
from pycocoevalcap.bleu.bleu import Bleu
from pycocoevalcap.cider.cider import Cider
from pycocoevalcap.rouge.rouge import Rouge

from segcap.arrays import Array
from segcap.captioning.family.words import split

References = Sequence[Sequence[str]]
_CANDIDATES, _JUDGED = 40, 250


def _table(texts: References) -> dict[int, list[str]]:
    """Our own tokeniser stands in for the challenge's, which needs Java and knows only English."""
    return {
        index: [" ".join(split(text)).casefold() for text in each]
        for index, each in enumerate(texts)
    }


def cider(written: Sequence[str], references: References) -> float:
    return float(Cider().compute_score(_table(references), _table([[t] for t in written]))[0])


def each_score(written: Sequence[str], references: References) -> Array:
    """BLEU and CIDEr together, for each caption."""
    tables = _table(references), _table([[text] for text in written])
    bleu = np.mean(Bleu(4).compute_score(*tables, verbose=0)[1], 0)
    scores: Array = 3 * bleu + Cider().compute_score(*tables)[1]
    return scores


def text_scores(written: Sequence[str], references: References) -> dict[str, float]:
    tables = _table(references), _table([[text] for text in written])
    bleu = Bleu(4).compute_score(*tables, verbose=0)[0]
    return {f"BLEU-{order}": float(score) for order, score in enumerate(bleu, 1)} | {
        "ROUGE-L": float(Rouge().compute_score(*tables)[0]),
        "CIDEr": cider(written, references),
    }


def best_fixed_caption(references: References) -> str:
    """The baseline that ignores the picture: of the most typical captions, the best by CIDEr."""
    captions = Counter(text for each in _table(references).values() for text in each if text)

    def pairs(text: str) -> list[tuple[str, str]]:
        return list(zip(["", *text.split()], [*text.split(), ""], strict=True))

    common = Counter(pair for text in captions.elements() for pair in pairs(text))
    typical = sorted(
        captions,
        key=lambda text: -sum(common[p] ** 0.3 for p in set(pairs(text))) / (len(pairs(text)) + 2),
    )
    judged = random.Random(0).sample(list(references), min(_JUDGED, len(references)))
    return max(typical[:_CANDIDATES], key=lambda text: cider([text] * len(judged), judged))
