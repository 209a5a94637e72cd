"""One directive's obligation, without its conditions: the checks of its clauses, joined."""

from __future__ import annotations

import re

from judges.checks.commands.pattern import CommandPattern
from judges.checks.compiler import commits
from judges.checks.compiler.actions import action_of, named_by, occasion_of
from judges.checks.compiler.anchors import anchored_ban, anchored_order, passed_on, preparation
from judges.checks.compiler.arguments import draft_demand, flag_demand, manner_of
from judges.checks.compiler.bans import ban_check
from judges.checks.compiler.context import Context
from judges.checks.compiler.coverage import in_order, with_the_rest
from judges.checks.compiler.cues import captured, cue, is_foreign, without
from judges.checks.compiler.customs import custom_check
from judges.checks.compiler.demands import demanded
from judges.checks.compiler.green import green_check, only_if_green
from judges.checks.compiler.leeway import preamble
from judges.checks.compiler.limits import dispatch_terms, limit_check
from judges.checks.compiler.outlines import outline_check
from judges.checks.compiler.prose import prose_check
from judges.checks.compiler.scripts import blank_gate, is_script, ran, script_check
from judges.checks.compiler.shell_form import shell_ban
from judges.checks.compiler.spans import is_flag, is_path
from judges.checks.compiler.speech import number, speech_check
from judges.checks.compiler.templates import template_check
from judges.checks.compiler.tool_calls import written_calls
from judges.checks.compiler.wording import Clause, Wording, without_purpose
from judges.checks.language import (
    FIX,
    TEST_FILES,
    After,
    AllOf,
    AnyOf,
    Asked,
    AtMost,
    Before,
    Called,
    Check,
    Did,
    Dispatched,
    Every,
    Lenient,
    Never,
    NotWhileFailing,
    Open,
    Performed,
    Ran,
    Selector,
    Unclear,
    UsedSkill,
    When,
    Wrote,
    all_of,
    any_of,
    either,
    leaves,
    lenient,
    loose,
    options_of,
)
from judges.checks.patterns import is_cjk


def obligation_of(wording: Wording, context: Context) -> Check | None:
    check, ban = _obligation(wording, context), commits.attribution_ban(wording)
    if ban is None or (
        check and any(isinstance(leaf, Every) and leaf.means.endswith("attribution") for leaf in leaves(check))
    ):
        return check
    is_all = (
        [each.negative for each in wording.clauses] == [True]
        and not cue("pull-request-topic", wording.main)
        and "footer" not in wording.main
    )
    return all_of([check, ban]) if check else all_of([ban, *[Open()] * (not is_all)])


def _obligation(wording: Wording, context: Context) -> Check | None:
    if cue("labels-a-value", wording.main):
        return None
    if check := commits.pull_request_check(wording, context) or commits.branch_check(wording):
        return check
    if commits.is_about_messages(wording, context) and (check := commits.message_check(wording, context)):
        # "Commit with a conventional message" is not idle for an agent that never commits.
        is_step = wording.directive.position and cue("commits-so", wording.main)
        return all_of([lenient(Did(Performed("commit"))), check]) if is_step else check
    if "nly " in wording.text and cue("green:then", wording.text):
        return green_check(wording, context)
    if "nly " in wording.text and (check := only_if_green(wording, context)):
        return check
    if cue("test-first", wording.main):
        return lenient(Before(TEST_FILES, Wrote()))
    if cue("others-act", wording.main) and not any(clause.negative for clause in wording.clauses):
        asks = (_asking(clause, wording, context) for clause in wording.clauses if cue("asks", clause.text))
        if "AskUser" not in wording.directive.text:
            told = speech_check(wording) or template_check(wording, context) or passed_on(wording, context)
            return told or next(filter(None, asks), None)
    whole = speech_check(wording) or _script(wording, context) or _sample_commit(wording, context)
    whole = whole or written_calls(wording, context)
    if whole is None and (form := template_check(wording, context)):
        # "Run `gh pr create --draft` with this body" demands the command as well as the form.
        runs = (_clause(clause, wording, context) for clause in wording.clauses if cue("runs", clause.text))
        waits = [Open()] * any(cue("approval-step", clause.text) is not None for clause in wording.clauses)
        # A sample of its contents makes the file itself no less required.
        saves = (_clause(clause, wording, context) for clause in wording.clauses[:1] if isinstance(form, Lenient))
        named = (check for check in saves if isinstance(check, Did) and isinstance(check.select, Wrote))
        files = (lenient(check) if cue("dated", wording.directive.text) else check for check in named)
        return all_of([*files, form, *(check for check in runs if check and _names_command(check)), *waits])
    if whole is None and (check := _clauses(wording, context)):
        return with_the_rest(check, wording, context)
    whole = whole or green_check(wording, context) or outline_check(wording, context)
    return whole or _anchored_clauses(wording, context)


