"""Word vectors trained on plain text, as the start of a decoder's embedding."""

from collections.abc import Iterable

import torch
from gensim.models import Word2Vec

from segcap.captioning.family.decoder import Decoder
from segcap.captioning.family.words import split


def start_from_text(decoder: Decoder, lines: Iterable[str], seed: int) -> None:
    sentences = [split(line.casefold()) for line in lines]
    width = decoder.embedding.embedding_dim
    # More than one worker would not repeat itself for a seed.
    vectors = Word2Vec(sentences, vector_size=width, sg=1, min_count=1, workers=1, seed=seed).wv
    middle = torch.tensor(vectors.vectors.mean(0))
    with torch.no_grad():
        for row, word in zip(decoder.embedding.weight, decoder.vocabulary.words, strict=True):
            if word.casefold() in vectors:
                vector = torch.tensor(vectors[word.casefold()]) - middle
                row.copy_(vector * row.norm() / (vector.norm() + 1e-6))
