"""Whether a skill asks for a step on every run, so that leaving it out is a fault."""

from __future__ import annotations

import re
from functools import lru_cache

from extractors.directives.cues.table import words
from extractors.directives.grammar import Force, read
from extractors.directives.model import Directive, Strength
from extractors.directives.prose import Span
from extractors.directives.scope import is_case
from extractors.lazy import lazy_pattern
from judges.checks.commands.pattern import CommandPattern
from judges.checks.compiler.cases import is_for_some_cases
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import SPAN, cue
from judges.checks.compiler.demands import demanded, is_gate
from judges.checks.compiler.leeway import preamble
from judges.checks.compiler.wording import Wording
from judges.checks.language import (
    After,
    Before,
    Check,
    Did,
    Fits,
    Performed,
    Ran,
    Selector,
    Unclear,
    When,
    Wrote,
    all_of,
    leaves,
    lenient,
    loose,
    options_of,
    rewritten,
)
from judges.checks.procedure import NUMBERED

_LABELLED = lazy_pattern(rf"[^:：]{{1,40}}[:：] ?{SPAN}")
# Steps 2a and 2b are usually alternatives.
_LETTERED = lazy_pattern(r"\d[a-kA-K]\b")
_SETUP = frozenset({"install", "new-branch", "worktree"})
_COMMITTED_ON_DEFAULT = Unclear(
    "it is not on a branch of its own already", shown_by=Ran("git commit", output=r"(?m)^\[(?:main|master) ")
)
_RUNNERS = ("uv run", "poetry run", "pipenv run", "pdm run", "bundle exec", "pnpm exec", "npx", "uvx", "bunx")
_SETUP_WORDS = words(
    "login init checkout clone dev start serve setup install activate up stash venv --help jq sed awk cp mv rm seq"
    " --is-inside-work-tree"
)


def is_expected(check: Check, wording: Wording, context: Context) -> Check:
    """An omission is a fault only where the skill asks for the step on every run, not where it offers a recipe."""
    if not any(isinstance(leaf, Did | Fits | Before | After) for leaf in leaves(check)):
        return check
    if context.source == "instructions" and cue("finishing", wording.text):
        check = rewritten(check, _after_the_work)
    directive = wording.directive
    if _is_digression(directive, context):
        return rewritten(check, lambda leaf: lenient(leaf) if isinstance(leaf, Did | Fits | Before | After) else leaf)
    standing = context.source in ("instructions", "reference")
    variant = any(map(_is_variant, directive.headings[1:][-2:])) or _is_another_job(directive, context)
    overridable = any(map(_is_overridable, (directive.paragraph, *directive.items)))
    demands = context.source == "plan" or (
        _is_step(wording, context) if directive.position else _is_plain_order(wording)
    )
    untimed = cue("before", wording.main) and not cue("anyway", wording.main)
    # In a procedure, what comes "before drafting" comes before the next step.
    leads_on = untimed and bool(directive.position) and cue("next-work", wording.main) is not None
    # A reference file's numbered steps bind only an agent that was told to follow it, which the matcher knows.
    handed_over = context.source == "reference" and bool(directive.position)
    possible = not (
        (standing and not handed_over)
        or variant
        or (untimed and not leads_on)
        or context.has_optional_steps
        or context.waivers.cover(directive)
        or directive.lines[0] > context.gate_line
        or (context.source != "plan" and is_for_some_cases(check, wording, context))
    )
    expected = possible and demands and not (standing or overridable or leads_on)
    expected = expected and not any(map(is_topic, directive.inherited))
    likely = possible and (demands or (_is_order(wording, context) and not _is_qualified(wording)))

    def soften(leaf: Check) -> Check:
        if isinstance(leaf, Fits):
            return leaf if expected or (leaf.exact and not standing) else lenient(leaf)
        if isinstance(leaf, Before) and _makes_branch(leaf.select):
            return When(_COMMITTED_ON_DEFAULT, leaf)
        if isinstance(leaf, Before) and isinstance(leaf.select, Ran) and "login" in leaf.select.command.split():
            return lenient(leaf)  # An earlier one may still hold.
        if isinstance(leaf, After) and cue("after-a-feature", wording.text):
            return lenient(leaf)  # Not every change is one.
        if isinstance(leaf, Before | After) and not (cue("before", wording.text) or cue("after", wording.text)):
            # A word such as "again" gave it an order, but does not make it any more required.
            implied = leaf.anchor == Wrote() and (cue("again", wording.main) or cue("baseline", wording.main))
            return lenient(leaf) if implied and not (likely or standing) else leaf
        if not isinstance(leaf, Did):
            return leaf
        if likely and overridable and isinstance(leaf.select, Wrote) and leaf.select.path.endswith(".md"):
            # The user may have chosen another place for the document, but it is still to be written.
            return all_of([lenient(leaf), loose(Did(Wrote("*.md")))])
        if expected and _makes_branch(leaf.select):
            return When(_COMMITTED_ON_DEFAULT, leaf)
        if not likely or overridable or cue("scaffolds", directive.text) or may_hold_already(leaf.select):
            return lenient(leaf)
        return leaf if expected else loose(leaf)

    return rewritten(check, soften)


