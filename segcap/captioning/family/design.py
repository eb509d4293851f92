"""What sets one captioner of the family apart from another, and the papers' four."""

from dataclasses import dataclass
from typing import Literal

Pooling = Literal["crop", "roi", "whole"]
CLIP_RESNET50 = "resnet50_clip.openai"
VGG16, RESNET50 = "vgg16.tv_in1k", "resnet50.a1_in1k"


@dataclass(frozen=True)
class Design:
    encoder: str  # a timm id, or a folder that holds such a model
    pooling: Pooling
    decoder: Literal["lstm", "merge"]
    side: int  # of the square picture that the encoder sees
    width: int  # of the decoder
    most_words: int
    own_encoder: bool = False  # trained from scratch, and kept in the checkpoint


PRESETS = {
    "head1": Design(VGG16, "crop", "lstm", 112, 256, 10),
    "head2": Design(RESNET50, "roi", "lstm", 288, 256, 10),
    "resnet-lstm": Design(CLIP_RESNET50, "whole", "lstm", 224, 256, 22),
    "hindi-merge": Design(VGG16, "whole", "merge", 224, 256, 26),
}
