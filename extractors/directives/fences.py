"""What a fenced block is: commands, a template, an illustration, or rules set in a box."""

from __future__ import annotations

import textwrap

from extractors.directives.cues import pattern
from extractors.directives.cues.table import words
from extractors.directives.grammar import Force, opening_condition, read
from extractors.directives.model import CodeBlock
from extractors.directives.outline import Node
from extractors.directives.prose import BAD_MARKS, GOOD_MARKS, Span, labelled

SHELLS = words("bash sh shell zsh fish console terminal powershell pwsh ps1 cmd bat shellscript shell-session")
TEXTS = words("text txt plain plaintext") | {""}
DOCUMENTS = TEXTS | words("markdown md json jsonc yaml yml xml toml csv")
PROGRAMS = words("""
git gh npm npx pnpm yarn bun node deno python python3 pip pip3 uv uvx poetry pytest ruff mypy cargo go make cmake mvn
gradle dotnet docker kubectl helm terraform aws gcloud az curl wget bash sh cd ls cat grep rg find mkdir rm cp mv sed
awk jq brew apt apt-get bundle rake rails composer php ruby swift tsc eslint prettier jest vitest chmod echo export
""")


def is_commands(fence: Node) -> bool:
    if fence.info in SHELLS:
        return bool(fence.text.strip())
    lines = [line for line in map(str.strip, fence.text.split("\n")) if line and not line.startswith("#")]
    return fence.info in TEXTS and bool(lines) and names_a_program(lines[0].removeprefix("$ "))


def names_a_program(text: str) -> bool:
    first, _, rest = text.partition(" ")
    if "=" in first and (settings := pattern(r"(?:[A-Z_]+=\S* )++(?=[a-z][\w.-]* \S)").match(text)):
        return names_a_program(text[settings.end() :])
    if first in PROGRAMS or first.startswith("./"):
        return True
    return (
        pattern(r"[a-z][\w.-]*").fullmatch(first) is not None and pattern(r"(?:^| )--?[a-z]").search(rest) is not None
    )


def is_template(fence: Node) -> bool:
    return fence.info in DOCUMENTS and not is_commands(fence) and not _is_diagram(fence)


def _is_diagram(fence: Node) -> bool:
    return pattern("[│├└▼►↓]").search(fence.text) is not None


def code_block(fence: Node, *, example: bool = False, bad: bool = False) -> CodeBlock:
    opening = fence.text.lstrip()[:40].lower()
    bad = bad or any(mark in opening[:6] for mark in BAD_MARKS)
    bad = bad or pattern(r"(?:#|//|--) ?(?:bad|wrong|incorrect|don't|never|avoid)\b").match(opening) is not None
    example = example or bad or pattern(r"(?:#|//) ?(?:examples?|e\.g)\b").match(opening) is not None
    example = example or not (is_commands(fence) or fence.info in DOCUMENTS)
    return CodeBlock(fence.info, fence.text, (fence.first, fence.last), example, bad)


def marked_bad(fence: Node) -> list[str]:
    """The lines of a plain fence that are crossed out as what not to say or do."""
    lines = map(str.strip, fence.text.split("\n")) if fence.info in TEXTS else ()
    return [line[1:].strip("\ufe0f ") for line in lines if len(line) > 2 and line[0] in BAD_MARKS]


def boxed_rules(fence: Node, language: str) -> list[str] | None:
    """The lines of a plain fence that holds instructions, rewritten as Markdown; otherwise None."""
    if fence.info not in TEXTS or is_commands(fence) or any(mark in fence.text for mark in BAD_MARKS + GOOD_MARKS):
        return None
    lines = [pattern(r"[│├└─┌┐┘]").sub(" ", line) for line in fence.text.split("\n")]
    bare = [pattern(r"\s*(?:\d+[.)] |[-*] )?").sub("", line, 1) for line in lines if line.strip()]
    if not bare or len(bare) > 80 or any(line.startswith(("#", "/", "{", "<", "[")) for line in bare):
        return None
    if 2 * sum(_instructs(line, language) for line in bare) < len(bare):
        return None
    # Each line is a statement of its own, and its indentation says which line governs it.
    return [
        pattern(r"^\s*(?!\s|\d+[.)] |[-*] |$)").sub(lambda indent: f"{indent[0]}- ", line)
        for line in textwrap.dedent("\n".join(lines)).split("\n")
    ]


def _instructs(line: str, language: str) -> bool:
    span = Span.of(line)
    if pattern(r"\w[({=]|;$").search(line):
        return False
    if opening_condition(span) or (line.isupper() and len(line.split()) > 3):
        return True
    parts = labelled(span)
    return any(read(part.text, language).force >= Force.ORDER for part in parts or (span,)) and " " in line.strip()
