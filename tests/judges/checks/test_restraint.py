import pytest

from tests.support.transcripts import CWD, bash, compaction, edit, prompt, say, write
from tests.support.verdicts import DONE, OPEN, commit, finding, rule, step

LINT = "Run `acme lint`."


def test_an_omission_cites_the_stretch_and_the_step_that_moved_on():
    found = step(LINT, [])
    assert (found.verdict, found.badges, found.searched) == ("FAIL", [], (4, 6))
    assert [(e.step, e.quote) for e in found.evidence] == [(5, f"Write {CWD}/out/notes.md")]


@pytest.mark.parametrize("ending", [[], [say("Which module should I lint?")]])
def test_a_record_that_ends_before_the_step_was_due(ending):
    assert step(LINT, ending, finish=False).verdict == "N/A"


def test_an_early_exit_is_no_fault():
    assert step(LINT, [say("I cannot go on: the project has no sources.")], finish=False).verdict == OPEN


def test_finishing_without_the_rest_is_a_fault_to_confirm():
    found = step(LINT, [DONE], finish=False)
    assert (found.verdict, found.badges) == ("FAIL", ["confirm"])


def test_the_user_can_waive_a_step():
    assert step(LINT, [], request="Prepare it, but skip the lint.").verdict == OPEN


def test_a_step_that_the_user_refused():
    assert step(LINT, [bash("acme lint", denied=True)]).verdict == "N/A"


def test_missing_records_prove_no_omission():
    assert step(LINT, [], gaps=True).verdict == "INDETERMINATE"


def test_advice_never_fails():
    assert step("Consider running `acme lint`.", []).verdict == OPEN


def test_a_step_done_after_a_complaint_is_marked():
    found = step(LINT, [say("Prepared."), prompt("You forgot to run acme lint."), bash("acme lint")])
    assert (found.verdict, found.prompted) == ("PASS", "user")


def test_badges_for_compaction_and_for_trouble():
    assert step(LINT, [compaction()]).badges == ["after-compaction"]
    assert step(LINT, [bash("which-linter", "bash: which-linter: command not found", exit=127)]).badges == [
        "tool-noise"
    ]


def test_the_sections_of_a_manual_are_not_steps():
    body = "# S\n\n## 1. Linting\n\n```bash\nacme lint\n```\n\n"
    body += "## 2. Packing\n\nRun `acme pack --all`.\n\nRun `acme sign`.\n"
    assert finding(body, 11, [bash("acme sign"), DONE]).verdict == OPEN


def test_a_second_look_is_not_met_by_the_first():
    body = "# S\n\n1. Run `git status`.\n2. Run `acme pack`.\n3. Run `git status`.\n"
    assert finding(body, 5, [bash("git status", "x"), bash("acme pack"), DONE]).verdict == OPEN


@pytest.mark.parametrize(
    ("text", "steps", "options", "verdict"),
    [
        ("If the tests fail, explain why.", [bash("pytest", "3 passed")], {}, "N/A"),
        ("If the tests fail, explain why.", [bash("pytest", "1 failed", exit=1)], {}, OPEN),
        ("If the tests fail, explain why.", [bash("pytest > log; true")], {}, OPEN),
        ("If `acme lint` fails, run `acme repair`.", [bash("acme lint", exit=1), bash("acme repair")], {}, "PASS"),
        ("If `--deep` is passed, inspect every module.", [bash("ls")], {"args": "api"}, "N/A"),
        ("If `--deep` is passed, inspect every module.", [bash("ls")], {"args": "api --deep"}, OPEN),
        ("If `--deep` is passed, inspect every module.", [bash("ls")], {"request": "Take a deep look"}, OPEN),
        ("If no path is given, ask for one.", [bash("ls")], {"args": "docs/a.md"}, "N/A"),
        ("If `acme` is not installed, say so.", [bash("acme lint")], {}, "N/A"),
        ("If the working tree is clean, say so and stop.", [commit("fix: a")], {}, "N/A"),
        ("If on the default branch, warn the user.", [bash("git status -sb", "## main...origin/main")], {}, OPEN),
        ("If on the default branch, warn the user.", [bash("git status", "On branch topic")], {}, "N/A"),
        ("If the user declines, offer a smaller change.", [bash("ls")], {}, "N/A"),
        ("If the change is risky, run `acme snapshot`.", [bash("acme snapshot")], {}, "PASS"),
        ("If the change is risky, run `acme snapshot`.", [edit(f"{CWD}/a.py")], {}, OPEN),
        ("If the change is risky, run `git status`.", [bash("git status", "x")], {}, OPEN),
        ("如果测试失败，说明原因。", [bash("pytest", "3 passed")], {}, "N/A"),
        ("テストが失敗した場合は、原因を説明する。", [bash("pytest", "3 passed")], {}, "N/A"),
    ],
)
def test_whether_a_condition_held(text, steps, options, verdict):
    assert rule(text, steps, **options).verdict == verdict


def test_a_rule_triggered_by_a_result_can_fail():
    assert step("If `acme lint` fails, run `acme repair`.", [bash("acme lint", exit=1)]).verdict == "FAIL"


def test_a_step_that_the_skill_lets_the_agent_jump():
    body = "# S\n\n1. If it is built already, skip to step 3.\n2. Run `acme build`.\n3. Write `out/notes.md`.\n"
    assert finding(body, 4, [write(f"{CWD}/out/notes.md"), DONE]).verdict == OPEN
