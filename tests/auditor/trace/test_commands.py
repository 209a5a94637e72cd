import json
import shutil

import pytest

from tests.support.traces import CART, EXAMPLES, TAX, git
from tests.support.transcripts import bash, skill, write

WITH_TAX = ["unknown"] * 3 + ["ai"] * 5


@pytest.fixture
def worked(shop):
    """Two sessions, after which someone altered one of the agent's lines."""
    shop.session(skill("taxes", "Add the tax function."), shop.add_tax())
    note = write(shop.put("docs/tax.md", "# Tax\nRates vary.\n"), "# Tax\nRates vary.\n")
    shop.backfill(note, name="two", start="2026-01-07T23:59:00", model="gpt-test")
    shop.put("cart.py", CART + TAX.replace("lookup_rate()", "lookup_rate(region)"))
    shutil.rmtree(shop.logs)
    return shop


def paths(listing):
    return [file["path"] for record in listing["records"] for file in record["files"]]


def test_blame_needs_no_transcript(worked):
    assert worked.text("blame", "cart.py").splitlines()[3:] == [
        "unknown                                     3      return sum(prices)",
        "ai       claude-test  one      4     taxes  4",
        "ai       claude-test  one      4     taxes  5",
        "ai       claude-test  one      4     taxes  6  def tax(amount):",
        "mixed    claude-test  one      4     taxes  7      rate = lookup_rate(region)",
        "ai       claude-test  one      4     taxes  8      return amount * rate",
        "",
        "cart.py: 8 lines · 4 ai (50%) · 1 mixed (12%) · 3 unknown (38%)",
    ]


def test_blame_reads_the_stored_example(folder):
    folder.add_tax()
    folder.put(".agent-trace/traces/example.json", (EXAMPLES / "adhere.json").read_text())
    assert folder.contributors("cart.py") == WITH_TAX
    folder.put("cart.py", CART + TAX.replace("    rate = lookup_rate()", "    log(1)\n    rate = 2"))
    assert folder.contributors("cart.py")[6:8] == ["unknown", "mixed"]


@pytest.mark.parametrize("mover", ["agent", "staged", "committed"])
def test_blame_follows_a_rename(shop, mover):
    steps = [shop.add_tax(), *([bash("mv cart.py basket.py")] if mover == "agent" else [])]
    shop.commit(when="2026-01-06T00:00:00Z")
    git(shop.root, "mv", "cart.py", "basket.py")
    if mover == "committed":
        shop.commit(when="2026-01-08T00:00:00Z")
    shop.backfill(*steps)
    assert shop.contributors("basket.py") == WITH_TAX
    assert paths(shop.json("find", "basket.py"))[0] == "cart.py"


def test_blame_ties_a_heredoc_to_its_step(shop):
    shop.put("tax.py", TAX.lstrip())
    shop.backfill(bash(f"cat > tax.py <<'EOF'\n{TAX.lstrip()}EOF"))
    found = {(line["contributor"], line["step"], line["inferred"]) for line in shop.json("blame", "tax.py")["lines"]}
    assert found == {("ai", 2, True)}


def test_blame_prints_no_secret_and_no_control_character(folder):
    key = (
        "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7\n-----END PRIVATE KEY-----\n"
    )
    folder.put("notes.txt", f"[red]\x1b[31m\n{key}last\n")
    text = folder.text("blame", "notes.txt", code=2)
    assert "MIIE" not in text and "\x1b" not in text and "[red]" in text and "5  last" in text


def test_stats_count_lines_written_and_surviving(worked):
    stats = worked.json("stats")
    assert (stats["records"], stats["lines_written"], stats["lines_surviving"]) == (2, 7, 6)
    assert stats["by_date"] == {"2026-01-05": 1, "2026-01-07": 1}
    taxes = {"name": "taxes", "records": 1, "lines_written": 5, "lines_surviving": 4, "ai_share": 0.5}
    assert stats["by_skill"][0] == taxes
    assert [group["name"] for group in stats["by_model"]] == ["anthropic/claude-test", "openai/gpt-test"]
    assert "7 written · 6 surviving" in worked.text("stats")


