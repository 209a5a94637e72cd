"""Telling a command's flags from its operands."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from msgspec import Struct


class Options(Struct):
    flags: dict[str, str] = {}
    """Each flag on its own (`-rn` gives `-r` and `-n`), with its last value or an empty string."""
    operands: list[int] = []
    """Indexes into the arguments."""

    def has(self, *names: str) -> bool:
        return not self.flags.keys().isdisjoint(names)

    def value(self, *names: str) -> str | None:
        return next((self.flags[name] for name in names if name in self.flags), None)


def read_options(args: Sequence[str], valued: Collection[str] = (), attached: Collection[str] = ()) -> Options:
    """Read flags in any position or bundle, up to `--`.

    Flags in `valued` take a value. Those in `attached` take the rest of their word, if any, like sed's `-i.bak`.
    """
    options = Options()
    index = 0
    while index < len(args):
        arg = args[index]
        index += 1
        if arg == "--":
            options.operands.extend(range(index, len(args)))
            break
        if len(arg) < 2 or arg[0] != "-":
            options.operands.append(index - 1)
            continue
        if arg[1] == "-" or arg in valued:
            name, equals, value = arg.partition("=")
            needs_value = name in valued and not equals
        else:
            for end, letter in enumerate(arg[1:], 2):
                name = "-" + letter
                if name in valued or name in attached:
                    value = arg[end:]
                    break
                options.flags[name] = value = ""
            needs_value = name in valued and not value
        if needs_value and index < len(args):
            value = args[index]
            index += 1
        options.flags[name] = value
    return options
