"""English cues, and the closed word classes that its grammar needs."""

from extractors.directives.cues.table import CODE, QUOTE, Cue, words

DETERMINERS = words("""
the a an all any each every your their its this that these those it them both one two three no only what which whether
how why everything anything nothing something yourself another our my him her me us exactly
""")
PARTICLES = words("""
to for with in into on onto from at by as up down out off back over through against via under across about around
before after until first again if when where using without immediately once directly
""")
FINITE = words("""
is are was were has have had does can cannot could may might will would must should isn't aren't doesn't don't won't
can't requires means needs happens exists contains depends fails works comes goes becomes takes makes gives lives wins
beats matters applies belongs provides includes allows helps ensures uses prevents creates supports remains stays
""")
OPENERS = words("""
please then now next first firstly second third finally lastly also always just simply immediately again still instead
otherwise else and but so or alternatively afterwards afterward additionally only even optionally ideally yes ok once
actually really later meanwhile important critical mandatory
""")
NOT_VERBS = (
    DETERMINERS
    | PARTICLES
    | FINITE
    | OPENERS
    | words("""
i you we they he she there here not of nor than while since because although though unless whenever wherever whatever
given within between during among beyond above below like unlike per such half quite rather most many some more less
often sometimes usually today maybe perhaps either neither who whose whom did am been being toward towards upon inside
outside behind near despite except almost too very well worth whichever never thus hence therefore however yet
""")
)
VERB_PREFIXES = words("re auto double cross pre self spot sanity force dry un de co hard smoke stress fact deep bulk")
TAKES_CLAUSE = words("ensure verify confirm check make assume assert validate say explain prove remember suggest warn")

CODE_WORK = r"^(?:\w+ ){1,4}(?:tests?|code|scripts?|functions?|implementation)\b|^return to\b"
NOT_A_TASK = words("working getting guiding operating existing following coding naming missing supporting underlying")
MAIN_WORKFLOW = r"^(?:the|execution|main|core|standard|default|basic|overall|general|required|typical|git|development) "
STAGE = r"(?:build|test|lint|format|type-? ?check|verify|commit|push|deploy)\W*$"
SUCCESS = r"^if (?:(?:it|they|all)(?: is| are)? )?(?:green|clean|pass(?:es)?|succeeds?|successful)$"
ONLY_SAYS_HOW = (
    r"(?:follow(?! (?:it|them)\b)|include|limit|mention|reference|use the template)\b[^,:;]*"
    r" if (?:there is one|it exists|provided|any)"
)
REMEDY = r"if (?:it|this|that) (?:fails|errors),"
FILLERS = words("a an the you your always must should please ever be sure make to")

