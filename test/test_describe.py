"""`segcap describe`, on the real models."""

import csv
import json
import math
import shutil

import av
import numpy as np
import pytest
from builders import camera_messages, shrunk, write_bag
from PIL import Image
from rosbags.highlevel import AnyReader

from segcap import Pipeline
from segcap.outputs.records import write_csv


@pytest.fixture
def bag(tmp_path, garage):
    return write_bag(tmp_path / "walk", camera_messages(shrunk(garage, (370, 250)), 6))


def test_json_and_pictures(segcap, sample, tmp_path):
    done = segcap("describe", sample, "--json", "--out", tmp_path)
    [record] = done.records
    assert (done.status, record["source"], record["stamp"]) == (0, "motorcycle.png", None)
    ids = np.asarray(Image.open(tmp_path / "motorcycle.ids.png"))
    assert (ids.dtype, ids.shape) == (np.uint16, (500, 741))
    assert sorted(segment["id"] for segment in record["segments"]) == list(range(1, ids.max() + 1))
    for segment in record["segments"]:
        rows, columns = np.nonzero(ids == segment["id"])
        assert segment["box"] == pytest.approx(
            [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1], abs=1
        )
        assert segment["distance_m"] == pytest.approx(math.hypot(*segment["center"]), abs=0.002)
    assert Image.open(tmp_path / "motorcycle.overlay.jpg").size == (741, 500)
    assert (tmp_path / "motorcycle.plan.png").exists()


def test_a_plain_photo_has_directions_and_nothing_measured(segcap, sample):
    [record] = segcap(
        "describe", sample / "color/motorcycle.png", "--json", "--no-captions"
    ).records
    assert {
        (s["azimuth_deg"], s["distance_m"], s["center"], s["caption"]) for s in record["segments"]
    } == {(None,) * 4}
    assert "metre" not in record["text"]
    assert "cannot measure distances" in record["text"]


def test_bad_files_are_named_and_the_rest_are_described(segcap, sample, tmp_path):
    photo = sample / "color/motorcycle.png"
    (tmp_path / "broken.png").write_bytes(photo.read_bytes()[:5000])
    (tmp_path / "notes.txt").write_text("Not a picture. " * 99)
    done = segcap(
        "describe",
        tmp_path / "absent.jpg",
        tmp_path / "broken.png",
        tmp_path / "notes.txt",
        photo,
        "--json",
    )
    assert (done.status, len(done.records)) == (2, 1)
    absent, broken, notes, summary = done.err.splitlines()
    assert "absent.jpg does not exist" in absent
    assert "broken.png cannot be read" in broken
    assert "notes.txt is not an image" in notes
    assert "3 of 4 inputs failed" in summary


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--depth", "PHOTO"], "is a colour picture, not depth"),
        (["--set", "detial=full"], "nearest is 'detail'"),
        (["--every", "0"], "whole number"),
    ],
)
def test_bad_options_get_one_sentence(segcap, sample, options, cause):
    photo = sample / "color/motorcycle.png"
    done = segcap(
        "describe", photo, *(photo if option == "PHOTO" else option for option in options)
    )
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err


def test_start_end_and_every(segcap, bag):
    records = segcap(
        "describe", bag, "--json", "--start", 0.1, "--end", 0.4, "--every", 2, "--no-captions"
    ).records
    assert [record["stamp"] for record in records] == pytest.approx([100.1, 100.3])


def test_a_bag_to_csv_bag_and_video(segcap, bag, tmp_path):
    out = tmp_path / "out"
    records = segcap("describe", bag, "--json", "--out", out, "--save", "csv,bag,video").records
    with (out / "walk.csv").open() as table:
        assert [row["caption"] for row in csv.DictReader(table)] == [
            s["caption"] for r in records for s in r["segments"]
        ]
    with AnyReader([out / "walk_segcap"]) as reader:  # by the bag's own definitions alone
        scenes = [
            reader.deserialize(raw, c.msgtype)
            for c, _, raw in reader.messages(reader.topics["/segcap/scene"].connections)
        ]
    assert [scene.text for scene in scenes] == [record["text"] for record in records]
    assert (scenes[1].header.stamp.sec, scenes[1].header.stamp.nanosec) == (100, 100_000_000)
    with av.open(str(out / "walk.annotated.mp4")) as video:
        assert len(list(video.decode())) == 6
    assert (
        json.loads((out / "walk.run.json").read_text())["models"]["detector"]
        == "facebook/detr-resnet-50"
    )


def test_an_interrupted_run_keeps_its_rows_and_resumes(segcap, bag, tmp_path, monkeypatch):
    seen, process = [], Pipeline.process

    def counting(self, frame):
        seen.append(frame.stamp)
        if len(seen) == 4:
            raise KeyboardInterrupt
        return process(self, frame)

    def stamps():
        with (tmp_path / "walk.csv").open() as table:
            return {row["stamp"] for row in csv.DictReader(table)}

    monkeypatch.setattr(Pipeline, "process", counting)
    command = "describe", bag, "--json", "--no-captions", "--out", tmp_path, "--save", "csv"
    assert (segcap(*command).status, len(stamps())) == (130, 3)
    assert (len(segcap(*command).records), len(stamps()), len(seen)) == (6, 6, 7)


def test_no_input_and_no_other_inputs_result_is_overwritten(segcap, sample, tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        shutil.copy(sample / "color/motorcycle.png", tmp_path / folder / "x.png")
    (tmp_path / "x.overlay.jpg").write_text("mine")
    for folder in "aba":
        assert (
            segcap(
                "describe", tmp_path / folder / "x.png", "--out", tmp_path, "--no-captions"
            ).status
            == 0
        )
    assert sorted(path.name for path in tmp_path.glob("*.overlay.jpg")) == [
        "x-2.overlay.jpg",
        "x-3.overlay.jpg",
        "x.overlay.jpg",
    ]
    assert (tmp_path / "x.overlay.jpg").read_text() == "mine"


def test_results_beside_their_input_follow_its_changes(segcap, garage, tmp_path):
    def text():
        return segcap("describe", tmp_path, "--out", tmp_path, "--no-captions").out

    Image.fromarray(garage.color).save(tmp_path / "x.png")
    assert "motorcycle" in text()
    (tmp_path / "x.overlay.jpg").unlink()
    assert "motorcycle" in text()
    assert (tmp_path / "x.overlay.jpg").exists()
    Image.fromarray(garage.color * 0).save(tmp_path / "x.png")
    assert "too dark" in text()


def test_text_stays_text_in_a_spreadsheet(segcap, sample, tmp_path):
    [record] = segcap("describe", sample, "--json", "--no-captions").records
    record["source"], record["segments"][0]["label"] = "=SUM(A1)", '-"<b>",'
    write_csv([record], tmp_path / "table.csv")
    with (tmp_path / "table.csv").open() as table:
        row = next(csv.DictReader(table))
    assert (row["source"], row["label"]) == ("'=SUM(A1)", '\'-"<b>",')


def test_the_labelled_cloud(segcap, sample, tmp_path):
    open3d = pytest.importorskip("open3d")
    [record] = segcap(
        "describe", sample, "--json", "--no-captions", "--out", tmp_path, "--save", "ply"
    ).records
    cloud = open3d.t.io.read_point_cloud(str(tmp_path / "motorcycle.ply")).point
    first = record["segments"][0]
    own = cloud.positions.numpy()[cloud.label.numpy()[:, 0] == first["id"]]
    assert own.mean(0) == pytest.approx(first["center"], abs=0.15)
