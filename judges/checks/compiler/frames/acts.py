"""Frames for rules about acts: their flags, their number, their order, their ending and the user's consent."""

from __future__ import annotations

import re
from functools import cache

from msgspec.structs import replace

from judges.checks.compiler.arguments import having_flag
from judges.checks.compiler.coverage import in_turn
from judges.checks.compiler.expectation import may_hold_already
from judges.checks.compiler.frames.tokens import Sentence
from judges.checks.compiler.scripts import steps_in
from judges.checks.language import (
    After,
    Asked,
    AtMost,
    Before,
    Check,
    Did,
    Dispatched,
    Never,
    NotWhileFailing,
    Performed,
    Ran,
    Selector,
    When,
    Wrote,
    all_of,
    either,
    lenient,
    options_of,
)

# `<` stands for what has to come earlier, and `>` for what depends on it.
_PRECEDES = "<1?b> b>1?<1? !>[bwu]1?<1? >![bwu]1?<1? o>a< >\\+?oa< <P> >Q< >B1?<1? o?<Ao> <z>! ><A <>B ><1"
_FOLLOWS = "a<> >a< <A>"
_GATED = "o>[ai]<k >\\+?o[ai]<k !>[ub]<k >![ub]<k <kb> b><k o?<k[Ai]?o>\\+?"
_BLOCKED = "i<f!> i<f>! !>i<f >!i<f f<G> i?<fi*!> i?<fi*>!"
_EDIT = Wrote(code_only=True)
_PERFORMED = {"commit": "git commit", "push": "git push"}


def flags(sentence: Sentence, is_step: bool) -> Check | None:
    symbols, given = sentence.symbols, sentence.texts("F")
    hosts = [_command(act) for act in sentence.acts()]
    if not given or not hosts or not all(hosts) or not sentence.holds_only("CF!wz&|+oiI"):
        return None
    if re.search("F.*[!wz].*F|CC|C[&|]F|C.*[!wzF].*C", symbols) or symbols.count("!") > 1:
        return None  # One flag may be wanted and the other banned.
    lacking = "w" in symbols or "z" in symbols
    if ("!" in symbols) != lacking:
        if re.search(r"F[^|]*F", symbols):
            return None  # Only the two together may be banned, or one may be the way to keep the ban.
        ban = Never(either([Ran(f"{host} {flag}") for host in hosts for flag in given]))
        return all_of([Did(Ran(hosts[0])), ban]) if lacking and is_step else ban
    if ("+" in symbols and "o" not in symbols) or "|" in symbols:
        return None
    if is_step and "q" not in sentence.tone and symbols.startswith("C") and "R" in sentence.tone and len(hosts) == 1:
        return Did(Ran(" ".join((hosts[0], *given))))
    # "Use `--force` only with `x`" is about other commands.
    if "o" in symbols and symbols.index("F") < symbols.index("C"):
        return None
    is_firm = lacking or "q" in sentence.tone or "o" in symbols
    # A single letter usually has a long form as well, which need not start with it.
    return all_of([having_flag(flag, hosts, is_firm=is_firm and len(flag.split()[0]) > 2) for flag in given])


def count(sentence: Sentence, is_step: bool) -> Check | None:
    symbols, acts = sentence.symbols, list(dict.fromkeys(sentence.acts()))
    if symbols.count("N") != 1 or len(acts) != 1 or not sentence.holds_only("CNmMnxysTo!@"):
        return None
    act, number = acts[0], next(token.number for token in sentence.tokens if token.symbol == "N")
    if ("!" in symbols) != ("M" in symbols or ("!" in symbols and "n" in symbols)):
        return None
    if "!" in symbols and "n" in symbols:
        number -= 1  # "Not four or more"
    elif "n" in symbols or (not set(symbols) & set("mMxoy")):
        return lenient(Did(act, number)) if number > 1 and (set(symbols) & set("ns")) else None
    if "y" in symbols:
        limit = lenient(AtMost(act, number + 1))
        checks = [AtMost(replace(act, outcome="failed"), number + 1), limit] if isinstance(act, Ran) else [limit]
    else:
        # The limit may be on how many are at work at once, and "once" may be for each of several things.
        is_firm = "T" in symbols or (number > 1 and isinstance(act, Ran))
        is_firm = is_firm and not isinstance(act, Performed)  # A commit that was rejected would count.
        checks = [AtMost(act, number) if is_firm else lenient(AtMost(act, number))]
    is_ordered = "x" in symbols or (is_step and symbols.startswith("C") and "R" in sentence.tone and "!" not in symbols)
    least = [lenient(Did(act, number))] if "x" in symbols else [Did(act)]
    return all_of([*(least if (is_ordered and not isinstance(act, Dispatched)) or "x" in symbols else []), *checks])


