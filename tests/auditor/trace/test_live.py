import pytest

from auditor.trace.live import capture
from tests.support.traces import CART, own, spans
from tests.support.transcripts import skill

BODY = "Add the tax function."


def event(shop, step, **fields):
    return {
        "hook_event_name": "PostToolUse",
        "session_id": "one",
        "transcript_path": str(shop.logs / "one.jsonl"),
        "cwd": str(shop.root),
        "tool_name": step.name,
        "tool_input": step.input,
        "tool_response": step.fields["toolUseResult"],
        "tool_use_id": "toolu_2",
    } | fields


def test_the_hook_and_backfill_write_the_same_record(shop):
    step = shop.add_tax()
    shop.session(skill("taxes", BODY), step)
    capture(event(shop, step))
    capture(event(shop, step))
    assert shop.capsys.readouterr() == ("", "")
    (live,) = shop.records()
    assert shop.json("backfill", shop.logs)["added"] == 0
    next(shop.root.glob(".agent-trace/traces/*")).unlink()
    shop.text("backfill", shop.logs)
    assert own(live)["branch"] == "main"
    del own(live)["branch"]
    own(live).update(captured="backfill", revision_source="reflog")
    assert shop.records() == [live]


def test_backfill_completes_a_record_that_came_before_its_transcript_row(shop):
    step = shop.add_tax()
    shop.session(skill("taxes", BODY))
    capture(event(shop, step, model="claude-test"))
    (early,) = shop.records()
    assert "step" not in own(early)
    assert early["files"][0]["conversations"][0]["contributor"]["model_id"] == "anthropic/claude-test"
    result = shop.backfill(skill("taxes", BODY), step)
    (record,) = shop.records()
    assert (result["added"], result["completed"], own(record)["step"], own(record)["skill"]) == (0, 1, 4, "taxes")


def test_a_patch_is_numbered_from_the_file_on_disk(shop):
    step = shop.add_tax()
    shop.put("cart.py", "import math\n" + CART + "FREE = 0\n")
    patch = "*** Begin Patch\n*** Update File: cart.py\n@@\n     return sum(prices)\n+FREE = 0\n*** End Patch"
    capture(event(shop, step, tool_name="apply_patch", tool_input={"command": patch}, tool_response="Success."))
    (record,) = shop.records()
    assert (spans(record), record["tool"]["name"]) == ({"cart.py": [(5, 5)]}, "codex")


def test_outside_git_the_root_is_where_the_session_began(folder):
    step = folder.add_tax()
    folder.session(step)
    folder.put("deep/x", "")
    capture(event(folder, step, cwd=str(folder.root / "deep")))
    assert spans(folder.records()[0]) == {"cart.py": [(4, 8)]}


@pytest.mark.parametrize(
    "fields",
    [
        {"hook_event_name": "PostToolUseFailure"},
        {"tool_name": "Read"},
        {"tool_name": "Bash", "tool_input": {"command": "ls"}},
        {"tool_input": {"file_path": ".env", "old_string": "a", "new_string": "b"}},
        {"tool_input": 7, "tool_response": [1]},
        {"tool_use_id": None},
        {"cwd": None},
    ],
)
def test_other_events_leave_no_trace(folder, fields):
    capture(event(folder, folder.add_tax(), **fields))
    assert not (folder.root / ".agent-trace").exists()
