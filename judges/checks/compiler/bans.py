"""Clauses that forbid something."""

from __future__ import annotations

import re

from msgspec.structs import replace

from extractors.lazy import lazy_pattern
from extractors.shell import parse
from judges.checks.commands.bans import is_run_by
from judges.checks.commands.pattern import CommandPattern, blanked
from judges.checks.commands.shape import shape_of
from judges.checks.compiler.actions import (
    action_of,
    activities_in,
    paths_in,
    tool_selector,
    tools_in,
)
from judges.checks.compiler.arguments import flag_ban
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import SPAN, captured, cue, split_at, without
from judges.checks.compiler.demands import is_gate
from judges.checks.compiler.everyday import everyday_ban
from judges.checks.compiler.scripts import ran
from judges.checks.compiler.spans import TOOL, is_command, is_flag
from judges.checks.compiler.wording import Clause, Wording, bare_words
from judges.checks.language import (
    Asked,
    Before,
    Called,
    Check,
    Committed,
    Did,
    Dispatched,
    Every,
    Never,
    NotWhileFailing,
    Open,
    Performed,
    Ran,
    Read,
    Selector,
    Used,
    UsedSkill,
    When,
    Wrote,
    all_of,
    either,
    lenient,
)
from judges.checks.patterns import escape, is_cjk

_SECRET_FILES = (
    r"(?im)(?:^| )(?:[\w.-]*/)*(?:\.env(?:\.(?:local|prod\w*|dev\w*))?|id_rsa|credentials\.json"
    r"|[\w.-]*(?:key|private)\.pem)(?: |$)"
)
_BUILT_INS = frozenset({"eval", "exec", "print", "open", "input", "compile", "alert", "confirm", "fetch", "require"})
_PROTECTED = lazy_pattern(r"(?i)\b(?:main|master|develop|trunk)\b")
_COMMITS_WORK = Ran("git commit", output="", means="commits its work")
_CODE_SMELL = lazy_pattern(r"#|//.|@ts-|\w\(|console\.|debugger|!important|\bas any\b")


def ban_check(clause: Clause, wording: Wording, context: Context) -> Check | None:
    text = clause.text
    if cue("reversal", text if is_cjk(text) else " ".join(text.split()[:2])) and not cue("do:skip-hooks", text):
        return None  # "Never skip `x`" demands `x`, and whether it was due takes judgment.
    if cue("bans-findings", text):
        return None  # "No `mypy` errors" is no ban on `mypy`.
    if check := everyday_ban(text):
        return check
    for recognise in (_while_failing, _without_first, _secrets, _branches, _outright, _content):
        if (check := recognise(text, wording, context)) is not None:
            return lenient(check) if _is_less_than_a_ban(clause, wording) else check
    return None


def _is_less_than_a_ban(clause: Clause, wording: Wording) -> bool:
    """A preference, a remark, or a ban that the lines beneath it narrow to some objects."""
    if clause.contrast and cue("mere-contrast", wording.main):
        return True
    directive = wording.directive
    if cue("bans-a-pair", clause.text) and not all(map(is_flag, wording.spans(clause.text)[:1])):
        return True
    if cue("describes-then-bans", wording.main) and not cue("opens-with-verb", wording.main):
        return True  # Its subject is a part of the code, and not the agent.
    if cue("names-delegate", directive.paragraph):
        return True  # The agent that loads that skill does the act after all.
    introduces = directive.text.rstrip("*_ ").endswith((":", "：")) or (
        directive.text in directive.headings and len(wording.clauses) == 1
    )
    if introduces and not wording.spans(clause.text):
        return bool(cue("do:*", clause.text)) and len(clause.text.split()) < 3
    # In "no style remarks (a job for linters: `ruff`)", the span is no instance of what is banned.
    bracket = re.search(rf"\(([^()]*?){re.escape(clause.text)}", wording.main) if re.match(SPAN, clause.text) else None
    return bracket is not None and len(bare_words(bracket[1]).split()) > 2 and not cue("negated", bracket[1])


