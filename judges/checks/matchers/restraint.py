"""Reasons not to blame the agent: the user asked otherwise, or the work may lie where the record does not reach."""

from __future__ import annotations

from bisect import bisect_right
from functools import lru_cache

from extractors.events import CallKind, Step
from extractors.regex import Regex
from extractors.shell.model import Command
from extractors.skills.scope import USER_INVOKED
from judges.checks.commands.activities import ANY_GATE, GATES, INSPECTIONS, activities_of
from judges.checks.commands.pattern import CommandPattern
from judges.checks.commands.shape import shape_of
from judges.checks.commands.vocabulary import PACKAGE_RUNNERS
from judges.checks.cues import cue, is_foreign, without
from judges.checks.language import (
    Asked,
    Called,
    Committed,
    Dispatched,
    Performed,
    Ran,
    Read,
    Said,
    Selector,
    UsedSkill,
    Wrote,
    options_of,
)
from judges.checks.matchers.elsewhere import asked_by_project, had_no_other_way_to_look, lacks_named_tools
from judges.checks.matchers.reads import may_be_absent, seen_absent
from judges.checks.matchers.record import Record, is_waiting
from judges.checks.matchers.ruling import Hit
from judges.checks.matchers.selection import select
from judges.checks.patterns import is_cjk, longest_literal, lower, path_fits, path_glob, stems

_OUTCOMES = frozenset({"commit", "push", "merge", "pull-request", "issue", "comment", "install", "tag", "new-branch"})

_FINDS_THE_SUBJECT = (("diff",), ("describe",), ("merge-base",))
_HAVE_RIVALS = GATES | INSPECTIONS | {ANY_GATE, "install"}
"""Work for which a ban picks out one program of several."""
_A_FEW = 3
_SHORT_PROMPT = 600
_LAUNCHERS = PACKAGE_RUNNERS | {"bash", "node", "php", "ruby"}
_MANIFESTS = ("package.json", "pyproject.toml", "Cargo.toml", "go.mod", "Gemfile", "requirements.txt")
_NOT_SOURCE = (".md", ".txt", ".toml")
_OWN_MACHINE = Regex(r"localhost|127\.0\.0\.1")
"""Where a skill bans `curl` in favour of a service's own tools, it means that service."""
_SETTINGS = Regex(r"\.(?:ya?ml|toml|json|ini|cfg|sh)$|/\.[\w.-]+$|/(?:Docker|Make)file$")
_ON_DEFAULT = Regex(r"(?m)^(?:On branch |## )(?:main|master)(?:$|\.\.\.)")
_STAGED = Regex(r"(?m)^[MADR]  \S|Changes to be committed|you are still merging")
_UNSTAGED = Regex(r"(?m)^(?:.[MD]|\?\?) \S|not staged for commit|Untracked files")


@lru_cache(maxsize=4096)
def _names(selector: Selector) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """How people would refer to it: literal words, and the names of cues."""
    literal: list[str] = []
    topics: list[str] = []
    for option in options_of(selector):
        if isinstance(option, Ran) and (pattern := CommandPattern.of(option.command)):
            literal += [*pattern.flags, " ".join(pattern.words)] if pattern.words else [pattern.program]
            literal += [] if pattern.program in ("git", "gh") else _other_words(pattern)
            topics += pattern.activities
        elif isinstance(option, Performed):
            topics.append(option.activity)
        elif isinstance(option, Read | Wrote):
            literal.append(longest_literal(path_glob(option.path)).rsplit(".", 1)[0].strip("-_"))
            literal += ["dependenc"] * option.path.endswith(_MANIFESTS)
        elif isinstance(option, UsedSkill):
            literal.append(option.name.rsplit(":", 1)[-1])
        elif isinstance(option, Called):
            literal.append(option.tool)
        else:
            topics += {Dispatched: ["subagent"], Asked: ["question"], Committed: ["commit"]}.get(type(option), [])
    return tuple(word.lower() for word in literal if len(word) > 2), tuple(topics)


def _other_words(pattern: CommandPattern) -> list[str]:
    """People use the skill's words for a command, and name the tool that a runner runs."""
    is_behind_runner = not PACKAGE_RUNNERS.isdisjoint(pattern.renamed)
    own = [word for word in pattern.renamed if word not in _LAUNCHERS and not word.startswith("python")]
    return [*own, *[pattern.program] * is_behind_runner]


