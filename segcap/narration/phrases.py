"""How one segment, direction or distance is put, in the listener's language and units."""

import math
from collections.abc import Sequence
from dataclasses import replace

from segcap import taxonomy
from segcap.cast import read_cast
from segcap.language import Phrase, language
from segcap.scene import Attributes, SceneSegment
from segcap.settings import Settings

_METRES_IN = {"metres": 1.0, "feet": 0.3048, "steps": 0.7}


class Phrasing:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.language = language(settings.lang, settings.cast)

    def named(self, segment: SceneSegment) -> Phrase:
        cast = read_cast(self.settings.cast).cast
        gender = next((each.gender for each in cast if each.name == segment.name), "m")
        return Phrase(segment.name, segment.name, "one", gender)

    def caption(self, segment: SceneSegment, *, plain: bool = False) -> Phrase:
        if segment.name:
            return self.named(segment)
        is_plain = plain or self.settings.detail == "brief"
        attributes = (
            Attributes(phrase=segment.attributes.phrase) if is_plain else segment.attributes
        )
        if attributes.posture == "standing" and self.settings.detail != "full":
            attributes = replace(attributes, posture="")  # what a listener assumes anyway
        return self.language.caption(segment.label, attributes)

    def thing(
        self, members: Sequence[SceneSegment], *, plain: bool = False, kind: bool = False
    ) -> Phrase:
        """One segment by its caption, or like ones by their number, hedged if in doubt."""
        first = members[0]
        if len(members) > 1:
            colors = {"" if plain or kind else member.attributes.color for member in members}
            phrase = self.language.counted(
                first.label, colors.pop() if len(colors) == 1 else "", count=len(members)
            )
        elif kind and not first.name:  # without adjectives, but as closely named as it can be
            phrase = self.language.caption(first.label, Attributes(first.attributes.name))
        else:
            phrase = self.caption(first, plain=plain)
        is_vague = first.label == taxonomy.UNNAMED
        return (
            phrase
            if is_vague or first.name or all(member.sure for member in members)
            else self.language.around("hedged", phrase)
        )

    def definite(self, segment: SceneSegment) -> Phrase:
        if segment.name:
            return self.named(segment)
        return self.language.around("definite", self.language.noun(segment.label), "noun")

    def pronoun(self, segment: SceneSegment, count: int = 1) -> str:
        number = self.language.noun(segment.label, many=count > 1).number
        return self.language.say(
            "pronoun", "person" if segment.label == "person" else number, number
        )

    def direction(self, segment: SceneSegment) -> str:
        style = self.settings.directions
        if segment.azimuth is None or (style == "sides" and self.settings.detail != "full"):
            return self.language.say(segment.direction)
        degrees = math.degrees(segment.azimuth)
        if style == "clock":
            return self.language.say("clock", hour=round(-degrees / 30) % 12 or 12)
        turn = 5 * round(abs(degrees) / 5)
        return (
            self.language.say("turn_left" if degrees > 0 else "turn_right", degrees=turn)
            if turn
            else self.language.say("straight")
        )

    def length(self, metres: float) -> str:
        if self.settings.units == "feet":
            unit, count = ("inches", metres / 0.0254) if metres < 0.6 else ("feet", metres / 0.3048)
            return self.language.say(unit, "many", count=max(round(count), 2))
        if metres < 0.95:
            return self.language.say("centimetres", count=5 * max(round(metres * 20), 1))
        count = round(metres, 1)
        return self.language.say("metres", "one" if count == 1 else "many", count=f"{count:g}")

    def _rounded(self, metres: float) -> float:
        """As people say distances: the farther, the rounder."""
        count = metres / _METRES_IN[self.settings.units]
        step = 0.5 if self.settings.units == "metres" and count < 3 else 1 if count < 15 else 5
        return step * round(count / step)

    def distance(self, *metres: float | None) -> str:
        """One distance, or the span of several. Empty if any is not known."""
        known = [self._rounded(value) for value in metres if value is not None]
        if len(known) < len(metres):
            return ""
        near, far = min(known), max(known)
        form = {0: "less", 0.5: "half", 1: "one"}.get(far, "many")
        text = self.language.say(self.settings.units, form, count=f"{far:g}")
        if 0 < near < far:
            text = self.language.say("range", near=f"{near:g}", far=text)
        return self.language.say("away", distance=text)
