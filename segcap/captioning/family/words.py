"""Words of any script, and their numbers in a model."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import regex

END, UNKNOWN = 0, 1
"""`END` also starts a caption."""
# Unlike `re`, `regex` takes Devanagari's vowel signs for part of a word.
_WORD = regex.compile(r"\w+(?:['\u2019-]\w+)*")


def split(text: str) -> list[str]:
    return list(_WORD.findall(unicodedata.normalize("NFC", text)))


class Vocabulary:
    """A word is one word whatever its case, and is written as its author most often wrote it."""

    def __init__(self, words: Sequence[str] = ("<end>", "<unknown>")) -> None:
        self.words = list(words)
        self._numbers = {word.casefold(): number for number, word in enumerate(words)}

    def __len__(self) -> int:
        return len(self.words)

    def extended(self, captions: Iterable[str], least_count: int) -> "Vocabulary":
        """With the captions' new words at the end, so that the old ones keep their numbers."""
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        counts: Counter[str] = Counter()
        for caption in captions:
            for place, word in enumerate(split(caption)):
                counts[word.casefold()] += 1
                # A capital at the start may be the sentence's, and not the word's.
                spellings[word.casefold()][word] += 1000 if place else 1
        new = [key for key, count in counts.most_common() if count >= least_count]
        return Vocabulary(
            self.words + [spellings[k].most_common(1)[0][0] for k in new if k not in self._numbers]
        )

    def encode(self, text: str) -> list[int]:
        return [self._numbers.get(word.casefold(), UNKNOWN) for word in split(text)]

    def decode(self, numbers: Iterable[int]) -> str:
        return " ".join(self.words[number] for number in numbers if number != END)