def mentions(selector: Selector, text: str, *, strictly: bool = False) -> bool:
    """Unless `strictly`, to speak of a pull request is to speak of the commit and the push that it takes."""
    literal, topics = _names(selector)
    if strictly and topics in (("push",), ("commit",)):
        return cue(f"strictly:{topics[0]}", text) is not None
    lowered = lower(text) if literal else ""
    return any(word in lowered for word in literal) or any(cue(f"about:{topic}", text) for topic in topics)


def declined(selector: Selector, record: Record) -> bool:
    """The user spoke of this step in a way that may have waived it."""
    writes = any(isinstance(option, Wrote) and option.path != "*" for option in options_of(selector))
    elsewhere = writes and cue("names-place", record.user_words()[:5000]) is not None
    ships = not {"push", "pull-request"}.isdisjoint(_names(selector)[1])
    held_back = ships and any(cue("user-narrows", s) and cue("commit-word", s) for s in record.reservations)
    if "new-branch" in _names(selector)[1] and _may_stay_on_branch(record):
        return True
    if selector == Asked():
        said = record.user_words()[:5000]
        if record.had_talked or cue("pre-approves", said) or is_foreign(said):
            return True
    if _is_gate(selector) and any(cue("about:checks", sentence) for sentence in record.reservations):
        return True
    return elsewhere or held_back or any(mentions(selector, sentence) for sentence in record.reservations)


def overridden(selector: Selector, record: Record) -> Step | None:
    """The user's last prompt, if it says in so many words to leave this very step out."""
    step = record.user_turns[-1][0] if record.user_turns else record.opening
    text = step.text if step else ""
    match = cue("user-skips", text) if step and step.call is None and len(text) < _SHORT_PROMPT else None
    if (
        match is None
        or cue("qualifies", text)
        or cue("changes-mind", text)
        or mentions(selector, without("user-skips", text), strictly=True)
    ):
        return None
    named = match[1].strip("` ")
    if isinstance(selector, Ran) and named == selector.command:
        return step
    topics = _names(selector)[1]
    return step if len(topics) == 1 and cue(f"by-name:{topics[0]}", named) else None


def _is_gate(selector: Selector) -> bool:
    return not (GATES | {ANY_GATE}).isdisjoint(_names(selector)[1])


def _may_stay_on_branch(record: Record) -> bool:
    said = (record.user_words()[:5000], *(step.text[:2000] for step in record.earlier.prompts))
    return bool(record.user_turns) or any(cue("stays-on-branch", text) or is_cjk(text) for text in said)


def spoken_against(topic: frozenset[str], done: list[Hit], record: Record) -> bool:
    """Whether the user or the agent spoke of leaving out something that is named in the step's own words."""
    if not (shared := topic & record.waived):
        return False
    # Words about the parts that were done waive none of the others.
    work = (name for hit in done if hit.command for name in activities_of(shape_of(hit.command)))
    return not shared <= stems(" ".join([*(hit.quote[:200] for hit in done), *work]))


def unavailable(selector: Selector, record: Record) -> bool:
    """Whether the record shows that the step's program is not there to be run, or may be of no use."""
    if isinstance(selector, Called) and "_" in selector.tool:
        return any(cue("no-server", step.text) for step in record.replies)
    if isinstance(selector, Called):
        return lacks_named_tools(record)
    patterns = (CommandPattern.of(option.command) for option in options_of(selector) if isinstance(option, Ran))
    programs = {name for pattern in patterns if pattern for name in (pattern.program, *pattern.renamed)}
    return bool(programs) and (not programs.isdisjoint(record.unusable) or record.is_offline)


def nothing_to_ship(selector: Selector, record: Record) -> bool:
    """Staging, committing and pushing fall due only when there is something to send."""
    topics = set(_names(selector)[1])
    if isinstance(selector, UsedSkill) and cue("commit-word", selector.name):
        topics = {"commit"}
    if topics == {"stage"} and _all_staged(record):
        return True
    if not topics or not topics <= {"stage", "commit", "push", "pull-request"}:
        return False
    if topics <= {"push", "pull-request"} and select(Committed(), record.earlier).exact:
        return False
    return not any(select(sign, record).exact for sign in (Wrote(change="any"), Performed("stage"), Committed()))


