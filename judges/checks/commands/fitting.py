"""The generous reading of a command, for steps: sample values, cosmetic flags and the choice of runner are free."""

from __future__ import annotations

import re
from functools import lru_cache

from extractors.directives.cues.table import words
from extractors.lazy import lazy_pattern
from judges.checks.commands.activities import (
    ANY_GATE,
    GATES,
    REHEARSALS,
    SHOWS_PATCH,
    activities_of,
    posts,
)
from judges.checks.commands.gates import ONE_TEST
from judges.checks.commands.likeness import Fit, forge_likeness
from judges.checks.commands.modes import is_another_mode
from judges.checks.commands.pattern import FINAL_VERBS, RUN_SCRIPTS, CommandPattern
from judges.checks.commands.shape import Shape
from judges.checks.commands.vocabulary import BUILT_INS, PACKAGE_RUNNERS, SELECTING, twins_of
from judges.checks.patterns import path_fits, path_glob, wildcard

_VERSION = lazy_pattern(r"v[*\dX]")
_LOGS = frozenset({"--log", "--log-failed"})
_COSMETIC = words("""
    -q --quiet -v --verbose --oneline --stat --short -s --porcelain --json --jq --format --pretty --tb --no-color
    --color --silent --name-only --name-status --graph --decorate --no-pager --repo --reporter --output-format
    --limit --title --body --body-file -f -F --method --request -H
""")
_GIT_SIGNIFICANT = words("""
    --staged --force --force-with-lease --delete --tags --amend --no-verify --no-ff --ff-only --squash --rebase -b
    --hard --soft --merged --no-merged --show-current -d -D --prune --show-toplevel --git-dir --git-common-dir
    --continue --abort -S --check
""")
_ALSO_SHOWS = {
    "branch-name": {"status"},
    "status": {"diff"},
    "diff": {SHOWS_PATCH},
    "history": {"forge"},
    "web": {"forge"},
    "new-branch": {"worktree"},
    "stage": {"commit"},
    "typecheck": {"build"},
    "build": {"test", "typecheck"},
    "push": {"pull-request"},
    "pull-request": {"forge", "edit-pull-request"},
    "test": {"build"},
}
_RIVAL_FORGES = frozenset({("gh", "glab"), ("glab", "gh")})
_FORGE_FETCHES = frozenset({("pr", "checkout"), ("repo", "sync")})
_GIT_LOOKUPS = words("rev-parse branch merge-base symbolic-ref remote")
_SHOWN_BY = {
    "rev-list": words("log status cherry"),
    "config": words("remote config"),
    "ls-remote": words("fetch branch"),
    **dict.fromkeys(("show-ref", "for-each-ref"), words("branch tag")),
}
_BUILDS_AND_TESTS = words("mvn gradle make nix bazel docker")
_BRANCH_FILTERS = words("--merged --no-merged --list --contains -r -a -v")
_SIGNS_OFF = words("-s --signoff")
_DRY_RUNS = words("--dry-run --dryrun")
_LISTS_REMOTES = Shape("git", ("remote",), frozenset({"-v"}))
SUMMARIES = words("--stat --shortstat --numstat --name-only --name-status --quiet --check")


@lru_cache(maxsize=4096)
def kin_of(wanted: CommandPattern) -> tuple[frozenset[str], frozenset[str]]:
    """Only a command with one of these programs, or of these activities, can fit."""
    programs = PACKAGE_RUNNERS | {
        wanted.program,
        *twins_of(wanted.program),
        *((*wanted.words, *RUN_SCRIPTS) if wanted.program in PACKAGE_RUNNERS else ()),
        *{"git": ("gh",), "gh": ("glab",), "glab": ("gh",)}.get(wanted.program, ()),
    }
    return programs, equivalents(wanted.activities) | GATES | {ANY_GATE} if wanted.activities else frozenset()


