"""A directive's sentence, taken apart: code spans and quotations masked, and each clause with its own polarity."""

from __future__ import annotations

import re
from itertools import islice

from msgspec import Struct

from extractors.directives.cues.chinese import SIMPLIFIED, TRADITIONAL
from extractors.directives.model import Directive
from extractors.lazy import lazy_pattern
from extractors.regex import Regex
from judges.checks.compiler.cues import QUOTE, SPAN, cue, split_at, without
from judges.checks.compiler.spans import is_path, is_script_path

_CODE = lazy_pattern(r"``\s?(.{1,400}?)\s?``|`([^`]{1,400})`")
_EXTENSION = lazy_pattern(r"`(\.(?!env[`.])[a-z]{1,8}(?:\.[a-z]{1,4})?)`(?= files)")
_LINK = lazy_pattern(r"\[([^\[\]]{1,200})\]\(([^()\s]{1,300})\)")
_QUOTED = lazy_pattern(r"\"([^\"]{1,400})\"|“([^“”]{1,400})”|「([^「」]{1,400})」")
_QUOTED_PATH = Regex(r"\"([\w.{}<>$/-]{1,120}/[\w.{}<>$-]{1,80}\.(?:md|json|ya?ml|toml|txt))\"")
_BARE = Regex(r"(?<![\w/.:@-])(?:--[a-z][a-z-]{2,40}|@?[\w./-]{1,120}\.(?:md|json|ya?ml|toml|txt))(?![\w/-])", re.ASCII)
_BARE_PATH = Regex(
    r"(?<= )(?:[\w.-]{1,40}/){1,8}(?:\{\w+\}/?|[\w{}.-]{1,60}\.(?:py|[jt]sx?|go|rs|rb|sql|java|kt))(?=[ ,]|\.?$)",
    re.ASCII,
)
_BARE_COMMAND = Regex(
    r"\bgit (?:add|push|commit|reset|rebase|checkout|clean|stash|diff)(?: (?:--?[A-Za-z][\w-]*|\.(?= )))+"
    r"|(?:(?<=[Rr]un )|(?<=[Uu]se )|(?<=[Ii]nvoke ))/[a-z][\w:-]{1,40}\w(?![\w/-]|\.\w)"
    r"|(?<=[Rr]un )git [a-z]+\b(?=[.,]|$)|(?<=[Rr]un )[\w./-]{1,120}\.(?:py|sh)\b"
    r"|(?:(?<=[Rr]un )|(?<=[Ee]xecute ))(?:cargo|npm|pnpm|yarn|ruff) (?:run )?(?!(?:to|for|and|with|on|in"
    r"|inside|from|at|here|directly|checks|tests|commands?)\b)[a-z][\w:-]+"
)
# Among Chinese or Japanese letters, the change of script marks a command's ends as backticks would.
_COMMAND = (
    r"(?:git (?:status|diff|log|add|commit|push|pull|fetch|rebase|reset|stash|checkout)|make [a-z-]+"
    r"|(?:p?npm|yarn|bun|cargo|go) (?:run [\w:-]+|test|build|install|ci|fmt|vet|check|clippy|publish))"
    r"(?: (?:--?[a-z][\w=-]*+|\.(?:/\.\.\.)?))*+"
)
_BARE_AMONG_CJK = lazy_pattern(
    rf"(?:(?<=[运執执運]行)|(?<=[运執执運]行 )){_COMMAND}(?= ?(?:$|[^ -~、]))"
    rf"|(?<![!-~、])(?<![!-~] ){_COMMAND}(?= ?を実行)",
    re.ASCII,
)
_DECORATION = lazy_pattern(
    r"\*{1,3}|(?<!\w)__|__(?!\w)|^[\s>#|]*(?:[-+]\s+|\d+[.)]\s+|\d+(?:\.\d+)+\.?\s+(?=[A-Z])|\[[ x]\]\s+)*"
    r"|[❌✅⚠️🚫⛔✗✓]"
)
_STEP_LABEL = lazy_pattern(
    r"^(?:(?:step|phase|stage|步骤|ステップ)\s*\d[\d.a-z]*\s*[-–—:：.]?\s*|T\d{3}:? (?:\[\w{1,4}\] )*)", re.IGNORECASE
)
_LINE_NUMBERS = lazy_pattern(r"(?<=\.[a-z])([a-z]{0,5}):L?\d[\d,L-]*$")
_SPANS, _QUOTES = re.compile(SPAN), re.compile(QUOTE)
_ASIDE = lazy_pattern(r"\s{0,8}[(（]([^()（）]{0,200})[)）]")
_OTHER_WAY = lazy_pattern(rf" \(or (?:use |run )?({SPAN})[^()]{{0,80}}\)")
_ITEM_HEAD = lazy_pattern(rf"({SPAN})(?:\W*$| ?[-–—:：(（→]| (?:to|for) | ?が通)")
_SIMPLIFY = str.maketrans(TRADITIONAL, SIMPLIFIED)
_MARKS = lazy_pattern("[\ue000-\ue1ff]")


