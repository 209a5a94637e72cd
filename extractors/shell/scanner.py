"""Cuts a command line down to the skeleton that tree-sitter parses.

tree-sitter-bash is reliable on bash's grammar but not on its lexical rules. It loses what follows `<<EOF;`, reads a
second heredoc as commands, joins two pairs of backticks, hangs a redirect on a whole `&&` list, and can read the line
after a three-stage pipeline as arguments, the last three with no error. So words, redirects and heredocs are lifted
out here, and tree-sitter sees only commands, operators and keywords.
"""

from __future__ import annotations

import re

from extractors.lazy import lazy_pattern
from extractors.shell.tokens import Expansion, Program, RawRedirect, RawWord, Token, Unit, source_of
from extractors.shell.words import ScanError, WordScanner

_TOKEN = lazy_pattern(
    r"""(?:[ \t\r]++|\\\r?\n|\#[^\n]*+)*+(?:
      (?P<redirect>(?P<descriptor>[0-9]{0,3}+)(?P<arrow>&>>?|<<[<-]?|<[&>]|>[>&|]|[<>](?!\()))
    | (?P<plain>[^ \t\r\n;&|<>()'"\\$`]++)(?![('"\\$`])
    | (?P<operator>&&|\|[|&]?|;;&?|;&?|[&\n()])
    | (?P<end>\Z)
    | (?P<word>))""",
    re.VERBOSE,
)
# Most words need no scanning, so a run of them is taken at once. Digits before an arrow belong to a redirect.
_PLAIN_WORDS = lazy_pattern(r"""(?:[ \t]++[\w./:=,@%*+~-]++(?=[ \t\n;|&)]|\Z))++""", re.ASCII)
_BLANKS = lazy_pattern(r"(?:[ \t\r]++|\\\r?\n)*+")
_EMPTY_PARENTHESES = lazy_pattern(r"[ \t]*+\([ \t]*+\)")
_OPENERS = frozenset({"if", "while", "until", "{", "for", "select", "case", "function", "[["})
_JOINERS = frozenset({"then", "else", "elif", "do"})
_CLOSERS = frozenset({"fi", "done", "esac", "}"})
KEYWORDS = _OPENERS | _JOINERS | _CLOSERS | {"!"}
_COMMAND_ENDS = _CLOSERS | {"c", ")"}


