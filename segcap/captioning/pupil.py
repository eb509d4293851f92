"""Captions from a small trained model. Ours is held to the language model's rules."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from segcap import color, taxonomy
from segcap.arrays import Array
from segcap.captioning import vocabulary
from segcap.captioning.evidence import BARE, BODY, LEGS, ColorRule, Evidence
from segcap.captioning.family.checkpoint import SHIPPED_REGIONS
from segcap.captioning.family.decoder import Hypothesis
from segcap.captioning.family.model import TrainedModel
from segcap.captioning.family.views import Area
from segcap.language import language
from segcap.scene import Attributes, Garment
from segcap.settings import Settings

_SURE = 0.75  # of the chances of the captions that it weighs
_OPEN_MIND = 0.03  # for each colour, since a few captions name only a few
_SURE_PHRASE = 0.5
_CLOTH = ColorRule(0.3, 1.5, 0.35, 0.65, 0.25)  # it sees colours less well than its teacher
Votes = defaultdict[str, float]


def _votes(texts: Iterable[tuple[str, float]], words: Iterable[str]) -> Votes:
    """Each word's share of the chances. Of a text's words, the first in `words` counts."""
    votes, words, texts = Votes(float), list(words), list(texts)
    total = sum(chance for _, chance in texts) + 1e-12
    for text, chance in texts:
        votes[next((word for word in words if word and f" {word} " in f" {text} "), "")] += (
            chance / total
        )
    return votes


def _sure(votes: Votes) -> str:
    return next((word for word, share in votes.items() if share > _SURE), "")


def _colors(texts: Iterable[tuple[str, float]]) -> dict[str, float]:
    votes = _votes(texts, color.NAMES)
    return {name: votes[name] + _OPEN_MIND for name in color.NAMES}


def _person(evidence: Evidence, found: Sequence[Hypothesis]) -> Attributes:
    outfits = [
        (text.partition(" wearing ")[2].partition(" and "), chance) for text, chance in found
    ]
    tops, bottoms = ([(parts[side], chance) for parts, chance in outfits] for side in (0, 2))
    shade, stated = _CLOTH.weigh(_colors(tops), evidence.shares(*BODY))
    name = _sure(_votes(tops, vocabulary.TOPS.values())) if evidence.is_legible else ""
    clothing = (
        [Garment(name or "top", shade if stated else "")]
        if stated or name not in ("", "top")
        else []
    )
    if evidence.shows_legs and (name := _sure(_votes(bottoms, vocabulary.BOTTOMS.values()))):
        shade, stated = _CLOTH.weigh(_colors(bottoms), evidence.shares(*LEGS))
        clothing += [Garment(name, shade)] if stated else []
    return Attributes(clothing=tuple(clothing))


def _checked(evidence: Evidence, found: Sequence[Hypothesis]) -> Attributes:
    """Only captions that name what the segmenter found count, and pixels must back a colour."""
    label, english = evidence.segment.label, language("en")
    kinds = list(filter(None, vocabulary.KINDS.get(label, {}).values()))
    found = [
        each for each in found if any(f" {name} " in f" {each.text} " for name in (label, *kinds))
    ]
    if label == "person":
        return _person(evidence, found)
    if not found or label == taxonomy.UNNAMED:
        return Attributes(color=evidence.segment.color)
    _, named = evidence.surface_color(_colors(found))
    materials = {english.adjective(material): material for material in vocabulary.STATED_MATERIALS}
    material = materials.get(_sure(_votes(found, materials)), "")
    if not (evidence.is_legible and evidence.may_be_made_of(material)):
        material = ""
    name = _sure(_votes(found, kinds)) if evidence.is_legible else ""
    return Attributes(name, "" if material in BARE else named, material)


class Pupil:
    def __init__(self, settings: Settings) -> None:
        self._is_ours = settings.captioner == "lstm"
        path = SHIPPED_REGIONS if self._is_ours else Path(settings.captioner).expanduser()
        self._model = TrainedModel(path, settings)

    def _own_words(self, evidence: Evidence, best: Hypothesis) -> Attributes:
        if not best.text:
            return Attributes(color=evidence.segment.color)
        # Taught a few names, a model gives them to strange things too, and with confidence.
        card = self._model.card
        is_familiar = not card.labels or evidence.segment.label in card.labels
        if is_familiar and best.chance > _SURE_PHRASE:
            return Attributes(phrase=best.text)
        return Attributes(phrase=language(card.lang).say("hedged", thing=best.text))

    def __call__(self, picture: Array, evidence: Sequence[Evidence]) -> list[Attributes]:
        written = self._model.write(picture, [Area.of(each.mask) for each in evidence])
        return [
            _checked(each, found) if self._is_ours else self._own_words(each, found[0])
            for each, found in zip(evidence, written, strict=True)
        ]
