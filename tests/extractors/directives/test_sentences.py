import pytest

from extractors.directives import Kind, Strength, split


def only(text):
    (directive,) = split(text)
    return directive


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Run `make lint`.", Kind.TOOL),
        ("Hand the survey to a worker by using the Explore subagent.", Kind.TOOL),
        ("Before you drop a table ask the user.", Kind.STEP),
        ("Run the tests.", Kind.STEP),
        ("Write a failing test.", Kind.STEP),
        ("Defragment the index.", Kind.STEP),
        ("Carefully re-check the totals.", Kind.STEP),
        ("Before tagging, bump the version.", Kind.STEP),
        ("Migrations must be reversible.", Kind.STEP),
        ("Don't forget to close the tunnel.", Kind.STEP),
        ("Read `docs/STYLE.md`.", Kind.REFERENCE),
        ("Summarize the findings in a table.", Kind.OUTPUT),
        ("Never run `terraform destroy`.", Kind.PROHIBITION),
        ("**IMPORTANT** DO NOT touch the lock file.", Kind.PROHIBITION),
        ("Editing `vendor/` is forbidden.", Kind.PROHIBITION),
        ("Do not invent ticket numbers.", Kind.ANTI_FABRICATION),
        ("先运行 `make lint`。", Kind.TOOL),
        ("请不要修改锁文件。", Kind.PROHIBITION),
        ("不得编造数据。", Kind.ANTI_FABRICATION),
        ("把结果保存到表格里。", Kind.OUTPUT),
        ("`make lint` を実行する。", Kind.TOOL),
        ("`widget verify` を実行する。", Kind.TOOL),
        ("ロックファイルを編集しないでください。", Kind.PROHIBITION),
        ("`docs/STYLE.md` を読み込む。", Kind.REFERENCE),
    ],
)
def test_kind(text, kind):
    assert only(text).kind is kind


@pytest.mark.parametrize(
    "text",
    [
        "Search results are cached for an hour.",
        "The script deletes old backups.",
        "Use this skill when the build is slow.",
        "You should see a green banner.",
        "Ask Claude to tidy your imports.",
        "For example, run `make docs`.",
        "**Why:** keep in mind that rebuilds are slow.",
        "本技能提供数据库迁移能力。",
        "このスキルはログを整理します。",
        "キャッシュが古いとビルドが止まる。",
    ],
)
def test_descriptions_and_advice_to_the_human_are_no_directives(text):
    assert split(text) == []


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Run `a b`. Never run `c d`.", [("Run `a b`.", False), ("Never run `c d`.", True)]),
        ("Use `pnpm i`, never `npm i`.", [("Use `pnpm i`", False), ("never `npm i`.", True)]),
        ("Don't use `pip`, use `uv`.", [("Don't use `pip`", True), ("use `uv`.", False)]),
        ("Stage by name (never `git add -A`).", [("Stage by name.", False), ("never `git add -A`", True)]),
        ("Never squash — history is kept with `--no-ff`.", [("Never squash", True)]),
        ("Do not edit, move, or delete logs.", [("Do not edit, move, or delete logs.", True)]),
        ("Use `uv`, not `pip`.", [("Use `uv`, not `pip`.", False)]),
        ("Run `tox -e py` or `nox -s py`.", [("Run `tox -e py` or `nox -s py`.", False)]),
        ('Say "Done. Never mind; go on" first.', [('Say "Done. Never mind; go on" first.', False)]),
        ("必须使用 `uv`，不要使用 `pip`。", [("必须使用 `uv`", False), ("不要使用 `pip`。", True)]),
    ],
)
def test_each_code_span_stays_with_its_own_clause(text, parts):
    assert [(directive.text, directive.negative) for directive in split(text)] == parts


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("If the cache is cold, run `make warm`.", "If the cache is cold"),
        ("**If the build fails:** print the log.", "If the build fails"),
        ("Never push unless the user asks.", "unless the user asks"),
        ("Run `make docs` (if Sphinx is installed) at the end.", "if Sphinx is installed"),
        ("Check if the port is free.", None),
        ("For each package, run `make dist`.", None),
        ("如果构建失败，输出日志。", "如果构建失败"),
        ("ビルドが失敗した場合は、ログを表示する。", "ビルドが失敗した場合は"),
    ],
)
def test_own_condition(text, condition):
    assert only(text).condition == condition


def test_a_condition_governs_the_rest_of_its_paragraph():
    _, second, third, last = split("If CI is red, stop. Print the log. If CI is green, tag it. Always clean up.")
    assert second.inherited == ("If CI is red",)
    assert (third.condition, third.inherited) == ("If CI is green", ())
    assert last.inherited == ()


def test_both_sides_of_otherwise_are_conditional():
    first, second = split("Run `just ci`. Otherwise, run `make ci`.")
    assert first.inherited == ("Otherwise, run `make ci`.",)
    assert second.condition == "otherwise"


def test_a_japanese_condition_does_not_reach_back():
    first, second = split("`make ci` を実行し、警告があれば報告する。")
    assert (first.condition, first.inherited) == (None, ())
    assert second.condition == "警告があれば"


@pytest.mark.parametrize(
    ("text", "strength"),
    [
        ("Prefer `rg`.", Strength.SOFT),
        ("You may add a diagram.", Strength.SOFT),
        ("## Tips\n\n- Keep functions small.", Strength.SOFT),
        ("尽量使用小函数。", Strength.SOFT),
        ("Keep functions small.", Strength.REQUIRED),
    ],
)
def test_strength(text, strength):
    assert only(text).strength is strength


def test_each_sentence_has_its_own_lines():
    assert [d.lines for d in split("Fetch the\nlatest tags. Build the\nwheel.")] == [(1, 2), (2, 3)]


def test_languages_mix_in_one_file():
    assert [d.language for d in split("Fetch the tags.\n\n先运行测试。\n\nテストを実行する。")] == ["en", "zh", "ja"]
