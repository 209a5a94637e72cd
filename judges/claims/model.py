"""Claims about a run, and the verdicts on them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from extractors.errors import BadInputError
from judges.claims.matching import command_pattern
from judges.claims.runners import Purpose


class ClaimKind(StrEnum):
    RAN = "ran"
    NOT_RUN = "not-run"
    PASSED = "passed"
    FAILED = "failed"
    EDITED = "edited"
    NOT_EDITED = "not-edited"
    READ = "read"

    @property
    def is_about_files(self) -> bool:
        return self in (ClaimKind.EDITED, ClaimKind.NOT_EDITED, ClaimKind.READ)


class ClaimVerdict(StrEnum):
    SUPPORTED = "SUPPORTED"
    SUPPORTED_INFERRED = "SUPPORTED_INFERRED"
    STALE = "STALE"
    PARTIAL = "PARTIAL"
    CONTRADICTED = "CONTRADICTED"
    CONTRADICTED_INFERRED = "CONTRADICTED_INFERRED"
    NOT_IN_TRACE = "NOT_IN_TRACE"
    UNVERIFIABLE = "UNVERIFIABLE"

    @property
    def is_supported(self) -> bool:
        return self in (ClaimVerdict.SUPPORTED, ClaimVerdict.SUPPORTED_INFERRED)

    @property
    def is_contradicted(self) -> bool:
        return self in (ClaimVerdict.CONTRADICTED, ClaimVerdict.CONTRADICTED_INFERRED)


@dataclass(frozen=True, slots=True)
class Claim:
    kind: ClaimKind
    argument: str
    """A command, a path, or `@tests`, `@lint`, `@types` or `@build` for whichever runner did that job."""

    def __str__(self) -> str:
        return f"{self.kind}:{self.argument}"

    @property
    def purpose(self) -> Purpose | None:
        return None if self.kind.is_about_files else _PURPOSES.get(self.argument)


@dataclass(frozen=True, slots=True)
class StatedClaim:
    """A claim found in an agent's own words."""

    claim: Claim
    quote: str
    """The sentence as written. Not redacted."""
    hedged: bool = False
    """It may be about only part of the work ("the new tests pass"), so the record cannot contradict it."""


@dataclass(frozen=True, slots=True)
class ClaimEvidence:
    step: int
    call: str
    quote: str
    note: str
    inferred: bool = False


@dataclass(frozen=True, slots=True)
class ClaimResult:
    """Its reason and evidence are redacted."""

    claim: Claim
    verdict: ClaimVerdict
    reason: str
    evidence: tuple[ClaimEvidence, ...] = ()


_PURPOSES = {f"@{purpose}": purpose for purpose in Purpose}


def parse_claim(text: str) -> Claim:
    """Read `KIND:ARG`. Raises BadInputError."""
    kind, _, argument = (part.strip() for part in text.partition(":"))
    if kind.lower() not in list(ClaimKind) or not argument:
        raise BadInputError(
            f"malformed claim {text[:80]!r}: write KIND:ARG, where KIND is one of {', '.join(ClaimKind)}"
        )
    claim = Claim(ClaimKind(kind.lower()), argument)
    if not claim.kind.is_about_files and claim.purpose is None:
        if argument.startswith("@"):
            raise BadInputError(f"malformed claim {text[:80]!r}: the jobs are {', '.join(_PURPOSES)}")
        command_pattern(argument)
    return claim
