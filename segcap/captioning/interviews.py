"""What the language model is asked about a segment, and how the pixels check its answers."""

from collections import defaultdict
from collections.abc import Mapping

from segcap import color, taxonomy
from segcap.arrays import Array
from segcap.captioning import vocabulary
from segcap.captioning.evidence import BARE, BODY, BOTTOM, LEGS, TOP, Evidence
from segcap.captioning.model import Interview, question
from segcap.scene import Attributes, Garment

_SURE_GARMENT, _SURE_POSTURE, _SURE_MATERIAL, _SURE_KIND = 0.6, 0.85, 0.75, 0.8
_LEAST_NAME = 0.15


def _summed(words: Mapping[str, str], chances: Array) -> dict[str, float]:
    totals: defaultdict[str, float] = defaultdict(float)
    for meaning, chance in zip(words.values(), chances.tolist(), strict=True):
        totals[meaning] += chance
    return totals


def _choose(text: str, words: Mapping[str, str]) -> Interview[tuple[str, float]]:
    """The likeliest meaning among `words`, and its share of their chances."""
    totals = _summed(words, (yield text, list(words)))
    best = max(totals, key=totals.__getitem__)
    return best, totals[best] / (sum(totals.values()) + 1e-12)


def _colors(text: str) -> Interview[dict[str, float]]:
    return _summed(vocabulary.COLORS, (yield text, list(vocabulary.COLORS)))


def _person(evidence: Evidence) -> Interview[Attributes]:
    opening = question("What is the person wearing?", "The person is wearing a")
    shade, stated = TOP.weigh((yield from _colors(opening)), evidence.shares(*BODY))
    if not evidence.is_legible:
        return Attributes(clothing=(Garment("top", shade),) if stated else ())
    top, share = yield from _choose(f" {shade}", vocabulary.TOPS)
    name = top if share > _SURE_GARMENT else "shirt" if "shirt" in top else "top"
    clothing = [Garment(name, shade if stated else "")] if stated or name != "top" else []
    said = f" {top}"
    if evidence.shows_legs and top not in ("dress", "robe", "suit"):
        shade, stated = BOTTOM.weigh((yield from _colors(f"{said} and")), evidence.shares(*LEGS))
        bottom, share = yield from _choose(f" {shade}", vocabulary.BOTTOMS)
        # The model says trousers for anything, so they must show a colour down to the shin.
        if bottom == "trousers":
            stated &= color.plausible(evidence.shares(0.75, 0.9))[color.NAMES.index(shade)] > 0.5
        if share > _SURE_GARMENT and (stated or bottom != "trousers"):
            clothing.append(Garment(bottom, shade if stated else ""))
        said = f" {bottom}"
    posture, share = yield from _choose(f"{said}. The person is", vocabulary.POSTURES)
    return Attributes(posture=posture if share > _SURE_POSTURE else "", clothing=tuple(clothing))


def _unlabelled(evidence: Evidence) -> Interview[Attributes]:
    words = vocabulary.UNLABELLED
    totals = _summed(
        words, (yield question("What is this object?", "The object is a"), list(words))
    )
    best = max(totals, key=totals.__getitem__)
    is_likely = evidence.is_legible and totals[best] > max(_LEAST_NAME, sum(totals.values()) / 2)
    return Attributes(name=best if is_likely else "", color=evidence.segment.color)


def _labelled(evidence: Evidence) -> Interview[Attributes]:
    label = evidence.segment.label
    opening = question(f"What color is the {label}?", f"The {label} is")
    shade, named = evidence.surface_color((yield from _colors(opening)))
    said, material, name = f" {shade}", "", ""
    if evidence.is_legible and any(
        label in labels for labels in vocabulary.STATED_MATERIALS.values()
    ):
        guess, share = yield from _choose(f"{said} and made of", vocabulary.MATERIALS)
        if share > _SURE_MATERIAL and evidence.may_be_made_of(guess):
            material, named = guess, "" if guess in BARE else named
        said = f" {guess}"
    if evidence.is_legible and label in vocabulary.KINDS:
        kind, share = yield from _choose(f"{said}. It is a", vocabulary.KINDS[label])
        name = kind if share > _SURE_KIND else ""
    return Attributes(name, named, material)


def interview(evidence: Evidence) -> Interview[Attributes]:
    label = evidence.segment.label
    return (
        _person if label == "person" else _unlabelled if label == taxonomy.UNNAMED else _labelled
    )(evidence)
