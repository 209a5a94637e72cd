"""A sentence as a string of symbols, one for each word that bears on the rule, whatever the language or the voice.

"Never pass `-f` to `git push`" and "`git push` must not be given `-f`" become `!FC` and `C!F`.

    C an act       F a flag        / a path        X other code    " a quotation   N a number     K a kind of file
    ! not          w without       z (postposed)   o only          + may
    b before       a after         B, A (postposed)                t then          1 first
    i if           u until         P precedes      Q requires      G blocks        U the user's consent
    k passes       f fails
    m at most      M more than     n at least      x exactly       y retry         s times        T in total
    E edit         W write         L read          I contains      ^ starts        $ ends         S says
    Z code         H a heading     O the reply     D a commit message, J its subject
    & and          | or            ; a break       ? a word that is not in the lexicon

`q` (must), `R` (run), `Y` (use), `V` (give a flag) and `~` (a word that may narrow the rule) hold for the whole
sentence, and are left out of the string. So are the words that add nothing. `c`, `h`, `j`, `g` and `d` become acts: a
commit, a push, the tests, a subagent, an edit. `@` is "it".
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from msgspec import Struct

from extractors.lazy import lazy_pattern
from extractors.shell import parse
from judges.checks.compiler.actions import EVERYDAY_TOOLS, tool_selector
from judges.checks.compiler.context import Context
from judges.checks.compiler.leeway import preamble
from judges.checks.compiler.scripts import ran
from judges.checks.compiler.spans import TOOL, is_command, is_flag, is_path, is_script_path
from judges.checks.compiler.wording import Wording
from judges.checks.cues.english import lexicon as english
from judges.checks.language import Called, Dispatched, Performed, Read, Selector, Wrote
from judges.checks.patterns import is_cjk

_PIECE = lazy_pattern(
    r"[A-Za-z][\w'-]*+|\d+| [-–] |->|(?<=[\ue000-\ue1ff])[,，、](?= ?[\ue000-\ue1ff])|[^\s,.，、。\"']", re.ASCII
)
_BREAKS = frozenset((";", ":", "(", ")", "—", " - ", " – ", "；", "：", "（", "）", "!", "→", "->"))
_NUMBERS = {
    word: number
    for words in ("one two three four five six seven eight nine ten", "一 二 三 四 五 六 七 八 九 十")
    for number, word in enumerate(words.split(), 1)
} | {"两": 2, "single": 1}
_TIMES = {"once": 1, "twice": 2}
_ACTS: dict[str, Selector] = {
    "c": Performed("commit"),
    "h": Performed("push"),
    "j": Performed("test"),
    "g": Dispatched(),
    "d": Wrote(code_only=True),
}
_NAME = lazy_pattern(r"[a-z][a-z0-9]*(?:[_-][a-z0-9]+)*")
_TONES = "qRYV~"
_LONGEST = 8


class Token(Struct):
    symbol: str
    text: str = ""
    act: Selector | None = None
    number: int = 0


class Sentence(Struct):
    tokens: list[Token]
    symbols: str
    tone: str
    """Which of `q`, `R`, `Y`, `V` and `~` it holds; and `S` if a code span is its subject."""

    @staticmethod
    def of(tokens: list[Token], tone: str) -> Sentence:
        return Sentence(tokens, "".join(token.symbol for token in tokens), tone)

    def texts(self, symbols: str) -> list[str]:
        return [token.text for token in self.tokens if token.symbol in symbols]

    def acts(self, span: tuple[int, int] | None = None) -> list[Selector]:
        return [token.act for token in self.tokens[slice(*span or (0, None))] if token.act is not None]

    def holds_only(self, symbols: str) -> bool:
        return not self.symbols.strip(symbols)


def sentence_of(masked: str, wording: Wording, context: Context, is_run: bool = False) -> Sentence:
    """`is_run` says that a code span with the form of a command is one, though its program be unknown."""
    words = list(_words(masked, wording.directive.language if is_cjk(masked) else "en"))
    for before, (joint, verb) in enumerate(pairwise(words)):
        if joint.symbol == "&" and verb.symbol in "RYEWL" and any(token.symbol == "!" for token in words[:before]):
            joint.symbol = "?"  # After a ban, "and run" may start an order.
    spoken = "".join(token.symbol for token in words)
    for verb, noun in pairwise(words):
        if verb.text.lower() in ("pass", "passing") and noun.symbol == "X" and is_flag(wording.unmask(noun.text)):
            verb.symbol = "Y"  # To pass a flag is not to succeed.
    tone = "".join({token.symbol for token in words} & set(_TONES))
    for at, token in enumerate(words):
        is_written = token.symbol == "j" and not re.search("[Rkf]", spoken)  # Tests may also be added.
        is_no_ban = token.symbol == "q" and "!" in spoken[:at]  # "Do not always", "not to every function"
        is_bare_if = token.symbol == "i" and not re.search(
            "[XchjgdC]", spoken[max(at - 2, 0) : at] * is_cjk(masked) + spoken[at:]
        )
        if is_written or is_no_ban or is_bare_if:
            token.symbol = "?"
    tone += "S" * spoken.startswith("X")
    is_run = is_run or "R" in tone or any(token.symbol in "kfy" for token in words)
    tokens = [_typed(token, wording, context, is_run) for token in words if token.symbol not in _TONES]
    return Sentence.of(_with_objects(_with_arrows(tokens)), tone)


@cache
def _lexicon(language: str) -> dict[tuple[str, ...], tuple[str, str]]:
    """For each phrase, its symbols and any pattern for the files that it names."""
    tables = [(english.LEXICON, english.FILE_KINDS)]
    if language != "en":
        from judges.checks.cues.chinese import lexicon as chinese
        from judges.checks.cues.japanese import lexicon as japanese

        table = chinese if language == "zh" else japanese
        tables.append((table.LEXICON, table.FILE_KINDS))
    entries = [((symbols, ""), text) for lexicon, _ in tables for symbols, text in lexicon.items()]
    entries += [(("K", glob), text) for _, kinds in tables for glob, text in kinds.items()]
    return {tuple(_PIECE.findall(phrase)): meaning for meaning, text in entries for phrase in text.split(",")}


def _words(masked: str, language: str) -> Iterator[Token]:
    lexicon, written = _lexicon(language), _PIECE.findall(masked)
    pieces, at = tuple(piece.lower() for piece in written), 0
    while at < len(pieces):
        piece = pieces[at]
        size = next((size for size in range(_LONGEST, 0, -1) if pieces[at : at + size] in lexicon), 0)
        if piece in _TIMES and (piece == "twice" or pieces[at + 1 : at + 2] in ((), *((each,) for each in _BREAKS))):
            yield from (Token("N", number=_TIMES[piece]), Token("s"))
        elif size:
            symbols, glob = lexicon[pieces[at : at + size]]
            yield from (Token(symbol, glob or " ".join(written[at : at + size])) for symbol in symbols)
        elif piece.isdecimal() or piece in _NUMBERS:
            yield Token("N", number=int(piece[:4]) if piece.isdecimal() else _NUMBERS[piece])
        elif "\ue000" <= piece <= "\ue1ff":
            yield Token("X" if piece < "\ue100" else '"', piece)
        elif piece in ",，、":
            yield Token("&")
        elif TOOL.fullmatch(written[at]) and written[at] not in EVERYDAY_TOOLS:
            yield Token("C", written[at], _tool(written[at]))
        else:
            yield Token(";" if piece in _BREAKS else "?", written[at])
        at += size or 1


def _tool(name: str) -> Selector:
    """Either web tool does for an order to look something up, but a rule may well be about one of them."""
    return Called(name) if name.startswith("Web") else tool_selector(name)


def _typed(token: Token, wording: Wording, context: Context, is_run: bool) -> Token:
    if token.symbol in _ACTS:
        return Token("C", token.text, _ACTS[token.symbol])
    if token.symbol == '"':
        return Token('"', wording.unmask(wording.unmask(token.text)))
    if token.symbol == "@":
        # Only the subject of the paragraph's opening is surely what "it" stands for.
        opening = preamble(wording.directive).lstrip("*_")
        before = wording.spans(wording.mask(opening)) if opening.startswith("`") and opening.count(". ") < 2 else []
        own = wording.spans(wording.text)
        return _code(before[0], context, is_run) if len(before) == 1 and not own and token.text == "it" else Token("@")
    return _code(wording.unmask(token.text), context, is_run) if token.symbol == "X" else token


def _code(span: str, context: Context, is_run: bool) -> Token:
    if is_flag(span):
        return Token("F", span)
    if TOOL.fullmatch(span):
        return Token("C", span, _tool(span))
    is_named = is_run and _NAME.fullmatch(span) is not None
    if is_named and "_" in span and context.has_servers:
        return Token("C", span, Called(span))
    is_program = is_command(span, context.programs, told_to_run=is_run or (is_script_path(span) and span[:2] == "./"))
    if is_program and not _is_prefix(span) and not re.search(r"[|;&]|\$\(| -?>", span) and (command := ran(span)):
        return Token("C", span, command)
    return Token("/" if is_path(span) else "X", span)


def _is_prefix(span: str) -> bool:
    """`uv run` and `timeout 60` only stand in front of a command."""
    return " " in span and any(each.program == "x" for each in parse(f"{span} x", "").commands)


def _with_arrows(tokens: list[Token]) -> list[Token]:
    """Between two acts an arrow is "then"."""
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if token.text in ("→", "->") and before.symbol == after.symbol == "C":
            token.symbol = "t"
    return tokens


def _with_objects(tokens: list[Token]) -> list[Token]:
    """A path with its verb is one act, and so is "the `x` subagent". A flag takes in its value."""
    symbols = "".join(token.symbol for token in tokens)
    verbs = [token for token in tokens if token.symbol in "EWL"]
    if "/" in symbols and len({verb.symbol for verb in verbs}) == 1 and not set(symbols) & set('HIX"o'):
        for token in tokens:
            if token.symbol == "/":
                token.symbol, token.act = "C", Read(token.text) if verbs[0].symbol == "L" else Wrote(token.text)
        return [token for token in tokens if token.symbol not in "EWL"]
    for index, (name, noun) in enumerate(pairwise(tokens)):
        if name.symbol == "F" and noun.symbol == "X" and " " not in name.text + noun.text:
            return [*tokens[:index], Token("F", f"{name.text} {noun.text}"), *tokens[index + 2 :]]
        if name.symbol == "X" and noun.act == Dispatched() and re.fullmatch(r"[\w:-]+", name.text):
            return [*tokens[:index], Token("C", name.text, Dispatched(name.text)), *tokens[index + 2 :]]
    return tokens
