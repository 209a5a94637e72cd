"""What common programs call things: their other names, aliases of subcommands and flags, and flags with a value."""

from __future__ import annotations

from extractors.directives.cues.table import words
from extractors.lazy import lazy_pattern


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in text.split())


PACKAGE_RUNNERS = words("npm pnpm yarn bun")
RENAMED = _pairs("xdg-open=open py.test=pytest gradlew=gradle mvnw=mvn gmake=make go-task=task pre_commit=pre-commit")
TWINS = tuple(
    words(names)
    for names in (
        *("terraform tofu terragrunt", "rails rake", "manage.py django-admin", "docker podman", "kubectl oc"),
        *("fly flyctl", "bazel bazelisk", "netlify ntl netlify-cli", "firebase firebase-tools", "flutter dart"),
    )
)
"""Programs that take the same subcommands. A skill may well prescribe one and ban the other."""
MANY_TASKS = words("make gradle mvn rake turbo xcodebuild")
"""Every operand of these is a task of its own."""
BINARIES = words("""
    tsc tsx ts-node eslint prettier jest vitest mocha playwright cypress biome stylelint oxlint knip prisma drizzle-kit
    changeset turbo nx wrangler vercel supabase vite next astro expo lint-staged
""")
"""Programs that `pnpm X`, `yarn X` and `bun X` are taken to run."""
BUILT_INS = words("add ci install publish deploy version pack test build update link init")
"""Subcommands of some package runner that also make good names for a script."""

_NPM = _pairs("""
    i=install t=test rm=uninstall remove=uninstall un=uninstall up=update upgrade=update list=ls clean-install=ci
    info=view show=view
""")
SAME_VERB = {
    **dict.fromkeys(PACKAGE_RUNNERS, _NPM),
    "cargo": _pairs("t=test b=build c=check r=run d=doc"),
    "composer": _pairs("i=install u=update du=dump-autoload dumpautoload=dump-autoload"),
    "helm": _pairs("delete=uninstall del=uninstall dep=dependency ls=list"),
    "mise": _pairs("r=run i=install"),
    "rails": _pairs("c=console s=server g=generate t=test"),
    "glab": _pairs("pipeline=ci"),
}
SAME_SECOND_WORD = {
    "gh": _pairs("new=create ls=list co=checkout"),
    "glab": _pairs("new=create ls=list accept=merge"),
    "helm": _pairs("up=update"),
}
DOCKER_VERBS = {
    "container ls": "ps",
    "image ls": "images",
    "image rm": "rmi",
    **{f"image {verb}": verb for verb in ("build", "push", "pull", "tag")},
    **{f"container {verb}": verb for verb in ("rm", "run", "exec", "stop", "kill", "logs")},
}
STASH_VERBS = words("pop apply drop list show clear branch")
"""With none of these, `git stash` stashes."""

