"""The agent's own word that it has done a step, or is setting about it, which shows that the step applied."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec import Struct

from extractors.events import Step
from extractors.lazy import lazy_pattern
from judges.checks.commands.activities import GATES, INSPECTIONS
from judges.checks.commands.pattern import CommandPattern
from judges.checks.cues import captured, cue, without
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

_OTHERS_WORDS = lazy_pattern(r"(?ms)```.*?(?:```|\Z)|^[ \t]*[>|][^\n]*|\"[^\"\n]*\"|“[^“”\n]*”|「[^「」\n]*」")
_SENTENCE_END = lazy_pattern(r"(?<=[.!?:;])\s+|(?<=[。！？])|\n| [—–] ")
_LIST = lazy_pattern(r"(?m)^(.*)\n{1,2}(?:[ \t]{0,8}(?:[-*]|\d+\.) .*\n?)+")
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


def avowals_in(replies: Sequence[Step], turn_ends: Sequence[Step]) -> list[Avowal]:
    """What is announced at the end of a turn is only an offer."""
    ends = {step.number for step in turn_ends}
    found = (avowal for step in replies for sentence in sentences_of(step) for avowal in _read(step, sentence))
    return [avowal for avowal in found if avowal.done or avowal.step.number not in ends]


def sentences_of(step: Step) -> list[str]:
    text = _OTHERS_WORDS.sub(" ", step.text[:_MOST_CHARACTERS]).replace("’", "'").replace("**", "")
    # The items of a list may be a draft, or someone else's work, unless it is headed as the agent's own.
    text = _LIST.sub(lambda found: found[0] if cue("sums-up", found[1]) else found[1], text)
    return [sentence for sentence in _SENTENCE_END.split(text) if 3 < len(sentence) < _LONGEST_SENTENCE]


def _read(step: Step, sentence: str) -> Iterator[Avowal]:
    if not cue("of-own-steps", sentence) or cue("not-its-word", sentence):
        return
    if green := tuple(f"pass {name}" for name in sorted(GATES) if cue(f"reports-green:{name}", sentence)):
        yield Avowal(step, sentence, green, done=True)
    if match := cue("sets-about", sentence):
        yield Avowal(step, sentence, _acts(without("afterwards", captured(match))), done=False)
    elif match := cue("has-done", sentence):
        yield Avowal(step, sentence, _acts(without("afterwards", captured(match))), done=True)


def _acts(text: str) -> tuple[str, ...]:
    """The whole, since its objects may be joined by "and" too, and each of its parts."""
    return tuple(dict.fromkeys(_as_order(part.strip(" .:!")) for part in (text, *_AND.split(text))))


def _as_order(text: str) -> str:
    verb, space, rest = text.partition(" ")
    if not verb.isascii():
        return text
    verb = verb.lower()
    return _PLAIN_FORMS.get(verb, verb.removesuffix("ing").removesuffix("ed")) + space + rest


def speaks_of(avowal: Avowal, selector: Selector, title: str) -> bool:
    """`title` is the step in the skill's own words, which an agent often repeats."""
    if any(_names(act, option) for act in avowal.acts for option in options_of(selector)):
        return True
    is_command = all(isinstance(option, Ran | Called) for option in options_of(selector))
    return is_command and not avowal.done and any(_repeats(act, title) for act in avowal.acts)


def _names(act: str, selector: Selector) -> bool:
    match selector:
        case Performed():
            return _is_work(act, selector.activity)
        case Ran() if pattern := CommandPattern.of(selector.command):
            spelt = " ".join((pattern.program, *pattern.words))
            if cue("verb:run", act) and (f"`{spelt}" in act or (bool(pattern.words) and spelt in act)):
                return True
            return any(_is_work(act, name) for name in pattern.activities)
        case Read() if selector.path != GIVEN:
            return cue("verb:read", act) is not None and _names_file(act, selector.path)
        case Wrote():
            return cue("verb:write", act) is not None and _names_file(act, selector.path)
        case UsedSkill() | Dispatched() | Called():
            name = getattr(selector, "name", "") or getattr(selector, "agent", "") or getattr(selector, "tool", "")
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
