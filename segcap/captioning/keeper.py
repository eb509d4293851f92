"""Decides which tracks need a caption, and keeps those that have been written."""

from collections.abc import Sequence

from segcap.scene import Caption, CaptionArray, Keyframe, Segment

_MOST_KEPT = 400
_LEAST_GAP = 1.0  # seconds between batches, unless a person is waiting


class CaptionKeeper:
    def __init__(self) -> None:
        self.captions: dict[int, Caption] = {}
        self._last_batch: float | None = None

    def due(self, keyframe: Keyframe) -> list[Segment]:
        """The tracks that are new or have changed, in the keyframe's order of need."""
        due = []
        for segment in keyframe.segments:
            if caption := self.captions.pop(segment.id, None):
                self.captions[segment.id] = caption  # those in view are the last to be dropped
            if not caption or caption.revision != segment.revision:
                due.append(segment)
        # A batch costs a vision pass however few it captions, so stragglers are gathered up.
        rested = self._last_batch is None or not 0 <= keyframe.header.seconds - self._last_batch < _LEAST_GAP
        return due if rested or any(segment.label == "person" for segment in due) else []

    def keep(self, keyframe: Keyframe, written: Sequence[Caption]) -> CaptionArray:
        """Gives the captions of the keyframe's tracks, old and new."""
        self._last_batch = keyframe.header.seconds
        self.remember(written)
        return CaptionArray(keyframe.header, tuple(self.captions[s.id] for s in keyframe.segments if s.id in self.captions))

    def remember(self, captions: Sequence[Caption]) -> None:
        for caption in captions:
            self.captions.pop(caption.id, None)
            self.captions[caption.id] = caption
        for stale in list(self.captions)[:-_MOST_KEPT]:
            del self.captions[stale]
