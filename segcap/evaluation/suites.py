"""Which scores each kind of data set allows, and the runs that collect them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import numpy as np
from tqdm import tqdm

from segcap import taxonomy
from segcap.arrays import Array, resize_map
from segcap.datasets.classes import read_classes
from segcap.datasets.labelled import Labelled, read_labelled, read_png
from segcap.datasets.labelme import labelme_files, read_labelme
from segcap.datasets.regions import read_outfits
from segcap.errors import InputError
from segcap.evaluation import captions, masks, narration, plugins, questions, repertoire
from segcap.evaluation.generated import score_relations
from segcap.evaluation.tally import Score, Tally
from segcap.evaluation.tracking import score_tracking
from segcap.frame import Frame
from segcap.image_files import read_color
from segcap.pipeline import Pipeline, Result
from segcap.scene import Keyframe, Scene, Segment
from segcap.segmentation.proposal import MOST_SLOTS, Proposal, Proposer
from segcap.segmentation.segmenter import Segmenter
from segcap.settings import Settings
from segcap.sources.inputs import open_input

_Item = TypeVar("_Item")
_GENERATED_SCENES, _SCRIPTS = 600, 24
_STAGE_LIGHTS = ((1, 0.55, 0.35), (0.4, 0.55, 1), (1, 0.45, 0.9))


def on_stage(frame: Frame, seed: int) -> Frame:
    """A quarter of the pixel values (far less than a quarter of the light), a cast, and noise."""
    random = np.random.default_rng(seed)
    dim = frame.color * np.divide(_STAGE_LIGHTS[seed % len(_STAGE_LIGHTS)], 4) + random.normal(
        0, 3, frame.color.shape
    )
    return replace(frame, color=dim.clip(0, 255).astype(np.uint8))


def _true_proposer(ids: Array, names: dict[int, str]) -> Proposer:
    keys, areas = np.unique(ids, return_counts=True)
    largest = [int(key) for key in keys[np.argsort(-areas)] if key in names][:MOST_SLOTS]
    slots = masks.per_pixel(ids, {key: slot for slot, key in enumerate(largest, 1)}).astype(
        np.uint8
    )
    labels = [taxonomy.find(names[key]) for key in largest]
    segments = [Segment(0, label.name, label.is_thing, 1.0, True) for label in labels]
    return lambda _picture, size: Proposal(resize_map(slots, size), segments)


@dataclass
class Evaluation:
    settings: Settings
    half: str | None = None
    limit: int | None = None
    true_masks: bool = False

    def __post_init__(self) -> None:
        self._tally, self._pipeline = Tally(), Pipeline(self.settings)

    def part(self, items: Sequence[_Item]) -> Sequence[_Item]:
        """Halves are runs, not alternate frames, since neighbouring frames show one room."""
        middle = len(items) // 2
        return {"first": items[:middle], "second": items[middle:]}.get(self.half or "", items)[
            : self.limit
        ]

    def _each(self, items: Sequence[_Item]) -> Iterable[_Item]:
        return tqdm(self.part(items), "Scoring", unit="frame", leave=False, disable=None)

    def _describe(self, frame: Frame, truth: Array, names: dict[int, str]) -> tuple[Scene, Array]:
        if self.true_masks:
            self._pipeline.segmenter = Segmenter(self.settings, _true_proposer(truth, names))
        result = self._pipeline.process(frame)
        if self.settings.captions:
            self._score_captions(frame, result)
        return result.scene, resize_map(result.segments.ids, frame.size)

    def _score_captions(self, frame: Frame, result: Result) -> None:
        captions.score_content(self._tally, result.scene)
        if spoken := [s for s in result.segments.segments if s.sure and s.area > 0.01]:
            keyframe = Keyframe(result.scene.header, (), result.segments.ids, frame.color)
            captions.score_steadiness(self._tally, self._pipeline.captioner, keyframe, spoken)

    def _score_dim(self, frame: Frame, seed: int) -> None:
        segmenter = self._pipeline.segmenter
        lit, dim = segmenter(frame), segmenter(on_stage(frame, seed))
        found = {slot for slot, s in enumerate(dim.segments, 1) if s.label == "person"}
        again = masks.matches(dim.slots, lit.slots, least=0.3)
        people = [slot for slot, s in enumerate(lit.segments, 1) if s.label == "person" and s.sure]
        self._tally.share(
            "people still found in dim, coloured light",
            [again.get(slot) in found for slot in people],
        )

    def _labelled(self, folder: Path) -> None:
        samples = read_labelled(folder)
        shots = {shot.file: shot for shot in open_input(folder, self.settings).shots()}
        for seed, sample in enumerate(self._each(samples)):
            frame = shots[sample.picture].load()
            (self._nyu if sample.dataset == "nyu40" else self._coco)(frame, sample)
            if sample.dataset == "coco" and not self.true_masks:
                self._score_dim(frame, seed)

    def _nyu(self, frame: Frame, sample: Labelled) -> None:
        truth = sample.read_ids()
        parts = masks.by_connected_part(truth)
        classes = dict(zip(parts.ravel()[::7].tolist(), truth.ravel()[::7].tolist(), strict=True))
        scene, ids = self._describe(
            frame,
            parts,
            {part: sample.segments[kind].name for part, kind in classes.items() if kind},
        )
        masks.score_classes(self._tally, scene, ids, truth)
        masks.score_places(self._tally, scene, ids, frame, parts, self.settings.front_angle)

    def _coco(self, frame: Frame, sample: Labelled) -> None:
        scene, ids = self._describe(
            frame, sample.read_ids(), {key: s.name for key, s in sample.segments.items()}
        )
        masks.score_things(self._tally, scene, ids, sample)

    def _instances(self, folder: Path) -> None:
        """OSD's layout: in `labels/`, 1 is the table, and each higher number an object."""
        for shot in self._each(list(open_input(folder, self.settings).shots())):
            assert shot.file
            frame, truth = shot.load(), read_png(folder / "labels" / f"{shot.file.stem}.png")
            objects = [int(key) for key in np.unique(truth) if key > 1]
            scene, ids = self._describe(
                frame, truth, {1: "table"} | dict.fromkeys(objects, taxonomy.UNNAMED)
            )
            found = masks.matches(ids, truth)
            self._tally.share("objects found at IoU 0.5", [key in found for key in objects])
            masks.score_places(self._tally, scene, ids, frame, truth, self.settings.front_angle)

    def _labelme(self, files: list[Path]) -> None:
        for file in self._each(files):
            picture, truth, names = read_labelme(file)
            scene, ids = self._describe(Frame(picture), truth, names)
            found = masks.matches(ids, truth, unlabelled_is_void=False)
            labels = {s.id: s.label for s in scene.segments}
            self._tally.share("annotated shapes found at IoU 0.5", [key in found for key in names])
            known = [key for key in found if taxonomy.find(names[key]).name in taxonomy.labels()]
            self._tally.share(
                "of those with a label that we have, rightly named",
                [labels[found[key]] == taxonomy.find(names[key]).name for key in known],
            )

    def _outfits(self, path: Path) -> None:
        for outfit in self._each(read_outfits(path)):
            scene = self._pipeline.describe(Frame(read_color(outfit.picture, str(outfit.picture))))
            person = max(
                (s for s in scene.segments if s.label == "person"),
                key=lambda s: s.area,
                default=None,
            )
            given = (
                [garment.color for garment in person.attributes.clothing if garment.color]
                if person
                else []
            )
            self._tally.share("people whose clothes are given a colour", [bool(given)])
            self._tally.share(
                "first colour is one that people gave",
                [color in outfit.colors for color in given[:1]],
            )

    def _unlabelled(self, folder: Path) -> None:
        for shot in self._each(list(open_input(folder, self.settings).shots())):
            frame = replace(shot.load(), stamp=None)
            self._describe(frame, np.zeros(1), {})
            for seed in range(len(_STAGE_LIGHTS)):
                self._score_dim(frame, seed)

    def _questions(self, path: Path) -> None:
        asked, pipeline = questions.read_questions(path), self._pipeline
        for shot in self._each(list(open_input(path.parent, self.settings).shots())):
            if shot.file and shot.file.stem in asked:
                pipeline.describe(shot.load())
                questions.score_answers(
                    self._tally, pipeline.assistant, pipeline.look, asked[shot.file.stem]
                )

    def _scripted(self, data: Path) -> None:
        scripts = repertoire.scripts(data, self._pipeline, _SCRIPTS)
        for seed, script in self._each(list(enumerate(scripts))):
            scenes = narration.watched(script, self._pipeline)
            narration.score_script(self._tally, script, scenes, self.settings, seed)

    def run(self, data: str) -> list[Score]:
        path = Path(data)
        if data == "generated":
            count = min(self.limit or _GENERATED_SCENES, _GENERATED_SCENES)
            score_relations(self._tally, count, int(self.half == "first"), self.settings)
        elif not path.exists():
            raise InputError(f"{path} does not exist.")
        elif (path / "coco-panoptic").is_dir():
            self._scripted(path)
        elif path.name == "questions.jsonl":
            self._questions(path)
        elif any(path.glob("n0*/")) or (path / "Kitchen").is_dir():
            check = plugins.classifier_check(path, self.settings)
            for file, name in self._each(read_classes(path)):
                self._tally.share("pictures given their class", [check(file, name)])
        elif path.suffix == ".jsonl":
            self._outfits(path)
        elif (path / "groundtruth.txt").exists():
            frames = [
                shot.load() for shot in self.part(list(open_input(path, self.settings).shots()))
            ]
            score_tracking(self._tally, frames, self._pipeline, path / "groundtruth.txt")
        elif any((path / name).exists() for name in ("panoptic.json", "labels40")):
            self._labelled(path)
        elif (path / "labels").is_dir():
            self._instances(path)
        elif files := labelme_files(path):
            self._labelme(files)
        elif path.is_file():
            raise InputError(f"{path} is no labelled data set: for captions, give --model.")
        elif self.true_masks:
            raise InputError(f"{path} has no true masks.")
        else:
            self._unlabelled(path)
        return self._tally.scores()
