"""The knowledge base: what is in view, what was, and what each label is a kind of, as RDF."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from rdflib import OWL, RDF, RDFS, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from segcap import taxonomy
from segcap.narration.viewing import covered
from segcap.scene import Picture, Scene, SceneSegment

SC, KIND, TRACK = (Namespace(f"urn:segcap:{part}:") for part in ("term", "kind", "track"))
FORMAT_VERSION = "1"
VIEW = 0
"""The id of the whole picture."""
_MOST_GONE, _MOST_GONE_ALIKE, _MOST_GUESSES = 200, 4, 200
_GUESS_SECONDS = 120.0
_OTHER_VIEW = 0.15  # shares of the picture


def kind(name: str) -> URIRef:
    return KIND[quote(name.replace(" ", "_"), safe="")]


@dataclass(frozen=True)
class Sighting:
    segment: SceneSegment
    seconds: float
    picture: Picture
    base: SceneSegment | None  # what it was on


class KnowledgeBase:
    """`observe` is cheap enough for every frame. The graph catches up when it is read."""

    def __init__(self) -> None:
        self._graph = Graph()
        for prefix, namespace in (("sc", SC), ("kind", KIND), ("track", TRACK)):
            self._graph.bind(prefix, namespace)
        self._graph.add((URIRef(SC), OWL.versionInfo, Literal(FORMAT_VERSION)))
        for label in taxonomy.labels().values():
            for parent in {*label.is_a} - {label.name}:
                self._graph.add((kind(label.name), RDFS.subClassOf, kind(parent)))
            for word in (label.name, *label.synonyms):
                self._graph.add((kind(label.name), RDFS.label, Literal(word)))
        self.scene: Scene | None = None
        self.sightings: dict[int, Sighting] = {}
        self.in_view: dict[int, SceneSegment] = {}
        self._guesses: dict[URIRef, tuple[int, float, Picture]] = {}
        self._stale: set[int] = set()

    def observe(self, scene: Scene) -> None:
        now = scene.header.seconds
        if self.scene and now < self.scene.header.seconds:
            self._stale |= self.sightings.keys()
            self.sightings.clear()
        shown = {segment.id: segment for segment in scene.segments}
        bases = {r.subject: shown.get(r.object) for r in scene.relations if r.predicate == "on"}
        self._stale |= shown.keys() | self.in_view.keys()
        for segment in scene.segments:
            self.sightings.pop(segment.id, None)  # so that the oldest stay first
            self.sightings[segment.id] = Sighting(
                segment, now, scene.picture, bases.get(segment.id)
            )
        self.scene, self.in_view = scene, shown
        self._forget(now)

    def _forget(self, now: float) -> None:
        alike: dict[str, int] = {}
        gone = [
            s.segment for s in reversed(self.sightings.values()) if s.segment.id not in self.in_view
        ]
        for place, segment in enumerate(gone):
            alike[segment.label] = alike.get(segment.label, 0) + segment.sure
            if not segment.sure or place >= _MOST_GONE or alike[segment.label] > _MOST_GONE_ALIKE:
                del self.sightings[segment.id]
                self._stale.add(segment.id)
        # A track that is in neither the graph nor the scene needs no work.
        self._stale = {
            i
            for i in self._stale
            if i in self.sightings or (TRACK[str(i)], None, None) in self._graph
        }
        for node, (track, made, then) in list(self._guesses.items()):
            if not (0 <= now - made < _GUESS_SECONDS and self._is_unchanged(track, then)):
                self._drop(node)

    def _is_unchanged(self, track: int, then: Picture) -> bool:
        assert self.scene
        picture = self.scene.picture
        if track == VIEW:
            turn = math.hypot(picture.pan - then.pan, picture.tilt - then.tilt)
            return picture.since == then.since and turn < _OTHER_VIEW and not picture.changes
        if track not in self.in_view:
            return False
        rect = picture.shares(self.in_view[track].box)
        return all(covered(rect, change) < 0.3 for change in picture.changed)

    def _drop(self, guess: URIRef) -> None:
        del self._guesses[guess]
        self._graph.remove((guess, None, None))

    def _facts(self, sighting: Sighting) -> Iterator[tuple[URIRef, Any]]:
        segment, attributes = sighting.segment, sighting.segment.attributes
        yield from ((RDF.type, kind(name)) for name in (segment.label, attributes.name) if name)
        yield from ((SC.wears, f"{g.color} {g.name}".strip()) for g in attributes.clothing)
        facts = {
            "inView": segment.id in self.in_view,
            "seenAt": sighting.seconds,
            "sure": segment.sure,
            "name": segment.name,
            "caption": segment.caption,
            "color": attributes.color,
            "material": attributes.material,
            "posture": attributes.posture,
            "direction": segment.direction,
            "azimuth": segment.azimuth,
            "distance": segment.distance,
            **dict(zip(("width", "height", "depth"), segment.size or (), strict=False)),
        }
        yield from ((SC[name], value) for name, value in facts.items() if value not in (None, ""))

    @property
    def graph(self) -> Graph:
        graph = self._graph
        for track in self._stale:
            graph.remove((node := TRACK[str(track)], None, None))
            for term, value in (
                self._facts(self.sightings[track]) if track in self.sightings else ()
            ):
                graph.add((node, term, value if isinstance(value, Node) else Literal(value)))
        for relation in self.scene.relations if self.scene and self._stale else ():
            graph.add(
                (TRACK[str(relation.subject)], SC[relation.predicate], TRACK[str(relation.object)])
            )
        self._stale = set()
        return graph

    def _tracks(self, nodes: Iterator[Node]) -> list[Sighting]:
        return [
            self.sightings[track]
            for track in sorted({int(str(n).removeprefix(TRACK)) for n in nodes})
        ]

    def instances(self, name: str) -> list[Sighting]:
        """Of a label, or of anything that is a kind of `name`, in view or not."""
        graph = self.graph
        kinds = graph.transitive_subjects(RDFS.subClassOf, kind(name))
        return self._tracks(node for each in kinds for node in graph.subjects(RDF.type, each))

    def related(self, predicate: str, anchor: int, *, reverse: bool = False) -> list[SceneSegment]:
        """What is `predicate` the anchor; or in `reverse`, what the anchor is `predicate`."""
        node, term = TRACK[str(anchor)], SC[predicate]
        found = self.graph.objects(node, term) if reverse else self.graph.subjects(term, node)
        return [sighting.segment for sighting in self._tracks(found)]

    def _guess(self, track: int, topic: str) -> URIRef:
        return URIRef(f"urn:segcap:guess:{track}:{quote(topic, safe='')}")

    def recall(self, track: int, topic: str) -> str | None:
        answer = self._graph.value(self._guess(track, topic), SC.answer)
        return None if answer is None else str(answer)

    def remember(self, track: int, topic: str, answer: str, source: str) -> None:
        """A guess is kept until what it is about changes or goes out of view."""
        assert self.scene
        node = self._guess(track, topic)
        self._guesses[node] = track, self.scene.header.seconds, self.scene.picture
        self._graph.set((node, SC.about, TRACK[str(track)] if track else SC.view))
        for term, value in {"topic": topic, "answer": answer, "guessedBy": source}.items():
            self._graph.set((node, SC[term], Literal(value)))
        for oldest in list(self._guesses)[:-_MOST_GUESSES]:
            self._drop(oldest)

    def turtle(self) -> str:
        return self.graph.serialize(format="turtle")