class Clause(Struct, frozen=True):
    text: str
    """Without its opening words and its negation."""
    negative: bool = False
    contrast: bool = False
    """It only names what not to use in place of something: "not `x`", "instead of `x`"."""


class Wording:
    def __init__(self, directive: Directive) -> None:
        self.directive = directive
        self._spans: list[str] = []
        self._quotes: list[str] = []
        self.text = self.mask(directive.text)
        self.condition = directive.condition
        self.main = _OTHER_WAY.sub(r" or \1", without("remedy-aside", self.text) if "(if" in self.text else self.text)
        """The sentence without its condition."""
        if directive.condition:
            masked = self.mask(directive.condition).rstrip(") ")
            self.main = without("makes-folder-first", self.main).strip()
            if masked in self.text and masked not in self.main:
                self.condition = None  # It only chose between two ways of doing the step, or of preparing for it.
            elif masked and cue("about-its-result", masked) and cue("reacts-to-it", self.main.partition(masked)[0]):
                self.condition = None  # In "run `x` and fix errors if any", the run has no condition.
            self.main = self.main.replace(masked, " ").strip(" ,，、:")
        self.clauses = self._clauses()
        self.framed: set[str] | None = None
        """If the whole sentence has been read at once, the conditions that its check covers."""

    def mask(self, text: str) -> str:
        """Plain words, with one private character for each code span and quotation."""
        text = _EXTENSION.sub(r"`*\1`", text) if "` files" in text else text
        text = _CODE.sub(lambda match: self._span(match[1] or match[2]), _MARKS.sub("", text)).replace("’", "'")
        text = _LINK.sub(
            lambda match: match[1] if "://" in match[2] or match[2][0] == "#" else self._span(match[2]), text
        )
        text = _QUOTED_PATH.sub(lambda match: self._span(match[1]), text)
        text = _QUOTED.sub(lambda match: self.quote(match[1] or match[2] or match[3]), text)
        if self.directive.language in ("zh", "ja"):
            text = _BARE_AMONG_CJK.sub(lambda match: self._span(match[0]), text)
        text = _BARE_COMMAND.sub(lambda match: self._span(match[0]), text)
        text = _BARE.sub(lambda match: self._span(match[0]), text)
        text = _BARE_PATH.sub(lambda match: self._span(match[0]), text) if "/" in text else text
        text = text.translate(_SIMPLIFY) if self.directive.language == "zh" else text
        return _STEP_LABEL.sub("", " ".join(_DECORATION.sub("", text).split()))

    def spans(self, masked: str) -> list[str]:
        return [self._spans[ord(mark) - 0xE000] for mark in _SPANS.findall(masked)]

    def quotes(self, masked: str) -> list[str]:
        return [self.unmask(self._quotes[ord(mark) - 0xE100]) for mark in _QUOTES.findall(masked)]

    def unmask(self, masked: str) -> str:
        masked = _QUOTES.sub(lambda match: self._quotes[ord(match[0]) - 0xE100], masked)
        return _SPANS.sub(lambda match: self._spans[ord(match[0]) - 0xE000], masked)

    @property
    def surroundings(self) -> str:
        """The nearest heading and the lead-ins, which say what a bare item is about."""
        return " | ".join((*self.directive.headings[-1:], *self.directive.lead_ins))

    def _span(self, text: str) -> str:
        is_place = ":" in text and " " not in text and "//" not in text and "/" in text
        return _mark(self._spans, _LINE_NUMBERS.sub(r"\1", text) if is_place else text.strip(), 0xE000)

    def quote(self, text: str) -> str:
        return _mark(self._quotes, text.strip(), 0xE100)

    def completion(self) -> str:
        """The code spans under a sentence that leaves its object to the lines below."""
        items = [self.mask(item) for item in self.directive.items]
        if not items and self.main.endswith((":", "：")):
            lines = (
                line.strip() for block in self.directive.blocks if not block.bad for line in block.text.split("\n")
            )
            paths = [line for line in islice(filter(None, lines), 6) if not line.startswith("./")]
            if 0 < len(paths) < (6 if cue("lists-all", self.main) else 2) and all(
                "/" in path and is_path(path) and not is_script_path(path) for path in paths
            ):
                items = [self._span(path) for path in paths]
        heads = [match[1] for item in items if (match := _ITEM_HEAD.match(item))]
        return ": " + ", ".join(heads) if heads and len(heads) == len(items) and not self.spans(self.main) else ""

    def _clauses(self) -> list[Clause]:
        # An aside in brackets must not cut its sentence in two, so it is read afterwards.
        text = "; ".join((_ASIDE.sub(" ", self.main) + self.completion(), *_ASIDE.findall(self.main)))
        if " no " in text[:16] and (inverted := cue("verb-then-no", text)):
            text = f"never {inverted[1]} any {text[inverted.end() :]}"
        pieces = [without("explanation", piece).strip(" ,.，、:") for piece in split_at("clause-break", text)]
        clauses = [clause for piece in pieces if piece for clause in _polarised(piece)]
        if clauses and clauses[0].negative and cue("bans-list", self.main):
            return [Clause(clause.text, negative=True) for clause in clauses[1:]]
        if clauses and clauses[0].negative and cue("skips-it", clauses[0].text) and "hook" not in clauses[0].text:
            # In "never skip the gate (`make check`)", the command is what is to be run.
            clauses = [clause for clause in clauses if clause.negative or not _SPANS.match(clause.text)]
        elif clauses and clauses[0].negative and (clauses[0].text or self.directive.negative):
            clauses = [_after_ban(clause) for clause in clauses]
        if self.directive.negative and not any(clause.negative for clause in clauses):
            # The ban comes from a heading or a lead-in, or is worded in a way that binds no one clause.
            inherited = not cue("negated", self.main.replace("without", ""))
            return [Clause(clause.text, negative=True) for clause in clauses] if inherited else []
        return clauses


