"""`adhere directives`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from msgspec import to_builtins
from msgspec.structs import replace

from auditor.cli.options import PATH, config_option, output_options, refuse_to_overwrite
from auditor.cli.output import console, emit, emit_json, note, warn
from auditor.config import Config, load_config
from auditor.overrides import Override, mismatches
from auditor.rulebooks import Compiled, compile_text
from auditor.skill_files import read_skill_text, skill_files_in
from extractors.errors import BadInputError
from extractors.redaction import redact
from reports.models import SCHEMA, Skill


@click.command("directives")
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="SKILL.md...")
@click.option("--only", metavar="ID|PHRASE", help="Only the directives with this id, or with this phrase.")
@output_options("text", "json", "toml")
@config_option
def command(
    paths: tuple[Path, ...], only: str | None, output_format: str, out: Path | None, config_file: Path | None
) -> int:
    """Show a skill's directives, and how each would be checked.

    A folder means every SKILL.md under it. The checks and waivers of adhere.toml apply.
    `--format toml` prints each check as an entry to edit and paste there.

    \b
    Examples:
      adhere directives .claude/skills/commit/SKILL.md
      adhere directives .claude/skills
      adhere directives SKILL.md --only "never push" --format toml
    """
    config = load_config(file=config_file)
    files = tuple(dict.fromkeys(file for path in paths for file in skill_files_in(path)))
    refuse_to_overwrite((*files, *filter(None, [config.path])), out)
    texts = list(_compile_all(files, config))
    if not texts:
        return 3
    skills = [text.skill for text in texts]
    for line in mismatches(config.overrides, skills, config.path and config.path.name):
        warn(line)
    if only is not None:
        texts = [text for text in (_narrowed(text, only) for text in texts) if text.skill.directives]
    if output_format == "json":
        emit_json({"schema": SCHEMA, "skills": [_as_data(text) for text in texts]}, out)
    elif output_format == "toml":
        emit(_as_toml(texts), out)
    else:
        from reports.terminal import show_directives

        with console(out) as terminal:
            show_directives(terminal, [text.skill for text in texts])
    if only is not None and not texts:
        note(f"No directive has the id or the phrase {only!r}.")
    if len(skills) < len(files):
        return 3
    return 0 if any(text.skill.directives for text in texts) else 2


def _compile_all(files: tuple[Path, ...], config: Config) -> Iterator[Compiled]:
    """One bad file does not hide the others."""
    for file in files:
        try:
            read = read_skill_text(file)
            # A harness may know the skill by its folder's name, and adhere.toml then does too.
            by_folder = any(each.skill and each.is_for(read.folder_name) for each in config.overrides)
            compiled = compile_text(read.folder_name if by_folder else read.name, read.text, overrides=config.overrides)
        except BadInputError as error:
            note(f"adhere: {file}: {str(error).removeprefix(f'{file}: ')}")
            continue
        if "\ufffd" in read.text:
            warn(f"{file}: it holds bytes that are not valid UTF-8, shown as \ufffd")
        skill = replace(compiled.skill, path=redact(str(file)), line_offset=0)
        yield Compiled(compiled.rulebook, skill)


def _narrowed(text: Compiled, wanted: str) -> Compiled:
    entries = text.skill.directives
    ids = Override(id=wanted).ids_in(entries) or Override(text=wanted).ids_in(entries)
    skill: Skill = replace(text.skill, directives=[entry for entry in entries if entry.id in ids])
    return Compiled(text.rulebook, skill)


def _as_data(text: Compiled) -> dict[str, Any]:
    return {name: to_builtins(getattr(text.skill, name)) for name in ("name", "path", "directives")}


def _as_toml(texts: list[Compiled]) -> str:
    from auditor.config_file import entry_as_toml

    entries = []
    for text in texts:
        checks = {rule.directive.id: rule.check for rule in text.rulebook.rules}
        own = (entry for entry in text.skill.directives if not entry.same_as)
        entries += [entry_as_toml(text.skill.name, entry, checks[entry.id]) for entry in own]
    return redact("\n".join(entries))
