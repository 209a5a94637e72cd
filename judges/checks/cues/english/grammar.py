"""English cues for how a sentence is built: its clauses, negations, hedges and timing."""

from judges.checks.cues.english.parts import VERBS

CUES = {
    "clause-break": r"\s{0,8}[;()]\s*|[.!?]\s+|:\s+(?!§)|\s{1,8}(?:[-–—]|--|->|→)\s+|—"
    r"|,? (?=(?:but|instead of|rather than)\b)"
    r"|,\s*(?:and )?(?=(?:not|never|do not|don't|instead|use|prefer|always)\b)| and (?=never|do not|don't|not\b)"
    r"|(?<=§), (?=(?:it|which|they) )|(?<=§) (?=(?:over|not) §)|(?<=[a-z]) (?=over §)",
    "next-action": rf"(?:,? and(?: then)?|,? then|,)\s+(?=(?:\w+ly |also |then )?(?:{VERBS}"
    rf"|(?:exit|abort)(?=\W*$))\b)",
    "or-another-act": rf"(?<=§),? or (?=(?:try|attempt|otherwise|{VERBS})\b)",
    "opens-with-verb": rf"^(?:{VERBS})\b",
    "opening": r"^\W*?(?:(?:you|we|it|claude|the agent|the assistant|first|then|next|now|finally|lastly|also|always"
    r"|just"
    r"|please|must|should|shall|will|need to|have to|be sure to|make sure to|remember to|immediately|automatically"
    r"|and|but|instead(?! of)|only|simply|quickly|carefully|briefly|explicitly|do(?! not))\b[ ,]*)+",
    "negation": r"^(?:this (?:skill|command) (?:does not|doesn't|never)|(?:(?:you|we|it|claude|the agent"
    r"|this (?:skill|command)|the (?:orchestrator|main agent|coordinator)|please|and|but|so|also|just"
    r"|important|critical|note|absolutely"
    r"|make sure"
    r"|strictly) ){0,3}(?:(?:must|should|shall) never|never|do not|don't|must not|mustn't|should not|shouldn't"
    r"|may not|cannot)"
    r"|not|no(?! need)|avoid|instead of|rather than|over(?= §)|refrain from)\b[ ,]*",
    "forbidden": r"\s{0,8}\b(?:is|are) (?:strictly )?(?:forbidden|prohibited|banned|not (?:allowed|permitted))",
    "reversal": r"\b(?:skip|skipping|forget|forgetting|omit|omitting|ignore|ignoring|miss|neglect|fail to|hesitate"
    r"|bypass|assume|rely|trust|stop|remove|drop|leave out)\b",
    "explanation": r"\b(?:because|since(?! (?:then|the (?:last|latest|previous))(?!\w))"
    r"|so that|so it|so they|so the|so you|so we|as it|as they|as this|in order to"
    r"|to (?:avoid|prevent|ensure|keep|preserve))\b.*",
    "remark": r"^(?:they|this(?! (?:skill|command) (?:does|never|must))|these|that|which|it(?! must| should)"
    r"|otherwise you)\b|^§ (?:sets|does|handles|takes care of) (?:this|that|it)\b",
    "aside": r"^(?:follow|note|confirm|verify|check|review|inspect|examine|see|look|understand|continue|proceed"
    r"|wait(?! for (?:the )?(?:ci|checks|pipeline)\b)"
    r"|keep in mind|use (?:it|that|this|them|the (?:output|result))|capture|read (?:it|the output)|parse"
    r"|extract|analy[sz]e"
    r"|run (?:them )?in parallel)\b|^pass$|^(?:make sure|ensure)(?: that)? (?:it|they)(?: all)? (?:pass|succeed)\w*$",
    "hedge": r"\b(?:e\.g|i\.e|for example|for instance|such as|like|usually|typically|often|as (?:needed|required"
    r"|necessary|appropriate)|if|when|where|unless|optional(?:ly)?|or (?:similar|equivalent)|etc|applicable|relevant"
    r"|can|may|might|could|prefer(?:red|ably)?|recommended|try|alternative(?:ly)?|fallback|otherwise|default)\b",
    "purpose": r"(?<=§) to (?:see|check|find|get|list|show|identify|determine|understand|verify|confirm|learn|view"
    r"|derive|know|catch|ensure|review|inspect|capture|detect|validate)\b.*"
    r"|\bso (?:that )?(?:the|you|it|they|we|I|users?)\b.*"
    r"|(?<=§) where § (?:is|=) .*"
    r"|(?<=agent) to find\b.*|\b(?:check|see|determine|verify|detect) (?:if|when|where)\b",
    "bans-list": r"^\W*(?:you )?(?:must |should )?(?:never|not|don't"
    r"|do not|avoid)(?: ever)?(?: do(?: th\w+)?)? ?[:—–-] ",
    "defines-a-word": r"^\w+ ?[:—–-] (?:what|why|how|who)\b",
    "verb-as-noun": r"^commits (?!the\b|all\b|it\b|and\b)|^push (?:results?|status|outcome|events?"
    r"|notifications?)\b|^commit (?:is|has|was|\w+s an?)\b"
    r"|^commit (?:timestamps?|dates?|times?|authors?|ids?|lists?|logs?|ranges?|titles?|styles?"
    r"|conventions?|signatures?|status|data|metadata|references?|links?|details|info\w*|order|boundar\w+|size"
    r"|scopes?)\b",
    "some-calls": r"\b(?:calls?|commands?|requests?|runs?) (?:that|which|where)\b",
    "on-trial": r"(?<!^)\bfirst\b|\bbefore\b",
    "narrowing-words": r"\b(?:except\w*|optional\w*|usually|typically|e g|example|such|like|during|skip\w*"
    r"|prefer\w*)\b",
    "or-else-why": r"^\W*otherwise (?:the|it|they|your|you will|you'll|you get) \w",
    "more-than-a-run": r"\b(?:only|banned|forbidden|blocks?|fail(?:s|ing|ures?)?|means|twice|once|one §|ahead of"
    r"|in front of|times|limit|stay away|alone|has to print|should §)\b",
    "has-two-readings": r"^\w+ §\W*$|^only \w+ing\b|^(?:not|no) \w+ing\b|^\w+ing\b.*\b(?:without|only|not)\b",
    "plainly-a-rule": r"\b(?:never|always|must|do not|don't)\b",
    "says-what-it-is": r"` (?:is|are) (?:auto-?)?(?:generated|vendored|managed|maintained)\b",
    "undoes": r"\b(?:down|off|out|back|up|away|and \w+) again\b",
    "with-contents": r"§,? (?:(?:opening|starting) )?(?:with|under) (?:the |an? )?(?:§|sections\b|header\b|yaml front)",
    "with-a-flag": r"\b(?:passing|giving it|carries|adding) §",
    "remedy-aside": r" \(if (?:it|this|that) (?:fails|errors),[^()]*\)",
    "general-rules": r"^\W*(?:(?:general|important|critical|hard|key|core|ground|git|safety|golden) )*"
    r"(?:rules?|guidelines|constraints|guardrails|requirements|conventions|safety|important|always)\W*$",
    "in-one-place": r"^(?:in|inside|within) (?:an? |the )?§",
    "names-an-act": r"commit|push|tests|agent|sections|headings|columns|mcp_|(?-i:[a-z][A-Z])",
    "either-way": r"\b(?:or|otherwise|else|prefer\w*|recommended|alternative\w*|fallback|default|try|e\.g|example)\b",
    "ends-in-means": r"(?::|→|->|\b(?:with|using|via)) §\W*$",
    "captioned": r"^§ ?[-–—]+ ?(?!then|and|also)[^,;.]+$",
    "mere-contrast": r"^\W*(?:look|search|grep|check|watch) for\b|\bprefer\w*\b|\(not §\) (?:is|are|shows?|gives?)\b",
    "reads-messages": r"^(?:strip|rewrite|translate|analy[sz]e) (?:\w+ )?commit (?:subjects|prefixes)\b"
    r"|^(?:group|categori[sz]e|classify|parse|sort|analy[sz]e) (?:\w+ )?commits\b"
    r"|\bbased on conventional\b",
    "release-notes": r"\b(?:changelog|release notes|(?:the|each) entry)\b",
    "roughly": r"(?:\b(?:about|around|roughly|approx\w*)\.? |~ ?)\d",
    "gloss": r"^(?:(?:which |it |this )?(?:runs|calls|wraps) |i\.e\.,? |same as |equivalent to |= ?)?§$",
    "sample-aside": r"\((?:e\.g\.?|for example),? ?(?:§|¶)[^()]{0,60}\)",
    "alternative": r"\b(?:or|either|one of|whichever|appropriate|depending|auto-?detect|choose|pick)\b| / |§/§",
    "again": r"\b(?:again|re-?run|once more|a final (?:check|run|pass))\b",
    "each": r"\b(?:each|every|per|individually|one at a time)\b",
    "after-each": r"\bafter (?:\w+ing )?(?:each|every)\b",
    "before": r"\b(?:before|prior to) ([^,;:()—]{2,80})",
    "after": r"\b(?:after|once) ([^,;:()—]{2,80})",
    "without": r"\b(?:without|before|until) (?:first |having )?([^,;:()—]{1,80})",
    "in-sequence": r"(?<!since )\bthen\b",
    "since-then": r"\b(?:since|until|by) then\b",
    "sets-terms": r"\b(?:beforehand|and nothing else|ahead of (?:every|each)|between § and|followed by|and only then"
    r"|having run"
    r"|(?:two|three|four|five|\d+) times|limit yourself|banned|(?:every|each) commit with|with § last"
    r"|without (?:modifying|changing|editing)|whose message|referencing the|once the user)\b|, but run § first"
    r"|^only (?:merge|push|commit)\b.*\bonce\b|\b(?:the only|prefix|only as) §",
    "sets-outcome": r"\b(?:a passing|has to pass|must pass) §|\b(?:completes?|finish(?:es)?) successfully\b"
    r"|\babort\b.{0,20} if it\b",
    "in-order": r"\bin (?:exactly )?(?:this |that )?(?:order|sequence)\b(?! to\b)",
    "span-list": r"§(?:(?:[\s,/、，→]|and|or|then|followed by|或者?|和|以?及|与|と|や|または|および|及び|・)+§)*",
    "compound": r"\bor\b",
    "negated": r"\b(?:no|not|never|without|unless|otherwise|else|except|absent|omitted|missing)\b|n't\b",
    # Other languages have no table, so their common negations at least keep a ban from being read as an order.
    "any-negation": r"\b(?:no|not|never|without|avoid|instead|nunca|jamais|pas|nicht|nie|niemals|keine?|non|mai|niet"
    r"|nooit"
    r"|evit\w+)\b|n't\b|não|не |нельзя|никогда|금지|마세요|말 것|않|không"
    r"|verboten|prohibid|proibid|interdit|vietato|[Зз]апрещ"
    r"|하지 마",
    "inner-negation": r"\b(?:never|do not|don't|must not|mustn't|should not|shouldn't|no need)\b",
    "lists-all": r"\b(?:these|following|both|all|files)\b",
    "glosses-the-rejected": r"(?:, not|\brather than|\binstead of) [\w' -]{1,40}\(§\)",
    "verb-then-no": r"^(make|add|write|run|create|use|ask|introduce) no (?!more\b|longer\b|fewer\b|less\b)"
    r"(?!.*\b(?:but|except|other than|besides|beyond|and|then)\b)",
    "prose-word": r"\b(?:is|are|the|should|must|that|when)\b",
}
