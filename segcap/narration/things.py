"""Watches things: what appears, and what is moved."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from segcap import taxonomy
from segcap.arrays import Rect
from segcap.narration.events import Event, Subject
from segcap.narration.viewing import Viewing, covered, middle
from segcap.scene import Scene, SceneSegment

_MOST_REMEMBERED = 150
_SETTLED_SECONDS = 0.7
_PLAIN = 0.92  # a score that the networks would not have overlooked
_BULKY = 0.03  # of the picture
_PLACES = {"seat": ("seat", "bed"), "door": ("door",)}


@dataclass(eq=False)
class _Spot(Subject):
    """A place where something has been seen. A thing on the move leaves a row of them."""

    first: float = 0.0
    is_judged: bool = False


def _alike(one: Rect, other: Rect) -> float:
    return min(covered(one, other), covered(other, one))


def _is_watched(segment: SceneSegment) -> bool:
    if segment.label in taxonomy.VAGUE:  # a crate put in the way matters, whatever it is called
        return segment.label == taxonomy.UNNAMED and segment.area > _BULKY
    return segment.label != "person" and not taxonomy.find(segment.label).is_scenery


class ThingWatch:
    def __init__(self, view: Viewing) -> None:
        self._view = view
        self._spots: list[_Spot] = []

    def find(self, person: Subject, kind: str) -> SceneSegment | None:
        """The seat or door where a person is. It may be hidden by them now."""

        def is_there(spot: _Spot) -> bool:
            ranges = (spot.segment.distance, person.segment.distance)
            return (
                spot.segment.sure
                and taxonomy.find(spot.segment.label).is_any(*_PLACES[kind])
                and max(covered(spot.rect, person.rect), covered(person.rect, spot.rect)) > 0.45
                and (not all(ranges) or abs((ranges[0] or 0) - (ranges[1] or 0)) < 0.8)
            )

        return next((spot.segment for spot in self._spots if is_there(spot)), None)

    def step(self, scene: Scene) -> Iterator[Event]:
        view = self._view
        spots: defaultdict[str, list[_Spot]] = defaultdict(list)
        self._spots = [
            spot
            for spot in self._spots[-_MOST_REMEMBERED:]
            if view.is_placed(spot) and (spot.is_judged or view.now - spot.seen < _SETTLED_SECONDS)
        ]
        for each in self._spots:
            spots[each.segment.label].append(each)
        for segment in scene.segments:
            if not _is_watched(segment):
                continue
            seen = view.sighting(segment)
            spot = max(spots[segment.label], key=lambda s: _alike(s.rect, seen.rect), default=None)
            if not spot or _alike(spot.rect, seen.rect) < (0.5 if spot.is_judged else 0.7):
                self._spots.append(spot := _Spot(**vars(seen), first=view.now))
            # A place keeps its first outline, or a slow thing would carry it along.
            vars(spot).update(vars(seen), rect=spot.rect)
            if not spot.is_judged and view.now - spot.first > _SETTLED_SECONDS:
                event = self._judge(spot)
                spot.is_judged = bool(event) or segment.sure or view.now - spot.first > 2
                if event:
                    yield event

    def _judge(self, spot: _Spot) -> Event | None:
        view, segment = self._view, spot.segment
        if not (
            segment.sure
            and view.is_readable(spot.first - 0.5)
            and view.was_empty(spot.rect, spot.first - 0.3)
            and view.stirred(spot.rect, spot.first - 1.2) > 0.6
        ):
            return None
        kin = [o for o in self._spots if o.is_judged and o.segment.label == segment.label]
        # Part of something that a person has hidden or uncovered is not a new thing.
        if any(max(covered(spot.rect, o.rect), covered(o.rect, spot.rect)) > 0.5 for o in kin):
            return None
        left = [
            other
            for other in kin
            if other.seen < spot.first
            and covered(other.rect, view.window) > 0.8
            and view.stirred(other.rect, other.seen - 0.8) > 0.5
            and all(covered(other.rect, person) < 0.3 for person in view.glances[-1].people)
            and (
                other.segment.id == segment.id
                or other.segment.attributes.color == segment.attributes.color
            )
        ]
        if left:
            self._spots.remove(
                min(left, key=lambda other: abs(middle(other.rect) - middle(spot.rect)))
            )
            return Event("moved", view.now, spot)
        # A passer-by changes the pixels too, and the networks may then notice an old thing.
        was_passed = any(
            covered(spot.rect, person) > 0.5
            for glance in view.after(spot.first - 1.2)
            for person in glance.people
        )
        was_there = any(o.is_judged and _alike(o.rect, spot.rect) > 0.4 for o in self._spots)
        is_doubtful = was_passed and (was_there or not segment.is_thing or segment.score < _PLAIN)
        return None if is_doubtful else Event("appears", view.now, spot)
