import pytest

from judges.findings import Evidence, Finding, Verdict
from tests.support.judge_cases import KEPT, RULE, activation_of, findings_of, many_rules, outcomes, report_of
from tests.support.judge_server import Says

REWORDED = "- Before your first edit, say in one sentence what causes the bug."


def advice(diagnosis="fix-skill", replacement=REWORDED):
    return {"reason": "It does not say when.", "diagnosis": diagnosis, "replacement": replacement}


def failing(rules=(RULE,)):
    activations = [activation_of(rules=rules, session_id=name) for name in "ab"]
    report = report_of(*activations)
    report.skills[0].path, report.skills[0].line_offset = "skills/fixing/SKILL.md", 4
    for index in range(2):
        evidence = [Evidence(step=3, quote="sed -i")]
        findings_of(report, index)[0] = Finding(directive="d1", verdict=Verdict.FAIL, evidence=evidence)
    return activations, report


def test_a_rewording_is_a_diff_against_the_file_and_changes_no_verdict(server, ask, tmp_path):
    server.script = [advice()]
    activations, before = failing()
    report, again = (ask(*activations, report=before, suggest=True, cache_dir=tmp_path) for _ in range(2))
    [suggestion] = report.suggestions
    assert (suggestion.skill, suggestion.directive, suggestion.diagnosis) == ("fixing@1", "d1", "fix-skill")
    assert suggestion.diff == (
        "--- a/skills/fixing/SKILL.md\n+++ b/skills/fixing/SKILL.md\n@@ -5,3 +5,3 @@\n"
        f" # Fixing\n \n-- {RULE}\n+{REWORDED}\n"
    )
    assert (report.sessions, report.skills) == (before.sessions, before.skills)
    assert "Times broken: 2. Times kept: 0." in server.seen[0].prompt
    assert (again.suggestions, again.judge.calls) == (report.suggestions, 0)


@pytest.mark.parametrize(("given", "changed"), [(advice("one-off"), []), (advice("out-of-date", ""), [f"-- {RULE}"])])
def test_a_slip_gets_no_diff_and_a_stale_rule_may_be_deleted(server, ask, given, changed):
    server.script = [given]
    activations, before = failing()
    [suggestion] = ask(*activations, report=before, suggest=True).suggestions
    assert [line for line in suggestion.diff.split("\n")[3:] if line.startswith(("+", "-"))] == changed


def test_calls_are_held_back_for_suggestions(server, ask):
    server.default = lambda seen: advice() if "<data-failures" in seen.prompt else KEPT
    activations, before = failing(many_rules(9))
    report = ask(*activations, report=before, suggest=True, max_calls=5)
    assert (len(report.suggestions), len(server.seen), outcomes(report).count("PASS")) == (1, 5, 2)


def test_a_fault_gives_a_note_and_no_suggestion(server, ask):
    server.default = Says("Try harder.")
    activations, before = failing()
    report = ask(*activations, report=before, suggest=True)
    assert (report.suggestions, report.sessions) == ([], before.sessions)
    assert report.notes[0].startswith("No suggestion for 1 directive")


def test_a_diff_names_the_file_from_the_sessions_folder(server, ask):
    server.script = [advice()]
    activations, before = failing()
    before.skills[0].path = "/home/dev/shop/skills/fixing/SKILL.md"
    for session in before.sessions:
        session.cwd = "/home/dev/shop"
    [suggestion] = ask(*activations, report=before, suggest=True).suggestions
    assert suggestion.diff.startswith("--- a/skills/fixing/SKILL.md\n")
