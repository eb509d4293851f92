"""Follows people from track to track, and tells who enters and who leaves."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from segcap.narration.events import Event, Kind, Subject
from segcap.narration.moves import move
from segcap.narration.person import Person
from segcap.narration.postures import Outline
from segcap.narration.viewing import Viewing, covered, middle
from segcap.scene import Scene, SceneSegment

_MOST_REMEMBERED = 60
_CONFIRMED, _DECIDED = 0.3, 1.2  # seconds in view
_GONE_AT_EDGE, _FLICKER, _GONE_INSIDE, _FORGOTTEN = 0.4, 0.5, 1.1, 3.0  # seconds out of it
_STEP = 0.025  # of the view's width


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
            if person.state == "here":  # of the unseen, we knew nothing before either
                person.seen = self._view.now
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
                kind = move(self._view, person, walked)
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
        start, edge = outlines[0].rect, view.edge(outlines[0].rect, view.window)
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
            if absence > (_FLICKER if person.state == "new" else _FORGOTTEN):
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
        if edge := view.edge(person.rect, then):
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
