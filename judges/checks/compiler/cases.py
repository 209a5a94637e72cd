"""Signs around a step that it is for some runs only, though it has no condition of its own."""

from __future__ import annotations

from extractors.directives.grammar import Force, read
from extractors.directives.model import Directive
from extractors.directives.prose import plain
from extractors.lazy import lazy_pattern
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import cue
from judges.checks.compiler.demands import demanded
from judges.checks.compiler.leeway import preamble
from judges.checks.compiler.wording import Wording, bare_words
from judges.checks.language import Check, Read
from judges.checks.procedure import NUMBERED

_LIST_LINES = 16
_LABEL = lazy_pattern(r"([^:`]{3,70}): \w")
_BOLD_LABEL = lazy_pattern(r"\*\*[^*]{2,40}\*\*( [—–-] .{4,80})")
_STEP_TITLE = lazy_pattern(r"(?i)#+ (?:step|phase) [01]\b")
_NUMBERED_LINE = lazy_pattern(r"\s*(?:\d+[.)]|#)")


def is_for_some_cases(check: Check, wording: Wording, context: Context) -> bool:
    directive = wording.directive
    return (
        cue("for-a-case", wording.main) is not None
        or cue("sample-name", " ".join(wording.spans(wording.main))) is not None
        or (" only if " in preamble(directive) and not bare_words(wording.main))
        or _is_only_a_means(wording)
        or _is_labelled_with_a_case(directive, context)
        or _is_one_job_of_its_step(directive)
        or _is_a_fallback(directive, context)
        or _is_one_of_a_row(directive, context)
        or _is_let_off_below(directive, context)
        or _is_for_a_case_elsewhere(check, directive, context)
    )


def _is_only_a_means(wording: Wording) -> bool:
    """ "Never edit it by hand. Always use `a` and `b`" says how to do a thing that there may be no call to do."""
    before = preamble(wording.directive)
    is_a_use = any(cue("names-means", clause.text) for clause in wording.clauses[:1])
    return is_a_use and bool(before) and cue("negation", wording.mask(before)) is not None


def _is_labelled_with_a_case(directive: Directive, context: Context) -> bool:
    """ "Large jobs: run `x`" is for those jobs, where "Unit tests: run `x`" only names the step."""
    if _NUMBERED_LINE.match("".join(context.lines[directive.lines[0] - 1 : directive.lines[0]])):
        return False
    own = _LABEL.match(directive.text.replace("*", ""))
    if any(cue("occasion-label", label) for label in directive.lead_ins[-1:]):
        return True
    labels = (label for label in (*directive.lead_ins[-1:], *(own.groups() if own else ())) if len(label) < 70)
    nouns = (plain(label).rstrip(":") for label in labels if read(label).force is Force.FRAGMENT)
    return any(cue("case-label", label) and not cue("names-a-step", label) for label in nouns)


def _is_one_job_of_its_step(directive: Directive) -> bool:
    """ "Upgrade a project", under "Step 2: Create or change the project"."""
    *above, own = directive.headings or ("",)
    return any(map(NUMBERED.match, above)) and not NUMBERED.match(own) and cue("job-heading", own) is not None


def _is_a_fallback(directive: Directive, context: Context) -> bool:
    """Under "in this priority order", a numbered section is reached only if those before it settled nothing."""
    if directive.position[-1:] <= (1,) or len(directive.headings) < 2 or "order" not in context.body:
        return False
    introduction = context.body.partition(f"# {directive.headings[-2]}\n")[2].partition("\n#")[0]
    return NUMBERED.match(directive.headings[-1]) is not None and cue("by-priority", introduction) is not None


def _is_one_of_a_row(directive: Directive, context: Context) -> bool:
    """ "**JSON** — run:", "**File** — run:" and so on give one step for each kind of input."""
    label = _BOLD_LABEL.fullmatch(directive.paragraph) if directive.blocks else None
    if label is None:
        return False
    section = (each for each in context.directives if each.headings == directive.headings and each.blocks)
    return sum(each.paragraph.endswith(label[1]) for each in section) > 2


def _is_let_off_below(directive: Directive, context: Context) -> bool:
    """The sentence under its list says that steps may be skipped, or sections that spell them out follow it."""
    if not directive.position:
        return False
    below = context.lines[directive.lines[1] : directive.lines[1] + _LIST_LINES]
    closing = next((line for line in below if line[:1].isalpha() or line[:1] == "#"), "")
    is_outline = not any(map(NUMBERED.match, directive.headings))
    is_spelt_out = is_outline and _STEP_TITLE.match(closing) is not None
    return is_spelt_out or cue("skips-some-above", closing) is not None


def _is_for_a_case_elsewhere(check: Check, directive: Directive, context: Context) -> bool:
    """Outside the procedure, it only says more about a file that a step has the agent read in some case."""
    paths = [f"`{each.path}`" for each in demanded(check) if isinstance(each, Read) and not directive.position]
    steps = [each for each in context.directives if each.position and any(path in each.text for path in paths)]
    return bool(steps) and all(each.condition for each in steps)
