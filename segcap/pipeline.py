"""The stages composed in one process, on the recording's own time."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from segcap.captioning.captioner import Captioner
from segcap.captioning.keeper import CaptionKeeper
from segcap.errors import SetupError
from segcap.frame import Frame
from segcap.geometry.directions import Locator
from segcap.geometry.relations import relate
from segcap.joining import join
from segcap.scene import CaptionArray, Keyframe, PlacementArray, RelationGraph, Scene, Segmentation
from segcap.segmentation.segmenter import Segmenter
from segcap.segmentation.tracker import Tracker
from segcap.settings import Settings

if TYPE_CHECKING:
    from segcap.dialogue.assistant import Assistant


@dataclass(frozen=True)
class Result:
    """Every stage's output for one frame, as the topics of the same names would carry it."""

    segments: Segmentation
    captions: CaptionArray | None  # None if there was nothing new to write
    placements: PlacementArray
    relations: RelationGraph
    scene: Scene


class Pipeline:
    """`Pipeline(detail="brief")` takes any of the settings. Models load when first needed."""

    def __init__(self, settings: Settings | None = None, **changes: object) -> None:
        self.settings = (settings or Settings()).updated(changes)
        self.reset()

    @cached_property
    def segmenter(self) -> Segmenter:
        return Segmenter(self.settings)

    @cached_property
    def captioner(self) -> Captioner:
        return Captioner(self.settings)

    @cached_property
    def assistant(self) -> "Assistant":
        """It knows of the frames that are described once it has been made."""
        from segcap.dialogue.assistant import Assistant

        assistant = Assistant(self.settings, self.look, lambda: self._keyframe)
        if self._scene:
            assistant.observe(self._scene)
        return assistant

    def look(self, question: str, track: int) -> tuple[str, float]:
        """The language model's bare answer about a track, or for 0 the picture, and its chance."""
        if not (self._keyframe and self.settings.captions):
            raise SetupError("Visual questions need the language model, and captions are off.")
        return self.captioner.look(self._keyframe, question, track)

    def ask(self, question: str) -> str:
        """About the frame that was last described."""
        return self.assistant.ask(question).text

    def prepare(self) -> None:
        """Download and export the models now, and not at the first frame."""
        _ = self.segmenter, self.settings.captions and self.captioner

    def reset(self, first_id: int = 1) -> None:
        """Forget all tracks, as at the start of another recording."""
        self._tracker, self._locator = Tracker(self.settings, first_id), Locator(self.settings)
        self._keeper = CaptionKeeper()
        self._keyframe: Keyframe | None = None
        self._scene: Scene | None = None
        if "assistant" in vars(self):
            self.assistant.reset()
        if "segmenter" in vars(self):
            self.segmenter.reset()

    def describe(self, frame: Frame) -> Scene:
        """A frame with a `stamp` follows on from the last one. A frame without is a still."""
        return self.process(frame).scene

    def process(self, frame: Frame, *, captions: bool = True) -> Result:
        """As `describe`, with the masks and the other stages' outputs too.

        Without `captions`, writing them is put off to a later frame.
        """
        if frame.stamp is None:
            self.reset()
        self._tracker.advance(frame)
        written = None
        if self._tracker.wants_keyframe:
            self._keyframe = self._tracker.absorb(self.segmenter(self._tracker.hold()))
        keyframe = self._keyframe if captions and self.settings.captions else None
        if keyframe and (due := self._keeper.due(keyframe)):
            self._keeper.keep(self.captioner(keyframe, due))
            written = self._keeper.current(keyframe)
        view = self._tracker.current()
        layout = self._locator.step(view)
        graph = relate(layout, learned=self.settings.predicates)
        self._scene = join(layout, graph, self._keeper.captions, self.settings)
        if "assistant" in vars(self):
            self.assistant.observe(self._scene)
        return Result(view, written, layout, graph, self._scene)
