"""Which tracks a noun phrase means."""

from segcap import color, taxonomy
from segcap.dialogue.grammar import Mention
from segcap.dialogue.knowledge import KnowledgeBase, Sighting
from segcap.dialogue.spatial import neighbours
from segcap.narration.selection import worth
from segcap.scene import SceneSegment

LEAST_SCORE = 0.3


def _has_color(segment: SceneSegment, wanted: str) -> bool:
    attributes = segment.attributes
    worn = [garment.color for garment in attributes.clothing]
    return wanted in (attributes.color, *worn) or (
        attributes.material == "wood" and wanted in color.WOODEN
    )


def narrowed(segments: list[SceneSegment], mention: Mention) -> list[SceneSegment]:
    """Those of the mention's colour and place. "The second" counts in the order given."""
    if mention.color:
        segments = [segment for segment in segments if _has_color(segment, mention.color)]
    choice = mention.choice
    if choice.isdigit():
        return segments[int(choice) - 1 : int(choice)]
    if choice in ("nearest", "farthest"):
        ranged = sorted((s for s in segments if s.distance), key=lambda s: s.distance or 0)
        return (ranged[:1] if choice == "nearest" else ranged[-1:]) or segments
    if choice and len(segments) > 1:
        # Of two in front, one is still "the one on the left".
        ordered = sorted(
            segments, key=lambda s: s.box[0] + s.box[2] if s.azimuth is None else -s.azimuth
        )
        there = [segment for segment in segments if segment.direction == choice]
        return {"left": ordered[:1], "right": ordered[-1:]}.get(choice) or there or ordered[1:-1]
    return [segment for segment in segments if segment.direction == choice or not choice]


def sightings(base: KnowledgeBase, mention: Mention) -> list[list[Sighting]]:
    """For each thing that the mention may mean, those seen, now or before."""
    if mention.name:
        return [[each for each in base.instances("person") if each.segment.name == mention.name]]
    if taxonomy.UNNAMED in mention.kinds:
        return [
            [s for s in base.sightings.values() if not taxonomy.find(s.segment.label).is_scenery]
        ]
    return [base.instances(kind) for kind in mention.kinds]


def find(base: KnowledgeBase, mention: Mention) -> list[SceneSegment]:
    """Those in view, the most notable first."""
    for seen in sightings(base, mention):
        found = [
            s.segment
            for s in seen
            if s.segment.id in base.in_view and s.segment.score > LEAST_SCORE
        ]
        found.sort(key=lambda segment: (not segment.sure, -worth(segment)))
        if mention.near:
            relation, anchor = mention.near
            placed = [one for one, _, _ in neighbours(base, relation, find(base, anchor))]
            found = [segment for segment in found if segment in placed]
        if found := narrowed(found, mention):
            return found
    return []
