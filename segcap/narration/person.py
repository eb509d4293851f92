"""A person as the narrator knows them, from one track to the next."""

import math
from collections import deque
from dataclasses import dataclass, field
from typing import Literal

from segcap.narration.events import Subject
from segcap.narration.postures import Outline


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
