"""The selector for a file that was changed, by any means."""

from __future__ import annotations

from bisect import bisect_right
from functools import lru_cache

from extractors.directives.cues.table import words
from extractors.events import Action, Call, CallKind, FileEffect, Outcome, Step
from extractors.lazy import lazy_pattern
from extractors.shell.model import Command
from judges.checks.commands.activities import TASK_RUNNERS, activities_of
from judges.checks.commands.likeness import SEARCHERS, Fit
from judges.checks.commands.shape import Shape, shape_of
from judges.checks.commands.vocabulary import PACKAGE_RUNNERS
from judges.checks.language import TEMPORARY, TEST_GLOBS, Wrote
from judges.checks.matchers.places import generators, is_given_to_a_tool, may_be_another, naming
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit, Matches
from judges.checks.matchers.strangers import TRANSPARENT
from judges.checks.patterns import TEMPORARY_PATH, longest_literal, path_fits, path_glob

_SCRATCH = lazy_pattern(
    r"^(?:/private)?/(?:tmp|var/folders|dev)/|/(?:\.claude/plans|\.claude/projects|\.copilot|\.cache|__pycache__|node_modules|scratch|tmp|temp)/|\.(?:log|tmp|out|bak|orig)$"
    r"|/AppData/Local/Temp/|[$*]"
)
_LITTER = lazy_pattern(r"/(?:\.DS_Store|__MACOSX|__pycache__)/?$")
_DESIGN = lazy_pattern(r"/(?:docs?|plans?|specs|designs?)/|\.(?:mmd|puml|svg|gitignore)$|/(?:openapi|mkdocs)\.\w+$")
_SOURCE = lazy_pattern(
    r"\.(?:py|[cm]?[jt]sx?|go|rs|rb|java|kts?|swift|dart|[ch](?:pp|c)?|cs|php|scala|exs?|lua|sh|sql|vue|svelte|s?css|tf)$"
)
_INSTRUCTIONS = ("CLAUDE.md", "AGENTS.md", "GEMINI.md")
_CHANGELOGS = lazy_pattern(
    r"(?i)/(?:\.?changes|history|news|release[_-]?notes|whatsnew)(?:\.(?:md|mdx|rst|txt))?$"
    r"|/(?:\.?change(?:s|sets?|logs?)|changelog\.d|news|newsfragments|release-?notes)/"
)
_TEST_CASE = lazy_pattern(
    r"\b(?:def test|func Test|fn test)|\b(?:it|test)(?:\.each)?[( ]\W|#\[(?:\w+::)?test|@Test|\[Fact"
)
_CHANGES_PACKAGES = words("add get require uninstall remove update")
_NO_TEST = lazy_pattern(r"\.(?:log|out|txt|xml|json|ya?ml|html|csv|md|png|db|o|pyc|class|exe|tmp|bak|orig|rej|swp)$")
_BUMPS = lazy_pattern(r"\b(?:bump\w*|(?:lerna|changeset|standard)[ -]version|release-it)\b")
_PICTURES = (".png", ".jpg", ".gif", ".webp", ".pdf")
_RESTORES = lazy_pattern(r"git (?:restore|checkout(?: HEAD)? --) [^;&|>]*$")
_NOTES = (".md", ".mdx", ".txt", ".rst")
_MANIFESTS = lazy_pattern(
    r"(?:package(?:-lock)?\.json|pyproject\.toml|Cargo\.toml|go\.mod|go\.sum|Gemfile|requirements.*|lock.*)$"
)
_DOWNLOADS_OR_EDITS = words("curl wget awk yq tar unzip")
_WRITING_FLAG = lazy_pattern(r"-\w*[oOiCd]\w?|--(?:output|in-?place|directory)")
_EDITORS = words("sd ed ex trash sponge truncate shred")
_INLINE_CODE = words("-c -e")
_CHANGES_IN_CODE = lazy_pattern(r"(?i)write|remove|unlink|rmtree|rmsync|rename|dump(?!s)")
_EDITS_EACH = lazy_pattern(r"(?:-exec|xargs) [^|;]{0,40}\b(?:sed -i|perl -\w*i|rm )| -delete\b")
_KNOWN = TRANSPARENT | TASK_RUNNERS
_EDITS = (CallKind.WRITE, CallKind.EDIT)
_CHANGES = {
    "any": (Action.WRITE, Action.DELETE, Action.MOVE),
    "write": (Action.WRITE,),
    "modify": (Action.WRITE, Action.DELETE, Action.MOVE),
    "create": (Action.WRITE,),
    "delete": (Action.DELETE,),
}


