"""The trainable captioners: their data, their training, and the ones that we ship."""

import re
from dataclasses import replace

import numpy as np
import pytest
import torch
from builders import largest, write_play
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from safetensors.torch import load_file, save_file

from segcap import open_input
from segcap.captioning.family.checkpoint import SHIPPED, SHIPPED_REGIONS, read_card
from segcap.captioning.family.design import PRESETS
from segcap.captioning.family.words import Vocabulary, split
from segcap.datasets.captioned import read_captioned
from segcap.errors import InputError
from segcap.language import language
from segcap.training import fitting


def test_fine_tuning_teaches_a_users_words_and_resumes_where_it_stopped(
    segcap, garage, pipeline_with, tmp_path
):
    command = ["train", "head2", write_play(tmp_path / "play", garage, 4), "--from", "lstm"]
    for out, epochs in (("resumed", 1), ("resumed", 2), ("whole", 2)):
        assert segcap(*command, "--out", tmp_path / out, "--epochs", epochs).status == 0
    resumed, whole = (tmp_path / name / "captioner.safetensors" for name in ("resumed", "whole"))
    assert all(
        torch.equal(value, load_file(whole)[name]) for name, value in load_file(resumed).items()
    )
    assert read_card(whole).words[: len(old := read_card(SHIPPED_REGIONS).words)] == old
    assert (tmp_path / "whole/history.png").exists()
    assert "other data or options" in segcap(*command, "--out", tmp_path / "whole", "--seed", 1).err

    scene = pipeline_with(captioner=str(whole)).describe(
        replace(garage, color=garage.color[:, ::-1].copy())
    )
    assert largest(scene.segments, "motorcycle").caption == "Rocinante the Steed"
    assert "metres away, Rocinante the Steed." in scene.text
    assert "Rocinante" not in largest(scene.segments, "floor").caption


@pytest.mark.parametrize("preset", ["head1", "hindi-merge"])
def test_a_preset_learns_from_scratch(segcap, garage, tmp_path, monkeypatch, preset):
    monkeypatch.setitem(PRESETS, preset, replace(PRESETS[preset], side=64, width=32))
    monkeypatch.setattr(fitting, "_LEAST_STEPS", 12)
    for name, part in (("a", np.s_[:200, :200]), ("b", np.s_[250:, 300:600])):
        Image.fromarray(garage.color[part]).save(tmp_path / f"{name}.png")
    (tmp_path / "captions.txt").write_text("a.png#0\tएक दीवार\nb.png#0\tलाल मोटरसाइकिल\n", "utf-8")
    done = segcap(
        *(
            "train",
            preset,
            tmp_path / "captions.txt",
            "--scratch",
            "--encoder",
            "resnet10t",
            "--polish",
            1,
        ),
        *("--vectors-from", tmp_path / "captions.txt", "--out", tmp_path / "out", "--epochs", 2),
    )
    assert done.status == 0, done.err
    _, first, second = (tmp_path / "out/history.csv").read_text().splitlines()
    assert float(second.split(",")[1]) < float(first.split(",")[1])
    assert any(name.startswith("encoder.") for name in load_file(done.out.strip()))


def test_the_shipped_region_model_keeps_to_the_rules(data, pipeline_with):
    scene = pipeline_with(captioner="lstm").describe(
        next(iter(open_input(data / "people").shots())).load()
    )
    people = sorted((s for s in scene.segments if s.label == "person"), key=lambda s: s.box)
    assert people[0].caption.startswith("a person wearing a green")
    assert all(segment.caption_age == 0 for segment in scene.segments)


@pytest.mark.parametrize(
    ("options", "words"), [((), "dog"), (("--model", "lstm"), "dog"), (("--lang", "hi"), "कुत्त")]
)
def test_whole_pictures_get_a_line_each(segcap, data, tmp_path, options, words):
    dog = data / "flickr8k/dev/1130369873_d80a1aa59c.jpg"
    people = data / "people/color/five_people.png"
    done = segcap("caption", dog, tmp_path / "absent.jpg", people, *options)
    first, absent, third = done.out.splitlines()
    assert (done.status, words in first, absent, "absent.jpg" in done.err) == (2, True, "", True)
    assert third
    assert not re.search(r"\b(wo)?m[ae]n\b|boy|girl|आदमी|महिला|लड़क", third)


