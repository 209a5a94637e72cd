import itertools

from judges.claims.outcomes import Executed, executed, was_skipped
from tests.support.calls import shell

PIECES = (
    "make",
    "true",
    "false",
    "exit 0",
    "! ls",
    "exec ls",
    "(a || b)",
    "echo $(c && d)",
    "if true; then e; else f; fi",
)


def test_the_quick_answer_on_a_skipped_command_is_that_of_the_full_flow():
    skipped = 0
    for first, joint, second, status in itertools.product(PIECES, ("&&", "||", ";", "|"), PIECES, (0, 1)):
        call = shell(f"{first} {joint} {second} && pytest", status)
        for command in call.script.commands:
            expected = executed(call, command) is Executed.NO
            assert was_skipped(call, command) == expected, call.target
            skipped += expected
    assert skipped > 100
