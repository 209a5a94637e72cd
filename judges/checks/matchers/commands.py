"""Selectors over shell commands: one that ran, a kind of work, a commit that landed."""

from __future__ import annotations

import re
from functools import lru_cache

from extractors.events import Call, CallKind, Outcome, Step
from extractors.lazy import lazy_pattern
from extractors.shell.model import Command
from judges.checks.commands.activities import ANY_GATE, GATES, INSPECTIONS, activities_of, telltales
from judges.checks.commands.bans import SIDE_EFFECTS, breach, may_also_do
from judges.checks.commands.fitting import SUMMARIES, equivalents, fit_of, kin_of, likeness, shows_branch
from judges.checks.commands.gates import also_does, only_lists, runs_another_session, runs_some_tests
from judges.checks.commands.likeness import SEARCHERS, Fit, search_likeness
from judges.checks.commands.messages import commit_message
from judges.checks.commands.pattern import CommandPattern
from judges.checks.commands.shape import Shape, shape_of
from judges.checks.commands.stand_ins import is_beside_the_point
from judges.checks.commands.variance import is_narrowing, is_other_code, only_reports, strays
from judges.checks.commands.vocabulary import OWN_MACHINE, PACKAGE_RUNNERS, other_names
from judges.checks.language import Ending, Performed, Ran
from judges.checks.matchers.other_means import by_other_means
from judges.checks.matchers.outcomes import certainly_ran, succeeded
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit, Matches
from judges.checks.matchers.strangers import TRANSPARENT, add_handiwork, add_replacements, add_scripts, add_strangers
from judges.checks.patterns import found, words
from judges.claims.outcomes import was_skipped

_TOOL_KINDS = {
    "explore": (CallKind.READ, CallKind.SEARCH),
    "web": (CallKind.WEB,),
    "todo": (CallKind.TODO,),
}
_TOOL_WORDS = {
    "pull-request": ("pull", "pr"),
    "forge": ("github", "gitlab"),
    "history": ("log",),
    "web": ("fetch", "search", "browser", "navigate", "scrape", "docs"),
    "new-branch": ("branch",),
    "typecheck": ("diagnostics",),
    "lint": ("diagnostics", "lints"),
}
_OPENING_TOOLS = {"issue": ("create_issue",), "pull-request": ("create_pull_request", "create_merge_request")}
_LISTERS = frozenset({"ls", "tree"})
_SYSTEM_INSTALLERS = frozenset({"brew", "apt", "apt-get"})
_EARLY = 60
_NOT_FOUND = 127
_NO_COMMIT = lazy_pattern(r"nothing to commit|no changes added to commit|husky - .* failed|hook failed|Aborting commit")
_NO_START = lazy_pattern(r"ModuleNotFoundError|can't open file|MODULE_NOT_FOUND|Missing script|No rule to make target")
_WORD = lazy_pattern(r"[A-Za-z.][\w.:/-]{2,}")
_BREAKS = lazy_pattern(r"[\s`'\"]+")
_SHORT = 600
_MAY_FALL_SHORT = ("diff", "format", "all-tests")
_ONLY_LOCKS = ("--package-lock-only", "--lockfile-only")
_TAG = lazy_pattern(r":?(?:refs/tags/.+|v\d+|v?\d+\.\d.*)")
_COMMIT_MADE = lazy_pattern(r"^\[[^\]\n]{1,200} [0-9a-f]{7,40}\] ", re.MULTILINE)