def is_run_inside(call: Call, folder: str, record: Record) -> bool:
    """A line that is run in one of the project's folders need not name it."""
    root = record.activation.session.cwd
    if call.cwd == root or call.kind is not CallKind.SHELL or not folder.endswith("/"):
        return False
    return call.cwd.startswith(root) and path_fits(folder, call.cwd[len(root) :].replace("\\", "/"))


def _may_change(call: Call, name: str) -> bool:
    """Whether a line that names a file may have changed it in a way that its parsed effects do not show."""
    naming = [shape_of(each) for each in call.script.commands if name in each.text]
    return not naming or any(shape.program != "git" and "explore" not in activities_of(shape) for shape in naming)


def wrote(selector: Wrote, record: Record, strict: bool) -> Matches:
    if selector.path == TEMPORARY:
        return _wrote_temporary(record)
    matches, glob = Matches(), path_glob(selector.path)
    needle = longest_literal(glob)
    created: set[str] = set()
    if strict and selector == Wrote(change="any"):
        # To add a package changes the manifest.
        installs = (each for each in record.commands(("install ", " add ")) if each[3].program in PACKAGE_RUNNERS)
        matches.near += [Hit(step, call.target) for step, call, _, shape in installs if shape.operands[1:]]
    if _MANIFESTS.search(glob):
        # Package managers edit these without naming them.
        managers = (each for each in record.commands() if _may_manage(each[2], each[3]))
        any_run = not strict or "lock" in glob
        matches.near += [Hit(step, call.target) for step, call, _, shape in managers if any_run or _adds(shape)]
    if not strict and "*" not in glob and len(needle) > 4:
        # A search of the file may have shown that what was to be added is there already.
        searches = (
            each for each in record.commands((needle,)) if each[3].program in SEARCHERS and needle in each[2].text
        )
        matches.near += [Hit(step, command.text, fit=Fit.COUSIN) for step, call, command, _ in searches if call.output]
    if not strict and glob.endswith("/") and len(needle) > 2:
        matches.near += _sent_there(needle, record)
    if glob != "*" and len(needle) > 2:
        matches.near += _unseen_changes(selector, needle, record, strict)
    for step, call in record.may_write:
        edits = call.kind in _EDITS
        if edits and call.outcome is not Outcome.OK:
            if (
                path_fits(selector.path, call.target)
                and selector.change != "delete"
                and not _is_spared(selector, call.target)
            ):
                attempt = Hit(step, f"{call.tool} {call.target}", path=call.target)
                blocked = (
                    call.outcome is Outcome.DENIED
                    and selector.change not in ("modify", "create")
                    and not _is_scratch(call.target, record)
                )
                if blocked or not strict:
                    (matches.blocked if blocked else matches.near).append(attempt)
            continue
        if not (edits or call.recorded or needle in call.target or is_run_inside(call, selector.path, record)):
            continue
        for effect in call.effects:
            _file(matches, selector, step, call, effect, record, created, strict)
        if (
            not strict
            and glob != "*"
            and not edits
            and len(needle) > 4
            and needle in call.target
            and _may_change(call, needle)
        ):
            matches.near.append(Hit(step, call.target))
    if not strict and not matches and glob != "*":
        matches.near += generators(selector.path, record)
    return matches