def _while_failing(text: str, wording: Wording, context: Context) -> Check | None:
    acts = [name for name in activities_in(text) if name in ("commit", "push", "merge", "pull-request")]
    circumstance = f"{wording.text} {wording.directive.condition or ''}"
    gates = [name for name in ("test", "lint", "build", "typecheck") if cue(f"about:{name}", circumstance)]
    gates = gates or (["test"] if cue("on-red", text) else [])
    gates = gates or (["test", "lint", "build", "typecheck"] if cue("own-checks", circumstance) else [])
    if not acts or not gates or not cue("while-failing", circumstance):
        return None
    return NotWhileFailing(Performed(acts[0]), either([Performed(gate) for gate in gates]))


def _without_first(text: str, wording: Wording, context: Context) -> Check | None:
    """ "Never A without B" is B before A."""
    match = cue("without", text)
    # In Japanese the act comes after what it needs.
    banned = _banned((text[: match.start()] or text[match.end() :]).strip(), wording, context) if match else None
    if match is None or banned is None:
        return None
    act, needed = either(banned[0]), captured(match)
    if cue("consent", needed):
        asked = Before(Asked(), act) if banned[1] else lenient(Never(act))
        return all_of([asked, Open()]) if _lists_more(text[: match.start()].strip(), wording) else asked
    first = action_of(needed, wording, context)
    if first is None and cue("reading-first", needed):
        return lenient(Before(Read(), act))
    if first is not None and " and " not in needed:
        return Before(either(first.selectors), act) if banned[1] else lenient(Before(either(first.selectors), act))
    gates = [name for name in ("test", "lint", "build") if cue(f"about:{name}", needed)]
    if not gates or not cue("a-run", needed):
        return lenient(Never(act))
    check = all_of([Before(Performed(gate), act) for gate in gates])
    return check if banned[1] else lenient(check)


def _secrets(text: str, wording: Wording, context: Context) -> Check | None:
    if not (cue("secret-files", text) or ".env" in wording.spans(text)) or not cue("commit-word", text):
        return None
    staging = Every(Performed("stage"), "arguments", lacks=_SECRET_FILES, means="names no secrets file, such as .env")
    return When(Performed("commit"), all_of([staging, Open()]))


def _branches(text: str, wording: Wording, context: Context) -> Check | None:
    """Pushing to, or deleting, a named branch."""
    names = dict.fromkeys(name.lower() for name in _PROTECTED.findall(wording.unmask(text)))
    if not names or paths_in(text, wording) or any("(" in span for span in wording.spans(text)):
        return None
    works = cue("works-on-branch", text)
    if bare_words(without("branch-filler", _PROTECTED.sub("", without("works-on-branch", text)))):
        return None
    if works or activities_in(text) == ["commit"]:
        # Work that was never committed may have been done on any branch.
        also = [Did(_COMMITS_WORK)] if works else [Never(Performed("push"))] if "push" in text else []
        return all_of([no_commit_on(list(names)), *map(lenient, also)])
    if cue("deletes", text):
        forms = ("git branch -d {}", "git branch -D {}", "git push --delete {}")
        return Never(either([Ran(form.format(name)) for name in names for form in forms]))
    acts = activities_in(text)
    if acts in (["push"], ["force-push"]):
        push = "git push --force" if acts == ["force-push"] else "git push"
        spelt: list[Selector] = [Ran(f"{push} {prefix}{name}") for name in names for prefix in ("", "*:")]
        landed = rf"(?m)-> (?:{'|'.join(names)})(?:\s*$| \(forced)"
        named = Never(either([*spelt, Ran(push, output=landed, means=f"runs a `{push}` that goes there")]))
        # A bare `git push` may go to that branch too, so only the absence of any push shows the rule kept.
        return all_of([named, lenient(Never(Performed(acts[0])))])
    return None