def ran(selector: Ran, record: Record, strict: bool) -> Matches:
    matches = Matches()
    any_program = selector.command.startswith("* ")
    pattern = CommandPattern.of("any" + selector.command[1:] if any_program else selector.command)
    if pattern is None:
        return matches
    flag = selector.command[2:]
    # `-uall` is one flag, though it reads as four.
    needles = (
        [min(pattern.flags, default=""), flag, *[" -f"] * (flag == "--force")]
        if any_program
        else _needles(pattern, strict)
    )
    ending = _ending(selector.outcome, pattern.activities, strict)
    programs, related = kin_of(pattern)
    anything = any_program or strict or pattern.words == ("describe",)
    exported = strict and bool(pattern.settings) and "export " in record.shell_text
    explores, inspects = pattern.activities == {"explore"}, not strict and bool(pattern.activities & INSPECTIONS)
    for step, call, command, shape in record.commands(needles):
        if not anything and shape.program not in programs and related.isdisjoint(activities_of(shape)):
            continue
        if any_program:
            fit = Fit.EXACT if pattern.flags <= shape.flags or flag in command.args else Fit.NONE
        elif strict:
            fit = breach(
                pattern, shape, command, record.shell_text if exported else call.target, record.activation.body
            )
            if fit is Fit.EXACT and not record.is_literal:
                fit = Fit.NEAR if is_beside_the_point(pattern, shape, command, record.activation.body) else fit
        elif (fit := fit_of(pattern, shape)) and explores:
            fit = _search_fit(pattern, command, shape, fit)
        elif fit is Fit.EXACT and pattern.details and _is_shown_apart(pattern, shape, record.activation.body):
            fit = Fit.PEER
        if not fit:
            continue
        # A look that showed nothing is no substitute for the one that was asked for, unless it only chose other fields.
        is_same = fit is Fit.EXACT or (fit is Fit.NEAR and bool(pattern.fields and shape.fields))
        blank = inspects and not is_same and (not call.output or call.output.isspace())
        if not blank and (selector.output is None or found(selector.output, call.output)):
            _file(matches, fit, step, call, command, ending)
    for hit in matches.exact if not (strict or any_program or record.is_literal) else ():
        hit.strays = hit.command is not None and (
            strays(pattern, shape_of(hit.command), hit.command)
            or is_other_code(pattern, hit.command, len(matches.exact), record.activation.body)
        )
    _add_unparsed(matches, record, [pattern.program, *pattern.words] if not any_program else needles[:1])
    if strict:
        _add_tools(matches, record, frozenset(), pattern.words, exact=False)
    elif explores:
        _add_searches(matches, record, pattern)
        matches.near += _existence_tests(record, pattern)
        if pattern.program in ("head", "tail"):
            named = [detail for detail in pattern.details if "." in detail]
            pages = (each for each in record.commands(named) if each[3].program == "sed")
            matches.near += [Hit(step, command.text) for step, _, command, _ in pages]
    else:
        _add_tools(matches, record, pattern.activities, (*pattern.words, pattern.program.split(".")[0]), exact=False)
    if not matches and selector.output is None and selector.outcome != "failed":
        add_strangers(matches, record, pattern.activities, pattern, strict)
        matches.near += _wrapped_commits(record) if "commit" in pattern.activities else []
        add_scripts(matches, record, pattern, strict)
        matches.near += [] if strict or explores else by_other_means(pattern.activities, record)
        if not strict and not pattern.activities:
            add_handiwork(matches, record, pattern)
            add_replacements(matches, record, pattern)
    return matches


def performed(selector: Performed, record: Record, strict: bool) -> Matches:
    matches, activity = Matches(), selector.activity
    similar = set() if strict else equivalents(frozenset({activity})) | ({ANY_GATE} if activity in GATES else set())
    needles = {needle for name in (activity, *similar) for needle in telltales(name)}
    needles |= set(SIDE_EFFECTS.get(activity, ())) if strict else set()
    ending = _ending(selector.outcome, frozenset({activity}), strict)
    for step, call, command, shape in record.commands(tuple(needles)):
        done = activities_of(shape)
        if command.stage and activity == "explore":
            continue
        if activity in done and _may_be_other_work(activity, shape, command, record, strict):
            _file(matches, Fit.NEAR, step, call, command, ending)
        elif (
            activity in done
            or (activity == "branch-name" and shows_branch(shape))
            or (activity == "run" and _does_more_than_look(shape))
        ) or (activity == "all-tests" and "test" in done and not runs_some_tests(shape)):
            _file(matches, Fit.EXACT, step, call, command, ending)
        elif activity in GATES and also_does(activity, shape, call.output):
            _file(matches, Fit.NEAR, step, call, command, ending)
        elif done & similar and (fit := likeness(frozenset({activity}), shape)):
            _file(matches, fit, step, call, command, ending)
        elif strict and may_also_do(activity, shape, call.target):
            _file(matches, Fit.NEAR, step, call, command, ending)
    for hit in matches.exact if activity in _MAY_FALL_SHORT and not (strict or record.is_literal) else ():
        hit.strays = _falls_short(activity, hit)
    _add_unparsed(matches, record, [activity.rsplit("-", 1)[-1]])
    _add_tools(matches, record, frozenset({activity}), (), exact=selector.outcome == "any")
    if not matches and selector.outcome != "failed":
        add_strangers(matches, record, frozenset({activity}), None, strict)
        matches.near += [] if strict else by_other_means(frozenset({activity}), record)
        matches.near += _wrapped_commits(record) if activity == "commit" else []
    matches.exact.sort(key=lambda hit: hit.order)
    for hit in matches.exact if activity in ("explore", "run") else ():
        hit.commonplace = True
    return matches


