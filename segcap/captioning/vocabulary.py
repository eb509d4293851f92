"""The words that the language model chooses among. None of them tells sex, age or ethnicity.

Keys are the model's words, told apart by their first token. Values are what we say.
"""

from segcap import color


def _same(words: str) -> dict[str, str]:
    return {word: word for word in words.split(", ")}


COLORS = {name: name for name in color.NAMES} | {
    "gray": "grey",
    "navy": "blue",
    "tan": "beige",
    "silver": "grey",
}
TOPS = _same("shirt, jacket, coat, dress, suit, vest, robe, uniform, top") | {
    "t-shirt": "T-shirt",
    "polo": "shirt",
    "sweater": "jumper",
    "hoodie": "hoodie",
}
BOTTOMS = _same("jeans, shorts, skirt, trousers") | {"pants": "trousers"}
POSTURES = {"standing": "standing", "walking": "standing", "sitting": "sitting", "lying": "lying"}
MATERIALS = _same("wood, metal, leather, cardboard, glass, plastic, fabric, stone, brick, paper")
"""All compete, so that a likelier material that we would not state keeps us silent."""

STATED_MATERIALS = {
    "wood": (
        "bench",
        "chair",
        "table",
        "desk",
        "bedside table",
        "cabinet",
        "chest of drawers",
        "door",
        "bookcase",
        "fence",
    ),
    "metal": ("shelves", "bench", "fence", "sink"),
    "leather": ("sofa",),
    "cardboard": ("box",),
    "brick": ("wall", "building"),
}
KINDS = {
    "chair": {
        "office": "office chair",
        "armchair": "armchair",
        "chair": "",
        "dining": "",
        "wooden": "",
    },
    "screen": {
        "computer": "computer screen",
        "monitor": "computer screen",
        "television": "television",
        "TV": "television",
    },
}
UNLABELLED = _same(
    "stage, stairs, steps, platform, ladder, box, basket, bin, bucket, jar, pot, pan, kettle, "
    "plate, tray, candle, toy, doll, guitar, piano, drum, speaker, printer, telephone, camera, "
    "fan, radiator, fireplace, stool, blanket, hat, helmet, shoes, statue, sign, flag, sword, "
    "crown, barrel, rope, cables, headphones, books, cup, bottle, bowl, bag, lamp, plant, pillow"
) | {"can": "tin", "trash": "bin", "staircase": "stairs"}
