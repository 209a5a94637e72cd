"""Text, path and phrase patterns. They come from skills and from users, so they run on RE2, in linear time."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

from extractors.errors import BadInputError
from extractors.lazy import lazy_pattern
from extractors.regex import Regex

PLACEHOLDER = lazy_pattern(
    r"\$\{[^{}\n]{1,80}\}|\{\{[^{}\n]{1,80}\}\}|\{[^{}\n]{1,80}\}|<[^<>\n]{1,80}>|\$[A-Za-z_]\w*|\$\d|\.\.\.|…"
)
TEMPORARY_PATH = lazy_pattern(r"(?:/private)?/(?:tmp|var/folders)/")
_PATH_PLACEHOLDER = lazy_pattern(
    PLACEHOLDER.pattern
    + r"|\$\([^()]{1,60}\)|\[[^\[\]\n]{1,60}\]|(?<![A-Za-z])(?:YYYY(?:[-_]?MM)?(?:[-_]?DD)?|HH[-_:]?MM(?:[-_:]?SS)?"
    r"|MM|DD|YY|X\.Y\.Z|[A-Z]{2,10}-1234?|[A-Z]+_(?:NAME|ID|SLUG)|N{1,6}|X{1,6}|x{3,6})(?![A-Za-z])"
)
_SAMPLE_WORDS = lazy_pattern(
    r"^/?path/to/(?:file|module)(?=\.)|^/?path/to(?=/)"
    r"|(?<=\*[-_])(?:(?:short|brief|feature|task|kebab(?:-case)?)[-_])?(?:name|description|slug|title|topic)(?=[/.]|$)"
    r"|(?<=/)[A-Z_]{4,}(?=/)|(?<=[a-z][-_])(?:VERSION|DATE|NAME|ID)(?=\.)"
    r"|[^\0-\x7f]{0,4}(?:日期|日付|名称|名稱|機能名|番号|编号|編號|标题|標題|タイトル)(?=[-_/.])"
)
_PHRASE_PLACEHOLDER = lazy_pattern(PLACEHOLDER.pattern + r"|\[[^\[\]\n]{1,80}\]|\b[NXYZ]\b")
_WORD = lazy_pattern(r"[^\W_]+")
_NOT_ASCII = lazy_pattern(r"[^\0-\x7f]")
_MOST_MARKS = 40
_MOST_GLOBSTARS = 4
_BLANKED = bytes(byte if byte > 127 or chr(byte).isalnum() else ord(" ") for byte in range(256))
# Compiled on first use, because a wide range of characters takes milliseconds.
_CJK_WORD = r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+"
_LETTER_RUNS = Regex("[\u30a0-\u30ff\u4e00-\u9fff]{2,}")
_COMMON = frozenset(
    """the and for with that this these those from into then than them they you your its are was were has have had not
    don any all each every can will should must may run use using get make step phase first now just only need see
    there here what when which how out but also file files following current new one two after before user already
    nothing isn doesn didn change changes""".split()  # noqa: SIM905
)
_CJK = Regex("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")


@lru_cache(maxsize=4096)
def regex(pattern: str) -> Any:
    import re2

    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(pattern, options)
    except re2.error as error:
        cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error.args[0]
        advice = " (RE2 has no lookaround or backreferences)" if re.search(r"\(\?<?[=!]|\\[1-9]", pattern) else ""
        raise BadInputError(f"bad pattern '{pattern}': {cause}{advice}") from None


def found(pattern: str, text: str) -> bool:
    return regex(pattern).search(text.encode(errors="replace")) is not None


def escape(text: str) -> str:
    return re.sub(r"([\\.^$|?*+()\[\]{}])", r"\\\1", text)


def literal_pattern(text: str) -> str:
    """A pattern for this text as whole words, with anything for its placeholders and any spacing."""
    pieces = [piece.strip() for piece in PLACEHOLDER.split(text) if piece.strip()]
    pattern = ".*".join(escape(piece).replace(" ", r"\s*") for piece in pieces)
    opens, closes = (bool(re.fullmatch(r"\w", end, re.ASCII)) for end in (text[:1], text[-1:]))
    start = r"(?:^|[^\w/.-])" if text.startswith("/") else r"\b" * opens
    return start + pattern + r"(?:[^\w-]|$)" * (closes and text.endswith(tuple(pieces[-1:])))


def wildcard(pattern: str, text: str) -> bool:
    """Whether the whole text fits a pattern in which `*` stands for anything."""
    first, *rest = pattern.split("*")
    if not rest:
        return text == pattern
    if not text.startswith(first):
        return False
    at = len(first)
    for piece in rest[:-1]:
        at = text.find(piece, at)
        if at < 0:
            return False
        at += len(piece)
    return len(text) - at >= len(rest[-1]) and text.endswith(rest[-1])


@lru_cache(maxsize=4096)
def path_glob(written: str) -> str:
    """A path as a skill writes it, with `*` for its placeholders and without a root that could be anywhere."""
    glob = re.sub(r"\*+", "*", _PATH_PLACEHOLDER.sub("*", written.replace("\\", "/").replace("/**/", "/*").lstrip("@")))
    glob = re.sub(r"\*+", "*", _SAMPLE_WORDS.sub("*", glob))
    return re.sub(r"^(?:(?:\*|\.{1,2}|~)/)+", "", glob) or "*"


def path_fits(written: str, path: str) -> bool:
    """Matches by trailing components; `dir/` matches everything beneath."""
    glob = path_glob(written)
    if glob == "*":
        return True
    if "/**/" in written:
        each = 1 if written.count("/**/") <= _MOST_GLOBSTARS else -1
        return any(path_fits(written.replace("/**/", folders, each), path) for folders in ("/", "/*/"))
    rooted = "/" + path.lstrip("/")
    if longest_literal(glob) not in path:
        return False
    glob = "*/" + glob.lstrip("/")
    if glob.endswith("/"):
        return wildcard(glob + "*", rooted + "/")
    may_be_folder = glob.count("/") > 1 and re.search(r"/[a-z_-]+$", glob) is not None
    return wildcard(glob, rooted) or (may_be_folder and wildcard(glob + "/*", rooted))


@lru_cache(maxsize=4096)
def longest_literal(glob: str) -> str:
    """A piece of the last component that any mention of a matching path must hold."""
    return max(glob.rstrip("/").rsplit("/", 1)[-1].split("*"), key=len)


def words(text: str) -> list[str]:
    """Lower-case words; each Chinese or Japanese character is one."""
    if is_cjk(text):
        return re.findall(_CJK_WORD, lower(text))
    # Blanking what is no letter or digit, and splitting, is several times as fast as matching each word.
    text = lower(text)
    marks = [] if text.isascii() else [char for char in set(_NOT_ASCII.findall(text)) if not char.isalnum()]
    if len(marks) > _MOST_MARKS:
        return _WORD.findall(text)
    for mark in marks:
        text = text.replace(mark, " ")
    return text.encode().translate(_BLANKED).decode().split()


@lru_cache(maxsize=64)
def lower(text: str) -> str:
    """Cached because the same few replies are searched for one phrase after another."""
    return text.lower()


@lru_cache(maxsize=4096)
def phrase_pieces(phrase: str) -> tuple[str, ...]:
    """The fixed stretches of a phrase, between its placeholders, each as words between single spaces."""
    pieces = (" ".join(words(piece)) for piece in _PHRASE_PLACEHOLDER.split(phrase))
    return tuple(f" {piece} " for piece in pieces if piece)


@lru_cache(maxsize=4096)
def needed_words(phrase: str) -> tuple[str, ...]:
    """The words without which a text cannot hold the phrase, starting with the longest."""
    return tuple(sorted("".join(phrase_pieces(phrase)).split(), key=len, reverse=True))


@lru_cache(maxsize=4)
def spaced(text: str) -> str:
    """Cached because one text is searched for several phrases in a row."""
    return f" {' '.join(words(text))} "


def has_phrase(phrase: str, text: str) -> bool:
    """Whether the phrase's fixed words stand in the text, in order, whatever the case and punctuation."""
    pieces = phrase_pieces(phrase)
    if not all(map(lower(text).__contains__, needed_words(phrase))):
        return False
    haystack, at = spaced(text), 0
    for piece in pieces:
        at = haystack.find(piece, at)
        if at < 0:
            return False
        at += len(piece) - 1
    return True


