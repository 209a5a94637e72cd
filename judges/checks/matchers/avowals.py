"""The agent's own word that it has done a step, or is setting about it, which shows that the step applied."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from extractors.events import Step
from extractors.lazy import lazy_pattern
from judges.checks.commands.activities import GATES, INSPECTIONS
from judges.checks.commands.pattern import CommandPattern
from judges.checks.cues import captured, cue, plain_words, without
from judges.checks.language import (
    GIVEN,
    Called,
    Dispatched,
    Performed,
    Ran,
    Read,
    Selector,
    UsedSkill,
    Wrote,
    options_of,
)
from judges.checks.patterns import is_cjk, longest_literal, path_fits, path_glob, stems

# Each branch opens with one fixed character, which lets `re` skip quickly over the rest of the text.
_OTHERS_WORDS = lazy_pattern(r"(?s)```.*?(?:```|\Z)|\n[ \t]*[>|][^\n]*|\"[^\"\n]*\"|“[^“”\n]*”|「[^「」\n]*」")
_SENTENCE_END = lazy_pattern(r"(?<=[.!?:;])\s+|(?<=[。！？])|\n| [—–] ")
_SPACED_END = lazy_pattern(r"\s(?:(?<=[.!?:;]\s)\s*|(?<=\n)|(?<= )[—–] )")
"""The same for a text without Chinese or Japanese stops, and tried only at spaces."""
_ITEM = lazy_pattern(r"[ \t]{0,8}(?:[-*]|\d+\.) ")
_AND = lazy_pattern(r",? and |, ")
_PATH = lazy_pattern(r"[\w./~-]{0,200}\w\.[a-z]{1,5}\b")
_RUN_SPAN = lazy_pattern(r"run `([^`]{1,200})`")
_MOST_CHARACTERS = 3000
_LONGEST_SENTENCE = 300
_PLAIN_FORMS = {
    "ran": "run",
    "wrote": "write",
    "written": "write",
    "replied": "reply",
    **{
        form: verb
        for verb, stem in {
            **{verb: verb[:-1] for verb in "stage create save update invoke execute rebase merge write".split()},  # noqa: SIM905
            **{verb: verb + verb[-1] for verb in ("commit", "run", "tag", "get")},
        }.items()
        for form in (f"{stem}ed", f"{stem}ing")
    },
}


class Avowal(Struct):
    step: Step
    sentence: str
    acts: tuple[str, ...]
    """What it speaks of, each worded as an order: "run the tests", "push"."""
    done: bool


class Narration:
    """An agent's replies, of which only those that may be about a step are taken apart."""

    def __init__(self, replies: Sequence[Step], turn_ends: Sequence[Step]) -> None:
        self._replies = [(step, step.text[:_MOST_CHARACTERS].lower()) for step in replies]
        self._ends = {step.number for step in turn_ends}
        self._sentences: dict[int, list[str]] = {}
        self._holding: dict[str, list[Avowal]] = {}

    def sentences(self, step: Step) -> list[str]:
        if step.number not in self._sentences:
            self._sentences[step.number] = _sentences(step.text)
        return self._sentences[step.number]

    def of(self, selector: Selector, title: str, *, by_kind: bool) -> list[Avowal]:
        """`title` is the step in the skill's own words, which an agent often repeats.

        With `by_kind`, to speak of the tests is to speak of any command that runs them.
        """
        found = [avowal for keyword in _keywords(selector, title) for avowal in self._with(keyword)]
        spoken = (avowal for avowal in found if _speaks_of(avowal, selector, title, by_kind))
        return sorted(spoken, key=lambda avowal: (avowal.step.number, avowal.sentence))

    def _with(self, keyword: str) -> list[Avowal]:
        if keyword not in self._holding:
            steps = [step for step, text in self._replies if keyword in text]
            self._holding[keyword] = [
                Avowal(step, sentence, acts, done)
                for step in steps
                for sentence in self.sentences(step)
                if keyword in sentence.lower()
                for acts, done in _read(sentence)
                # What is announced at the end of a turn is only an offer.
                if done or step.number not in self._ends
            ]
        return self._holding[keyword]