def bare_words(masked: str) -> str:
    """What is left of masked text when spans, quotations and punctuation are gone."""
    return " ".join(re.sub(r"[\W_]+", " ", masked).split())


def without_purpose(masked: str) -> str:
    """In "run `x` to see if a or b", neither the "if" nor the "or" makes the run optional."""
    return without("purpose", masked)


def _after_ban(clause: Clause) -> Clause:
    """Bare code spans that follow a ban are instances of it: "never discard work (`git reset --hard`)"."""
    text = without("examples-follow", clause.text).strip()
    is_list = _SPANS.match(text) and bare_words(without("span-list", text)) in ("", "etc")
    return Clause(text, True) if is_list else clause


def _mark(table: list[str], text: str, base: int) -> str:
    if text not in table:
        if len(table) > 0xFF:
            return " "
        table.append(text)
    return chr(base + table.index(text))


def _polarised(piece: str) -> list[Clause]:
    if cue("remark", piece):
        return []
    text = without("opening", piece).strip()
    if (match := cue("negation", piece)) or (match := cue("negation", text)):
        contrast = match[0].strip().lower() in (
            "not",
            "no",
            "instead of",
            "rather than",
            "over",
            "而不是",
            "而非",
            "不是",
        )
        return [Clause(match.string[match.end() :].strip(), True, contrast)]
    if match := cue("forbidden", text):
        return [Clause(text[: match.start()].strip(), True, match[0].endswith(("なく", "使わず", "の代わりに")))]
    if match := cue("hands-off", text):
        return [Clause("edit " + "".join(_SPANS.findall(text)), True)]
    if cue("inner-negation", text):
        return [Clause("", True)]  # A ban on someone else, or one that is worded in a way that no matcher reads.
    actions = (without("opening", action).strip(" ,、") for action in split_at("next-action", text))
    return [Clause(action) for action in actions if action]