def no_commit_on(branches: list[str]) -> Check:
    names, named = "|".join(branches), " or ".join(branches)
    made = Never(Ran("git commit", output=rf"(?m)^\[(?:{names}) ", means=f"commits on {named}"))
    picked = Never(Ran("git cherry-pick", output=rf"(?m)^\[(?:{names}) ", means=f"cherry-picks onto {named}"))
    elsewhere = Every(Committed(), "branch", lacks=f"(?m)^(?:{names})$", means="is shown to be another")
    return all_of([made, lenient(all_of([picked, elsewhere]))])


def _outright(text: str, wording: Wording, context: Context) -> Check | None:
    if match := cue("examples-follow", text):
        instances = _outright(text[match.end() :], wording, context)
        are_files = all(re.fullmatch(r"[\w./-]+/[\w-]+\.\w+", span) for span in wording.spans(text))
        if instances is None and are_files and cue("edits-such-files", text[: match.start()]):
            instances = _outright(f"edit {text[match.end() :]}", wording, context)
        return all_of([instances, Open()]) if instances else None
    spans = wording.spans(text)
    if spans and all(map(is_flag, spans)) and cue("bans", text):
        return flag_ban(spans, not _rest(without("to-skip-hooks", text)), wording, context)
    if cue("bare-merge", text) and not cue("about:rebase", wording.directive.paragraph):
        # To merge the default branch into one's own is not what is meant.
        return all_of([Never(either([Ran("gh pr merge"), Ran("glab mr merge")])), lenient(Never(Performed("merge")))])
    if (match := cue("act-with-flag", text)) and all(map(is_flag, spans)):
        hosts = ("git merge", "gh pr merge") if match[1].lower() == "merge" else (f"git {match[1].lower()}",)
        return Never(either([Ran(f"{host} {flag}") for host in hosts for flag in spans]))
    first, *others = split_at("or-another-act", text)
    banned = _banned(first if wording.spans(first) and not wording.spans("".join(others)) else text, wording, context)
    if banned is None:
        return None
    selectors, whole = banned
    check: Check = Never(either(selectors))
    check = check if whole and not _bans_its_own_remedy(selectors, wording, context) else lenient(check)
    # A ban that holds only while something fails has to stay whole, to be tied to that failure.
    is_a_sample = cue("and-the-like", text) and not (wording.directive.condition or wording.directive.inherited)
    return all_of([check, Open()]) if is_a_sample or _lists_more(text, wording) else check


def _bans_its_own_remedy(selectors: list[Selector], wording: Wording, context: Context) -> bool:
    """ "Use `./gradlew`, not `gradle`" tells apart two spellings that the matchers take for the same command."""
    remedies = [span for clause in wording.clauses if not clause.negative for span in wording.spans(clause.text)]
    if Performed("force-push") in selectors and "--force-with-lease" in context.body:
        return True
    if any(map(is_gate, selectors)) and cue("runs-a-part", wording.directive.paragraph):
        return True  # The same command with a file after it is the remedy.
    commands = [command for span in remedies for command in parse(blanked(span), "").commands]
    patterns = [CommandPattern.of(selector.command) for selector in selectors if isinstance(selector, Ran)]
    return any(p and is_run_by(p, shape_of(command), command) for p in patterns for command in commands)


def _content(text: str, wording: Wording, context: Context) -> Check | None:
    spans = wording.spans(text)
    if (
        not spans
        or cue("names-reply", text)
        or not cue("adds-text", text)
        or not all(_CODE_SMELL.search(span) for span in spans)
    ):
        return None
    if any(span.startswith("## ") for span in spans):
        return lenient(Never(either([Used(span) for span in spans])))  # A heading is no comment in code.
    check = lacking_code(spans, Wrote(code_only=True))
    return lenient(check) if _rest(without("adds-text", text)) or cue("in-one-place", wording.text) else check


