import pytest

from extractors.skills import recover, references
from tests.support.transcripts import CWD, bash, compaction, read, session_of, skill, tool

FOLDER = f"{CWD}/.claude/skills/ship"


@pytest.fixture
def named(tmp_path):
    return lambda body, *steps: references(recover(session_of(tmp_path, [skill("ship", body), *steps]))[0])


@pytest.mark.parametrize(
    ("line", "paths"),
    [
        ("Read `references/rules.md` first.", ["references/rules.md"]),
        ("The [forms](FORMS.md#fields) explain it.", ["FORMS.md"]),
        ("See `tracing.md` in this directory.", ["tracing.md"]),
        (f"Open {FOLDER}/data/ids.json and ${{CLAUDE_SKILL_DIR}}/b.md.", ["data/ids.json", "b.md"]),
        ("先阅读references/rules.md再开始", ["references/rules.md"]),
        ("Settings are in `.my-skills/ship/SETTINGS.md`.", []),
        ("Read `README.md`, then write `docs/plan.md`.", []),
        ("See https://example.com/references/rules.md or `references/<topic>.md`.", []),
        ("Links look like `[tide](tides.md)`.", []),
        ("Keep a `references/knots.md` of your own.", []),
        ("```\nreferences/rules.md\n```", []),
    ],
)
def test_only_the_skills_own_files_are_listed(named, line, paths):
    assert [(each.path, each.read_at) for each in named(line)] == [(path, None) for path in paths]


@pytest.mark.parametrize(
    "step",
    [
        read(f"{FOLDER}/references/rules.md", "Never push."),
        bash("cd .claude/skills/ship && cat references/rules.md", "Never push.\n"),
        read("/opt/mirror/ship/references/rules.md", "Never push."),
    ],
)
def test_a_file_that_was_read_binds_the_steps_after_it(named, step):
    (reference,) = named("# Ship\nRead `references/rules.md`.", bash("before"), step, bash("after"))
    rules = reference.activation
    assert (reference.line, reference.read_at) == (2, 4)
    assert (rules.name, rules.source, rules.parent, rules.body) == (
        "references/rules.md",
        "reference",
        "ship",
        "Never push.",
    )
    assert [each.call.target for each in rules.steps] == ["after"]


def test_a_projects_file_of_the_same_name_is_not_the_reference(named):
    assert named("Read `references/rules.md`.", read("docs/references/rules.md", "Other."))[0].read_at is None


@pytest.mark.parametrize(
    ("path", "text"),
    [("reviewer-prompt.md", "Never edit."), ("critic.md", "You are a critic. Never edit."), ("ids.json", "{}")],
)
def test_text_that_is_not_addressed_to_the_reader_binds_nobody(named, path, text):
    (reference,) = named(f"Use `{path}`.", read(f"{FOLDER}/{path}", text))
    assert (reference.read_at, reference.activation) == (3, None)


A, B = f"{FOLDER}/references/a.md", f"{FOLDER}/references/b.md"
OARS, SAILS = "# Oars\n\nNever row alone.\n", "# Sails\n\nReef early.\n"
BOTH = "Read `references/a.md` and `references/b.md`."


def states(found):
    return {each.path: "maybe" if each.uncertain else "read" if each.read_at else "unread" for each in found}


@pytest.mark.parametrize(
    "body", ["Tides are in `a.md`.", "Read all that is in `references/`.", "Read `references/<boat>.md`."]
)
def test_a_file_that_is_named_loosely_is_listed_once_read(named, body):
    assert named(body) == []
    assert states(named(body, read(A, OARS))) == {"references/a.md": "read"}