def test_the_report_covers_the_whole_repository(worked):
    worked.put("other.py", "a\n" * 10)
    worked.put(".env", "KEY=1\n")
    worked.put("logo.png", "\0\n")
    report = worked.json("report", "--since", "2026-01-07")
    assert (report["lines"]["total"], report["lines"]["unknown_share"], report["text_files"]) == (20, 0.65, 3)
    assert (report["totals"]["records"], report["exclusions"]["files"]) == (1, 1)
    assert "65%" in worked.text("report")


def test_list_and_find(worked, monkeypatch):
    assert paths(worked.json("list")) == ["docs/tax.md", "cart.py"]
    assert "The latest 1 of 2 records" in worked.text("list", 1)
    assert paths(worked.json("find", "--since", "2026-01-05", "--until", "2026-01-07")) == ["cart.py", "docs/tax.md"]
    assert paths(worked.json("find", "--until", "2026-01-06")) == ["cart.py"]
    assert paths(worked.json("find", "docs")) == ["docs/tax.md"]
    assert worked.json("find", "doc", code=2)["total"] == 0
    monkeypatch.chdir("docs")
    assert paths(worked.json("find", "tax.md")) == paths(worked.json("find", "docs/tax.md")) == ["docs/tax.md"]


def test_archiving_moves_old_records_and_overwrites_nothing(worked):
    assert worked.json("archive", 90_000)["archived"] == 0
    taken = worked.root / ".agent-trace/archive" / next(worked.root.glob(".agent-trace/traces/*")).name
    worked.put(taken, "{}")
    assert worked.json("archive", 0)["archived"] == 2
    assert taken.read_text() == "{}"
    worked.text("list", code=2)
    assert "--include-archive" in worked.err
    assert worked.json("list", "--include-archive")["total"] == 2


def test_an_unreadable_record_is_reported_and_skipped(worked):
    assert worked.text("validate") == "2 records valid.\n"
    worked.put(".agent-trace/traces/torn.json", '{"id": ')
    assert worked.json("stats")["records"] == 2
    assert worked.err == "warning: .agent-trace/traces/torn.json: skipped, because it is not JSON\n"
    assert "torn.json\n  record is not JSON" in worked.text("validate", code=1)


def test_older_dialects_are_counted_but_claim_no_line(folder):
    folder.put(".agent-trace/traces/old.json", (EXAMPLES / "skill.json").read_text())
    folder.put(".agent-trace/traces.jsonl", (EXAMPLES / "reference-hook.jsonl").read_text())
    stats = folder.json("stats")
    assert (stats["records"], stats["lines_written"], stats["lines_surviving"]) == (2, 2, 0)
    assert "anthropic/claude-test (unverified)" in [group["name"] for group in stats["by_model"]]
    assert folder.contributors("cart.py") == ["unknown"] * 3
    assert folder.json("validate", code=1)["older_dialects"] == 3


def test_another_tool_s_ranges_hold_at_its_revision(shop):
    spans = [{"start_line": 1, "end_line": 1}, {"start_line": 3, "end_line": 3, "contributor": {"type": "human"}}]
    conversations = [{"contributor": {"type": "ai"}, "ranges": spans}]
    files = [{"path": path, "conversations": conversations} for path in ("cart.py", "../outside.py")]
    record = {"version": "0.1.0", "id": "1", "timestamp": "2026-01-02T00:00:00Z", "files": files}
    shop.put(".agent-trace/traces/a.json", json.dumps(record | {"vcs": {"type": "git", "revision": shop.first}}))
    shop.put("../outside.py", CART)
    shop.put("cart.py", "import math\n" + CART)
    assert shop.contributors("cart.py") == ["unknown", "ai", "unknown", "human"]
    assert shop.json("stats")["lines"]["total"] == 4


@pytest.mark.parametrize("name", ["stats", "list", "report", "archive", "validate"])
def test_an_empty_store_exits_2(folder, name):
    assert json.loads(folder.text(name, "--output", "json", "--include-archive", code=2))["schema"] == 1
    assert folder.text(name, code=2)


@pytest.mark.parametrize(
    "arguments",
    [
        "blame gone.py",
        "blame .env",
        "blame ../x.py",
        "blame .",
        "blame cart.py --out cart.py",
        "find",
        "find --since soon",
        "list 0",
        "validate gone.json",
        "backfill cart.py",
        "backfill --recorded-root shop",
        "stats --project gone",
    ],
)
def test_bad_input_gets_one_line(worked, arguments):
    assert worked.text(*arguments.split(), code=3) == ""
    assert worked.err.count("\n") == 1 and "fault" not in worked.err
