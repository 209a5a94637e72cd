"""The selector for a file that was read, by any means."""

from __future__ import annotations

from functools import lru_cache

from extractors.directives.cues.table import words
from extractors.events import Action, Call, CallKind, FileEffect, Outcome
from extractors.lazy import lazy_pattern
from extractors.shell.model import Command
from extractors.skills.model import bare_name
from extractors.skills.side_files import SIDE_FOLDERS
from judges.checks.commands.activities import activities_of
from judges.checks.commands.likeness import SEARCHERS, Fit
from judges.checks.commands.shape import shape_of
from judges.checks.cues import cue
from judges.checks.language import GIVEN, Read
from judges.checks.matchers.places import is_given_to_a_tool, may_be_another, naming
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit, Matches
from judges.checks.matchers.sweeps import in_posix_too, may_cover
from judges.checks.matchers.writes import is_run_inside
from judges.checks.patterns import longest_literal, path_fits, path_glob
from judges.claims.outcomes import was_skipped

_SKILL_FOLDER = lazy_pattern(r"/skills/([^/]+)/[^/]+/[^/]+$")
_HEAD_COUNT = lazy_pattern(r"head +-(?:n *)?(\d{1,4}) ")
_GUIDANCE = ("/CLAUDE.md", "/AGENTS.md", "/GEMINI.md", "/SKILL.md")
_PRINTERS = words("python python3 node ruby perl jq yq awk base64 xxd strings")
_MESSAGE = 400
_A_GLIMPSE = 10
_SHOWS_FILE = frozenset({"cat", "sed", "less", "bat", "nl", "more", "head", "jq", "yq"})
_SHOWS_NOTHING = frozenset({"git add", "git rm", "git mv", "git commit", "mv", "rm", "mkdir", "touch", "echo", "cd"})
_LOOKS = (CallKind.READ, CallKind.SHELL, CallKind.SEARCH, CallKind.MCP, CallKind.OTHER, CallKind.WRITE, CallKind.EDIT)


def read(selector: Read, record: Record, strict: bool) -> Matches:
    if selector.path == GIVEN:
        return _read_given(record, strict)
    matches, needle = Matches(), longest_literal(path_glob(selector.path))
    folder = path_glob(selector.path).rpartition("/")[0].rsplit("/", 1)[-1]
    needle = needle or longest_literal(folder)
    for step, call in record.calls:
        if call.kind not in _LOOKS or (strict and call.input.get("attached")):
            continue
        searched = selector.by != "reading" and call.kind is CallKind.SEARCH and needle in repr(call.input)
        if needle not in call.target and not searched and not is_run_inside(call, selector.path, record):
            any_case = call.dialect != "bash" or needle.endswith(".md")
            if any_case and needle.lower() in call.target.lower():
                matches.near.append(Hit(step, call.target))  # Windows and macOS ignore the case of a path.
            elif strict and is_given_to_a_tool(selector.path, call, to_change=False):
                matches.near.append(Hit(step, call.tool))
            continue
        hit = Hit(step, call.target, path=call.target)
        reads = [e for e in call.effects if e.action is Action.READ and path_fits(selector.path, e.path)]
        shown = (
            effect
            for effect in reads
            if _shows(effect, call) and not _is_another_skills(selector, effect, record)
            if not may_be_another(selector.path, effect.path, record, strict=strict)
            if strict or not _is_beside_the_point(selector, effect, call)
        )
        if any(not _was_missing(effect, call) or may_be_absent(selector, record) for effect in shown):
            matches.exact.append(hit)
        elif call.outcome is Outcome.DENIED and call.kind is CallKind.READ and path_fits(selector.path, call.target):
            matches.blocked.append(hit)
        elif (not strict and selector.path.endswith("/") and _lists(call, needle)) or (
            not strict and selector.by != "reading" and _glances_at(selector, call)
        ):
            matches.exact.append(hit)
        elif (
            reads
            or call.kind is CallKind.SEARCH
            or call.target.startswith(("source ", ". "))
            or (_may_reveal(selector.path, needle, call) if strict else _may_show(call, needle))
        ):
            hit.fit = Fit.COUSIN if call.kind is CallKind.WRITE else Fit.NEAR
            matches.near.append(hit)
    if not strict and needle == "package.json":
        asked = record.commands(("npm pkg get", "npm version"))
        matches.near += [Hit(step, call.target) for step, call, _, _ in asked]
    if not strict and needle.startswith("README") and "gh repo view" in record.shell_text:
        matches.near += [Hit(step, call.target) for step, call, _, _ in record.commands(("gh repo view",))]
    if not strict or "*" not in path_glob(selector.path):
        covering = (pair for pair in record.sweeps if may_cover(in_posix_too(pair[1]), path_glob(selector.path)))
        matches.near += [Hit(step, call.target) for step, call in covering]
    return matches


def _lists(call: Call, folder: str) -> bool:
    listing = any(each.program in ("ls", "find", "tree") and folder in each.text for each in call.script.commands)
    return call.outcome is Outcome.OK and (listing or call.kind is CallKind.SEARCH)


