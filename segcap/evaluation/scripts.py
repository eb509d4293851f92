"""Scripted RGB-D sequences with known events: real people and things, moved over real rooms."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from segcap.arrays import Array
from segcap.camera import Camera
from segcap.frame import Frame

_SIZE = (640, 480)
_ZOOM = 1.45  # the camera sees part of the room's frame, and so has room to turn
_MOST_TURN = math.radians(8)
_NOISE = 2.5


@dataclass(frozen=True)
class Figure:
    """A cut-out, and the places that it passes: seconds, column as a share, and metres."""

    picture: Array  # RGBA
    metres_tall: float
    path: Sequence[tuple[float, float, float]]
    lift: float = 0.0  # metres above the ground

    def at(self, time: float) -> tuple[float, float] | None:
        times, columns, ranges = np.transpose(self.path)
        if not times[0] <= time < times[-1]:
            return None
        return float(np.interp(time, times, columns)), float(np.interp(time, times, ranges))


@dataclass(frozen=True)
class Script:
    room: Frame
    seconds: float
    figures: Sequence[Figure] = ()
    events: Sequence[tuple[float, str]] = ()
    pans: bool = False
    lights: Sequence[tuple[float, float]] = ((0, 1),)  # seconds, and brightness
    eye_height: float = 1.1
    has_depth: bool = True
    stage: str = ""
    cover: Array | None = field(default=None, repr=False)  # RGBA in front of all: the audience

    def _camera(self) -> Camera:
        focal = (self.room.camera.fx if self.room.camera else 525) * _ZOOM
        return Camera(*_SIZE, focal, focal, _SIZE[0] / 2 - 0.5, _SIZE[1] / 2 - 0.5)

    def _draw(self, figure: Figure, time: float, yaw: float, color: Array, depth: Array) -> None:
        if not (place := figure.at(time)):
            return
        focal, (column, metres) = self._camera().fx, place
        scale = focal * figure.metres_tall / metres / len(figure.picture)
        x = _SIZE[0] / 2 + focal * math.tan(math.atan((column - 0.5) * _SIZE[0] / focal) - yaw)
        feet = _SIZE[1] / 2 + focal * (self.eye_height - figure.lift) / metres
        small = cv2.resize(figure.picture, None, None, scale, scale, cv2.INTER_AREA)
        shift = np.array([[1, 0, x - small.shape[1] / 2], [0, 1, feet - len(small)]])
        layer = cv2.warpAffine(small, shift, _SIZE)
        inside = layer[..., 3] > 127
        # A body is round, and a flat one would be taken for a poster.
        bulge = cv2.distanceTransform(inside.view(np.uint8), cv2.DIST_L2, 3) * metres / focal
        np.copyto(color, layer[..., :3], where=inside[..., None])
        np.copyto(depth, metres - np.minimum(bulge, 0.2), where=inside)

    def frames(self, rate: float) -> Iterator[Frame]:
        camera, random = self._camera(), np.random.default_rng(0)
        room = Camera(
            *self.room.size, camera.fx / _ZOOM, camera.fx / _ZOOM, *np.divide(self.room.size, 2)
        )
        noises = random.normal(0, 1, (7, *_SIZE[::-1], 3)).astype(np.float32)
        for time in np.arange(0, self.seconds, 1 / rate).tolist():
            yaw = _MOST_TURN * math.sin(time * math.tau / 9) * self.pans
            turn = cv2.Rodrigues(np.array([0, yaw, 0]))[0]
            warp = camera.matrix() @ turn.T @ np.linalg.inv(room.matrix())
            color = cv2.warpPerspective(self.room.color, warp, _SIZE)
            depth = np.zeros(_SIZE[::-1], np.float32)
            if self.room.depth is not None:
                depth = cv2.warpPerspective(self.room.depth, warp, _SIZE, flags=cv2.INTER_NEAREST)
            for figure in sorted(self.figures, key=lambda each: -(each.at(time) or (0, 0))[1]):
                self._draw(figure, time, yaw, color, depth)
            if self.cover is not None:
                np.copyto(color, self.cover[..., :3], where=self.cover[..., 3:] > 127)
            noise = np.roll(noises[random.integers(len(noises))], random.integers(97), 1)
            light = np.float32(np.interp(time, *np.transpose(self.lights)))
            seen = cv2.convertScaleAbs(np.maximum(color * light + _NOISE * noise, 0))
            depth *= 1 + 0.0015 * depth * noise[..., 0]
            yield Frame(
                seen, depth if self.has_depth else None, camera if self.has_depth else None, time
            )


def cut_out(picture: Array, mask: Array) -> Array:
    x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
    return np.dstack([picture, mask * np.uint8(255)])[y : y + height, x : x + width]


def _mirror(
    path: Sequence[tuple[float, float, float]], flip: bool
) -> list[tuple[float, float, float]]:
    return [(time, 1 - column if flip else column, metres) for time, column, metres in path]


def in_a_room(
    room: Frame, people: Sequence[Array], thing: tuple[Array, float], seed: int
) -> Script:
    """Two people enter and leave, one crossing and one approaching. A thing appears and moves."""
    random = np.random.default_rng(seed)
    flip, far, tall = bool(random.integers(2)), random.uniform(3.1, 3.6), random.uniform(1.6, 1.8)
    first = [
        (12, -0.35, far),
        (13.5, 0.25, far),
        (17, 0.25, far),
        (20, 0.75, far),
        (23, 0.75, far),
        (24.5, 1.35, far),
    ]
    second = [
        (27, 1.35, far),
        (29, 0.65, far),
        (32, 0.65, far),
        (34, 0.6, 1.9),
        (37, 0.6, 1.9),
        (39, 1.6, 1.9),
    ]
    here, there = [(42, 0.3, 2.0), (46, 0.3, 2.0)], [(46, 0.3, 2.0), (47, 0.7, 2.0), (99, 0.7, 2.0)]
    figures = [
        Figure(people[0], tall, _mirror(first, flip)),
        Figure(people[1], tall, _mirror(second, flip)),
        Figure(thing[0], thing[1], _mirror(here + there[1:], flip), lift=0.5),
    ]
    events = [
        (12.9, "enters"),
        (19.3, "crosses"),
        (23.8, "leaves"),
        (28, "enters"),
        (33.5, "approaches"),
    ]
    events += [(38.2, "leaves"), (42, "appears"), (47, "moved")]
    return Script(room, 51, figures, events, pans=seed % 2 == 1)


def on_a_stage(room: Frame, people: Sequence[Array], seed: int) -> Script:
    """Actors 60 pixels tall, beyond the sensor, behind a row of heads, with a blackout."""
    flip, metres, tall = bool(seed % 2), 1.0, 60 / (525 * _ZOOM)
    first = [
        (10, 0.1, metres),
        (12, 0.25, metres),
        (16, 0.25, metres),
        (21, 0.75, metres),
        (38, 0.75, metres),
        (40, 0.9, metres),
    ]
    second = [(24, 0.1, metres), (26, 0.3, metres), (43, 0.3, metres), (45, 0.1, metres)]
    cover = np.zeros((*_SIZE[::-1], 4), np.uint8)
    cover[:, :96, 3] = cover[:, 544:, 3] = cover[300:, :, 3] = 255
    cover[..., :3] = 40, 10, 14
    for index, left in enumerate(range(10, 560, 140)):
        head = people[index % len(people)]
        head = cv2.resize(head[: len(head) // 3], (130, 190))
        np.copyto(cover[290:, left : left + 130], head, where=head[..., 3:] > 127)
    events = [(11, "enters"), (19.4, "crosses"), (24.8, "enters"), (30.3, "lights_down")]
    events += [(34.3, "lights_up"), (39.4, "leaves"), (44.5, "leaves")]
    return Script(
        room,
        48,
        [
            Figure(person, tall, _mirror(path, flip))
            for person, path in zip(people, (first, second), strict=False)
        ],
        events,
        lights=((30, 1), (30.5, 0.01), (34, 0.01), (34.5, 1)),
        eye_height=45 / (525 * _ZOOM),
        has_depth=False,
        stage="0.15 0.3 0.85 0.62",
        cover=cover,
    )
