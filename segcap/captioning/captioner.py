"""The captioning stage: checked captions for segments of a keyframe."""

import re
from collections.abc import Sequence

from segcap import color
from segcap.arrays import Array, resize_picture, size_of
from segcap.captioning.evidence import Evidence
from segcap.captioning.interviews import interview
from segcap.captioning.model import WHOLE_PICTURE, Region, VisionLanguageModel, question
from segcap.errors import InputError, SetupError
from segcap.language import language
from segcap.scene import Attributes, Caption, Keyframe, Segment
from segcap.settings import Settings

_MOST_IN_BATCH = 16  # bounds the attention cache, which takes up to 5 MB a segment
_MOST_CHARACTERS, _FRESH_SECONDS = 500, 1.5
_BRIEFLY = "\nGive a very brief answer."
_CLOSE_LOOK_AREAS = (0.04, 0.01)  # for a thing, and for a person


class Captioner:
    def __init__(self, settings: Settings) -> None:
        self._seen: Keyframe | None = None
        self.model: VisionLanguageModel | None = None
        if settings.captioner == "vlm":
            self.model = VisionLanguageModel(settings)
        else:
            from segcap.captioning.pupil import Pupil  # it alone needs PyTorch

            self._pupil = Pupil(settings)

    def look(self, keyframe: Keyframe, text: str, track: int) -> tuple[str, float]:
        """The model's answer to a question about a track, or for 0 the picture; and its chance."""
        if not self.model:
            raise SetupError("Visual questions need the language model, and captioner is not vlm.")
        if len(text) > _MOST_CHARACTERS:
            raise InputError(f"The question is over the limit of {_MOST_CHARACTERS} characters.")
        seen = self._seen
        is_fresh = seen and 0 < keyframe.header.seconds - seen.header.seconds < _FRESH_SECONDS
        # The picture that was last captioned needs no second vision pass.
        self._seen = keyframe = (
            seen if seen and is_fresh and (seen.ids == track).any() else keyframe
        )
        region = Region(keyframe.ids == track, 8) if track else WHOLE_PICTURE
        if not region.mask.any():
            raise InputError(f"Track {track} is not in the picture.")
        asked = re.sub(r"[<>|]", " ", text).strip(" ?")  # or it could hold the model's own markers
        prompt = question(f"{asked[:1].upper()}{asked[1:]}?{_BRIEFLY}", "")
        answer, chance = self.model.write(self.model.see(keyframe.color), region, prompt)
        return answer[:1].lower() + answer[1:] if answer[1:].islower() else answer, chance

    def __call__(self, keyframe: Keyframe, segments: Sequence[Segment]) -> list[Caption]:
        self._seen = keyframe
        attributes = self.attributes(
            keyframe.color, segments, [keyframe.ids == s.id for s in segments]
        )
        english, stamp = language("en"), keyframe.header.seconds
        return [
            Caption(
                segment.id,
                segment.revision,
                stamp,
                str(english.caption(segment.label, found)),
                found,
            )
            for segment, found in zip(segments, attributes, strict=True)
        ]

    def attributes(
        self, picture: Array, segments: Sequence[Segment], masks: Sequence[Array]
    ) -> list[Attributes]:
        colors = color.name_pixels(resize_picture(picture, size_of(masks[0])))
        evidence = [
            Evidence(segment, mask, colors) for segment, mask in zip(segments, masks, strict=True)
        ]
        if not self.model:
            return self._pupil(picture, evidence)
        patches, found = self.model.see(picture), []
        for start in range(0, len(evidence), _MOST_IN_BATCH):
            batch = evidence[start : start + _MOST_IN_BATCH]
            regions = [Region(each.mask, _token_side(each.segment)) for each in batch]
            found += self.model.interview(patches, regions, [interview(each) for each in batch])
        return found


def _token_side(segment: Segment) -> int:
    """64 tokens read clothes 10 points better than 16, at three times the cost."""
    least = _CLOSE_LOOK_AREAS[segment.label == "person"]
    return 8 if segment.is_thing and segment.area > least else 4