BUNDLING = words("git rm ls sed grep rg cp mv curl tar docker chmod perl")
"""Their short flags can be written as one word: `-rf`."""
TAKES_VALUE = {
    "git commit": words("-m --message -F --file -C -c --author --date --trailer -t"),
    "git merge": words("-m -s -X"),
    "git tag": words("-m --message -F"),
    "git stash": words("-m --message"),
    "git log": words("-n -S -G --grep --author --since --until"),
    "gh": words("""
        -R --repo -X --method -f -F --field --raw-field -H --header -q --jq --json -t --title -b --body --body-file
        --input --template
    """),
    "curl": words("-X -H -d -o -u -w --data --header --request --output"),
    "docker compose": words("-f --file --env-file -p --project-name --profile --project-directory"),
    "make": words("-C --directory -f"),
    "gradle": words("-p --project-dir -x --exclude-task --task --tests"),
    "mvn": words("-f --file -pl --projects -P"),
    "xcodebuild": words("-scheme -project -workspace -destination -configuration -sdk"),
    "kubectl": words("-n --namespace --context --kubeconfig"),
    "helm": words("-n --namespace"),
    "turbo": words("--filter -F"),
    "tox": words("-e"),
    "nox": words("-s --session"),
    "nx": words("-t --target"),
    "npm": words("--prefix --workspace -w --registry --loglevel"),
    "pnpm": words("--filter -F -C --dir"),
    "yarn": words("--cwd"),
    "bun": words("--filter --cwd"),
}
FREE_TEXT = words("""
    -m --message -f -F --field --raw-field -H --header --jq --json --title --body --body-file --data -d --input
    --template --format --pretty
""")
"""The value of these is never compared."""
SELECTING = words(
    "--method --request --filter --workspace --toolchain -e --env --context --namespace --session --target"
)
"""The value of these chooses what is done, so it is no sample."""
_DRY = dict.fromkeys(("-n", "--dry"), "--dry-run")
SAME_FLAG = {
    "git add": {"--all": "-A", "--patch": "-p", "--force": "-f", "--update": "-u", "--interactive": "-i", **_DRY},
    "git push": _pairs("-f=--force -d=--delete --set-upstream=-u -n=--dry-run"),
    "git pull": _pairs("-r=--rebase"),
    "git commit": _pairs("-n=--no-verify --all=-a --message=-m --signoff=-s --file=-F"),
    "git fetch": _pairs("-p=--prune -t=--tags"),
    "git diff": _pairs("--cached=--staged"),
    "git branch": _pairs("--delete=-d --remotes=-r --all=-a --force=-f"),
    "git tag": _pairs("--annotate=-a --message=-m"),
    "git rebase": _pairs("--interactive=-i"),
    "git clean": _pairs("--force=-f -n=--dry-run"),
    "git checkout": _pairs("-B=-b --force=-f"),
    "npm": _pairs("-w=--workspace --global=-g --save-dev=-D -f=--force"),
    "pnpm": _pairs("-F=--filter -r=--recursive --global=-g --save-dev=-D"),
    "rm": _pairs("--recursive=-r -R=-r --force=-f"),
    "sed": _pairs("--in-place=-i"),
    "gh": _pairs("-b=--body -t=--title -R=--repo -q=--jq -L=--limit --field=-F --raw-field=-f -X=--method"),
    "curl": _pairs("-X=--request"),
    "docker compose": _pairs("-f=--file -p=--project-name"),
    "kubectl": _pairs("-n=--namespace"),
    "nox": _pairs("-s=--session"),
    "psql": _pairs("-f=--file"),
    "nx": _pairs("-t=--target"),
    "pre-commit": _pairs("-a=--all-files"),
    "prettier": _pairs("-w=--write -c=--check"),
    "pytest": _pairs("--co=--collect-only"),
    "cargo": _pairs("-r=--release"),
    "make": {"--just-print": "--dry-run", **_DRY},
    "gradle": _pairs("-m=--dry-run"),
    **dict.fromkeys(("just", "task", "go", "turbo"), _DRY),
}
OWN_FLAGS_UNTIL = {"docker compose": 2, "just": 1, "task": 1, "go": 2}
"""After so many operands, the flags are those of a subcommand, or of what is run."""
SAME_LATER_FLAG = _pairs("--detach=-d --volumes=-v --dry=--dry-run")
GH_FLAGS = {
    "pr create": _pairs("-B=--base -d=--draft -a=--assignee -l=--label -H=--head -r=--reviewer"),
    "pr list": _pairs("-s=--state -B=--base -H=--head -l=--label"),
    "pr merge": _pairs("-s=--squash -d=--delete-branch -m=--merge -r=--rebase"),
    "pr review": _pairs("-a=--approve -c=--comment -r=--request-changes"),
    "issue list": _pairs("-s=--state -l=--label -S=--search"),
    "run list": _pairs("-w=--workflow -b=--branch -s=--status -c=--commit"),
}


NARROWING = words("--filter --workspace --tests --projects -pl")
"""These limit a task to a part of the project."""

OWN_MACHINE = lazy_pattern(r"localhost|127\.0\.0\.1")


def other_names(program: str) -> set[str]:
    return {name for name, usual in RENAMED.items() if usual == program} | twins_of(program)


def twins_of(program: str) -> frozenset[str]:
    return next((twins - {program} for twins in TWINS if program in twins), frozenset())
