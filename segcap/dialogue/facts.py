"""Answers from the knowledge base, with what was asked for first. None if it is not known here."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from segcap import taxonomy
from segcap.captioning.evidence import BARE
from segcap.dialogue import finding
from segcap.dialogue.grammar import Mention
from segcap.dialogue.knowledge import KnowledgeBase
from segcap.dialogue.spatial import neighbours
from segcap.language import Phrase
from segcap.narration.overview import caveat, overview
from segcap.narration.phrases import Phrasing
from segcap.narration.selection import alike, worth, worth_saying
from segcap.narration.viewing import after_turning
from segcap.scene import SceneSegment
from segcap.settings import Settings

MOST_PLACES, _MOST_LISTED, _MOST_RELATIONS = 5, 15, 10
_LEAST_NEIGHBOUR = 0.35


def _is_named(segment: SceneSegment) -> bool:
    return segment.label not in taxonomy.VAGUE


class Facts:
    def __init__(self, base: KnowledgeBase, settings: Settings) -> None:
        assert base.scene
        self._base, self._scene, self._settings = base, base.scene, settings
        self.phrasing = Phrasing(settings)
        self._words = self.phrasing.language

    def _notable(self) -> list[SceneSegment]:
        shown = [s for s in self._scene.segments if _is_named(s) and worth_saying(s, "normal")]
        return sorted(
            (s for s in shown if not taxonomy.find(s.label).is_scenery), key=worth, reverse=True
        )

    def _listed(self, segments: Sequence[SceneSegment], most: int = _MOST_LISTED) -> Phrase:
        topics = sorted(alike(segments, by_direction=False), key=lambda topic: not topic.lead.sure)
        return self._words.listed(
            [self.phrasing.thing(t.members, plain=True) for t in topics[:most]]
        )

    def _place(self, segment: SceneSegment) -> str:
        parts = self.phrasing.direction(segment), self.phrasing.distance(segment.distance)
        return ", ".join(filter(None, parts))

    def _answer(self, value: object, segment: SceneSegment) -> str:
        """The answer, and then what it is about, so that a wrong choice can be noticed."""
        phrasing = self.phrasing
        thing = (
            phrasing.definite(segment) if segment.sure else phrasing.thing([segment], plain=True)
        )
        if not taxonomy.find(segment.label).is_scenery:
            thing = self._words.around("located", thing, where=phrasing.direction(segment))
        return self._words.sentence("valued", value=value, thing=thing)

    def placed(self, segments: Sequence[SceneSegment], *, plain: bool = False) -> str:
        sentences = []
        for segment in segments[:MOST_PLACES]:
            under = next(
                (s for s in self._base.related("on", segment.id, reverse=True) if s.sure), None
            )
            where = self._place(segment)
            if under and _is_named(under):
                where = (
                    f"{where}, "
                    f"{self._words.say('on', 'noun', anchor=self.phrasing.definite(under))}"
                )
            sentences.append(
                self._words.sentence(
                    "found", thing=self.phrasing.thing([segment], kind=plain), where=where
                )
            )
        if len(segments) > MOST_PLACES:
            sentences.append(self._words.say("more"))
        return " ".join(sentences)

    def describe(self) -> str:
        return " ".join(overview(self._scene, self._settings))

    def beside(self, direction: str) -> str:
        shown = [segment for segment in self._notable() if segment.direction == direction]
        return self.placed(shown[:3]) or self._words.say("nothing")

    def objects(self) -> str:
        if not (shown := self._notable()):
            return self._words.say("nothing")
        listed = self._listed(shown)
        return self._words.sentence("seen", *listed.forms, thing=listed)

    def relations(self) -> str:
        shown = {s.id: s for s in self._notable() if s.sure}
        known = [r for r in self._scene.relations if {r.subject, r.object} <= shown.keys()]
        known.sort(key=lambda r: -worth(shown[r.subject]) - worth(shown[r.object]))
        labels = Counter(segment.label for segment in shown.values())
        # One of several needs its caption, to be told from the others.
        things = {i: self.phrasing.thing([s], plain=labels[s.label] == 1) for i, s in shown.items()}
        sentences = (
            self._words.sentence(
                "related",
                *things[r.subject].forms,
                thing=things[r.subject],
                where=self._words.say(r.predicate, "noun", anchor=things[r.object]),
            )
            for r in known
        )
        return " ".join(list(dict.fromkeys(sentences))[:_MOST_RELATIONS]) or self._words.say(
            "no_relations"
        )

    def most(self, *, near: bool) -> str:
        shown = self._notable()
        if near and not (shown := [segment for segment in shown if segment.distance]):
            return self._words.say(caveat(self._scene.conditions) or "nothing")

        def bulk(segment: SceneSegment) -> float:
            is_fitted = taxonomy.find(segment.label).is_any("storage", "opening", "window covering")
            return segment.area * (segment.distance or 1) / (1 + is_fitted)

        best = (
            min(shown, key=lambda s: s.distance or 0)
            if near
            else max(shown, key=bulk, default=None)
        )
        return self.placed([best], plain=True) if best else self._words.say("nothing")

    def unseen(self, mention: Mention) -> str:
        """Never "there is none". If one was seen earlier, where."""
        words, scene = self._words, self._scene
        earlier = [
            each
            for seen in finding.sightings(self._base, mention)
            for each in seen
            if each.segment.id not in self._base.in_view
            and finding.narrowed([each.segment], replace(mention, choice=""))
        ]
        if not earlier:
            return words.say("unseen")
        last = max(earlier, key=lambda each: each.seconds)
        seconds = round(scene.header.seconds - last.seconds)
        ago = (
            words.say("seconds_ago", count=seconds)
            if 1 < seconds < 120
            else words.say(
                "moment_ago" if seconds < 2 else "minutes_ago", count=round(seconds / 60)
            )
        )
        turned = after_turning(
            last.segment, last.picture, scene.picture, self._settings.front_angle
        )
        where = [
            self.phrasing.direction(turned)
            if turned
            else words.say("then", where=self._place(last.segment))
        ]
        if last.base and last.base.sure and _is_named(last.base):
            where.insert(0, words.say("on", "noun", anchor=self.phrasing.definite(last.base)))
        thing = self.phrasing.thing([last.segment])
        return words.sentence(
            "last_seen", *thing.forms, thing=thing, ago=ago, where=", ".join(where)
        )

    def distance(self, segments: Sequence[SceneSegment]) -> str:
        if len(segments) == 1 and (only := segments[0]).distance:
            return self._answer(self.phrasing.distance(only.distance), only)
        if any(segment.distance for segment in segments):
            return self.placed(sorted(segments, key=lambda s: (not s.sure, s.distance or 1e9)))
        return (
            f"{self._words.say(caveat(self._scene.conditions) or 'no_reading')} "
            f"{self.placed(segments)}"
        )

    def size(self, segment: SceneSegment) -> str:
        if not segment.size:
            return self._words.say(caveat(self._scene.conditions) or "no_reading")
        width, height = map(self.phrasing.length, (max(segment.size[::2]), segment.size[1]))
        return self._words.sentence(
            "sized", width=width, height=height, thing=self.phrasing.definite(segment)
        )

    def count(self, segments: Sequence[SceneSegment]) -> str:
        labels = {segment.label for segment in segments}
        sure = [segment for segment in segments if segment.sure] or segments
        if len(labels) > 1:
            counted = self._listed(sure)
        else:
            noun = self._words.noun(sure[0].label, many=len(sure) > 1)
            counted = self._words.around(
                "counted", noun, "noun", number=self._words.number(len(sure))
            )
            # The parts of a region are no certain count of it.
            if not all(s.sure and (s.is_thing or len(sure) == 1) for s in sure):
                counted = self._words.around("hedged", counted)
        key = "seen" if len(sure) == len(segments) else "seen_at_least"
        return self._words.sentence(key, *counted.forms, thing=counted)

    def looks(self, segment: SceneSegment) -> str | None:
        """Its colour, or a person's clothes."""
        words, attributes = self._words, segment.attributes
        if attributes.clothing:
            worn = [words.counted(garment.name, garment.color) for garment in attributes.clothing]
            return self._answer(words.listed(worn), segment)
        shade = attributes.color or ("brown" if attributes.material in BARE else "")
        forms = words.noun(segment.label).forms
        return self._answer(words.adjective(shade, *forms), segment) if shade else None

    def related(self, relation: str, anchors: Sequence[SceneSegment]) -> str | None:
        found = neighbours(self._base, relation, anchors[:3])
        found = [each for each in found if _is_named(each[0]) and each[0].score > _LEAST_NEIGHBOUR]
        if not found:
            return None
        anchor = found[0][1]
        shown = [
            one if certain else replace(one, sure=False)
            for one, own, certain in found
            if own is anchor
        ]
        topics = alike(shown[: 5 if relation == "on" else 2], by_direction=False)[:3]
        things = self._words.listed([self.phrasing.thing(t.members, kind=True) for t in topics])
        reference = self.phrasing.definite(anchor)
        if len(anchors) > 1 and not taxonomy.find(anchor.label).is_scenery:
            reference = self._words.around(
                "located", reference, where=self.phrasing.direction(anchor)
            )
        key = f"{relation}_of" if relation in ("left", "right") else relation
        return self._words.sentence(
            "found", thing=things, where=self._words.say(key, "noun", anchor=reference)
        )
