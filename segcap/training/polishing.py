"""Self-critical training: a model's own captions are rewarded by how they match people's.

Cross-entropy teaches a model to guess a shirt's colour as often as people give one. This teaches it
to leave out what it cannot see.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm

from segcap.captioning.family.decoder import Decoder
from segcap.captioning.family.words import END, UNKNOWN
from segcap.evaluation.text_scores import each_score
from segcap.training.fitting import Captions, Features

_PICTURES_A_STEP, _TRIES, _LIKELIEST = 32, 5, 30


@torch.no_grad()
def _sampled(decoder: Decoder, seen: Tensor) -> Tensor:
    words, state = torch.full((len(seen), 1), END, device=seen.device), None
    ended = torch.zeros(len(seen), dtype=torch.bool, device=seen.device)
    while not ended.all() and words.shape[1] <= decoder.card.design.most_words:
        vectors, state = decoder(seen, words[:, -1:], state)
        scores = decoder.logits(vectors[:, 0])
        scores[:, UNKNOWN] = -torch.inf
        best, choices = scores.topk(min(_LIKELIEST, scores.shape[1]))
        word = choices.gather(1, best.softmax(-1).multinomial(1)).masked_fill(ended[:, None], END)
        words, ended = torch.cat([words, word], 1), word[:, 0] == END
    return words


def polish(
    decoder: Decoder, features: Features, captions: Captions, taught: Sequence[int], epochs: int
) -> None:
    optimiser, random = torch.optim.Adam(decoder.parameters(), 1e-4), np.random.default_rng(0)
    torch.manual_seed(0)
    decoder.train()  # which cuDNN needs for a gradient
    decoder.drop.eval()
    steps = max(len(taught) // _PICTURES_A_STEP, 1)
    batches = [
        b.tolist() for _ in range(epochs) for b in np.array_split(random.permutation(taught), steps)
    ]
    for batch in tqdm(batches, "Polishing", disable=None):
        shown = features(batch, random).detach().to(decoder.bias.device)
        seen = decoder.see(shown).repeat_interleave(_TRIES, 0)
        words = _sampled(decoder, seen)
        # With a word for the end, a caption that stops in the middle of a phrase scores less.
        wanted = [
            [f"{text} end" for text in texts]
            for i in batch
            for texts in captions[i]
            for _ in range(_TRIES)
        ]
        rewards = each_score(
            [f"{decoder.vocabulary.decode(row)} end" for row in words.tolist()], wanted
        )
        tries = torch.tensor(rewards, dtype=torch.float32, device=seen.device).view(-1, _TRIES)
        gains = (tries - tries.mean(1, keepdim=True)).view(-1, 1)
        real = functional.pad(words[:, 1:-1] != END, (1, 0), value=True)
        logits = decoder.logits(decoder(seen, words[:, :-1])[0][real])
        losses = functional.cross_entropy(logits, words[:, 1:][real], reduction="none")
        optimiser.zero_grad()
        (losses * gains.expand_as(real)[real]).mean().backward()
        nn.utils.clip_grad_norm_(decoder.parameters(), 1)
        optimiser.step()
    decoder.eval()
