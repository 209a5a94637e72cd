"""The files that a skill sends the agent to, and whether it read them."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from extractors.events import Action, CallKind, Step
from extractors.lazy import lazy_pattern
from extractors.shell.paths import is_absolute
from extractors.skills.bodies import split_front_matter
from extractors.skills.cues import cue
from extractors.skills.model import Activation, Reference, bare_name
from extractors.skills.pages import Page, is_skill_file, pages_of, stitch
from extractors.skills.scope import lost_at, steps_under

MAX_REFERENCES = 200
LOOK_BACK = 500
MARKDOWN = (".md", ".markdown", ".mdx")
SIDE_FOLDERS = tuple(
    f"{name}/" for name in ("references", "reference", "refs", "resources", "assets", "templates", "examples", "guides")
)
PROJECT_FILES = frozenset({"readme", "claude", "agents", "gemini", "changelog", "contributing", "todo", "plan"})
_EXTENSION = lazy_pattern(r"\.(?:md|markdown|mdx|txt|json|ya?ml|toml|csv|html|xml)(?![A-Za-z0-9_/-])")
_PATH_BEFORE = lazy_pattern(r"[A-Za-z0-9_./~${}<>*:-]*")
_OWN_FOLDER = lazy_pattern(r"\$?\{?(?:CLAUDE_)?SKILL_(?:DIR|ROOT)\}?/|\{baseDir\}/|<skill[\w-]*>/", re.IGNORECASE)
# A prompt for another agent, a template or an example holds no rules for its reader.
_NOT_RULES = lazy_pattern(r"(?:^|[/_.-])(?:prompts?|templates?|examples?|samples?|assets|agents|personas?)[/_.-]", re.I)
_ROLE = lazy_pattern(r"^\W{0,8}You are (?:an?|the|\w+ing) ", re.MULTILINE)


def references(activation: Activation) -> list[Reference]:
    """The side files that the body names, in order. One that may be a project's file is listed only if it was read."""
    named = _named_files(activation.body, activation.name, activation.directory)
    if not named:
        return []
    # A recent read counts: the text is still in the agent's context.
    recent = activation.session.steps[max(activation.load_step - LOOK_BACK, 0) : activation.load_step]
    before = [step for step in recent if step.agent == activation.agent]
    targets = [
        (step, step.call.target)
        for step in (*activation.steps, *before)
        if step.call and step.call.kind in (CallKind.READ, CallKind.SHELL)
    ]
    found = []
    for path, (line, certain) in named.items():
        name, wildcard = path.rpartition("/")[2], "*." + path.rpartition(".")[2]
        named_by = (step for step, target in targets if name in target or wildcard in target)
        reads = [step for step in named_by if _reads(step, path, activation)]
        if reads:
            found.append(Reference(path, line, reads[0].number, _rules_in(path, reads, activation)))
        elif certain:
            found.append(Reference(path, line))
    return found


@lru_cache(maxsize=512)
def _named_files(body: str, skill: str, directory: str) -> Mapping[str, tuple[int, bool]]:
    named: dict[str, tuple[int, bool]] = {}
    for path, line, certain in _mentions(body, skill, directory):
        if len(named) < MAX_REFERENCES or path in named:
            first, known = named.get(path, (line, False))
            named[path] = first, known or certain
    return named


def _mentions(body: str, skill: str, directory: str) -> Iterator[tuple[str, int, bool]]:
    """Each path in the body, its line, and whether it is certainly one of the skill's own files."""
    fenced = False
    for number, line in enumerate(body.split("\n"), 1):
        if "```" in line and line.lstrip().startswith("```"):
            fenced = not fenced
        for extension in _EXTENSION.finditer(line) if "." in line else ():
            backwards = _PATH_BEFORE.match(line[max(0, extension.start() - 300) : extension.start()][::-1])
            start = extension.start() - (backwards.end() if backwards else 0)
            written = line[start : extension.end()].lstrip("*:")
            path, own = _from_skill_folder(written, skill, directory)
            stem = path.rpartition("/")[2].partition(".")[0]
            if not stem or is_skill_file(path) or is_absolute(path) or re.search(r"[${}<>*:]", path):
                continue
            lead = line[max(0, start - 40) : start]
            pointed = lead.endswith("](") or written.startswith("./") or "/" not in path
            consulted = path.endswith(MARKDOWN) and (lead.endswith(("](", "@")) or cue("consult").search(lead))
            beside = pointed and consulted and (lead.endswith("](") or stem.lower() not in PROJECT_FILES)
            if beside and "/" not in written and not lead.endswith(("](", "@")):
                beside = bool(re.search(r"this (?:directory|folder|skill)", line))
            yield path, number, own or (not fenced and (path.startswith(SIDE_FOLDERS) or bool(beside)))


def _from_skill_folder(written: str, skill: str, directory: str) -> tuple[str, bool]:
    if marker := _OWN_FOLDER.match(written):
        return posixpath.normpath(written[marker.end() :]), True
    if directory and written.startswith(directory + "/"):
        return posixpath.normpath(written[len(directory) + 1 :]), True
    own_folder = f"/{bare_name(skill)}/"
    _, found, rest = f"/{written}".partition(own_folder)
    installed = f"/skills{own_folder}" in f"/{written}"
    if found and (installed or written.startswith(own_folder[1:])):
        return posixpath.normpath(rest), installed
    return posixpath.normpath(written), False


def _is_file(read: str, path: str, activation: Activation) -> bool:
    if activation.directory and read == posixpath.normpath(f"{activation.directory}/{path}"):
        return True
    # The same skill is often reached by another route, such as a link or a plugin's cache.
    if read.lower().endswith("/" + posixpath.normpath(f"{bare_name(activation.name)}/{path}").lower()):
        return True
    return not activation.directory and path.startswith(SIDE_FOLDERS) and read.endswith(f"/{path}")


def _reads(step: Step, path: str, activation: Activation) -> bool:
    for effect in step.call.effects if step.call else ():
        folder, _, name = effect.path.rpartition("/")
        read = f"{folder}/{path.rpartition('/')[2]}" if name.startswith("*") else effect.path
        if effect.action is Action.READ and _is_file(read, path, activation):
            return True
    return False


def _rules_in(path: str, reads: list[Step], skill: Activation) -> Activation | None:
    if not path.endswith(MARKDOWN) or _NOT_RULES.search(path):
        return None
    shown: list[tuple[Step, Page]] = [
        (step, page)
        for step in reads
        for page in (pages_of(step.call) if step.call else ())
        if page.text and _is_file(page.path, path, skill)
    ]
    if not shown:
        return None
    first = shown[0][0]
    text, partial = stitch([page for step, page in shown if step.agent == first.agent])
    body = split_front_matter(text)[1]
    if not body or (first.agent == skill.agent and _ROLE.search(body[:400])):
        return None
    start = max(first.number, skill.load_step)
    last = skill.steps[-1].number if skill.steps else start
    steps = steps_under(skill.session, first.agent, start, last)
    rules = Activation(path, body, skill.session, "reference", "read", first.agent, start, steps, partial=partial)
    rules.sure_until = max(start, min(skill.sure_until, steps[-1].number if steps else start))
    rules.directory, rules.parent, rules.lost_at = skill.directory, skill.name, lost_at(rules)
    return rules
