"""Advice on a directive that keeps failing. It changes no verdict and no file."""

from __future__ import annotations

import dataclasses
import difflib
import re
from dataclasses import dataclass, field

import prompts
from judges.findings import Finding
from judges.llm.caller import Caller
from judges.llm.cases import summary
from judges.llm.judge import Judge
from judges.llm.protocol import JudgeError, Request
from judges.llm.record import numbered
from judges.llm.replies import read_answer
from judges.llm.text import clip, digest, json_line, safe
from prompts.answers import Advice, strict_schema

EXAMPLES = 5


@dataclass(slots=True)
class Trouble:
    """One directive's history."""

    body: str
    text: str
    lines: tuple[int, int]
    passed: int = 0
    failures: list[tuple[str, Finding]] = field(default_factory=list)
    """Each FAIL with the user's request, the latest first."""

    def request(self, budget: int) -> Request:
        lines = safe(self.body).split("\n")
        first, last = self.lines
        replaced = "\n".join(lines[first - 1 : last])
        failures = "\n".join(
            json_line({"user_asked": clip(safe(asked), 300), **summary(finding), "badges": finding.badges})
            for asked, finding in self.failures[:EXAMPLES]
        )
        question = prompts.render(
            "suggest",
            mark=digest(self.body, self.text, failures)[:8],
            skill=numbered(lines, budget // 2)[0],
            directive=json_line({"text": safe(self.text), "lines": self.lines, "lines_to_replace": replaced}),
            failed=len(self.failures),
            passed=self.passed,
            failures=failures,
        )
        return Request("suggestion", prompts.render("suggest_system"), "", question, strict_schema(Advice))

    def diff(self, advice: Advice, path: str, offset: int) -> str:
        """The advice as a unified diff against a file in which `offset` lines come before the body."""
        replacement = "".join(char for char in safe(advice.replacement) if char.isprintable() or char in "\n\t")
        if advice.diagnosis == "one-off" or (advice.diagnosis == "fix-skill" and not replacement.strip()):
            return ""
        old = safe(self.body).removesuffix("\n").split("\n")
        first, last = self.lines
        new = [*old[: first - 1], *(replacement.strip("\n").split("\n") if replacement.strip() else []), *old[last:]]

        def shifted(line: str) -> str:
            if not line.startswith("@@"):
                return line
            return re.sub(r"(?<=[-+])\d+", lambda number: str(int(number[0]) + offset), line)

        hunks = difflib.unified_diff(old, new, f"a/{path}", f"b/{path}", lineterm="")
        return "".join(shifted(line) + "\n" for line in hunks)


def recall_advice(judge: Judge, request: Request) -> Advice | None:
    return judge.cache.get(_key(request), Advice)


async def advise(judge: Judge, caller: Caller, request: Request) -> Advice:
    """Raises `JudgeError` if two tries bring no usable answer."""
    if advice := recall_advice(judge, request):
        judge.recalled += 1
        return advice
    for attempt in (request, dataclasses.replace(request, output_tokens=request.output_tokens * 2)):
        reply = await caller.ask(attempt)
        advice = None if reply.cut_off else read_answer(reply.text, Advice)
        if advice and advice.reason.strip():
            judge.cache.put(_key(request), advice)
            return advice
    raise JudgeError("bad-answer", "asked twice, and the answer was not the JSON asked for")


def _key(request: Request) -> str:
    return digest(prompts.VERSION, request.system, request.question, request.schema)
