"""A language's catalogue: its phrases, and its nouns and adjectives with the forms they take."""

import unicodedata
from dataclasses import dataclass, replace
from functools import cache, partial, reduce
from importlib import resources
from typing import Any

import regex
import yaml

from segcap import taxonomy
from segcap.cast import read_cast
from segcap.scene import Attributes


@dataclass(frozen=True)
class Phrase:
    """A noun phrase. In a catalogue it is `{thing}`, or `{thing.oblique}` before a postposition."""

    direct: str
    oblique: str
    number: str = "one"  # or many
    gender: str = ""

    def __str__(self) -> str:
        return self.direct

    @classmethod
    def fixed(cls, text: str, number: str = "one") -> "Phrase":
        return cls(text, text, number)

    @property
    def forms(self) -> tuple[str, ...]:
        """The keys of what agrees with it, the most exact first."""
        return f"{self.gender}_{self.number}", self.gender, self.number


def _pick(entry: Any, *forms: str) -> str:
    if isinstance(entry, str):
        return entry
    return str(next(entry[form] for form in (*forms, *entry) if form in entry))


class Language:
    def __init__(self, catalogue: dict[str, Any]) -> None:
        self._catalogue = catalogue
        self.voice: str = catalogue["voice"]
        self.letters_a_word: float = catalogue["letters_a_word"]
        self._renamed = catalogue.get("renamed", ())
        self.is_english = catalogue["voice"] == "en"

    def say(self, key: str, *forms: str, **slots: object) -> str:
        return _pick(self._catalogue["phrases"][key], *forms).format(**slots)

    def sentence(self, key: str, *forms: str, **slots: object) -> str:
        text = self.say(key, *forms, **slots)
        return text[0].upper() + text[1:]

    def neutral(self, text: str) -> str:
        """Free text without its guesses at anyone's sex, age or ethnicity."""
        compose = partial(unicodedata.normalize, "NFC")
        for pattern, replacement in self._catalogue["neutral"]:
            text = regex.sub(compose(pattern), replacement, compose(text), flags=regex.IGNORECASE)
        return text

    def knows(self, noun: str) -> bool:
        return self.is_english or noun in self._catalogue["nouns"]

    def adjective(self, name: str, *forms: str) -> str:
        return _pick(self._catalogue.get("adjectives", {}).get(name, name), *forms)

    def noun(self, name: str, *adjectives: str, many: bool = False) -> Phrase:
        """A noun with its adjectives agreeing, and no article."""
        name = name if self.knows(name) else taxonomy.UNNAMED
        entry = self._catalogue["nouns"].get(name, {})
        one, own_number = entry.get("one", name), entry.get("number", taxonomy.find(name).number)
        number = "many" if own_number == "plural" or (many and own_number == "one") else "one"
        direct = entry.get("many") or self._plural(one) if many and own_number == "one" else one
        phrase = Phrase(
            direct, entry.get(f"{number}_oblique", direct), number, entry.get("gender", "")
        )
        for adjective in filter(None, reversed(adjectives)):
            agreeing = (
                self.adjective(adjective, *phrase.forms),
                self.adjective(adjective, phrase.gender),
            )
            phrase = self.around("described", phrase, "noun", adjective=Phrase(*agreeing))
        return phrase

    def _plural(self, word: str) -> str:
        endings = self._catalogue["plural"]
        ending = next(ending for ending in endings if word.endswith(ending))
        return str(word.removesuffix(ending) + endings[ending])

    def around(self, key: str, head: Phrase, slot: str = "thing", **slots: object) -> Phrase:
        """A longer noun phrase that has `head` in its `slot`, in both of its cases."""

        def oblique(value: object) -> object:
            return Phrase.fixed(value.oblique) if isinstance(value, Phrase) else value

        slots[slot] = head
        declined = {
            name: oblique(value) if name in (slot, "adjective") else value
            for name, value in slots.items()
        }
        return Phrase(
            self.say(key, *head.forms, **slots),
            self.say(key, *head.forms, **declined),
            head.number,
            head.gender,
        )

    def number(self, count: int) -> str:
        numbers = self._catalogue["numbers"]
        return str(numbers[count] if count < len(numbers) else count)

    def counted(self, name: str, *adjectives: str, count: int = 1) -> Phrase:
        """ "A red chair", "three chairs", "shelves" or "grass"."""
        phrase = self.noun(name, *adjectives, many=count > 1)
        if (
            self._catalogue["nouns"].get(name, {}).get("number", taxonomy.find(name).number)
            != "one"
        ):
            return phrase
        if count > 1:
            return self.around("counted", phrase, "noun", number=self.number(count))
        is_vowel = phrase.direct[0].lower() in self._catalogue.get("vowels", "")
        return self.around(
            "indefinite",
            phrase,
            "noun",
            article=_pick(self._catalogue["article"], "vowel" if is_vowel else "one"),
        )

    def caption(self, label: str, attributes: Attributes) -> Phrase:
        """ "A red motorcycle", "a person wearing a green shirt", "perhaps a basket"."""
        if attributes.phrase:
            return Phrase.fixed(attributes.phrase)
        if label in self._renamed:  # a throne is no "office chair"
            attributes = replace(attributes, name="")
        is_unnamed = label == taxonomy.UNNAMED or not self.knows(label)
        if is_unnamed and not attributes.name:
            color = self.adjective(attributes.color, *self.noun(taxonomy.UNNAMED).forms)
            return Phrase.fixed(
                self.say("something_colored", adjective=color) if color else self.say("something")
            )
        phrase = self.counted(
            attributes.name or label, attributes.posture, attributes.color, attributes.material
        )
        if clothes := [
            self.counted(garment.name, garment.color) for garment in attributes.clothing
        ]:
            phrase = self.around("clothed", phrase, clothes=self.listed(clothes))
        return self.around("hedged", phrase) if is_unnamed else phrase

    def listed(self, phrases: list[Phrase]) -> Phrase:
        def joined(key: str, first: Phrase, second: Phrase) -> Phrase:
            direct = self.say(key, first=first, second=second)
            return Phrase(
                direct,
                self.say(key, first=first.oblique, second=second.oblique),
                "many",
                second.gender,
            )

        *most, last = phrases
        return (
            joined("list_end", reduce(lambda a, b: joined("list", a, b), most), last)
            if most
            else last
        )


@cache
def language(code: str, cast: str = "") -> Language:
    """With a `cast` file, its things go by the play's names."""
    text = resources.files(__name__).joinpath(f"{code}.yaml").read_text("utf-8")
    catalogue = yaml.load(text, yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader)
    renamed = {label: entry.model_dump() for label, entry in read_cast(cast).things.items()}
    return Language(catalogue | {"nouns": catalogue["nouns"] | renamed, "renamed": renamed})
