"""Pictures in a folder for each class, as 15-Scene and Stanford Dogs have them."""

from pathlib import Path

from segcap.errors import InputError

PLACES = {
    "Bedroom": "a bedroom",
    "Coast": "a coast",
    "Forest": "a forest",
    "Highway": "a highway",
    "Industrial": "an industrial site",
    "InsideCity": "a city centre",
    "Kitchen": "a kitchen",
    "LivingRoom": "a living room",
    "Mountain": "a mountain",
    "Office": "an office",
    "OpenCountry": "open country",
    "Store": "a shop",
    "Street": "a street",
    "Suburb": "a suburb",
    "TallBuilding": "a tall building",
}


def read_classes(folder: Path) -> list[tuple[Path, str]]:
    if found := [(file, file.parent.name) for file in sorted(folder.glob("[!.]*/[!.]*"))]:
        return found
    raise InputError(f"{folder} holds no folders of pictures.")
