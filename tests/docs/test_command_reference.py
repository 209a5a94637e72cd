import re
import runpy

import click
import pytest

from tests.support.shipping import ROOT

REFERENCE = runpy.run_path(str(ROOT / "docs/commands.py"))
CONTEXTS = {context.command_path: context for context in REFERENCE["contexts"]()}
# These speak a harness's or a shell's own protocol.
FIXED_OUTPUT = {"adhere hook stop", "adhere hook prompt", "adhere hook trace", "adhere completion"}


def test_the_reference_is_in_step_with_help():
    page = REFERENCE["PAGE"].read_text(encoding="utf-8")
    assert page == REFERENCE["page"](), "renew it with `python docs/commands.py`"


@pytest.mark.parametrize("name", CONTEXTS)
def test_help_has_an_example_and_explains_every_flag(name):
    context = CONTEXTS[name]
    assert re.search(rf"Examples?:\n(?:.+\n)*?.*{name}", context.get_help())
    options = [each for each in context.command.params if isinstance(each, click.Option) and not each.hidden]
    assert [each.name for each in options if not each.help] == []


@pytest.mark.parametrize(
    "name",
    [name for name in CONTEXTS if name not in FIXED_OUTPUT and not isinstance(CONTEXTS[name].command, click.Group)],
)
def test_a_command_writes_text_or_json_to_a_file(name):
    flags = {flag: each for each in CONTEXTS[name].command.params for flag in each.opts}
    assert {"text", "json"} <= set(flags["--format"].type.choices)
    assert "--out" in flags


PAGES = [ROOT / "README.md", ROOT / "auditor/agent_skill/SKILL.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_that_a_page_shows_take_its_flags(page):
    unknown = []
    for line in re.findall(r"(?:^ *(?:\$ |run: )?|`)(adhere [a-z][^`|#\n]*)", page.read_text(encoding="utf-8"), re.M):
        words = line.split("  ")[0].split()
        if name := next((name for size in (3, 2) if (name := " ".join(words[:size])) in CONTEXTS), None):
            context = CONTEXTS[name]
            flags = {flag for each in context.command.get_params(context) for flag in each.opts}
            unknown += [f"{name} {word}" for word in words if re.fullmatch(r"--?[a-z-]+", word) and word not in flags]
    assert unknown == []
