import pytest

from extractors.events import Step, StepKind
from extractors.shell import parse
from judges.habits.reruns import RerunFinder


def reruns(*commands, agents=()):
    finder = RerunFinder("s")
    for number, command in enumerate(commands, 1):
        step = Step(StepKind.CALL, number=number, agent=agents[number - 1] if agents else "main")
        finder.see(step, parse(command, "/home/dev/shop"))
    return [(rerun.first_step, rerun.step, rerun.cut) for rerun in finder.found]


@pytest.mark.parametrize("cut", ["tail -20", "tail -n 20", "tail -n20", "tail --lines=20", "head --lines 20", "head"])
def test_any_spelling_of_a_larger_limit_counts(cut):
    assert reruns("pytest 2>&1 | tail -n 5", "ls", f"pytest | {cut}") == [(1, 3, cut)]


def test_a_repeat_with_no_limit_counts_once():
    assert reruns("cd a && make | head -c 1k", "cd a && make", "cd a && make") == [(1, 2, None)]


@pytest.mark.parametrize(
    "commands",
    [
        ("pytest | tail -5", "pytest | tail -5"),
        ("pytest | tail -20", "pytest | tail -5"),
        ("pytest | tail -5", "pytest -x | tail -50"),
        ("pytest | tail -5", "pytest | tail -c 50"),
        ("pytest | tail -5", "pytest | tail -n $N"),
        ("pytest | tail -5", "cd api && pytest"),
        ("ls | tail -n +2", "ls"),
        ("pytest", "pytest | tail -5"),
        ("ls | head -1; ls",),
    ],
)
def test_other_repeats_do_not_count(commands):
    assert reruns(*commands) == []


def test_another_agents_run_is_no_rerun():
    assert reruns("pytest | tail -5", "pytest", agents=("main", "helper")) == []
