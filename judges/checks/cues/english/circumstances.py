"""English cues for when a rule applies: the conditions and the leeway in a skill."""

from judges.checks.cues.english.parts import FAILS

CUES = {
    "for-a-while": r"\b(?:while|during|until|yet|for now|at this (?:point|stage)|in this (?:step|phase))\b",
    "overridable": r"\b(?:overrides?|takes? precedence|by default|this default|or (?:a )?user-specified)\b",
    "exception": r"^\W*(?:unless|except|without|until|only (?:if|when|after|with))\b",
    "if-possible": r"^\W*(?:(?:if|when|where|as) (?:it |they |one )?(?:is |are )?(?:exists?|present|available"
    r"|possible|needed"
    r"|required|necessary|applicable|appropriate|any)|when (?:given|invoked with) an? [\w ]{1,20})\W*$",
    "or-else": r"^\W*(?:otherwise|else|if not)\W+(?:stop|abort|exit|halt|warn|tell|ask|confirm|report)\b",
    "opens-branch": r"^\W*(?:\w[.)] )?(?:if|when|once|case|option|path)\b|\((?:if|when|only)\b|^\W*[A-D] [-–—] ",
    "changes-made": r"(?:^\W*|\()if (?:any )?(?:code |file )?(?:changes|fixes|edits) (?:were|was"
    r"|have been) (?:made|applied)\W*$"
    r"|^\W*if you (?:made|changed) (?:any)?(?: ?code)? ?(?:changes|thing|files)?\W*$",
    "path-mentioned": r"^an? (?:path|file) (?:in|under) (§) (?:is|was) (?:mentioned|given|provided|named)$",
    "bare-conflict": r"^(?:there (?:are|is) )?(?:an? |any )?(?:merge |rebase )?conflicts?(?: (?:are |is )?\w+)?$",
    "mending": r",? and (?:fix|address|resolve) (?:any|all) \w+",
    "names-means": r"^\W*(?:use|prefer|see|refer|follow|try|keep)\b(?!.*\b(?:AskUserQuestion|TodoWrite|tool)\b)",
    "skips": r"^\W*(?:skip|omit|ignore)\b",
    "optional-step": r"^consider\b|\(optional\)$",
    "opening-heading": r"^\W*(?:getting started|quick ?start)\W*$",
    "step-heading": r"^\W*(?:step|phase|stage)s? ?\d",
    "procedure-heading": r"\b(?:workflow|steps?|process|procedure|instructions|checklist|flow|protocol|execution)\b",
    "general-heading": r"\b(?:start(?:ed)?|usage|overview|basics?|workflow|steps?|instructions|context|mode|rules"
    r"|references?)\b",
    "variant-heading": r"\b(?:options?|paths?|modes?|methods?|approach(?:es)?|cases?|patterns?|examples?|scenarios?"
    r"|levels?"
    r"|^available|capabilities$|^(?:sub)?command(?=: )|(?<=\()default(?=\))|(?<=\(`/)[\w-]+ \w+"
    r"|alternatives?|variants?|recipes?|tips|^notes$|gotchas|reference|troubleshooting|common|advanced|setup"
    r"|installation|optional"
    r"|manual|next (?:steps|phase)|agent$|(?<=\w )strategy$|allowed|permitted|integrations?$|typical"
    r"|sub-?agent (?:brief|prompt)|conflicts?"
    r"|what happens|classif\w+)\b",
    "variant-step": r"\b(?:option(?:s|al)?|alternatives?|examples?|tips|troubleshooting|advanced|manual"
    r"|installation|^\W*[\d.]+ install$|based on (?:the )?(?:selection|choice|mode|type)|by (?:status|type)"
    r"|your terminal)\b",
    "trouble-label": r"\b(?:gotchas?|caveats?|quirks?|culprits|troubleshooting|(?:known|common) (?:issues|problems))\b",
    "not-for-every-run": r"\b(?:do|run|perform) (?:what(?:ever)?|whichever\b.{0,20}) (?:the user|was"
    r"|is) (?:ask|request)"
    r"|^\W*(?:recommend|suggest) (?:these|the following)\b"
    r"|\b(?:pick|choose) (?:one|from)\b|\bwalk (?:them |the user )?through\b|^\W*(?:based"
    r"|depending) on (?:the |your )?(?:findings|results?)\b"
    r"|\w{3}s (?:that|which)\W*$|^\W*(?:report|next steps)\W*$|\b(?:e\.g\.|like|such as)\W*$"
    r"|\b(?:tell|instruct|remind|advise) (?:the user|them)(?: to)?\W*$|\busers? (?:should"
    r"|can|must)\W*$",
    "qualifies": r"\b(?:if|when|whenever|unless|may|might|conditional(?:ly)?|optional(?:ly)?|sometimes)\b",
    "particular-case": r"\b(?:each|for an?|instead|too|even|manually|after(?! all| the| you))\b",
    "briefs-agent": r"\byou are an? |\b(?:sub-?)?agent(?:'s)? prompt\b|^\W*prompt:"
    r"|\b(?:sub-?)?agents? (?:should|must|will):",
    "per-item": r"\b(?:for (?:each|every|all(?= \w+s (?:marked|that|which|with|where"
    r"|found)\b))(?! of (?:these|the following) (?:items|steps))|per"
    r"|after all)\b",
    "later-event": r"\b(?:after|once|when (?:it|the \w+) (?:finishes|completes|is done))\b",
    "approval-word": r"\b(?:approv(?:e|al)|confirmation|sign-off|go-ahead|to confirm\W*$|with the user)",
    "restricts": r"\bonly (?:if|when|where|after|for|with)\b|^\W*only ask\b",
    "must-run": r"^\W*?§ must (?:succeed|pass|be clean)|^track\b",
    "final-label": r"^\W*(?:final(?:ly)?|then|location|output|path)\b",
    "commands": r"^(?:(?:create|stage and create) .{0,20}commit|run|execute|read|invoke|dispatch|spawn"
    r"|delegate to|save|write"
    r"|commit|push|end|finish|produce|output)\b",
    "condition-word": r"^\W*?(?:only )?(?:if|when|whenever|in case|once|after|before|while|for|on"
    r"|upon)\b ?(?:you(?:'re| are)? )?",
    "flag-given": r"^[\w ]{1,30}\(§\)\W*$"
    r"|\b(?:pass(?:ed|es)?|given|provided|specified|set|used|present|supplied|mode|flag|includes?"
    r"|contains?)\b",
    "no-arguments": r"\bno (?:\w+ ){0,2}(?:arguments?|args|path|input|parameters?|file|url|number|name"
    r"|id)s? (?:is |are |was "
    r"|were )?"
    r"(?:provided|given|specified|supplied|passed)|\bwithout (?:any )?(?:arguments|parameters)|(?:\barguments?"
    r"|^§) (?:is|are) (?:empty|blank)",
    "fails": rf"\b{FAILS}\b|\b(?:does|did)(?: not|n't) work\b",
    "bare-failure": r"^(?:it|this|that|they|any|anything|something|the|a|an|any of these|there (?:are|is)|commands?"
    r"|steps?"
    rf"|checks?|scripts?|fix|fixes|\d\+?|occurs?|still|{FAILS}|(?:does|did)(?: not|n't) work|\W)+$",
    "how-to-code": r"\b(?:handling|fail fast|user reports)\b",
    "no-special-mode": r"^(?:enter|exit|enable|use|check|switch|interactive|default|normal|standard|main|full|manual)$",
    "user-exception": r"\b(?:user|explicit\w*)\b.{0,30}\b(?:ask|request|instruct|approv|confirm|say|tell|permission)"
    r"|\b(?:asked|requested|instructed|told)\b",
    "conflict": r"\b(?:merge |rebase )conflicts?\b|\bconflicts? (?:occurs?|arises?|appears?|(?:are"
    r"|is) (?:detected|found))",
    "replying": r"\b(?:reply|replying|respond|responding|posting)\b.{0,40}\b(?:github|gitlab|pr|pull request)\b",
    "missing-program": r"(§|\b[a-z][\w-]{0,60})(?: cli| command| binary)? (?:is not|isn't|not) (?:installed|on (?:the "
    r"|your )?path"
    r"|found in path)|(§)(?: cli| command)? (?:is (?:not available|unavailable|missing|not found)|isn't available)",
    "clean-tree": r"\bnothing to commit\b|\b(?:tree|directory) is clean\b|\bclean working (?:tree|directory)\b"
    r"|\bno (?:uncommitted |local )?(?:changes|work)(?: (?:exist|to commit|are found|found|detected))?\W*$"
    r"|\bno staged, \w+",
    "dirty-tree": r"^(?:there (?:are|is) )?(?:any )?(?:uncommitted|unstaged|local) (?:changes|work)(?: exists?)?$"
    r"|^(?:the )?(?:working )?(?:tree|directory) is (?:dirty|not clean)$",
    "with-arguments": r"^(?:an? |the |any )?(?:\w+ ){0,2}(?:arguments?|parameters?|number|id|url|path|version) "
    r"(?:is |are |was |were )?(?:provided|given|passed|supplied)$|^(?:the )?user (?:passed|provided|gave) an? "
    r"(?:\w+ )?argument$|^\W*(?:is|was) (?:non-empty|not empty|provided)$",
    "red-checks": r"^(?:the |any )?ci(?: checks?)? (?:fails?|failed|is (?:red|failing)|are failing)$",
    "detached-head": r"\bdetached head\b|\bhead is detached\b|\bcurrent branch\b.{0,30}\bis empty\b",
    "default-branch": r"\b(?:on|branch\b.{0,30}\bis) (?:the )?(?:§|main|master|default branch)",
    "bare-default-branch": r"^(?:(?:currently |still )?on|(?:the )?(?:current )?branch is) (?:(?:the|main"
    r"|master|default"
    r"|branch|or)\b[ ,/]*)+$",
    "in-harness": r"^(?:(?:running |you are |you're )?(?:in|on|inside|using) )?(claude code|codex|gemini"
    r"|opencode|copilot)(?: cli)?$",
    "bare-no-arguments": r"^no (?:\w+ ){1,3}(?:is |are |was |were )?(?:provided|given|specified|supplied|passed)$",
    "nothing-found": r"\b(?:no|zero) (?:[\w-]+ ){1,3}?(?:(?:is|are|was|were) )?(?:found|exists?|returned)\b"
    r"|\bthere (?:are|is) (?:no|zero)\b",
    "error-heading": r"\b(?:errors?|troubleshoot\w*|failures?|common (?:issues|problems))\b",
    "prints": r"\b(?:returns?|prints?|says|reports?|outputs?|see|get|with|error):? (?:an? |the )?(?:error "
    r"|message )?(?:§|¶)",
    "stops": r"\b(?:stop|exit|abort|halt|bail)\b"
    r"|\b(?:approval|wait for (?:the )?user|confirmation)\b",
    "user-reacts": r"\b(?:user|they|partner|human)(?: has| have)? (?:\w+ly )?(?:agrees?|accepts?|approves?|declines?"
    r"|rejects?"
    r"|refuses?|disagrees?|corrects?|cancels?|confirms?|responds?|replies|answers?|selects?|selected|chooses?|chose"
    r"|picks?"
    r"|says (?:yes|no)|requests? changes|(?:gives?|provides?) (?:any )?feedback)\b|\b(?:chosen|is selected)\W*$",
    "yes-or-no": r"^(?:yes|no)$",
    "fix-failed": r"\bfix(?:es)?\b",
    "branch-label": r"^\W*(?:if )?(?:option|path|route|choice) ?\w\b",
    "open-ended": r"\b(?:e\.g|such as|like|etc|available|installed|exists?|present|supports?|claude|codex|gemini"
    r"|copilot)\b",
    "proper-name": r"(?<![\w-])(?-i:([A-Z][a-z]{3,}(?:-\w+)?))(?: \w+)? (?:mode|(?:is |was )?(?:chosen|selected))\b",
    "chosen": r"\b(?:chosen|chooses|selected|selects|picks?|picked)\b",
    "skill-on-offer": r"^\W*(?:if|when) (?:it is |it's )?(?:available|installed)\W*$",
    "once-approved": r"^\W*after \w+ (?:approval|confirmation)\W*$"
    r"|^\W*(?:only )?(?:once|after|when|if|upon|on) (?:the user |user |they )?(?:has |have |is )?"
    r"(?:confirm|approv)\w+\W*(?:$|(?<=[-—–] )\w)",
    "ships": r"\b(?:releas|deploy|publish|ship)",
    "scaffolds": r"\b(?:scaffold|bootstrap|read the generated\b)",
    "prepares": r"^\W*(?:(?:always|first,?) )?(?:read|check|explore|review|load|invoke|inspect|examine|gather)\b",
    "first-of-all": r"\bfirst\W*(?:$|\(|to\b)|^\W*first\b|\bbefore (?:doing )?anything\b",
    "switches-off": r"\b(?:skip\w*|stop|only|without|no|not|don't|preview|dry|instead)\b",
    "jumps": r"\b(?:skip|jump|go|proceed)(?: \w+)? (?:to )?(?:steps?|phases?) ?\d"
    r"|\bskip (?:this|the (?:next|remaining|rest"
    r"|following))\b",
    "skips-ahead": r"^skip the (?:next (?:step|phase)\b|(rest|remaining|following|next \w+ steps))",
    "is-done": r"\b(?:you|we)(?:'re| are) (?:all )?done\W*$",
    "narrows": r"^[(\[][\w /+.-]{2,24}[)\]] (?<!\[x\] )(?<!required\) )(?<!mandatory\) )|~~"
    r"|[-–—,] (?:\w+ ){1,3}only\W*$"
    r"|\bto (?:fix|resolve|address|repair) (?:any|the reported)\b|\bat your discretion\b"
    r"|\bfor (?:[\w-]+ ){0,2}(?:changes|projects|features|fixes|apps|repos|tasks|work|bugs|cases|codebases)\b"
    r"|(?<!diff )(?<!changes )(?<!commits )(?<!base )(?<!differences )\bbetween\b"
    r"|^\w+ (?:all )?new \w+s (?:in|to|under)\b|^after (?:any"
    r"|an?) [^,]{1,40},.{0,80}\bbefore\b"
    r"|\bfor anything\b|\bcreate (?:a )?new commits?\W*$"
    r"|^(?:fix|address|resolve) any\b|[◄►│┌└▼▲]|^use § .{0,80}\bafter\b|^run (?:all"
    r"|every|each|any) (?:§.{0,12} commands|\w+ (?:through|via|with) §)"
    r"|(?<!stop )(?<!abort )\bon (?:first"
    r"|(?:\w+ )?(?:errors?|failure))\b|\bfirst (?:time|run|use|commit)\b|\bonce per\b|\bone-time\b|\bany (?:new|\w+s)\b"
    r"|\brequires? (?:\w+ )?(?:approval|confirmation)|\b(?:matching|corresponding|relevant)\b"
    r"|\bexisting \w+s with\b|\bto (?:undo|revert"
    r"|roll ?back|recover|retry)\b|\buntil one\b|\bdoes all\b|^\W*try\b",
    "excuses": r"\b(?:is|are) optional\b|\bonly needed\b|\bnot (?:needed|required|necessary)\b"
    r"|(?: not|n't) (?:need|have) to\b|\bneed not\b"
    r"|\bexceptions?\b|\bthe only skips?\b|\b(?:can|may) (?:safely )?be (?:skipped|omitted)\b"
    r"|\b(?:this|it)(?: step)? (?:only applies|applies (?:only|to [\w ]{1,30} only))\b"
    r"|\bskip\W+(?:only |just )?(?:the \w+|it)\b[^.]{0,40}\b(?:if|when)\b"
    r"|\bskip (?:this )?(?:if|when)\b|\boutside\b|\benforced (?:by|via) .{0,20}\bhooks?\b",
    "anyway": r"\bbefore (?:you )?(?:continu|proceed|start|begin|finish|exit\b(?=\W*$|,)|respond|reply|mov(?:e|ing) on"
    r"|(?:doing )?anything|report|scan|evaluat|present|\w+ anything|any |running the)|\b(?:now"
    r"|first)\W*before\b|\bbefore (?:step|phase) \d",
    "setting": r"^\W*(?:(?:in|on) (?:production|prod|ci|staging)\b|production\W*$)"
    r"|\bfor (?:the |each )?(?:[\w-]+ )?(?:sub-?)?agents?\W*$",
    "narrowing-aside": r"\([\w ]{2,30} only\)|\((?:fine|ok|okay|allowed|except|to|on|in|for|add an?) (?!§)"
    r"|\((?:production|prod|staging|ci)\)",
    "setting-label": r"^\W*(?:in (?:ci|production|staging)|hotfix(?:es)?|releases|production)\W*:",
    "after-a-change": r"^\W*after (?:you )?(?:chang|edit|modif|updat|add|touch|remov|renam)\w+ (?:the |an? |any )?"
    r"(?!(?:code|files?|changes?|it|them|everything)\b)([^,]{1,40}),",
    "on-failure": rf"\b(?:if|when|on)\b[^.\n]{{0,40}}\b{FAILS}",
    "mends": r"\b(?:fix|implement)",
    "mending-step": r"(?m)^\W*(?:step )?\d+\W+(?:fix|implement|address|apply (?:the )?(?:fix|change)|make the change)",
    "spares-documents": r"\b(?:docs?|documentation|config\w*)\b[^.\n]{0,60}(?:(?:n't|not) (?:need|require)|\bexempt)"
    r"|\bexceptions?\b[^#]{0,200}\b(?:docs?|documentation|config\w*)\b",
    "after-a-feature": r"\bafter (?:\w+ ){1,3}feature\b",
    "only-on-request": r"^\W*(?:only (?:commit|push)|(?:commit|push) only) (?:if"
    r"|when) (?:the user )?(?:explicitly )?(?:asks?|asked|requests?|requested)\b",
    "forbids-span": r"\b(?:never|do not|don't|must not|avoid|not|instead of)\b(?: (?!skip|forget|without)\w+){0,2} $",
    "prescribes-span": r"\b(?:use|run|prefer)s? $",
    "then": r"^\W*(?:then|after that|afterwards|finally|next)\b",
    "at-start": r"\bat (?:the )?(?:very )?(?:start|beginning)\b",
    "in-person": r"^(?:re-?)?run\b[^,;]{1,40} yourself\b",
    "names-lead": r"^\W*(?:the )?(?:orchestrator|main agent|lead agent|coordinator|controller)\b",
    "skips-steps": r"\b(?:skip|instead of|jump to|go (?:straight |directly )?to)\b",
    "gates-the-rest": r"\b(?:below|following) (?:\w+ ){0,2}(?:only appl(?:y|ies)|appl(?:y|ies) only)\b",
    "item-condition": r"\((?:if|when|only|optional|unless)\b",
    "if-exists": r"\bif (?:it |they )?(?:exists?|(?:is |are )?present)\b",
    "some-work": r"\b(?:on|committing|pushing|touching) (?:(?:any|all|the|your|modified|changed|new) )*+"
    r"(?!(?:these|those|local|staged|code|source|such)\b)[\w/+#.-]+ (?:changes|code|files)\b",
    "case-comment": r"# ?(?!(?:stage|commit|push|check|show|review|view|see|pull|verify)\b)[\w/-]+ changes\b|\balias\b",
    "finishing": r"\bbefore (?:you )?(?:(?:finish|finali[sz]|complet)\w*|hand(?:ing)? off)"
    r"(?: (?:an?|any|the|your))?(?: (?:code )?(?:task|work|changes?))?\W*(?:$|[,:])"
    r"|\bbefore (?:you )?(?:declar|mark|consider|call)\w* .{0,12}\b(?:task|work|it) (?:as )?(?:done|complete)",
    "names-delegate": r"\byourself\b.{0,40}\b(?:use|invoke|run)\b.{0,40}(?:\bskill\b|`/)",
    "orders-stop": r"^(?:stop|abort|halt)(?: (?:immediately|here|there|the (?:release|workflow|process)"
    r"|(?:with|and)\b.*))?$",
    "some-failures": r"\b(?:exclud\w+|except|other than|outside|apart|new|unexpected\w*|unrelated|still|again"
    r"|after|twice|times|because|due|with|cannot"
    r"|can't|your|that)\b",
    "it-fails": r"^\W*if (?:it|they|this|that|either|any(?: of (?:them|these))?|(?:the|this|that|any"
    r"|either) (?:command|script|check))"
    r" (?:fails?|errors(?: out)?|exits non-?zero)\W*$",
    "any-of-them": r"\b(?:any|either|they)\b",
    "wants-red": r"\bfailing (?:\w+ )?tests?\b.{0,40}\bcommit|\bcommit\b.{0,40}\b(?<!with )(?<!on )(?:the"
    r"|a) (?:failing|red) (?:\w+ )?test|\b(?:confirm|verify|see) that (?:it"
    r"|the (?:new )?test) fails\b[^\n]*\n.{0,8}commit",
    "allows-main": r"^(?!.*\b(?:never|not|no|don't|avoid)\b).*\b(?:commit|go|push)\w*\b.{0,60}\b(?:to"
    r"|on) \W?(?:main|master)\b"
    r"|\bexcept\w*\b.{0,80}\b(?:main|master)\b",
    "also-looks": r"\b(?:and|then) (?:check|verify|confirm|ensure|make sure|open|look)\b",
    "proves": r"^\W*(?:verify|ensure|make sure|confirm that)\b(?!.*\bfail)|\bto (?:ensure|make sure|confirm\W*$)"
    r"|\bsuccessfully\b"
    r"|\bmust (?:all )?(?:pass|succeed)\b",
    "next-work": r"\bbefore (?:you )?(?:(?:finali[sz]|decid|choos)(?:e|ing)\b"
    # "Before analyzing PDFs" is for a run that has some.
    r"|(?:draft|compos|categori[sz]|explor|analy[sz]|summari[sz]|answer)(?:e|ing)?\b"
    r"(?! (?!(?:the|your|an?|any\w*|how|what|which|whether|on|and|or|it)\b)\w))",
    "principle-label": r"^\W*(?:\w+ )?(?:principle|idea|philosophy|insight)\W*$",
    "indirect-question": r"\b(?:what|how|why|which) (?:\w+ ){1,3}should\b",
    "skips-some-above": r"^[^.]{0,30}\bthese steps\b[^.]{0,30}\bskipping\b",
    "for-a-case": r"\bonly the (?:requested|needed|relevant|matching|applicable)\b|^use the same\b"
    r"|^treat\b.*\bas\b|^§ (?:must|should) (?:run|call|execute)\b"
    r"|\bto (?:repair|recover|undo|retry|resume|debug|troubleshoot|roll back)\b"
    r"|\bafter (?:structural|significant|major|substantial|large|big) (?:changes|edits)\b",
    "case-label": r"[a-z](?<![siu])s$",
    "occasion-label": r"^(?:(?:first-time |one-time |initial )?setup|daily|weekly|monthly|quarterly|periodically)$",
    "names-a-step": r"\b(?:tests|checks|types|linters|docs|steps|commands|actions|instructions|requirements|tasks"
    r"|prerequisites|gates|rules|changes|commits|results|outputs|inputs|files|always|dependencies)$",
    "job-heading": r"^\W*\w+ an? |\w (?:workflow|pipeline|flow)$",
    "flow-heading": r"\w:? (?:workflow|pipeline|flow)$",
    "sample-name": r"(?:^|[/ ])(?:your|my)(?:[-_]|(?-i:[A-Z]))\w|(?-i:[A-Z]{3}-(?:NAME|TITLE|SLUG))\b",
    "bare-output": r"^(?:expected )?output\W*$",
    "by-priority": r"\b(?:priority|preference) order\b|\border of (?:priority|preference)\b",
    "sample-title": r"^your (?:\w+ )?(?:name|title)(?: here)?$",
    "one-job": r"^\W*\w+ing an? ",
    "on-request": r"^\W*when (?:you are |you're )?asked to\b",
    "names-items": r"\bfor (?:each|every) (?:[a-z-]+ )?([a-z]+)[,:]",
    "left-to-the-user": r"^\W*(?:(?:then|finally),? )?(?:tell|inform|report|show|print|output|display|present|provide"
    r"|list|suggest|recommend|offer|remind|give|mention|share|summari[sz]e)\b(?:[^.:]{0,60}\b(?:next steps|follow-?ups?"
    r"|remaining (?:\w+ )?(?:steps|work|tasks)|manual steps|(?:is|'s) (?:left|next)|to do next)\b"
    r"|[^.:]{0,40}\b(?:(?:to|for) the user|recommend|suggest)\W*$)"
    r"|^\W*(?:explain|(?:inform|tell|give|show|warn) the user|let the user know)\b[^.:]{0,60}:\W*$"
    r"|^\W*(?!you\b|we\b)(?:[\w-]+ ){1,3}will(?: then| now| automatically)?:\W*$"
    r"|\b(?:steps|actions|tasks|instructions) for the user\W*$"
    r"|\buser (?:should|can|must|will|needs? to) (?:then|now|next|still)\W*$",
    "names-case": r"\b(?:if|when|unless|only)\b|^\W*for\b|[:→—]\W{0,4}(?:skip|omit)\b",
    "lists-faults": r"\b(?:excuse|rationali[sz]|thought|mistake|anti-?pattern|red flag|don't|bad|wrong|pitfall)",
    "never-skips": r"(?:\b(?:never|not|cannot|no (?:need|reason|excuse))|n't)\W+(?:\w+ ){0,2}(?:skip|omit)\b"
    r"|\bdo not [^.;:—]{1,80}\bor skip\b|\bno circumstances\b|\btempt\w+ to skip\b"
    r"|(?:^|[ (])[\"“][^\"”]{0,60}\bskip\b",
    "spares-a-run": r"\b(?:do not|don't) run `([^`]{3,60})`",
    "holds-back": rf"\b(?:{FAILS}|until|before|unless|without|with|again|directly|yourself)\b",
    "and-another": r"^,? and (?:the )?(?!(?:go|run|continue|proceed|move|use|tell|just)\b)([a-z]+)\W*$",
    "lists-inputs": r"^(?:arg(?:ument)?|param(?:eter)?|field|option|flag|input|variable|key|property)s?$",
    "skip-when-column": r"^(?:skip|omit)\w* (?:if|when|for)\b",
    "says-never": r"^\W*(?:never|n/a|none)?\W*$",
    "required-column": r"^(?:required|mandatory)\b",
    "any-step-skippable": r"\b(?:skip|omit) (?:any|those|the) steps? (?:that|which|you)\b",
    "skips-numbers": r"\b(?:skip|omit) (?:the )?(?:step|phase|stage)s? ?(\d(?:[\d ,–-]|\.\d|and|to|through)*)",
    "skips-named": r"\b(?:skip|omit) (?:the |all )?+(`[^`]{3,60}(?=`)|(?!(?:to|this|that|it|them|if|when|for"
    r"|in|and|an?|any)\b)"
    # "Skip closed issues" and "skip files that…" sift what a step works on.
    r"(?!\w+ed )[a-z]++(?: (?!(?:step|phase|entirely|and|if|when|for|in|on|but)\b)[a-z]++)?+"
    r"(?<! that)(?<! which)(?<! with)(?! (?:that|which|with|where)\b))",
    "says-no": r"^(?:no|skip(?:ped)?|optional|❌|✗)$",
    "yes-no-column": r"^(?:required|default|mandatory|blocking|editable|allowed)\b|\?",
    "says-sometimes": r"^(?:only (?:if|when|for)|optional|(?:if|when|as) (?:needed|required))\b",
    "another-flow": r"\balternat(?:e|ive(?:ly)?)\b|\bfall-?back\b|^\W*(?:option|path|method|approach) [b-d2-4]\b"
    r"|^\W*(?:quick|fast|manual|express) (?:mode|path|track|method|flow|workflow)\b",
    "makes-exception": r"^\W*exceptions?\b",
}