def is_surely_an_order(check: Check, wording: Wording, context: Context) -> bool:
    """Whether the agent may be held to its word: not on advice, or on a verb in a list of possibilities."""
    directive = wording.directive
    if directive.strength is Strength.SOFT or _is_digression(directive, context):
        return False
    names_only_work = all(isinstance(selector, Performed) for selector in demanded(check))
    return bool(directive.position) or not names_only_work or len(wording.clauses) < 3


def _is_variant(heading: str) -> bool:
    """A section that is one way among several. "2. Detect the mode" is a step, whatever its nouns."""
    if NUMBERED.match(heading):
        return bool(_LETTERED.search(heading) or cue("variant-step", heading))
    return cue("variant-heading", heading) is not None


def _is_another_job(directive: Directive, context: Context) -> bool:
    """A chapter on releasing, in a skill that is about something else, waits until a release is asked for."""
    chapter = "".join(directive.headings[1:2])
    is_chapter = len(chapter.split()) < 3 and not NUMBERED.match(chapter) and not cue("step-heading", chapter)
    return (
        is_chapter and cue("ships", chapter) is not None and not cue("ships", context.body[:400].replace(chapter, ""))
    )


def _is_digression(directive: Directive, context: Context) -> bool:
    """A maxim, or a list of troubles, of steps for someone else, or of what its section made conditional."""
    if any(cue("trouble-label", label[:80]) or cue("not-for-every-run", label[-80:]) for label in directive.lead_ins):
        return True
    if not directive.position and any(cue("principle-label", label[:40]) for label in directive.lead_ins[-1:]):
        return True
    if any(cue("left-to-the-user", label[:200]) for label in directive.lead_ins):
        return True
    if cue("briefs-agent", " | ".join((*directive.lead_ins[-1:], preamble(directive)))):
        return True
    opener = context.openers[directive.headings, directive.position[:1]]
    conditional = opener.condition is not None and opener.lines[0] < directive.lines[0]
    return conditional and len(directive.lead_ins) > len(opener.lead_ins) and not cue("stops", opener.text)


def _after_the_work(leaf: Check) -> Check:
    """Work that changed no code has nothing to be checked at its end."""
    return After(leaf.select, Wrote(code_only=True)) if isinstance(leaf, Did) and is_gate(leaf.select) else leaf


def _makes_branch(selector: Selector) -> bool:
    pattern = CommandPattern.of(selector.command) if isinstance(selector, Ran) else None
    return selector == Performed("new-branch") or (pattern is not None and pattern.activities == {"new-branch"})


