"""Keeps secrets and terminal escapes out of everything that is printed, stored or sent."""

from __future__ import annotations

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from extractors.regex import Regex


class _Rule(NamedTuple):
    label: str
    needles: tuple[str, ...]
    """Lower case. The pattern is not even compiled until a text holds one of these."""
    pattern: str
    """What is replaced is the group `secret`, or else the whole match."""


_WRITTEN_ESCAPE = r"(?<=\\[nrt])|(?<=\[[mK])|(?<=[\[;]\dm)|(?<=[\[;]\d\dm)"
"""In JSON or source code, a newline or a colour code ends in a letter, which is no part of the next word."""
_START = rf"(?:(?<!\w)|{_WRITTEN_ESCAPE})"
_START_OUTSIDE_NAME = rf"(?:(?<![\w-])|{_WRITTEN_ESCAPE})"
_VALUE = r"""(?P<quote>\\?["'])?(?P<secret>(?(quote)[^"'\n\\]{1,4096}+|[^\s"'`,;&\\]++))"""
_SECRET_NAMES = (
    *("password", "passwd", "passphrase", "secret", "token", "credential", "_pass", "_pwd"),
    *("apikey", "api_key", "api-key", "accesskey", "access_key", "access-key", "privatekey", "private_key"),
    *("signing_key", "encryption_key", "accountkey"),
)
_NAME_STEMS = ("pass", "secret", "token", "credential", "_pwd", "key")
_NAME = "|".join(_SECRET_NAMES)

_RULES = (
    _Rule("aws", ("akia", "asia"), _START + r"(?:AKIA|ASIA)[A-Z0-9]{16}\b"),
    _Rule(
        "github",
        ("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"),
        _START + r"(?:gh[pousr]_[A-Za-z0-9]{20,}+|github_pat_\w{20,}+)",
    ),
    _Rule("gitlab", ("glpat-",), _START + r"glpat-[\w-]{20,}+"),
    _Rule("anthropic", ("sk-ant-",), _START + r"sk-ant-[\w-]{16,}+"),
    _Rule("openai", ("sk-",), _START_OUTSIDE_NAME + r"sk-(?=[a-z_-]{0,40}+[A-Z0-9])[\w-]{20,}+"),
    _Rule(
        "slack",
        ("xox", "xapp-", "hooks.slack.com"),
        _START + r"(?:(?:xox[abeprs]|xapp)-[A-Za-z0-9-]{10,}+|hooks\.slack\.com/services/[\w/]{20,}+)",
    ),
    _Rule("stripe", ("k_live_", "k_test_", "whsec_"), _START + r"(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}+"),
    _Rule("google", ("aiza", "ya29.", "gocspx-"), _START + r"(?:AIza[\w-]{30,}+|(?:ya29\.|GOCSPX-)[\w-]{20,}+)"),
    _Rule("npm", ("npm_",), _START + r"npm_[A-Za-z0-9]{30,}+"),
    _Rule("jwt", ("eyj",), _START_OUTSIDE_NAME + r"eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*+"),
    _Rule(
        "bearer", ("bearer ",), r"(?i:\bbearer) {1,4}(?=[A-Za-z_.-]{0,200}+[0-9=]|\w{24})(?P<secret>[\w.~+/=-]{8,}+)"
    ),
    _Rule("basic-auth", ("basic ",), r"(?i:authorization\W{1,6}basic) (?P<secret>[A-Za-z0-9+/=]{6,}+)"),
    _Rule(
        "basic-auth", ("curl ",), r""" (?:-u ?|--user[ =])["']?[\w.@+-]{1,100}+:(?P<secret>(?![$\d]+\s)[^\s"'$]++)"""
    ),
    _Rule("url-credentials", ("://",), r"""://[^\s/:@"']{0,200}+:(?P<secret>(?![$<{\[])[^\s/"']{1,300})@"""),
    _Rule("password-flag", _NAME_STEMS, rf"(?i:--(?:[a-z]{{1,20}}-){{0,3}}(?:{_NAME})) +(?![-<>|]){_VALUE}"),
    _Rule(
        "secret-assignment",
        _NAME_STEMS,
        rf"(?i:(?:{_NAME})(?:s(?<!tokens)|[_-]?key(?:_base)?)?)"
        rf"""(?P<sign>\\?["']?\]?[ \t]{{0,8}}(?::=|=>|[:=])[ \t]{{0,8}})"""
        rf"(?![=:>]){_VALUE}",
    ),
)
_ASSIGNED = ("password-flag", "secret-assignment")
_NOT_A_VALUE = (
    r"(?i)[<{\[(]|\$[{(]|[$%][a-z_][\w:]*%?$|\*+$|[~.]*/(?-i:[a-z._-]+|Users)(?:/|$)"
    r"|(?:true|false|null|none|nil|undefined|string|str|bool|int|required|optional|write|read)\W*$"
    r"|x+$|your[_-]|.*(?:\.\.\.|…)"
)
_CODE = r"[A-Za-z_][\w.?!:]*+[(\[<]|[A-Za-z_]\w*+(?:\??\.[A-Za-z_]\w*+)++\W*$"
_KEY_BLOCK = (
    r"(?s)-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
    r"(?:(?:(?!-----BEGIN ).){0,16000}?-----END [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
    r"|(?:(?:\s|\\n)++[\w+/=]{16,}+)*+)"
)
_ESCAPE = r"\x1b(?:\[[0-9;:?]{0,40}[A-Za-z]|\(B|\][^\x07\x1b\n]{0,2000}+(?:\x07|\x1b\\))"
_CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_LOOKAHEAD = 4200
"""How far past a cut `excerpt` looks, so that a secret which straddles the cut is still recognised."""


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.ASCII)