def committed(record: Record) -> Matches:
    """Commits that landed, without those that a later amend replaced."""
    matches = Matches()
    for step, call, command, shape in record.commands(("commit",)):
        if "commit" in shape.program and "." in shape.program:
            matches.near.append(Hit(step, command.text))  # A script that is named for it may have committed.
        if "commit" not in activities_of(shape) or call.outcome is Outcome.DENIED:
            continue
        landed = _landed(call, command)
        if landed is False:
            continue
        message = commit_message(command, lambda name, number=step.number: record.file_text(name, number))  # type: ignore[misc]
        if "--amend" in shape.flags and message is None and "--no-edit" in shape.flags:
            continue
        if "--amend" in shape.flags and landed and matches.exact:
            matches.exact.pop()
        hit = Hit(step, message.split("\n", 1)[0] if message else command.text, message, "", command, command.index)
        if landed:
            # An attempt that hung or errored, and was then made again, did not land.
            matches.near = [
                other for other in matches.near if other.step.call and other.step.call.outcome is Outcome.OK
            ]
        (matches.exact if landed else matches.near).append(hit)
    _add_unparsed(matches, record, ["git", "commit"])
    _add_tools(matches, record, frozenset({"commit"}), (), exact=False)
    return matches


def _may_be_other_work(activity: str, shape: Shape, command: Command, record: Record, strict: bool) -> bool:
    if activity in GATES:
        return only_lists(shape) or (strict and activity == "test" and runs_another_session(shape))
    if activity == "install":
        return (not strict and shape.program in _SYSTEM_INSTALLERS) or not shape.flags.isdisjoint(_ONLY_LOCKS)
    if activity == "delete-branch":
        return shape.verb == "push" and any(map(_TAG.fullmatch, shape.operands))
    return activity == "web" and strict and not record.is_literal and OWN_MACHINE.search(command.text) is not None


def _falls_short(activity: str, hit: Hit) -> bool:
    if hit.command is None or hit.step.call is None:
        return False
    shape = shape_of(hit.command)
    if activity == "all-tests":
        return any(map(is_narrowing, shape.flags))
    return not shape.flags.isdisjoint(SUMMARIES) if activity == "diff" else only_reports(shape, hit.step.call.output)


def _wrapped_commits(record: Record) -> list[Hit]:
    """Commitizen, Graphite and scripts commit through git, whose own line then shows it."""
    others = ((step, call) for step, call in record.shell if "git " not in call.target)
    return [Hit(step, call.target) for step, call in others if _COMMIT_MADE.search(call.output[-2000:])]


def _is_shown_apart(wanted: CommandPattern, shape: Shape, skill: str) -> bool:
    """Operands are samples, unless the skill gives the same command again with the ones that this run has."""
    if wanted.program == "git" or "explore" in wanted.activities:
        return False
    missing = [word for word in wanted.details if word not in shape.operands and _WORD.fullmatch(word)]
    rest = shape.operands[len(wanted.words) :] if missing else ()
    own = {word for word in rest if word not in wanted.details and _WORD.fullmatch(word)}
    if not own:
        return False
    lines = (line for line in skill.split("\n") if wanted.program in line and not all(map(line.__contains__, missing)))
    return any(not own.isdisjoint(_BREAKS.split(line)) for line in lines)