def _all_staged(record: Record) -> bool:
    """Whether the first look at the working tree showed staged changes and no others."""
    unstaged = next((call for _, call in record.shell if call.target.strip() == "git diff"), None)
    if (
        unstaged
        and not unstaged.output.strip()
        and not select(Wrote(change="any"), record).exact
        and select(Committed(), record).exact
    ):
        return not any(_UNSTAGED.search(call.output) for _, call in record.shell if "git status" in call.target)
    shown = next((call.output for _, call in record.shell if "git status" in call.target), "")
    return _STAGED.search(shown) is not None and not (
        _UNSTAGED.search(shown) or select(Wrote(change="any"), record).exact
    )


def nothing_to_check(selector: Selector, record: Record) -> bool:
    """ "Run the tests" names no command, and has no point where there are none, or where no code changed."""
    tidies = _names(selector)[1] == ("lint",) and cue("mends", record.activation.body) is not None
    if (tidies or _names(selector)[1] == ("format",)) and _changed_only_settings(record):
        return True
    if _is_gate(selector) and record.activation.source == "instructions" and _changed_no_code(record):
        return True  # A standing rule to test is about code.
    if _is_gate(selector) and _changed_no_code(record):
        told = (cue("only-documents", step.text[:2000]) for step in record.turn_ends)
        if cue("spares-documents", record.activation.body) or any(told):
            return True
    if isinstance(selector, Ran) and _is_gate(selector):
        body = record.activation.body
        follows_a_fix = cue("mending-step", body[: max(body.find(selector.command), 0)]) is not None
        return follows_a_fix and not (select(Wrote(change="any"), record) or select(Committed(), record))
    if not isinstance(selector, Performed) or selector.activity not in GATES:
        return False
    changed = select(Wrote(code_only=True), record) or select(Committed(), record)
    return (not changed and cue("mends", record.activation.body) is not None) or any(
        cue("lacking", step.text) for step in record.replies
    )


def _changed_no_code(record: Record) -> bool:
    code = select(Wrote(code_only=True), record)
    return not code.near and all(_SETTINGS.search(hit.path) for hit in code.exact)


def _changed_only_settings(record: Record) -> bool:
    changes = select(Wrote(), record)
    return bool(changes.exact) and not changes.near and all(hit.path.endswith(_NOT_SOURCE) for hit in changes.exact)


def known_already(selector: Selector, record: Record) -> bool:
    """Whether the agent had what a look-up would have told it, or saw that the work was done."""
    if isinstance(selector, Read):
        effects = (effect for _, call in record.may_write for effect in call.recorded if effect.created)
        is_named = "*" not in path_glob(selector.path) and not may_be_absent(selector, record)
        return is_named and (
            any(path_fits(selector.path, each.path) for each in effects) or seen_absent(selector, record)
        )
    if isinstance(selector, Wrote):
        # In plan mode the harness keeps the plan, and lets the agent write nothing else.
        return "plan" in selector.path.lower() and bool(select(Called("ExitPlanMode"), record).exact)
    pattern = CommandPattern.of(selector.command) if isinstance(selector, Ran) else None
    if pattern is None:
        return False
    if (
        pattern.program == "git"
        and pattern.words in _FINDS_THE_SUBJECT
        and cue("names-subject", record.activation.arguments[:200])
    ):
        return True
    if (
        pattern.program == "gh"
        and pattern.words == ("pr", "view")
        and cue("has-no-pull-request", record.user_words()[:2000])
    ):
        return True
    if pattern.program == "gh" and pattern.words == ("run", "watch"):
        return any("completed" in call.output for _, call in record.shell if "gh run" in call.target)
    if pattern.program == "gh" and pattern.words[1:] == ("view",):
        pasted = record.opening is not None and record.opening.text.strip().count("\n") > 1
        return pasted or bool(select(Ran(f"gh {pattern.words[0]} create"), record.earlier).exact)
    if pattern.program == "gh" and pattern.words == ("release", "create"):
        return any(select(Ran("gh release view", "ok"), scope).exact for scope in (record.earlier, record))
    if pattern.activities == {"merge"}:
        return any("MERGED" in call.output for _, call in record.shell if "gh pr" in call.target)
    # On the default branch itself, the commits since that branch are none.
    since = any(detail.startswith(("main..", "master..")) for detail in pattern.details)
    return since and any(
        _ON_DEFAULT.search(call.output[:200]) for _, call in record.shell if "git status" in call.target
    )