def redact(text: str, counts: Counter[str] | None = None) -> str:
    """Printable text with `[REDACTED:<label>]` for each secret, and as many lines. `counts` tallies the labels."""
    if text.isprintable() or not _compiled(_CONTROL).search(text):
        return _without_secrets(text, counts)
    # A colour code hides the secret that it touches. Any other control character may either bound one or break it up.
    text = _without_secrets(_compiled(_ESCAPE).sub("", text).replace("\r\n", "\n"), counts)
    joined = printable(text)
    return text if joined == text else _without_secrets(joined, counts)


def _without_secrets(text: str, counts: Counter[str] | None) -> str:
    if len(text) < 8:
        return text
    lowered = text.lower()
    present = _needles_in(lowered)
    if not present:
        return text
    tally = Counter[str]() if counts is None else counts
    if "private key" in lowered:  # "key" is a needle, so no key block has been let through above.
        text = _compiled(_KEY_BLOCK).sub(lambda key: _mark("private-key", tally) + "\n" * key[0].count("\n"), text)
        lowered = text.lower()
    # No other secret spans lines, so each pattern runs only on the lines that hold one of its needles.
    lines, lowered_lines = text.split("\n"), lowered.split("\n")
    holding = {needle: [index for index, line in enumerate(lowered_lines) if needle in line] for needle in present}
    for rule in _RULES:
        for index in {index for needle in present.intersection(rule.needles) for index in holding[needle]}:
            lines[index] = _apply(rule, lines[index], tally)
    return "\n".join(lines)


def redact_data(data: object) -> object:
    """Plain data with every string redacted. Do this before serialising, whose escapes can disguise a secret."""
    if isinstance(data, dict):
        return {key: redact_data(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [redact_data(value) for value in data]
    return redact(data) if isinstance(data, str) else data


def count_redactions(text: str) -> Counter[str]:
    """How many markers of each label a finished output holds."""
    return Counter(_compiled(r"\[REDACTED:([a-z-]{1,30})\]").findall(text) if "[REDACTED:" in text else ())


def excerpt(text: str, limit: int = 200) -> str:
    """One redacted, printable line of at most `limit` characters. Only the start of a long text is examined."""
    text = text.lstrip()
    # A secret's needle comes at its start, so an opening without one needs no look at the rest.
    opening = " ".join(printable(text[: 2 * limit + 100]).split())
    if len(opening) > limit + 40 and not _needles_in(opening[: limit + 40].lower()):
        return opening[: max(limit - 1, 0)].rstrip() + "…"
    window = limit + _LOOKAHEAD
    head = text[:window]
    cut = len(text) > window
    words = redact(head).split()
    # The window may end inside a secret, too early for it to be recognised.
    line = " ".join(words[:-1] if cut and len(words) > 1 else words)
    if len(line) <= limit and not cut:
        return line
    line = line[: max(limit - 1, 0)]
    marker = line.rfind("[REDACTED")
    return (line[:marker] if marker >= 0 and "]" not in line[marker:] else line).rstrip() + "…"


def printable(text: str) -> str:
    """Without colour codes, control characters, bidi overrides and lone surrogates. Newlines and tabs stay."""
    return text if text.isprintable() else _compiled(_CONTROL).sub("", _compiled(_ESCAPE).sub("", text))


def _needles_in(lowered: str) -> set[str]:
    # One search rules out nearly every text, in a tenth of the time that all the needles take.
    if not _ANY_NEEDLE.search(lowered):
        return set()
    return {needle for needle in _NEEDLES if needle in lowered}


def _mark(label: str, counts: Counter[str]) -> str:
    counts[label] += 1
    return f"[REDACTED:{label}]"


def _apply(rule: _Rule, text: str, counts: Counter[str]) -> str:
    pattern = _compiled(rule.pattern)
    group = pattern.groupindex.get("secret", 0)

    def replace(match: re.Match[str]) -> str:
        if rule.label in _ASSIGNED and not _is_secret(match):
            return match[0]
        return (
            text[match.start() : match.start(group)] + _mark(rule.label, counts) + text[match.end(group) : match.end()]
        )

    return pattern.sub(replace, text)


def _is_secret(match: re.Match[str]) -> bool:
    """Whether what was given to a secret's name is a value, and not code, prose or a placeholder."""
    value = match["secret"]
    if len(value) < 4 or _compiled(_NOT_A_VALUE).match(value):
        return False
    name = match[0][:5].lower()
    is_password = name in ("passw", "passp", "--pas", "_pwd=")
    if match["quote"]:
        return value == value.strip() and (is_password or " " not in value)
    if _compiled(_CODE).match(value) or not value.isascii():
        return False
    if value.isdigit():
        return is_password or len(value) >= 12
    sign = match.groupdict().get("sign")
    if any(char.isdigit() for char in value):
        return True
    if _compiled(_NAME).search(value.lower()) and not match[0][0].isupper():
        return False
    if sign is None:
        return is_password
    if sign == "=":
        return is_password or match[0][:3].isupper()
    # `password: swordfish` alone on its line is YAML; followed by more words, it is prose.
    return is_password and sign.strip() == ":" and value.islower() and not match.string[match.end() :][:80].strip()


_NEEDLES = tuple({needle for rule in _RULES for needle in rule.needles})
_ANY_NEEDLE = Regex("|".join(map(re.escape, sorted(_NEEDLES))))