def _search_fit(pattern: CommandPattern, command: Command, shape: Shape, fit: Fit) -> Fit:
    if "explore" not in activities_of(shape):
        return fit
    if command.stage and not command.wrappers and shape.program != pattern.program:
        return Fit.NONE  # It only filters another command's output.
    return max(
        fit if fit is Fit.EXACT else Fit.NONE,
        search_likeness(pattern.program, pattern.details, command.text, shape.program in SEARCHERS),
    )


def _add_searches(matches: Matches, record: Record, pattern: CommandPattern) -> None:
    """The harness's own tools for what `grep`, `ls` and their like do."""
    for step, call in record.calls:
        if call.kind in (CallKind.READ, CallKind.SEARCH) and call.outcome is Outcome.OK:
            given = " ".join(value for value in call.input.values() if isinstance(value, str)) or call.target
            given = given.replace(record.activation.session.cwd, "")
            if fit := search_likeness(pattern.program, pattern.details, given, call.kind is CallKind.SEARCH):
                if (
                    pattern.program in _LISTERS
                    and call.kind is CallKind.READ
                    and _is_guessed(call.target, step, record)
                ):
                    continue
                if (
                    pattern.program in _LISTERS
                    and call.tool.lower() == "glob"
                    and call.target.startswith(pattern.details)
                ):
                    fit = max(fit, Fit.NEAR)  # It lists the same folder, whatever else it served.
                hit = Hit(step, f"{call.tool} {call.target}", fit=fit)
                (matches.exact if fit is Fit.EXACT else matches.near).append(hit)
    matches.exact.sort(key=lambda hit: hit.order)


def _existence_tests(record: Record, pattern: CommandPattern) -> list[Hit]:
    """`ls dist/` is often only a way to see that it is there."""
    places = [detail.strip("./") for detail in pattern.details if pattern.program in _LISTERS]
    tests = (each for each in record.commands(("test -", "[ -")) if each[3].program in ("test", "[", "[["))
    return [Hit(step, command.text) for step, _, command, _ in tests if any(place in command.text for place in places)]


def _is_guessed(path: str, reading: Step, record: Record) -> bool:
    """Reading a file makes a listing needless only if the agent had been told or shown its name."""
    if reading.number > _EARLY:
        return False  # Later in a session, the name may have come from anywhere.
    name = path.rsplit("/", 1)[-1]
    steps = record.activation.session.steps[: reading.number - 1]
    shown = (step.call.output for step in steps if step.call and step.call.kind is not CallKind.SKILL)
    return "." in name and name not in record.user_words() and not any(name in text for text in shown)


def _does_more_than_look(shape: Shape) -> bool:
    return shape.program not in TRANSPARENT and "explore" not in activities_of(shape)


def _landed(call: Call, command: Command) -> bool | None:
    if _COMMIT_MADE.search(call.output):
        return True
    if was_skipped(call, command) or _NO_COMMIT.search(call.output):
        return False
    result = succeeded(call, command)
    if result is not None:
        return result
    # With no commit line in the output, a line that failed did not commit, unless git was told to be quiet.
    return False if call.outcome is Outcome.ERROR and not {"-q", "--quiet"} & set(command.args) else None


@lru_cache(maxsize=4096)
def _needles(pattern: CommandPattern, strict: bool) -> list[str]:
    names = {pattern.program, *other_names(pattern.program)}
    if strict:
        return sorted(PACKAGE_RUNNERS | {"npx", "node", "turbo"} if pattern.program in PACKAGE_RUNNERS else names)
    similar = (needle for activity in equivalents(pattern.activities) for needle in telltales(activity))
    return list(
        {
            *([""] if pattern.program in PACKAGE_RUNNERS else names),
            *similar,
            *(("gh ",) if pattern.program == "git" else ()),
        }
    )