REPLACEMENT = r", (?:but |and )?(?=(?:instead|just|only|rather)\b|(?:use|ask|prefer|run|call)\b(?!.{0,80}\bor\b))"
NOT_A_BAN = r"(?:do not|don't|never) (?:forget|hesitate|neglect|fail to|be afraid)\b"
ASKS_WHETHER = (
    r"\b(?:check|checks|see|determine|verify|ask|decide|test|know|detect|identify|confirm|assess|evaluate|note|explain"
    r"|find out|ask (?:the )?user|ask them)\** (?:if|when)$"
)
NEGATIVE_OPENING = (
    r"(?:do not|don't|dont|never|avoid|refrain from|resist|under no circumstances?|no need to|must not|must never"
    r"|stop (?!(?:and|if|when|here|at|after|before|immediately|the)\b)(?=\w+ing\b(?! immediately)))\b"
)
NEGATIVE_MODAL = (
    r"\b(?:(?:must|should|shall|may)(?: also| still)? (?:not|never)|mustn't|shouldn't|you (?:cannot|can't|can not"
    r"|never)|(?:is|are) (?:strictly |absolutely )?(?:forbidden|prohibited|banned|disallowed|off.limits|(?:not"
    r"|never) (?:allowed|permitted|acceptable)))\b|^(?:forbidden|prohibited|not allowed)\b"
    r"|^this (?:skill|command) (?:does not|doesn't|never) (?=commit|push|merge|modify|edit|write|change|fix"
    rf"|runs {CODE})|^{CODE} (?:is (?:strictly )?read-only|(?:stays|remains) untouched)$|, so (?:do not|don't|never)\b"
)
MODAL = (
    r"\b(?:must|shall|should|ought to|(?:you|we)(?:'ll| will)? (?:need|have) to|(?:needs?|has|have) to be|(?:is"
    r"|are) (?:always |strictly |only )?(?:required|mandatory|compulsory|expected to|permitted|allowed)|(?:is"
    r"|are) to be|may only|can only be|your (?:job|task|goal|role|mission|responsibility) is to|it(?: is"
    r"|'s) (?:important|essential|critical|crucial|vital|necessary) (?:to|that)|(?:claude|copilot|codex|the agent"
    r"|the assistant|you) will(?! (?:see|get|find|receive|be|have|notice)))\b|^(?:allowed|required|mandatory"
    r"|max(?:imum)?|min(?:imum)?|at (?:most|least)|exactly|only (?:one|a single)) |^one [\w -]{1,30} (?:per"
    r"|at a time)\b|\bis not optional$|^the (?:work|task|job) is not (?:done|complete|finished) until\b"
    rf"|\bha(?:s|ve) to pass\b|^{CODE} (?:is a prerequisite (?:for|of) {CODE}|is capped at"
    rf"|requires (?:the |explicit )?(?:user's|user|approval|confirmation))|^the \w+ goes (?:in|to|under) {CODE}$"
)
# One of these is in every match of the three modal patterns, so most statements need none of those searches.
MODAL_HINTS = words("""
must mustn shall should shouldn may ought cannot can never forbidden prohibited banned disallowed limits allowed
permitted acceptable to required mandatory compulsory that will max maximum min minimum at exactly one single
recommended preferred encouraged does doesn
only untouched so optional until prerequisite capped requires goes
""")
ADVICE = (
    r"\b(?:you may(?! (?:see|get|find|notice|encounter|have|be))|(?:is|are) (?:recommended|preferred|encouraged))\b"
)
NO_OBLIGATION = (
    r"\b(?:you should (?:now )?(?:see|get|have|receive|be able)|should (?:now |then )?(?:be able|work|take about)"
    r"|(?:skill|command) (?:should|must) be (?:used|invoked|triggered|activated)"
    r"|(?:use|invoke|activate|trigger|load|apply) (?:this|the) skill|use (?:this )?(?:when"
    r"|whenever|for any)\b|^note that|^no need|^let's|^let me|^see (?:also|above|below)|^think of|^imagine"
    r"|^remember that|^good luck|^enjoy|^(?:learn|read) more|^do (?:you|we|i|they)\b)"
)
INDIRECT_QUESTION = r"\b(?:what|how|why|which) (?:\w+ ){1,3}should"
FRONTED = (
    r"(?:if|when|whenever|unless|once|after|before|while|until|for|to|in|on|at|during|upon|with|without|from|as|where"
    r"|wherever|by|based|given|depending|using|within|inside|across|per|assuming|provided|regardless|rather than"
    r"|instead of|only|even|because|since|should|prior|throughout|every time|each time|any time|anytime|except)\b"
)
# The main verb after an opening clause whose comma was left out.
UNMARKED_ORDER = (
    r"^(?:before|after|if"
    r"|when) \S++ \S++.*?(?<! you)(?<! to)(?<! we)(?<!user)(?<! the)(?<! a)(?<! not)(?<!n't)(?<! or)(?<! and)"
    r"(?<! ) ++(?=(?:ask|run|use|stop|check|read|tell|confirm) (?:the|a|an|for|and|\ue000)(?!\w))"
)
REPORTED_ONLY = r"\b(?:that|which|who|whether|what|if|when|where|because|how|why)\b[^,;:]*$"