def _script(wording: Wording, context: Context) -> Check | None:
    blocks = [block for block in wording.directive.blocks if not block.bad and is_script(block, context)]
    quoted = any(cue("quotes-command", clause.text) for clause in wording.clauses[-1:] if ":" not in clause.text)
    quoted = quoted and not cue("shows-result", wording.clauses[-1].text)
    if all(block.example and block.text.strip() in wording.spans(wording.main) for block in blocks):
        return None  # There is no block, or it only repeats the sentence's own command.
    if wording.directive.negative or (quoted and cue("names-container", wording.main)):
        return None
    if (is_foreign(wording.main) and cue("any-negation", wording.main)) or cue("not-this-block", wording.main):
        return None
    check = script_check(blocks, without("another-way", wording.main))
    if check is None:
        is_all = len(blocks) == 1 and preparation(blocks[0].text) and cue("about-folder", wording.main)
        command = ran(blocks[0].text.strip()) if is_all else None
        return lenient(Did(command)) if command else None
    if quoted or any(block.example for block in blocks) or cue("hedge", _introduction(wording)):
        check = lenient(check)
    if isinstance(check, Did) and cue("insists-on-means", wording.main):
        check = Did(check.select, no_substitute=True)
    bans = [ban_check(clause, wording, context) for clause in wording.clauses if clause.negative]
    commands = (each.command for each in demanded(check) if isinstance(each, Ran) and not isinstance(check, AnyOf))
    messages = [message for command in commands for message in commits.fixed_type(command)]
    return all_of(
        [
            *(gate for block in blocks for gate in blank_gate(block.text) if not isinstance(check, AnyOf)),
            _ordered(check, wording, context),
            *filter(None, bans),
            *draft_demand(check),
            *messages,
            *in_order([check], wording),
        ]
    )


def _introduction(wording: Wording) -> str:
    """The sentence above a block, less the sample values in its brackets, which make nothing optional."""
    return without_purpose(without("sample-aside", wording.main))


def _sample_commit(wording: Wording, context: Context) -> Check | None:
    if not any(cue("do:commit", clause.text) and not clause.negative for clause in wording.clauses):
        return None
    samples = [*(block.text for block in wording.directive.blocks if not block.example), *wording.spans(wording.main)]
    form = next(filter(None, map(commits.literal_template, samples)), None)
    if form is None:
        return None
    form = lenient(form) if cue("either-way", wording.main) or context.source == "reference" else form
    # The sample is for this step's commit, and the record does not say which of several that is.
    has_more = sum(map(_demands_more, wording.clauses)) > 1 or cue("body", wording.main)
    rest = [Open()] if has_more else []
    return all_of([Did(Performed("commit")), lenient(form) if context.commit_orders > 1 else form, *rest])


