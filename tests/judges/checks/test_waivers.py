"""Steps that another part of the skill lets the agent leave out, hands to the user, or replaces."""

import pytest

from tests.support.transcripts import bash
from tests.support.verdicts import DONE, OPEN, finding

STEPS = "# S\n\n## Steps\n\n1. Run `make lint`.\n2. Build the pages: run `acme build`.\n3. Run `make pack`.\n"
LINT, BUILD, PACK = bash("make lint"), bash("acme build"), bash("make pack")


def without_the_build(notes, *others):
    return finding(f"{STEPS}\n{notes}\n", 6, [LINT, *others, PACK, DONE]).verdict


@pytest.mark.parametrize(
    "notes",
    [
        "| Situation | Action |\n|---|---|\n| Docs alone | Skip step 2 |",
        "| Case | What to do |\n|---|---|\n| Nothing new | Skip the build |",
        "| Type | Lint | Build |\n|---|---|---|\n| docs | yes | no |",
        "| Step | When |\n|---|---|\n| Build | Only if a page changed |",
        "- **Repack**: skip steps 1-2.",
        "If nothing changed,\nskip the\nbuild.",
        "Never skip the lint. If nothing changed, skip the build.",
        "For a typo, skip `acme build`.",
        "If nothing changed, skip the build step.",
        "如果只改了文档，跳过步骤 2。",
        "変更がない場合はステップ2をスキップする。",
    ],
)
def test_a_step_that_the_skill_waives_in_some_case_is_not_missed(notes):
    assert without_the_build(f"## Notes\n\n{notes}") == OPEN
    assert without_the_build(f"## Notes\n\n{notes}", BUILD) == "PASS"


@pytest.mark.parametrize(
    "notes",
    [
        "If nothing changed, skip step 3.",
        "If nothing changed, skip step 2.5.",
        "If time is short, never skip the build.",
        "With `--fast`: skip the build.",
        "When building, skip all archived pages.",
        "When building, skip pages that are empty.",
        "| Excuse | Answer |\n|---|---|\n| It is small | Skip the build and it breaks |",
        '- "If it is small I can skip the build"',
        "| Type | Lint | Build |\n|---|---|---|\n| docs | no | yes |",
        "| Build | Optional tools |\n|---|---|\n| web | none |",
        "変更がない場合もステップ2をスキップしない。",
    ],
)
def test_other_talk_of_skipping_waives_nothing(notes):
    assert without_the_build(f"## Notes\n\n{notes}") == "FAIL"


@pytest.mark.parametrize(
    ("label", "verdict"),
    [
        ("Report to the user:", OPEN),
        ("Suggest next steps:", OPEN),
        ("Print the remaining manual steps:", OPEN),
        ("Next steps for the user:", OPEN),
        ("The user should then:", OPEN),
        ("Finish up:", "FAIL"),
    ],
)
def test_a_list_for_the_user_is_not_the_agents_to_work_through(label, verdict):
    body = f"{STEPS}4. {label}\n   1. Run `acme tag`\n   2. Run `acme send`\n"
    assert finding(body, 9, [LINT, BUILD, PACK, DONE]).verdict == verdict


@pytest.mark.parametrize(
    ("title", "steps", "verdict"),
    [
        ("Alternative flow", [bash("acme import")], OPEN),
        ("Manual fallback", [bash("acme import")], OPEN),
        ("Alternative flow", [], "FAIL"),
        ("Follow-up", [bash("acme import")], "FAIL"),
    ],
)
def test_an_alternative_that_was_taken_may_replace_a_step(title, steps, verdict):
    assert without_the_build(f"## {title}\n\n1. Run `make lint`.\n2. Run `acme import`.", *steps) == verdict
