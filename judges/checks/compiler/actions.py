"""The action that one clause names, as selectors."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from extractors.directives.model import Kind
from extractors.lazy import lazy_pattern
from judges.checks.commands.activities import ACTIVITIES, GATES, TASK_RUNNERS
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import SPAN, captured, cue, split_at, without
from judges.checks.compiler.scripts import steps_in
from judges.checks.compiler.spans import TOOL, is_command, is_path, is_script_path, skill_name
from judges.checks.compiler.wording import Wording
from judges.checks.language import (
    FIX,
    GIVEN,
    TEST_FILES,
    Asked,
    Called,
    Dispatched,
    Performed,
    Ran,
    Read,
    Said,
    Selector,
    UsedSkill,
    Wrote,
    either,
)
from judges.checks.patterns import is_cjk, path_glob, words

_TOOLS: dict[str, Selector] = {
    "AskUserQuestion": Asked(by_tool=True),
    "TodoWrite": Performed("todo"),
    "TaskCreate": Performed("todo"),
    "WebSearch": Performed("web"),
    "WebFetch": Performed("web"),
    "Task": Dispatched(),
    "Agent": Dispatched(),
}
EVERYDAY_TOOLS = frozenset({"Read", "Write", "Edit", "MultiEdit", "Bash", "Grep", "Glob", "Skill"})
_REPORTS = {"link": r"https?://\S+/\d+", "hash": r"\b[0-9a-f]{7,40}\b", "table": r"\| ?:?---"}
_MULTIPURPOSE = TASK_RUNNERS | {"git", "gh", "glab", "bash", "sh", "python", "node", "docker"}
_MANY_WAYS = frozenset({"todo", "web", "comment", "diff", "tag"})
"""Work that can be done in a reply, in a file or by a tool that no matcher knows."""
_NAME = lazy_pattern(r"[A-Za-z]+(?:[-_:]\w+)+")
_CALL_SYNTAX = lazy_pattern(r"(Read|Write|Bash|Skill)\((?:\w+[:=] ?)?['\"]?(.{1,300}?)['\"]?\)")
_AGENT_TYPE = lazy_pattern(r"subagent_type ?[=:] ?['\"]?([\w:-]+)['\"]?")
_ALWAYS_LOADED = lazy_pattern(r"(?:CLAUDE|AGENTS|GEMINI)\.md$")


class Action(Struct):
    selectors: list[Selector]
    plain: bool = True
    """The clause demands this outright; otherwise it only names a way or a place to look."""
    whole: bool = True
    """The selectors cover all that it asks: not so for "open a draft pull request"."""
    likely: bool = False
    """Where it is not `plain`, it is still an order, which an agent that follows the skill would carry out."""
    named: bool = False
    """It spells out a whole command, which is demand enough where the directive also says when to run it."""


def action_of(text: str, wording: Wording, context: Context) -> Action | None:
    for recognise in (
        _call_syntax,
        _skill,
        _subagent,
        _file_read,
        _command,
        _file_written,
        _tool,
        _activity,
        _words,
    ):
        if (action := recognise(text, wording, context)) is not None and action.selectors:
            return action
    return None


def occasion_of(text: str, wording: Wording, context: Context) -> Selector | None:
    """The event in "before committing or pushing" or "after `make`"; None unless all of it is understood."""
    events: list[Selector] = []
    for piece in split_at("compound", text):
        piece = without(
            "opening", re.sub(r"^(?:you|the|a|any|each|every) (?=commit|push|merg|rebas|\W)", "", piece.strip())
        )
        event = _event(piece.strip(), wording, context)
        if event is None:
            return None
        # In "writing or changing code", both verbs are about code.
        events.append(Wrote(code_only=True) if event == Wrote() and cue("code", text) else event)
    return either(events)


def _event(text: str, wording: Wording, context: Context) -> Selector | None:
    if cue("deletes-files", text):
        return Wrote(change="delete")
    if cue("starts-work", text) and cue("fix-word", text):
        return FIX
    if cue("starts-work", text) or cue("ends-work", text):
        paths = paths_in(text, wording)
        return either([Wrote(path) for path in paths]) if paths else Wrote(code_only=cue("code", text) is not None)
    if cue("merges-pull-request", text):
        return either([Ran("gh pr merge"), Ran("glab mr merge")])
    action = _command(text, wording, context) or _activity(text, wording, context)
    selectors = [selector for selector in action.selectors if selector != Performed("explore")] if action else []
    return either(selectors) if selectors else None


def named_by(wording: Wording, context: Context) -> list[Selector]:
    """What the directive's code spans name, read by the directive's kind."""
    # In "confirm the version before running `make release`", the command is only the occasion.
    kind, spans = wording.directive.kind, wording.spans(without("not-the-act", wording.main))
    commands = [
        span for span in spans if " " in span and is_command(span, context.programs, told_to_run=kind is Kind.TOOL)
    ]
    if cue("only-mentions", wording.main):
        return []
    if commands and any(cue("quotes-command", clause.text) for clause in wording.clauses):
        return []
    if commands and kind in (Kind.TOOL, Kind.STEP):
        return [either(options) for span in commands for options in steps_in(span).required]
    paths = [path for path in paths_in(wording.main, wording) if path != "SKILL.md"]
    if kind is Kind.REFERENCE:
        return [Read(path) for path in paths]
    if kind is Kind.OUTPUT:
        saves = cue("saves", wording.main) and not (cue("works-by", wording.main) or cue("fills-in", wording.main))
        placed = [path for path in paths_in(without("after", wording.main), wording) if "/" in path and saves]
        return [Wrote(path) for path in placed[:1]]
    if kind is not Kind.TOOL:
        return []
    scripts = [span for span in spans if is_script_path(span)]
    tools = [tool_selector(name) for name in tools_in(wording.main, wording) if name not in EVERYDAY_TOOLS]
    governed = (match for clause in wording.clauses if (match := cue("means-named", clause.text)))
    means = (
        [span for match in governed for span in wording.spans(captured(match))] if not is_cjk(wording.main) else spans
    )
    names = [
        name
        for span in means
        if span in spans and _NAME.fullmatch(name := span.lstrip("/")) and not (is_path(span) or span.isupper())
        if not span.startswith(("node:", "bun:"))
    ]
    if len(names) > 1 and not (
        context.has_servers or is_cjk(wording.main) or cue("names-helper", f"{wording.main} {wording.surroundings}")
    ):
        # A list of bare names, such as `text-muted`, is more likely of styles or functions than of skills.
        names = [name for name in names if f"/{name}" in spans or ":" in name or "_" in name]
    is_run = wording.main[:4].lower() == "run " and not any(span.startswith("/") for span in spans)
    helpers = [
        either([UsedSkill(name), Dispatched(name), Called(name), *([Ran(name)] if is_run and ":" not in name else [])])
        for name in names
    ]
    return (
        [selector for span in scripts for options in steps_in(span).required for selector in options]
        or tools
        or helpers
    )


def activities_in(text: str) -> list[str]:
    if not cue("do:*", text):
        return []
    if cue("do:force-push", text):
        return ["force-push"]
    return [name for name in ACTIVITIES if cue(f"do:{name}", text)]


def tools_in(text: str, wording: Wording) -> list[str]:
    names = TOOL.findall(wording.unmask(text))
    if match := cue("named-tool", text):
        name = wording.unmask(captured(match))
        if name in EVERYDAY_TOOLS or name in _TOOLS or re.fullmatch(r"\w+[_.:-][\w.:-]+|[A-Z][a-z]+[A-Z]\w+", name):
            names.append(name)
    return list(dict.fromkeys(names))


def tool_selector(name: str) -> Selector:
    return _TOOLS.get(name) or Called(name)


def paths_in(text: str, wording: Wording) -> list[str]:
    return [span for span in wording.spans(text) if is_path(span) and path_glob(span).strip("*/.")]


def _call_syntax(text: str, wording: Wording, context: Context) -> Action | None:
    match = next(filter(None, map(_CALL_SYNTAX.fullmatch, wording.spans(text))), None)
    if match is None:
        return None
    tool, argument = match.groups()
    if tool == "Bash":
        return Action([either(options) for options in steps_in(argument).required])
    if tool == "Skill":
        return Action([UsedSkill(re.split(r"['\",]", argument)[0])])
    return Action([Read(argument) if tool == "Read" else Wrote(argument)]) if is_path(argument) else None


def _skill(text: str, wording: Wording, context: Context) -> Action | None:
    if not cue("uses", text):
        return None
    spans = wording.spans(text) if cue("invokes", text) and "endpoint" not in text else []
    names = [name for span in spans if (name := skill_name(span))]
    if (match := cue("named-skill", text)) and not cue("named-agent", text):
        name = wording.unmask(captured(match)).lstrip("/")
        name = name.removesuffix("/SKILL.md").rpartition("/")[2] if name.endswith("/SKILL.md") else name
        names += [name] if re.fullmatch(r"[\w:-]+", name) else []
    plain = cue("runs-outright", text) is not None or bool(wording.directive.position)
    return Action([UsedSkill(name) for name in dict.fromkeys(names)], plain)


def _subagent(text: str, wording: Wording, context: Context) -> Action | None:
    if cue("dispatches", text) and wording.spans(text)[:1] in (["task"], ["Task"], ["Agent"]):
        return Action([Dispatched(parallel=cue("parallel", wording.main) is not None)])  # It names the tool.
    typed = [match[1] for span in wording.spans(text) if (match := _AGENT_TYPE.fullmatch(span))]
    if len(typed) == 1 and cue("dispatches", text) and not cue("parallel", wording.main):
        return Action([Dispatched(typed[0])])
    if (spawned := cue("spawns", text)) and _NAME.fullmatch(name := wording.unmask(spawned[1])):
        return Action([Dispatched(name)])
    if used := cue("uses-agent", text):
        # A skill that picks agents only by their model usually has several, so one dispatch says little.
        return Action([Dispatched(captured(used) or "*")], whole=bool(captured(used)))
    match = cue("named-agent", text) or cue("agent-by-role", text)
    name = wording.unmask(captured(match)) if match else ""
    dispatches = cue("dispatches", text) is not None
    if re.fullmatch(r"[\w:-]+", name) and dispatches:
        return Action([Dispatched(name)])
    return Action([Dispatched(parallel=cue("parallel", wording.main) is not None)]) if dispatches else None


def _file_read(text: str, wording: Wording, context: Context) -> Action | None:
    if not cue("reads", text) or any(is_command(span, context.programs) for span in wording.spans(text)):
        return None
    paths = [path for path in paths_in(text, wording) if path != "SKILL.md"]
    if not paths and cue("given-file", text) and not cue("reads-code", text):
        return Action([Read(GIVEN)], plain=False, likely=True)
    if not paths and cue("reads-code", text):
        return Action([Read()], plain=False)
    exact = all(re.search(r"[^*]{3}\.\w+$", path_glob(path)) and not _ALWAYS_LOADED.search(path) for path in paths)
    # The harness attaches a file that is named with `@`, and older records do not show that.
    likely = exact and bool(wording.directive.position) and not any(path.startswith("@") for path in paths)
    outright = exact and bool(cue("reads-outright", text) or cue("reads-and-follows", wording.main))
    # To read a guide is not to follow it, and one file is not all of a folder.
    whole = not cue("obeys", text) and not (cue("for-all", text) and any(map(_is_several, paths)))
    return Action([Read(path) for path in paths], outright, whole, likely and not cue("points-to", text))


def _is_several(path: str) -> bool:
    return path.endswith("/") or "*" in path


def _command(text: str, wording: Wording, context: Context) -> Action | None:
    if (match := cue("runs", text) or cue("consults-command", text)) is None or cue("quotes-command", text):
        return None
    # Only the spans that the verb governs: not those in "to see whether `x` is needed".
    listed = cue("span-list", text[match.start() :])
    governed = listed[0] if listed else ""
    outright = cue("runs-outright", text) is not None
    told = cue("runs-outright", re.sub(SPAN, "x", text)) is not None
    spans = [span for span in wording.spans(governed) if is_command(span, context.programs, told_to_run=told)]
    # A bare program name, as in "use `gh`", names a means and not a step.
    spans = [span for span in spans if told or " " in span or span not in _MULTIPURPOSE]
    named = all(" " in span for span in spans) or told
    selectors = [either(options) for span in spans for options in steps_in(span).required]
    if len(spans) == len(selectors) == 1 and cue("invokes-by-name", text) and _may_be_a_skill(spans[0], context):
        selectors = [either([*selectors, UsedSkill(spans[0].split()[0])])]
    if cue("expects-green", wording.main):
        selectors = [replace(s, outcome="ok") if isinstance(s, Ran) else s for s in selectors]
    return Action(selectors, named and (outright or bool(wording.directive.position)), likely=named, named=named)


def _may_be_a_skill(span: str, context: Context) -> bool:
    return _NAME.fullmatch(span.split()[0]) is not None and not is_command(span, context.programs)


def _file_written(text: str, wording: Wording, context: Context) -> Action | None:
    if cue("writes-tests", text):
        return Action([TEST_FILES], plain=False, whole=cue("test-purpose", text) is None)
    if cue("file-name", text):
        patterns = [path for path in paths_in(text, wording) if "*" in path_glob(path)]
        return Action(
            [Wrote(path) for path in patterns[:1]], plain=False, likely=any("/" in path for path in patterns[:1])
        )
    if cue("gathers-into", text) and (documents := paths_in(text, wording)[-1:]) and documents[0].endswith(".md"):
        return Action([Wrote(documents[0])], plain=False, likely=True)
    if (entry := cue("adds-entry", text)) and not any(path[-1] == "/" for path in paths_in(entry[1], wording)):
        # In "add `.env` to `.gitignore`", only the second is written.
        text = f"add {entry[1]}"
    match = cue("destination", text) if cue("writes", text) else None
    if match and not paths_in(captured(match), wording) and cue("field", text[match.end() :]):
        match = cue("destination", text := text[match.end() :])
    paths = paths_in(captured(match), wording) if match else []
    if not paths or (match and cue("names-source", text[: match.end()])):
        return None
    if paths[0].endswith("/"):
        names = [path for path in paths_in(wording.main, wording) if "/" not in path and "*" in path_glob(path)]
        # A file in a folder does not show that the agent made the folder.
        makes_folder = re.match(r"(?i)create\b", text) and not re.search(r"(?i)\b(?:in|under)\b", text)
        return None if makes_folder else Action([Wrote(paths[0] + "".join(names[:1]))])
    listed = next((each for each in _spans_listed(text) if captured(match) in each), "") if match else ""
    # An edit to one of the files that fit a pattern makes no new one.
    new = cue("makes-file", text) is not None
    return Action(
        [
            Wrote(path, "create" if new and "*" in path_glob(path) else "write")
            for path in paths_in(listed, wording) or paths
        ],
        whole=cue("all-of-them", text) is None,
    )


def _spans_listed(text: str) -> Iterator[str]:
    """Each run of code spans that only commas and conjunctions divide."""
    while match := cue("span-list", text):
        yield match[0]
        text = text[match.end() :]


def _tool(text: str, wording: Wording, context: Context) -> Action | None:
    names = [name for name in tools_in(text, wording) if name not in EVERYDAY_TOOLS]
    if not names or not cue("uses", text):
        return None
    selectors = [tool_selector(name) for name in names]
    if selectors == [Asked(by_tool=True)]:
        questions = questions_in(wording)
        return Action([either([Asked(question, True) for question in questions])] if questions else selectors)
    return Action(selectors)


def _activity(text: str, wording: Wording, context: Context) -> Action | None:
    if cue("verb-as-noun", text) or cue("defines-a-word", wording.main):
        return None
    if cue("sees-red", text):
        return Action([Performed("test", "failed")], plain=False)
    if cue("runs-gates", text):
        gates = either([Performed(name) for name in ("test", "lint", "typecheck", "build")])
        # Checks that are spelt out beneath it may be of any kind.
        items = " ".join(wording.directive.items)
        is_own = bool(items) and not any(cue(f"about:{gate}", items) for gate in ("test", "lint", "build"))
        return Action([gates], plain=False, whole=False, likely=not is_own)
    listed, complete = _listed_gates(text)
    if cue("sees-build", text) or cue("sees-green", text):
        first = "build" if cue("sees-build", text) else "test"
        # A bare "Tests pass" is a state to be reached, which may hold already.
        plain = cue("sees-it", text) is not None
        return Action([Performed(name, "ok") for name in dict.fromkeys((first, *listed))], plain, whole=complete)
    if cue("awaits-agents", text):
        return Action([Called("Agent", "ok")], plain=False)
    if match := cue("marks-task", text):
        status = "in_progress" if "progress" in captured(match).lower() else "completed"
        return Action(
            [Called("TodoWrite", given=f"'{status}'", means=f"marks a task as {status.replace('_', ' ')}")], plain=False
        )
    names = [name for name in activities_in(text) if _is_meant(name, text, context)]
    if names and GATES.issuperset(names):
        names = list(dict.fromkeys((*names, *listed)))
    elif names == ["status"] and (diff := cue("and-diff", text)):
        names, complete = [*names, "diff"], not cue("bans-more", text[diff.end() :])
    else:
        complete = True
    green = cue("expects-green", wording.main) is not None
    selectors: list[Selector] = [Performed(name, "ok" if green and name in GATES else "any") for name in names]
    qualified = bool(wording.spans(text)) or (cue("qualifier", text) is not None and not cue("as-draft", text))
    return Action(selectors, plain=_MANY_WAYS.isdisjoint(names), whole=complete and not qualified)


def _is_meant(activity: str, text: str, context: Context) -> bool:
    """Hooks and pushes are git's only where git is spoken of."""
    if activity == "skip-hooks":
        return cue("git-word", text) is not None
    return activity != "push" or not cue("pushes-it", text) or cue("git-word", context.body) is not None


def _listed_gates(text: str) -> tuple[list[str], bool]:
    """The gates in "run the linter, the tests and the build", and whether the list holds nothing else."""
    match = cue("lists-gates", text)
    items = split_at("list-break", without("explanation", captured(match)).strip()) if match else ()
    gates = [next((name for name in sorted(GATES) if cue(f"gate:{name}", item)), None) for item in items]
    return [name for name in gates if name], None not in gates


def _words(text: str, wording: Wording, context: Context) -> Action | None:
    for name, pattern in _REPORTS.items():
        if cue(f"reports:{name}", text):
            return Action([Said(pattern=pattern, means=f"a {name}")], plain=False)
    if cue("asks-questions", text):
        return Action([Asked()], plain=False)
    if not cue("asks", text):
        return None
    return Action([either([Asked(question) for question in found])] if (found := questions_in(wording)) else [], False)


def questions_in(wording: Wording) -> list[str]:
    """The questions that a directive spells out, in its sentence or in the items under it."""
    texts = [wording.text, *(wording.mask(item) for item in wording.directive.items)]
    quotes = (quote for text in texts for quote in wording.quotes(text))
    return [quote for quote in quotes if quote.rstrip().endswith(("?", "？")) and len(words(quote)) > 3]