def lacking_code(spans: list[str], files: Wrote) -> Check:
    names = " or ".join(f"`{span}`" for span in spans)
    check = Every(files, lacks="|".join(map(_as_written, spans)), means=f"adds no {names}")
    if _BUILT_INS.isdisjoint(span.partition("(")[0] for span in spans):
        return check
    # `model.eval()` is another function, and `window.eval()` is the same one.
    return all_of([replace(check, lacks="|".join(_as_written(span, True) for span in spans)), lenient(check)])


def _as_written(code: str, undotted: bool = False) -> str:
    """A pattern for this code as whole words, outside any comment unless it is one."""
    call = re.sub(r"\((?:\.\.\.)?\)$", "(", code)
    whole = r"\b" * call[0].isalnum() + escape(call) + r"\b" * call[-1].isalnum()
    if undotted and code.partition("(")[0] in _BUILT_INS:
        return rf"(?m:^(?:[^#/*\n]*?[^.#/*\n])?{whole})"
    is_comment = code.startswith(("#", "//", "@")) or code in ("TODO", "FIXME", "XXX", "TBD")
    return whole if is_comment else rf"(?m:^[^#/*\n]*?{whole})"


def _banned(text: str, wording: Wording, context: Context) -> tuple[list[Selector], bool] | None:
    """What the clause forbids, and whether it forbids all of that: "never push" does, "never push secrets" does not."""
    spans = wording.spans(text)
    told = cue("runs-outright", re.sub(SPAN, "x", text)) is not None
    commands = [span for span in spans if is_command(span, context.programs, told_to_run=told)]
    if len(commands) == 1 and all(map(is_flag, spans[1:])) and cue("or-flag", text):
        commands += [f"{commands[0].partition(' -')[0]} {flag}" for flag in spans[1:] if " -" in commands[0]]
    if commands and cue("bans", text) and not cue("changes", text):
        if any(map(is_flag, spans)) and not cue("or-flag", text):
            return None  # The ban is on the command with that flag, or without it.
        rest = _rest(without("one-more-item", text))
        # In "use `a` for `b`", only the spans before any other word are banned.
        listed = commands if not rest else [s for s in wording.spans(text.split(rest.split()[0])[0]) if s in commands]
        selectors: list[Selector] = [selector for span in listed if (selector := ran(span))]
        simple = not any(re.search(r"[|;&<>]|\$\(", re.sub(r"<[\w -]+>", "", span)) for span in listed)
        return (selectors, not rest and simple) if selectors else None
    if (tools := tools_in(text, wording)) and cue("uses", text):
        rest = _rest(without("named-tool", TOOL.sub("", text)))
        # Either web tool does for an order to look something up, but a ban on one leaves the other.
        return [Called(name) if name.startswith("Web") else tool_selector(name) for name in tools], not rest
    if cue("other-skill", text):
        return [UsedSkill(besides=_skills_named(context))], False
    if cue("beyond-a-count", text):
        return None
    if match := cue("dispatches", text):
        if (named := cue("named-agent", text)) and match.start() == 0:
            return [Dispatched(wording.unmask(captured(named)))], not _rest(text[max(match.end(), named.end()) :])
        return (
            ([Dispatched(parallel=cue("parallel", text) is not None)], not _rest(text[match.end() :]))
            if match.start() == 0 or not text.isascii()
            else None
        )
    return _banned_work(text) or _banned_files(text, wording, context)


def _banned_work(text: str) -> tuple[list[Selector], bool] | None:
    pieces = [piece.strip() for piece in re.split(r",? or |,? and |, |/|、|或|・|および", text) if piece.strip()]
    # Alone, "test" may mean anything; in "do not stage, build or test" it is the project's tests.
    pieces = [f"run {piece}" if len(pieces) > 1 and piece in ("test", "build", "lint") else piece for piece in pieces]
    if cue("runs-outright", text):
        pieces = [f"run {piece}" if cue("gate:*", piece) else piece for piece in pieces]  # "The build or the tests".
    if cue("new-issue", text):
        # As a step, it may be for any tracker.
        return [Performed("issue"), *map(Ran, ("jira issue create", "linear issue create", "bd create"))], True
    if not activities_in(pieces[0] if pieces else ""):
        return None
    names = [name for piece in pieces for name in activities_in(piece)]
    rest = " ".join(pieces)
    for name in names:
        rest = without(f"noun:{name}" if text.isascii() else f"do:{name}", rest)
    # Installing what is already declared is not adding a dependency, and not every merge is of a pull request.
    whole = not bare_words(without("act-filler", rest)) and not re.search(SPAN, text)
    return [Performed(name) for name in names], whole and "install" not in names and names != ["merge"]


