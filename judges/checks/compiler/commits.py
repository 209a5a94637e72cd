"""Rules about commit messages."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec.structs import replace

from extractors.directives.cues.table import words
from extractors.lazy import lazy_pattern
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import captured, cue, without
from judges.checks.compiler.wording import Wording, bare_words
from judges.checks.language import (
    Check,
    Committed,
    Did,
    Every,
    Open,
    Part,
    Performed,
    Selector,
    Used,
    When,
    all_of,
    either,
    lenient,
    rewritten,
)
from judges.checks.patterns import PLACEHOLDER, escape, is_cjk

# The usual types of Conventional Commits.
_TYPES = "build|chore|ci|docs|feat|fix|perf|refactor|revert|style|test"
_SYMBOL = r"[\x{1F300}-\x{1FAFF}\x{2600}-\x{27BF}\x{2B00}-\x{2BFF}]"
# A tick or a star is plain text unless the mark for an emoji follows it.
EMOJI = (
    r"[\x{1F300}-\x{1FAFF}\x{FE0F}⌚⌛⏩-⏬⏰⏳◽◾☔☕♈-♓♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽"
    "✅✊✋✨❌❎❓-❕❗➕-➗➰➿⬛⬜⭐⭕♻⚠]"
)
SCRIPTS = {"korean": r"\p{Hangul}", "japanese": r"[\p{Hiragana}\p{Katakana}\p{Han}]", "chinese": r"\p{Han}"}
_VERBS = words("""
    add allow apply avoid bump change clarify clean convert correct create delete disable document drop enable
    ensure expose extract fix guard handle implement improve include introduce keep limit make merge migrate move
    prevent reduce refactor remove rename replace resolve restore return revert rework set simplify skip split stop
    support switch update upgrade use validate
