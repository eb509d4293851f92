"""Keeps the captions that have been written, and decides which tracks need one."""

from collections.abc import Iterable

from segcap.scene import Caption, CaptionArray, Keyframe, Segment

_MOST_KEPT = 400
_LEAST_GAP = 1.0  # seconds between batches, unless a person is waiting


class CaptionKeeper:
    def __init__(self) -> None:
        self.captions: dict[int, Caption] = {}
        self._last_batch: float | None = None

    def keep(self, captions: Iterable[Caption]) -> None:
        for caption in captions:
            self.captions.pop(caption.id, None)
            self.captions[caption.id] = caption
            self._last_batch = caption.stamp
        for oldest in list(self.captions)[:-_MOST_KEPT]:
            del self.captions[oldest]

    def _written(self, segment: Segment) -> bool:
        return (
            segment.id in self.captions and self.captions[segment.id].revision == segment.revision
        )

    def current(self, keyframe: Keyframe) -> CaptionArray:
        return CaptionArray(
            keyframe.header,
            tuple(self.captions[s.id] for s in keyframe.segments if self._written(s)),
        )

    def due(self, keyframe: Keyframe) -> list[Segment]:
        """The tracks that are new or have changed, in the keyframe's order of need."""
        due = [segment for segment in keyframe.segments if not self._written(segment)]
        # A batch costs a vision pass however few it captions, so stragglers are gathered up.
        rested = (
            self._last_batch is None
            or not 0 < keyframe.header.seconds - self._last_batch < _LEAST_GAP
        )
        return due if rested or any(segment.label == "person" for segment in due) else []