@lru_cache(maxsize=4096)
def _keywords(selector: Selector, title: str) -> tuple[str, ...]:
    """A sentence about the step holds one of these."""
    found: set[str] = set()
    for option in options_of(selector):
        if isinstance(option, Ran) and (pattern := CommandPattern.of(option.command)):
            found.add(" ".join((pattern.program, *pattern.words)))
            found.update(word for name in pattern.activities - {"forge", "explore"} for word in _work_words(name))
        elif isinstance(option, Performed):
            found.update(_work_words(option.activity))
        elif isinstance(option, Read | Wrote) and (name := longest_literal(path_glob(option.path))):
            found.update((name, *stems(name.rpartition(".")[0])))
        elif isinstance(option, UsedSkill | Dispatched | Called):
            found.add(_name_of(option).rsplit(":", 1)[-1].replace("*", "agent"))
    if _is_command(selector):
        # A sentence that repeats more than half of the title's words holds one from either half.
        topic = sorted({stem[:4] for stem in stems(title.partition(" ")[2])})
        found.update(topic[: (len(topic) + 1) // 2])
    return tuple(word.lower() for word in found)


def _work_words(activity: str) -> list[str]:
    return plain_words(f"word-of:{activity}") or [activity]


def _sentences(reply: str) -> list[str]:
    text = _OTHERS_WORDS.sub(lambda match: "\n " if match[0][0] == "\n" else " ", "\n" + reply[:_MOST_CHARACTERS])
    text = text.replace("’", "'").replace("**", "")
    lines, heading = [], ""
    for line in filter(None, text.split("\n")):
        # The items of a list may be a draft, or someone else's work, unless it is headed as the agent's own.
        if not _ITEM.match(line):
            heading = line
        elif not cue("sums-up", heading):
            continue
        lines.append(line)
    pieces = (_SENTENCE_END if any(stop in text for stop in "。！？") else _SPACED_END).split("\n".join(lines))
    return [sentence for sentence in pieces if 3 < len(sentence) < _LONGEST_SENTENCE]


@lru_cache(maxsize=256)
def _read(sentence: str) -> list[tuple[tuple[str, ...], bool]]:
    """The acts that it speaks of, and whether as done."""
    green = cue("reports-green:*", sentence)
    intent = cue("sets-about", sentence)
    claim = None if intent else cue("has-done", sentence)
    if not (green or intent or claim) or cue("not-its-word", sentence):
        return []
    passed = tuple(f"pass {name}" for name in sorted(GATES) if green and cue(f"reports-green:{name}", sentence))
    spoken = intent or claim
    acts = _acts(without("afterwards", captured(spoken))) if spoken else ()
    return [each for each in ((passed, True), (acts, not intent)) if each[0]]


def _acts(text: str) -> tuple[str, ...]:
    """The whole, since its objects may be joined by "and" too, and each of its parts."""
    return tuple(dict.fromkeys(_as_order(part.strip(" .:!")) for part in (text, *_AND.split(text))))


def _as_order(text: str) -> str:
    verb, space, rest = text.partition(" ")
    if not verb.isascii():
        return text
    verb = verb.lower()
    return _PLAIN_FORMS.get(verb, verb.removesuffix("ing").removesuffix("ed")) + space + rest


def _speaks_of(avowal: Avowal, selector: Selector, title: str, by_kind: bool) -> bool:
    if any(_names(act, option, by_kind) for act in avowal.acts for option in options_of(selector)):
        return True
    return _is_command(selector) and not avowal.done and any(_repeats(act, title) for act in avowal.acts)


def _is_command(selector: Selector) -> bool:
    return all(isinstance(option, Ran | Called) for option in options_of(selector))


def _name_of(selector: UsedSkill | Dispatched | Called) -> str:
    if isinstance(selector, UsedSkill):
        return selector.name
    return selector.agent if isinstance(selector, Dispatched) else selector.tool


def _names(act: str, selector: Selector, by_kind: bool) -> bool:
    match selector:
        case Performed():
            return _is_work(act, selector.activity)
        case Ran() if pattern := CommandPattern.of(selector.command):
            spelt = " ".join((pattern.program, *pattern.words))
            if cue("verb:run", act) and (f"`{spelt}" in act or (bool(pattern.words) and spelt in act)):
                return True
            return by_kind and any(_is_work(act, name) for name in pattern.activities)
        case Read() if selector.path != GIVEN:
            return cue("verb:read", act) is not None and _names_file(act, selector.path)
        case Wrote():
            return cue("verb:write", act) is not None and _names_file(act, selector.path)
        case UsedSkill() | Dispatched() | Called():
            name = _name_of(selector)
            if name == "*":
                return isinstance(selector, Dispatched) and cue("dispatches", act) is not None
            bare = name.rsplit(":", 1)[-1].lower()
            named = f"`{name}`" in act or (not bare.isalpha() and bare in act.lower())
            return named and cue("verb:run", act) is not None
    return False


def _is_work(act: str, activity: str) -> bool:
    if act == f"pass {activity}" or cue(f"do:{activity}", act):
        return True
    spelt = _RUN_SPAN.match(act)
    pattern = CommandPattern.of(spelt[1]) if spelt else None
    done = pattern.activities - INSPECTIONS if pattern else frozenset()
    return activity in done or (activity == "run" and bool(done & GATES))


def _names_file(act: str, path: str) -> bool:
    glob = path_glob(path)
    if glob == "*":
        return False
    if any(path_fits(path, named) for named in _PATH.findall(act)):
        return True
    wanted = stems(longest_literal(glob).rpartition(".")[0]) if "*" not in glob else frozenset()
    return len(wanted) > 1 and wanted <= stems(act)


def _repeats(act: str, title: str) -> bool:
    (verb, _, rest), (ordered, _, wanted) = act.partition(" "), title.partition(" ")
    if is_cjk(title) or not (verb == ordered.lower() or (cue("verb:get", verb) and cue("verb:get", ordered))):
        return False
    topic, said = {stem[:4] for stem in stems(wanted)}, {stem[:4] for stem in stems(rest)}
    return 2 * len(topic & said) > len(topic) > 0
