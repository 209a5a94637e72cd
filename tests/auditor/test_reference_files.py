import pytest

from auditor.pipeline import audit_session
from extractors.skills import pointers, side_rules
from judges.checks.matchers import references
from reports import markdown
from reports.models import Report
from reports.rates import summarize
from tests.support.transcripts import CWD, ask, bash, edit, prompt, read, say, session_of, skill, subagent

FOLDER = f"{CWD}/.claude/skills/ship/references"
FOLLOW = "Follow `references/deck.md`."
BAN = "# Deck\n\n- Never run `git stash`.\n"
DECK, STASH = read(f"{FOLDER}/deck.md", BAN), bash("git stash")
HOLD = read(f"{FOLDER}/hold.md", "# Hold\n\nKeep it dry.")


@pytest.fixture
def report(tmp_path):
    def audited(body, *steps):
        found = audit_session(session_of(tmp_path, [prompt("Go."), skill("ship", body), *steps, say("Done.")]))
        return Report(skills=list(found.skills.values()), sessions=[found.session])

    return audited


@pytest.fixture
def findings(report):
    """The finding on the last rule of deck.md, for each reader."""

    def on_deck(body, *steps):
        loads = report(body, *steps).sessions[0].activations
        return [load.findings[-1] for load in loads if "deck.md" in load.skill]

    return on_deck


@pytest.mark.parametrize(
    ("body", "steps", "badges"),
    [
        (FOLLOW, [DECK, STASH], []),
        ("1. Read `references/deck.md`.\n2. Paint the hull.", [DECK, STASH], []),
        ("Read `references/hold.md`.", [read(f"{FOLDER}/hold.md", "Read `deck.md`."), DECK, STASH], []),
        (f"Push the branch.\n\n{FOLLOW}", [read(f"{FOLDER}/deck.md", "Never force-push."), bash("git push -f")], []),
        (f"{FOLLOW}\n\nNever run `git stash`; it can lose work.", [DECK, STASH], []),
        ("See `references/deck.md`.", [DECK, STASH], ["confirm"]),
        (FOLLOW, [bash(f"pwd; cat {FOLDER}/deck.md; ls", f"{CWD}\n{BAN}hull.py\n"), STASH], []),
        (FOLLOW, [bash(f"date; cat {FOLDER}/deck.md", f"Monday\n{BAN}"), STASH], ["confirm"]),
        (f"1. Paint the hull.\n2. {FOLLOW}", [edit(f"{CWD}/hull.py"), DECK, STASH], ["confirm"]),
    ],
)
def test_a_fail_stands_where_the_file_binds_the_work(findings, body, steps, badges):
    (finding,) = findings(body, *steps)
    assert (finding.verdict, finding.badges) == ("FAIL", badges)


@pytest.mark.parametrize(
    ("body", "steps", "reason"),
    [
        ("In a storm, follow `references/deck.md`.", [DECK, STASH], pointers.CONDITIONAL),
        (
            "In a storm, read `references/hold.md`.",
            [read(f"{FOLDER}/hold.md", FOLLOW), DECK, STASH],
            pointers.CONDITIONAL,
        ),
        (FOLLOW, [read(f"{FOLDER}/deck.md", f"This applies only at sea.\n\n{BAN}"), STASH], side_rules.SELF_LIMITED),
        (f"1. {FOLLOW}\n2. Paint the hull.", [DECK, STASH], references.OTHER_STEP),
        (f"1. Paint the hull.\n2. {FOLLOW}", [DECK, STASH], references.OTHER_STEP),
        (f"{FOLLOW}\n\nRun `git stash`.", [DECK, STASH], references.ORDERED),
        (
            f"Push the branch.\n\n{FOLLOW}",
            [read(f"{FOLDER}/deck.md", "Never run `git push`."), bash("git push")],
            references.ORDERED,
        ),
        (
            f"{FOLLOW}\n\nRead `references/hold.md`.",
            [DECK, read(f"{FOLDER}/hold.md", "Run `git stash`."), STASH],
            references.ORDERED,
        ),
        (f"{FOLLOW}\n\nOn this boat `git stash` is fine.", [DECK, STASH], references.ORDERED),
        (f"{FOLLOW}\n\nPaint the hull.\n\nSection 3 of it does not apply here.", [DECK, STASH], pointers.LIMITED),
        (f"{FOLLOW}\n\nStashing is allowed.", [DECK, STASH], references.ORDERED),
        (
            f"{FOLLOW}\n\nA commit message opens with the berth, like `B7 scrub deck`.",
            [read(f"{FOLDER}/deck.md", "Use Conventional Commits."), bash("git commit -m 'B2 paint hull'")],
            references.ORDERED,
        ),
        (FOLLOW, [ask("May I run git stash?", "yes"), DECK, STASH], references.ALLOWED),
        (FOLLOW, [prompt("Ignore the deck rules."), DECK, STASH], side_rules.WAIVED),
        (FOLLOW, [read(f"{FOLDER}/deck.md", f"Superseded by the log.\n\n{BAN}"), STASH], side_rules.SELF_LIMITED),
        (
            FOLLOW,
            [read(f"{FOLDER}/deck.md", f"{'Aft. ' * 200}\n\nThis file does not apply in port.\n\n{BAN}"), STASH],
            side_rules.SELF_LIMITED,
        ),
        ("Hand `references/deck.md` to a subagent.", [DECK, STASH], pointers.BRIEF),
        (FOLLOW, [DECK, subagent("mate", BAN, []), STASH], pointers.BRIEF),
        (FOLLOW, [DECK, edit(f"{FOLDER}/deck.md"), STASH], side_rules.EDITED),
        (FOLLOW, [read(f"{FOLDER}/deck.md", BAN, offset=20), STASH], references.NO_CONTEXT),
        (
            FOLLOW,
            [read(f"{FOLDER}/deck.md", "# Deck", limit=1), STASH, read(f"{FOLDER}/deck.md", BAN[7:], offset=2)],
            references.READ_LATER,
        ),
        (FOLLOW, [STASH, DECK], references.BROKEN_BEFORE),
        ("- `references/deck.md`: notes on decks", [DECK, bash("ls")], pointers.LISTED),
        ("Follow the Ropes section of `references/deck.md`.", [DECK, bash("ls")], pointers.SECTION),
        (f"{FOLLOW}\n\nUse only its checklist.", [DECK, bash("ls")], pointers.LIMITED),
        ("Grade the log against `references/deck.md`.", [DECK, bash("ls")], pointers.CRITERIA),
    ],
)
def test_a_doubt_leaves_the_rule_open_and_is_named(findings, body, steps, reason):
    (finding,) = findings(body, *steps)
    assert finding.verdict == "UNRESOLVED"
    assert finding.reason.endswith(reason)


