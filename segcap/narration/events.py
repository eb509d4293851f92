"""Something that has happened, before it is put into words."""

from copy import copy
from dataclasses import dataclass
from typing import Literal, TypeAlias

from segcap.arrays import Rect
from segcap.scene import Picture, SceneSegment

Kind: TypeAlias = Literal[
    "enters",
    "leaves",
    "vanishes",
    "present",
    "crosses_left",
    "crosses_right",
    "approaches",
    "sits",
    "lowers",
    "stands",
    "lies",
    "appears",
    "moved",
    "lights_down",
    "lights_up",
    "gone_dark",
    "light_back",
]
POSTURES = ("sits", "lowers", "stands", "lies")
NEED_A_PLACE = ("moved", "present")
"""These mean nothing once it is not known where they are."""


@dataclass(eq=False)
class Subject:
    """A person or thing, which outlasts its tracks. Its watcher keeps it up to date."""

    segment: SceneSegment  # as last seen
    rect: Rect  # in the coordinates of `Viewing`
    seen: float
    picture: Picture  # when last seen; `rect` holds only while the view is unbroken


@dataclass(eq=False)
class Event:
    kind: Kind
    time: float
    subject: Subject | None = None
    seat: SceneSegment | None = None

    def __post_init__(self) -> None:
        self.place = copy(self.subject)  # where it happened, though the subject moves on