""")
_AGENTS = r"(?:claude|anthropic|codex|openai|gpt|gemini|copilot|opencode|cursor|\b(?:ai|bot)\b)"
_TICKET = r"(?:#\d+|(?m:^|[\[(]|: )[A-Z]{2,10}-\d{2,})"
_CLOSES = lazy_pattern(r"(?i)(closes|fixes|resolves|refs) #\S+")
_SAMPLE_ID = lazy_pattern(r"[A-Z]{2,}(?:[-_][A-Z\d]+)+")
_FIXED_TYPE = lazy_pattern(rf"({_TYPES}|deps|ref|release):(?: [^\n]*[<{{\[][^\n]*)?")
_FORMAT = lazy_pattern(r"[<{\[]?type[>}\]]?(?:\[?\(.{0,30}\)\]?|\[.{0,30}\])?!?: ", re.IGNORECASE)


def is_about_messages(wording: Wording, context: Context) -> bool:
    near = f"{wording.text} | {wording.surroundings}"
    if cue("pull-request-topic", near) and not cue("commit-topic", wording.text):
        return False
    title = "".join(wording.directive.headings[:1])
    if cue("need-not", re.split("[,;(]| but ", wording.main)[0]):
        return False
    is_elsewhere = cue("pull-request-topic", title) and not cue("commits-conventionally", wording.main)
    if is_elsewhere and not cue("commit-word", title + without("conventional", near)):
        return False
    if cue("reads-messages", wording.main):
        return False
    if cue("release-notes", " | ".join(wording.directive.headings[-1:])) and not cue("commit-word", near):
        return False
    if cue("commit-format", wording.main):
        return True
    if cue("commit-topic", f"{near} | {' | '.join(wording.directive.headings[1:])}"):
        return True
    return context.is_about_commits and bool(cue("message-part", near) or cue("heredoc", wording.main))


def pull_request_check(wording: Wording, context: Context) -> Check | None:
    """A pull request's title and description take the same rules of form as a commit's subject and body."""
    near = f"{wording.text} | {wording.surroundings}"
    title = "".join(wording.directive.headings[:1])
    about = cue("pull-request-text", near) or (cue("pull-request-topic", title) and cue("title", near))
    if not about or cue("commit-word", without("conventional", near)) or not cue("title", near):
        return None
    check = message_check(wording, context)
    return _about(Performed("pull-request"), check) if check else None


def _about(select: Selector, check: Check) -> Check:
    if isinstance(check, When):
        return When(select, _about(select, check.check))
    return rewritten(check, lambda leaf: replace(leaf, select=select) if isinstance(leaf, Every) else leaf)


def branch_check(wording: Wording) -> Check | None:
    """ "Name the branch `fix/<topic>`"."""
    texts = (wording.main, *map(wording.mask, wording.directive.items))
    spans = [span for text in texts for span in wording.spans(text) if " " not in span]
    if wording.directive.negative or not spans or not cue("branch-naming", f"{wording.main} | {wording.surroundings}"):
        return None
    if re.search(r"(?i)\bfrom the branch\b", wording.main):
        return None  # It reads a name, and gives none.
    if not all(span.endswith("/") or ("/" in span and PLACEHOLDER.search(span)) for span in spans):
        return None
    forms = (r"\S+".join(map(escape, PLACEHOLDER.split(span))) for span in spans)
    means = "has a name like " + " or ".join(f"`{span}`" for span in spans)
    check = Every(Performed("new-branch"), "arguments", has=f"(?:^| )(?:{'|'.join(forms)})", means=means)
    # One bullet of a list of prefixes does not exclude the others.
    return (
        check
        if cue("branch-naming", wording.main) and not cue("hedge", wording.main) and " for " not in wording.main
        else lenient(check)
    )


def message_check(wording: Wording, context: Context) -> Check | None:
    """Every rule of form in the directive. Its other clauses stay open."""
    checks = list(_format(wording))
    covered = bool(checks)
    rest = False
    pieces = re.split(r"[,;，；、]| and ", wording.main) if len(wording.main) > 40 else [wording.main]
    for piece in pieces:
        found = list(_rules(piece, wording))
        checks += found
        rest |= not found and (not covered or _is_another_order(piece, pieces)) and len(bare_words(piece).split()) > 2
    if not checks:
        return None
    # With no spaces to count words by, each part between commas is taken for a rule.
    rest |= is_cjk(wording.main) and len(re.split("[，；]|(?<=[きいしり])、", wording.main)) > len(checks)
    # Samples in brackets leave a rule about the whole form as it is.
    is_whole = covered or cue("imperative", wording.text)
    if cue("one-of-many", without("bracketed-samples", wording.text) if is_whole else wording.text):
        checks = [lenient(check) for check in checks]
    rest |= (
        cue("attribution", wording.unmask(wording.main)) is not None
        and cue("pull-request-topic", wording.main) is not None
    )
    return When(Committed(), all_of([*checks, Open()])) if rest else all_of(checks)


def issue_link(text: str, wording: Wording) -> Check | None:
    """ "Put `Closes #<n>` in the PR body". There may be no issue to close, so it is never demanded."""
    match = cue("closes-issue", text)
    links = [_CLOSES.fullmatch(span) for span in wording.spans(captured(match))] if match else []
    verbs = [link[1] for link in links if link]
    if not verbs or len(verbs) < len(links):
        return None
    means = "has " + " or ".join(f"`{verb} #…`" for verb in verbs)
    places: list[Selector] = [Performed("pull-request")] if cue("pull-request-topic", text) else []
    places += [Committed()] if cue("commit-word", text) else []
    has = rf"(?i)\b(?:{'|'.join(verbs)}) #\d"
    anywhere = Did(either([Used(f"{verb} #<n>") for verb in verbs]))
    return lenient(all_of([Every(place, "body", has, means=means) for place in places] or [anywhere]))


def attribution_ban(wording: Wording) -> Check | None:
    """Only a commit has a co-author, so this rule needs no other sign of being about one."""
    text = wording.unmask(wording.main)
    if not cue("bans-co-author", text) or cue("hedge", wording.main):
        return None
    return all_of(list(_unattributed(text)))


def _unattributed(rule: str) -> Iterator[Check]:
    """A rule that names the agent leaves a human co-author alone."""
    who = _AGENTS if cue("names-the-agent", rule) else ""
    trailer = rf"(?im)(?:^|\\n)\W*(?:(?:co-authored|assisted)[- ]by\b.*{who}|generated (?:with|by) \W*{_AGENTS})"
    yield _every("text", "is without the agent's attribution", lacks=trailer)
    credit = rf"(?i)(?:co-?authored|generated|made|written)[- ](?:with|by)\W*{_AGENTS}"
    yield lenient(_every("text", "credits no agent", lacks=credit))


def fixed_type(command: str) -> list[Check]:
    """A release commit in a step's block is the message to use, where a `feat:` or a `fix:` is a sample."""
    match = re.match(r"git commit .*-a?m '((?:chore|release)(?:\([\w-]+\))?:) ", command)
    return [lenient(Did(Used(match[1])))] if match else []


def _is_another_order(piece: str, pieces: list[str]) -> bool:
    return (
        piece != pieces[0]
        and re.match(r"(?i)\s*(?:reference|include|add|mention|explain|push|open|run)\b", piece) is not None
    )


