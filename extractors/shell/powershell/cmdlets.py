"""The common cmdlets and their aliases, as the POSIX commands that do the same to files."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from extractors.shell.powershell.words import literal, with_slashes
from extractors.shell.tokens import RawRedirect, RawWord, Token, Unit

Argument = list[RawWord]
"""One word, or several joined by commas."""

_COMMON_VALUED = ["erroraction", "ea", "warningaction", "encoding", "errorvariable"]
_COMMON_SWITCHES = ["force", "verbose", "confirm", "passthru"]
_SAME_PARAMETER = {"literalpath": "path", "filepath": "path", "inputobject": "value", "type": "itemtype"}
_PARAMETER = re.compile(r"[-–—]([A-Za-z]+)(?::(.+))?")
_POSIX_FLAG = re.compile(r"--.*|-(?!(?:ea|ev|wi|wh|ex|fi)$)(?:[A-Za-z]?[a-z]?[A-Za-z]|[rfvla]+|\d+)")
_WEB_PARAMETER = re.compile(r"(?i)-(?:uri|outfile|method|usebasicparsing)")
_NOT_A_FILE = re.compile(r"""['"]?[A-Za-z]{2,20}:(?!//)""")
_DOCUMENT = re.compile(r"(?i)://|\.(?:html?|pdf|md|png|jpe?g|svg|txt|docx|xlsx|pptx)['\"]?$")
_CHANGING = re.compile(
    r"(?i)(?!(?:get|test|select|where|foreach|sort|group|measure|format|write|convert\w*|compare|resolve|split|join)-"
    r"|out-(?:null|string|host)$|start-sleep$|set-(?:strictmode|executionpolicy)$)"
    r"(?:(?-i:[A-Z][a-z]+-[A-Z])\w+|[a-z]+-(?:item|content|file|archive|csv|expression|process)"
    r"|iex|ri|ni|del|erase|rd|ren|copy|move|cpi|mi|rni|sc|ac|clc|epcsv|xcopy|robocopy)"
)


class Given(dict[str, Argument]):
    """A cmdlet's arguments by parameter. A switch has none."""

    feeder: Unit | None = None

    def text(self, *names: str) -> str:
        return next((literal(joined(self[name])) or "?" for name in names if self.get(name)), "")

    def paths(self, name: str = "path") -> list[Token]:
        return [with_slashes(word) for word in self.get(name, ())]

    def flags(self, **names: str) -> list[Token]:
        return [flag for name, flag in names.items() if name in self]

    def over_paths(self, *words: Token) -> Unit:
        """With no path, a cmdlet takes its files from the pipeline."""
        return Unit([*words, *self.paths()] if "path" in self else ["xargs", *words])


class Cmdlet(NamedTuple):
    translate: Callable[[Given], Unit | None]
    positional: str
    valued: str = ""
    switches: str = ""


def joined(argument: Argument, separator: str = ",") -> RawWord:
    if len(argument) == 1:
        return argument[0]
    parts = [part for word in argument for part in (separator, *word.parts)]
    return RawWord(separator.join(word.source for word in argument), parts[1:])


def counterpart(name: str, arguments: list[Argument], feeder: Unit | None) -> Unit | None:
    """None for any other program, and for a parameter whose effect is not known, such as `-WhatIf`."""
    if name in ("cd..", "cd\\"):
        return Unit(["cd", name[2:].replace("\\", "/")])
    if name.lower() in ("echo", "write", "write-output") and not any(_PARAMETER.match(a[0].source) for a in arguments):
        # Each argument is a line.
        return Unit(["echo", joined([word for each in arguments for word in each], "\n")] if arguments else ["echo"])
    # In Windows PowerShell these two are aliases.
    if name in ("curl", "wget") and any(_WEB_PARAMETER.fullmatch(each[0].source) for each in arguments):
        name = "iwr"
    if any(each[0].source[0] == "@" and each[0].source[1:].isidentifier() for each in arguments):
        return None
    cmdlet = _CMDLETS.get(name.lower())
    given = _bound(cmdlet, arguments) if cmdlet else None
    if cmdlet is None or given is None or any(_NOT_A_FILE.match(word.source) for word in given.get("path", ())):
        return None
    given.feeder = feeder
    return cmdlet.translate(given)


def full_name(name: str, words: list[RawWord]) -> str:
    """For an alias with no counterpart, its cmdlet, so that `rm a -WhatIf` is not read as POSIX flags."""
    own = (word.source for word in words if word.source[0] in "-–—@")
    is_posix = all(_POSIX_FLAG.fullmatch(flag) for flag in own)
    return name if is_posix or "-" in name else _FULL_NAMES.get(name.lower(), name)


def is_cmdlet(name: str) -> bool:
    return name.lower() in _CMDLETS or ("-" in name and name[0].isupper())


def may_write(name: str) -> bool:
    """Whether a command with no counterpart is a cmdlet that may change files."""
    return _CHANGING.fullmatch(name) is not None


def _bound(cmdlet: Cmdlet, arguments: list[Argument]) -> Given | None:
    positional, switches = cmdlet.positional.split(), cmdlet.switches.split() + _COMMON_SWITCHES
    known = positional + cmdlet.valued.split() + switches + _COMMON_VALUED
    given, unnamed, rest = Given(), [], iter(arguments)
    for argument in rest:
        if not (flag := _PARAMETER.fullmatch(argument[0].source)):
            unnamed.append(argument)
            continue
        written = _SAME_PARAMETER.get(flag[1].lower(), flag[1].lower())
        # Any prefix of a parameter's name will do.
        fitting = (_SAME_PARAMETER.get(each, each) for each in (*known, *_SAME_PARAMETER) if each.startswith(written))
        name = written if written in known else next(fitting, None)
        if name is None or name not in known or (flag[2] and name not in switches):
            return None
        if (flag[2] or "").lower() != "$false":
            given[name] = [] if name in switches else next(rest, [])
    free = [name for name in positional if name not in given]
    if len(unnamed) > len(free) or any(not given[name] for name in given if name not in switches):
        return None
    given.update(zip(free, unnamed, strict=False))
    return given


def _get_content(given: Given) -> Unit:
    for program, count in (("head", given.text("totalcount", "head", "first")), ("tail", given.text("tail", "last"))):
        if count:
            return given.over_paths(program, "-n", count)
    return given.over_paths("cat")


def _writer(*flags: str, prints: bool = False) -> Callable[[Given], Unit | None]:
    def translate(given: Given) -> Unit | None:
        redirects = [] if prints else [RawRedirect(">", "", "/dev/null")]
        if "value" in given:
            redirects.append(RawRedirect("<<<", "", joined(given["value"], "\n")))
        return Unit(["tee", *flags, *given.flags(append="-a"), *given.paths()], redirects) if "path" in given else None

    return translate


def _new_item(given: Given, kind: str = "file") -> Unit | None:
    if "name" in given:
        given["path"] = [joined([*given.get("path", ()), *given["name"]], "/")]
    kind = given.text("itemtype").lower() or kind
    if "directory".startswith(kind):
        return given.over_paths("mkdir", "-p")
    if not "file".startswith(kind):
        return None
    return _writer()(given) if "value" in given or given.feeder else given.over_paths("touch")


def _transfer(program: str) -> Callable[[Given], Unit | None]:
    def translate(given: Given) -> Unit | None:
        if "path" not in given or "destination" not in given:
            return None
        return Unit([program, *given.flags(recurse="-r"), *given.paths(), *given.paths("destination")])

    return translate


def _rename(given: Given) -> Unit | None:
    path, name = given.text("path").replace("\\", "/"), given.text("newname")
    if not path or not name or "?" in path + name:
        return None
    return Unit(["mv", path, path[: path.rfind("/") + 1] + name.replace("\\", "/").rpartition("/")[2]])


def _list(given: Given) -> Unit:
    if names := given.text("filter", "include"):
        depth = [] if "recurse" in given else ["-maxdepth", "1"]
        return Unit(["find", *(given.paths() or ["."]), *depth, "-name", names])
    return Unit(["ls", *given.flags(recurse="-R", force="-a"), *given.paths()])


def _search(given: Given) -> Unit:
    patterns: list[Token] = [*given.get("pattern", ())]
    if len(patterns) != 1 or given.text("pattern").startswith("-"):
        patterns = [word for pattern in patterns for word in ("-e", pattern)]
    flags = given.flags(notmatch="-v", simplematch="-F", list="-l")
    words: list[Token] = ["grep", *flags, *patterns]
    is_given_files = given.feeder is not None and given.feeder.words[0] in ("ls", "find")
    return given.over_paths(*words) if "path" in given or is_given_files else Unit(words)


def _select(given: Given) -> Unit | None:
    first, last, skip = given.text("first"), given.text("last"), given.text("skip") or "0"
    if (first and last) or not re.fullmatch(r"\d{1,9} \d{0,9}", f"{skip} {first}{last}"):
        return None
    if last:
        return Unit(["tail", "-n", last]) if skip == "0" else None
    if not first:
        return Unit(["tail", "-n", f"+{int(skip) + 1}"])
    return Unit(["head", "-n", first] if skip == "0" else ["sed", "-n", f"{int(skip) + 1},{int(skip) + int(first)}p"])


def _test(given: Given) -> Unit:
    return Unit(["test", {"leaf": "-f", "container": "-d"}.get(given.text("pathtype").lower(), "-e"), *given.paths()])


def _request(given: Given) -> Unit:
    words: list[Token] = ["curl", *given.get("uri", ())]
    if (method := given.text("method").upper()) not in ("", "GET"):
        words += ["-X", method]
    if "body" in given:
        words += ["-d", joined(given["body"])]
    return Unit([*words, "-o", *given.paths("outfile")] if "outfile" in given else words)


def _open(given: Given) -> Unit | None:
    is_document = any(_DOCUMENT.search(word.source) for word in given.get("path", ()))
    return given.over_paths("open") if is_document else None


def _join_path(given: Given) -> Unit | None:
    pieces = [*given.get("path", ()), *given.get("childpath", ())]
    return Unit(["echo", with_slashes(joined(pieces, "/"))]) if pieces else None


def _same_as(program: str) -> Callable[[Given], Unit]:
    return lambda given: Unit([program, *given.paths()])


_TABLE = {
    "get-content gc cat type": Cmdlet(_get_content, "path", "totalcount head first tail last", "raw"),
    "set-content": Cmdlet(_writer(), "path value", "", "nonewline"),
    "add-content ac": Cmdlet(_writer("-a"), "path value", "", "nonewline"),
    "out-file": Cmdlet(_writer(), "path encoding", "value width", "append nonewline"),
    "tee-object tee": Cmdlet(_writer(prints=True), "path", "value", "append"),
    "new-item ni": Cmdlet(_new_item, "path", "itemtype name value"),
    "mkdir md": Cmdlet(lambda given: _new_item(given, "directory"), "path", "name"),
    "copy-item cpi copy cp": Cmdlet(_transfer("cp"), "path destination", "", "recurse"),
    "move-item mi move mv": Cmdlet(_transfer("mv"), "path destination"),
    "rename-item rni ren": Cmdlet(_rename, "path newname"),
    "remove-item ri del erase rd rmdir rm": Cmdlet(
        lambda given: given.over_paths("rm", *given.flags(recurse="-r", force="-f")), "path", "", "recurse"
    ),
    "get-childitem gci dir ls": Cmdlet(_list, "path filter", "include exclude depth", "recurse file directory name"),
    "select-string sls": Cmdlet(
        _search, "pattern path", "context", "casesensitive simplematch notmatch list allmatches quiet raw"
    ),
    "select-object select": Cmdlet(_select, "", "first last skip"),
    "test-path": Cmdlet(_test, "path", "pathtype"),
    "set-location sl chdir cd": Cmdlet(_same_as("cd"), "path"),
    "push-location pushd": Cmdlet(_same_as("pushd"), "path"),
    "pop-location popd": Cmdlet(_same_as("popd"), ""),
    "get-location": Cmdlet(_same_as("pwd"), ""),
    "join-path": Cmdlet(_join_path, "path childpath"),
    "write-output write-host": Cmdlet(
        lambda given: Unit(["echo", *given.get("value", ())]), "value", "foregroundcolor"
    ),
    "invoke-webrequest iwr invoke-restmethod irm": Cmdlet(
        _request, "uri", "method headers body contenttype outfile timeoutsec", "usebasicparsing"
    ),
    "start-process saps start invoke-item ii": Cmdlet(_open, "path"),
}
_CMDLETS = {name: cmdlet for names, cmdlet in _TABLE.items() for name in names.split()}
_FULL_NAMES = {name: names.split()[0].title() for names in _TABLE for name in names.split()} | {"mkdir": "New-Item"}