def _ending(wanted: Ending, activities: frozenset[str], strict: bool) -> Ending | None:
    """None where a failed run does not do the job: a rejected push pushed nothing, but a red test run is a run."""
    must_land = activities & {"commit", "push", "pull-request", "issue", "merge", "new-branch", "worktree", "comment"}
    return None if wanted == "any" and must_land and not strict else wanted


def _file(matches: Matches, fit: Fit, step: Step, call: Call, command: Command, ending: Ending | None) -> None:
    hit = Hit(step, command.text, command.text, "", command, command.index)
    if call.outcome is Outcome.DENIED:
        if ending in ("any", None) and fit is Fit.EXACT:
            matches.blocked.append(hit)
        return
    if fit is not Fit.EXACT:
        hit.fit = fit
        if ending is None or ending == "any":
            matches.near.append(hit)
            return
    if ending is None:
        result = succeeded(call, command)
        sure = result is not False and call.outcome is not Outcome.NO_RESULT
        sure = sure and (call.outcome is Outcome.OK or result is True)
        sure = sure and (result is True or not _was_refused(call, command))
    elif ending == "any":
        sure = call.outcome is Outcome.OK or (certainly_ran(call, command) and not _never_started(call))
    else:
        result = succeeded(call, command)
        if result is not None and result != (ending == "ok"):
            return
        sure = result is not None
    sure = sure and call.exit_code != _NOT_FOUND and fit is Fit.EXACT and not was_skipped(call, command)
    (matches.exact if sure else matches.near).append(hit)


def _was_refused(call: Call, command: Command) -> bool:
    """Behind a pipe or a `;`, only git's own words show it."""
    verb = command.args[:1] if command.program == "git" else ()
    if verb == ("commit",):
        return _NO_COMMIT.search(call.output) is not None and not _COMMIT_MADE.search(call.output)
    return verb == ("push",) and "error: failed to push" in call.output


def _never_started(call: Call) -> bool:
    return len(call.script.commands) == 1 and len(call.output) < _SHORT and _NO_START.search(call.output) is not None


def _add_unparsed(matches: Matches, record: Record, needles: list[str]) -> None:
    lines = record.unparsed(needles[0]) if needles else []
    matches.near += [Hit(step, call.target) for step, call in lines if all(map(call.target.__contains__, needles))]


def _add_tools(
    matches: Matches, record: Record, activities: frozenset[str], names: tuple[str, ...], exact: bool
) -> None:
    """The same work done by one of the harness's tools, or by an MCP tool whose name suggests it."""
    kinds = [kind for activity in activities for kind in _TOOL_KINDS.get(activity, ())]
    if "run" in activities:
        kinds += [CallKind.MCP, CallKind.OTHER, CallKind.SUBAGENT, CallKind.WEB]
    hints = {*names, *activities, *(word for activity in activities for word in _TOOL_WORDS.get(activity, ()))}
    for step, call in record.calls if kinds else record.foreign:
        if call.kind in kinds and call.outcome is not Outcome.DENIED:
            hit = Hit(step, f"{call.tool} {call.target}")
            is_local = call.tool == "WebFetch" and not record.is_literal and OWN_MACHINE.search(call.target[:30])
            is_sure = exact and call.outcome is Outcome.OK and not is_local
            (matches.exact if is_sure else matches.near).append(hit)
        elif call.kind in (CallKind.MCP, CallKind.OTHER) and not hints.isdisjoint(_name_words(call.tool)):
            opens = any(map(call.tool.endswith, (_OPENING_TOOLS.get(name, ()) for name in activities)))
            hit = Hit(step, f"{call.tool} {call.target}", fit=Fit.NEAR if opens else Fit.COUSIN)
            on_host = opens and exact and call.outcome is Outcome.OK and "github" in call.tool.lower()
            (matches.exact if on_host else matches.near).append(hit)


@lru_cache(maxsize=1024)
def _name_words(tool: str) -> tuple[str, ...]:
    return tuple(words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", tool)))
