"""The scene from above, with the listener at the bottom and the three direction fields."""

import math

import numpy as np
from PIL import Image, ImageDraw

from segcap import taxonomy
from segcap.arrays import Array
from segcap.narration.selection import worth_saying
from segcap.render.overlay import Labels, font
from segcap.render.palette import color_of
from segcap.scene import Scene

_WIDTH, _HEIGHT, _MARGIN = 780, 560, 30
_HALF_FAN = 42
_FOOTPRINT = np.array([[-1, 0, -1], [1, 0, -1], [1, 0, 1], [-1, 0, 1]]) / 2


def plan(scene: Scene, front_degrees: float) -> Array:
    canvas = Image.new("RGB", (_WIDTH, _HEIGHT), "white")
    draw, labels = ImageDraw.Draw(canvas), Labels(canvas, 12)
    shown = [
        s
        for s in scene.segments
        if worth_saying(s, "full") and not taxonomy.find(s.label).is_scenery
    ]
    reach = max(2, math.ceil(1.1 * max((segment.distance or 0 for segment in shown), default=0)))
    x, y, radius = _WIDTH / 2, _HEIGHT - _MARGIN, _HEIGHT - 2 * _MARGIN

    def at(degrees: float, share: float) -> tuple[float, float]:
        return x - share * radius * math.sin(math.radians(degrees)), y - share * radius * math.cos(
            math.radians(degrees)
        )

    def circle(share: float) -> tuple[float, float, float, float]:
        return x - share * radius, y - share * radius, x + share * radius, y + share * radius

    fan = max(_HALF_FAN, front_degrees + 10)
    fields = {
        "left": (front_degrees, fan),
        "front": (-front_degrees, front_degrees),
        "right": (-fan, -front_degrees),
    }
    for (name, (low, high)), shade in zip(
        fields.items(), ("#e3edfb", "#e5f5e3", "#fcecdc"), strict=True
    ):
        draw.pieslice(circle(1), 270 - high, 270 - low, shade)
        draw.text(at((low + high) / 2, 1.03), name, "black", font(16), anchor="mm")
    has_metres = any(segment.distance for segment in shown)
    for metres in range(0, reach + 1, -(-reach // 8))[1:] if has_metres else ():
        draw.arc(circle(metres / reach), 270 - fan, 270 + fan, "#b0b0b0")
        draw.text(at(-fan - 3, metres / reach), f"{metres} m", "#505050", font(12), anchor="lt")
    draw.ellipse(circle(0.014), "black")
    draw.text(
        (x, y + 18),
        "you" if has_metres else "you (distances are not known)",
        "black",
        font(14),
        anchor="mm",
    )

    places = []
    for segment in shown:
        if segment.pose and segment.size:
            corners = scene.conditions.viewpoint.undo(segment.pose.apply(_FOOTPRINT * segment.size))
            outline = (x, y) - corners[:, 1::-1] * radius / reach
            draw.polygon(outline.ravel().tolist(), outline=color_of(segment.id), width=3)
            places.append(tuple(outline.mean(0)))
        else:
            degrees = (
                sum(fields[segment.direction]) / 2
                if segment.azimuth is None
                else math.degrees(segment.azimuth)
            )
            places.append(at(degrees, 0.9))
    for segment, place in zip(shown, places, strict=True):
        labels.put(
            segment.label
            + "?" * (not segment.sure)
            + ("" if segment.distance else ", range unknown"),
            place[0],
            place[1],
            color_of(segment.id),
        )
    return np.asarray(canvas)
