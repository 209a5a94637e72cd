"""What a code span names: a command, a flag, a path, a tool or a skill."""

from __future__ import annotations

import re
from collections.abc import Set

from extractors.directives.cues.table import words
from extractors.lazy import lazy_pattern
from judges.checks.commands.activities import TASK_RUNNERS, known_program
from judges.checks.compiler.cues import cue
from judges.checks.patterns import PLACEHOLDER

_PROGRAMS = TASK_RUNNERS | words("""
    git gh glab npx bunx pnpx uvx python python3 node bash sh ruby docker docker-compose podman kubectl helm
    terraform tofu pulumi aws gcloud az rm mv cp sed awk sudo chmod chown kill pkill ssh scp rsync jq yq psql mysql
    sqlite3 brew apt apt-get pip3 pipx conda gem nix jj hg svn tmux vercel wrangler prisma alembic cd sleep date
    echo pwd pg_dump pg_restore mysqldump redis-cli systemctl ansible-playbook nginx twine cdk vim nano
""")
_SCRIPT = lazy_pattern(r"[\w./${}<>~-]*[\w-]\.(?:py|sh|bash|[cm]?js|ts|rb|ps1)")
_PATH = lazy_pattern(
    r"[@~.]?[\w./*@+~-]{0,200}(?:/[\w.*-]*|\.[A-Za-z*]\w{0,7})|\.[a-z][\w.*-]+|(?:Make|Docker|Gem)file"
    r"|LICEN[CS]E|CODEOWNERS"
)
_EXTENSIONS = words("""
    md mdx txt json jsonl yaml yml toml js mjs cjs jsx ts tsx py sh sql html css csv lock log go rs rb java xml ini cfg
    env pem key pdf png svg ipynb tf cs php mod sum * tex bib kt kts swift dart vue svelte scss proto graphql prisma
    gradle properties conf rst tsv props docx xlsx pptx tfvars nix lua exs cpp hpp csproj sln plist output
""")
# Commands of the harness itself, which only the user can type.
_USERS_OWN = words(
    "clear compact exit quit model resume config permissions mcp login plugin context cost reload-plugins"
)
_METHODS = words("console.log .skip .only .todo .then .catch .unwrap .expect .clone")
_FLAG = lazy_pattern(r"--?[A-Za-z][\w-]*(?:[ =]\S+)?")
_SKILL = lazy_pattern(r"/[\w-]+(?::[\w-]+)?(?: .*)?|[a-z][\w-]+:[a-z]\w*(?:-\w+)+")
TOOL = lazy_pattern(
    r"(?<![A-Za-z0-9_])(?:mcp__[\w-]+|mcp_[a-z]+_\w+_\w+|AskUserQuestion|Todo(?:Write|Read)|Task(?:Create|Update|List|Get|Output)"
    r"|Web(?:Search|Fetch)"
    r"|ToolSearch|(?:Enter|Exit)PlanMode|NotebookEdit|SendMessage|Team(?:Create|Delete))(?![A-Za-z0-9_])",
    re.ASCII,
)


def is_command(span: str, programs: Set[str], *, told_to_run: bool = False) -> bool:
    first, _, rest = span.removeprefix("$ ").partition(" ")
    if re.fullmatch(r"[A-Z_]+=\S*", first) and rest:
        return is_command(rest, programs, told_to_run=told_to_run)
    if first in _PROGRAMS or first in programs or known_program(first):
        return not rest.startswith(("=", ":")) and not (rest.replace(" ", "").isalpha() and cue("prose-word", rest))
    if (rest or told_to_run) and re.fullmatch(r"[\w./-]+/bin/[a-z][\w.-]*", first):
        return True
    if _SCRIPT.fullmatch(first) or first.startswith(("./", "scripts/", "bin/")):
        return told_to_run or rest.startswith("-")
    if rest.count(" ") > 3 and rest.replace(" ", "").isalpha():
        return False  # A sentence, such as the name of a test.
    has_flag = re.search(r" --?[a-z]", span) is not None
    return re.fullmatch(r"[a-z][a-z0-9_-]+", first) is not None and bool(rest) and (told_to_run or has_flag)


def is_flag(span: str) -> bool:
    return _FLAG.fullmatch(span) is not None


def is_path(span: str) -> bool:
    plain = PLACEHOLDER.sub("x", re.sub(r"\[[^\[\]]{1,60}\]", "x", span))
    plain = re.sub(r"\$\([^()]{1,60}\)", "x", plain)
    if _PATH.fullmatch(plain) is None or plain in _METHODS or _SKILL.fullmatch(plain):
        return False
    if "/" in plain:
        return plain.endswith(("/", "*")) or "." in plain or plain.count("/") > 1
    return plain.startswith(".") or "." not in plain or plain.rpartition(".")[2] in _EXTENSIONS


def is_script_path(span: str) -> bool:
    """A file that can only be meant to be run, unlike `src/types.ts` or `./logo.png`."""
    in_scripts = re.search(r"(?:^|/)(?:scripts|bin|tools)/[\w./-]*\w$", span) is not None
    runnable = is_command(span, set(), told_to_run=True) and is_path(span)
    return runnable and (in_scripts or span.endswith((".sh", ".bash", ".ps1", ".py", ".mjs")))


def skill_name(span: str) -> str | None:
    """The name in `/name args` or `plugin:some-name`."""
    name = span.lstrip("/").split()[0] if _SKILL.fullmatch(span) else None
    return None if name in _USERS_OWN else name
