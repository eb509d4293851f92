"""Floors on a few frames, well under the figures in docs/accuracy.md: they catch a breakage."""

import csv
import io

import pytest

from segcap.evaluation import suites

FLOORS = {
    "nyu-labelled/dev --limit 10 --set captions=false": {
        "mIoU, classes 1-39": 0.33,
        "labels stated without a hedge that are right": 0.8,
        "direction right": 0.9,
        "distance within 10%": 0.85,
    },
    "nyu-labelled/dev --limit 3 --true-masks": {
        "mIoU, classes 1-39": 0.8,
        "captions not contradicted when the mask moves 10%": 0.85,
    },
    "coco-panoptic/dev --limit 6 --set captions=false": {
        "things PQ, pooled over classes": 0.35,
        "people still found in dim, coloured light": 0.5,
    },
    "coco-panoptic/dev --limit 2 --set captions=false --set quality=best": {
        "things PQ, pooled over classes": 0.35
    },
    "osd --limit 6 --set captions=false": {"objects found at IoU 0.5": 0.6},
    "regions/dev.jsonl --limit 12": {
        "people whose clothes are given a colour": 0.6,
        "first colour is one that people gave": 0.6,
    },
    "tum --limit 45 --set captions=false": {"mask IoU 8 frames after the keyframe": 0.75},
    "labelme/polygons --set captions=false": {"annotated shapes found at IoU 0.5": 0.3},
}


@pytest.mark.parametrize("run", FLOORS)
def test_floors(run, data, segcap, monkeypatch, pipeline_with):
    monkeypatch.setattr(suites, "Pipeline", pipeline_with)
    folder, *options = run.split()
    done = segcap("eval", data / folder, *options)
    assert done.status == 0, done.err
    scores = {row["measure"]: float(row["value"]) for row in csv.DictReader(io.StringIO(done.out))}
    assert {name: scores[name] for name, floor in FLOORS[run].items() if scores[name] < floor} == {}
