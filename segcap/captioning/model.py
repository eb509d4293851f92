"""The vision-language model: one vision pass a picture, then one batched decode for its regions."""

import json
import re
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

import numpy as np
from scipy.special import softmax
from tokenizers import Tokenizer

from segcap.arrays import Array, resize_picture
from segcap.captioning.regions import align
from segcap.errors import SetupError
from segcap.runtime.hub import model_folder
from segcap.runtime.network import load_network
from segcap.runtime.recipe import Recipe
from segcap.settings import Settings

_OPENING = "<|im_start|>User:<fake_token_around_image><global-img>"
_HIDDEN = np.float32(-1e4)
_VISUAL = -1
_ROOM = 20  # tokens that an interview may add after its first prompt
_TAIL = re.compile(
    r"(,| (and|with|in|on|at|of|that|which|while)\b)(?!.*(,| (and|with|in|on|at|of)\b)).*$"
)
_Result = TypeVar("_Result")

Interview = Generator[tuple[str, Sequence[str]], Array, _Result]
"""Yields text to go on with and the words that might follow, and is sent each word's chance.

So the model is led through a sentence, and every word of it can be checked before it is kept.
"""


def question(text: str, start: str) -> str:
    """An interview's first text: a question, and the start of its answer."""
    return f"<fake_token_around_image>{text}<end_of_utterance>\nAssistant: {start}".rstrip()


@dataclass(frozen=True)
class Region:
    mask: Array
    token_side: int  # it is shown to the model as this many tokens, squared


WHOLE_PICTURE = Region(np.ones((32, 32), bool), 8)


