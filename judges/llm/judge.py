"""Taking open directives to a verdict: ask, check, ask again once, and confirm a FAIL."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from judges.findings import Finding, Verdict
from judges.llm.cache import AnswerCache
from judges.llm.caller import Caller
from judges.llm.cases import Case, Docket, Objection
from judges.llm.protocol import JudgeError, Reply
from judges.llm.replies import read_rulings
from judges.llm.verify import examine
from prompts.answers import Ruling

UNUSABLE = {
    "malformed": "was not the JSON asked for",
    "cut-off": "was cut off",
    "unanswered": "held no ruling on this directive",
    "no-such-step": "cited a step that is not in the record",
    "misquoted": "quoted what is not in the record",
    "uncited": "cited no step",
    "out-of-scope": "cited no step of the agent's within the skill's scope",
    "vague": "did not say what is missing",
    "no-reason": "gave no reason",
}


class Judge:
    def __init__(self, name: str, cache: AnswerCache) -> None:
        self.name = name
        self.cache = cache
        self.recalled = 0
        self.faults: dict[str, Counter[str]] = defaultdict(Counter)
        """For each cause, how many directives each message left UNRESOLVED."""

    def recall(self, docket: Docket, case: Case) -> None:
        """Take the case as far as cached answers go."""
        while case.result is None and (ruling := self.cache.get(docket.key(case), Ruling)):
            finding = examine(ruling, case.directive, docket.record)
            if isinstance(finding, Objection):
                return
            self.recalled += 1
            self._advance(case, finding)

    async def hear(self, caller: Caller, docket: Docket, cases: Sequence[Case]) -> None:
        """Give each case a result, which is UNRESOLVED if no usable answer comes."""
        if fresh := [case for case in cases if case.charge is None]:
            await self._ask(caller, docket, fresh)
        for case in cases:
            if case.result is None:
                await self._ask(caller, docket, [case])

    def give_up(self, case: Case, error: JudgeError) -> None:
        """Leave the case UNRESOLVED, with what the matchers established."""
        self.faults[error.cause][error.message.rstrip(".")] += 1
        stage = "A possible breach could not be confirmed" if case.charge else "Not judged"
        reason = f"{stage}: {error.message.rstrip('.')}. {case.opened.reason}".rstrip()
        case.result = replace(case.opened, cause=error.cause, reason=reason)

    async def _ask(self, caller: Caller, docket: Docket, cases: Sequence[Case]) -> None:
        objections: dict[Case, Objection] = {}
        for _ in range(2):
            words = [objection.words(number) for number, objection in enumerate(objections.values(), 1)]
            roomy = any(objection.kind == "cut-off" for objection in objections.values())
            try:
                reply = await caller.ask(docket.request(cases, words, roomy=roomy))
            except JudgeError as error:
                for case in cases:
                    self.give_up(case, error)
                return
            objections = self._take(docket, cases, reply)
            if not objections:
                return
            cases = list(objections)
        for case, objection in objections.items():
            self.give_up(case, JudgeError("bad-answer", f"asked twice, and the answer {UNUSABLE[objection.kind]}"))

    def _take(self, docket: Docket, cases: Sequence[Case], reply: Reply) -> dict[Case, Objection]:
        """Accept the rulings that check, and say what is wrong with the rest."""
        rulings = None if reply.cut_off else read_rulings(reply.text)
        if rulings is None:
            return dict.fromkeys(cases, Objection("cut-off" if reply.cut_off else "malformed"))
        objections = {}
        for number, case in enumerate(cases, 1):
            # With one directive and one ruling, a wrong number cannot mislead.
            own = rulings if len(cases) == len(rulings) == 1 else [r for r in rulings if r.directive == number]
            finding = examine(own[0], case.directive, docket.record) if len(own) == 1 else Objection("unanswered")
            if isinstance(finding, Objection):
                objections[case] = finding
            else:
                self.cache.put(docket.key(case), own[0])
                self._advance(case, finding)
        return objections

    def _advance(self, case: Case, finding: Finding) -> None:
        finding.judge = self.name
        if case.charge is None and finding.verdict is Verdict.FAIL:
            case.charge = finding
        elif finding.verdict is Verdict.UNRESOLVED:
            self.faults["budget"]["text that it needs was shortened; raise --token-budget"] += 1
            case.result = finding
        elif case.charge is None:
            case.result = finding
        elif finding.verdict is Verdict.FAIL:
            badges = list(dict.fromkeys(case.charge.badges + finding.badges))
            case.result = replace(case.charge, badges=badges)
        else:
            cited = {item.step: item for item in (*case.charge.evidence, *finding.evidence)}
            finding.reason = f"Two readings conflict. Broken: {case.charge.reason} Not shown broken: {finding.reason}"
            finding.verdict, finding.evidence, finding.searched = Verdict.INDETERMINATE, list(cited.values()), None
            case.result = finding