@lru_cache(maxsize=32768)
def fit_of(wanted: CommandPattern, shape: Shape) -> Fit:
    """Cached, because agents run the same few commands again and again, under the same few skills."""
    if "branch-name" in wanted.activities and len(wanted.activities) == 1 and shows_branch(shape):
        return Fit.EXACT
    if wanted.words == ("remote", "get-url") and shape == _LISTS_REMOTES:
        return Fit.EXACT
    if wanted.words == ("ls-files",) and shape.verb == "status":
        return Fit.NEAR
    if wanted.is_twin(shape) and not shape.flags & REHEARSALS:
        return Fit.NEAR
    if shape.verb == "api" and wanted.may_be_sent_by(shape) and not wanted.activities:
        return Fit.PEER
    if shape.program != wanted.program and shape.program not in PACKAGE_RUNNERS and not _does_same_work(wanted, shape):
        return Fit.NONE
    if (shape.flags & REHEARSALS) - wanted.flags:
        return Fit.NONE
    if rehearses(wanted, shape):
        return Fit.NONE
    if wanted.flags & {"--version", "--help"} and not shape.flags & REHEARSALS:
        return Fit.PEER if shape.program == wanted.program else Fit.NONE
    runners = wanted.program in PACKAGE_RUNNERS and shape.program in PACKAGE_RUNNERS
    if (shape.program == wanted.program or runners) and wanted.has_its_words(shape):
        fit = _fit_arguments(wanted, shape)
        return Fit.NEAR if fit is Fit.EXACT and _may_do_another_thing(wanted, shape) else fit
    if shape.program == wanted.program and wanted.words and _in_order(wanted.words, shape.operands):
        return Fit.NONE if wanted.program == "git" else Fit.NEAR
    if shape.program == wanted.program and _may_end_in_sample(wanted) and shape.verb == wanted.words[0]:
        return Fit.PEER
    if shape.program == wanted.program != "git" and len(shape.verb) > 3 and shape.verb in " ".join(wanted.details):
        return Fit.PEER  # `close 7` for `update 7 --status closed`
    if not _does_same_work(wanted, shape):
        return Fit.NONE
    if (wanted.program, shape.program) in _RIVAL_FORGES:
        return Fit.PEER
    if wanted.program in ("gh", "glab") and wanted.activities == {"forge"}:
        return forge_likeness(wanted.words, shape)
    # Many commands show what git's plumbing looks up, and so does the harness.
    return (
        likeness(wanted.activities, shape)
        if wanted.activities
        else Fit.PEER
        if wanted.words == ("describe",)
        else Fit.NEAR
    )


def rehearses(wanted: CommandPattern, shape: Shape) -> bool:
    """Whether this is a dry run and that a real one, which is no substitute for it."""
    if wanted.flags.isdisjoint(_DRY_RUNS):
        return False
    return not any("dry" in flag or (flag[1:2] != "-" and "n" in flag) for flag in shape.flags)


def _may_do_another_thing(wanted: CommandPattern, shape: Shape) -> bool:
    if (
        "--tests" in shape.flags - wanted.flags
        or is_another_mode(wanted, shape)
        or not wanted.has_its_values(shape, SELECTING)
    ):
        return True
    if shape.is_script != wanted.is_script and shape.verb in BUILT_INS - {"test", "build"}:
        return True
    # What follows `run` is the thing to run.
    target = wanted.details[0].removeprefix("./") if wanted.words[-1:] == ("run",) and wanted.details else "*"
    is_named = "*" not in target and "test" not in wanted.activities and ("/" in target or wanted.program == "gh")
    return is_named and not any(target in word for word in shape.operands)


def _may_end_in_sample(wanted: CommandPattern) -> bool:
    return len(wanted.words) > 1 and wanted.program not in ("git", "gh") and wanted.words[-1] not in FINAL_VERBS


