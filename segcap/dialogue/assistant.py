"""The dialogue: keeps the focus, and sends each question to what can answer it."""

import re
from collections.abc import Callable
from dataclasses import replace

from segcap.dialogue import finding
from segcap.dialogue.facts import MOST_PLACES, Facts
from segcap.dialogue.grammar import Mention, Question, grammar
from segcap.dialogue.guessing import Answer, Look, guess
from segcap.dialogue.knowledge import VIEW, KnowledgeBase
from segcap.dialogue.plugins import Plugins
from segcap.language import language
from segcap.scene import Keyframe, Scene, SceneSegment
from segcap.settings import Settings

MOST_CHARACTERS = 500
_FOCUS_OUTLASTS = 3.0  # seconds out of view
_SHOWS_CONTENT = {
    "screen",
    "laptop",
    "phone",
    "picture",
    "paper",
    "book",
    "whiteboard",
    "bottle",
    "box",
    "cup",
}
"""What is "on" these is what they show or say."""


class Assistant:
    """`observe` each scene, and `ask`. `keyframe` gives the newest picture, for the plug-ins."""

    def __init__(
        self, settings: Settings, look: Look, keyframe: Callable[[], Keyframe | None]
    ) -> None:
        self.settings, self._look, self._plugins = settings, look, Plugins(settings, keyframe)
        self.reset()

    def reset(self) -> None:
        self.base = KnowledgeBase()
        self.focus: int | None = None
        self._mentioned: int | None = None
        self._offered: list[int] = []
        self._has_lost_focus = False

    def observe(self, scene: Scene) -> None:
        self.base.observe(scene)
        if self.focus is not None:
            seen = self.base.sightings.get(self.focus)
            if not seen or scene.header.seconds - seen.seconds > _FOCUS_OUTLASTS:
                self.focus, self._mentioned, self._has_lost_focus = None, None, True

    def _say(self, key: str, source: str = "none", **slots: object) -> Answer:
        return Answer(language(self.settings.lang).sentence(key, **slots), source)

    def ask(self, text: str) -> Answer:
        if len(text) > MOST_CHARACTERS:
            return self._say("too_long", count=MOST_CHARACTERS)
        rules = grammar(
            "en" if re.search("[A-Za-z]", text) else self.settings.lang, self.settings.cast
        )
        question, scene = rules.read(text), self.base.scene
        if not question.text or question.intent == "help":
            return self._say("help")
        if key := rules.refusal(text):
            return self._say(key)
        if not scene or scene.conditions.sight != "clear":
            return self._say(scene.conditions.sight if scene else "starting")
        facts, (offered, self._offered) = Facts(self.base, self.settings), (self._offered, [])
        if offered and question.intent in ("other", "focus"):
            choice = question.subject or rules.mention(question.text)
            among = [self.base.in_view[track] for track in offered if track in self.base.in_view]
            if (choice.color or choice.choice) and {*choice.kinds} <= {s.label for s in among}:
                return self._focus(finding.narrowed(among, choice) or among, facts)
        return self._answer(question, facts) or self._guess(question)

    def _focus(self, found: list[SceneSegment], facts: Facts) -> Answer:
        found = [segment for segment in found if segment.sure] or found
        if len(found) > 1:
            found = (
                sorted(found[:MOST_PLACES], key=lambda segment: segment.box[0] + segment.box[2])
                + found[MOST_PLACES:]
            )
            self._offered = [segment.id for segment in found]
            return self._say("which", "base", options=facts.placed(found))
        self.focus, self._has_lost_focus = found[0].id, False
        return self._say("focused", "base", found=facts.placed(found))

    def _meant(self, mention: Mention) -> list[SceneSegment]:
        if mention.is_pronoun:
            meant = self.base.in_view.get(self.focus or self._mentioned or VIEW)
            return [meant] if meant else []
        found = finding.find(self.base, mention)
        focused = [segment for segment in found if segment.id == self.focus]
        return focused or found

    def _of_the_scene(self, question: Question, facts: Facts) -> str | None:
        side = question.subject.choice if question.subject else ""
        answers: dict[str, Callable[[], str]] = {
            "list": facts.objects,
            "beside_me": lambda: facts.beside(side),
            "relations": facts.relations,
            "describe": facts.describe,
            "largest": lambda: facts.most(near=False),
            "nearest": lambda: facts.most(near=True),
        }
        return answers[question.intent]() if question.intent in answers else None

    def _answer(self, question: Question, facts: Facts) -> Answer | None:
        intent, subject = question.intent, question.subject
        if intent == "unfocus":
            self.focus, self._mentioned, self._has_lost_focus = None, None, False
            return self._say("unfocused", "base")
        if text := self._of_the_scene(question, facts):
            return Answer(text)
        if not subject:
            return None
        if not subject.is_known:
            is_measure = intent in ("where", "last_seen", "distance", "size", "focus")
            return self._say("unknown_thing") if is_measure else None
        if intent == "related" and question.relation == "on" and _SHOWS_CONTENT & {*subject.kinds}:
            return None
        found = finding.find(self.base, subject) if intent == "count" else self._meant(subject)
        if not found and subject.is_pronoun:
            if self.focus or self._has_lost_focus:
                self._has_lost_focus = False
                return self._say("focus_gone")
            return (
                None
                if intent in ("color", "clothes", "about", "related")
                else self._say("no_focus")
            )
        if not found and intent in ("related", "color", "count", "exists") and subject.is_guessed:
            return None
        if not found:
            # Colours go unnamed and relations unseen oftener than things do.
            loose = replace(subject, color="", near=None)
            if intent in ("related", "color", "clothes") and finding.find(self.base, loose):
                return (
                    self._answer(replace(question, subject=loose), facts)
                    if intent == "related"
                    else None
                )
            return Answer(facts.unseen(subject))
        if intent == "focus":
            return self._focus(finding.find(self.base, subject) or found, facts)
        if intent != "count":
            found = [segment for segment in found if segment.sure] or found
        self._mentioned = found[0].id
        answers: dict[str, Callable[[], str | None]] = {
            "distance": lambda: facts.distance(found),
            "size": lambda: facts.size(found[0]),
            "count": lambda: facts.count(found),
            "color": lambda: facts.looks(found[0]),
            "clothes": lambda: facts.looks(found[0]) if found[0].attributes.clothing else None,
            "related": lambda: facts.related(question.relation, found),
        }
        text = answers.get(intent, lambda: facts.placed(found))()
        if text and intent == "exists" and found[0].sure:
            return self._say("affirmed", "base", found=text)
        return Answer(text) if text else None

    def _guess(self, question: Question) -> Answer:
        if not re.search("[a-z]", question.text):
            return self._say("only_english")
        if self._has_lost_focus or (self.focus and self.focus not in self.base.in_view):
            self._has_lost_focus = False
            if {"it", "its", "they", "their", "them"} & {*question.text.split()}:
                return self._say("focus_gone")
        track = self.focus if self.focus in self.base.in_view else VIEW
        if subject := question.subject:
            found = self._meant(subject) if question.intent in ("color", "clothes") else []
            track = found[0].id if found else VIEW if question.intent == "related" else track
        for plugin in self._plugins.asked(question.text):
            own = VIEW
            if plugin.label:
                if not (found := self._meant(Mention(plugin.label, (plugin.label,)))):
                    return self._say("unseen", "base")
                own = found[0].id
            answer = guess(
                self.base, Question(plugin.name), own, plugin.look, "plugin", self.settings
            )
            if not plugin.has_failed:
                return answer
        return guess(self.base, question, track or VIEW, self._look, "model", self.settings)
