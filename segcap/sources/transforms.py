"""The TF tree, for bags and for live topics alike."""

import bisect
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from segcap.arrays import Array
from segcap.errors import InputError
from segcap.messages import header_of
from segcap.pose import Pose

_KEPT = 2000
_REACH_SECONDS = 0.02  # how long a moving link may be taken to stay where it was last seen
_LONGEST_GAP = 1.0


@dataclass
class _Link:
    parent: str
    is_static: bool
    samples: deque[tuple[float, Array]] = field(default_factory=lambda: deque(maxlen=_KEPT))

    def at(self, stamp: float) -> Array | None:
        """Position and quaternion, as seven numbers."""
        if self.is_static or not stamp:
            return self.samples[-1][1]
        index = bisect.bisect(self.samples, stamp, key=lambda sample: sample[0])
        early, before = self.samples[max(index - 1, 0)]
        late, after = self.samples[min(index, len(self.samples) - 1)]
        if not 0 < late - early <= _LONGEST_GAP:
            gap, nearest = min(
                (abs(stamp - early), before), (abs(late - stamp), after), key=lambda pair: pair[0]
            )
            return nearest if gap <= _REACH_SECONDS else None
        if before[3:] @ after[3:] < 0:
            after = after * [1, 1, 1, -1, -1, -1, -1]
        between: Array = before + (after - before) * (stamp - early) / (late - early)
        return between


class TransformTree:
    def __init__(self) -> None:
        self._links: dict[str, _Link] = {}

    def add(self, transforms: Iterable[Any], *, static: bool) -> None:
        """Take in the `transforms` of a TFMessage."""
        for stamped in transforms:
            header, child = header_of(stamped.header), stamped.child_frame_id.lstrip("/")
            shift, turn = stamped.transform.translation, stamped.transform.rotation
            values = np.array([shift.x, shift.y, shift.z, turn.x, turn.y, turn.z, turn.w])
            if not (np.isfinite(values).all() and values[3:].any()):
                continue  # as tf2 does; a look-up then names the link
            link = self._links.get(child)
            if (
                not link
                or link.parent != header.frame_id
                or header.seconds < link.samples[-1][0] - _LONGEST_GAP
            ):
                link = self._links[child] = _Link(header.frame_id, static)
            if static or not link.samples or header.seconds > link.samples[-1][0]:
                link.samples.append((header.seconds, values))

    def _ancestry(self, frame: str) -> list[str]:
        chain = [frame]
        while (link := self._links.get(chain[-1])) and link.parent not in chain:
            chain.append(link.parent)
        return chain

    def _compose(self, children: list[str], stamp: float) -> Array:
        matrix = np.eye(4)
        for child in children:
            link = self._links[child]
            values = link.at(stamp)
            if values is None:
                raise InputError(
                    f"TF has no transform from '{link.parent}' to '{child}' at the picture's "
                    "time: it is late or has stopped."
                )
            step = np.eye(4)
            step[:3, :3], step[:3, 3] = Pose(orientation=tuple(values[3:])).rotation, values[:3]
            matrix = step @ matrix
        return matrix

    def lookup(self, target: str, source: str, stamp: float) -> Pose:
        """The pose of `source` in `target`."""
        up, down = self._ancestry(source), self._ancestry(target.lstrip("/"))
        common = next((frame for frame in up if frame in down), None)
        if common is None:
            raise InputError(
                f"TF has no link between '{source}' and '{target}': nothing joins "
                f"'{up[-1]}' to '{down[-1]}' on /tf or /tf_static."
            )
        matrix = np.linalg.inv(self._compose(down[: down.index(common)], stamp))
        matrix = matrix @ self._compose(up[: up.index(common)], stamp)
        return Pose.of(matrix[:3, :3], matrix[:3, 3])
