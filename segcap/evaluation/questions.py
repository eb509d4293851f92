"""Scores answers on DAQUAR, by the first thing that each names."""

import json
import re
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from segcap import color, taxonomy
from segcap.dialogue.assistant import Assistant
from segcap.dialogue.guessing import Look
from segcap.evaluation.tally import Tally
from segcap.language import language
from segcap.textfiles import read_text

_OPENING = re.compile(r"^(yes\. )?(i see )?(perhaps )?(an? |the |some )?")
_END = re.compile(r"[,:.]| (and|with|on|in)\b")
Asked = Sequence[tuple[str, Sequence[str]]]


def read_questions(path: Path) -> dict[str, Asked]:
    questions = defaultdict(list)
    for entry in map(json.loads, read_text(path).splitlines()):
        questions[entry["image"]].append((entry["question"], entry["answers"]))
    return dict(questions)


def _meaning(name: str) -> str:
    """One word for all the names of one thing: "couch" and "sofas", "gray" and "grey"."""
    name = name.replace("_", " ").strip().removeprefix("computer ")
    forms = (name, name.removesuffix("s"), name.removesuffix("es"))
    labels = (label for form in forms if (label := taxonomy.find(form).name) in taxonomy.labels())
    return color.named(name) or next(labels, name.removesuffix("s"))


def is_right(question: str, answer: str, truths: Iterable[str]) -> bool:
    first = _END.split(_OPENING.sub("", answer.lower()))[0].strip()
    numbers = {language("en").number(n): str(n) for n in range(11)}
    head, _, rest = first.partition(" ")
    if question.startswith("how many"):
        first = numbers.get(head, head)
    elif head in numbers and rest:
        first = rest
    return _meaning(first) in map(_meaning, truths)


def score_answers(tally: Tally, assistant: Assistant, look: Look, asked: Asked) -> None:
    outcomes: defaultdict[str, list[bool]] = defaultdict(list)
    for question, truths in asked:
        began = time.perf_counter()
        answer = assistant.ask(question)
        answered = time.perf_counter()
        alone = is_right(question, look(question, 0)[0], truths)
        is_answer = answer.source != "none" and not answer.text.startswith("I do not")
        right = is_answer and is_right(question, answer.text, truths)
        outcomes["questions answered rightly"].append(right)
        outcomes["questions answered"].append(is_answer)
        outcomes["the model alone, rightly"].append(alone)
        if is_answer:
            outcomes["right among those answered"].append(right)
        if is_answer and answer.source == "base":
            outcomes["the base's answers that are right"].append(right)
            outcomes["the model's to the same questions"].append(alone)
            tally.median("ms for an answer from the base", 1000 * (answered - began))
            tally.median("ms for the model's to the same", 1000 * (time.perf_counter() - answered))
    for measure, hits in outcomes.items():
        tally.share(measure, hits)