def _sent_there(folder: str, record: Record) -> list[Hit]:
    """A program that was told where to put its output."""
    runs = (each for each in record.commands((folder,)) if each[3].program not in TRANSPARENT)
    return [
        Hit(step, command.text, fit=Fit.COUSIN)
        for step, _, command, shape in runs
        if any(f"{folder}/" in value for _, value in shape.values)
        or ("explore" not in activities_of(shape) and command.cwd.endswith(folder) and "-o" in shape.flags)
    ]


def _may_manage(command: Command, shape: Shape) -> bool:
    is_known = shape.program in TASK_RUNNERS
    return is_known or (shape.program not in TRANSPARENT and _BUMPS.search(command.text) is not None)


def _adds(shape: Shape) -> bool:
    is_adding = shape.verb in _CHANGES_PACKAGES or (shape.verb == "install" and shape.program in PACKAGE_RUNNERS)
    return is_adding and shape.program != "pip" and (len(shape.operands) > 1 or shape.verb == "update")


def _unseen_changes(selector: Wrote, name: str, record: Record, strict: bool) -> list[Hit]:
    """Tools and programs that were given the file, and whose effects no table knows."""
    tools = (pair for pair in record.foreign if is_given_to_a_tool(selector.path, pair[1], to_change=True))
    hits = [Hit(step, f"{call.tool} {call.target}".strip()) for step, call in tools]
    for step, call in record.shell if name in record.shell_text else ():
        if name in call.target and call.outcome is not Outcome.DENIED:
            # After a `cd`, or behind a variable, only the file's own name shows.
            commands = naming(selector.path if strict else selector.path.rpartition("/")[2] or name, name, call)
            if _EDITS_EACH.search(call.target) or any(_may_edit(each, name, strict) for each in commands):
                hits.append(Hit(step, call.target))
    return hits


def _may_edit(command: Command, name: str, strict: bool) -> bool:
    if name in command.path or command.stage:
        return False
    if command.program in _DOWNLOADS_OR_EDITS:
        unpacks = not strict and command.program in ("tar", "unzip")
        return unpacks or any(_WRITING_FLAG.fullmatch(word) for word in command.args)
    if strict and _INLINE_CODE.isdisjoint(command.args):
        return command.program in _EDITORS
    if strict:
        return _CHANGES_IN_CODE.search(command.text) is not None
    is_stranger = command.program not in _KNOWN and not activities_of(shape_of(command))
    return is_stranger and "." in name[1:]  # It may be an editor for that kind of file.


def _wrote_temporary(record: Record) -> Matches:
    """A file anywhere else may have served as one."""
    matches = Matches()
    for step, call in record.may_write:
        for effect in call.effects:
            if effect.action in (Action.WRITE, Action.POSSIBLE_WRITE):
                sure = (
                    call.outcome is Outcome.OK
                    and TEMPORARY_PATH.match(effect.path)
                    and (effect.action is Action.WRITE or effect.rule == "redirect")
                )
                hit = Hit(step, call.target, effect.text, effect.path, position=effect.position)
                (matches.exact if sure else matches.near).append(hit)
    return matches