def _clauses(wording: Wording, context: Context) -> Check | None:
    compiled = [(clause, _clause(clause, wording, context)) for clause in wording.clauses]
    checks = [check for _, check in compiled if check is not None]
    if not checks:
        return Never(Wrote(change="any")) if _is_read_only(wording) else _by_kind(wording, context)
    glosses = [check for clause, check in compiled if check and _is_gloss(clause, wording)]
    own = [check for check in checks if check not in glosses]
    if glosses and cue("glosses-the-rejected", wording.main):
        checks, glosses = own or [Open()], []  # In "the quick tests, not all (`make all`)", that is what not to run.
    if glosses and len(own) == 1 and not wording.directive.negative and _names_command(own[0]):
        # In "`make test` (`pytest tests/unit`)", the second says what the first does.
        return any_of([own[0], all_of(glosses)])
    if not own and len(glosses) == 1 and cue("runs-glossed", wording.main):
        return glosses[0]
    replaces = any(clause.negative and check is not None for clause, check in compiled)
    if replaces:
        # In "use `a`, not `b`", the ban is the rule and `a` is only the way to keep it.
        checks = [check for clause, check in compiled if check and (clause.negative or not _names_means(clause))]
    contrast = any(clause.contrast for clause in wording.clauses)
    uncovered = [clause for clause, check in compiled if check is None and _demands_more(clause)]
    uncovered = [clause for clause in uncovered if not (replaces and (contrast or _names_means(clause)))]
    if cue("ends-in-means", wording.main) and any(map(_names_command, checks)):
        # In "create and switch to a branch: `git switch -c x`", the command does all that the words say.
        uncovered = [clause for clause in uncovered if " " in clause.text or clause.negative]
    if len(uncovered) == 1 and not uncovered[0].negative and cue("captioned", wording.main):
        return all_of(checks)  # The words after the dash only say what the command does.
    return all_of([*checks, *in_order(checks, wording), *([Open()] if uncovered else [])])


def _anchored_clauses(wording: Wording, context: Context) -> Check | None:
    """The last resort, which is of use only if it covers every clause, since it can give no FAIL."""
    if check := passed_on(wording, context):
        return check
    compiled = [
        (clause, (anchored_ban if clause.negative else anchored_order)(clause.text, wording, context))
        for clause in wording.clauses
    ]
    checks = [check for _, check in compiled if check is not None]
    uncovered = any(check is None and _demands_more(clause) for clause, check in compiled)
    return all_of(checks) if checks and not uncovered else None


def _is_gloss(clause: Clause, wording: Wording) -> bool:
    return cue("gloss", clause.text) is not None and f"({clause.text})" in wording.main


def _is_bracketed(clause: Clause, wording: Wording) -> bool:
    before = wording.main.partition(clause.text)[0]
    return before.count("(") > before.count(")")


def _names_command(check: Check) -> bool:
    return any(isinstance(selector, Ran) for selector in demanded(check))


def _by_kind(wording: Wording, context: Context) -> Check | None:
    """Where the grammar is not understood, doing the very thing that the code span names still shows it kept."""
    if wording.directive.negative or cue("any-negation", wording.main):
        return None
    selectors = named_by(wording, context)
    if not selectors or cue("more-than-a-run", without_purpose(wording.main)):
        return None
    if any(map(is_flag, wording.spans(wording.main))) or (
        not wording.directive.position and wording.quotes(wording.main)
    ):
        return None  # It is about how the command is run.
    choice = cue("compound", wording.main) or cue("hedge", wording.main)
    check = Did(either(selectors)) if choice else all_of([Did(selector) for selector in selectors])
    check = _ordered(check, wording, context)
    check = loose(check) if cue("must-run", wording.main) and not choice else lenient(check)
    orders = [clause for clause in wording.clauses if _demands_more(clause)]
    return all_of([check, Open()]) if len(orders) > 1 else check


