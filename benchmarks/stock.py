"""The same job in plain transformers, fp32: DETR, SAM2's masks, and SmolVLM once for each crop."""

import json
import sys
from collections.abc import Sequence

import torch
import transformers
from PIL import Image

from segcap.runtime.blueprint import pretrained
from segcap.runtime.hub import model_folder
from segcap.settings import Settings


class Stock:
    def __init__(self, settings: Settings) -> None:
        names = settings.detector_model, settings.mask_model, settings.caption_model
        detr, sam, vlm = (model_folder(name, settings.models_path) for name in names)
        self._detr = pretrained(transformers.DetrForObjectDetection, detr)
        self._sam = pretrained(transformers.Sam2Model, sam)
        self._vlm = pretrained(transformers.AutoModelForImageTextToText, vlm)
        self._for_detr = transformers.AutoImageProcessor.from_pretrained(detr)
        self._for_sam = transformers.Sam2Processor.from_pretrained(sam)
        # Its default cuts each crop into 17 tiles, which would flatter us many times over.
        self._for_vlm = transformers.AutoProcessor.from_pretrained(vlm, do_image_splitting=False)

    @torch.inference_mode()
    def describe(self, picture: Image.Image, lengths: Sequence[int]) -> list[str]:
        """A caption of each of these lengths in tokens, for the likeliest detections."""
        found = self._detr(**self._for_detr(picture, return_tensors="pt"))
        [detections] = self._for_detr.post_process_object_detection(
            found, 0.0, [picture.size[::-1]]
        )
        boxes = detections["boxes"][detections["scores"].topk(len(lengths)).indices].tolist()
        prompts = self._for_sam(images=picture, input_boxes=[boxes], return_tensors="pt")
        masks = self._sam(**prompts, multimask_output=False).pred_masks
        self._for_sam.post_process_masks(masks, prompts["original_sizes"])
        content = [{"type": "image"}, {"type": "text", "text": "Describe this in a few words."}]
        prompt = self._for_vlm.apply_chat_template(
            [{"role": "user", "content": content}], add_generation_prompt=True
        )
        captions = []
        for (x0, y0, x1, y1), length in zip(boxes, lengths, strict=True):
            inputs = self._for_vlm(
                text=prompt, images=[picture.crop((x0, y0, x1 + 2, y1 + 2))], return_tensors="pt"
            )
            tokens = self._vlm.generate(
                **inputs, min_new_tokens=length, max_new_tokens=length, do_sample=False
            )
            captions.append(self._for_vlm.decode(tokens[0, -length:]))
        return captions


if __name__ == "__main__":  # to time its start
    settings_json, path, *counts = sys.argv[1:]
    print(
        Stock(Settings(**json.loads(settings_json))).describe(
            Image.open(path), list(map(int, counts))
        )
    )
