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


@pytest.mark.parametrize(
    "notes",
    [
        "Step 2 is optional.",
        "**Step 2** (the pages) can be skipped for a typo.",
        "Step 2 applies only to releases.",
        "Steps 1-2 are needed only for a first release.",
        "Only run step 2 if a page changed.",
        "For a hotfix, run step 3 only.",
        "A nightly needs only steps 1 and 3.",
        "For a hotfix, do everything except step 2.",
        "- **Nightly**: Steps 1 → 3\n- **Release**: all of them",
        "| Case | Steps |\n|---|---|\n| Release | 1-3 |\n| Nightly | 1, 3 |",
        "| Case | Skip |\n|---|---|\n| Nightly | 2 |",
        "If the pages are there already, start at step 3.",
        "Already built? Go straight to step 3.",
        "夜间构建只执行步骤 1、3。",
        "第 2 步是可选的。",
        "如果已經構建，從步驟 3 開始。",
        "ナイトリーの場合はステップ1、3のみ実行する。",
        "手順2は任意。",
    ],
)
def test_a_step_that_some_route_through_the_skill_goes_around_is_not_missed(notes):
    assert finding(f"{STEPS}\n## Notes\n\n{notes}\n", 6, [PACK, DONE]).verdict == OPEN
    opened = STEPS.replace("## Steps", f"{notes}\n\n## Steps")
    assert finding(opened, 8 + notes.count("\n"), [PACK, DONE]).verdict == OPEN


def test_an_agent_that_did_a_step_off_the_route_did_not_take_it():
    assert without_the_build("For a hotfix, run step 3 only.") == "FAIL"


@pytest.mark.parametrize("notes", ["For a review, stop after step 1.", "Do not go to step 2 unless the user asks."])
def test_a_route_may_end_early(notes):
    assert finding(f"{STEPS}\n## Notes\n\n{notes}\n", 6, [LINT, DONE]).verdict == OPEN


@pytest.mark.parametrize(
    "notes",
    [
        "Step 2 is not optional.",
        "Step 3 is optional.",
        "Never run only step 3.",
        "If you are in a hurry, do not jump to step 3.",
        "A nightly needs only steps 1 and 2.",
        "Run step 3 only when step 2 has passed.",
        "If the lint has run, start at step 2.",
        "Do not proceed to step 2 until the lint passes.",
        "Step 3 uses the output of step 1.",
        "- **Release**: Steps 1-3",
        "| Tool | Used in step |\n|---|---|\n| make | 1 |",
        "不要只执行步骤 3。",
        "手順2は任意ではない。",
    ],
)
def test_other_talk_of_step_numbers_waives_nothing(notes):
    assert without_the_build(f"## Notes\n\n{notes}") == "FAIL"


def test_going_back_to_a_step_does_not_waive_those_before_it():
    body = f"{STEPS}4. If the package is empty, start at step 3 again.\n"
    assert finding(body, 6, [LINT, PACK, DONE]).verdict == "FAIL"