def literal_template(text: str) -> Check | None:
    """A sample message whose subject opens with a fixed type, such as `fix: address N comments`."""
    match = re.match(rf"\s*((?:{_TYPES})(?:\([\w-]+\))?:) .*", text)
    if match is None or not PLACEHOLDER.search(text):
        return None
    return _every("subject", f"starts with `{match[1]}`", has="^" + escape(match[1].rstrip(":")) + r"[:(]")


def _every(part: Part, means: str, has: str | None = None, lacks: str | None = None) -> Check:
    return Every(Committed(), part, has, lacks, means=means)


def _format(wording: Wording) -> Iterator[Check]:
    directive = wording.directive
    samples = [*wording.spans(wording.text), *(block.text.strip() for block in directive.blocks if not block.bad)]
    follows = cue("conventional", wording.text) and (
        cue("follows", wording.text) or cue("commit-label", wording.text) or cue("commit-topic", wording.surroundings)
    )
    fixed = next(filter(None, map(_FIXED_TYPE.fullmatch, samples)), None) if len(samples) == 1 else None
    if (
        fixed
        and not directive.negative
        and not _FORMAT.match(fixed[0])
        and cue("commit-format", f"{wording.main} | {wording.surroundings}")
    ):
        yield _every("subject", f"starts with `{fixed[1]}:`", has=f"^{fixed[1]}[:(]")
    elif follows or any(_FORMAT.match(sample) for sample in samples):
        if not directive.negative:
            prefix = rf"^(?:{_SYMBOL}\S* |:\w+: )?"
            yield _every(
                "subject", "has the form `type(scope): description`", has=prefix + r"[A-Za-z]\w*(?:\(.+\))?!?: \S"
            )
            yield lenient(_every("subject", "has a real type", lacks=r"(?i)^(?:wip|note|updat\w+|changes?|misc)[(:]"))
    elif cue("allowed-types", wording.text):
        texts = (wording.text, *map(wording.mask, directive.items))
        listed = [span.rstrip(":") for text in texts for span in wording.spans(text)]
        types = [name for name in dict.fromkeys(listed) if re.fullmatch("[a-z]+", name)]
        if {"feat", "fix"} <= set(types) and not {"major", "minor"} & set(types):
            check = _every("subject", f"has one of the types {', '.join(types)}", has=f"^(?:{'|'.join(types)})[(:!]")
            yield lenient(check) if cue("hedge", wording.text) else check


def _rules(text: str, wording: Wording) -> Iterator[Check]:
    negative = cue("negated", text) is not None or wording.directive.negative
    if cue("drops", text):
        negative = not negative
    where = text if cue("subject", text) or cue("body", text) else wording.surroundings.rsplit("|", 1)[-1]
    body, subject = cue("body", where), cue("subject", where)
    part: Part = "body" if body and (not subject or body.start() < subject.start()) else "subject"
    if (match := cue("length", text)) and not cue("no-ceiling", text) and not (negative and "wrap" in text):
        # In "50 characters (72 at most)", the larger number is the limit.
        both = cue("body", text) and cue("subject", text)
        limit = max(map(int, re.findall(r"(?<!\d)\d{2,3}(?!\d)", match[0] if both else text)))
        is_alone = re.findall(r"\d+|inclusive|equal", wording.main) == [str(limit)]
        limit -= is_alone and cue("strictly-fewer", match[0]) is not None
        if cue("every-line", text) or part == "body":
            size = Every(Committed(), "line", at_most=limit, means=f"has no body line over {limit} characters")
        else:
            size = Every(Committed(), "description" if "description" in where.lower() else "subject", at_most=limit)
        yield lenient(size) if cue("roughly", text) else size
    if cue("no-period", text) or (wording.directive.negative and "period" in text):
        yield _every("subject", "does not end with a full stop", lacks=r"[^.][.。]$")
    about_opening = not cue("other-words", text)
    if about_opening and cue("lower-case", text) and not (negative and "lower" in text):
        yield _every("description", "starts in lower case", lacks=r"^[A-Z][a-z]+(?: |$)")
        if cue("all-lower-case", text):
            yield lenient(_every("subject", "has no capital", lacks="[A-Z]"))
    elif about_opening and cue("capitalised", text) and not negative:
        yield _every("description", "starts with a capital", lacks=r"^[a-z]+(?: |$)")
    if cue("imperative", text):
        stems = "|".join(verb.rstrip("e") for verb in sorted(_VERBS))
        yield _every(
            "description", "is not in another tense", lacks=rf"(?i)^(?:(?:{stems})(?:ed|ing)|adds|removes|implements) "
        )
        yield lenient(_every("description", "opens with a bare verb", has=rf"(?i)^(?:{'|'.join(sorted(_VERBS))})\b"))
    if cue("blank-line", text) and not negative:
        yield _every("text", "has a blank line after its subject", lacks=r"^[^\n]*\n[^\n]")
    if cue("body-required", text):
        yield _every("body", "is not empty", has=r"\S")
    elif cue("one-line", text):
        yield _every("body", "is empty", lacks=r"\S")
    if negative and "\\n" in wording.spans(text):
        yield _every("text", "holds no literal `\\n`", lacks=r"\\n")
        if cue("compound", text):
            yield Open()
    # There may be no ticket, or one with another form of name.
    if cue("opens-with-ticket", text) and not negative:
        yield lenient(_every("subject", "starts with a ticket's name", has=rf"^\W?{_TICKET}"))
    elif cue("cites-issue", text) and not negative:
        yield lenient(_every("text", "names an issue", has=_TICKET))
    if cue("heredoc", text) and not negative:
        yield lenient(_every("source", "is given in a heredoc", has="<<"))
    yield from _trailers(text, negative, wording)
    yield from _fixed_words(text, negative, part, wording)


