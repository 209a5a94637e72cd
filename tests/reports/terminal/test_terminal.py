import io

import pytest
from rich.cells import cell_len
from rich.console import Console

from judges.findings import Review
from reports.models import JudgeUse, Problem, ReferenceUse, Suggestion
from reports.rates import summarize
from reports.terminal import View, show_directives, show_report, words
from tests.support.audits import RULES, history, load, printed, report, session, text


def shown(audit, width=80, **view):
    return printed(show_report, audit, summarize(audit), View(**view), width=width)


def findings(audit):
    return audit.sessions[0].activations[0].findings


def test_a_fail_comes_first_with_its_line_beside_its_step():
    lines = shown(history("PFU")).splitlines()
    assert lines[2:15] == [
        "Adherence 50% · 1 of 2 kept · 2 of 3 checked",
        "1 FAIL · 1 PASS · 1 UNRESOLVED",
        "",
        "FAIL  ship, line 2",
        "      The agent did otherwise.",
        "      Never run `git push --force`.       │ step 5",
        "                                          │ git push --force",
        "",
        "ship  loaded by the agent, steps 2–9 " + "─" * 43,
        "PASS    1  Run `make test`.",
        "",
        "1 UNRESOLVED: add `--judge claude` or `--judge codex` to decide it.",
        "More: -v for every directive, --open for a web page.",
    ]


def test_undecided_rules_are_listed_only_when_verbose_and_kept_ones_not_when_quiet():
    audit = history("PFU")
    assert RULES[2] not in shown(audit)
    assert RULES[2] in shown(audit, verbose=True)
    assert RULES[0] not in shown(audit, quiet=True)


def test_lines_are_those_of_the_file_where_that_is_known():
    assert "FAIL  ship, line 6" in shown(history("PFU", skill=text(line_offset=4)))


def test_an_omission_shows_the_stretch_searched_and_the_command_that_was_missed():
    skill = text(("Then run:",))
    skill.body, skill.directives[0].lines = "Then run:\n```\nmake a\nmake b\nmake c\n```", (1, 6)
    audit = history("F", skill=skill)
    findings(audit)[0].searched, findings(audit)[0].reason = (3, 9), "The agent never ran `make c`."
    page = shown(audit)
    assert "│ not found in steps 3–9\n      make c  " in page


def test_badges_are_explained_and_badged_fails_come_last():
    audit = history("FFU")
    findings(audit)[0].badges = ["tool-noise"]
    page = shown(audit)
    assert page.index("FAIL  ship, line 2") < page.index("FAIL  ship, line 1 [tool-noise]")
    assert "[tool-noise] a denial" in page


def test_a_rule_broken_in_several_loads_is_shown_once():
    page = shown(report(session("a", load("F"), load("F", load_step=12))))
    assert page.count("FAIL  ship") == 1
    assert "Broken again after the load at step 12." in page


def test_waived_prompted_and_indeterminate_findings_stay_visible():
    audit = history("FPI")
    waived, late, unsettled = findings(audit)
    waived.review, late.prompted, unsettled.reason = Review(status="waived", note="slow"), "user", "Output is missing."
    page = shown(audit)
    assert "FAIL  " not in page
    for expected in ("FAIL, waived: slow", "done only after the user asked", "Output is missing."):
        assert expected in page


def test_everything_that_got_in_the_way_is_said():
    references = [ReferenceUse(path="a.md", step=3), ReferenceUse(path="b.md")]
    activation = load("PUU", drifted=True, partial=True, references=references)
    activation.findings[1].cause = "rate-limit"
    audit = report(
        session("a", activation, warnings=["line 7 was cut"], unknown_records={"novel": 3}, failed_loads=["typo"]),
        problems=[Problem(path="bad.jsonl", cause="binary")],
        judge=JudgeUse(judge="codex", calls=2, input_tokens=1200, output_tokens=30),
        suggestions=[
            Suggestion(skill="ship@v1", directive=RULES[0], diagnosis="fix-skill", reason="Vague.", diff="+x")
        ],
    )
    page = shown(audit, width=120)
    for expected in (
        "References read: a.md",
        "References not read: b.md",
        "differs from the file on disk",
        "Only part of it",
        "1 UNRESOLVED (rate-limit)",
        "Judge: codex · 2 calls · 1,200 tokens in, 30 out",
        "ship, line 1: fix the skill",
        "Warning: line 7 was cut",
        "novel (3)",
        "the skill typo, but it did not load",
        "Not audited: bad.jsonl: binary",
    ):
        assert expected in page


