"""The family's decoder in PyTorch: a region's features to its likeliest captions."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from segcap.captioning.family.checkpoint import Card
from segcap.captioning.family.words import END, UNKNOWN, Vocabulary

_LATERAL = 128
_DROPOUT = 0.4
State = tuple[Tensor, Tensor]


class Hypothesis(NamedTuple):
    text: str
    chance: float


class Decoder(nn.Module):
    def __init__(self, card: Card) -> None:
        super().__init__()
        self.card, self.vocabulary = card, Vocabulary(card.words)
        (bins, channels), width = card.shape, card.design.width
        self._merges = card.design.decoder == "merge"
        layers: list[nn.Module] = [nn.Linear(channels, width)]
        if card.design.pooling == "roi":
            # RoIAlign and an FPN's lateral sum are both linear. With the sum last, what comes
            # before it is small enough to cache.
            layers = [
                *(nn.Linear(channels, _LATERAL), nn.Flatten()),
                *(nn.Linear(bins * _LATERAL, 2 * width), nn.ReLU(), nn.Dropout(_DROPOUT / 2)),
                nn.Linear(2 * width, width),
            ]
        self.look = nn.Sequential(nn.Dropout(_DROPOUT), *layers, nn.Flatten(), nn.LayerNorm(width))
        self.embedding = nn.Embedding(len(card.words), width)
        nn.init.normal_(self.embedding.weight, std=width**-0.5)
        self.lstm = nn.LSTM(width * (1 if self._merges else 2), width, batch_first=True)
        self.merge = nn.Sequential(nn.Linear(2 * width, width), nn.GELU(), nn.LayerNorm(width))
        self.bias = nn.Parameter(torch.zeros(len(card.words)))
        self.drop = nn.Dropout(_DROPOUT)

    def see(self, features: Tensor) -> Tensor:
        # A few channels of a pretrained encoder are far louder than the rest.
        seen: Tensor = self.look(features.float().asinh())
        return seen

    def forward(
        self, seen: Tensor, words: Tensor, state: State | None = None
    ) -> tuple[Tensor, State]:
        """A vector for the word after each of `words`. A merge model's LSTM is blind."""
        read = self.drop(self.embedding(words) * seen.shape[-1] ** 0.5)
        picture = self.drop(seen)[:, None].expand_as(read)
        said, state = self.lstm(read if self._merges else torch.cat([read, picture], -1), state)
        assert state
        return self.merge(torch.cat([self.drop(said), picture], -1)), state

    def logits(self, vectors: Tensor) -> Tensor:
        """The output layer is the embedding again, which halves the file."""
        return functional.linear(vectors, self.embedding.weight, self.bias)

    @torch.inference_mode()
    def search(self, features: Tensor, beams: int = 3) -> list[list[Hypothesis]]:
        """Beam search for all regions at once. Each gets its captions, the likeliest first."""
        device, count = self.bias.device, len(features)
        seen = self.see(features.to(device)).repeat_interleave(beams, 0)
        words = torch.full((count * beams, 1), END, device=device)
        totals = torch.tensor([0.0] + [-torch.inf] * (beams - 1), device=device).repeat(count)
        ended, state = torch.zeros_like(totals, dtype=torch.bool), None
        for length in range(self.card.design.most_words + 1):
            vectors, state = self(seen, words[:, -1:], state)
            scores = self.logits(vectors[:, 0]).log_softmax(-1)
            scores[:, UNKNOWN] = -torch.inf
            scores[ended | (length == self.card.design.most_words), END + 1 :] = -torch.inf
            scores[ended, END] = 0
            best, picks = (totals[:, None] + scores).view(count, -1).topk(beams)
            rows = (
                picks // len(self.bias) + beams * torch.arange(count, device=device)[:, None]
            ).flatten()
            words = torch.cat([words[rows], picks.view(-1, 1) % len(self.bias)], 1)
            totals, ended = best.flatten(), words[:, -1] == END
            state = state[0][:, rows], state[1][:, rows]
            if (ended | totals.isinf()).all():
                break
        found = [
            Hypothesis(self.vocabulary.decode(row), chance)
            for row, chance in zip(words.tolist(), totals.exp().tolist(), strict=True)
        ]
        return [found[start : start + beams] for start in range(0, len(found), beams)]