_IF = r"(?:only |even |but |and |except )?(?:if|when|whenever|unless|wherever|in case|in the event|assuming|provided)\b"
_STACKS = r"python|typescript|javascript|node(?:\.js)?|rust|go|java|ruby|php|c#|\.net|swift|kotlin|npm|yarn|pnpm|docker"
_PLATFORMS = r"windows|macos|mac|linux|unix|wsl|powershell|ubuntu|debian|ios|android"

CUES = {
    Cue.EXAMPLE: (
        r"^(?:\w+[ -]){0,2}(?:examples?|samples?|demos?|walkthroughs?)\b(?! (?:rules|requirements))|^e\.g"
        r"|^for (?:example|instance)|^(?!.* and ).*\bexamples?$|^(?:case stud|user$|user says|assistant$|real.world"
        r"|in action|illustration)"
    ),
    Cue.BACKGROUND: (
        r"^(?:when (?:not )?to (?:use|apply|activate|invoke|trigger)|(?:do not |don't )?use (?:this skill |this "
        r"|it )?when|(?:do not |don't )?use this skill|use cases?|triggers?\b|trigger (?:phrases|conditions)|activation"
        r"|why\b|rationale|reason$|background|motivation|benefits?|advantages|pros$|cons$|features|key features"
        r"|(?:core |key )?capabilities|about\b|related\b|see also|further reading|(?:additional |external "
        r"|other )?resources$|links$|sources$|table of contents|contents$|changelog|version history|licen[cs]e|credits"
        r"|authors?$|acknowledge?ment|glossary|keywords|terminology|contributing|support$|what(?:'s| is| are"
        r"| you get)\b"
        r"|who\b|architecture$|called by|pairs (?:well )?with|integrations?$|(?:root )?causes?$|symptoms?$|impact$"
        r"|best for|good for|ideal for|not for|perfect for|purpose$|goal$|objective$|description$|placeholders?$"
        r"|expected (?:behaviou?r|outcome)$)"
        r"|^(?:\w+ )?(?:concepts|fundamentals|types|metrics)$|^[\w./-]+\.(?:py|sh|js|ts)$"
    ),
    Cue.DESCRIBES: (
        r"^(?:what (?:it|this|the) (?:\w+ )?(?:does|provides|checks)|how (?:it|this) works$)|^(?:this|it|the|these|they"
        r"|"
        rf"{CODE})(?: [\w{CODE}-]+){{0,3}} (?:will|would|can|does|provides?|supports?|handles?|performs?|covers?|helps?"
        r"|enables?|automatically|checks|creates|generates|outputs|returns|offers|lets|allows|contains|includes|runs)\b"
        r"|^(?:it|this|the (?:script|tool|command|hook|cli)|this (?:script|tool|command|skill|hook))$|\b(?:users?"
        r"|you) can\b|^(?:use|invoke|activate|trigger) (?:this|the) skill|\bskill (?:should be used|activates|is used"
        r"|applies)|\b(?:might|may|could|will) (?:say|ask|see)\b|\bhelps? you\b"
    ),
    Cue.BAN: (
        r"(?:^|\b(?:you|must|should|will|to|and) )(?:never|do not|don't|don'ts|donts|must not|should not|not|avoid"
        r"|must never)(?: do| ever| use| include| say| write)?(?: (?:this|these|any of these|the following"
        r"|any of the following))?$|^(?:strictly |absolutely )?(?:forbidden|prohibited|banned|disallowed|not allowed"
        r"|prohibitions?)\b|^what not to|^(?:things|what|patterns) to avoid|^(?:skip|exclude|out of scope|non.goals)$"
        r"|\bto avoid$"
    ),
    Cue.PITFALL: r"\b(?:red flags?|anti.?patterns?|pitfalls?|mistakes?|bad practices|warning signs|failure modes)\b",
    Cue.BAD: r"^(?:bad|wrong|incorrect|poor|weak|broken|instead of|not this|before$)|\((?:bad|wrong)\)|\bbad examples?",
    Cue.GOOD: r"^(?:good(?: \w+)?|right|correct|better|best|strong|after)$",
    Cue.BRANCH: (
        rf"^{_IF}(?! to\b| (?:this skill is )?(?:invoked|called|triggered|activated|done|finished)$)"
        r"|\((?:(?:run )?for|preferred|(?:[^)]{0,300} )?(?:when|only|on request))\b"
        r"|(?<!check )(?<!see )(?<!verify )(?<!determine )\bif\b|\b(?:unless|only when)\b|^(?:exceptions?|alternatives?"
        r"|preferred)\b|^(?:option|approach|method|path|route|case|scenario|variant|alternative|strategy|track|recipe"
        r"|pattern|workflow|flow|tier|level|size) (?:[a-z]|\d+)\b|\b(?:modes?|fallbacks?|fall back"
        r"|alternatively|otherwise"
        r"|troubleshoot\w*|error (?:handling|recovery)|handling (?:errors|failures)|(?:common|known) (?:issues|problems"
        r"|errors)|edge cases?|special cases?|recovery|roll ?back|on (?:request|demand|pause|abort|failure"
        r"|error|success)"
        r"|(?<!verify it )(?<!sure it )(?<!confirm it )fails(?= on| with|$)|returns \d{3}|conditional"
        r"|when (?:needed|necessary|applicable|required)"
        r"|escalation|faq|as needed|first.time|one.time|advanced|legacy|emergency|variations?|scenarios|installation"
        rf"|{_PLATFORMS})\b|^for (?!each|every|all|example|instance)|^(?:using|via|with|without|from|on) |^(?:or"
        rf"|else)\b"
        r"|^(?:\w+ ){1,2}(?:failure|regression)$"
        r"|\b(?<!^read-)only(?:$| for\b)|^(?:problem|issue|error|solution|fix|workaround)s?$|^(?:yes|no)$|\?$"
        r"|^handling |^after (?:\w+ )?(?:approval|confirmation)$"
        r"|^install$|^--\w"
    ),
    Cue.STACK: rf"^(?:{_STACKS})(?: ?[/,(] ?(?:{_STACKS})\)?)*(?: projects?)?$",
    Cue.DECIDES: r"^(?:choose|select|pick|detect|determine|decide|identify|resolve|parse)\b[^(]*$"
    r"|^check (?:for|the) (?!.*\b(?:if|when|unless|only|modes?)\b)[^(]*$",
    Cue.CHOICE: (
        r"\b(?:one of|either|any of these|(?:choose|pick|select) (?:one|from|between|the (?:right|appropriate|best))"
        r"|depending on|based on (?:the )?(?:\w+ ){0,2}(?:type|choice|mode|answer|selection|input|request|argument)s?"
        r"|whichever|as appropriate|(?:priority|preference) order|order of (?:priority|preference)|decision tree"
        r"|routing|branch on)\b|^options?$"
    ),
    Cue.CATALOGUE: (
        r"\b(?:quick ref\w*|cheat ?sheet|(?:command|api|cli|tool|syntax|script) reference|(?:common|available|useful"
        r"|basic|key|core|essential|other|supported|helper|cli) (?:commands|tasks|operations|patterns|scripts|tools"
        r"|workflows|usage|options|queries|actions|recipes)|recipes|snippets|cookbook|quick ?start|getting started)\b"
        r"|^(?:usage|commands|subcommands|scripts|tools|operations|options|flags|parameters|arguments|api|endpoints"
        r"|configuration|patterns|references?|reference files|how to use)$|\bpatterns$"
    ),
    Cue.PROCEDURE: (
        r"\b(?:workflow|process|procedure|steps?|instructions|runbook|protocol|playbook|phases?|execution|your task"
        r"|task$|algorithm|pre-?flight|methodology|what to do|how to)\b"
    ),
    Cue.RULES: (
        r"\b(?:rules?|constraints?|guidelines?|guardrails?|principles?|requirements|polic(?:y|ies)|conventions?"
        r"|standards|best practices|safety|laws?|boundaries|invariants|non.negotiables?|hard.gate|musts?|remember"
        r"|reminders?)\b"
    ),
    Cue.FORMAT: (
        r"\b(?:output|format|template|report|deliverables?|response|(?<!directory )(?<!file )(?<!project )structure$"
        r"|footers?|subject|commit messages?|schema|reply)\b"
    ),
    Cue.CHECKLIST: (
        r"\b(?:checklist|definition of done|done when|(?:success|exit|acceptance) criteria|quality gates?|self.check)"
    ),
    Cue.RECAP: (
        r"^(?:remember|recap|summary|reminders?|key (?:takeaways|points)|tl;dr|in short|the bottom line|quick ref)"
    ),
    Cue.OPTIONAL: r"\b(?:optional(?:ly)?|tips?|suggest(?:ed|ions)|recommended|nice to have|bonus|hints?|consider)\b",
    Cue.EMPHASIS: (
        r"^(?:very )?(?:important|critical|note|notes|warning|caution|attention|nb|n\.b\.|remember|reminder|key)$"
    ),
    Cue.DEMAND: (
        r"(?:\b(?:must|should|shall|always|need to|have to|make sure(?: to| that| you)?|be sure to)|^(?:do|do's|dos"
        r"|must do|required|mandatory|rule|instead|required \w[\w-]*))(?: always| do| first)?$"
    ),
    Cue.STEP_NUMBER: (
        r"^(?:(?:step|phase|stage|task|part|pass|round) ?(\d{1,3})(?:\.(\d{1,3}))?"
        r"|(\d{1,3})(?:\.(\d{1,3}))?[a-z]?[.):、 ])"
    ),
    Cue.TIMING: r"\balways run\b"
    r"|^(?:before|after|first|finally|final step|always|at the (?:start|end)|for each|verif\w+$)\b",
    Cue.CIRCUMSTANCE: (
        r"\b(?:fail\w*|errors?|missing|not|found|exists?|empty|unclear|ambiguous|conflicts?|timeouts?|unavailable|dirty"
        r"|new|existing|small|large|simple|complex|single|multiple|projects?|repos?|python|node(?:\.js)?|rust|go|java"
        r"|ruby|typescript|javascript|minor|major|high|medium|low|approved|rejected|success|pass(?:es|ed)?)\b"
    ),
    Cue.GENERAL: r"^(?:this|these|that|those|it|each|every|all|there|no need|you are|we)\b",
    Cue.REGARDLESS: r"^(?:always|never|finally|either way|in (?:all|any|both|either) cases?|regardless)\b",
    Cue.FOLLOW_UP: r"^if (?:yes|no|so|not|it|they|that|this|still|declined|confirmed|approved)\b",
    Cue.SPECIFIES: r"\((?:required|mandatory|max|min|at (?:most|least)|under|up to|≤|<)",
    Cue.NAMES_BANS: r"^(?!.*\binstead\b).*\b(?:these|following|below|blocks?|blocked|rejects?)\b",
    Cue.DESTINATION: r"^(?:location|(?:output |file )?path|file ?name|output(?: file)?)$",
    Cue.SEQUENCE: (
        r"^(?:for (?:each|every|all)|then|next|first|finally|before|after|commands?\b|and\b|step \d|\w+tion$|script$"
        r"|checks?$)"
    ),
    Cue.RULES_TITLE: r"^(?:rules|steps?|instructions|workflow|examples?)$",
    Cue.CASE_COLUMN: (
        r"^(?:when|if|condition|situation|scenario|case|trigger|symptom|mode|required\?|optional|applies)\b"
    ),
    Cue.ACTION_COLUMN: (
        r"\b(?:actions?|do|what to do|fix|solution|resolution|remedy|response|handling|behaviou?r|rules?|requires"
        r"|requirement|then|instead|next step|steps?|recovery|instructions?|guidance|check|read|load|strategy"
        r"|approach)\b"
    ),
    Cue.EXCUSE_COLUMN: r"\b(?:excuses?|rationali[sz]ations?|thought|myth|reality|temptation)\b",
    Cue.OPENING_CONDITION: (
        rf"^(?:{_IF}|should (?:you|the|it|a|any)\b|where\b|for (?!each|every|all|example|instance|this|now|more"
        rf"|the (?:rest|full))"
        r"|to (?!do (?:this|so)|begin|start,|finish)|on (?!each|every|completion)|in (?:\S+ ){0,3}(?:mode|cases?"
        r"|projects?|repos?|environments?)\b|(?:in|on) (?:claude code|codex|gemini cli|opencode|copilot(?: cli)?)[,:]"
        r"|upon (?:failure|error|request|approval)|depending on|with(?:out)? |while "
        r"|once (?:the user|approved|confirmed)|after (?:the user|user|approval|confirmation|a fail)|as needed"
        r"|otherwise|else\b|failing that)"
    ),
    Cue.CONDITION: (
        r"\b(?:only |even |except )?(?:if|when|whenever|unless|wherever|in case|as long as|provided that)\b|\bexcept\b"
        r"|\b(?:where|as) (?:needed|necessary|appropriate|applicable|possible|relevant|required|available)\b"
        r"|\bon (?:request|failure|error|demand)\b|\bonly (?:for|on|in|after|once(?= \w)|where)\b|\botherwise\b"
        r"|\bdepending on\b|\bwithout (?:\S+ ){0,3}(?:consent|permission|approval|confirmation|asking|request"
        r"|instruction|being asked)\b"
    ),
    Cue.OTHERWISE: r"^(?:otherwise|else|if not|failing that)\b",
    Cue.ALTERNATIVE: r"^(?:or|alternatively|as an alternative|you can also)\b|^alternative(?: \(|:|$)",
    Cue.ON_LOAD: (
        r"^(?:(?:when|whenever|once) (?:(?:(?:this|the) (?:\w+ )?(?:skill|command|agent|workflow) is|you are|you're) )"
        r"(?:invoked|called|triggered|activated|run|used|executed|loaded)|when invoked|(?:on"
        r"|upon) (?:invocation|activation)"
        r"|when (?:the )?user (?:invokes|runs|calls|triggers|uses) this (?:skill|command)|in all cases)$"
    ),
    Cue.GATE: (
        r"(?<!not )(?<!n't )(?<!never )\bskip (?:this|these|the (?:rest|following|remaining)|(?:all|any) (?:of these "
        r"|the )?steps|steps? (?:that|which))\b(?! skill)|\bthis (?:step|section|phase|part) (?:is (?:optional|only)"
        r"|(?:only )?(?:applies|runs)|can be skipped)|\bonly (?:use|do|run|perform|apply) (?:this|these)\b|\b(?:use|do"
        r"|run|perform) (?:this|these)(?! skill| command)(?: \w+)? (?:only|if|when)\b"
        r"|\bsteps (?:below )?are optional|\bmay skip\b"
        r"|\bcan skip\b|^(?:only (?:if|when|for)|applies (?:only|when|if)|skip (?:if|when))\b"
    ),
    Cue.SOFT: (
        r"(?:^|[,:;] |\b(?:should|always|also|then|and) )(?:prefer|consider|try to|aim (?:to|for)|favou?r|feel free"
        r"|strive)\b|\b(?:optionally|ideally|preferably|you may|you might|(?:if|when|where|whenever) (?:possible"
        r"|practical|feasible)|generally|typically|usually|by default|(?:is|are) (?:recommended|preferred"
        r"|encouraged))\b|\((?:optional|recommended)|^optional\b|^default to\b|^(?:see|refer to)\b"
    ),
    Cue.POINTS_AHEAD: (
        r"\b(?:following|below|as follows|like (?:this|so)|these \w+|this (?:\w+ )?(?:format|template|structure|command"
        r"|shape))\b"
    ),
    Cue.ILLUSTRATES: (
        r"\b(?:for example|for instance|e\.g|examples?|such as|something like|like|might look)\W*$|\bexample\b"
    ),
    Cue.AWAITS_CASES: r"\b(?:when|if|whenever|unless|before|after|until)(?: you)?$|\b(?:if|when) (?:any|all|one) of\b",
    Cue.ONLY_INTRODUCES: (
        r"(?:^|, )(?:please )?(?:follow|do|perform|complete|execute|use|apply|run|work through) (?:these|the following"
        r"|this|the)(?: \w+)? (?:steps|process|workflow|procedure|guidelines|rules|phases|principles)(?: below)?$"
        r"|^do the following$|\bis to$"
    ),
    Cue.OFFERS: r"\b(?:options|choices|questions|menu)$|^(?:ask|offer|tell|say|announce)\b"
    r"|\bask\b.*\b(?:whether(?: to)?|(?:want|like|prefer)s? to|to (?:choose|pick)(?: between| from| one)?)$",
    Cue.TURN: (
        r",? (?:and|but) (?=(?:never|do not|don't|avoid)\b)|, (?=(?:never|do not|don't|always)\b)|,? but (?=always\b)"
        r"|, (?:and |but )?(?=(?:if|otherwise|else) )"
    ),
    Cue.FOR_HUMAN: (
        r"\b(?:ask|tell|prompt) (?:claude|copilot|codex|me|the (?:ai|assistant))\b|\b(?:star|fork) (?:this|the) repo"
        r"|\b(?:contact|email|follow|join) (?:us|our)\b|\brestart (?:claude|your (?:terminal|editor|ide))|^just (?:say"
        r"|ask)\b"
    ),
    Cue.FABRICATION: (
        r"\b(?:fabricat\w+|invent(?:s|ed|ing)?|hallucinat\w+|guess\w*|(?:make|made|making)[ -]up (?!for)|speculat\w+"
        r"|from memory|pretend\w*|fake|unverified|without (?:\w+ ){0,2}(?:evidence|verif\w+|proof))\b|\b(?:not|never|no"
        r"|don't|cannot|before|without)\b.{0,30}\b(?:claim\w*|assum\w+)\b"
    ),
    Cue.LIMIT: (
        r"\b(?:at most|no more than|max(?:imum)?|limit(?:ed)? (?:\w+ ){0,3}to|only (?:permitted|allowed)|read.only)\b"
        r"|^only\b"
    ),
    Cue.READ: r"\b(?:read|re-read|load|consult|see|refer to|review|open|study|follow|look at|check)\b",
    Cue.USE: (
        r"\b(?:run|re-?run|running|execute|invoke|call|use|using|launch|spawn|dispatch|delegate|via|with|start|install"
        r"|trigger|pass)\b"
    ),
    Cue.MEANS: (
        r"\b(?:sub-?agents?|sub-?skills?|mcp|(?:\w+|"
        + CODE
        + r") (?:tool|skill|agent|script|cli)s?|askuserquestion|todowrite"
        r"|webfetch|websearch|task(?:create|update|list|get)"
        r"|(?:enter|exit)planmode)\b|\b[a-z][\w-]{1,60}:[a-z][\w-]+|(?:^"
        r"| )/[a-z][\w:-]+(?: |$)"
    ),
    Cue.PRODUCE: (
        r"^(?:output|report|return|respond|reply|announce|say|tell|print|display|show|present|summari[sz]e|format|write"
        r"|save|include|name|title|label|emit|produce|provide|list|state|explain|describe|document|cite|quote|mention"
        r"|note|end|begin|prefix|wrap|structure|draft|generate|render|deliver|inform|give|append|capitalize|phrase"
        r"|compose|omit)$"
    ),
    Cue.FORM: (
        r"\b(?:format|template|headings?|sections?|bullets?|markdown|json|table|characters|chars|words|sentences?"
        r"|subject|title|tense|mood|tone|emojis?|concise|summary|report|output|response|message|filename|footer"
        r"|paragraphs?|wording"
        rf"|lowercase|kebab.case|plain (?:english|language))\b|^{QUOTE}"
    ),
}