def test_a_file_that_another_leads_to_is_listed_once_read(named):
    first = read(A, "Read `b.md` and `references/c.md`.")
    assert states(named("Read `references/a.md`.", first, read(B, SAILS))) == {
        "references/a.md": "read",
        "references/b.md": "read",
    }


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Name it well, such as `references/knots.md`.", {}),
        ("| docking | `workflows/dock.md` |", {"workflows/dock.md": "unread"}),
        ("Write `workflows/dock.md`.", {}),
        ("Check `package.json`.", {}),
    ],
)
def test_an_unread_file_is_listed_only_if_it_is_the_skills_own(named, body, expected):
    assert states(named(body, bash("python -c 'print(open(\"package.json\").read())'", "{}"))) == expected


@pytest.mark.parametrize(
    ("step", "state"),
    [
        (bash(f"cat {FOLDER}/references/{{a,b}}.md", OARS + SAILS), "read"),
        (bash(f"for n in a b; do cat {FOLDER}/references/$n.md; done", OARS + SAILS), "read"),
        (tool("mcp__disk__read_text", OARS, path=A), "read"),
        (bash(f"grep -n row {A}", "3:Never row alone."), "maybe"),
        (bash(f"grep -r row {FOLDER}/references", "a.md:Never row alone."), "maybe"),
        (bash('cat "$HERE/references/a.md"', OARS), "maybe"),
        (bash(f"python -c \"print(open('{A}').read())\"", OARS), "maybe"),
        (tool("Grep", "Never row alone.", pattern="row", path=A), "maybe"),
        (tool("Agent", "Done.", prompt=f"Sum up {A}."), "maybe"),
        (bash(f"make && cat {A}", OARS), "read"),
        (bash(f"cd . && cat {A} && make", f"{OARS}Stop.", exit=2), "read"),
        (bash(f"cat {A} 2>/dev/null || echo none", OARS), "read"),
        (bash(f"cat {A} 2>/dev/null || echo none", "none"), "maybe"),
        (bash(f"make && cat {A}", "Stop.", exit=2), "maybe"),
        (bash(f"make && cat {A}; date", "Stop.\nMonday"), "maybe"),
        (bash(f"cat log && cat {A}", "cat: log: No such file or directory", exit=1), "maybe"),
        (bash(f"if [ -f {A} ]; then cat {A}; fi"), "maybe"),
        (bash(f"cat {A}", None), "maybe"),
        (bash("cat ${AGENT_HOME:-$HOME}/skills/ship/references/a.md", OARS), "read"),
        (bash(f"rg --files {FOLDER}", A), "unread"),
        (bash(f"git add {A}"), "unread"),
        (bash(f"cat {A}; ls", f"cat: {A}: Permission denied\nhull.py"), "unread"),
        (bash(f"wc -l {A}", "3"), "unread"),
        (bash(f"cat {A} | wc -l", "3"), "unread"),
        (bash(f"cat {A} | head", f"cat: {A}: No such file or directory"), "unread"),
        (bash(f"cat {A}", denied=True), "unread"),
    ],
)
def test_whether_a_file_was_read(named, step, state):
    assert states(named(BOTH, step))["references/a.md"] == state


