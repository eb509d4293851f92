"""The adapter for other panoptic checkpoints, on a tiny untrained model of each kind."""

import numpy as np
import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers

from segcap import Pipeline

NAMES = {
    "id2label": {0: "couch", 1: "wall-other-merged"},
    "label2id": {"couch": 0, "wall-other-merged": 1},
}
SWIN = {
    "model_type": "swin",
    "embed_dim": 8,
    "depths": [1] * 4,
    "num_heads": [1] * 4,
    "window_size": 5,
    "out_features": [f"stage{n}" for n in (1, 2, 3, 4)],
}
SMALL = {
    "backbone_config": SWIN,
    "hidden_dim": 32,
    "encoder_layers": 1,
    "decoder_layers": 2,
    "num_queries": 6,
    "dim_feedforward": 32,
    "encoder_feedforward_dim": 32,
    "num_attention_heads": 2,
}
CONFIGS = {
    "Mask2Former": SMALL | {"feature_size": 32, "mask_feature_size": 32},
    "OneFormer": SMALL
    | {"conv_dim": 32, "mask_dim": 32, "query_dec_layers": 1, "is_training": False},
    "Eomt": {
        "hidden_size": 32,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
        "image_size": 64,
        "num_blocks": 1,
        "num_queries": 6,
    },
}


@pytest.mark.parametrize("kind", CONFIGS)
def test_a_checkpoint_takes_the_place_of_our_segmenter(kind, garage, tmp_path):
    torch.manual_seed(0)
    model = getattr(transformers, f"{kind}ForUniversalSegmentation")(
        getattr(transformers, f"{kind}Config")(**CONFIGS[kind], **NAMES)
    )
    # Untrained, it is sure of nothing. Make it sure that whatever it outlines is a couch.
    [bias] = [
        value
        for name, value in model.named_parameters()
        if "class_" in name and name.endswith("bias")
    ]
    bias.data[0] = 20
    model.save_pretrained(tmp_path / "model")
    words = Tokenizer(models.WordLevel({"?": 0, "panoptic": 1}, "?"))
    words.pre_tokenizer = pre_tokenizers.Whitespace()
    transformers.PreTrainedTokenizerFast(tokenizer_object=words).save_pretrained(tmp_path / "model")

    result = Pipeline(
        segmenter=str(tmp_path / "model"), captions=False, models_dir=str(tmp_path)
    ).process(garage)
    sofas = [segment for segment in result.scene.segments if segment.label == "sofa"]
    assert sofas
    assert all(
        sofa.sure and sofa.is_thing and np.any(result.segments.ids == sofa.id) for sofa in sofas
    )