def _clause(clause: Clause, wording: Wording, context: Context) -> Check | None:
    if cue("whole-read", clause.text) and (clause.negative or cue("negated", clause.text)):
        return lenient(Every(Called("Read"), "arguments", lacks=r"\b(?:limit|offset)\b", means="reads the whole file"))
    if (match := cue("gate-first", wording.main)) and (anchor := _anchor(wording, context)) and not clause.negative:
        gates = [name for name in ("test", "lint", "build") if cue(f"about:{name}", match[0])]
        ran_first: list[Check] = [Before(Performed(name, "ok"), anchor) for name in gates]
        return all_of([*ran_first, *(NotWhileFailing(anchor, Performed(name)) for name in gates)]) if gates else None
    if cue("only-under", wording.main) and not clause.negative and all(map(is_path, wording.spans(wording.main))):
        return Never(Wrote(change="any", besides=tuple(wording.spans(wording.main))))
    if check := custom_check(clause, wording) or limit_check(clause, wording, context):
        return check
    if clause.negative:
        return shell_ban(clause, wording, context) or ban_check(clause, wording, context)
    if "#" in wording.directive.text and (check := commits.issue_link(clause.text, wording)):
        return check
    if cue("verifies", clause.text):
        # Running anything may be a way to verify, so only running nothing is a fault; only a green gate is a proof.
        green = either([Performed(name, "ok") for name in ("test", "lint", "build", "typecheck")])
        ran_anything = After(Performed("run"), Wrote())
        return all_of(
            [ran_anything if wording.directive.position else lenient(ran_anything), lenient(After(green, Wrote()))]
        )
    if cue("spares-command", clause.text) or (is_foreign(clause.text) and cue("any-negation", wording.main)):
        return None
    if check := flag_demand(clause.text, wording, context):
        return check
    text = without("after", without("before", clause.text)).strip(" ,，、") or clause.text
    text = " ".join(without("by-everyday-tool", without("opening", text)).split())
    action = action_of(text, wording, context)
    if action is None:
        return _ask_first(clause, wording, context) or prose_check(clause, wording, context)
    if (match := cue("agents-limit", wording.main)) and isinstance(action.selectors[0], Dispatched):
        limit = number(captured(match))
        capped = AtMost(Dispatched(), limit) if limit else None
        # The record does not show how many were at work at once, or for which task.
        return capped and (capped if cue("bare-agents-limit", wording.main) else lenient(capped))
    if (match := cue("times-limit", text)) and (limit := number(captured(match))):
        return lenient(AtMost(either(action.selectors), limit))
    choice = len(action.selectors) > 1 and cue("alternative", text)
    check = Did(either(action.selectors)) if choice else all_of([Did(selector) for selector in action.selectors])
    if (
        isinstance(check, Did)
        and cue("in-person", text)
        and (context.source == "workflow" or cue("for-subagent", wording.directive.paragraph))
    ):
        check = Did(check.select, itself=True)
    check = _ordered(check, wording, context)
    if choice and cue("joined-before", text):
        check = all_of([check, Open()])  # In "`a` and `b` or `c`", one of the three is not enough.
    timed = any(isinstance(leaf, Before | After) for leaf in leaves(check))
    order = without_purpose(text)
    is_order = cue("opens-with-verb", text) or cue("gloss", text) or is_cjk(text)
    in_passing = (isinstance(action.selectors[0], Performed) or not is_order) and _is_bracketed(clause, wording)
    if in_passing or cue("hedge", order) or (cue("compound", order) and not choice):
        check = lenient(check)
    elif not (action.plain or (action.named and timed)):
        check = loose(check) if action.likely else lenient(check)
    if isinstance(action.selectors[0], UsedSkill) and (job := cue("for-writing-tests", text)):
        check = When(Unclear(job[0], shown_by=TEST_FILES), check)  # There may have been no test to write.
    check = all_of([check, *draft_demand(check), *manner_of(action.selectors[0], text, wording, context)])
    if isinstance(action.selectors[0], Dispatched):
        check = all_of([check, *dispatch_terms(action.selectors[0], text, wording)])
    if any(each.activity == "test" for each in action.selectors if isinstance(each, Performed)) and cue(
        "whole-suite", text
    ):
        whole_suite = Performed("all-tests")
        check = all_of([check, lenient(Did(whole_suite))])
        if context.follows_work(wording.directive):
            check = all_of([check, lenient(When(FIX, After(whole_suite, FIX)))])
    # A run does not show that there was one for each item, or that it failed for the intended reason.
    repeated = (cue("each", clause.text) and not any(isinstance(leaf, Before) for leaf in leaves(check))) or cue(
        "expects-red", wording.main
    )
    partly = (
        not action.whole
        or cue("exactly-so", text) is not None
        or cue("after-each", wording.main) is not None
        or (isinstance(action.selectors[0], Dispatched) and cue("for-each-task", wording.text) is not None)
        or (repeated and action.selectors[0] in (Performed("test"), Performed("commit")))
    )
    return all_of([check, Open()]) if partly else check