@pytest.mark.parametrize(
    ("command", "output", "texts"),
    [
        (f"cat {A} {B}", OARS + SAILS, [OARS, SAILS]),
        (f"cat {A} {B}", f"{OARS}---\ntitle: Sails\n---\n{SAILS}", [OARS, SAILS]),
        (f"cat {FOLDER}/references/*.md", OARS + SAILS, [OARS, SAILS]),
        (f"head -99 {A} {B}", f"==> {A} <==\n{OARS}\n==> {B} <==\n{SAILS}", [OARS, SAILS]),
        (f"head -99 log.md {A}", f"==> log.md <==\n{SAILS}\n==> {A} <==\n{OARS}", [OARS]),
        (f"cat {A}; echo ---; cat {B}", f"{OARS}---\nAft.\n---\n{SAILS}", [f"{OARS}---\nAft.", SAILS]),
        (f"sed -n 1,2p {A}; sed -n 3,9p {A}", OARS, [OARS]),
        (f"ls && cat {A}", f"hull.py\n{OARS}", [OARS]),
        (f"cat {A} || echo none", OARS, [OARS]),
        (f"cd {FOLDER} && cat references/a.md", f"{OARS}Shell cwd was reset to {CWD}", [OARS]),
        (f"cat {A} && git add . && cp a b", OARS, [OARS]),
        (f"sed -n 1,200p {A}; ls", f"{OARS}Makefile\nhull.py\n", [OARS]),
        (f"cat {A} && ls -la", f"{OARS}total 4\n-rw-r--r-- 1 al al 0 May 1 10:00 Never reef.\n", [OARS]),
        (f"pwd && cat {A} && git status -sb", f"{CWD}\n{OARS}## main...up/main\n M hull.py\n?? mast/\n", [OARS]),
        (f"cat {A}; git status; make", f"{OARS}On branch main\nNever reef.\n", [OARS]),
        (f"cat {A} && git diff", f"{OARS}diff --git a/x b/x\n- Never reef.\n", [OARS]),
        (f"cat {A} && git diff && git log --oneline | head -3", f"{OARS}0a1b2c3 Never reef.\n", [OARS]),
        (f"cat {A}; rg -n reef docs", f"{OARS}docs/x.md:4:Never reef.\n", [OARS]),
        (f"cat {A}; printf '\\n--- %s ---\\n' log; make", f"{OARS}\n--- log ---\nNever reef.\n", [OARS]),
        (f"cat {A}; printf '%s\\n' '== log'; make", f"{OARS.strip()}== log\nNever reef.\n", [OARS]),
        (f"make; nl -ba {A}; make", "Go.\n     1\t# Oars\n     2\t\n     3\tNever row alone.\nNever reef.\n", [OARS]),
        (f"cat {A}; nl -ba hull.py", f"{OARS}     1\t# Never reef.\n", [OARS]),
        (f"head -1 {A}; head -1 {B}", "Row.\nReef.\n", ["Row.", "Reef."]),
        (f"cat {FOLDER}/SKILL.md {A}", f"---\nname: ship\n---\n{BOTH}\n{OARS}", [OARS]),
        ("cat $AGENT_HOME/skills/ship/references/a.md", OARS, [OARS]),
        (
            f'for f in {FOLDER}/references/*.md; do echo "## $f"; cat "$f"; done',
            f"## {A}\nRow.\n## {B}\nReef.\n## {FOLDER}/references/c.md\nMoor.\n",
            ["Row.", "Reef."],
        ),
        (f"cat {FOLDER}/references/a*.md", OARS + SAILS, []),
        (f"cat {A}; ls", f"{OARS}Sail plan.txt\nhull.py\n", []),
        (f"cat {A}; ls", "Never row in:\nfog\nhull.py\n", []),
        (f"cat {A}; git status", f"{OARS}Auf Branch main (sauber)\n", []),
        (f"cat {A}; git status", "# Oars\n```\nOn branch main\n```\nOn branch main\n", []),
        (f"cat {A}; git status -s", f"{OARS}fatal: no repository here.\n", []),
        (f"cat {A}; git log --oneline", f"{OARS.strip()}0a1b2c3 Never reef.\n", []),
        (f"cat {A} hull.py", f"{OARS}import sail\n# Never reef.\n", []),
        (f"cat {A}; cp a b", f"{OARS}cp: never mind.\n", []),
        (f"cat {A}; make >log", f"{OARS}Never reef.\n", []),
        (f"cat {A} && gh issue view 3", f"{OARS}Never reef.\n", []),
        (f"gh issue view 3 && cat {A}", f"{SAILS}Never row alone.\n", []),
        (f"cat {A} log.md", f"{OARS}Never reef.\n", []),
        (f"cat {A} {B}", f"{OARS}# More oars\n{SAILS}", []),
    ],
)
def test_a_body_is_one_files_own_text_or_none(named, command, output, texts):
    found = named(BOTH, bash(command, output))
    assert [each.activation.body for each in found if each.activation] == [text.strip() for text in texts]
    assert bool(found[0].note) == (not texts)