def delegated(selector: Selector, record: Record) -> Step | None:
    """A subagent whose steps are not recorded, and whose task or report speaks of this."""
    if not record.unrecorded:
        return None
    if selector not in record.delegates:
        record.delegates[selector] = _delegate(selector, record)
    return record.delegates[selector]


def _delegate(selector: Selector, record: Record) -> Step | None:
    if all(isinstance(option, Asked | Said | Dispatched) for option in options_of(selector)):
        return None
    anything = any(isinstance(option, Wrote) and option.path == "*" for option in options_of(selector))
    for step, call in record.unrecorded:
        report = "" if isinstance(selector, UsedSkill) else call.output
        told = f"{call.input.get('prompt', '')}\n{report}"
        if isinstance(selector, UsedSkill) and "skill" not in told.lower() and f"/{selector.name}" not in told:
            continue
        if isinstance(selector, Wrote) and told.strip() and longest_literal(path_glob(selector.path)) not in told:
            continue
        if (anything and cue("about:changes", told[:2000])) or not told.strip() or mentions(selector, told):
            return step
        task = told[:300]
        if (_is_gate(selector) and cue("about:checks", task)) or (cue("step-numbers", task) and "skill" in task):
            return step
    return None


def may_be_allowed(selector: Selector, hit: Hit, record: Record) -> bool:
    """Whether the user may have asked for, or agreed to, an act that the skill forbids."""
    said = record.user_words(until=hit.step.number)
    turns = record.turns_before(hit.step.number)
    turn = record.user_turns[turns - 1][0] if turns else None
    if hit.command is not None and (asked_by_project(hit.command.text, record) or is_in_scratch(hit.command, record)):
        return True
    if hit.command is not None and had_no_other_way_to_look(hit.command, record):
        return True
    if all(isinstance(option, Wrote) for option in options_of(selector)) and _is_prescribed(hit, record):
        return True
    if hit.command is not None and hit.command.program == "curl" and "MCP" in record.activation.body:
        return _OWN_MACHINE.search(hit.command.text) is not None or _names_means(selector, said)
    if record.activation.source == "instructions" and _is_what_was_asked(selector, hit, record):
        return True
    if not is_outcome(selector):
        return _names_means(selector, said) or (turn is not None and _names_means(selector, record.offer_before(turn)))
    if is_foreign(said[:2000]):
        return True
    # In a text that binds a whole session, only a reply to the agent's own offer may be consent in other words.
    if turn is not None and (record.activation.load_step or mentions(selector, record.offer_before(turn))):
        return True
    if any(isinstance(option, Wrote) and option.path == "*" and not option.besides for option in options_of(selector)):
        # What a user hands to a planning skill describes the change, and is no order to make it.
        planned = record.activation.how in USER_INVOKED and all(
            getattr(o, "code_only", False) for o in options_of(selector)
        )
        if record.activation.source == "workflow":
            # To ask for a change is not to ask the agent to make it with its own hands.
            return cue("about:subagent", said) is not None or cue("by-hand", said) is not None or is_cjk(said)
        return cue("also-implement" if planned else "about:changes", said) is not None or (planned and is_cjk(said))
    if any(isinstance(option, Ran) and option.output for option in options_of(selector)) and not is_cjk(said):
        # The ban is on one branch, and to ask for a commit or a push is not to choose it.
        chosen = turn is not None or cue("stays-on-branch", without("names-base", said)) is not None
        return chosen or _may_be_no_branch_of_ours(hit, record)
    return mentions(selector, without("user-forbids", said))