class Scanner(WordScanner):
    def __init__(self, text: str, depth: int = 0) -> None:
        super().__init__(text, depth)
        self.heredocs: list[RawRedirect] = []
        self.negated = False

    def scan(self, program: Program, nested: bool = False) -> Program:
        # Each unit's source is cut once, at the end: to cut it again after every word would be quadratic.
        spans: dict[int, tuple[Unit, int, int]] = {}
        try:
            self._scan(program, nested, spans)
        finally:
            for unit, start, end in spans.values():
                unit.source = self.text[start:end]
        return program

    def _scan(self, program: Program, nested: bool, spans: dict[int, tuple[Unit, int, int]]) -> None:
        text, skeleton = self.text, program.skeleton
        waiting, self.heredocs = self.heredocs, []
        unit: Unit | None = None
        start = parentheses = 0
        while token := _TOKEN.match(text, self.position):
            kind = token.lastgroup or ""
            at, self.position = token.start(kind), token.end()
            found = token[kind]
            if kind == "end":
                if nested:
                    raise ScanError
                self._read_heredocs(nested=False)
                break
            if unit and (found == "(" or found in _OPENERS) and unit.words == ["time"]:
                self.negated = unit.negated
                del program.units[len(skeleton) - 1], skeleton[-1]
                unit = None
            if kind == "operator":
                if found == ")" and nested and not parentheses:
                    break
                if found == "(" and unit is None and text.startswith("(", self.position):
                    self.position = at
                    unit, start = self._emit(program, "c"), at
                    unit.words = ["((", self._arithmetic()]
                    unit.source = text[start : self.position]
                else:
                    parentheses += (found == "(") - (found == ")")
                    unit, start = self._operator(program, unit, found, nested), at
                continue
            if found in KEYWORDS and (unit is None or skeleton[-1] != "c"):
                unit, start = self._keyword(program, found), at
            else:
                if unit is None:
                    unit, start = self._emit(program, "c"), at
                if kind == "redirect":
                    unit.redirects.append(self._redirect(token["arrow"], token["descriptor"]))
                else:
                    unit.words.append(found if kind == "plain" else self.word())
                    if found != "time" and skeleton[-1] == "c" and (run := _PLAIN_WORDS.match(text, self.position)):
                        unit.words += run[0].split()
                        self.position = run.end()
            if unit:
                spans[id(unit)] = unit, start, self.position
        self.heredocs = waiting + self.heredocs

    def _emit(self, program: Program, symbol: str) -> Unit:
        unit = program.units[len(program.skeleton)] = Unit([], [], "", self.negated)
        self.negated = False
        program.skeleton.append(symbol)
        return unit

    def _operator(self, program: Program, unit: Unit | None, operator: str, nested: bool) -> Unit | None:
        """Returns the unit that later redirects belong to."""
        if operator == "\n":
            if self.heredocs:
                self._read_heredocs(nested)
            _end_command(program)
        elif operator == "(":
            empty = _EMPTY_PARENTHESES.match(self.text, self.position - 1)
            if empty and unit and len(unit.words) == 1 and program.skeleton[-1] == "c":
                self.position = empty.end()
                program.skeleton[-1] = "f()"
            else:
                self._emit(program, "(")
        elif operator == ")":
            return self._emit(program, ")")
        elif operator in (";;", ";&", ";;&"):
            if program.skeleton[-1:] == [";"]:
                program.skeleton.pop()
            program.skeleton.append(";;")
            self._case_pattern(program)
        else:
            program.skeleton.append("|" if operator == "|&" else operator)
        return None

    def _keyword(self, program: Program, keyword: str) -> Unit | None:
        if keyword == "!":
            self.negated = not self.negated
        elif keyword in _CLOSERS or keyword in _JOINERS:
            _end_command(program)
            unit = self._emit(program, keyword)
            return unit if keyword in _CLOSERS else None
        elif keyword == "[[":
            unit = self._emit(program, "c")
            unit.words = ["[[", *self._words_until("]]"), "]]"]
            return unit
        elif keyword in ("for", "select"):
            unit = self._emit(program, "for c in c")
            unit.words = self._loop_header()
            program.skeleton.append(";")
        elif keyword == "case":
            unit = self._emit(program, "case c in")
            unit.words = self._words_until("in")
            self._case_pattern(program)
        elif keyword == "function":
            self._emit(program, "f()").words.append(self._next_word())
            if empty := _EMPTY_PARENTHESES.match(self.text, self.position):
                self.position = empty.end()
        else:
            self._emit(program, keyword)
        return None

    def _skip_blanks(self) -> None:
        if blanks := _BLANKS.match(self.text, self.position):
            self.position = blanks.end()

    def _next_word(self) -> RawWord:
        self._skip_blanks()
        return self.word()

    def _next_token(self) -> Token:
        """The next word or operator, as text where it is plain. Empty at the end."""
        token = _TOKEN.match(self.text, self.position)
        if token is None:
            raise ScanError
        self.position = token.end()
        return self.word() if token.lastgroup == "word" else token[token.lastgroup or 0]

    def _words_until(self, *closers: str) -> list[Token]:
        words: list[Token] = []
        while (word := self._next_token()) not in closers:
            if not word:
                raise ScanError
            words.append(word)
        return words

    def _arithmetic(self) -> RawWord:
        expansion = self.bracketed(self.position, "(", ")")
        return RawWord(expansion.source, [expansion])

    def _loop_header(self) -> list[Token]:
        self._skip_blanks()
        if not self.text.startswith("((", self.position):
            return self._words_until(";", "\n")
        header = self._arithmetic()
        self._skip_blanks()
        self.position += self.text.startswith(";", self.position)
        return [header]

    def _case_pattern(self, program: Program) -> None:
        while True:
            before = self.position
            word = self._next_token()
            if word == "\n":
                self._read_heredocs(nested=False)
            elif word == "esac":
                self.position = before
                return
            else:
                self._words_until(")")
                program.skeleton.append("p)")
                return

    def _redirect(self, operator: str, descriptor: str) -> RawRedirect:
        redirect = RawRedirect(operator, descriptor, self._next_word())
        if operator in ("<<", "<<-"):
            self.heredocs.append(redirect)
        return redirect

    def _read_heredocs(self, nested: bool) -> None:
        """Replace each waiting heredoc's delimiter with its body."""
        text = self.text
        for redirect in self.heredocs:
            written = source_of(redirect.target)
            delimiter = re.sub(r"""['"\\]""", "", written)
            strips_tabs = redirect.operator == "<<-"
            start = self.position
            end, self.position = _heredoc_end(text, start, delimiter, strips_tabs, nested)
            body = text[start:end]
            if strips_tabs:
                body = re.sub(r"(?m)^\t+", "", body)
            parts: list[str | Expansion] = [body]
            if delimiter == written:
                parts = self.over(body).quoted(heredoc=True)
            redirect.target = RawWord(body, parts)
        self.heredocs = []


def _heredoc_end(text: str, start: int, delimiter: str, strips_tabs: bool, nested: bool) -> tuple[int, int]:
    """Where the body ends and where scanning resumes. As in bash, the end of the text closes a heredoc."""
    line_start = start
    while line_start < len(text):
        found = text.find(delimiter, line_start)
        if found < 0:
            break
        line_start = max(text.rfind("\n", line_start, found) + 1, line_start)
        after = found + len(delimiter)
        if found == line_start or (strips_tabs and not text[line_start:found].strip("\t")):
            if after == len(text) or text.startswith(("\n", "\r\n"), after):
                return line_start, after + (text[after : after + 1] == "\r") + 1
            if nested and text[after] == ")":
                return line_start, after
        line_start = text.find("\n", after) + 1 or len(text)
    return len(text), len(text)


def _end_command(program: Program) -> None:
    if program.skeleton and program.skeleton[-1] in _COMMAND_ENDS:
        program.skeleton.append(";")
