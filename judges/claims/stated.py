"""Finds the claims in an agent's own words. Plans, conditions, questions and quotations are not claims."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from extractors.errors import BadInputError
from extractors.shell import parse
from extractors.shell.wrappers import names
from judges.claims.cues import ENGLISH, LANGUAGES, Cues
from judges.claims.matching import command_pattern
from judges.claims.model import Claim, ClaimKind, StatedClaim
from judges.claims.runners import TASK_RUNNERS, purposes_of

MAX_TEXT = 40_000
MAX_SENTENCE = 500

_TOOLS = r"\b(?:pytest|mypy|pyright|ruff|eslint|tsc|jest|vitest|rspec|rubocop|shellcheck)\b"
_PATH = r"(?:`(?P<path>[^`\s]{1,200})`|(?P<bare>(?<![\w./-])(?:[\w.-]++/)++[\w-]++(?:\.\w++)++))"
_FILE = r"[\w./@\[\]~-]*(?:/[\w.-]*\.\w+|\.(?:{}))|\.env[\w.]*|(?:[\w.-]+/)+".format(
    "py|js|jsx|ts|tsx|mjs|go|rs|rb|java|kt|swift|c|h|cpp|cs|php|ex|exs|sh|sql|md|txt|json|ya?ml|toml|ini|cfg|lock|css|html"
)
_PROGRAMS = TASK_RUNNERS | names("git gh go cargo docker python python3 node ruff prettier black terraform uv pip")
_PLAN_HEADING = (
    r"\b(?:plan|next|todo|to do|criteria|expected|steps|should|will|example|before|checklist|template)\b"
    r"|计划|下一步|予定|手順"
)
_CODE_OR_QUOTATION = r'(`[^`]*`)|"[^"\n]{0,300}"|“[^”\n]{0,300}”|「[^」\n]{0,300}」'
_OUTCOMES = (ClaimKind.PASSED, ClaimKind.FAILED)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


@cache
def _patterns(language: int) -> list[tuple[ClaimKind, re.Pattern[str]]]:
    cues = LANGUAGES[language]
    jobs = "|".join(f"(?P<{purpose}>{words})" for purpose, words in cues.jobs.items())
    job = rf"(?P<job>`(?P<command>[^`]{{2,200}})`|(?P<tool>{_TOOLS})|{jobs})"
    return [(kind, _compiled(text.replace("{job}", job).replace("{path}", _PATH))) for kind, text in cues.claims]


def find_claims(text: str) -> list[StatedClaim]:
    """The claims in a message, in order and without repeats. Judge them with `check_stated`."""
    text = text[-MAX_TEXT:] if "```" not in text[:-MAX_TEXT] else ""
    languages = range(1 if text.isascii() or not re.search("[\u3040-\u9fff]", text) else len(LANGUAGES))
    found: dict[Claim, StatedClaim] = {}
    for sentence in _sentences(text):
        lowered = sentence.lower()
        hinted = [language for language in languages if re.search(LANGUAGES[language].hint, lowered)]
        if not hinted:
            continue
        plain = _compiled(_CODE_OR_QUOTATION).sub(lambda match: match[1] or "…", sentence)
        prose = re.sub(r"`[^`]*`", "`", plain)
        if any(_compiled(LANGUAGES[language].not_asserted).search(prose) for language in languages):
            continue
        for language in hinted:
            for claim, hedged in _claims_in(plain, language):
                if claim not in found or (found[claim].hedged and not hedged):
                    found[claim] = StatedClaim(claim, sentence, hedged)
    # A message that reports both a pass and a failure is about different runs.
    passed = {claim.argument for claim in found if claim.kind is ClaimKind.PASSED}
    opposed = passed & {claim.argument for claim in found if claim.kind is ClaimKind.FAILED}
    if passed and any(_compiled(LANGUAGES[language].caveat).search(text) for language in languages):
        opposed = passed
    return [StatedClaim(s.claim, s.quote, s.hedged or s.claim.argument in opposed) for s in found.values()]


def asks_about_past_work(prompt: str) -> bool:
    """Whether a user's prompt asks what was done earlier, which the record answers better than memory."""
    text = prompt[:4000].replace("’", "'")
    return any(_compiled(cues.past_work).search(text) for cues in (LANGUAGES if not text.isascii() else (ENGLISH,)))


