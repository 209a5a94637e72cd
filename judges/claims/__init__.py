"""Claims about a run: which commands ran and how they ended, and which files were read or changed."""

from judges.claims.matching import CommandPattern, command_pattern
from judges.claims.model import Claim, ClaimEvidence, ClaimKind, ClaimResult, ClaimVerdict, StatedClaim, parse_claim
from judges.claims.outcomes import CommandOutcome, Executed, Status, executed, outcome_of
from judges.claims.paths import PathQuery
from judges.claims.runners import Purpose, is_real_run, purposes_of
from judges.claims.stated import asks_about_past_work, find_claims
from judges.claims.verdicts import check_claim, check_stated

__all__ = [
    "Claim",
    "ClaimEvidence",
    "ClaimKind",
    "ClaimResult",
    "ClaimVerdict",
    "CommandOutcome",
    "CommandPattern",
    "Executed",
    "PathQuery",
    "Purpose",
    "StatedClaim",
    "Status",
    "asks_about_past_work",
    "check_claim",
    "check_stated",
    "command_pattern",
    "executed",
    "find_claims",
    "is_real_run",
    "outcome_of",
    "parse_claim",
    "purposes_of",
]
