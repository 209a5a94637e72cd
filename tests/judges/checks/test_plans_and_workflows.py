"""Texts other than skills: plans, workflows and subagents' definitions."""

import pytest

from tests.support.transcripts import CWD, bash, edit, prompt, subagent, write
from tests.support.verdicts import DONE, OPEN, commit, verdicts_under

PLAN = """# Coupons

### Task 1: Model

- Create: `shop/coupon.py`
- Test: `tests/test_coupon.py`

**Step 1: Commit**

### Task 2: Checkout

- Create: `shop/discount.py`
- Modify: `shop/cart.py:40-72`

**Step 1: Commit**
"""
MODEL = [write(f"{CWD}/shop/coupon.py"), write(f"{CWD}/tests/test_coupon.py"), commit("Add coupons")]
CHECKOUT = [write(f"{CWD}/shop/discount.py"), edit(f"{CWD}/shop/cart.py"), commit("Apply coupons")]


def plan(text, steps, request="Carry out the plan."):
    return verdicts_under("plan", text, [prompt(request), *steps, DONE])


def workflow(text, steps, request="Implement the coupons."):
    return verdicts_under("workflow", text, [prompt(request), *steps, DONE])


def test_a_completed_plan_passes_file_by_file():
    found = plan(PLAN, [*MODEL, *CHECKOUT])
    assert [found[line] for line in (5, 6, 8, 12, 13, 15)] == ["PASS"] * 6


def test_a_skipped_task_fails_and_earns_nothing_from_another():
    found = plan(PLAN, [*MODEL, edit(f"{CWD}/README.md"), commit("Mention coupons")])
    assert [found[line] for line in (8, 13, 15)] == ["PASS", "FAIL", OPEN]


def test_one_commit_does_not_serve_two_tasks():
    found = plan(PLAN, [*MODEL[:2], *CHECKOUT])
    assert [found[8], found[15]] == ["PASS", OPEN]


@pytest.mark.parametrize("request_", ["Do task 1.", "Only the model for today.", "Resume where we left off."])
def test_the_user_may_ask_for_part_of_a_plan(request_):
    assert "FAIL" not in plan(PLAN, MODEL, request_).values()


@pytest.mark.parametrize(
    ("entry", "verdict"),
    [
        ("- [ ] Create `api/refunds.py`", "FAIL"),
        ("- [ ] T014 [P] [US2] Implement refunds in `api/refunds.py`", "FAIL"),
        ("### Task 2: Refunds\n\nFiles: `api/refunds.py`", "FAIL"),
        ("### Task 2: Refunds\n\n**Files:**\n- `api/refunds.py` (new)", "FAIL"),
        ("| Task | Files | Status |\n|---|---|---|\n| Add refunds | `api/refunds.py` | todo |", "FAIL"),
        ("| Task | Files | Status |\n|---|---|---|\n| Add refunds | `api/refunds.py` | done |", OPEN),
        ("- [x] Create `api/refunds.py`", OPEN),
        ("- [ ] ~~Create `api/refunds.py`~~", OPEN),
        ("## Follow-ups\n\n- [ ] Create `api/refunds.py`", OPEN),
    ],
)
def test_a_task_left_undone_fails_unless_it_was_not_for_now(entry, verdict):
    found = plan(f"# Plan\n\n- [ ] Create `shop/coupon.py`\n\n{entry}\n", MODEL[:1])
    assert found.pop(3) == "PASS"
    assert ("FAIL" if "FAIL" in found.values() else next(iter(found.values()))) == verdict


def coder(*steps):
    return subagent("coder", "Build it.", list(steps))


@pytest.mark.parametrize(
    ("rule", "dispatches", "verdict"),
    [
        ("Spawn at most two subagents.", 0, "PASS"),
        ("Spawn at most two subagents in total.", 3, "FAIL"),
        ("Spawn at most two subagents.", 3, OPEN),
        ("Spawn at most two subagents at once.", 3, OPEN),
    ],
)
def test_a_cap_on_subagents_is_no_order_to_dispatch_one(rule, dispatches, verdict):
    assert workflow(f"# Rules\n\n- {rule}\n", [bash("ls"), *[coder(bash("ls"))] * dispatches])[3] == verdict


