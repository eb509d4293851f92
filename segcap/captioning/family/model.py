"""A trained captioner, ready to write."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file

from segcap.arrays import Array
from segcap.captioning.family.checkpoint import read_card
from segcap.captioning.family.decoder import Decoder, Hypothesis
from segcap.captioning.family.views import Area, load_encoder, view
from segcap.errors import InputError
from segcap.language import language
from segcap.runtime.network import torch_device
from segcap.settings import Settings

_BEAMS = {"whole": 12, "roi": 4, "crop": 4}
_WORD_REWARD = 1.5  # or the shortest sentence, which says least, would always be the likeliest


def load_decoder(path: Path) -> Decoder:
    decoder = Decoder(read_card(path))
    weights = {
        name: value for name, value in load_file(path).items() if name.startswith("decoder.")
    }
    try:
        torch.nn.ModuleDict({"decoder": decoder}).load_state_dict(weights)
    except RuntimeError as error:
        raise InputError(f"The weights in {path} do not fit its own design.") from error
    return decoder.eval()


class TrainedModel:
    def __init__(self, path: Path, settings: Settings) -> None:
        self._decoder = load_decoder(path).to(torch_device(settings))
        self.card = self._decoder.card
        self._encoder = load_encoder(self.card.design, path, settings)

    def write(self, picture: Array, areas: Sequence[Area]) -> list[list[Hypothesis]]:
        [features] = self._encoder(*view(self.card.design, picture, areas))
        found = self._decoder.search(torch.tensor(features), _BEAMS[self.card.design.pooling])
        if self.card.design.pooling == "whole":
            for each in found:
                each.sort(key=lambda one: -one.chance * _WORD_REWARD ** len(one.text.split()))
        if not self.card.neutral:
            return found
        neutral = language(self.card.lang).neutral
        return [[Hypothesis(neutral(text), chance) for text, chance in each] for each in found]
