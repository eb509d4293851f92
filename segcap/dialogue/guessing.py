"""Answers that are not measured: a plug-in's or the model's. Each is kept, and said as a guess."""

import logging
from collections.abc import Callable
from typing import NamedTuple

from segcap import color, taxonomy
from segcap.dialogue.grammar import Question, grammar
from segcap.dialogue.knowledge import VIEW, KnowledgeBase
from segcap.errors import SegcapError
from segcap.language import Language, language
from segcap.settings import Settings

_log = logging.getLogger(__name__)
_LEAST_CHANCE, _LEAST_IF_EXACT = 0.12, 0.7
Look = Callable[[str, int], tuple[str, float]]
"""A question and a track's id, or 0 for the whole picture, to an answer and its chance."""


class Answer(NamedTuple):
    text: str
    source: str = "base"  # or model, plugin, memory, none


def _translated(guess: str, words: Language) -> str:
    """Empty if the catalogue does not have it."""
    bare = guess.lower().removeprefix("a ").removeprefix("an ").removeprefix("the ")
    if bare in ("yes", "no"):
        return words.say(bare)
    if words.knows(bare):
        return guess if words.is_english else str(words.noun(bare))
    if (adjective := words.adjective(color.named(bare) or bare)) != bare:
        return adjective
    label = taxonomy.find(bare).name
    return bare if bare.isdigit() else str(words.noun(label)) if words.knows(label) else ""


def _believed(text: str, chance: float, question: Question) -> str:
    text = language("en").neutral(" ".join(text.split()))
    is_yes_or_no = text.lower().partition(",")[0] in ("yes", "no")
    # A price, a time or a banknote's worth that is nearly right is no use.
    is_reading = any(map(str.isdigit, text)) and question.intent != "count"
    if chance < (_LEAST_IF_EXACT if is_yes_or_no or is_reading else _LEAST_CHANCE):
        return ""
    is_open = question.text.startswith(("what", "which", "where", "how", "who"))
    is_empty = text.lower() in ("nothing", "none", "unknown", "unanswerable")
    return "" if is_empty or (is_open and is_yes_or_no) else text


def guess(
    base: KnowledgeBase, question: Question, track: int, look: Look, source: str, settings: Settings
) -> Answer:
    words, english = language(settings.lang, settings.cast), grammar("en", settings.cast)
    topic = english.topic(question)
    if track != VIEW:  # "the chair" and "it" are then the same
        topic = topic.replace(base.in_view[track].label, "it")
    if (known := base.recall(track, topic)) is not None:
        source = "memory"
    else:
        try:
            known = _believed(*look(question.text, track), question)
        except SegcapError as error:
            _log.warning("%s", error)
            return Answer(words.say("cannot_look"), "none")
        base.remember(track, topic, known, source)
    if key := english.refusal(known):
        return Answer(words.say(key), "none")
    if known.lower() in ("no", "0") and question.intent in ("exists", "count"):
        return Answer(words.say("unseen"), source)
    if not (said := known and _translated(known, words)):
        return Answer(words.say("only_english" if known else "cannot_tell"), "none")
    return Answer(words.sentence("guessed", thing=said), source)