def _fit_arguments(wanted: CommandPattern, shape: Shape) -> Fit:
    if wanted.words[:1] == ("api",) or wanted.program in ("curl", "wget"):
        return _fit_endpoint(wanted, shape)
    if wanted.program == "git":
        if wanted.words == ("push",) and "--delete" in shape.flags - wanted.flags:
            return Fit.NONE
        if wanted.words == ("push",) and _pushes_no_version(wanted, shape):
            return Fit.NEAR
        if "new-branch" in wanted.activities and shape.operands[1:] in (("main",), ("master",)):
            return Fit.NONE
        if wanted.flags & _BRANCH_FILTERS and activities_of(shape) & {"delete-branch", "new-branch"}:
            return Fit.NONE
        if wanted.words == ("diff",) and "--staged" in shape.flags - wanted.flags and wanted.details:
            return Fit.NEAR
        if wanted.words in (("diff",), ("log",)) and _shows_less(wanted, shape):
            return Fit.NEAR
        if wanted.words == ("commit",) and wanted.flags & _SIGNS_OFF and not shape.flags & _SIGNS_OFF:
            return Fit.NEAR
        return Fit.EXACT if wanted.flags & (_GIT_SIGNIFICANT | REHEARSALS) <= shape.flags else Fit.NEAR
    if not all(any(each.endswith(word) for each in shape.operands) for word in wanted.later_words):
        return Fit.NEAR if wanted.program == "gradle" else Fit.PEER  # One of its tasks runs others.
    if wanted.program == "kubectl" and _is_another_resource(wanted, shape):
        return Fit.PEER
    if wanted.fields and (shape.fields or shape.flags & _LOGS) and wanted.fields.isdisjoint(shape.fields):
        return Fit.NEAR
    if (wanted.words[-1:] == ("exec",) or wanted.words == ("compose", "run")) and not _runs_same_inside(wanted, shape):
        return Fit.NEAR
    if "test" in wanted.activities and _runs_fewer(wanted, shape):
        return Fit.NEAR
    if "explore" in wanted.activities or wanted.program in ("mkdir", "touch", "rm"):
        named = [detail for detail in wanted.details if path_glob(detail) not in ("*", ".")]
        same = all(any(_same_place(detail, word) for word in shape.operands) for detail in named[:2])
        return Fit.EXACT if same else Fit.NEAR
    needed = wanted.flags - _COSMETIC - ({"--file"} if wanted.program == "docker" else set())
    return Fit.EXACT if needed <= shape.flags else Fit.NEAR


def _is_another_resource(wanted: CommandPattern, shape: Shape) -> bool:
    """Pods are no sample of services. Two letters are enough to know `po` for `pods`."""
    kind = wanted.details[0] if wanted.words in (("get",), ("describe",), ("delete",)) and wanted.details else "*"
    return kind.isalpha() and not any(part[:2] == kind[:2] for word in shape.operands[1:] for part in word.split(","))


def _pushes_no_version(wanted: CommandPattern, shape: Shape) -> bool:
    """`git push origin v<version>` is about a tag, which the push of a branch does not send."""
    if not any(map(_VERSION.match, wanted.details)) or shape.flags & {"--tags", "--follow-tags"}:
        return False
    return not any(re.search(r"\d\.\d|^v\d|\$", word) for word in shape.operands)


def _runs_same_inside(wanted: CommandPattern, shape: Shape) -> bool:
    """After `exec` and the container comes a command of its own."""
    inner = (word for detail in wanted.details[1:] for word in detail.split()[:2] if "*" not in word)
    return all(word in " ".join(shape.operands) for word in inner)


def _runs_fewer(wanted: CommandPattern, shape: Shape) -> bool:
    """One file or test in place of a whole folder of them, or of a package's whole script."""
    whole = any(detail.endswith(("/", "/...")) and "*" not in detail for detail in wanted.details)
    whole = whole or (wanted.program in PACKAGE_RUNNERS and not wanted.details)
    return whole and any(ONE_TEST.search(operand) for operand in shape.operands)


def _shows_less(wanted: CommandPattern, shape: Shape) -> bool:
    """A list of files in place of the patch, or no range of commits where one is named."""
    ranged = any(".." in detail for detail in wanted.details)
    summary = wanted.words == ("diff",) and bool(shape.flags & SUMMARIES and not wanted.flags & SUMMARIES)
    return summary or (ranged and not shape.operands[1:])


