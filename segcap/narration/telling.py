"""Words events as things stand now, in several lengths."""

from collections.abc import Sequence

from segcap.language import Phrase
from segcap.narration.events import NEED_A_PLACE, POSTURES, Event, Subject
from segcap.narration.phrases import Phrasing
from segcap.narration.viewing import after_turning
from segcap.narration.watcher import Watcher
from segcap.scene import SceneSegment
from segcap.settings import Settings

_LATE_SECONDS = 4.0  # after which it "has" happened
FULL, SHORT, BARE = range(3)


def _top(segment: SceneSegment) -> str:
    return next((garment.color for garment in segment.attributes.clothing[:1]), "")


class Telling:
    def __init__(self, settings: Settings, watcher: Watcher, untold: Sequence[Event]) -> None:
        self._settings, self._watcher = settings, watcher
        # For the listener, someone whose exit has not been told is still there.
        leaving = [e.subject for e in untold if e.subject and e.kind in ("leaves", "vanishes")]
        self._company = [*watcher.people.present, *leaving]
        self._phrasing = Phrasing(settings)
        self._words = self._phrasing.language

    def current(self, subject: Subject | None) -> SceneSegment | None:
        now, front = self._watcher.view.picture, self._settings.front_angle
        return after_turning(subject.segment, subject.picture, now, front) if subject else None

    def _who(self, events: Sequence[Event], length: int) -> Phrase:
        words, subjects = self._words, list(dict.fromkeys(e.subject for e in events if e.subject))
        segments = [s.segment for s in subjects]
        is_new = events[0].kind in ("enters", "appears", "present")
        named = [self._phrasing.named(segment) for segment in segments if segment.name]
        if nameless := [segment for segment in segments if not segment.name]:
            first = nameless[0]
            if len(nameless) > 1:
                named.append(words.counted(first.label, count=len(nameless)))
            elif first.label != "person":
                plain = length != FULL
                named.append(
                    self._phrasing.thing([first], plain=plain)
                    if is_new
                    else self._phrasing.definite(first)
                )
            else:
                named.append(self._person(subjects[segments.index(first)], length, is_new=is_new))
        return words.listed(named)

    def _person(self, subject: Subject, length: int, *, is_new: bool) -> Phrase:
        """ "The person" only if the listener can tell which."""
        words, segment = self._words, subject.segment
        others = [p.segment for p in self._company if p is not subject]
        if length == FULL and segment.attributes.phrase:
            return Phrase.fixed(segment.attributes.phrase)
        if length == BARE and (is_new or others):
            return Phrase(words.say("someone"), words.say("someone"), "one", "m")
        color = _top(segment) if length == FULL and (is_new or others) else ""
        is_known = not is_new and all(color and _top(other) not in ("", color) for other in others)
        person = self._phrasing.definite(segment) if is_known else words.counted("person")
        return (
            words.around("dressed", person, adjective=words.adjective(color, "m"))
            if color
            else person
        )

    def _where(self, event: Event, length: int, *, alone: bool, is_late: bool) -> str:
        words, phrasing = self._words, self._phrasing
        if event.seat and length != BARE:
            return words.say("on", "noun", anchor=phrasing.definite(event.seat))
        segment = self.current(event.place if is_late else event.subject)
        if not segment or (length == BARE and event.kind not in NEED_A_PLACE):
            return ""
        exact = phrasing.direction(segment)
        is_exact = exact != words.say(segment.direction)
        if event.kind.startswith("crosses"):
            return (
                words.say("now", where=exact) if is_exact and length == FULL and not is_late else ""
            )
        is_plain_who = len(self._company) <= 1 or segment.name
        if event.kind in (*POSTURES, "vanishes") and is_plain_who and not is_exact:
            return ""
        where = exact if is_exact and alone else words.say(f"at_{segment.direction}")
        has_range = (
            alone
            and length == FULL
            and event.kind in ("enters", "approaches", "present", "appears", "moved")
        )
        distance = phrasing.distance(segment.distance) if has_range else ""
        return words.say("list", first=where, second=distance) if distance else where

    def _sentence(self, events: Sequence[Event], now: float, length: int) -> str:
        if not events[0].subject:
            return self._words.say(events[0].kind)
        who, is_late = self._who(events, length), now - events[0].time > _LATE_SECONDS
        deeds = list({event.kind: event for event in events}.values())
        said = [
            Phrase.fixed(
                self._words.say(
                    f"{event.kind}_earlier"
                    if is_late and event.kind not in ("present", "moved", "vanishes")
                    else event.kind,
                    *(["seat"] if event.seat and who.number == "one" else []),
                    *who.forms,
                    where=self._where(
                        event,
                        length,
                        alone=len(events) == 1,
                        is_late=is_late or event is not deeds[-1],
                    ),
                ).strip()
            )
            for event in deeds
        ]
        text = self._words.sentence("event", who=who, deeds=self._words.listed(said))
        return " ".join(text.split()).replace(" ,", ",")

    def wordings(self, events: Sequence[Event], now: float) -> list[str]:
        """For one subject's deeds, or one deed of several subjects. The longest comes first."""
        lengths = (SHORT, BARE) if self._settings.detail == "brief" else (FULL, SHORT, BARE)
        return list(dict.fromkeys(self._sentence(events, now, length) for length in lengths))
