"""One caption for a whole picture."""

import re
from collections.abc import Callable
from pathlib import Path

from segcap import color
from segcap.arrays import Array, fit_within, resize_picture, size_of
from segcap.captioning.family.checkpoint import SHIPPED_WHOLE
from segcap.captioning.family.views import Area
from segcap.captioning.model import WHOLE_PICTURE, VisionLanguageModel, question
from segcap.errors import InputError
from segcap.language import language
from segcap.settings import Settings

_PROMPT = question("Write a short caption for this photo.", "")
_LEAST_SHARE = 0.003


def _without_absent_colors(text: str, picture: Array) -> str:
    names = color.name_pixels(resize_picture(picture, fit_within(size_of(picture), 160)))
    shares = color.plausible(color.shares(names, names >= 0, 1)[0]) if names is not None else None

    def kept(word: re.Match[str]) -> str:
        name = color.named(word[1].lower())
        is_absent = (
            name
            and name not in ("black", "grey", "white")
            and (shares is None or shares[color.NAMES.index(name)] < _LEAST_SHARE)
        )
        return "" if is_absent else word[0]

    # Only a colour that stands alone before its noun can go without breaking the sentence.
    return re.sub(r"(?<=\ba )(\w+) (?!and\b|or\b|[aeiou])", kept, text)


def whole_captioner(name: str | None, settings: Settings) -> Callable[[Array], str]:
    """`name` is `vlm`, `lstm` or a checkpoint's path. By default, the best for the language."""
    name = name or ("vlm" if settings.lang == "en" else "lstm")
    if name == "vlm":
        if settings.lang != "en":
            raise InputError("The language model writes only English: use --model lstm.")
        model = VisionLanguageModel(settings)

        def by_language_model(picture: Array) -> str:
            text, _ = model.write(model.see(picture), WHOLE_PICTURE, _PROMPT)
            plain = _without_absent_colors(language("en").neutral(text), picture)
            return plain[:1].upper() + plain[1:]

        return by_language_model
    from segcap.captioning.family.model import TrainedModel

    trained = TrainedModel(SHIPPED_WHOLE[settings.lang] if name == "lstm" else Path(name), settings)

    def by_trained_model(picture: Array) -> str:
        [found] = trained.write(picture, [Area()])
        text = next((each.text for each in found if each.text), "")
        return _without_absent_colors(text, picture) if name == "lstm" else text

    return by_trained_model
