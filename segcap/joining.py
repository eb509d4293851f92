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
def _provisional(label: str, color: str) -> str:
    return str(language("en").caption(label, Attributes(color=color)))


def _joined(
    segment: Segment, place: Placement, caption: Caption | None, now: float, wanted: bool
) -> SceneSegment:
    text: str | None
    if caption and caption.revision == segment.revision:
        text, age, attributes = caption.text, max(now - caption.stamp, 0.0), caption.attributes
    else:
        text = _provisional(segment.label, segment.color) if wanted else None
        age, attributes = None, Attributes(color=segment.color)
    return SceneSegment(
        segment.id,
        segment.label,
        segment.is_thing,
        segment.score,
        segment.sure,
        segment.box,
        segment.area,
        place.direction,
        text,
        age,
        attributes,
        place.azimuth,
        place.elevation,
        place.distance,
        place.center,
        place.pose,
        place.size,
    )


def join(
    layout: PlacementArray,
    graph: RelationGraph,
    captions: Mapping[int, Caption],
    settings: Settings,
) -> Scene:
    """Until the language model has written, a caption is the measured colour and the label."""
    segments = tuple(
        _joined(
            segment, placement, captions.get(segment.id), layout.header.seconds, settings.captions
        )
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
    )
    return replace(scene, text=" ".join(overview(scene, settings)))