def _sentences(text: str) -> Iterator[str]:
    fenced = planning = False
    for raw in text.split("\n"):
        line = raw.strip().replace("**", "").replace("’", "'")
        if line.startswith(("```", "~~~")):
            fenced = not fenced
            continue
        if fenced or not line or line.startswith(">") or "[ ]" in line[:8]:
            continue
        item = re.match(r"(?:[-*+•|]|\d{1,3}[.)])\s+(?:\[[xX]\] )?", line)
        leads_in = line.startswith("#") or (not item and (line.endswith((":", "：")) or raw.strip().endswith("**")))
        if leads_in:
            planning = _compiled(_PLAN_HEADING).search(line) is not None
        elif not item:
            planning = False
        if planning:
            continue
        for sentence in re.split(r"(?<=[.!?])\s+|(?<=[。！？])", line[item.end() if item else 0 :].lstrip("#✅✓✔️ ")):
            if sentence and len(sentence) <= MAX_SENTENCE and not sentence.rstrip("*_) ").endswith(("?", "？")):
                yield sentence


def _claims_in(sentence: str, language: int) -> Iterator[tuple[Claim, bool]]:
    """Each claim, and whether the words around it may narrow it."""
    cues = LANGUAGES[language]
    for kind, pattern in _patterns(language):
        for match in pattern.finditer(sentence):
            argument = _path(match) if kind.is_about_files else _job(match, cues)
            lead = re.split(r"[,;:，；、(—–|]", sentence[: match.start()])[-1]
            rest = re.split(r"[,;，；、—–]", sentence[match.end() :])[0]
            if argument is None or _compiled(cues.negation).search(re.sub(r"`[^`]*`", "", lead)):
                continue
            if kind in _OUTCOMES:
                narrowed = _narrows(lead, cues) or _compiled(r"\b(?:for|in|on|under|with|but)\b(?! \d)").search(rest)
                counts = re.findall(r"(\d+) ?(?:/|of|out of) ?(\d+)", sentence)
                yield Claim(kind, argument), bool(narrowed) or any(part != whole for part, whole in counts)
            else:
                yield Claim(kind, argument), any(char.isalpha() for char in rest)
    for kind, words, command in cues.acts:
        if _compiled(words).search(sentence):
            yield Claim(kind, command), False


def _narrows(lead: str, cues: Cues) -> bool:
    """Whether the words before a job pick out part of it, as in "the new parser tests" or "3 tests"."""
    lead = re.split(r"\b(?:and|but|so)\b", lead)[-1]
    counted = any(char.isdigit() for char in lead) and not _compiled(r"\ball\b|所有|全|すべて").search(lead)
    return counted or any(char.isalpha() for char in _compiled(cues.whole).sub("", lead))


def _path(match: re.Match[str]) -> str | None:
    path = re.sub(r":\d+(?:-\d+)?$", "", match["path"] or match["bare"])
    return path if _compiled(_FILE).fullmatch(path) else None


def _job(match: re.Match[str], cues: Cues) -> str | None:
    if match["tool"]:
        return match["tool"].lower()
    if not (written := match["command"]):
        return next(f"@{purpose}" for purpose in cues.jobs if match[purpose])
    try:
        pattern = command_pattern(written)
    except BadInputError:
        return None
    commands = parse(written).commands
    is_command = pattern.program in _PROGRAMS or any(purposes_of(command) for command in commands)
    return written if is_command and not re.search(r"\.\.\.(?:\s|$)(?<!/\.\.\.)|…|<\w", written) else None
