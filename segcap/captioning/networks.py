"""SmolVLM as three PyTorch modules: the vision tower, region pooling and the decoder."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModelForImageTextToText

from segcap.runtime.blueprint import Blueprint, calibration_pictures, pretrained


class Vision(nn.Module):
    """A square picture to its grid of patch features."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.tower = model.model.vision_model

    def forward(self, picture: Tensor) -> tuple[Tensor]:
        embeddings = self.tower.embeddings
        patches = embeddings.patch_embedding(picture[None].permute(0, 3, 1, 2).float() / 127.5 - 1)
        hidden = patches.flatten(2).transpose(1, 2) + embeddings.position_embedding.weight
        return (self.tower.post_layernorm(self.tower.encoder(hidden).last_hidden_state)[0],)


class Pooling(nn.Module):
    """RoIAlign over the patch grid, then the connector, for every region at once."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.projection = model.model.connector.modality_projection

    def forward(self, patches: Tensor, corners: Tensor, weights: Tensor) -> tuple[Tensor]:
        """Each visual token is 16 cells, and each cell a blend of the 4 patches in `corners`."""
        cells = weights[..., 0, None] * patches[corners[..., 0]]
        for corner in range(1, 4):
            cells = cells + weights[..., corner, None] * patches[corners[..., corner]]
        return (self.projection(cells.flatten(1)),)


class Decoder(nn.Module):
    """One pass of the language model over a batch, with the attention cache as plain inputs.

    The cache is only read, so the caller can keep one buffer and never copy it.
    """

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.text, self.head = model.model.text_model, model.lm_head
        config = self.text.config
        self.groups, self.width = config.num_key_value_heads, config.head_dim
        self.sharing = config.num_attention_heads // self.groups

    def forward(
        self,
        tokens: Tensor,
        visual: Tensor,
        positions: Tensor,
        old_bias: Tensor,
        new_bias: Tensor,
        *cache: Tensor,
    ) -> tuple[Tensor, ...]:
        """A negative token takes its embedding from `visual`. Gives the last position's logits."""
        hidden = self.text.embed_tokens(tokens.clamp(min=0)) * (tokens >= 0)[..., None] + visual
        angles = positions[:, None, :, None].float() * self.text.rotary_emb.inv_freq
        cos, sin = angles.cos(), angles.sin()
        batch, length = tokens.shape
        bias = torch.cat([old_bias, new_bias], -1).repeat(1, self.sharing, 1)[:, None]

        def heads(values: Tensor) -> Tensor:
            return values.view(batch, length, -1, self.width).transpose(1, 2)

        def rotated(values: Tensor) -> Tensor:
            first, second = heads(values).split(self.width // 2, -1)
            return torch.cat([first * cos - second * sin, second * cos + first * sin], -1)

        written = []
        for layer, old_keys, old_values in zip(
            self.text.layers, cache[::2], cache[1::2], strict=True
        ):
            attention, normed = layer.self_attn, layer.input_layernorm(hidden)
            # Heads that share keys are stacked as extra rows, so that keys are not repeated.
            queries = rotated(attention.q_proj(normed)).reshape(batch, self.groups, -1, self.width)
            keys, values = rotated(attention.k_proj(normed)), heads(attention.v_proj(normed))
            scores = torch.cat(
                [queries @ old_keys.transpose(2, 3), queries @ keys.transpose(2, 3)], -1
            )
            shares = functional.softmax(scores * self.width**-0.5 + bias, -1)
            mixed = shares[..., :-length] @ old_values + shares[..., -length:] @ values
            mixed = mixed.view(batch, -1, length, self.width).transpose(1, 2).flatten(2)
            hidden = hidden + attention.o_proj(mixed)
            hidden = hidden + layer.mlp(layer.post_attention_layernorm(hidden))
            written += [keys, values]
        return self.head(self.text.norm(hidden[:, -1])), torch.stack(written)


def vision(folder: Path) -> Blueprint:
    model = pretrained(AutoModelForImageTextToText, folder)
    side = model.config.vision_config.image_size
    pictures = partial(calibration_pictures, (side, side))
    return Blueprint(Vision(model), pictures(1), [(side, side, 3)], "all", partial(pictures, 8))


def pooling(folder: Path) -> Blueprint:
    model = pretrained(AutoModelForImageTextToText, folder)
    width, cells = model.config.vision_config.hidden_size, model.config.scale_factor**2
    example = [
        np.zeros((9, width), np.float32),
        np.zeros((3, cells, 4), np.int32),
        np.zeros((3, cells, 4), np.float32),
    ]
    return Blueprint(Pooling(model), example, [(-1, width), (-1, cells, 4), (-1, cells, 4)])


def decoder(folder: Path) -> Blueprint:
    module = Decoder(pretrained(AutoModelForImageTextToText, folder))
    hidden, caches = module.text.config.hidden_size, 2 * len(module.text.layers)
    batch, new, old = 2, 5, 7
    example = [
        np.zeros((batch, new), np.int32),
        np.zeros((batch, new, hidden), np.float32),
        np.zeros((batch, new), np.int32),
        np.zeros((batch, new, old), np.float32),
        np.zeros((batch, new, new), np.float32),
        *(np.zeros((batch, module.groups, old, module.width), np.float32) for _ in range(caches)),
    ]
    shapes = [(-1, -1), (-1, -1, hidden), (-1, -1), (-1, -1, -1), (-1, -1, -1)]
    return Blueprint(
        module, example, shapes + [(-1, module.groups, -1, module.width)] * caches, "weights"
    )