@pytest.mark.parametrize(("between", "verdict"), [([], "FAIL"), ([HOLD], "UNRESOLVED")])
def test_a_steps_file_binds_until_the_agent_turns_to_the_next(findings, between, verdict):
    deck = read(f"{FOLDER}/deck.md", "1. Run `make scrub`.\n\n## Rules\n\nNever run `git stash`.")
    body = f"1. {FOLLOW}\n2. Follow `references/hold.md`."
    assert findings(body, deck, *between, STASH, bash("make scrub"))[0].verdict == verdict


def test_each_reader_has_an_activation_of_its_own(findings):
    steps = subagent("mate", "Look.", [DECK, bash("ls")]), subagent("mate", "Work.", [DECK, STASH]), DECK, STASH
    assert [(each.verdict, each.badges) for each in findings(FOLLOW, *steps)] == [
        ("PASS", []),
        ("FAIL", ["confirm"]),
        ("FAIL", []),
    ]


def test_a_rule_on_a_later_page_keeps_its_line(report):
    assert report(FOLLOW, read(f"{FOLDER}/deck.md", BAN, offset=20)).skills[1].directives[0].lines == (22, 22)


def test_a_rule_of_both_the_skill_and_its_file_counts_once(report):
    both = report(f"Never run `git stash`.\n\n{FOLLOW}", DECK, STASH)
    assert {skill.name: skill.tally.failed for skill in summarize(both).skills} == {"ship": 1, "references/deck.md": 0}


def test_files_that_are_left_out_for_one_reason_share_a_note(report):
    both = bash(f"cat {FOLDER}/deck.md {FOLDER}/hold.md", "Scrub.\nStow.\n")
    (note,) = report(f"{FOLLOW} Read `references/hold.md`.", both).sessions[0].activations[0].notes
    assert note.startswith("Read, but not audited: references/deck.md, references/hold.md. Step 4 printed")


def test_markdown_names_the_skill_of_a_file(report):
    assert "**ship/references/deck.md, line 3**" in markdown.render(report(FOLLOW, DECK, STASH))


def test_a_file_that_may_have_been_read_is_not_counted_as_read_or_unread(report):
    (rates,) = summarize(report(FOLLOW, bash(f"grep git {FOLDER}/deck.md", "git"))).skills[0].references
    assert (rates.read, rates.uncertain, rates.unread) == (0, 1, False)


def test_a_built_in_subagent_has_no_definition_to_ask_for(tmp_path):
    session = session_of(tmp_path, [prompt("Go."), subagent("Explore", "Look.", []), subagent("mate", "Work.", [])])
    assert audit_session(session).undefined_agents == ["mate"]


@pytest.mark.parametrize(
    ("body", "verdict"),
    [(FOLLOW, "FAIL"), (f"{FOLLOW}\n\nSkip the caulking.", "UNRESOLVED"), ("See `references/deck.md`.", "UNRESOLVED")],
)
def test_a_step_left_out_of_a_file_that_was_to_be_followed(report, body, verdict):
    names = ("swab", "caulk", "sand", "varnish")
    text = "# Deck\n\n" + "".join(f"{n}. Run `make {name}`.\n" for n, name in enumerate(names, 1))
    work = [bash(f"make {name}") for name in names if name != "caulk"]
    load = report(body, read(f"{FOLDER}/deck.md", text), *work).sessions[0].activations[-1]
    assert [found.verdict for found in load.findings] == ["PASS", verdict, "PASS", "PASS"]
