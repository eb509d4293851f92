"""Chooses what is worth saying of a scene, and counts like things together."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import get_args

from segcap import taxonomy
from segcap.scene import Learned, Predicate, Relation, SceneSegment

_MOST_TOPICS = {"brief": 3, "normal": 6, "full": 16}
_MOST_PEOPLE = {"brief": 1, "normal": 5, "full": 10}  # who are described one by one
_MOST_LOADS = {"brief": 0, "normal": 2, "full": 5}
_LEAST_HEDGED_AREA = {"brief": 1.0, "normal": 0.015, "full": 0.004}
_LEAST_HEDGED_SCORE = 0.45
_MOST_HEDGED = {"brief": 0, "normal": 3, "full": 8}
_NEAR_METRES, _BULKY = 2.0, 0.04
_WEIGHTS = {
    "person": 8.0,
    "door": 3.0,
    "animal": 3.0,
    "vehicle": 2.0,
    "seat": 2.0,
    "surface": 1.5,
    "wall hanging": 0.6,
    "stationery": 0.5,
}


@dataclass(eq=False)
class Topic:
    """One thing, or several alike, with whatever lies on it."""

    members: list[SceneSegment]
    loads: list["Topic"] = field(default_factory=list)
    deeds: list[tuple[Predicate, SceneSegment]] = field(default_factory=list)  # "holding", a cup

    @property
    def lead(self) -> SceneSegment:
        return self.members[0]

    @property
    def worth(self) -> float:
        return worth(self.lead) + 0.2 * sum(load.worth for load in self.loads)


def worth(segment: SceneSegment) -> float:
    """People, ways out and places to sit come first; then what is large, near and certain."""
    label = taxonomy.find(segment.label)
    weight = next((_WEIGHTS[kind] for kind in (label.name, *label.is_a) if kind in _WEIGHTS), 1.0)
    if segment.label in taxonomy.VAGUE:
        weight = 0.4
    nearness = 1.0 if segment.distance is None else 3 / (1 + segment.distance)
    return float(weight * segment.area**0.4 * nearness**0.5 * (1 if segment.sure else 0.4))


def worth_saying(segment: SceneSegment, detail: str) -> bool:
    if segment.label in taxonomy.VAGUE:
        # A bare "something" is worth its words only if it is large and near.
        reach = _NEAR_METRES * (2 if segment.area > _BULKY else 1)
        is_near = segment.distance is not None and segment.distance < reach
        is_telling = bool(segment.attributes.name) or is_near or detail == "full"
        is_large = segment.area > _LEAST_HEDGED_AREA[detail] / 2
        return segment.label == taxonomy.UNNAMED and segment.is_thing and is_telling and is_large
    if segment.sure:
        return True
    big_enough = segment.label == "person" or segment.area > _LEAST_HEDGED_AREA[detail]
    return big_enough and segment.score > _LEAST_HEDGED_SCORE


def alike(segments: Sequence[SceneSegment], *, by_direction: bool) -> list[Topic]:
    groups: defaultdict[tuple[str, str], list[SceneSegment]] = defaultdict(list)
    for segment in segments:
        groups[segment.label, segment.direction if by_direction else ""].append(segment)
    topics = []
    for members in groups.values():
        # A region's parts are no count of cabinets, and a doubtful thing must not swell a count.
        counted = [member for member in members if member.sure and member.is_thing]
        topics.append(Topic(counted or members[:1]))
    return topics


def choose(
    segments: Sequence[SceneSegment], relations: Sequence[Relation], detail: str
) -> list[Topic]:
    """The most useful first. Scenery is left to the caller."""
    shown = [
        s for s in segments if not taxonomy.find(s.label).is_scenery and worth_saying(s, detail)
    ]
    if any(segment.label == "bookcase" for segment in shown):  # one book of many is no news
        shown = [segment for segment in shown if segment.label != "book"]
    shown.sort(key=worth, reverse=True)
    people = [segment for segment in shown if segment.label == "person"]
    things = {segment.id: segment for segment in shown if segment.label != "person"}
    alone = {p.id: Topic([p]) for p in people if p.name or len(people) <= _MOST_PEOPLE[detail]}
    for each in relations if detail != "brief" else ():
        if each.predicate in get_args(Learned) and each.subject in alone and each.object in things:
            alone[each.subject].deeds.append((each.predicate, things.pop(each.object)))
    bases = {
        r.subject: r.object
        for r in relations
        if r.predicate == "on" and {r.subject, r.object} <= things.keys()
    }
    bases = {load: base for load, base in bases.items() if base not in bases}
    topics = alike(
        [segment for segment in things.values() if segment.id not in bases], by_direction=True
    )
    for topic in topics:
        ids = {member.id for member in topic.members}
        loads = [
            segment for segment in things.values() if bases.get(segment.id) in ids and segment.sure
        ]
        topic.loads = alike(loads, by_direction=False)[: _MOST_LOADS[detail]]
    topics.sort(key=lambda topic: -topic.worth)
    surplus = [topic for topic in topics if not topic.lead.sure][_MOST_HEDGED[detail] :]
    topics = [topic for topic in topics if topic not in surplus]
    crowd = [*alone.values(), *alike([p for p in people if p.id not in alone], by_direction=True)]
    return crowd + topics[: max(_MOST_TOPICS[detail] - len(crowd), 1)]