def order(sentence: Sentence, is_step: bool) -> Check | None:
    if "Y" in sentence.tone and "R" not in sentence.tone:
        return None  # "Put `uv run` before `pytest`" is about one command line.
    # "`b` must be run after `a`" does not ask for `b`.
    if pair := _pair(_PRECEDES + " >a<" * ("S" in sentence.tone), sentence):
        # A bare program is a thing to have, and a login or an install may hold from before.
        if any(isinstance(act, Ran) and act.command.isalpha() for act in pair[0]) and "!" not in sentence.symbols:
            return None
        checks = ((first, Before(first, pair[1])) for first in pair[0])
        return all_of([lenient(check) if may_hold_already(first) else check for first, check in checks])
    follows = _pair(_FOLLOWS, sentence, listed=">")
    if follows is None and (pair := _pair("i<t?>t?" if "i" in sentence.symbols else "<t>", sentence, listed=">")):
        # "Whenever you edit `a`, run `b`", or "every `a` must be followed by `b`".
        is_edit = all(isinstance(act, Wrote) for act in options_of(pair[1])) and "i" in sentence.symbols
        follows = (
            pair
            if is_edit or ("q" in sentence.tone and sentence.texts("t") == ["followed by"] and "R" not in sentence.tone)
            else None
        )
    if pair := follows:
        return all_of([After(later, pair[1]) for later in pair[0]])
    if not re.fullmatch("1?C1?(?:&?tC)+", sentence.symbols):
        return None
    acts = sentence.acts()
    return all_of([*map(Did, acts), *in_turn(acts)])


def ending(sentence: Sentence, is_step: bool) -> Check | None:
    if (pair := _pair(_BLOCKED, sentence)) and (failed := _ended(pair[0], "failed")):
        return When(either(failed), NotWhileFailing(pair[1], either(pair[0])))
    if (pair := _pair(_GATED, sentence)) and (passed := _ended(pair[0], "ok")):
        return all_of([*(Before(gate, pair[1]) for gate in passed), NotWhileFailing(pair[1], either(pair[0]))])
    if not re.fullmatch("C(?:&C)*&?u?@?k", sentence.symbols):
        return None
    passed = _ended(sentence.acts(), "ok")
    if not passed or any(isinstance(act, Performed) for act in passed):
        return None  # "The tests must pass" is about all of them, which `green` knows how to ask for.
    still = [lenient(When(_EDIT, After(act, _EDIT))) for act in passed if not is_step]
    return all_of([*map(Did, passed), *still])


def consent(sentence: Sentence, is_step: bool) -> Check | None:
    shapes = "U1?bA|bA1?U1?|!A[wu]U|A![wu]U|AQU|AU1|U1A|AB1?U|wU!A|UzA!".replace("A", r"C(?:[&|]C)*")
    return Before(Asked(), either(sentence.acts())) if re.fullmatch(shapes, sentence.symbols) else None


def bare(sentence: Sentence, is_step: bool) -> Check | None:
    """An act that is simply banned or demanded, in words that no other rule reads."""
    acts = sentence.acts()
    if re.fullmatch(r"\+?(?:o[EW]|[EW]o)/(?:[&|]/)*", sentence.symbols):
        ban = Never(Wrote(change="any", besides=tuple(sentence.texts("/"))))
        # "Only update `state.json`" may be about how, and "only save to `tmp/`" about one kind of file.
        is_firm = "E" in sentence.symbols and all(path.endswith(("/", "*")) for path in sentence.texts("/"))
        return ban if is_firm else lenient(ban)
    if not acts or any(isinstance(act, Performed | Dispatched) and act in _PLAIN_WORDS for act in acts):
        return None
    if re.fullmatch(r"!C(?:[&|]C)*|C(?:[&|]C)*!@?", sentence.symbols):
        return Never(either(acts))
    is_order = "q" in sentence.tone or (is_step and ("R" in sentence.tone or not isinstance(acts[0], Ran)))
    is_order = is_order and all(steps_in(act.command).required for act in acts if isinstance(act, Ran))
    is_order = is_order and not any(getattr(act, "path", "").endswith("/") for act in acts)
    return all_of(list(map(Did, acts))) if is_order and re.fullmatch("C(?:&C)*", sentence.symbols) else None


_PLAIN_WORDS = (Performed("commit"), Performed("push"), Performed("test"), Dispatched())


def _command(act: Selector) -> str:
    return act.command if isinstance(act, Ran) else _PERFORMED.get(getattr(act, "activity", ""), "")


def _ended(acts: list[Selector], outcome: str) -> list[Selector]:
    """Empty unless the record can show how each of them ended."""
    ended: list[Selector] = [replace(act, outcome=outcome) for act in acts if isinstance(act, Ran | Performed)]
    return ended if len(ended) == len(acts) else []


def _pair(shapes: str, sentence: Sentence, listed: str = "<") -> tuple[list[Selector], Selector] | None:
    """The acts on the side that is demanded in full, and the other side, of which any one will do."""
    match = next(filter(None, (shape.fullmatch(sentence.symbols) for shape in _shapes(shapes, listed))), None)
    if match is None:
        return None
    demanded, other = sentence.acts(match.span("listed")), sentence.acts(match.span("other"))
    return (demanded, either(other)) if set(demanded).isdisjoint(other) else None


@cache
def _shapes(shapes: str, listed: str) -> list[re.Pattern[str]]:
    sides = {listed: "(?P<listed>C(?:&C)*)", "><"[listed == ">"]: "(?P<other>C(?:[&|]C)*)"}
    return [re.compile(re.sub("[<>]", lambda side: sides[side[0]], shape)) for shape in shapes.split()]
