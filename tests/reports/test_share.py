import pytest

from judges.findings import Evidence
from reports.rates import summarize
from reports.share import WITHHELD, shared
from reports.storage import to_json
from tests.support.rendering import many_sessions, one_session


def test_only_verdicts_and_cited_quotes_remain():
    report = one_session()

    copy = shared(report)

    text = to_json(copy).decode()
    for private in ("moonshot", "case 1 ok", "Released.", "This skill cuts a release", "/home/dev", "-home-dev"):
        assert private in to_json(report).decode()
        assert private not in text
    assert copy.shared
    assert [(step.step, step.text) for step in copy.sessions[0].timeline] == [
        (2, ""),
        (3, "pytest -q"),
        (6, ""),
        (7, "git push origin main"),
    ]


def test_rates_are_unchanged_and_sharing_twice_changes_nothing():
    copy = shared(many_sessions())

    assert summarize(copy).tally == summarize(many_sessions()).tally
    assert shared(copy) == copy


@pytest.mark.parametrize("embedded", [True, False])
def test_a_cited_prompt_is_withheld(embedded):
    report = one_session()
    finding = report.sessions[0].activations[0].findings[4]
    finding.evidence = [Evidence(step=1, quote="secret moonshot")]
    finding.reason = 'The user said "secret moonshot".'
    if not embedded:
        report.sessions[0].timeline = []

    assert "moonshot" not in to_json(shared(report)).decode()


def test_arguments_pasted_into_a_directive_are_withheld():
    report = one_session()
    report.sessions[0].activations[0].arguments = "the Acme merger. Keep it from the board."
    first, second, *_ = report.skills[0].directives
    first.text = "Announce the Acme merger. Keep it from the board."
    second.text = "Keep it from the board."

    copy = shared(report)

    assert [each.text for each in copy.skills[0].directives[:2]] == [f"Announce {WITHHELD}", WITHHELD]
    assert "Acme" not in to_json(copy).decode()


def test_arguments_split_over_directives_are_withheld():
    report = one_session()
    report.sessions[0].activations[0].arguments = "the Acme merger. Keep it from the board."
    report.skills[0].directives[0].text = "Announce the Acme merger."

    assert "Acme" not in to_json(shared(report)).decode()


@pytest.mark.parametrize(
    ("quote", "expected"),
    [
        ("cat /home/dev/a.txt /Users/dev/b", "cat ~/a.txt ~/b"),
        (r'type "C:\Users\A Dev\a.txt"', r'type "~\a.txt"'),
        ("ls /mnt/c/Users/dev/x /root/y", "ls ~/x ~/y"),
        ("open file:///home/dev/a", "open file://~/a"),
        ("ls /tmp/claude/-Users-dev-shop/tasks", "ls /tmp/claude/~/tasks"),
        ("ls src/home/page.ts /rootfs --home-dir", "ls src/home/page.ts /rootfs --home-dir"),
    ],
)
def test_home_folders_go(quote, expected):
    report = one_session()
    report.sessions[0].activations[0].findings[1].evidence[0].quote = quote

    assert shared(report).sessions[0].activations[0].findings[1].evidence[0].quote == expected


def test_a_home_in_an_unusual_place_goes(home):
    report = one_session()
    report.notes = [f"Read {home}/AGENTS.md"]

    assert shared(report).notes == ["Read ~/AGENTS.md"]


def test_a_quote_does_not_give_away_the_working_folder():
    report = one_session()
    report.sessions[0].cwd = "/srv/clients/acme"
    finding = report.sessions[0].activations[0].findings[0]
    finding.evidence = [
        Evidence(step=3, call="c", quote="cd /srv/clients/acme && cat /srv/clients/acme/a /srv/clients/acme2")
    ]

    [cited] = shared(report).sessions[0].activations[0].findings[0].evidence

    assert cited.quote == "cd . && cat ./a /srv/clients/acme2"
