"""The only schedule: what is spoken next, in how many words, and what is cut off."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from segcap.language import language
from segcap.settings import Settings

NARRATION, EVENT, ENTRANCE, REQUESTED, URGENT = range(5)
_RESERVE = 0.15  # of the budget, which only entrances and exits may use
_ALL_BUT_SAID = 0.75  # said again, it would sound like a second event
_NEARLY_OVER = 0.6  # seconds; so little is not worth cutting off


@dataclass(frozen=True)
class Offer:
    """What a source would say now. It offers it again and again, until `done` is called."""

    priority: int
    wordings: Sequence[str]  # the longest first
    done: Callable[[], None]
    is_asked: bool = False  # it waits for no gap and no budget


def speaking_time(text: str, settings: Settings) -> float:
    """An estimate, in seconds."""
    pauses = 4 * sum(map(text.count, ",.।"))
    return (len(text) + pauses) * 60 / settings.speech_rate / language(settings.lang).letters_a_word


class Schedule:
    def __init__(self) -> None:
        self.speaking: Offer | None = None
        self._began = self._ends = 0.0
        self._spent: deque[tuple[float, int]] = deque()

    def _fitting(self, offer: Offer, now: float, room: float, settings: Settings) -> str:
        if offer.is_asked:
            return offer.wordings[0]
        while self._spent and now - self._spent[0][0] > 60:
            self._spent.popleft()
        budget = settings.words_a_minute * (1 if offer.priority >= ENTRANCE else 1 - _RESERVE)
        left = math.inf if offer.priority == URGENT else budget - sum(n for _, n in self._spent)
        fits = [
            text
            for text in offer.wordings
            if len(text.split()) <= left and speaking_time(text, settings) <= room
        ]
        # As the budget runs low, sentences get shorter before they stop.
        return next(
            (text for text in fits if len(text.split()) <= left / 4), fits[-1] if fits else ""
        )

    def finish(self) -> None:
        if spoken := self.speaking:
            self.speaking = None
            spoken.done()

    def step(
        self, offers: Iterable[Offer], now: float, room: float, settings: Settings
    ) -> tuple[str, int] | None:
        """Text and priority, if speech must change; no text stops it. `room` is the quiet ahead."""
        current = self.speaking
        if current and not (room or current.is_asked):
            if now - self._began > _ALL_BUT_SAID * (self._ends - self._began):
                self.finish()
            self.speaking = None
            return "", current.priority
        for offer in sorted(
            offers, key=lambda offer: (offer.priority, offer.is_asked), reverse=True
        ):
            is_ending = offer.priority < REQUESTED and abs(self._ends - now) < _NEARLY_OVER
            if current and (offer.priority <= current.priority or is_ending):
                return None
            if text := self._fitting(offer, now, room, settings):
                self.speaking, self._began = offer, now
                self._ends = now + speaking_time(text, settings)
                if not offer.is_asked:
                    self._spent.append((now, len(text.split())))
                return text, offer.priority
        return None
