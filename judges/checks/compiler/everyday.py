"""Everyday work that a skill names in plain words, and the commands that usually do it.

There may be other ways, so an order here is never simply demanded, and a ban can be shown kept but not broken.
"""

from __future__ import annotations

from extractors.directives.cues.table import words
from judges.checks.compiler.cues import cue
from judges.checks.language import (
    TEMPORARY,
    Asked,
    Called,
    Check,
    Did,
    Never,
    Performed,
    Ran,
    Read,
    Selector,
    Used,
    Wrote,
    either,
    lenient,
)


def _runs(*commands: str) -> list[Selector]:
    return [Ran(command) for command in commands]


def _succeeds(*commands: str) -> list[Selector]:
    return [Ran(command, "ok") for command in commands]


_ORDERS: dict[str, list[Selector]] = {
    "login": _runs("gh auth status"),
    "ci": _runs("gh pr checks", "gh run list", "gh run view", "gh run watch"),
    "ci-end": _succeeds("gh pr checks --watch", "gh run watch"),
    "ci-logs": _runs("gh run view --log-failed", "gh run view --log"),
    "pull-request": _runs("gh pr view"),
    "description": [Ran("gh pr view", output=r'"body"|(?m)^--$', means="views the pull request's description")],
    "open-pull-requests": _runs("gh pr list"),
    "own-pull-request": _runs("gh pr view", "gh pr list --head", "gh pr status"),
    "checkout": _succeeds("gh pr checkout"),
    "review-comments": [
        Ran("gh api repos/*/pulls/*/comments"),
        Ran("gh api graphql", output="reviewThreads", means="queries the review threads"),
    ],
    "issue": _runs("gh issue view"),
    "other-issues": _runs("gh issue list", "gh search issues"),
    "close-issue": _succeeds("gh issue close"),
    "issue-comment": _succeeds("gh issue comment"),
    "pull-request-comment": _succeeds("gh pr comment"),
    "release": _succeeds("gh release create"),
    "pull": _succeeds("git pull"),
    "fetch": _succeeds("git pull", "git fetch"),
    "changed-files": _runs("git diff --name-only", "gh pr diff"),
    "changes": _runs("git diff", "git diff --cached", "gh pr diff"),
    "status": [Performed("status")],
    "branch": [Performed("branch-name")],
    "history": _runs("git log"),
    "latest-tag": _runs("git describe", "git tag --sort", "git tag --list", "gh release list"),
    "default-branch": [
        Ran("git", output="(?:Switched to branch|Already on) '(?:main|master)'", means="switches to the default branch")
    ],
    "ready": [Ran("gh pr ready", output="ready for review", means="marks the pull request as ready")],
    "hooks": _runs("pre-commit run", "prek run", "lefthook run"),
    "template": [Read(name, "listing") for name in ("*pull_request_template*", "*PULL_REQUEST_TEMPLATE*")],
    "upstream": [Ran("git push", output="set up to track", means="sets the branch's upstream")],
    "stash": [Ran("git stash", output="Saved working directory", means="stashes the changes")],
    "remove-worktree": _succeeds("git worktree remove"),
    "format": [Performed("format", "ok")],
    "typecheck": [Performed("typecheck")],
    "changelog": [Wrote("CHANGELOG*")],
    "screenshot": [Called("*screenshot*")],
    "plan-mode": [Called("EnterPlanMode")],
    "question-tool": [Asked(by_tool=True)],
}
_MANIFESTS = words("""
    package.json pyproject.toml requirements*.txt setup.py setup.cfg Pipfile Cargo.toml go.mod Gemfile pom.xml
    build.gradle* libs.versions.toml *.csproj pubspec.yaml composer.json Package.swift Podfile mix.exs deno.json
""")
_INSTALLS = [Performed("install"), Used("install"), *_runs("go get", "composer require", "flutter pub add", "sh")]
_SENDS = [*_runs("gh api graphql", "gh api -X", "gh api --method", "gh api -f", "gh api -F"), Called("mcp__*")]
# Any call that so much as holds the word may have done it, whatever the program or the tool.
_BANS: dict[str, list[Selector]] = {
    "close": [Used("close"), Called("*update_issue*")],
    "approve": [Used("approve"), Ran("gh pr review -a"), Ran("gh api --input")],
    "post": [*(Performed(name) for name in ("comment", "issue", "pull-request", "edit-pull-request")), *_SENDS],
    "dependencies": [*_INSTALLS, *(Wrote(name) for name in sorted(_MANIFESTS))],
    "install": _INSTALLS,
    "discard": _runs(*(f"git {verb}" for verb in ("reset", "checkout", "restore", "clean", "stash", "worktree")), "rm"),
    "stash": [Used("stash")],
    "switch": _runs("git checkout", "git switch", "gh pr checkout"),
    "history": [Performed("force-push"), *map(Used, ("--amend", "rebase", "git reset", "git filter"))],
    "tag": [Performed("tag"), Used("release"), Used("version")],
    "commands": [Called("Bash")],
    "sudo": [Used("sudo")],
    "web": [Performed("web")],
    "changes": [Wrote(change="any")],
    "documents": [Wrote("*.md"), Wrote("*.rst"), Wrote("*.txt"), Wrote("docs/")],
}


def everyday_order(text: str) -> Check | None:
    if not cue("usual:*", text):
        return None
    if cue("usual:temporary-file", text):
        return Did(Wrote(TEMPORARY))
    options = next((options for name, options in _ORDERS.items() if cue(f"usual:{name}", text)), None)
    return lenient(Did(either(options))) if options else None


def everyday_ban(text: str) -> Check | None:
    if not cue("shuns:*", text):
        return None
    options = [option for name, options in _BANS.items() if cue(f"shuns:{name}", text) for option in options]
    return lenient(Never(either(options)))
