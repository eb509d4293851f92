"""The scene stage: joins one frame's placements and relations with the captions written so far."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from segcap.language import language
from segcap.narration.overview import overview
from segcap.scene import (
    Attributes,
    Caption,
    Placement,
    PlacementArray,
    RelationGraph,
    Scene,
    SceneSegment,
    Segment,
)
from segcap.settings import Settings


@lru_cache(1024)
def _worded(label: str, attributes: Attributes, cast: str) -> str:
    return str(language("en", cast).caption(label, attributes))


def _joined(
    segment: Segment, place: Placement, caption: Caption | None, now: float, settings: Settings
) -> SceneSegment:
    age, attributes = None, Attributes(color=segment.color)
    if caption and caption.revision == segment.revision:
        age, attributes = max(now - caption.stamp, 0.0), caption.attributes
    text = _worded(segment.label, attributes, settings.cast) if settings.captions else None
    return SceneSegment(
        segment.id,
        segment.label,
        segment.is_thing,
        segment.score,
        segment.sure,
        segment.box,
        segment.area,
        place.direction,
        segment.name or text,
        age,
        attributes,
        place.azimuth,
        place.elevation,
        place.distance,
        place.center,
        place.pose,
        place.size,
        segment.name,
    )


def join(
    layout: PlacementArray,
    graph: RelationGraph,
    captions: Mapping[int, Caption],
    settings: Settings,
) -> Scene:
    """Until the language model has written, a caption is the measured colour and the label."""
    segments = tuple(
        _joined(segment, placement, captions.get(segment.id), layout.header.seconds, settings)
        for segment, placement in zip(layout.segments, layout.placements, strict=True)
    )
    scene = Scene(
        layout.header,
        "",
        segments,
        graph.relations,
        layout.conditions,
        layout.keyframe_age,
        layout.motion,
        layout.picture,
    )
    return replace(scene, text=" ".join(overview(scene, settings)))
