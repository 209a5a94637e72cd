"""Bans on how commands are joined: chains, pipes and substitutions."""

from __future__ import annotations

from judges.checks.commands.operators import operators_around
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import cue, without
from judges.checks.compiler.leeway import preamble
from judges.checks.compiler.wording import Clause, Wording, bare_words
from judges.checks.language import Called, Check, Every, Open, Performed, Selector, all_of, lenient
from judges.checks.patterns import escape, found

_CHAINS = ("&&", "||", ";")
_SPELLINGS = {name: name for name in (*_CHAINS, "|", "&")} | dict.fromkeys(("$()", "$(...)", "$(…)"), "$()")


def shell_ban(clause: Clause, wording: Wording, context: Context) -> Check | None:
    if not cue("shell:*", clause.text):
        return None
    directive, spans = wording.directive, wording.spans(clause.text)
    select: Selector = Called("Bash")
    if (piped := cue("shell:pipes", clause.text)) and all(map(str.isalpha, spans)):
        banned = [f"| {span}" for span in spans]
        select = Performed(piped[1].lower().removesuffix("s")) if piped[1] else select
    elif cue("shell:chains", clause.text):
        banned = list(_CHAINS)
    elif spans and all(span in _SPELLINGS for span in spans) and _is_about_shell(spans, wording):
        banned = [_SPELLINGS[span] for span in spans]
    else:
        return None
    pattern = rf"(?m)^(?:{'|'.join(map(escape, banned))})(?: |$)"
    check = Every(select, "operators", lacks=pattern, means="is without " + ", ".join(f"`{each}`" for each in banned))
    # After another sentence, or inside a step, it may be about the commands named there.
    local = bool(directive.position or directive.lead_ins or bare_words(preamble(directive)))
    # Under "Dockerfile" or "Writing docs", it is about what the agent writes.
    local = local or not all(cue("any-work-heading", heading) for heading in directive.headings[1:][-1:])
    general = not local or cue("every-call", directive.paragraph) is not None
    narrowed = not piped and bare_words(without("operator-filler", clause.text))
    prescribed = any(found(pattern, operators_around(command)) for command in context.shown)
    spelt_out = (span for span in context.body.split("`")[1::2] if len(span.split()) > 2 and "\n" not in span)
    prescribed = prescribed or any(f" {each} " in span for span in spelt_out for each in banned)
    kept = check if general and not narrowed and not prescribed else lenient(check)
    says_more = not piped and any(word in clause.text for word in ("redirect", "pipes"))
    return all_of([kept, Open()]) if says_more else kept


def _is_about_shell(spans: list[str], wording: Wording) -> bool:
    """`&&` and `||` are operators of most languages."""
    near = f"{wording.directive.paragraph} | {wording.surroundings}"
    return {"&&", ";"} <= set(spans) or "$(...)" in spans or cue("about-shell", near) is not None
