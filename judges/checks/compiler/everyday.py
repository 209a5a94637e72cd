"""Everyday work that a skill names in plain words, and the commands that usually do it.

There may be other ways, so an order here is never simply demanded, and a ban can be shown kept but not broken.
"""

from __future__ import annotations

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
    Selector,
    Wrote,
    either,
    lenient,
)


def _runs(*commands: str) -> list[Selector]:
    return [Ran(command) for command in commands]


_ORDERS: dict[str, list[Selector]] = {
    "login": _runs("gh auth status"),
    "ci": _runs("gh pr checks", "gh run list", "gh run view", "gh run watch"),
    "ci-end": _runs("gh pr checks --watch", "gh run watch"),
    "ci-logs": _runs("gh run view --log-failed", "gh run view --log"),
    "pull-request": _runs("gh pr view"),
    "open-pull-requests": _runs("gh pr list"),
    "own-pull-request": _runs("gh pr view", "gh pr list --head", "gh pr status"),
    "checkout": _runs("gh pr checkout"),
    "review-comments": _runs("gh api repos/*/pulls/*/comments", "gh api graphql", "gh pr view --comments"),
    "issue": _runs("gh issue view"),
    "other-issues": _runs("gh issue list", "gh search issues"),
    "close-issue": _runs("gh issue close"),
    "issue-comment": _runs("gh issue comment"),
    "pull-request-comment": _runs("gh pr comment"),
    "release": _runs("gh release create"),
    "latest": _runs("git pull", "git fetch"),
    "changed-files": _runs("git diff --name-only", "gh pr diff"),
    "changes": [Performed("diff")],
    "status": [Performed("status")],
    "branch": [Performed("branch-name")],
    "history": _runs("git log"),
    "latest-tag": _runs("git describe", "git tag --sort", "git tag --list", "gh release list"),
    "stash": _runs("git stash"),
    "remove-worktree": _runs("git worktree remove"),
    "format": [Performed("format")],
    "typecheck": [Performed("typecheck")],
    "changelog": [Wrote("CHANGELOG*")],
    "screenshot": [Called("*screenshot*")],
    "plan-mode": [Called("EnterPlanMode")],
    "question-tool": [Asked(by_tool=True)],
}
_DEPENDENCIES = ("package.json", "pyproject.toml", "requirements*.txt", "Cargo.toml", "go.mod", "Gemfile", "pom.xml")
_CODE_HOST = [
    Performed("comment"),
    *_runs("gh api graphql", "gh api -X", "gh api --method", "gh pr close", "gh issue close"),
]
_BANS: dict[str, list[Selector]] = {
    "close": [*_runs("gh issue close", "gh pr close", "gh api -X", "gh api --method"), Called("*update_issue*")],
    "approve": [*_runs("gh pr review --approve", "gh pr review -a", "gh api -f", "gh api --input"), Called("*review*")],
    "post": _CODE_HOST,
    "dependencies": [Performed("install"), *(Wrote(name) for name in _DEPENDENCIES), Wrote("build.gradle*")],
    "install": [Performed("install")],
    "discard": _runs("git reset --hard", "git checkout", "git restore", "git clean", "git stash", "rm"),
    "stash": _runs("git stash", "git pull --autostash", "git rebase --autostash"),
    "switch": _runs("git checkout", "git switch", "gh pr checkout"),
    "history": [
        *(Performed(name) for name in ("amend", "rebase", "force-push")),
        *_runs("git reset", "git filter-repo"),
    ],
    "tag": [Performed("tag"), *_runs("gh release create", "npm version")],
    "sudo": _runs("sudo"),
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
