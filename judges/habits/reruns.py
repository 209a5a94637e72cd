"""Commands that were cut by `head` or `tail`, and then run again to see more."""

from __future__ import annotations

import re
from typing import NamedTuple

from extractors.events import Step
from extractors.shell.model import Command, Script
from judges.habits.arguments import CUTTERS, options_of
from judges.habits.model import Rerun

DEFAULT_LINES = 10
_AMOUNT = re.compile(r"([+-]?)(\d{1,12})([kKmM]?)")
_MULTIPLES = {"": 1, "k": 1 << 10, "m": 1 << 20}


class _Cut(NamedTuple):
    step: int
    text: str
    unit: str
    amount: int


class RerunFinder:
    """Give it one session's calls, in order."""

    def __init__(self, session: str) -> None:
        self.found: list[Rerun] = []
        self._session = session
        self._cuts: dict[tuple[object, ...], _Cut] = {}

    def see(self, step: Step, script: Script) -> None:
        for pipeline in script.root.pipelines:
            stages = [stage for stage in pipeline.stages if isinstance(stage, Command)]
            if len(stages) != len(pipeline.stages):
                continue
            cutter = stages.pop() if len(stages) > 1 and stages[-1].program in CUTTERS else None
            if not cutter and not self._cuts:
                continue
            key = (step.agent, stages[0].cwd, *[(stage.program, stage.git_options, stage.args) for stage in stages])
            earlier = self._cuts.pop(key, None)
            if cutter is None:
                self._note(earlier, step, stages, None)
            elif cut := _cut_by(cutter, step.number):
                self._cuts[key] = cut
                if earlier and cut.unit == earlier.unit and cut.amount > earlier.amount:
                    self._note(earlier, step, stages, cut.text)

    def _note(self, earlier: _Cut | None, step: Step, stages: list[Command], cut: str | None) -> None:
        if earlier and earlier.step != step.number:
            command = " | ".join(stage.text for stage in stages)
            self.found.append(Rerun(self._session, command, earlier.step, earlier.text, step.number, cut))


def _cut_by(cutter: Command, step: int) -> _Cut | None:
    """None where the limit is unknown, or is a number of lines to skip, as in `tail -n +2`."""
    options = options_of(cutter.program, cutter.args)
    size = options.value("-c", "--bytes")
    bare = next((arg[1:] for arg in cutter.args if arg[:1] == "-" and arg[1:].isdigit()), None)
    amount = _AMOUNT.fullmatch(size or options.value("-n", "--lines") or bare or str(DEFAULT_LINES))
    if not amount or options.operands or amount[1] == ("-" if cutter.program == "head" else "+"):
        return None
    return _Cut(step, cutter.text, "bytes" if size else "lines", int(amount[2]) * _MULTIPLES[amount[3].lower()])
