"""Words a scene: by direction, each sentence going on from the last along the relation graph."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from segcap import taxonomy
from segcap.language import Phrase
from segcap.narration.phrases import Phrasing
from segcap.narration.selection import Topic, choose, worth_saying
from segcap.scene import Conditions, Predicate, Scene, SceneSegment
from segcap.settings import Settings

_REVERSED: dict[Predicate, Predicate] = {
    "on": "under",
    "under": "above",
    "above": "under",
    "behind": "in_front_of",
    "in_front_of": "behind",
    "next_to": "next_to",
}
_LEAST_SCENERY = 0.03
_Links = dict[Topic, dict[Topic, Predicate]]


def _links(topics: list[Topic], scene: Scene) -> _Links:
    """`links[a][b]` is where b is from a. What is true of one chair is not said of three."""
    single = {topic.lead.id: topic for topic in topics if len(topic.members) == 1}
    links: _Links = {topic: {} for topic in topics}
    for relation in scene.relations:
        subject, anchor = single.get(relation.subject), single.get(relation.object)
        if subject and anchor and relation.predicate in _REVERSED:
            links[anchor][subject] = relation.predicate
            # A table is not "above" the box under it, as people speak.
            if relation.predicate != "under":
                links[subject][anchor] = _REVERSED[relation.predicate]
    return links


def _longest_trail(start: Topic, links: _Links, left: list[Topic], depth: int = 3) -> list[Topic]:
    """Long trails mean few fresh starts. Past three links a listener has lost the thread."""
    options = [topic for topic in left if topic in links[start]] if depth else []
    trails = (
        [topic, *_longest_trail(topic, links, [t for t in left if t is not topic], depth - 1)]
        for topic in options
    )
    return max(trails, key=len, default=[])


class Sentence(NamedTuple):
    text: str
    topic: int | str  # a track's id, or the key of the sentence's template


def _planned(topics: list[Topic], plan: Sequence[int]) -> list[Topic]:
    """The topics that `plan` names, in its order, each led by the member that it names."""
    places = {track: place for place, track in enumerate(plan)}
    for topic in topics:
        topic.members.sort(key=lambda member: places.get(member.id, len(plan)))
    return sorted((t for t in topics if t.lead.id in places), key=lambda t: places[t.lead.id])


class _Overview:
    def __init__(self, scene: Scene, settings: Settings, topics: list[Topic]) -> None:
        self._scene, self._detail, self._topics = scene, settings.detail, topics
        self._phrasing = Phrasing(settings)
        self._words = self._phrasing.language
        self._links = _links(self._topics, scene)
        self._last: SceneSegment | None = None  # what the last sentence was about
        self.claims: list[tuple[str, list[SceneSegment]]] = []

    def sentences(self) -> Iterator[Sentence]:
        people = [s for s in self._scene.segments if s.label == "person" and s.sure]
        if len(people) > 2 and self._detail != "brief":
            yield self._fixed("people", thing=self._words.counted("person", count=len(people)))
        for direction in dict.fromkeys(topic.lead.direction for topic in self._topics):
            yield from self._group(
                [topic for topic in self._topics if topic.lead.direction == direction]
            )
        if self._detail != "brief" or not self._topics:
            yield from self._scenery()

    def _fixed(self, key: str, **slots: object) -> Sentence:
        return Sentence(self._words.sentence(key, **slots), key)

    def _group(self, left: list[Topic]) -> Iterator[Sentence]:
        said: list[Topic] = []
        labels = Counter(
            segment.label for segment in self._scene.segments if worth_saying(segment, self._detail)
        )
        while left:
            last = left.pop(0)
            anchors = [
                t
                for t in said
                if last in self._links[t] and labels[t.lead.label] == 1 and t.lead.sure
            ]
            yield self._sentence(last, anchors[0] if anchors else None, named=True)
            said.append(last)
            # "It" must be able to mean only one thing.
            for topic in _longest_trail(last, self._links, left):
                if last.loads and labels[last.lead.label] > 1:
                    break
                yield self._sentence(topic, last, named=bool(last.loads))
                left.remove(topic)
                said.append(last := topic)

    def _sentence(self, topic: Topic, anchor: Topic | None, *, named: bool) -> Sentence:
        phrasing, lead = self._phrasing, topic.lead
        distance = phrasing.distance(*(member.distance for member in topic.members))
        direction = (
            phrasing.direction(lead) if len(topic.members) == 1 else self._words.say(lead.direction)
        )
        if anchor:
            reference = (
                phrasing.definite(anchor.lead)
                if named
                else Phrase.fixed(phrasing.pronoun(anchor.lead))
            )
            where = [
                self._words.say(
                    self._links[anchor][topic], "noun" if named else "pronoun", anchor=reference
                )
            ]
            if self._detail == "full":
                where.append(direction)
            if self._detail == "full" or lead.label == "person":
                where.append(distance)
        else:
            where = [self._fresh_start(topic, direction, distance), distance]
        self._last = lead
        thing = phrasing.thing(topic.members)
        if len(topic.members) == 1:
            self.claims.append((str(thing), [lead]))
        if anchor:
            self.claims.append((self._links[anchor][topic], [lead, anchor.lead]))
        for predicate, held in topic.deeds:
            deed = self._words.say(predicate, anchor=phrasing.thing([held], plain=True))
            thing = self._words.around("doing", thing, deed=deed)
        if topic.loads and self._detail != "brief":
            self.claims += [
                ("on", [load.lead, lead]) for load in topic.loads if len(topic.members) == 1
            ]
            loads = self._words.listed(
                [phrasing.thing(load.members, plain=self._detail != "full") for load in topic.loads]
            )
            pronoun = Phrase.fixed(phrasing.pronoun(lead, len(topic.members)))
            thing = self._words.around("carrying", thing, load=loads, anchor=pronoun)
        text = self._words.sentence("placed", where=", ".join(filter(None, where)), thing=thing)
        return Sentence(text, lead.id)

    def _fresh_start(self, topic: Topic, direction: str, distance: str) -> str:
        """A direction that has just been given is not said over and over."""
        last, lead = self._last, topic.lead
        if (
            not last
            or last.direction != lead.direction
            or direction != self._words.say(lead.direction)
        ):
            return direction
        if (
            len(topic.members) == 1
            and lead.distance
            and last.distance
            and distance != self._phrasing.distance(last.distance)
        ):
            return self._words.say("nearer" if lead.distance < last.distance else "farther")
        return self._words.say(f"also_{lead.direction}")

    def _scenery(self) -> Iterator[Sentence]:
        largest: dict[str, SceneSegment] = {}
        for segment in sorted(self._scene.segments, key=lambda segment: -segment.area):
            if (
                taxonomy.find(segment.label).is_scenery
                and segment.sure
                and segment.area > _LEAST_SCENERY
            ):
                largest.setdefault(segment.label, segment)
        if (wall := largest.get("wall")) and not self._topics:
            placed = self._sentence(Topic([largest.pop(wall.label)]), None, named=False)
            yield Sentence(placed.text, "wall")
        if (floor := largest.pop("floor", None)) and (color := floor.attributes.color):
            yield self._fixed(
                "floor", adjective=self._words.adjective(color, *self._words.noun("floor").forms)
            )
        if self._detail != "full" and self._topics:
            largest.pop("ceiling", None)
        for key in ("ground", "background"):
            found = [
                s for s in largest.values() if taxonomy.find(s.label).is_ground == (key == "ground")
            ]
            if found:
                yield self._fixed(
                    key, thing=self._words.listed([self._phrasing.caption(s) for s in found[:3]])
                )


def spoken(scene: Scene, settings: Settings) -> list[tuple[str, list[SceneSegment]]]:
    """For audits: each caption in the overview with its segment, and each relation with its two."""
    wording = _Overview(scene, settings, choose(scene.segments, scene.relations, settings.detail))
    list(wording.sentences())
    return wording.claims


def caveat(conditions: Conditions) -> str:
    """The key of the sentence that says why there are no distances, if there are none."""
    if conditions.depth == "metric":
        return "" if conditions.calibrated else "uncalibrated"
    return "no_depth" if conditions.depth == "none" else "relative_depth"


def sentences(
    scene: Scene, settings: Settings, plan: Sequence[int] | None = None, *, short: bool = False
) -> list[Sentence]:
    """What describes a scene, the most useful first; or else the tracks of a `plan`, in order."""
    words, conditions = Phrasing(settings).language, scene.conditions
    if conditions.sight != "clear":
        key = "stage_dark" if settings.stage and conditions.sight == "dark" else conditions.sight
        return [Sentence(words.say(key), key)]
    topics = choose(scene.segments, scene.relations, settings.detail)
    wording = settings.model_copy(update={"detail": "brief"}) if short else settings
    planned = topics if plan is None else _planned(topics, plan)
    found = list(_Overview(scene, wording, planned).sentences())
    keys = [] if found or topics else ["nothing"]
    if not settings.stage:  # nobody expects metres there
        is_unlevelled = conditions.vertical == "camera" and settings.detail == "full"
        keys.append(caveat(conditions) or "no_vertical" * is_unlevelled)
    return found + [Sentence(words.say(key), key) for key in keys if key]


def overview(scene: Scene, settings: Settings) -> list[str]:
    return [sentence.text for sentence in sentences(scene, settings)]
