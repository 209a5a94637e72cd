"""What the rest of a skill tells the compiler about any one of its directives."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache

from extractors.directives.cues.table import words
from extractors.directives.grammar import Force, read
from extractors.directives.model import Directive
from extractors.directives.scope import step_number
from extractors.lazy import lazy_pattern
from extractors.shell import parse
from extractors.shell.model import Command
from extractors.skills.model import Source
from judges.checks.commands.pattern import BLANK, blanked
from judges.checks.compiler.cues import cue
from judges.checks.compiler.spans import is_path
from judges.checks.compiler.waivers import Waivers
from judges.checks.compiler.wording import Wording

SHELLS = frozenset({"bash", "sh", "shell", "zsh", "console", "terminal", "shell-session"})
_KEYWORDS = words("""
    as import from use const let var def class new return await async type export if for not no in is the and or
    function interface public private static raise throw except with pub impl func fn on all
""")
_TOOL_CALL = lazy_pattern(r"(?m)^ *Bash\((['\"]?)(.+)\1\) *$")
_FENCE = lazy_pattern(r"^[ \t>]*+```++[ \t]*+([\w-]*+)[^\n]*+\n((?:(?![ \t>]*```)[^\n]*+\n)*+)[ \t>]*```", re.MULTILINE)


@lru_cache(maxsize=1024)
def commands_in(block: str) -> tuple[Command, ...]:
    """A code block as a script: no prompts, no sample output, and placeholders that the shell parser accepts."""
    lines = block.split("\n")
    if any(line.lstrip().startswith("$ ") for line in lines):
        lines = [line.lstrip()[2:] for line in lines if line.lstrip().startswith("$ ")]
    script = "\n".join(lines)
    script = blanked(_TOOL_CALL.sub(r"\2", script) if "Bash(" in script else script)
    return parse(script, "", guests="cmd /" in script or "-Command" in script).commands


class Context:
    def __init__(self, body: str, directives: Sequence[Directive], source: Source) -> None:
        self.body = body
        self.directives = directives
        self.source = source

    @cached_property
    def lines(self) -> list[str]:
        return self.body.split("\n")

    @cached_property
    def shown(self) -> list[Command]:
        """Every command in the skill's shell blocks, except those shown as what not to do."""
        bad = {block.text.strip() for directive in self.directives for block in directive.blocks if block.bad}
        bad |= {block.text.strip() for d in self.directives if d.negative for block in d.blocks if len(block.text) < 80}
        blocks = [text for language, text in _FENCE.findall(self.body) if language.lower() in SHELLS]
        scripts = (commands_in(text) for text in blocks if text.strip() not in bad)
        return [command for script in scripts for command in script if command.program]

    @cached_property
    def mentioned(self) -> list[Command]:
        """The commands with flags in the skill's code spans, whatever is said of them."""
        spans = re.findall(r"`([a-z][\w-]* [^`\n]{0,200}--[^`\n]{1,200})`", self.body)
        return [command for span in spans for command in parse(blanked(span), "").commands]

    @cached_property
    def programs(self) -> frozenset[str]:
        names = [command.program for command in self.shown if command.stage == 0]
        # A word that opens several different two-word code spans is a program with subcommands.
        calls = Counter(
            first for first, _ in set(re.findall(r"`([a-z][\w-]+) ([a-z+][\w:-]+)[^`\n]{0,200}`", self.body))
        )
        names += [name for name, count in calls.items() if count > 1 and name not in _KEYWORDS]
        return frozenset(name for name in names if re.fullmatch(r"[a-z][\w-]+", name) and BLANK not in name)

    @cached_property
    def is_about_commits(self) -> bool:
        title = next((directive.headings[0] for directive in self.directives if directive.headings), "")
        lines = [line for line in self.body.split("\n") if line.strip()]
        mentions = sum(cue("commit-word", line) is not None for line in lines)
        return cue("commit-word", title) is not None or (mentions >= 4 and mentions > len(lines) / 6)

    @cached_property
    def changes_files(self) -> bool:
        """Whether some directive has the agent write or fix something, outside its reply."""
        orders = (Wording(directive) for directive in self.directives if not directive.negative)
        clauses = (clause.text for wording in orders for clause in wording.clauses if not clause.negative)
        return any(
            cue("works-on-files", text) and not cue("reply", text) and not cue("template", text) for text in clauses
        )

    @cached_property
    def changes_code(self) -> bool:
        orders = (Wording(directive) for directive in self.directives if not directive.negative)
        return any(
            cue("works-on-code", clause.text) for each in orders for clause in each.clauses if not clause.negative
        )

    @cached_property
    def commit_orders(self) -> int:
        orders = (Wording(each) for each in self.directives if not each.negative and cue("commit-word", each.text))
        return sum(
            any(cue("do:commit", clause.text) and not clause.negative for clause in each.clauses) for each in orders
        )

    @cached_property
    def positions(self) -> Counter[tuple[tuple[str, ...], tuple[int, ...]]]:
        """How many directives share each step's number."""
        return Counter((each.headings, each.position) for each in self.directives if each.position)

    @cached_property
    def openers(self) -> dict[tuple[tuple[str, ...], tuple[int, ...]], Directive]:
        """The first directive of each section or step."""
        return {(each.headings, each.position[:1]): each for each in reversed(self.directives)}

    @cached_property
    def has_optional_steps(self) -> bool:
        opening = self.body.split("\n", self.first_step_line)[: self.first_step_line]
        anywhere = cue("any-step-skippable", self.body) if "kip " in self.body else None
        if anywhere and not cue("negated", self.body[max(anywhere.start() - 12, 0) : anywhere.start()]):
            return True
        return any(cue("skippable", line) and not cue("negated", line) for line in opening)

    @cached_property
    def waivers(self) -> Waivers:
        return Waivers(self.body)

    @cached_property
    def gate_line(self) -> float:
        """Where the skill says that what follows is for one case only."""
        match = cue("gates-the-rest", self.body) if " only" in self.body else None
        return self.body.count("\n", 0, match.start()) if match else math.inf

    @cached_property
    def ticked_sections(self) -> set[tuple[str, ...]]:
        """The sections whose check boxes are all ticked."""
        boxes = [(each.headings, each.paragraph[:3].lower()) for each in self.directives]
        return {section for section, box in boxes if box == "[x]"} - {section for section, box in boxes if box == "[ ]"}

    @cached_property
    def has_servers(self) -> bool:
        """Elsewhere a name like `read_state` is more likely a function than a tool."""
        return "MCP" in self.body or "mcp__" in self.body

    @cached_property
    def runs_unattended(self) -> bool:
        """Whether the skill has a mode in which nobody is asked."""
        return cue("unattended", self.body) is not None

    @cached_property
    def outlines_of_steps(self) -> set[tuple[str, ...]]:
        """The sections in which most numbered headings are orders, so that the others are steps too."""
        titles: dict[tuple[str, ...], dict[str, bool]] = {}
        for directive in self.directives:
            numbers, title = step_number("".join(directive.headings[-1:]))
            if numbers:
                titles.setdefault(directive.headings[:-1], {})[title] = read(title).force >= Force.ORDER
        return {section for section, orders in titles.items() if sum(orders.values()) > max(len(orders) / 2, 1)}

    @cached_property
    def occasion(self) -> str | None:
        """ "When asked to review", above every step of a skill, says only what the skill is for."""
        first = {each.inherited[:1] for each in self.directives if each.position}
        is_all = sum(not each.inherited and not each.negative for each in self.directives) < 2
        condition = "".join(first.pop()) if len(first) == 1 and is_all and self.source == "skill" else ""
        return condition if cue("on-request", condition) and self.body.lower().count("asked to") == 1 else None

    @cached_property
    def first_step_line(self) -> int:
        return next((directive.lines[0] - 1 for directive in self.directives if directive.position), 0)

    @cached_property
    def _first_work(self) -> float:
        orders = (each for each in self.directives if each.position and not each.negative)
        return next((each.lines[0] for each in orders if cue("works-on-code", each.text.lstrip("* "))), math.inf)

    def follows_work(self, directive: Directive) -> bool:
        """Whether it is a step after one that changes the code."""
        return bool(directive.position) and self._first_work < directive.lines[0]

    def folder_of(self, noun: str) -> str | None:
        """The folder that the skill names for things of this kind: `migrations/` for "migration"."""
        stem = noun.lower().removesuffix("s")
        plurals = (stem, f"{stem}s", f"{stem}es")
        spans: list[str] = re.findall(r"`([^`\s]{2,80}/)`", self.body)
        return next((span for span in spans if is_path(span) and span[:-1].rsplit("/", 1)[-1].lower() in plurals), None)
