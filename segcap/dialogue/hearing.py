"""Questions by voice: from the first word to the pause after it, through Whisper."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice, tee
from typing import Any

import numpy as np

from segcap.arrays import Array
from segcap.runtime.hub import model_folder
from segcap.settings import Settings
from segcap.sources.sound import CHUNK, RATE, voices

_CHUNKS_A_SECOND = RATE // CHUNK
_HINT = "Is there a chair? What is on the shelf? Where is the sofa? Focus on a person. What colour?"
_MOST_SECONDS, _WAITS_SECONDS, _PAUSE_SECONDS = 25, 5, 1


def _utterance(chunks: Iterable[Array]) -> list[Array]:
    """Empty if nobody speaks, where Whisper would make words up."""
    heard, quiet, has_begun = [], 0, False
    sound, judged = tee(islice(chunks, _MOST_SECONDS * _CHUNKS_A_SECOND))
    for chunk, is_voice in zip(sound, voices(judged), strict=True):
        heard.append(chunk)
        quiet, has_begun = 0 if is_voice else quiet + 1, has_begun or is_voice
        if quiet > _CHUNKS_A_SECOND * (_PAUSE_SECONDS if has_begun else _WAITS_SECONDS):
            break
    return heard if has_begun else []


class Hearing:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @cached_property
    def _whisper(self) -> tuple[Any, Any]:
        from transformers import WhisperForConditionalGeneration, WhisperProcessor

        from segcap.runtime.blueprint import pretrained

        folder = model_folder(self._settings.speech_model, self._settings.models_path)
        return pretrained(
            WhisperForConditionalGeneration, folder
        ), WhisperProcessor.from_pretrained(folder)

    def question(self, chunks: Iterable[Array], lang: str) -> str:
        """In English, whatever `lang` it is spoken in."""
        if not (heard := _utterance(chunks)):
            return ""
        model, processor = self._whisper
        sound = processor(np.concatenate(heard) / 32768, sampling_rate=RATE, return_tensors="pt")
        task = "transcribe" if lang == "en" else "translate"
        hint = processor.get_prompt_ids(_HINT, return_tensors="pt")
        tokens = model.generate(
            sound.input_features, language=lang, task=task, prompt_ids=hint, max_new_tokens=48
        )
        return str(processor.batch_decode(tokens, skip_special_tokens=True)[0]).strip()
