"""A play's cast file: who the characters are, and what its things are called."""

import difflib
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from segcap import color, taxonomy
from segcap.errors import InputError
from segcap.textfiles import read_yaml

_Name = Annotated[
    str,
    BeforeValidator(lambda text: " ".join(text.split()) if isinstance(text, str) else text),
    Field(min_length=1, max_length=80),
]
_Texts = Annotated[
    tuple[str, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]
_Gender = Annotated[Literal["m", "f"], BeforeValidator(lambda text: str(text).lower())]


class _Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Character(_Entry):
    name: _Name
    photos: _Texts = ()
    wears: _Texts = ()  # a description of each costume, from the top down
    gender: _Gender = "m"  # grammatical, where the language needs it


class Renaming(_Entry):
    one: _Name
    many: str = ""
    gender: _Gender = "m"


class Cast(_Entry):
    version: Literal["1"] = "1"
    cast: Annotated[tuple[Character, ...], Field(max_length=100)] = ()
    things: dict[
        str, Annotated[Renaming, BeforeValidator(lambda v: {"one": v} if isinstance(v, str) else v)]
    ] = {}


def _checked(character: Character, path: Path) -> Character:
    if not (character.photos or character.wears):
        raise InputError(f"In {path}, {character.name} needs `photos` or `wears`.")
    for description in character.wears:
        if not color.named_in(description):
            raise InputError(
                f"In {path}, '{description}' names none of the colours {', '.join(color.NAMES)}."
            )
    photos = tuple(str(path.parent / name.replace("\\", "/")) for name in character.photos)
    return character.model_copy(update={"photos": photos})


def _label(name: str, path: Path) -> str:
    if (label := taxonomy.find(name).name) not in taxonomy.labels():
        nearest = difflib.get_close_matches(label, taxonomy.labels(), 1, 0)[0]
        raise InputError(
            f"In {path}, '{name}' is not one of our labels; the nearest is '{nearest}'."
        )
    return label


@lru_cache(4)
def _read(path: Path) -> Cast:
    content: dict[str, Any] = {key: value for key, value in read_yaml(path).items() if value}
    if not content:
        raise InputError(f"{path} is empty: it needs `cast` or `things`.")
    try:
        found = Cast(**content)
    except ValidationError as error:
        fault = error.errors()[0]
        place = " > ".join(str(p + 1 if isinstance(p, int) else p) for p in fault["loc"])
        raise InputError(
            f"{path} is not a cast file: at {place}, {fault['msg'].lower()}."
        ) from error
    return Cast(
        cast=tuple(_checked(character, path) for character in found.cast),
        things={_label(name, path): renaming for name, renaming in found.things.items()},
    )


_NOBODY = Cast()


def read_cast(file: str) -> Cast:
    """Read once for each process. No file is an empty cast."""
    return _read(Path(file).expanduser()) if file else _NOBODY