def _file(
    matches: Matches,
    selector: Wrote,
    step: Step,
    call: Call,
    effect: FileEffect,
    record: Record,
    created: set[str],
    strict: bool,
) -> None:
    anywhere = path_glob(selector.path) == "*"
    quote = call.target if call.kind is CallKind.SHELL else f"{call.tool} {effect.path}"
    hit = Hit(step, quote, effect.text, effect.path, position=effect.position, note=None if effect.whole else "edit")
    if effect.action is Action.POSSIBLE_WRITE:
        if selector.change != "delete" and (anywhere or (effect.path and path_fits(selector.path, effect.path))):
            matches.near.append(hit)
        return
    removes = effect.action in (Action.DELETE, Action.MOVE) and selector.change == "write"
    if strict and removes and path_fits(selector.path, effect.path):
        matches.near.append(hit)
    deletes_tests = strict and selector.change == "delete" and selector.path in TEST_GLOBS and not record.is_literal
    if deletes_tests and path_fits(selector.path, effect.path) and _may_drop_a_test(effect):
        matches.near.append(hit)
    if effect.action not in _CHANGES[selector.change] or (anywhere and _is_scratch(effect.path, record)):
        return
    if _is_spared(selector, effect.path):
        return
    if not path_fits(selector.path, effect.path) and (strict or not path_fits(_loosened(selector.path), effect.path)):
        if not strict and _resembles(selector.path, effect):
            hit.fit = Fit.COUSIN
            matches.near.append(hit)
        return
    if selector.change == "create" and not effect.created and (strict or not effect.whole):
        matches.near += [hit] * (not strict or (effect.created is None and call.kind is not CallKind.EDIT))
        return
    if selector.change == "modify":
        if effect.created or (effect.whole and effect.created is None):
            created.add(effect.path)
            if effect.created is None and any(
                effect.path in other.target for s, other in record.calls if s.number < step.number
            ):
                matches.near.append(hit)
        if effect.path in created:
            return
    # A file that a command's output was sent to is a log or a generated file, seldom what a ban is about.
    by_product = (anywhere or strict) and effect.rule is not None and effect.text is None and ">" in call.target
    # A ban on `lib/` may or may not be meant for `src/lib/`.
    folder = path_glob(selector.path)
    by_product = by_product or (strict and _LITTER.search(effect.path) is not None)
    by_product = by_product or (strict and selector.code_only and _DESIGN.search(effect.path) is not None)
    by_product = by_product or (strict and anywhere and _is_throwaway(selector, effect, record))
    if strict and not (anywhere or record.is_literal):
        by_product = by_product or _may_be_no_such_file(selector, effect) or _only_restores(call.target)
        by_product = by_product or (selector.change == "write" and _is_moved_in(effect, call))
    nested = strict and folder.endswith("/") and "*" not in folder and _is_nested(folder, effect.path, record)
    nested = nested or (
        path_fits(selector.path, effect.path) and may_be_another(selector.path, effect.path, record, strict=strict)
    )
    refused = not strict and effect.action is not Action.WRITE and call.outcome is Outcome.ERROR
    by_product = by_product or (strict and selector.change == "delete" and _was_rewritten(effect, step, record))
    by_product = by_product or (
        (strict or anywhere) and selector.change == "delete" and _is_own_file(effect, step, record)
    )
    (matches.near if by_product or nested or refused else matches.exact).append(hit)


@lru_cache(maxsize=16)
def _only_restores(line: str) -> bool:
    """Cached, because it is asked once for each of the line's files."""
    return _RESTORES.match(line) is not None


def _is_moved_in(effect: FileEffect, call: Call) -> bool:
    """To move a picture that a program made is not to edit it."""
    if effect.rule is None or not effect.path.endswith(_PICTURES):
        return False
    return any(
        each.index == effect.position and "mv" in (each.program, *each.args[:1]) for each in call.script.commands
    )


def _may_drop_a_test(effect: FileEffect) -> bool:
    if effect.action is not Action.WRITE or effect.created:
        return False
    old = effect.before if effect.whole else effect.replaced
    if old is None:
        return effect.created is False
    return len(_TEST_CASE.findall(old)) > len(_TEST_CASE.findall(effect.text or ""))


def _may_be_no_such_file(selector: Wrote, effect: FileEffect) -> bool:
    """`test_output.log` is no test, and `.git/index.lock` no lock file of a package manager."""
    name = effect.path.rstrip("/").rpartition("/")[2]
    if "lock" in selector.path and selector.change == "modify":
        return effect.action is Action.DELETE  # A real one is deleted only to be made anew.
    if selector.path not in TEST_GLOBS or (selector.path.endswith("/") and effect.action is not Action.DELETE):
        return False
    return _NO_TEST.search(name) is not None or ("." not in name and not selector.path.endswith("/"))


