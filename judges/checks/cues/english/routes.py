"""Cues for what a skill says of its steps by their numbers. `№` stands for "step 2" or "phases 1-3"."""

_STEP = "(?:step|phase|stage)s?"
_JOIN = "(?: ?(?:[,/+&→–-]|->|, ?and|and|to|through|then) ?)"
_NUMBER = r"\d{1,2}(?:\.\d{1,2})?[a-k]?\b"
_TITLE = r"(?: ?\([^()]{1,60}\))?"
_TAKE = "(?:run|do|perform|execute|follow|complete|use|apply)"
_GO = "(?:go|jump|skip|move|proceed|continue|fast-track)"

CUES = {
    "step-word": rf"\b{_STEP}\b",
    "step-numbers": rf"\b{_STEP} ?({_NUMBER}(?:{_JOIN}(?:{_STEP} ?)?{_NUMBER})*)",
    "steps-column": rf"\b{_STEP}\b|^(?:run|do|flow|path|route|workflow|action)$",
    "skip-column": r"^(?:skip|omit)|\bto skip$|\bskipped$",
    "labels-case": r"^\W*\w[^.:]{0,80}(?:[:?→—]|->)",
    "route:sometimes": rf"№{_TITLE}:? (?:(?:is|are) )?(?:both |all |entirely )?"
    r"(?:optional|conditional|skippable|unnecessary)\b"
    rf"|№{_TITLE} (?:(?:can|may|should) be|is|are) (?:safely )?(?:skipped|omitted|left out)\b(?! (?:most|too|so|often))"
    rf"|№{_TITLE} (?:(?:is|are) not|isn't|aren't) (?:needed|required|necessary)|№{_TITLE} (?:does|do)(?: not|n't) apply"
    rf"|№{_TITLE}:? (?:(?:is|are|appl(?:y|ies)|runs?|happens?) )?(?:(?:needed|required|run|done) )?only"
    r" (?:(?:needed|required|necessary|relevant|appl(?:y|ies)|runs?) )?(?:if|when|for|to|on|in|with|once|the first)\b"
    rf"|\bonly {_TAKE} №{_TITLE} (?:if|when)\b|\bno need (?:for|to {_TAKE}) №"
    r"|\b(?:bypass|leave out|ignore|except(?: for)?) №|^\W*(?:(?:you (?:can|may)|please|just) )?(?:skip|omit) №",
    "route:no-further": rf"(?:\bnot|n't|\bnever) {_GO} (?:on )?to №{_TITLE} unless the user\b"
    rf"|\b{_GO} (?:on )?to №{_TITLE} only (?:if|when) (?:the user|asked|requested)\b",
    "route:ends": rf"\b(?:stop|end|finish) (?:after|at|with) №|№{_TITLE} (?:is|are) (?:enough|sufficient)",
    "route:enters": r"\b(?:start|begin|resume|enter|pick up) (?:directly |straight )?(?:at|from|with) №"
    rf"|\b(?:jump|skip|fast-track|{_GO} (?:directly|straight))(?: ahead| directly| straight)? to №",
    "route:only": rf"\b(?:only|just)(?: {_TAKE}| needs?)? №{_TITLE}(?: ?[,.)|]|$| (?:and|is|are|appl\w+|for)\b)"
    rf"|№{_TITLE} (?:only|alone)(?: ?[,.)(|]|$| and\b)",
    "route:listed": rf"(?:[:→—|]|->|\b{_TAKE}) ?№{_TITLE} ?(?:[.|]|$)",
}
