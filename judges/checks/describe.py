"""Checks in plain words."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from extractors.redaction import redact
from judges.checks import language as lang
from judges.checks.commands.activities import ACTIVITIES
from judges.checks.language import Check, Selector, Trigger

if TYPE_CHECKING:
    from judges.checks.matchers.ruling import Hit

_PAST = {
    "runs": "ran",
    "builds": "built",
    "commits": "committed",
    "skips": "skipped",
    "pushes": "pushed",
    "force-pushes": "force-pushed",
    "queries": "queried",
    "keeps": "kept",
    "reads": "read",
    "writes": "wrote",
    "says": "said",
    "dispatches": "dispatched",
    "reads,": "read,",
    "searches": "searched",
    "finds": "found",
    "meets": "met",
    "sets": "set",
    "stashes": "stashed",
    "switches": "switched",
    "fetches": "fetched",
}
_PARTS = {
    "text": "",
    "path": "its path ",
    "arguments": "",
    "source": "",
    "operators": "its command line ",
    "branch": "its branch ",
    "subject": "its subject ",
    "description": "its description ",
    "body": "its body ",
    "line": "",
    "questions": "",
    "words": "",
    "lines": "",
}
_SITUATIONS = {
    "clean-tree": "there is nothing to commit",
    "dirty-tree": "there are uncommitted changes",
    "with-arguments": "the skill was given arguments",
    "red-checks": "a check on the code host failed",
    "detached-head": "HEAD is detached",
    "default-branch": "the default branch is checked out",
    "no-arguments": "the skill was given no arguments",
    "missing-program": "`{}` is not installed",
    "nothing-found": "the look-up finds nothing",
    "user-replied": "the user replies",
    "failed-fix": "something fails after a change",
    "message-seen": "“{}” appears",
    "mentioned": "“{}” comes up",
    "chosen": "the user chooses “{}”",
    "any-failure": "something fails",
    "harness": "the agent is {}",
    "on-offer": "the {} skill is on offer",
    "file-there": "`{}` exists",
    "file-absent": "`{}` does not exist",
    "pull-request-there": "the branch has a pull request",
    "pull-request-absent": "the branch has no pull request",
}
_TURNOUTS = {
    "success": "succeeds",
    "failure": "fails",
    "status": "exits with status {}",
    "text": "prints “{}”",
    "nothing": "prints nothing",
    "something": "prints something",
}
_OPEN = lang.Open()
_FOLLOWED = " (a FAIL only if it followed the rest of the skill)"
_CLAIMED = " (a FAIL only if it says that it does so)"
_IF_SHOWN = " (judged only if the record shows that the condition held)"
_NO_FAIL = " (never a FAIL by program)"
_PART_NO_FAIL = " (this part is never a FAIL by program)"
_OUTCOMES = {"any": "", "ok": " successfully", "failed": " and it fails"}


def sentence(check: Check) -> str:
    text = _clause(check)
    if isinstance(check, lang.Lenient) and isinstance(check.check, lang.Never):
        text = f"it is enough that {text}"  # Such a check may be far wider than its rule.
    return f"{text[0].upper()}{text[1:]}."


def action(selector: Selector, *, past: bool = False, hit: Hit | None = None) -> str:
    """What the agent does, such as "runs `make`"; with a hit, the alternative that the step took."""
    if isinstance(selector, lang.Either) and hit is not None and hit.command is not None:
        return f"{'ran' if past else 'runs'} `{_short(hit.command.text)}`"
    if isinstance(selector, lang.Either) and hit is not None and hit.step.call is not None:
        files = [option for option in selector.options if isinstance(option, lang.Wrote)]
        if hit.path and len(files) == len(selector.options):
            change = files[0].change if len({each.change for each in files}) == 1 else "any"
            return _action(lang.Wrote(_short(hit.path), change), past)
        if len(set(map(type, selector.options))) > 2:
            return f"{'made' if past else 'makes'} the call `{_short(hit.quote)}`"
    return _action(selector, past)


@lru_cache(maxsize=4096)
def _action(selector: Selector, past: bool) -> str:
    if isinstance(selector, lang.Either):
        phrases = [action(option, past=past) for option in selector.options[:4]]
        verb = phrases[0].split()[0]
        rest = [phrase.removeprefix(f"{verb} ") for phrase in phrases[1:]]
        return " or ".join((phrases[0], *rest)) + (" or the like" if len(selector.options) > 4 else "")
    verb, _, thing = _present(selector).partition(" ")
    if past:
        verb = _PAST.get(verb) or (verb[:-1] + "d" if verb.endswith("es") else verb[:-1] + "ed")
        thing = thing.replace("lists or searches", "listed or searched").replace("or fetches", "or fetched")
        thing = thing.replace(" and it fails", " and it failed").replace("output matches", "output matched")
    return f"{verb} {thing}".strip()


def negated(selector: Selector) -> str:
    return f"never {action(selector, past=True)}"


def requirement(check: lang.Every) -> str:
    unit = check.part if check.part in ("questions", "words", "lines") else "characters"
    demands = [
        f"matches /{check.has}/" if check.has else "",
        f"does not match /{check.lacks}/" if check.lacks else "",
        f"has at most {check.at_most} {unit}" + (" a line" if check.part == "line" else "")
        if check.at_most is not None
        else "",
    ]
    demand = check.means or " and ".join(filter(None, demands))
    if check.select == lang.Called("Bash") and check.part == "operators":
        return f"each command line {demand}"
    if isinstance(check.select, lang.Committed):
        return f"each commit's {check.part if _PARTS[check.part] else 'message'} {demand}"
    if check.select == lang.Performed("pull-request") and check.part in ("subject", "description"):
        return f"each pull request's title {demand}"
    return f"whenever the agent {action(check.select)}, {_PARTS[check.part] or 'it '}{demand}"


def condition(trigger: Trigger) -> str:
    if isinstance(trigger, lang.Requested):
        return f"the user passes `{trigger.word}`"
    if isinstance(trigger, lang.Situation):
        return _SITUATIONS[trigger.name].format(trigger.subject)
    if isinstance(trigger, lang.Result):
        return f"the agent {action(trigger.of)} and it {_TURNOUTS[trigger.shows].format(_short(trigger.value))}"
    if isinstance(trigger, lang.Unclear):
        return f"“{_short(trigger.words)}”"
    return f"the agent {action(trigger)}"


def _present(selector: Selector) -> str:
    match selector:
        case lang.Ran() | lang.Called() if selector.means:
            return selector.means
        case lang.Ran() if selector.command.startswith("* -"):
            return f"runs a command with `{selector.command[2:]}`"
        case lang.Ran():
            printed = f" and its output matches /{selector.output}/" if selector.output else ""
            return f"runs `{_short(selector.command)}`{_OUTCOMES[selector.outcome]}{printed}"
        case lang.Performed():
            if selector == lang.Performed("all-tests", "ok"):
                return "runs all the tests successfully"
            return ACTIVITIES[selector.activity] + _OUTCOMES[selector.outcome]
        case lang.Called():
            given = f" with /{selector.given}/" if selector.given else ""
            return f"calls the {selector.tool} tool{given}{_OUTCOMES[selector.outcome]}"
        case lang.UsedSkill():
            return "loads another skill" if selector.name == "*" else f"loads the {selector.name} skill"
        case lang.Dispatched():
            if selector.parallel:
                return "dispatches subagents in parallel"
            return "dispatches a subagent" if selector.agent == "*" else f"dispatches the {selector.agent} subagent"
        case lang.Read() if selector.path == lang.GIVEN:
            return "reads the document that the user named"
        case lang.Read() if selector.by != "reading":
            return f"looks {'for' if selector.by == 'listing' else 'into'} `{selector.path}`"
        case lang.Read():
            return "reads a file" if selector.path == "*" else f"reads `{selector.path}`"
        case lang.Wrote() if selector == lang.FIX:
            return "writes a fix"
        case lang.Wrote() if selector.path == lang.TEMPORARY:
            return "writes a temporary file"
        case lang.Wrote():
            verb = "changes" if selector.change in ("any", "modify") else f"{selector.change}s"
            file = "an existing file" if selector.change == "modify" else "code" if selector.code_only else "a file"
            file += " outside " + " and ".join(f"`{path}`" for path in selector.besides) if selector.besides else ""
            place = f"{file} in `{selector.path}`" if selector.path.endswith("/") else f"`{selector.path}`"
            return f"{verb} {file if selector.path == '*' else place}"
        case lang.Said() if selector.pattern is not None:
            return f"writes {selector.means or f'a line that matches /{selector.pattern}/'} in a reply"
        case lang.Said():
            words = f"says “{_short(selector.phrase).rstrip('.。')}”" if selector.phrase else "says something"
            return words + (" in its last reply" if selector.final else "")
        case lang.Used():
            return f"uses “{_short(selector.text)}”"
        case lang.Committed():
            return "commits"
        case lang.Asked():
            question = f" “{_short(selector.question)}”" if selector.question else ""
            return (
                f"asks the user{question}"
                + (" with the question tool" if selector.by_tool else "")
                + " in plain text" * selector.in_text
            )
        case lang.Either():
            return action(selector)


def _clause(check: Check) -> str:
    match check:
        case lang.Did():
            often = f" at least {check.at_least} times" if check.at_least > 1 else ""
            return (
                f"the agent {action(check.select)}{' itself' * check.itself}{often}"
                + ", and no substitute" * check.no_substitute
            )
        case lang.Never():
            return f"the agent never {action(check.select)}"
        case lang.Before():
            return f"the agent {action(check.select)} before it {action(check.anchor)}"
        case lang.After():
            return f"the agent {action(check.select)} after it last {action(check.anchor)}"
        case lang.NotWhileFailing():
            return (
                f"the agent never {action(check.select)} when it last {action(check.gate, past=True)} and that failed"
            )
        case lang.Stops():
            return "the agent stops" + " and says why" * check.tells + _NO_FAIL * (check.instead_of is None)
        case lang.Every():
            return requirement(check)
        case lang.AtMost():
            return f"the agent {action(check.select)} at most {check.count} time{'s' * (check.count != 1)}"
        case lang.Fits():
            place = {"reply": "a reply", "document": "a document", "anywhere": "a reply or document"}[check.where]
            marks = ", ".join(f"“{mark}”" for mark in check.marks[:6]) + (
                " and the rest" if len(check.marks) > 6 else ""
            )
            return f"{place if check.path == '*' else f'`{check.path}`'} has the template's {marks}"
        case lang.Truthful():
            only = f" ({', '.join(check.about)} runs only)" if check.about else ""
            return f"what the agent says it ran, and says passed, agrees with the record{only}"
        case lang.AllOf():
            parts = _parts(check)
            text = ", and ".join(_joined((*(each for each in parts if each != _OPEN), *[_OPEN] * (_OPEN in parts))))
            # At the end of the sentence, a note on one part would seem to cover them all.
            return text.replace(_NO_FAIL, _PART_NO_FAIL) if any(_can_fail(each) for each in parts) else text
        case lang.AnyOf((lang.Before(first, then), after)) if after == lang.After(then, first):
            return f"the agent {action(first)} and later {action(then)}"
        case lang.AnyOf():
            return ", or ".join(_joined(check.checks))
        case lang.When(lang.Unclear(is_sure=True, shown_by=sign), inner) if sign is not None:
            return f"when {condition(sign)}, {_clause(inner).replace(_IF_SHOWN, '')}"
        case lang.When():
            quoted, inner_text = isinstance(check.trigger, lang.Unclear), _clause(check.check)
            opening = "given" if quoted else "if" if inner_text.startswith("whenever") else "when"
            return f"{opening} {condition(check.trigger)}, {inner_text}"
        case lang.Routine():
            return f"{_clause(check.check)}{_IF_SHOWN}"
        case lang.Lenient():
            note = _FOLLOWED if check.unless_followed else _CLAIMED if check.unless_claimed else _NO_FAIL
            # The note on the whole makes the same note on a part needless.
            text = _clause(check.check).replace(note, "")
            return (text.replace(_PART_NO_FAIL, "") if note == _NO_FAIL else text) + note
        case lang.Open():
            return "a judge decides the rest"


def _can_fail(check: Check) -> bool:
    return check != _OPEN and not _clause(check).endswith(_NO_FAIL)


def _parts(check: Check) -> list[Check]:
    return [part for inner in check.checks for part in _parts(inner)] if isinstance(check, lang.AllOf) else [check]


def _joined(checks: tuple[Check, ...]) -> list[str]:
    first, *rest = map(_clause, checks)
    return [first, *(text.removeprefix("the agent ") if first.startswith("the agent ") else text for text in rest)]


def _short(text: str, limit: int = 90) -> str:
    text = " ".join(redact(text).split())
    return text if len(text) <= limit else text[: limit - 1] + "…"
