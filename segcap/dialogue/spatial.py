"""What is on, under, behind or beside something: by the relation graph, and the nearest boxes."""

import math
from collections.abc import Iterable

import numpy as np

from segcap import taxonomy
from segcap.dialogue.knowledge import KnowledgeBase
from segcap.narration.viewing import covered, middle
from segcap.scene import Scene, SceneSegment

_OPPOSITES = {
    "under": ("on", "above"),
    "above": ("under",),
    "behind": ("in_front_of",),
    "in_front_of": ("behind",),
    "next_to": ("next_to",),
}
_HANGS = ("wall hanging", "window covering")
_REACH_METRES = 1.0


class _Pair:
    """How a candidate lies from the anchor, in the picture and, where known, in metres."""

    def __init__(self, scene: Scene, one: SceneSegment, anchor: SceneSegment) -> None:
        self.one, self.anchor = one, anchor
        self.own, self.theirs = own, theirs = [scene.picture.shares(s.box) for s in (one, anchor)]
        narrower = min(own[2] - own[0], theirs[2] - theirs[0]) + 1e-6
        self.in_line = (min(own[2], theirs[2]) - max(own[0], theirs[0])) / narrower
        apart = (
            max(own[0] - theirs[2], theirs[0] - own[2], 0),
            max(own[1] - theirs[3], theirs[1] - own[3], 0),
        )
        self.gap = 2.5 * math.hypot(*apart)  # as if at a room's usual distance
        self.lead = self.rise = None
        if one.center and anchor.center and one.size and anchor.size:
            offset = np.subtract(one.center, anchor.center) @ scene.conditions.viewpoint.rotation
            reach = (max(one.size[::2]) + max(anchor.size[::2])) / 2
            self.gap = max(
                math.hypot(*offset[:2]) - reach,
                abs(offset[2]) - (one.size[1] + anchor.size[1]) / 2,
                self.gap / 2,
            )
            self.lead, self.rise = (one.distance or 0) - (anchor.distance or 0), float(offset[2])
        self.span = math.hypot(
            middle(own) - middle(theirs), (own[1] + own[3] - theirs[1] - theirs[3]) / 2
        )

    def is_on(self) -> bool:
        own, theirs = self.own, self.theirs
        is_any = taxonomy.find(self.one.label).is_any
        if self.anchor.label == "wall":
            return is_any(*_HANGS, "clock") and covered(own, theirs) > 0.5
        if self.anchor.label in ("window", "door"):
            is_draped = is_any("window covering", "clothing", "towel")
            return is_draped and self.in_line > 0.5 and self.gap < 0.2
        if taxonomy.find(self.anchor.label).is_any("ground"):
            is_loose = not is_any("opening", "fixture", "furniture", "clock", *_HANGS)
            return is_loose and self.in_line > 0.5 and theirs[1] < own[3] and self.gap < 0.1
        if is_any("opening", "storage", "bed", "furniture", *_HANGS):
            return False
        rests = theirs[1] - 0.02 < own[3] < theirs[3] and self.one.area < self.anchor.area * 2
        return rests and self.in_line > 0.7 and self.gap < 0.1 and (self.rise or 0) >= 0

    def holds(self, relation: str) -> bool:
        if relation == "on":
            return self.is_on()
        if self.gap > _REACH_METRES:
            return False
        if relation in ("left", "right"):
            leftward = middle(self.theirs) - middle(self.own)
            return self.in_line < 0.7 and (leftward > 0) == (relation == "left")
        if relation in ("behind", "in_front_of"):
            sign = 1 if relation == "behind" else -1
            return self.in_line > 0.3 and sign * (self.lead or 0) > 0.15 and not self.is_on()
        if relation in ("above", "under"):
            higher = (
                self.theirs[1] + self.theirs[3] - self.own[1] - self.own[3]
                if self.rise is None
                else self.rise
            )
            return self.in_line > 0.5 and higher * (1 if relation == "above" else -1) > 0.2
        return self.gap < _REACH_METRES / 2


def neighbours(
    base: KnowledgeBase, relation: str, anchors: Iterable[SceneSegment]
) -> list[tuple[SceneSegment, SceneSegment, bool]]:
    """What lies so from an anchor, the likeliest first; that anchor; and whether it is certain."""
    assert base.scene
    found = []
    for rank, anchor in enumerate(anchors):
        stated = base.related(relation, anchor.id) + [
            segment
            for opposite in _OPPOSITES.get(relation, ())
            for segment in base.related(opposite, anchor.id, reverse=True)
        ]
        for one in base.in_view.values():
            if (
                (one.label == anchor.label and not one.is_thing)
                or one is anchor
                or taxonomy.find(one.label).is_scenery
            ):
                continue
            pair, is_stated = _Pair(base.scene, one, anchor), one in stated
            if is_stated or pair.holds(relation):
                # Near, plain to see, and not the furniture that everything stands on.
                cost = (
                    2.4 * pair.span
                    + 0.4 * max(pair.gap, 0)
                    - 0.2 * math.log(one.area)
                    - 0.6 * is_stated
                )
                is_backdrop = taxonomy.find(one.label).is_any("storage", "counter")
                cost += rank + 0.7 * (one.label == anchor.label or is_backdrop)
                is_certain = is_stated or relation in ("left", "right", "next_to")
                found.append((cost, one, anchor, is_certain))
    return [entry[1:] for entry in sorted(found, key=lambda entry: entry[0])]
