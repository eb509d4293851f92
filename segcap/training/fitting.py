"""The loop that fits a captioner: epochs, validation, early stopping and resuming."""

import math
from collections.abc import Callable, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from tqdm import tqdm

from segcap.captioning.family.decoder import Decoder
from segcap.captioning.family.words import END
from segcap.errors import InputError, SetupError
from segcap.evaluation.text_scores import cider
from segcap.training.history import write_history
from segcap.training.precision import autocast

Features = Callable[[Sequence[int], np.random.Generator | None], Tensor]
Captions = Sequence[Sequence[Sequence[str]]]  # by picture, then by region
_PADDING = -100
_PICTURES_A_STEP = 16
_LEAST_STEPS = 60  # in an epoch, so that a few pictures are not stopped before they are learnt
_PATIENCE = 3


class Fitting:
    def __init__(
        self, model: nn.ModuleDict, features: Features, captions: Captions, held_out: Sequence[int]
    ) -> None:
        self._model, self._features, self._captions = model, features, captions
        decoder = model["decoder"]
        assert isinstance(decoder, Decoder)
        self._decoder = decoder
        self._held_out = np.array_split(held_out, math.ceil(len(held_out) / _PICTURES_A_STEP))
        # A single picture has to serve as its own check.
        self.taught = sorted(set(range(len(captions))) - set(held_out)) or list(held_out)
        longest = decoder.card.design.most_words + 1
        # A caption that is cut short loses its end mark, so that none is learnt to end there.
        self._targets = [
            [
                [torch.tensor([*decoder.vocabulary.encode(text), END][:longest]) for text in texts]
                for texts in regions
            ]
            for regions in captions
        ]
        self._average = AveragedModel(
            model, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True
        )
        rates = {"decoder": 1e-3, "encoder": 5e-4}
        self._optimiser = torch.optim.AdamW(
            [{"params": part.parameters(), "lr": rates[name]} for name, part in model.items()],
            weight_decay=0.1,
            fused=True,
        )

    def _loss(self, features: Tensor, batch: Sequence[int]) -> Tensor:
        device = self._decoder.bias.device
        regions = [targets for index in batch for targets in self._targets[index]]
        owners = [row for row, targets in enumerate(regions) for _ in targets]
        flat = [target for targets in regions for target in targets]
        wanted = nn.utils.rnn.pad_sequence(flat, True, _PADDING).to(device)
        read = functional.pad(wanted[:, :-1].clamp(min=END), (1, 0), value=END)
        vectors, _ = self._decoder(self._decoder.see(features.to(device))[owners], read)
        real = wanted != _PADDING
        return functional.cross_entropy(self._decoder.logits(vectors[real]), wanted[real])

    def _epoch(self, seed: Sequence[int]) -> float:
        random = np.random.default_rng(seed)
        torch.manual_seed(int(random.integers(1 << 31)))
        self._model.train()
        steps, losses = math.ceil(len(self.taught) / _PICTURES_A_STEP), []
        batches = [
            batch.tolist()
            for _ in range(math.ceil(_LEAST_STEPS / steps))
            for batch in np.array_split(random.permutation(self.taught), steps)
        ]
        for batch in tqdm(batches, f"Epoch {seed[-1] + 1}", leave=False, disable=None):
            with autocast(self._decoder.bias.device.type):
                loss = self._loss(self._features(batch, random), batch)
            self._optimiser.zero_grad()
            loss.backward()
            if nn.utils.clip_grad_norm_(self._model.parameters(), 1).isfinite():
                self._optimiser.step()
                self._average.update_parameters(self._model)
            losses.append(loss.item())
        if not np.isfinite(losses).all():
            raise SetupError("Training diverged: try another --seed.")
        return float(np.mean(losses))

    @torch.no_grad()
    def _validate(self) -> tuple[float, float]:
        self._model.eval()
        losses, written, references = [], [], []
        for batch in (part.tolist() for part in self._held_out):
            features = self._features(batch, None)
            losses.append(self._loss(features, batch).item())
            written += [found[0].text for found in self._decoder.search(features)]
            references += [texts for index in batch for texts in self._captions[index]]
        return float(np.mean(losses)), cider(written, references)

    def run(
        self, folder: Path, signature: str, seed: int, epochs: int, keep: Callable[[], None]
    ) -> None:
        """Calls `keep` after each epoch that is the best so far, with its averaged weights.

        The model is left with the best of them.
        """
        saved, history, best = folder / "resume.pt", [], self._model.state_dict()
        parts: dict[str, Any] = {
            "model": self._model,
            "average": self._average,
            "optimiser": self._optimiser,
        }
        if saved.exists():
            state = torch.load(saved, "cpu", weights_only=True)
            if state["signature"] != signature:
                raise InputError(f"{folder} holds a run on other data or options: choose another.")
            history, best = state["history"], state["best"]
            for name, part in parts.items():
                part.load_state_dict(state[name])

        def since_best() -> int:
            return len(history) - 1 - int(np.argmin([row[2] for row in history])) if history else 0

        with tqdm(desc="Training", total=epochs, initial=len(history), unit="epoch") as progress:
            while len(history) < epochs and since_best() < _PATIENCE:
                loss = self._epoch((seed, len(history)))
                latest = deepcopy(self._model.state_dict())
                self._model.load_state_dict(self._average.module.state_dict())
                history.append([len(history) + 1, loss, *self._validate()])
                if not since_best():
                    best = deepcopy(self._model.state_dict())
                    keep()
                else:
                    for group in self._optimiser.param_groups:
                        group["lr"] /= 2
                self._model.load_state_dict(latest)
                state = {name: part.state_dict() for name, part in parts.items()}
                partial = saved.with_suffix(".partial")
                torch.save(
                    state | {"signature": signature, "history": history, "best": best}, partial
                )
                partial.replace(saved)
                write_history(history, folder)
                progress.set_postfix(loss=history[-1][2], CIDEr=history[-1][3], refresh=False)
                progress.update()
        self._model.load_state_dict(best)