def may_hold_already(selector: Selector) -> bool:
    """Setting up is needless where things are set up, and a tool can do what a text utility does."""
    for option in options_of(selector):
        pattern = CommandPattern.of(option.command) if isinstance(option, Ran) else None
        if isinstance(option, Performed) and option.activity in _SETUP:
            return True
        if isinstance(option, Ran) and option.command in _RUNNERS:
            return True  # It is only a way to run things, and there may have been nothing to run.
        if pattern and pattern.program in ("open", "xdg-open"):
            return True  # It shows a file to a person, who may not be there.
        if pattern and "-f" in pattern.flags and {"logs", "journalctl", "tail"} & {pattern.program, *pattern.words}:
            return True  # It would never return.
        if pattern and (pattern.program == "mvn" or pattern.words[:1] == ("migrate",)):
            continue  # Here `install` builds, and `dev` names a database.
        if pattern and any(word.startswith(("dev:", "start:", "serve:")) for word in pattern.words):
            return True
        if pattern and (
            pattern.activities & _SETUP or _SETUP_WORDS & {pattern.program, *pattern.words, *pattern.flags}
        ):
            return True
    return False


def _is_step(wording: Wording, context: Context) -> bool:
    """Numbers also head the sections of a manual and the entries of a catalogue, which nobody has to work through."""
    directive = wording.directive
    # "Go: `go test`" is an entry in a list of cases; "Verify: `go test`" is an order.
    if _LABELLED.match(wording.main) and not _opens_with_verb(wording):
        return False
    numbered = [heading for heading in directive.headings if NUMBERED.match(heading) or cue("step-heading", heading)]
    if not numbered:
        return True
    if _LETTERED.search(numbered[-1]):
        return False
    title = wording.mask(re.sub(r"^\W*[\d.]+\W*", "", numbered[-1]))
    in_procedure = any(cue("procedure-heading", heading) for heading in directive.headings[1:-1])
    is_step = cue("step-heading", numbered[-1]) or cue("opens-with-verb", title) or in_procedure
    is_step = is_step or directive.headings[:-1] in context.outlines_of_steps
    return bool(is_step) and numbered[-1] == directive.headings[-1]


def _is_plain_order(wording: Wording) -> bool:
    """Outside a numbered procedure: a bare order, not a way to do something if the agent has a mind to."""
    if cue("announces", wording.text) or (cue("insistent", wording.main) and _opens_with_verb(wording)):
        return True
    if wording.directive.blocks and not cue("runs-outright", wording.main) and not cue("reply", wording.main):
        return False
    first = wording.clauses[0].text if wording.clauses else ""
    return cue("commands", first) is not None


def _is_order(wording: Wording, context: Context) -> bool:
    """An order in any words, or a numbered title over commands: a step, if the skill is a procedure at all."""
    if _LABELLED.match(wording.main) and not _opens_with_verb(wording):
        # A list of cases is seldom numbered, so a label with a number of its own names a step.
        return (
            cue("final-label", wording.main) is not None
            or context.positions[wording.directive.headings, wording.directive.position] == 1
        )
    directive = wording.directive
    titled = bool(directive.blocks and directive.position) and directive.text not in directive.headings
    titled = titled or bool(directive.blocks and NUMBERED.match(directive.text))
    return (
        titled
        or cue("must-run", wording.main) is not None
        or (_opens_with_verb(wording) and not cue("names-means", wording.main))
    )


def _is_qualified(wording: Wording) -> bool:
    """An order outside a procedure is easily tied to some case by the words around it."""
    directive = wording.directive
    return bool(
        cue("particular-case", wording.main) or cue("qualifies", " ".join((*directive.lead_ins, preamble(directive))))
    )


def is_topic(condition: str) -> bool:
    """A title with no word of a condition in it, such as "3. Lint" or "Getting started"."""
    if cue("opening-heading", condition):
        return True
    title = condition.lstrip("0123456789. ")
    is_option = title.startswith(("(", "（"))  # "2 (archive)"
    return NUMBERED.match(condition) is not None and not is_option and (title == "Fix" or not is_case(Span.of(title)))


def _opens_with_verb(wording: Wording) -> bool:
    if any(cue("opens-with-verb", clause.text) for clause in wording.clauses):
        return True
    # One word before a colon is a name, such as "Go", though it may be a verb too.
    label = wording.main.partition(":")[0]
    return _LABELLED.match(wording.main) is not None and len(label.split()) > 2 and read(label).force >= Force.ORDER


@lru_cache(maxsize=256)
def _is_overridable(text: str) -> bool:
    """Cached, because every sentence of a paragraph asks about the whole of it."""
    return cue("overridable", text) is not None