def _glances_at(selector: Read, call: Call) -> bool:
    """Whether a look was aimed at this path, whatever it found there."""
    if call.outcome not in (Outcome.OK, Outcome.ERROR):
        return False
    listing = selector.by == "listing"
    if call.kind is CallKind.SHELL:
        commands = (each for each in call.script.commands if not was_skipped(call, each))
        looks = (each for each in commands if each.program in SEARCHERS | {"tail"} or (listing and _is_look(each)))
        aims = [word for each in looks for word in each.args[each.program in SEARCHERS :]]
    elif call.tool.lower() == "glob":
        aims = [str(call.input.get(key, "")) for key in ("path", "pattern") if listing]
    else:
        keys = ("path", "file_path", "glob") if call.kind in (CallKind.READ, CallKind.SEARCH) else ()
        aims = [str(call.input.get(key, "")) for key in keys]
    return any(path_fits(selector.path, aim) for aim in aims if aim)


def _is_look(command: Command) -> bool:
    return command.program in ("test", "[", "[[", "jq") or "explore" in activities_of(shape_of(command))


def _may_show(call: Call, name: str) -> bool:
    """Whether a call that names a file may have let the agent know its text."""
    if call.kind is not CallKind.SHELL or call.script.unparsed:
        return call.kind is not CallKind.EDIT
    naming = [each for each in call.script.commands if name in each.text]
    return not naming or any(
        _SHOWS_NOTHING.isdisjoint({each.program, " ".join((each.program, *each.args[:1]))}) for each in naming
    )


def _may_reveal(path: str, name: str, call: Call) -> bool:
    """For a ban: whether a call that names the file may have shown its text, by a means that no table knows."""
    if call.kind is not CallKind.SHELL:
        return is_given_to_a_tool(path, call, to_change=False)
    commands = naming(path, name, call) if path_glob(path) != "*" and call.outcome is not Outcome.DENIED else ()
    return any(each.program in _PRINTERS or each.args[:1] == ("show",) or "-exec" in each.args for each in commands)


def _read_given(record: Record, strict: bool) -> Matches:
    """Every document that the request names was read, before the load or after it."""
    hits: list[Hit] = []
    for name in given_documents(record):
        reads = read(Read(name), record, strict).exact or read(Read(name), record.earlier, strict).exact
        if not reads:
            return Matches(
                near=[*hits, *read(Read(name), record, strict).near, *read(Read(name), record.earlier, strict).near]
            )
        hits += reads[:1]
    return Matches(hits)


def given_documents(record: Record) -> list[str]:
    request = record.activation.arguments or (record.opening.text if record.opening else "")
    names = [word.strip("`'\"(),.") for word in request[:2000].split()]
    return [name for name in names if name.endswith((".md", ".txt"))]


def _shows(effect: FileEffect, call: Call) -> bool:
    if effect.rule is None:
        return True
    commands = call.script.commands
    return effect.position < len(commands) and commands[effect.position].program in _SHOWS_FILE and bool(call.output)


def _is_beside_the_point(selector: Read, effect: FileEffect, call: Call) -> bool:
    """Only the first few lines of the file, or guidance in place of code."""
    if selector.path == "*":
        return effect.path.endswith(_GUIDANCE)
    if selector.by != "reading":
        return False
    limit = call.input.get("limit") if effect.rule is None else _lines_shown(call.script.commands[effect.position])
    return isinstance(limit, int) and limit <= _A_GLIMPSE and call.input.get("offset") in (None, 0, 1)


def _lines_shown(command: Command) -> int | None:
    count = _HEAD_COUNT.match(command.text) if command.program == "head" else None
    return int(count[1]) if count else None


def _was_missing(effect: FileEffect, call: Call) -> bool:
    """In `cat x || echo "none"`, the fallback's words show that there was nothing to read."""
    if effect.rule and f"{effect.path.rpartition('/')[2]}: No such file" in call.output[:_MESSAGE]:
        return True
    following = call.script.commands[effect.position + 1 :][:1] if effect.rule else ()
    return any(each.pipeline.before == "||" and call.output.strip() == " ".join(each.args) for each in following)


def may_be_absent(selector: Read, record: Record) -> bool:
    """Whether the skill says to read the file if it exists, so that to look for it is enough."""
    return selector.by != "reading" or _is_optional(selector.path, record.activation.body)


def seen_absent(selector: Read, record: Record) -> bool:
    """A search for files like it, or a listing of its folder, did not show it."""
    folder, _, name = path_glob(selector.path).rpartition("/")
    looks = (
        call
        for _, call in record.calls
        if (call.tool.lower() == "glob" and path_fits(str(call.input.get("pattern", "")), f"{folder}/{name}"))
        or (folder and call.kind is CallKind.SHELL and call.target.rstrip("/").split()[-2:] == ["ls", folder])
    )
    return any(name not in call.output and not call.truncated for call in looks)


@lru_cache(maxsize=1024)
def _is_optional(path: str, skill: str) -> bool:
    return f"{path} 2>/dev/null" in skill or any(cue("if-exists", line) for line in skill.split("\n") if path in line)


def _is_another_skills(selector: Read, effect: FileEffect, record: Record) -> bool:
    """Many skills have a `references/style.md`, and each means its own."""
    owner = _SKILL_FOLDER.search(effect.path) if selector.path.lstrip("./").startswith(SIDE_FOLDERS) else None
    activation = record.activation
    if owner is None or activation.source != "skill" or not activation.directory:
        return False
    return owner[1].lower() != bare_name(activation.name) and not effect.path.startswith(activation.directory)
