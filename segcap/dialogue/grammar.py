"""Reads a question by its language's patterns. What they do not match in full is not guessed at."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any

import regex
import yaml

from segcap import color, taxonomy
from segcap.captioning import vocabulary
from segcap.cast import read_cast
from segcap.language import language


@dataclass(frozen=True)
class Mention:
    """A noun phrase: "the red chair on the left", "it", "a printer"."""

    words: str
    kinds: tuple[str, ...] = ()  # the labels or categories that it may mean, the likeliest first
    name: str = ""  # from the cast
    is_pronoun: bool = False
    color: str = ""
    choice: str = ""  # left, front, right, nearest, farthest, or a place in an offer from "1"
    near: "tuple[str, Mention] | None" = None

    @property
    def is_guessed(self) -> bool:
        """Only the language model has a word for it, so the base may well have missed one."""
        return {*self.kinds} <= {
            *vocabulary.UNLABELLED.values()
        } - taxonomy.labels().keys() and not self.name

    @property
    def is_known(self) -> bool:
        return bool(self.kinds or self.name or self.is_pronoun)


@dataclass(frozen=True)
class Question:
    text: str  # without its pleasantries
    intent: str = "other"
    subject: Mention | None = None
    relation: str = ""


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFC", text).casefold().replace("\u2019", "'")
    return " ".join(regex.sub(r"[^\w']+", " ", text).split())


@cache
def _rules(code: str) -> dict[str, Any]:
    text = resources.files(__package__).joinpath(f"{code}.yaml").read_text("utf-8")
    rules: dict[str, Any] = yaml.safe_load(unicodedata.normalize("NFC", text))
    return rules


def _lexicon(code: str, cast: str) -> dict[str, tuple[str, ...]]:
    """Each word for a thing, in all its forms, with what it may mean."""
    labels, words = taxonomy.labels(), language(code, cast)
    names = {name: (name,) for name in vocabulary.UNLABELLED.values()}
    names |= {category: (category,) for label in labels.values() for category in label.is_a}
    for label in labels.values():
        aliases = (
            name for names in label.dataset_names.values() for name in names if "-" not in name
        )
        names |= dict.fromkeys((*aliases, *label.synonyms), (label.name,))
    names |= {name: (name,) for name in labels}
    found: dict[str, tuple[str, ...]] = {}
    for name, kinds in names.items():
        if words.knows(name):
            for noun in (words.noun(name), words.noun(name, many=True)):
                found |= dict.fromkeys(map(_plain, (noun.direct, noun.oblique)), kinds)
            found.setdefault(name, kinds)
    for listed, kinds in _rules(code)["things"].items():
        for word in listed.split(", "):
            found |= dict.fromkeys((word, f"{word}s"), tuple(kinds))
    return found


class Grammar:
    def __init__(self, code: str, cast: str) -> None:
        self._rules, self._things = _rules(code), _lexicon(code, cast)
        self._names = {self._bare(_plain(each.name)): each.name for each in read_cast(cast).cast}
        words = language(code)
        self._colors = {
            _plain(words.adjective(name, form)): name
            for name in color.NAMES
            for form in ("m_one", "m", "f")
        }
        self._relations: dict[str, regex.Pattern[str]] = {
            name: regex.compile(pattern) for name, pattern in self._rules["relations"].items()
        }
        slots = {
            "thing": r"(?P<thing>.+?)",
            "relation": f"(?P<relation>{'|'.join(self._rules['relations'].values())})",
        }
        self._placed = regex.compile(self._rules["placed"].format(**slots))
        self._intents = [
            (intent, regex.compile(pattern.format(**slots)))
            for intent, patterns in self._rules["intents"].items()
            for pattern in patterns
        ]

    def _bare(self, words: str) -> str:
        return " ".join(regex.sub(self._rules["determiners"], " ", words).split())

    def _relation(self, words: str) -> str:
        return next(name for name, pattern in self._relations.items() if pattern.fullmatch(words))

    def mention(self, words: str) -> Mention:
        if regex.fullmatch(self._rules["pronouns"], words):
            return Mention(words, is_pronoun=True)
        if (bare := self._bare(words)) in self._things or bare in self._names:
            return Mention(bare, self._things.get(bare, ()), self._names.get(bare, ""))
        if (joined := bare.replace(" ", "")) in self._things:  # as dictated: "motor cycle"
            return Mention(bare, self._things[joined])
        choice, rest = "", words
        for name, pattern in self._rules["choices"].items():
            if regex.search(pattern, rest):
                choice, rest = str(name), regex.sub(pattern, " ", rest)
        shades = {
            w: shade for w in rest.split() if (shade := self._colors.get(w) or color.named(w))
        }
        rest = " ".join(word for word in rest.split() if word not in shades)
        rest = self._bare(regex.sub(self._rules["dressed"], " ", rest) if shades else rest)
        shade = next(iter(shades.values()), "")
        if rest in self._things or (not rest and (shade or choice)):
            return Mention(bare, self._things.get(rest, ()), color=shade, choice=choice)
        if placed := self._placed.fullmatch(words):
            head, anchor = self.mention(placed["thing"]), self.mention(placed["anchor"])
            if head.kinds and anchor.is_known:
                near = self._relation(placed["relation"]), anchor
                return Mention(
                    head.words, head.kinds, color=head.color, choice=head.choice, near=near
                )
        return Mention(bare)

    def _rewritten(self, text: str, section: str) -> str:
        for pattern, replacement in self._rules.get(section, ()):
            text = " ".join(regex.sub(pattern, replacement, text).split())
        return text

    def refusal(self, text: str) -> str:
        """The key of the sentence that says why we do not guess at this, if we do not."""
        rules, text = self._rules["refusals"], _plain(text)
        return next((key for key, pattern in rules.items() if regex.search(pattern, text)), "")

    def topic(self, question: Question) -> str:
        """The same for one question in other words, and another for any other question."""
        return self._rewritten(question.text, "topics")

    def read(self, text: str) -> Question:
        text = self._rewritten(_plain(text), "tidying")
        for intent, pattern in self._intents:
            if match := pattern.fullmatch(text):
                slots = match.groupdict()
                subject = self.mention(slots["thing"]) if slots.get("thing") else None
                relation = self._relation(slots["relation"]) if slots.get("relation") else ""
                return Question(text, intent, subject, relation)
        return Question(text)


@cache
def grammar(code: str, cast: str = "") -> Grammar:
    return Grammar(code, cast)
