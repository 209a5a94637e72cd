import pytest

from extractors.directives import Kind, split

FENCE = "```bash\nmake dist\n```\n"


def texts(text):
    return [directive.text for directive in split(text)]


def test_a_step_spans_its_block_and_knows_its_place():
    _, step = split("# Ship\n\n## Step 3: Package\n\n1. Clean the tree.\n2. **Build** — build the wheel:\n\n" + FENCE)[
        :2
    ]
    assert (step.text, step.position) == ("build the wheel:", (3, 2))
    assert (step.headings, step.lead_ins) == (("Ship", "Step 3: Package"), ("Build",))
    assert step.paragraph == "**Build** — build the wheel:"


@pytest.mark.parametrize(
    "opening", ["## Step 2: Package\n\n", "Step 2 - Build the wheel:\n\n", "## Step 2: Package\n\n**Commands:**\n\n"]
)
def test_a_block_under_a_step_is_required(opening):
    (step,) = split(opening + FENCE)
    assert (step.kind, step.position, step.inherited, step.lines[1]) == (Kind.TOOL, (2,), (), opening.count("\n") + 3)
    assert [(block.text, block.example) for block in step.blocks] == [("make dist", False)]


@pytest.mark.parametrize(
    "text",
    [
        "## Quick reference\n\nBuild the wheel:\n\n" + FENCE,
        "## Common commands\n\n### 1. Build\n\n" + FENCE,
        "## Examples\n\n1. Run `make dist`.\n2. Never upload it.",
        "## When to use\n\n- Build a wheel\n- Upload a wheel",
        "The script will:\n\n1. Build the wheel\n2. Upload the wheel",
        "## Key concepts\n\n### 1. Caches\n\n- **Warm**: Serve the stored copy",
        "<example>\nRun `make dist`.\n</example>",
        "<!--\nRun `make dist`.\n-->",
        '| Excuse | Reality |\n|---|---|\n| "It is tiny" | Run it anyway |',
    ],
)
def test_catalogues_examples_and_descriptions_hold_no_steps(text):
    assert split(text) == []


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("## If the upload fails\n\n### Retry\n\nRun `make dist`.", "If the upload fails"),
        ("## Troubleshooting\n\nRun `make dist`.", "Troubleshooting"),
        ("## Option B: by hand\n\nRun `make dist`.", "Option B: by hand"),
        ("## Adding a key\n\nOpen it.\n\n## Removing a key\n\nRun `make dist`.", "Removing a key"),
        ("**Offline mode:**\n\nRun `make dist`.", "Offline mode"),
        ("When the tag is new:\n\n- Run `make dist`.", "When the tag is new"),
        ("- If the tag is new:\n  - Run `make dist`.", "If the tag is new"),
        ("## Wheel\n\nIf the tag is new, a wheel is due.\n\n1. Run `make dist`.", "If the tag is new"),
        ("Do one of these:\n\n- Run `make dist`.", "Do one of these"),
        ("- **On a tag** — stop.\n- **Clean tree** — run `make dist`.", "Clean tree"),
        ("- No wheel yet → run `make dist`.", "No wheel yet"),
        ("| State | Action |\n|---|---|\n| Stale wheel | Run `make dist` |", "Stale wheel"),
        ("## Step 1\n\nRun `make dist`.\n\nSkip this step for drafts.", "Skip this step for drafts."),
        ('<step if="the tag is new">\nRun `make dist`.\n</step>', "step if the tag is new"),
        ("**Python:**\n\n- Run `make dist`.", "Python"),
        ("## Mail\n\n### Step 1\n\nStop.\n\n## Chat\n\n### Step 1\n\nRun `make dist`.", "Chat"),
        ("## 如果上传失败\n\n运行 `make dist`。", "如果上传失败"),
        ("## タグがない場合\n\n`make dist` を実行する。", "タグがない場合"),
    ],
)
def test_inherited_condition(text, condition):
    (directive,) = [directive for directive in split(text) if "make dist" in directive.text]
    assert directive.inherited == (condition,)


@pytest.mark.parametrize(
    "opening",
    [
        "## When invoked\n\n",
        "## Step 1: Choose the mode\n\n",
        "## Hard rule, no exceptions\n\n",
        "## Step 1\n\nDo not skip this step.\n\n",
        "## If it fails\n\nStop.\n\n## Wrap-up\n\n",
        "**If it fails:** stop.\n\n**Last:** ",
    ],
)
def test_what_is_no_condition_is_not_inherited(opening):
    assert split(opening + "Run `make dist`.")[-1].inherited == ()