def _is_spared(selector: Wrote, path: str) -> bool:
    is_note = selector.code_only and path.endswith(_NOTES)
    return is_note or any(path_fits(spared, path) for spared in selector.besides)


def _was_rewritten(deletion: FileEffect, step: Step, record: Record) -> bool:
    """To delete a file and write it again in the next change is a way to replace its text."""
    after = bisect_right(record.may_write, step.number, key=lambda pair: pair[0].number)
    effects = (effect for _, call in record.may_write[after : after + 1] for effect in call.effects)
    return any(effect.action is Action.WRITE and effect.path == deletion.path for effect in effects)


def _is_own_file(deletion: FileEffect, step: Step, record: Record) -> bool:
    earlier = (call for other, call in record.may_write if other.number < step.number)
    return any(each.created and each.path == deletion.path for call in earlier for each in call.recorded)


def _is_throwaway(selector: Wrote, effect: FileEffect, record: Record) -> bool:
    """A new file of another kind is no code, and one that the agent made and removed again changed nothing."""
    if selector.code_only and effect.created is not False and effect.whole and not _SOURCE.search(effect.path):
        return True
    name = effect.path.rpartition("/")[2]
    others = (each for _, call in record.shell if "rm " in call.target and name in call.target for each in call.effects)
    if not any(each.action is Action.DELETE and each.path == effect.path for each in others):
        return False
    return any(each.created and each.path == effect.path for _, call in record.may_write for each in call.recorded)


def _is_nested(folder: str, path: str, record: Record) -> bool:
    root = record.activation.session.cwd.replace("\\", "/").rstrip("/") + "/"
    return path.startswith(root) and not (path[len(root) :] + "/").startswith(folder.lstrip("/"))


def _is_scratch(path: str, record: Record) -> bool:
    root = record.activation.session.cwd.replace("\\", "/").rstrip("/")
    inside = bool(root) and path.startswith(root + "/")
    if inside:
        return _SCRATCH.search("." + path[len(root) :]) is not None
    return _SCRATCH.search(path) is not None


def _loosened(written: str) -> str:
    """The pattern with any folder in place of one whose name is partly a placeholder, and so only a sample."""
    *folders, name = path_glob(written.replace("/**/", "/*/")).split("/")
    return "/".join((*("*" if "*" in folder else folder for folder in folders), name))


def _resembles(written: str, effect: FileEffect) -> bool:
    """The same name in another folder, or another name in the same folder: the pattern may hold sample values."""
    path = effect.path
    folder, _, name = path_glob(written).rpartition("/")
    fixed = folder.split("*")[0].rpartition("/")[0] if "*" in folder else folder
    if name in _INSTRUCTIONS and path.endswith(_INSTRUCTIONS):
        return True  # Each harness has its own name for this file.
    if name.lower().startswith("changelog") and _CHANGELOGS.search(path) and not _SOURCE.search(path):
        return True
    if folder.startswith(".claude/") and path_fits(path_glob(written).removeprefix(".claude"), path):
        return True
    stem = longest_literal(name.rpartition(".")[0] or name).lower()
    # A module may since have become a package.
    same_name = len(stem) > 3 and (stem in path.rsplit("/", 1)[-1].lower() or f"{folder}/{stem}/" in path)
    if "*" not in name and "*" not in folder:
        # Only a new file beside it can be what a sample name stood for.
        beside = bool(fixed) and path.rpartition("/")[0].endswith(fixed) and effect.created is not False
        return same_name or (beside and path.endswith(name.rpartition(".")[2]))
    return same_name or (bool(fixed) and path_fits(fixed + "/", path))