class VisionLanguageModel:
    def __init__(self, settings: Settings) -> None:
        folder = model_folder(settings.caption_model, settings.models_path)
        config = json.loads((folder / "config.json").read_bytes())
        if config.get("model_type") not in ("idefics3", "smolvlm"):
            raise SetupError(
                f"caption_model must be a SmolVLM, which '{settings.caption_model}' is not."
            )
        self._vision, self._pooling, self._decoder = (
            load_network(Recipe(f"segcap.captioning.networks:{name}", (folder,)), settings)
            for name in ("vision", "pooling", "decoder")
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        text, vision = config["text_config"], config["vision_config"]
        self._side, self._cells = vision["image_size"], config["scale_factor"]
        self._patches = self._side // vision["patch_size"]
        self._width = text["hidden_size"]
        self._seen: tuple[Array, Array] = np.zeros(0), np.zeros(0)
        self._encode = lru_cache(4096)(self._tokens)
        # Every prompt opens alike, so that part is run once for good.
        opening = np.array([self._encode(_OPENING)], np.int32)
        empty = np.zeros(
            (2 * text["num_hidden_layers"], 1, text["num_key_value_heads"], 1, text["head_dim"]),
            np.float32,
        )
        positions = np.arange(opening.size, dtype=np.int32)[None]
        self._opening = self._run(opening, None, positions, np.zeros((1, 1), bool), empty)[1].copy()

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def see(self, picture: Array) -> Array:
        """The picture's patch features. The last picture's are kept, for questions about it."""
        square = np.ascontiguousarray(resize_picture(picture, (self._side, self._side)))
        if not np.array_equal(square, self._seen[0]):
            self._seen = square.copy(), self._vision(square)[0].copy()
        return self._seen[1]

    def _run(
        self, tokens: Array, visual: Array | None, positions: Array, readable: Array, cache: Array
    ) -> list[Array]:
        """A position of -1 marks padding."""
        if visual is None:
            visual = np.zeros((*tokens.shape, self._width), np.float32)
        old_bias = np.repeat(~readable[:, None] * _HIDDEN, tokens.shape[1], 1)
        earlier = np.tri(tokens.shape[1], dtype=bool) & (positions >= 0)[:, None]
        return self._decoder(tokens, visual, positions, old_bias, ~earlier * _HIDDEN, *cache)

    def _begin(
        self, patches: Array, regions: Sequence[Region], prompts: Sequence[str]
    ) -> tuple[Array, Array, Array]:
        """Run each region's tokens and first prompt. Gives logits, the cache and its mask."""
        turns = [
            [_VISUAL] * region.token_side**2 + self._encode(text)
            for region, text in zip(regions, prompts, strict=True)
        ]
        layers, _, groups, opened, width = self._opening.shape
        end = opened + max(map(len, turns))
        cache = np.zeros((layers, len(turns), groups, end + _ROOM, width), np.float32)
        readable = np.zeros((len(turns), end + _ROOM), bool)
        cache[:, :, :, :opened], readable[:, :opened] = self._opening, True
        logits: dict[int, Array] = {}
        # Regions of one size go together, so that short prompts are not padded to long ones.
        for side in {region.token_side for region in regions}:
            rows = [row for row, region in enumerate(regions) if region.token_side == side]
            taps = [align(regions[row].mask, self._patches, side, self._cells) for row in rows]
            tokens, positions = _padded([turns[row] for row in rows], np.full(len(rows), opened))
            visual = np.zeros((*tokens.shape, self._width), np.float32)
            visual[tokens == _VISUAL] = self._pooling(
                patches, *map(np.concatenate, zip(*taps, strict=True))
            )[0]
            opening = np.repeat(self._opening, len(rows), 1)
            found, written = self._run(tokens, visual, positions, readable[rows, :opened], opening)
            cache[:, rows, :, end - tokens.shape[1] : end] = written
            readable[rows, end - tokens.shape[1] : end] = positions >= 0
            logits.update(zip(rows, found.copy(), strict=True))
        return np.array([logits[row] for row in range(len(turns))]), cache, readable

    def interview(
        self, patches: Array, regions: Sequence[Region], interviews: Sequence[Interview[_Result]]
    ) -> list[_Result]:
        """Hold one interview about each region, all in step as one batch."""
        asked = [next(interview) for interview in interviews]
        logits, cache, readable = self._begin(patches, regions, [text for text, _ in asked])
        results: dict[int, _Result] = {}
        rows, end = list(range(len(interviews))), cache.shape[3] - _ROOM
        while True:
            for row, scores in zip(rows, logits, strict=True):
                if row not in results:
                    chances = softmax(scores)[
                        [self._encode(f" {word}")[0] for word in asked[row][1]]
                    ]
                    try:
                        asked[row] = interviews[row].send(chances)
                    except StopIteration as done:
                        results[row] = done.value
            going = np.array([row not in results for row in rows])
            if not going.any():
                return [results[row] for row in range(len(interviews))]
            if going.mean() <= 0.7:  # dropping rows copies the cache, so it waits until that pays
                rows = [row for row in rows if row not in results]
                cache = cache.compress(going, 1)
                readable = readable[going]
            turns = [[] if row in results else self._encode(asked[row][0]) for row in rows]
            tokens, positions = _padded(turns, readable.sum(1))
            logits, written = self._run(tokens, None, positions, readable, cache)
            start, end = end, end + tokens.shape[1]
            cache[:, :, :, start:end], readable[:, start:end] = written, positions >= 0

    def write(self, patches: Array, region: Region, prompt: str) -> tuple[str, float]:
        """Free words, to the end of a sentence; and the chance of the least likely of them."""
        logits, cache, readable = self._begin(patches, [region], [prompt])
        tokens: list[int] = []
        least = 1.0
        for end in range(cache.shape[3] - _ROOM, cache.shape[3]):
            chances = softmax(logits[0])
            token = int(chances.argmax())
            piece = self._tokenizer.decode([token])  # empty for a special token
            if not piece or piece.strip() in (".", "!", "?") or (tokens and "\n" in piece):
                break
            tokens.append(token)
            least = min(least, float(chances[token]))
            step, positions = _padded([[token]], readable.sum(1))
            logits, written = self._run(step, None, positions, readable, cache)
            cache[:, :, :, end : end + 1], readable[:, end] = written, True
        else:  # out of room in the middle of a sentence
            return _TAIL.sub("", self._tokenizer.decode(tokens).strip()), least
        return self._tokenizer.decode(tokens).strip(), least


def _padded(turns: Sequence[list[int]], starts: Array) -> tuple[Array, Array]:
    """Tokens and their positions, padded on the left so that every row ends together."""
    tokens = np.zeros((len(turns), max(map(len, turns))), np.int32)
    positions = np.full_like(tokens, -1)
    for row, turn in enumerate(turns):
        own = np.s_[row, tokens.shape[1] - len(turn) :]
        tokens[own], positions[own] = turn, starts[row] + np.arange(len(turn))
    return tokens, positions