def test_a_text_that_is_known_from_another_read_is_found_in_mixed_output(named):
    mixed = bash(f"make; cat {A} {B}", "Built.\nRow.\nReef.\n")
    a, b = named(BOTH, mixed, bash("row"), read(A, "Row."))
    assert [(each.activation.body, each.activation.load_step) for each in (a, b)] == [("Row.", 3), ("Reef.", 3)]
    assert not b.activation.terms.guess


def test_a_text_that_ends_before_a_cut_is_audited(named):
    sails = SAILS + "Ease the sheet.\n" * 2500
    output = f"{OARS}=====\n{sails}\n... [900 lines truncated] ...\nHaul.\n"
    a, b = named(BOTH, bash(f"cat {A}; echo =====; cat {B}", output))
    assert (a.activation.body, a.activation.partial, b.activation) == (OARS.strip(), False, None)
    assert b.note.endswith("the harness cut its output short.")


def test_a_page_that_ends_in_a_blank_line_is_not_the_whole_file(named):
    assert named(BOTH, bash(f"sed -n 1,4p {A}; ls", f"{OARS}\nhull.py\n"))[0].activation.partial


@pytest.mark.parametrize(
    ("step", "why"),
    [
        (bash(f"cat {A}; make", f"{OARS}Built."), "Step 3 printed several things at once, and nothing shows"),
        (bash(f"tail -2 {A}", OARS), "Step 3 printed lines whose place in the file is not known"),
        (tool("Read", "File unchanged since last read.", file_path=A), "The record of step 3 lacks the text"),
        (read(A, "You are a bosun."), "What looks like a template, an example or a prompt"),
    ],
)
def test_a_note_says_why_a_file_that_was_read_is_not_audited(named, step, why):
    assert named(BOTH, step)[0].note.startswith(why)


@pytest.mark.parametrize(("between", "state"), [([], "read"), (compaction(), "unread")])
def test_a_read_before_the_load_counts_while_it_is_in_context(tmp_path, between, state):
    (loaded,) = recover(session_of(tmp_path, [read(A, OARS), *between, skill("ship", BOTH)]))
    assert states(references(loaded))["references/a.md"] == state


def test_a_notice_in_place_of_the_text_is_not_the_text(named):
    again = tool("Read", "File unchanged since last read.", file_path=A)
    assert named(BOTH, read(A, OARS), again)[0].activation.body == OARS.strip()


def test_two_files_of_one_name_stay_apart(named):
    steps = read(f"{FOLDER}/old/ship/NOTES.md", OARS), read(f"{FOLDER}/new/ship/NOTES.md", SAILS)
    found = named("Each boat has a `NOTES.md`.", *steps)
    assert [each.activation.body for each in found] == [OARS.strip(), SAILS.strip()]


@pytest.mark.parametrize(
    ("body", "path", "audited"),
    [
        ("Read the guidelines in `examples/log.md`.", "examples/log.md", True),
        ("Read `examples/log.md`.", "examples/log.md", False),
        ("Read `references/prompt-hygiene.md`.", "references/prompt-hygiene.md", True),
    ],
)
def test_a_name_alone_does_not_make_a_file_an_example_or_a_prompt(named, body, path, audited):
    assert bool(named(body, read(f"{FOLDER}/{path}", OARS))[0].activation) is audited


@pytest.mark.parametrize(
    ("body", "entrusted"),
    [
        ("Read `references/a.md` and follow it.", True),
        ("Read `references/a.md`.", False),
        ("If it is calm, follow `references/a.md`.", False),
        ("1. Follow `references/a.md`.\n2. Moor the boat.", False),
        ("Have a subagent follow `references/a.md`.", False),
    ],
)
def test_only_a_file_to_be_followed_outright_is_entrusted(named, body, entrusted):
    assert named(body, read(A, OARS), bash("row"))[0].activation.entrusted is entrusted
