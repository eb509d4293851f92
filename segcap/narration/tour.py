"""An overview under way. Each sentence is worded from the scene as it is when its turn comes."""

from functools import partial

from segcap.narration.overview import Sentence, sentences
from segcap.narration.schedule import NARRATION, Offer
from segcap.scene import Scene
from segcap.settings import Settings

_KEEPS_SECONDS = 90.0
_SCENERY = ("floor", "ground", "background")


class Tour:
    def __init__(
        self, scene: Scene, settings: Settings, now: float, *, asked: bool, people: bool = True
    ) -> None:
        skipped = {s.id for s in scene.segments if s.label == "person" and not people}
        self._left = [
            sentence.topic
            for sentence in sentences(scene, settings)
            if sentence.topic not in skipped and (people or sentence.topic != "people")
        ]
        self._plan = [topic for topic in self._left if isinstance(topic, int)]
        self.is_asked, self._expires = asked, now + _KEEPS_SECONDS
        self._last: int | str | None = None  # what "it" would mean

    def interrupt(self) -> None:
        """Unasked, the floor and the walls are not worth coming back to."""
        self._last = None
        if not self.is_asked:
            self._left = [topic for topic in self._left if topic not in _SCENERY]

    def _told(self, sentence: Sentence) -> None:
        self._left.remove(sentence.topic)
        self._last = sentence.topic

    def offers(self, scene: Scene, settings: Settings, now: float) -> list[Offer]:
        if now > self._expires or not self._left or scene.conditions.sight == "looking":
            return []

        worded = sentences(scene, settings, self._plan)
        place = next((i for i, each in enumerate(worded) if each.topic in self._left), None)
        if place is None:
            self._left = []  # the rest has gone out of view
            return []
        first = worded[place]
        alone = [first.topic] if isinstance(first.topic, int) else self._plan

        def afresh(*, short: bool) -> list[str]:
            found = sentences(scene, settings, alone, short=short)
            return [each.text for each in found if each.topic == first.topic]

        # "Behind it" holds only straight after the sentence that it goes on from.
        follows = place and worded[place - 1].topic == self._last
        wordings = ([first.text] if follows else afresh(short=False)) + afresh(short=True)
        return [Offer(NARRATION, wordings, partial(self._told, first), self.is_asked)]