def test_a_history_says_which_rule_fails_since_when_and_in_which_sessions():
    page = shown(history("PPU", "PPU", "PPU", "PFU", "PFU", "PPU"))
    assert "Adherence 83% (55–95%) · 10 of 12 kept · 12 of 18 checked" in page
    assert "1.    ship, line 2  FAIL in 2 of 6 · kept 67% (30–90)" in page
    assert "Broken from 2026-01-04 to 2026-01-05; kept 3 times before and once since." in page
    assert "Sessions: s4, s3" in page


def test_too_few_cases_show_no_rate():
    page = shown(history("PFU", "PFU"), by=("week",), verbose=True)
    assert "too few" in page
    assert "%" not in page


def test_sessions_without_a_skill_do_not_make_a_history():
    assert shown(report(session("a", load("P")), session("b"))).startswith("Session a")
    assert shown(report(session("b", offered=["ship"]))) == "Nothing to audit.\nOn offer: ship\n"


@pytest.mark.parametrize("sessions", [1, 6])
@pytest.mark.parametrize("width", [60, 80, 120])
def test_hostile_and_wide_text_stays_text_and_fits(sessions, width):
    hostile = "[red]x[/red] \x1b]0;title\x07 \x9b2J \u202e " + "커밋 메시지 " * 30 + "y" * 200
    audit = history(*["FPI"] * sessions, skill=text((hostile, hostile + "2", hostile + "3"), name="ship\x1b[2J"))
    for each in audit.sessions:
        each.first_prompt, each.warnings = hostile, [hostile]
        for finding in each.activations[0].findings:
            finding.reason = hostile
    for page in (shown(audit, width), shown(audit, max(width, 80), verbose=True)):
        assert "[red]x[/red]" in page
        assert all(line.isprintable() and line == line.rstrip() for line in page.split("\n"))
    assert max(map(cell_len, shown(audit, width).splitlines())) <= width


def test_a_terminal_without_unicode_gets_ascii():
    stream = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    audit = history("PFU")
    show_report(Console(file=stream, width=80), audit, summarize(audit), View())
    stream.seek(0)
    assert "| git push --force" in stream.read()


def test_directives_show_their_check_or_their_obstacle_and_hint():
    skill = text()
    checked, partly, open_rule = skill.directives
    checked.check, partly.check, partly.partial, partly.waived = "Runs it.", "Never pushes.", True, "We rebase."
    open_rule.obstacle, open_rule.hint = "It is about meaning.", "Give a template."
    page = printed(show_directives, [skill], width=120)
    for expected in (
        "   1  Run `make test`.",
        "program  Runs it.",
        "in part  Never pushes.",
        "waived   We rebase.",
        "judge    It is about meaning.",
        "hint     Give a template.",
        "3 directives: 1 checked by program, 1 in part",
    ):
        assert expected in page


@pytest.mark.parametrize(("share", "expected"), [(0, "0%"), (0.001, "1%"), (0.999, "99%"), (1, "100%")])
def test_rounding_never_hides_the_last_case(share, expected):
    assert words.percent(share) == expected


def test_warnings_that_differ_only_in_a_count_take_one_line():
    audit = history("PPP", "PPP", "PPP")
    for each, lacking in zip(audit.sessions, ("3 subagents", "1 subagent", "2 subagents"), strict=True):
        each.warnings = [f"the record lacks {lacking}"]
    warnings = [line for line in shown(audit).splitlines() if line.startswith("Warning")]
    assert warnings == ["Warning: the record lacks 3 subagents (session s0, and 2 more like it)"]


def test_what_an_interrupted_judge_left_names_that_judge():
    audit = history("PFU")
    audit.judge = JudgeUse(judge="openai:m")
    assert "1 UNRESOLVED: run again with `--judge openai:m` to decide it." in shown(audit)
