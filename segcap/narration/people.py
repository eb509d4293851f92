"""Watches people: who enters, leaves, crosses, approaches, sits, stands and lies down."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from segcap.arrays import Rect
from segcap.narration import postures
from segcap.narration.events import Event, Kind, Subject
from segcap.narration.postures import Outline
from segcap.narration.viewing import Viewing, covered, middle
from segcap.scene import Scene, SceneSegment

_MOST_REMEMBERED = 60
_CONFIRMED, _DECIDED = 0.3, 1.2  # seconds in view
_GONE_AT_EDGE, _GONE_INSIDE, _FORGOTTEN = 0.4, 1.1, 3.0  # seconds out of it
_STEP, _CROSSING, _SIDE, _EDGE = 0.025, 0.33, 0.1, 0.06  # of the view's width
_HELD_SECONDS = 0.5


@dataclass(eq=False)
class Person(Subject):
    first: float = 0.0
    state: Literal["new", "here", "unseen", "gone"] = "new"
    path: deque[tuple[float, Outline]] = field(default_factory=deque)
    # To the left and to the right: how far they have been, and whether on that side of the view.
    reach: tuple[tuple[float, bool], ...] | None = None
    farthest: tuple[float, float] | None = None  # their distance, and how far we had walked
    approached: float = -math.inf
    settled: Outline | None = None  # when they last held still

    def since_time(self, start: float) -> list[Outline]:
        return [outline for time, outline in self.path if time >= start]


class PeopleWatch:
    def __init__(self, view: Viewing, find: Callable[[Subject, str], SceneSegment | None]) -> None:
        """`find` gives the seat or the door at someone's place."""
        self._view, self._find = view, find
        self.people: list[Person] = []
        self._began: float | None = None
        self._relit = -math.inf

    @property
    def present(self) -> list[Person]:
        return [person for person in self.people if person.state in ("here", "unseen")]

    def relight(self) -> None:
        """After the dark, those who are found again are not news, and those who are not are."""
        self._relit = self._view.now
        for person in self.present:
            person.state, person.seen = "here", self._view.now
            person.path.clear()

    def step(self, scene: Scene, walked: float) -> Iterator[Event]:
        now = self._view.now
        self._began = now if self._began is None else self._began
        self._follow([segment for segment in scene.segments if segment.label == "person"])
        for person in list(self.people):
            if person.seen < now or not person.path:
                kind = self._absence(person)
            elif person.state == "new":
                kind = self._arrival(person)
            else:
                kind = (
                    self._posture(person)
                    or self._crossing(person)
                    or self._approach(person, walked)
                )
            seat = self._find(person, "seat") if kind in ("lowers", "lies") else None
            if kind == "lowers" and (seat or person.segment.attributes.posture == "sitting"):
                kind = "sits"
            if kind:
                yield Event(kind, now, person, seat)
        del self.people[:-_MOST_REMEMBERED]

    def _fit(self, person: Person, seen: Subject) -> float:
        """How well a sighting carries on from a person; 0 if it cannot."""
        absence, names = seen.seen - person.seen, {person.segment.name, seen.segment.name}
        if person.state == "gone" or len(names - {""}) > 1:
            return 0
        is_same = person.segment.id == seen.segment.id or (len(names) == 1 and "" not in names)
        if not self._view.is_placed(person):
            return float(is_same)
        # A track can jump to a lookalike, and a person cannot.
        reach = (0.12 + 0.15 * is_same + 0.25 * min(absence, 1.0)) * self._view.width
        apart = abs(middle(person.rect) - middle(seen.rect))
        if is_same and (apart < reach or person.state == "unseen"):
            return 2
        return max(1 - apart / reach, 0) if absence < _FORGOTTEN else 0

    def _follow(self, segments: list[SceneSegment]) -> None:
        sightings, view = [self._view.sighting(segment) for segment in segments], self._view
        pairs = [(self._fit(p, seen), p, seen) for p in self.people for seen in sightings]
        taken: set[Subject] = set()
        for fit, person, seen in sorted(
            pairs, key=lambda pair: -pair[0] - (pair[1].state != "new") / 4
        ):
            if fit and not {person, seen} & taken:
                taken |= {person, seen}
                self._update(person, seen)
        for seen in sightings:
            # Two masks on one body are one person.
            if seen not in taken and not any(
                covered(seen.rect, other.rect) > 0.8 for other in taken if isinstance(other, Person)
            ):
                self.people.append(person := Person(**vars(seen), first=view.now))
                self._update(person, seen)

    def _update(self, person: Person, seen: Subject) -> None:
        if not self._view.is_placed(person) or person.state == "unseen":
            person.reach = person.farthest = person.settled = None
            person.path.clear()
        name = seen.segment.name or (
            person.segment.name if person.segment.id == seen.segment.id else ""
        )
        vars(person).update(vars(seen), segment=replace(seen.segment, name=name))
        person.state = "here" if person.state == "unseen" else person.state
        person.path.append((seen.seen, Outline.of(seen.segment, seen.rect, self._view.picture)))
        while seen.seen - person.path[0][0] > 2:
            person.path.popleft()

    def _edge(self, rect: Rect, window: Rect) -> int:
        """-1 at the view's left edge, 1 at its right, else 0."""
        margin = _EDGE * self._view.width
        return (rect[2] > window[2] - margin) - (rect[0] < window[0] + margin)

    def _outwards(self, outlines: list[Outline], edge: int) -> float:
        """Their own way towards an edge, by the side of them that it does not cut off."""
        inner = [outline.rect[1 - edge] for outline in outlines]
        return edge * (inner[-1] - inner[0]) / self._view.width

    def _arrival(self, person: Person) -> Kind | None:
        view, age = self._view, person.seen - person.first
        assert self._began is not None
        if person.first - self._began < _CONFIRMED and person.segment.sure:
            person.state = "here"  # the overview tells of them
        if person.state == "here" or age < _CONFIRMED:
            return None
        outlines = person.since_time(person.first)
        start, edge = outlines[0].rect, self._edge(outlines[0].rect, view.window)
        stirred = max(view.stirred(rect, person.first - 1) for rect in (start, person.rect))
        is_believed = person.segment.sure or (stirred > 0.5 and person.segment.score > 0.5)
        is_relit = person.first - self._relit < 1
        if is_believed and not is_relit and view.is_readable(person.first - 0.3):
            walks_in = edge and stirred > 0.1 and -self._outwards(outlines, edge) > _STEP
            steps_out = stirred > 0.4 and view.was_empty(start, person.first - 0.5)
            # Someone who was only hidden, or out of view, has not entered.
            reach = 0.1 if walks_in else 1.0 if view.is_staged and not edge else 0.2
            if (walks_in or steps_out) and not self._resume(person, reach):
                person.state = "here"
                return "enters"
        if age < _DECIDED or not person.segment.sure or person not in self.people:
            return None
        if self._resume(person, 0.6 if view.turned(0) > 0.05 or view.is_staged else 0.3):
            return None
        person.state = "here"
        is_fresh_view = not view.was_empty(start, person.first - 3) and view.turned(0) > 0.05
        is_after_cut = view.glances[0].time > max(person.first - 1, self._began)
        return "present" if is_relit or is_fresh_view or is_after_cut or stirred > 0.4 else None

    def _resume(self, person: Person, reach: float) -> bool:
        """Take a new sighting for somebody whom we lost sight of within `reach` of it."""
        view = self._view

        def apart(other: Person) -> float:
            return abs(middle(other.rect) - middle(person.rect)) if view.is_placed(other) else 0.25

        lost = [
            other
            for other in self.present
            if other.seen < person.first + 0.1
            and other.seen < view.now
            and len({other.segment.name, person.segment.name} - {""}) < 2
            and apart(other) < reach * view.width
        ]
        if lost:
            self.people.remove(person)
            self._update(min(lost, key=apart), view.sighting(person.segment))
        return bool(lost)

    def _absence(self, person: Person) -> Kind | None:
        view, absence = self._view, self._view.now - person.seen
        if person.state in ("new", "gone"):
            if absence > (_HELD_SECONDS if person.state == "new" else _FORGOTTEN):
                self.people.remove(person)
            return None
        if person.state == "unseen" or absence < _GONE_AT_EDGE:
            return None
        kind = self._exit(person, absence) if view.is_placed(person) else None
        if kind or absence > _FORGOTTEN:
            person.state = "gone" if kind else "unseen"
        return kind

    def _exit(self, person: Person, absence: float) -> Kind | None:
        view, in_view = self._view, covered(person.rect, self._view.window)
        if not person.path:  # not seen since the lights came up
            return "vanishes" if absence > 2 and in_view > 0.9 and view.is_staged else None
        if not view.is_readable(person.seen - 0.3):
            return None
        then = view.after(person.seen)[0].window
        stirred = view.stirred(person.rect, person.seen - 0.8)
        if edge := self._edge(person.rect, then):
            stride = self._outwards(person.since_time(person.seen - 1.2), edge)
            # The view's edge must not have passed over them instead.
            retreat = edge * (view.after(person.seen - 1.2)[0].window[0] - then[0]) / view.width
            if stirred > 0.1 and stride > max(_STEP, retreat / 2):
                return "leaves"
        is_hidden = any(covered(person.rect, other) > 0.25 for other in view.glances[-1].people)
        if absence < _GONE_INSIDE or is_hidden or in_view < 0.9 or stirred < 0.5:
            return None
        # While something still moves there, it is only the networks that have lost them.
        x0, y0, x1, y1 = person.rect
        reach = 0.2 * view.width
        if view.stirred_at_all((x0 - reach, y0, x1 + reach, y1), view.now - 0.4):
            return None
        is_in_wings = view.is_staged and abs(middle(person.rect) - middle(then)) > 0.38 * view.width
        if is_in_wings or self._find(person, "door"):
            return "leaves"
        return "vanishes" if person.segment.sure and not view.is_staged else None

    def _crossing(self, person: Person) -> Kind | None:
        """Their own way from one half of the view to the other, however the head turns."""
        view, place = self._view, middle(person.rect)
        side = (place - middle(view.window)) / view.width
        if not view.is_readable(person.seen - 0.5):
            person.reach = None
            return None
        (leftmost, was_left), (rightmost, was_right) = person.reach or ((place, False),) * 2
        was_left, was_right = was_left or side < -_SIDE, was_right or side > _SIDE
        kind: Kind | None = None
        if view.stirred(person.rect, person.seen - 1) > 0.1:
            if was_left and side > _SIDE and place - leftmost > _CROSSING * view.width:
                kind = "crosses_right"
            elif was_right and side < -_SIDE and rightmost - place > _CROSSING * view.width:
                kind = "crosses_left"
        reach = (min(leftmost, place), was_left), (max(rightmost, place), was_right)
        person.reach = None if kind else reach
        return kind

    def _approach(self, person: Person, walked: float) -> Kind | None:
        recent = [outline.distance for outline in person.since_time(person.seen - 0.3)]
        if None in recent or not self._view.is_readable(person.seen - 0.5):
            person.farthest = None
            return None
        near, far = (pick(filter(None, recent)) for pick in (min, max))
        # What our own walking has closed is not their doing.
        start = person.farthest[0] - (walked - person.farthest[1]) if person.farthest else 0
        if near > start:
            person.farthest = near, walked
        if (
            start - far < max(0.8, 0.27 * start)
            or self._view.stirred(person.rect, person.seen - 1) < 0.1
        ):
            return None
        person.farthest = far, walked
        was_told, person.approached = person.seen - person.approached < 6, person.seen
        return None if was_told else "approaches"

    def _posture(self, person: Person) -> Kind | None:
        view, held = self._view, person.since_time(person.seen - _HELD_SECONDS)
        now = held[-1]
        is_cut_off = self._edge(now.rect, view.window) or now.rect[1] < view.window[1] + 0.01
        if is_cut_off or not view.is_readable(person.seen - _HELD_SECONDS):
            person.settled = None
            return None
        wobble = max(abs(outline.rect[1] - now.rect[1]) for outline in held)
        if wobble > 0.04 * now.height or person.path[0][0] > person.seen - _HELD_SECONDS:
            return None
        before, person.settled = person.settled, now
        if not before or sum(covered(before.rect, p) > 0.25 for p in view.glances[-1].people) > 1:
            return None
        kind = postures.change(before, now)
        high, low = sorted((before.rect[1], now.rect[1]))
        head = before.rect[0], high, before.rect[2], low
        return kind if kind and view.stirred(head, person.seen - 3) > 0.3 else None