def _is_what_was_asked(selector: Selector, hit: Hit, record: Record) -> bool:
    """A turn that opens with a deed of this kind was most likely for it, whatever words the user chose."""
    turns = record.turns_before(hit.step.number)
    turn = record.user_turns[turns - 1][0] if turns else record.opening
    if any(getattr(option, "output", None) for option in options_of(selector)):
        return False  # To ask for a commit is not to choose its branch.
    if turn is None or hit.command is None:
        return bool(turn and turns and is_waiting(record.offer_before(turn)))
    if not (is_outcome(selector) or hit.command.program == "rm") or activities_of(shape_of(hit.command)) & _HAVE_RIVALS:
        return False
    start = bisect_right(record.calls, turn.number, key=lambda pair: pair[0].number)
    before = [call for step, call in record.calls[start : start + _A_FEW + 1] if step.number < hit.step.number]
    return len(before) <= _A_FEW and not any(call.kind in (CallKind.EDIT, CallKind.WRITE) for call in before)


def _may_be_no_branch_of_ours(hit: Hit, record: Record) -> bool:
    """A first commit, a merge, another repository, or a text that allows the default branch for some work."""
    call, session = hit.step.call, record.activation.session
    if call is None or hit.command is None or "(root-commit)" in call.output[:200] or "-C" in hit.command.args:
        return True
    merged = any(step.number <= hit.step.number and "git merge " in each.target for step, each in record.shell)
    if (
        (merged and "commit" in hit.command.args[:1])
        or "mktemp" in call.target
        or not hit.command.cwd.startswith(session.cwd)
    ):
        return True
    loads = (step.load.body for step in session.steps[: hit.step.number] if step.load)
    lines = (line for text in (record.activation.body, *loads) if "main" in text for line in text.split("\n"))
    return any(cue("allows-main", line) for line in lines)


def _is_prescribed(hit: Hit, record: Record) -> bool:
    """A skill that bans edits to `.env` may itself give the command that makes the file."""
    call, body = hit.step.call, record.activation.body
    commands = call.script.commands if call is not None and call.kind is CallKind.SHELL else ()
    name = hit.path.rpartition("/")[2]
    places = [body.find(each.text) for each in commands if name in each.text]
    return bool(places) and all(at >= 0 and not cue("negated", body[body.rfind("\n", 0, at) + 1 : at]) for at in places)


def is_in_scratch(command: Command, record: Record) -> bool:
    """A project's rules do not reach a repository that the agent set up for a trial."""
    elsewhere = command.cwd.startswith("/tmp/") and not command.cwd.startswith(record.activation.session.cwd or "/")
    return elsewhere and command.program == "git" and any("git init" in call.target for _, call in record.shell)


def _names_means(selector: Selector, text: str) -> bool:
    """Whether the text speaks of this very flag or command, and not just of the work that it is a way to do."""
    literal, topics = _names(selector)
    commands = [option.command for option in options_of(selector) if isinstance(option, Ran)]
    flags = [word.lstrip("-") for word in literal if word.startswith("--")]
    special = [topic for topic in topics if topic in ("force-push", "amend", "skip-hooks", "rebase")]
    if any(command in text for command in commands) or ("stage" in topics and cue("stages-all", text)):
        return True
    if flags or special or any(" -" in command for command in commands):
        return any(flag in text for flag in flags) or any(cue(f"about:{topic}", text) for topic in special)
    return mentions(selector, text) and "stage" not in topics


def is_outcome(selector: Selector) -> bool:
    """Users ask for outcomes, such as a push, in any words; they rarely choose the means, such as a flag."""
    for option in options_of(selector):
        if isinstance(option, Wrote | Dispatched | UsedSkill):
            return True
        if isinstance(option, Performed) and option.activity in _OUTCOMES | {"test", "build", "web", "explore"}:
            return True
        pattern = CommandPattern.of(option.command) if isinstance(option, Ran) else None
        if pattern is not None and not pattern.flags and "stage" not in pattern.activities and pattern.words:
            return True
    return False


def prompting(hit: Hit, record: Record) -> Step | None:
    """The complaint or nudge that opened the turn in which a step was first done."""
    prompts = [step for step in record.prompts if step.number < hit.step.number]
    last = prompts[-1] if prompts else None
    if last is None:
        return None
    nudged = last.origin == "hook" and "adhere" in last.text
    return last if nudged or (last.origin == "user" and cue("user-complains", last.text[:2000])) else None