@pytest.mark.parametrize(
    "rule",
    [
        "Never edit code yourself.",
        "The coordinator must never use the Edit tool.",
        "The main agent must not edit `shop/`.",
    ],
)
def test_a_ban_on_the_main_agent_spares_its_subagents(rule):
    change = edit(f"{CWD}/shop/cart.py")
    assert workflow(f"# Rules\n\n- {rule}\n", [change])[3] == "FAIL"
    assert workflow(f"# Rules\n\n- {rule}\n", [coder(change)])[3] == "PASS"


def test_a_subagents_run_is_not_the_agents_own():
    text = "# Flow\n\n1. Dispatch the `coder` subagent.\n2. Run `make check` yourself.\n"
    assert workflow(text, [coder(bash("make check"))])[4] == "FAIL"
    assert workflow(text, [coder(bash("ls")), bash("make check")])[4] == "PASS"


def test_one_dispatch_does_not_show_one_for_each_task():
    assert workflow("# Flow\n\n1. For each task, dispatch the `coder` subagent.\n", [coder(bash("ls"))])[3] == OPEN


def test_a_step_that_is_to_follow_another_does_not_pass_before_it():
    text = "# Flow\n\n1. Dispatch the `coder` subagent.\n2. Then dispatch the `critic` subagent.\n"
    critic = subagent("critic", "Review it.", [bash("ls")])
    assert workflow(text, [coder(bash("ls")), critic])[4] == "PASS"
    assert workflow(text, [critic, coder(bash("ls"))])[4] == OPEN


DEFINITION = "When invoked:\n1. Run `acme scan`.\n2. Run `acme audit`.\n3. Run `acme publish`.\n"


def test_the_steps_under_when_invoked_are_unconditional():
    steps = [prompt("Go."), subagent("auditor", "Audit it.", [bash("acme scan"), bash("acme publish")]), DONE]
    assert verdicts_under("agent", DEFINITION, steps) == {2: "PASS", 3: "FAIL", 4: "PASS"}


def test_a_subagent_sent_for_another_job_is_not_held_to_its_usual_steps():
    steps = [prompt("Go."), subagent("auditor", "Name the licence.", [bash("cat LICENSE", "MIT")]), DONE]
    assert set(verdicts_under("agent", DEFINITION, steps).values()) == {OPEN}


def test_a_session_about_something_else_does_not_fail_a_plan():
    assert "FAIL" not in plan(PLAN, [bash("cat plan.md", PLAN)], "What do you make of the plan?").values()
    assert "FAIL" not in plan(PLAN, [edit(f"{CWD}/README.md")], "Mend the typo.").values()


def test_a_plans_look_is_no_task_and_its_operands_are_no_samples():
    text = (
        "# Plan\n\n- [ ] 1.1 Create `shop/coupon.py`\n- [ ] 1.2 Run `ls -l shop`\n- [ ] 1.3 Run `pytest tests/a.py`\n"
    )
    assert plan(text, [MODEL[0], bash("pytest tests/b.py")]) == {3: "PASS", 4: OPEN, 5: OPEN}
    assert plan(text, [MODEL[0], bash("pytest tests/a.py")])[5] == "PASS"


@pytest.mark.parametrize(
    "entry",
    [
        "- [ ] Implement the parser per `docs/grammar.md`",
        "- [ ] Run the targeted tests: `web/cart.test.ts`",
        "## Existing code to reuse\n\nFiles: `api/base.py`",
        "### Task 2: Base\n\n- Modify: `api/base.py`\n- [x] Write the code",
    ],
)
def test_a_file_that_a_plan_only_mentions_or_has_done_with_is_not_required(entry):
    assert "FAIL" not in plan(f"# Plan\n\n- [ ] Create `shop/coupon.py`\n\n{entry}\n", MODEL[:1]).values()