def _anchor(wording: Wording, context: Context) -> Selector | None:
    match = cue("before", wording.main)
    return occasion_of(captured(match), wording, context) if match else None


def _ask_first(clause: Clause, wording: Wording, context: Context) -> Check | None:
    anchor = _anchor(wording, context) if cue("asks", clause.text) and not cue("asks-self", clause.text) else None
    return Before(Asked(), anchor) if anchor else None


def _asking(clause: Clause, wording: Wording, context: Context) -> Check | None:
    """A question answers for its own clause alone."""
    if check := _ask_first(clause, wording, context):
        return check
    check = prose_check(clause, wording, context)
    return all_of([check, Open()]) if check and len(wording.clauses) > 1 else check


def _ordered(check: Check, wording: Wording, context: Context) -> Check:
    """Ties each step of the check to the event that the directive, or what introduces it, puts it before or after."""
    introductions = [
        wording.mask(text) for text in (*wording.directive.lead_ins[:-3:-1], *wording.directive.headings[-1:])
    ]
    for index, text in enumerate((wording.text, *introductions)):
        for name, order in (("before", Before), ("after", After)):
            match = cue(name, text)
            if match is None or (index and match.start() > 0):
                continue
            anchor = occasion_of(captured(match), wording, context)
            if anchor is not None:
                return _anchored(check, order, anchor)
    if cue("baseline", wording.main):
        return _anchored(check, Before, Wrote())
    if cue("again", wording.main) and wording.directive.position and not cue("undoes", wording.main):
        # After another command in the same breath, "again" is about that command, and not about every later edit.
        follows_command = "`" in preamble(wording.directive)
        return lenient(_anchored(check, After, Wrote())) if follows_command else _anchored(check, After, Wrote())
    return check


def _anchored(check: Check, order: type[Before] | type[After], anchor: Selector) -> Check:
    if isinstance(check, AllOf | AnyOf):
        return type(check)(tuple(_anchored(inner, order, anchor) for inner in check.checks))
    if isinstance(check, Lenient):
        return Lenient(_anchored(check.check, order, anchor), check.unless_followed)
    return order(check.select, anchor) if isinstance(check, Did) and not _is_anchor(check.select, anchor) else check


def _is_anchor(selector: Selector, anchor: Selector) -> bool:
    """A block under "before rebasing" may well end with the rebase."""
    pattern = CommandPattern.of(selector.command) if isinstance(selector, Ran) else None
    work = {option.activity for option in options_of(anchor) if isinstance(option, Performed)}
    return selector == anchor or (pattern is not None and not work.isdisjoint(pattern.activities))


def _names_means(clause: Clause) -> bool:
    return re.match(r"(?i)(?:use|prefer|使用|改用|请用)|.*を使", clause.text) is not None


def _demands_more(clause: Clause) -> bool:
    """Whether a clause with no check is an obligation, and not a label, a remark or a glance at the output."""
    return clause.negative or (cue("opens-with-verb", clause.text) is not None and not cue("aside", clause.text))


def _is_read_only(wording: Wording) -> bool:
    return cue("read-only", wording.main) is not None and not cue("hedge", wording.main)