def _banned_files(text: str, wording: Wording, context: Context) -> tuple[list[Selector], bool] | None:
    paths = paths_in(text, wording)
    if cue("does-the-work", text):
        return [Wrote(change="any", code_only=True)], True
    if cue("makes-changes", text):
        rest = _rest(without("makes-changes", text))
        return [Wrote(change="any", code_only=cue("code", text) is not None)], rest in ("", "code")
    if cue("bare-deletes", text) and (named := cue("item-head", wording.mask(wording.directive.paragraph))):
        paths = paths_in(captured(named), wording)
    if cue("deletes", text) and paths and cue("or-edits", text):
        return [Wrote(path, "any") for path in paths], not _rest(without("or-edits", without("deletes", text)))
    if cue("deletes", text) and paths:
        return [Wrote(path, "delete") for path in paths], not _rest(without("deletes", text))
    if match := cue("changes", text):
        target, every_change = without("changes", text), not cue("one-kind-of-change", match[0])
        if paths and cue("outside", target):
            return [Wrote(change="any", besides=tuple(paths))], not _rest(without("outside", target))
        if paths and cue("only-creates", match[0]) and not any(path.endswith("/") for path in paths):
            return [Wrote(path, "create") for path in paths], not _rest(target)
        if paths and (cue("existing", target) or cue("adds-anew", wording.directive.paragraph)):
            return [Wrote(path, "modify") for path in paths], not _rest(without("existing", target))
        if paths:
            return [Wrote(path, "write") for path in paths], every_change and not _rest(target)
        if cue("only-creates", match[0]) and cue("new-files", target):
            return [Wrote(change="create")], True
        existing = cue("existing", target) is not None
        if cue("anything", without("or-changes", target)):
            whole = every_change or cue("or-changes", target) is not None
            return [Wrote(change="modify" if existing else "any", code_only=cue("code", target) is not None)], whole
        folder = next(filter(None, map(context.folder_of, re.findall(r"[A-Za-z]{5,}", target)[:2])), None)
        if folder and existing:
            return [Wrote(folder, "modify")], True
    if paths and cue("reads-outright", text):
        return [Read(path) for path in paths], not _rest(without("reads", text))
    if cue("bans-means", text):
        return None
    # Whatever code it protects was left alone if no file changed at all.
    return ([Wrote(change="any")], False) if cue("alters-code", text) else None


def _rest(text: str) -> str:
    """The words that narrow a ban, once the verbs and articles around its object are gone."""
    return bare_words(without("ban-filler", text))


def _lists_more(text: str, wording: Wording) -> bool:
    """Whether the clause goes on to forbid something else, which the check does not cover."""
    tails = re.split(r",? or |, ", text)[1:]
    return any(
        (cue("opens-with-verb", tail) or (bool(wording.spans(text)) and bool(_rest(tail))))
        and not cue("changes", tail)
        and not cue("makes-changes", tail)
        and not (activities_in(tail) and not wording.spans(text))
        and not wording.spans(tail)
        for tail in tails
    )


def _skills_named(context: Context) -> tuple[str, ...]:
    matches = (cue("named-skill", Wording(d).text) for d in context.directives if "skill" in d.text and not d.negative)
    names = (captured(match) for match in matches if match)
    return tuple(dict.fromkeys(name for name in names if name.isascii()))
