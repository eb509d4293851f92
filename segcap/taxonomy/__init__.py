"""The one table of labels, and each data set's names for them."""

import csv
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib import resources

UNNAMED = "object"
"""The label of something that stands out but fits no class."""
VAGUE = (UNNAMED, "structure", "piece of furniture")
"""Labels that say only that something is there."""


@dataclass(frozen=True)
class Label:
    """A row of `labels.tsv`."""

    name: str
    is_thing: bool = True
    number: str = "one"  # one, plural ("shelves") or mass ("grass")
    is_a: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    dataset_names: dict[str, tuple[str, ...]] = field(default_factory=dict, compare=False)

    def is_any(self, *kinds: str) -> bool:
        """Whether it is one of these labels, or a kind of one."""
        return self.name in kinds or not {*self.is_a}.isdisjoint(kinds)

    @property
    def is_ground(self) -> bool:
        return "ground" in self.is_a

    @property
    def is_scenery(self) -> bool:
        """Ground or background, which a description tells apart from what stands in the room."""
        return self.is_ground or "background" in self.is_a


def _items(cell: str) -> tuple[str, ...]:
    return () if cell == "-" else tuple(cell.split(";"))


@cache
def labels() -> dict[str, Label]:
    """Every label, by name."""
    table = resources.files(__name__).joinpath("labels.tsv").read_text("utf-8")
    return {
        row["name"]: Label(
            row["name"],
            row["kind"] == "thing",
            row["number"],
            _items(row["is_a"]),
            _items(row["synonyms"]),
            {dataset: _items(row[dataset]) for dataset in ("coco", "nyu40")},
        )
        for row in csv.DictReader(table.splitlines(), delimiter="\t")
    }


@cache
def _by_any_name() -> dict[str, Label]:
    found: dict[str, Label] = {}
    for label in labels().values():
        in_datasets = (name for names in label.dataset_names.values() for name in names)
        for name in (*label.synonyms, *in_datasets):
            found.setdefault(name, label)
    # COCO's wall also covers pictures, which come first in the table.
    return found | {"wall-other-merged": labels()["wall"]} | labels()


@lru_cache(1024)
def find(name: str) -> Label:
    """The label that goes by `name` here or in a data set. An unknown name stands for itself."""
    plain = name.split(",")[0].strip().lower()
    return _by_any_name().get(plain) or Label(plain)


def covered_by(dataset: str, name: str) -> list[str]:
    """Our labels that a data set's class may mean: its classes can be coarser than ours."""
    return [label.name for label in labels().values() if name in label.dataset_names[dataset]]


@cache
def region_class(name: str) -> str:
    """What the region head calls a label: a rucksack is a bag, and a cup is some object."""
    label = find(name)
    if names := label.dataset_names.get("nyu40"):
        return covered_by("nyu40", names[0])[0]
    return UNNAMED if label.is_thing else label.name
