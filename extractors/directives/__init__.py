"""Splits the Markdown of a skill into directives. See docs/directives.md."""

from __future__ import annotations

from extractors.directives.frontmatter import FrontMatter, front_matter, source_lines
from extractors.directives.model import CodeBlock, Directive, Kind, Strength
from extractors.errors import BadInputError

__all__ = ["MAX_CHARACTERS", "CodeBlock", "Directive", "FrontMatter", "Kind", "Strength", "front_matter", "split"]

MAX_CHARACTERS = 1_000_000
MAX_DIRECTIVES = 5_000


def split(text: str, *, is_plan: bool = False) -> list[Directive]:
    """The directives of a whole SKILL.md or of a delivered body, in order, with lines into `text`.

    Raises BadInputError for a text over MAX_CHARACTERS or MAX_DIRECTIVES.
    """
    from extractors.directives.assembly import assemble
    from extractors.directives.grammar import document_language
    from extractors.directives.outline import outline
    from extractors.directives.plans import with_tasks
    from extractors.directives.walker import walk

    if len(text) > MAX_CHARACTERS:
        raise BadInputError(f"the text has {len(text):,} characters; a skill may have at most {MAX_CHARACTERS:,}")
    skipped = front_matter(text).body_line - 1
    lines = source_lines(text)
    body = lines[skipped:]
    root, language = outline(body, skipped), document_language("\n".join(body))
    drafts = walk(root, lines, language)
    directives = assemble(with_tasks(root, drafts, language) if is_plan else drafts)
    if len(directives) > MAX_DIRECTIVES:
        raise BadInputError(f"the text has {len(directives):,} directives; a skill may have at most {MAX_DIRECTIVES:,}")
    return directives
