"""`segcap prepare`: every model that these settings may come to need, downloaded and exported."""

import argparse
import logging

from segcap.captioning.family.checkpoint import SHIPPED, read_card
from segcap.captioning.family.views import load_encoder
from segcap.dialogue.plugins.breed import Breed
from segcap.pipeline import Pipeline
from segcap.runtime.hub import model_folder
from segcap.segmentation.backbone import load_features
from segcap.settings import Settings


def run(_arguments: argparse.Namespace, settings: Settings) -> int:
    Pipeline(settings).prepare()
    for checkpoint in SHIPPED.glob("*.safetensors"):
        load_encoder(read_card(checkpoint).design, checkpoint, settings)
    Breed(settings)
    load_features(settings)  # for the place plug-in and a cast, whatever the segmenter
    model_folder(settings.speech_model, settings.models_path)
    logging.getLogger(__name__).info("The models are ready.")
    return 0