@pytest.mark.parametrize("opening", ["**Never:**\n", "## What not to do\n", "You must not:\n", "## 禁止事项\n"])
def test_polarity_is_inherited_and_ends_with_the_list(opening):
    directives = split(opening + "- `git push -f`\n- Edit the lock file\n\n## Next\n\nRun `make dist`.")
    assert [directive.negative for directive in directives] == [True, True, False]


def test_captioned_commands_outside_a_procedure_are_a_menu():
    directives = split("".join(f"**{verb} the keys:**\n\n{FENCE}\n" for verb in ("List", "Rotate", "Delete")))
    assert [d.inherited for d in directives] == [("List the keys",), ("Rotate the keys",), ("Delete the keys",)]


def test_crossed_out_lines_in_a_fence_are_one_ban():
    (ban,) = split('## Tone\n\n```\n✅ "Renamed it."\n❌ "Superb idea!"\n```')
    assert (ban.negative, ban.items, ban.blocks[0].bad) == (True, ('"Superb idea!"',), True)


def test_an_illustration_is_marked():
    assert split("Build it, for example:\n\n" + FENCE)[0].blocks[0].example


def test_a_list_that_only_completes_its_lead_in_is_one_directive():
    (directive,) = split("Tell the user:\n\n- The new version\n- The wheel's size")
    assert (directive.lines, directive.items) == ((1, 4), ("The new version", "The wheel's size"))


def test_a_list_of_cases_becomes_the_condition():
    (directive,) = split("Stop when:\n\n- Disk is full\n- Hit a quota")
    assert directive.condition == "when: Disk is full; Hit a quota"


def test_wording_after_a_colon_completes_the_order():
    assert split('Ask the user:\n\n"Which region?"')[0].items == ('"Which region?"',)


def test_a_template_is_one_directive_even_with_a_fence_inside():
    (directive,) = split("## Output format\n\n```markdown\n## Steps\n```bash\nls\n```\n- Run the thing\n```\n")
    assert (directive.kind, directive.lines) == (Kind.OUTPUT, (1, 9))


def test_a_template_tag_completes_the_order_before_it():
    (directive,) = split("Write the note like this:\n\n<note-template>\n## Risks\n\nList the risks.\n</note-template>")
    assert (directive.lines, directive.blocks[0].text) == ((1, 6), "## Risks\n\nList the risks.")


def test_steps_set_in_a_fence_are_steps():
    directives = split("## Response\n\n```\n1. Read the ticket\n2. Restate the goal\n```")
    assert [(d.lines, d.position) for d in directives] == [((4, 4), (1,)), ((5, 5), (2,))]


def test_rules_inside_tags_are_found_however_they_are_indented():
    (directive,) = split("<HARD-GATE>\n    Never deploy on a Friday.\n</HARD-GATE>")
    assert (directive.lines, directive.headings) == ((2, 2), ("HARD-GATE",))


def test_check_boxes_are_tasks():
    assert texts("- [ ] Login page\n- [x] Schema for users") == ["Login page", "Schema for users"]


def test_other_languages_get_what_structure_gives():
    (directive,) = split("## Ablauf\n\n### Step 1: Paket bauen\n\n" + FENCE)
    assert directive.kind is Kind.TOOL
    assert [d.position for d in split("1. `git fetch origin` ausführen\n2. `make dist` ausführen")] == [(1,), (2,)]


def test_numbered_steps_count_in_a_language_without_a_table():
    assert [d.position for d in split("1. 변경 사항을 먼저 확인한다\n2. Сначала обновите список версий")] == [
        (1,),
        (2,),
    ]


def test_a_recap_points_at_the_first_statement():
    first, other, again = split(
        "Never edit the lock file.\n\n## Remember\n\n- Never edit the log.\n- Do not edit the lock file."
    )
    assert (other.same_as, again.same_as) == (None, first.id)


def test_the_same_command_at_two_steps_is_two_obligations():
    first, _, again = split("1. Run `make check`.\n2. Bump the version.\n3. Run `make check`.")
    assert again.same_as is None
    assert again.id == f"{first.id}-2"


def test_verbless_rules_for_a_format_are_directives_but_its_parts_are_not():
    rules = ["No emojis", "Subject under 72 chars", "Imperative mood"]
    assert texts("## Commit message\n\n" + "".join(f"- {rule}\n" for rule in rules)) == rules
    assert texts("## Report\n\n- Summary\n- Findings by severity\n- Remaining risks\n") == ["Report"]