def phrase_share(phrase: str, text: str) -> float:
    """How much of the phrase's vocabulary the text holds; short words carry no weight."""
    stems = _stems(phrase)
    return sum(map(lower(text).__contains__, stems)) / len(stems) if stems else 0.0


@lru_cache(maxsize=4096)
def _stems(phrase: str) -> tuple[str, ...]:
    wanted = {word for piece in phrase_pieces(phrase) for word in piece.split() if len(word) > 3 or not word.isascii()}
    return tuple(word[:6] for word in wanted)


def stems(text: str) -> frozenset[str]:
    """What a text is about, roughly: the openings of its telling words, or pairs of Chinese and Japanese letters."""
    pairs = (
        [run[at : at + 2] for run in _LETTER_RUNS.findall(text) for at in range(len(run) - 1)] if is_cjk(text) else []
    )
    telling = (word for word in words(text) if word not in _COMMON and (len(word) > 2 or word in ("ci", "pr")))
    roots = (word.removesuffix("ing") if len(word) > 6 else word for word in telling if not word.isdigit())
    return frozenset([*(root[:5].removesuffix("s") for root in roots), *pairs])


@lru_cache(maxsize=8)
def is_cjk(text: str) -> bool:
    """Cached because one text is searched for many cues in a row."""
    return not text.isascii() and _CJK.search(text) is not None