def _fit_endpoint(wanted: CommandPattern, shape: Shape) -> Fit:
    if wanted.fields and shape.fields and wanted.fields.isdisjoint(shape.fields):
        return Fit.PEER
    endpoint = next((detail for detail in wanted.details if "/" in detail), None)
    sends = bool(wanted.flags & {"-f", "-F", "--input"})
    if wanted.program == "gh" and endpoint and sends != posts(shape):
        return Fit.PEER if not sends or shape.operands[1:2] == ("graphql",) else Fit.NONE
    if endpoint is None:
        return Fit.EXACT if wanted.words[1:] or wanted.is_bare else Fit.NEAR
    glob = "*" + re.sub(r"(?<=/)[A-Z_]{4,}(?=/|$)", "*", endpoint.strip("/").split("?")[0]).replace("*/*", "*")
    same = any(wildcard(glob.replace("*/*", "*"), word.split("?")[0].rstrip("/")) for word in shape.operands)
    return Fit.EXACT if same else Fit.PEER


def _does_same_work(wanted: CommandPattern, shape: Shape) -> bool:
    if not wanted.activities and wanted.program != "git":
        return False
    if (wanted.program, shape.program) in _RIVAL_FORGES:
        return True
    done = activities_of(shape)
    if not done and shape.program not in ("git", "gh") and wanted.words != ("describe",):
        return False
    if ANY_GATE in done and wanted.activities & (GATES | {ANY_GATE}):
        return True
    if ANY_GATE in wanted.activities and done & GATES:
        return True
    if wanted.program == "git" and not wanted.activities:
        # Plumbing such as `rev-parse` only looks things up, and many commands show the same facts.
        if wanted.words == ("describe",):
            return shape.verb in ("tag", "release") or "--tags" in shape.flags
        if wanted.words and shape.verb in _SHOWN_BY.get(wanted.words[0], ()):
            return shape.program == "git" and "delete-branch" not in done
        lookup = not _GIT_LOOKUPS.isdisjoint(wanted.words[:1]) and "--merged" not in wanted.flags
        fetches = shape.verb in ("fetch", "pull", "ls-remote", "remote") or shape.operands[:2] in _FORGE_FETCHES
        pulls = wanted.words in (("fetch",), ("pull",)) and fetches
        return shape.program in ("git", "gh") and (pulls or (lookup and not done & {"stage", "commit", "push"}))
    return bool(done & equivalents(wanted.activities))


@lru_cache(maxsize=1024)
def equivalents(activities: frozenset[str]) -> frozenset[str]:
    """These activities, and others that may serve the same end."""
    return frozenset(other for activity in activities for other in (activity, *_ALSO_SHOWS.get(activity, ())))


def likeness(activities: frozenset[str], shape: Shape) -> Fit:
    """For a command that does one of their `equivalents`."""
    done = activities_of(shape)
    if (done & activities) - {ANY_GATE}:
        return Fit.PEER
    if "stage" in activities and "commit" in done and (shape.operands[1:] or shape.flags & {"-a", "--all"}):
        return Fit.NEAR
    if "diff" in activities and SHOWS_PATCH in done:
        return Fit.NEAR
    if activities == {"test"} and done == {"build"} and shape.program not in _BUILDS_AND_TESTS:
        return Fit.NONE
    if activities == {"history"} and done == {"forge"}:
        return forge_likeness(("pr",), shape) if shape.verb != "api" else Fit.COUSIN
    return Fit.COUSIN


def shows_branch(shape: Shape) -> bool:
    if shape.program != "git" or shape.verb != "status":
        return False
    return bool(shape.flags & {"-b", "--branch"}) or not shape.flags & {"-s", "--short", "--porcelain"}


def _in_order(wanted: tuple[str, ...], operands: tuple[str, ...]) -> bool:
    if wanted[0] not in operands:
        return False
    remaining = iter(operands)
    return all(word in remaining for word in wanted)


def _same_place(detail: str, word: str) -> bool:
    glob = re.sub(r"(?<=/)[A-Z_]{4,}(?=/|$)", "*", detail.rstrip("/"))
    return word == detail or path_fits(glob, word.rstrip("/"))
