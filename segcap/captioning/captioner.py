"""The captioning stage: checked captions for segments of a keyframe."""

from collections.abc import Sequence

from segcap import color
from segcap.arrays import resize_picture, size_of
from segcap.captioning.interviews import Evidence, interview
from segcap.captioning.model import Region, VisionLanguageModel
from segcap.language import language
from segcap.scene import Caption, Keyframe, Segment
from segcap.settings import Settings

_MOST_IN_BATCH = 24  # bounds the attention cache, which takes 6 MB a segment
_CLOSE_LOOK_AREA = 0.01


class Captioner:
    def __init__(self, settings: Settings) -> None:
        self._model = VisionLanguageModel(settings)

    def __call__(self, keyframe: Keyframe, segments: Sequence[Segment]) -> list[Caption]:
        patches = self._model.see(keyframe.color)
        colors = color.name_pixels(resize_picture(keyframe.color, size_of(keyframe.ids)))
        attributes = []
        for start in range(0, len(segments), _MOST_IN_BATCH):
            batch = [Evidence(s, keyframe.ids == s.id, colors) for s in segments[start : start + _MOST_IN_BATCH]]
            regions = [Region(evidence.mask, _token_side(evidence.segment)) for evidence in batch]
            attributes += self._model.interview(patches, regions, [interview(evidence) for evidence in batch])
        english, stamp = language("en"), keyframe.header.seconds
        return [
            Caption(segment.id, segment.revision, stamp, str(english.caption(segment.label, found)), found)
            for segment, found in zip(segments, attributes, strict=True)
        ]


def _token_side(segment: Segment) -> int:
    """With 16 tokens the model gives the colour of clothes 10 points worse than with 64."""
    return 8 if segment.label == "person" and segment.area > _CLOSE_LOOK_AREA else 4
