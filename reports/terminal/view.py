"""How much of a report the terminal shows."""

from __future__ import annotations

from msgspec import Struct


class View(Struct, frozen=True):
    quiet: bool = False
    """Only the headline, the FAILs, warnings and gates."""
    verbose: bool = False
    """Every directive, with nothing cut short."""
    by: tuple[str, ...] = ()
    """The splits to show for each skill, from `reports.rates.DIMENSIONS`."""
    hints: bool = True
    """End with the commands to try next."""

    def at_most(self, number: int) -> int | None:
        return None if self.verbose else number