def _trailers(text: str, negative: bool, wording: Wording) -> Iterator[Check]:
    plain = wording.unmask(text)
    if cue("bans-naming-agent", plain):
        yield from _unattributed(plain)
        yield lenient(_every("text", "names no agent", lacks=f"(?i){_AGENTS}"))
    elif cue("attribution", plain) and negative and not cue("twice-negated", plain):
        yield from _unattributed(plain)
    elif cue("attribution", plain) and not cue("twice-negated", plain):
        yield _every(
            "text", "carries the agent's attribution", has=r"(?i)co-authored-by|generated (?:with|by)|assisted-by"
        )
    signs = (
        ("sign-off", r"(?i)signed-off-by", "a sign-off"),
        ("emoji", EMOJI, "an emoji"),
    )
    for name, pattern, means in signs:
        if cue(name, plain) and negative:
            yield _every("subject" if name == "emoji" else "text", f"is without {means}", lacks=pattern)
            if name == "emoji" and not cue("subject", f"{plain} {wording.surroundings}"):
                yield lenient(_every("text", f"is without {means}", lacks=pattern))
        elif cue(name, plain) and name != "emoji":
            yield _every("text", f"carries {means}", has=pattern)


def _fixed_words(text: str, negative: bool, part: Part, wording: Wording) -> Iterator[Check]:
    if negative:
        vague = [quote for quote in wording.quotes(text) if len(quote.split()) < 4]
        if vague and cue("message-part", text) and wording.directive.negative:
            pattern = f"(?i)^(?:{'|'.join(map(escape, vague))})\\.?$"
            yield _every("description", "is none of: " + ", ".join(vague), lacks=pattern)
            marks = "|".join(escape(quote) for quote in vague if quote.isupper())
            yield from [lenient(_every("subject", "is not marked so", lacks=rf"\b(?:{marks})\b"))] * bool(marks)
        return
    if match := cue("starts-with", text):
        prefix = wording.unmask(captured(match))
        verb = cue("opens-with-verb", wording.clauses[0].text if wording.clauses else "")
        ordered = cue("demands", wording.main) or (verb and not wording.main.lower().startswith("commit message"))
        if ordered and not cue("alternative", text) and not cue("hedge", text):
            pieces = PLACEHOLDER.split(_SAMPLE_ID.sub("<id>", prefix))
            pattern = ".+".join(map(escape, pieces))
            yield _every("subject", f"starts with `{prefix}`", has="^" + pattern)
    if match := cue("ends-with", text):
        suffix = wording.unmask(captured(match)).lstrip("-~")
        if not PLACEHOLDER.search(suffix) and not suffix.isascii():
            yield _every("subject", f"ends with `{suffix}`", has=escape(suffix) + r"\W*(?:\(#\d+\))?$")
    languages = [name for name in (*SCRIPTS, "english") if cue(f"in:{name}", text)]
    if re.search(r"\b(?:type|scope|prefix)", text, re.ASCII):
        return
    if languages == ["english"]:
        foreign = r"[\p{Hangul}\p{Hiragana}\p{Katakana}\p{Han}\p{Cyrillic}]{3}"
        # A quotation, such as a label from the product, may be in any language.
        yield _every(part, "is in English", lacks=rf"^[^\"'`“「]*{foreign}")
        yield lenient(_every(part, "has no letters of another language", lacks=f"{foreign}|[à-öø-ÿ]"))
    elif len(languages) == 1:
        empty = "^$|" if part == "body" else ""
        yield _every(part, f"is in {languages[0].title()}", has=empty + SCRIPTS[languages[0]])
