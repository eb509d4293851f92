"""What someone in view does: crossing, approaching, sitting, standing and lying down."""

from segcap.narration import postures
from segcap.narration.events import Kind
from segcap.narration.person import Person
from segcap.narration.viewing import Viewing, covered, middle

_CROSSING, _SIDE = 0.33, 0.1  # of the view's width
_HELD_SECONDS = 0.5


def _crossing(view: Viewing, person: Person) -> Kind | None:
    """Their own way from one half of the view to the other, however the head turns."""
    place = middle(person.rect)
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


def _approach(view: Viewing, person: Person, walked: float) -> Kind | None:
    recent = [outline.distance for outline in person.since_time(person.seen - 0.3)]
    if None in recent or not view.is_readable(person.seen - 0.5):
        person.farthest = None
        return None
    near, far = (pick(filter(None, recent)) for pick in (min, max))
    # What our own walking has closed is not their doing.
    start = person.farthest[0] - (walked - person.farthest[1]) if person.farthest else 0
    if near > start:
        person.farthest = near, walked
    if start - far < max(0.8, 0.27 * start) or view.stirred(person.rect, person.seen - 1) < 0.1:
        return None
    person.farthest = far, walked
    was_told, person.approached = person.seen - person.approached < 6, person.seen
    return None if was_told else "approaches"


def _posture(view: Viewing, person: Person) -> Kind | None:
    held = person.since_time(person.seen - _HELD_SECONDS)
    now = held[-1]
    is_cut_off = view.edge(now.rect, view.window) or now.rect[1] < view.window[1] + 0.01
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


def move(view: Viewing, person: Person, walked: float) -> Kind | None:
    """`walked` is how far the listener has gone forward, in metres."""
    return _posture(view, person) or _crossing(view, person) or _approach(view, person, walked)