def test_eval_gives_each_score_beside_the_baseline(segcap, data):
    done = segcap("eval", data / "flickr8k/captions_en.tsv", "--model", "lstm", "--limit", 40)
    scores = {row.split(",")[0]: float(row.split(",")[1]) for row in done.out.splitlines()[1:]}
    assert scores["CIDEr"] > 2 * scores["CIDEr of one fixed caption"]
    assert scores["BLEU-1"] > scores["BLEU-1 (raw references)"] > scores["BLEU-4"] > 0


def test_shipped_files_are_small_and_state_their_terms():
    files = list(SHIPPED.glob("*.safetensors"))
    assert len(files) == 3
    assert all(f.stat().st_size < 10e6 and "research only" in read_card(f).terms for f in files)


def test_a_file_that_is_no_checkpoint_is_refused_and_never_run(tmp_path):
    torch.save({"weights": torch.ones(1)}, tmp_path / "pickled")
    save_file({"w": torch.ones(1)}, tmp_path / "newer", {"captioner": "{}", "format_version": "2"})
    for name, cause in (("pickled", "not a checkpoint"), ("newer", "has format 2")):
        with pytest.raises(InputError, match=cause):
            read_card(tmp_path / name)


@pytest.mark.parametrize(
    "text",
    [
        'a.jpg#0\tA dog, "wet"\na.jpg#1\tA dog\n',
        '\ufeffimage,caption\r\na.jpg,"A dog, ""wet"""\r\n\r\na.jpg,A dog\r\n',
        'Caption;Image\n"A dog, ""wet""";a.jpg\nA dog;.\\a.jpg',
        'Our play\n\n,image,,caption\n,a.jpg,,"A dog,\nwet"\n,a.jpg,,A dog',
        'image\tindex\tcaption\na.jpg\t0\t"A dog, ""wet"""\na.jpg\t1\tA dog',
    ],
)
def test_caption_files_as_people_save_them(tmp_path, text):
    (tmp_path / "a.jpg").touch()
    (tmp_path / "captions.txt").write_text(text, "utf-8", newline="")
    [picture] = read_captioned(tmp_path / "captions.txt", "train")
    assert list(map(split, picture.captions[0])) == [["A", "dog", "wet"], ["A", "dog"]]


def test_every_labelme_form_is_read_and_a_bad_file_stops_training(segcap, data, garage, tmp_path):
    assert len(read_captioned(data / "labelme", "dev")) == 9
    assert len(read_captioned(data / "flickr8k/captions_hi.tsv", "train")) == 2500
    play = write_play(tmp_path / "play", garage, 2)
    (play / "1.jpg").unlink()
    done = segcap("train", "head2", play, "--out", tmp_path / "out")
    assert (done.status, "1.json" in done.err) == (2, True)


@given(
    st.lists(st.sampled_from(["किताबें", "पढ़ती", "Hamlet", "T-shirt", "O'Neill", "हैं"]), min_size=1)
)
def test_words_survive_the_vocabulary_as_written(words):
    text = " ".join(words)
    vocabulary = Vocabulary().extended([f"{text}।"], 1)
    assert split(vocabulary.decode(vocabulary.encode(text))) == split(text)
    assert len(split(text)) == len(words)


@pytest.mark.parametrize(
    ("lang", "text", "plain"),
    [
        (
            "en",
            "An old Asian woman and a little boy hold her black dog",
            "two people hold their black dog",
        ),
        ("en", "Three girls in white", "Three people in white"),
        ("hi", "एक छोटी लड़की पानी में खेल रही है", "एक व्यक्ति पानी में खेल रहा है"),
    ],
)
def test_sex_age_and_ethnicity_are_filtered_out(lang, text, plain):
    assert language(lang).neutral(text) == plain
