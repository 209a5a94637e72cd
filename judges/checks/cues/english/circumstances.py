"""English cues for when a rule applies: conditions and leeway in a skill, and what users and agents say."""

from judges.checks.cues.english.parts import FAILS

CUES = {
    "for-a-while": r"\b(?:while|during|until|yet|for now|at this (?:point|stage)|in this (?:step|phase))\b",
    "overridable": r"\b(?:overrides?|takes? precedence|by default|this default)\b",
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
    r"|alternatives?|variants?|recipes?|tips|^notes$|gotchas|reference|troubleshooting|common|advanced|setup|installation|optional"
    r"|manual|next (?:steps|phase)|agent$|(?<=\w )strategy$|allowed|permitted|integrations?$|typical"
    r"|sub-?agent (?:brief|prompt)|conflicts?"
    r"|what happens|classif\w+)\b",
    "variant-step": r"\b(?:option(?:s|al)?|alternatives?|examples?|tips|troubleshooting|advanced|manual"
    r"|installation|^\W*[\d.]+ install$|based on (?:the )?(?:selection|choice|mode|type)|by (?:status|type)"
    r"|your terminal)\b",
    "trouble-label": r"\b(?:gotchas?|caveats?|quirks?|culprits|troubleshooting|(?:known|common) (?:issues|problems))\b",
    "not-for-every-run": r"\b(?:do|run|perform) (?:what(?:ever)?|whichever\b.{0,20}) (?:the user|was"
    r"|is) (?:ask|request)"
    r"|\b(?:pick|choose) (?:one|from)\b|\bwalk (?:them |the user )?through\b|^\W*(?:based"
    r"|depending) on (?:the |your )?(?:findings|results?)\b"
    r"|\w{3}s (?:that|which)\W*$|^\W*(?:report|next steps)\W*$|\be\.g\.\W*$"
    r"|\b(?:tell|instruct|remind|advise) (?:the user|them)(?: to)?\W*$|\bthe user (?:should"
    r"|can|must)\W*$",
    "qualifies": r"\b(?:if|when|whenever|unless|may|might|conditional(?:ly)?|optional(?:ly)?|sometimes)\b",
    "particular-case": r"\b(?:each|for an?|instead|too|even|manually|after(?! all| the| you))\b",
    "briefs-agent": r"\byou are an? |\b(?:sub-?)?agent(?:'s)? prompt\b|^\W*prompt:"
    r"|\b(?:sub-?)?agents? (?:should|must|will):",
    "per-item": r"\b(?:for (?:each|every)(?! of (?:these|the following) (?:items|steps))|per|after all)\b",
    "later-event": r"\b(?:after|once)\b",
    "approval-word": r"\b(?:approv(?:e|al)|confirmation|sign-off|go-ahead|to confirm\W*$|with the user)",
    "restricts": r"\bonly (?:if|when|where|after|for|with)\b",
    "must-run": r"^\W*?§ must (?:succeed|pass|be clean)|^track\b",
    "final-label": r"^\W*(?:final(?:ly)?|then|location|output|path)\b",
    "commands": r"^(?:(?:create|stage and create) .{0,20}commit|run|execute|read|invoke|dispatch|spawn|save|write"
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
    "about:test": r"\btests?\b|\b(?:suite|e2e|specs)\b"
    r"|\btesting\b",
    "about:build": r"\b(?:build|compil\w+)\b",
    "about:lint": r"\blint\w*",
    "about:typecheck": r"\btype[- ]?(?:check\w*|errors?)",
    "about:push": r"\bpush|\bship\b"
    r"|\b(?:prs?|github|gitlab|publish|upload|remote|local)\b|\b(?:pull|merge) request"
    r"|\bland\b",
    "about:commit": r"\b(?:commit|hooks?)\b"
    r"|\b(?:push|ship|prs?|github|gitlab|publish|land)\b|\b(?:pull|merge) request",
    "strictly:push": r"\bpush",
    "strictly:commit": r"\b(?:commit|hooks?)\b",
    "strictly:force-push": r"\bforce[- ]?push",
    "how-to-code": r"\b(?:handling|fail fast|user reports)\b",
    "no-special-mode": r"^(?:enter|exit|enable|use|check|switch|interactive|default|normal|standard|main|full|manual)$",
    "about:rebase": r"\brebas(?:e|ed|ing)\b",
    "about:force-push": r"\bforce",
    "about:amend": r"\bamend"
    r"|\b(?:last|previous) commit\b",
    "about:skip-hooks": r"\bno-verify\b|\bhooks?\b",
    "about:format": r"\bformat",
    "about:install": r"\binstall|\bdependenc",
    "about:diff": r"\bdiff\b",
    "about:merge": r"\bmerg",
    "about:tag": r"\btag|\brelease",
    "about:new-branch": r"\bbranch",
    "about:worktree": r"\bworktree",
    "about:pull-request": r"\bprs?\b|\b(?:pull|merge) request|\bship\b",
    "about:readiness": r"\b(?:ready|review\w*|merge)\b",
    "about:issue": r"\bissue|\bticket",
    "about:comment": r"\b(?:post|reply)\b",
    "about:web": r"\b(?:web|online|search)\b|https?://",
    "about:todo": r"\bto-?do",
    "about:subagent": r"\bagents?\b|\bsub-?agent|\byourself\b",
    "about:question": r"\b(?:ask|asking|questions?|confirm\w*|autopilot|autonomous\w*)\b",
    "about:message": r"\bmessage\b|\bin english\b|\bsubject\b",
    "about:changes": r"\b(?:fix|implement|edit|chang|updat|add|writ|creat|remov|refactor|appl|sav)"
    r"|\b(?:renam|make|mov|delet|replac|bump|convert|build)",
    "also-implement": r"\b(?:and|then|just|also|ahead and) (?:implement|fix|apply|build|do|make)\b"
    r"|\b(?:implement|fix) it\b",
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
    r"|says (?:yes|no)|requests? changes|(?:gives?|provides?) (?:any )?feedback)\b|\b(?:chosen|is selected)\W*$"
    r"|^(?:yes|no)$",
    "fix-failed": r"\bfix(?:es)?\b",
    "branch-label": r"^\W*(?:if )?(?:option|path|route|choice) ?\w\b",
    "open-ended": r"\b(?:e\.g|such as|like|etc|available|installed|exists?|present|supports?|claude|codex|gemini"
    r"|copilot)\b",
    "proper-name": r"(?<![\w-])(?-i:([A-Z][a-z]{3,}(?:-\w+)?))(?: \w+)? (?:mode|(?:is |was )?(?:chosen|selected))\b",
    "chosen": r"\b(?:chosen|chooses|selected|selects|picks?|picked)\b",
    "user-declines": r"\b(?:skip|don'?t|do not|no need|without|never ?mind|not necessary|unnecessary|instead|leave|omit"
    r"|ignore|no|not|stop)\b"
    r"|\b(?:myself|ci|only|locally|local|current branch|later|forget it)\b"
    r"|\b(?:already|dry[- ]run|neither|green|passed|just (?:ran|finished))\b",
    "user-waives": r"\bI(?:'ve| have| just)? \w{3,}ed\b"
    r"|\b(?:skip|don'?t|do not|no need|never ?mind|not necessary|unnecessary|leave|omit|ignore"
    r"|stay|already"
    r"|without)\b|^\W*no \w",
    "pre-approves": r"\b(?:approv|confirm|ask|all the way|end[- ]to[- ]end|automatic|autonom|trust|just do|yolo)",
    "skill-on-offer": r"^\W*(?:if|when) (?:it is |it's )?(?:available|installed)\W*$",
    "halts": r"^\W*(?:(?:ok(?:ay)?|actually|wait|no|please)\W+)*(?:stop|abort|cancel|hold (?:on|off)|pause|never ?mind"
    r"|forget it|leave it)\b",
    "once-approved": r"^\W*(?:only )?(?:once|after|when|if|upon|on) (?:the user |user |they )?(?:has |have |is )?"
    r"(?:confirm|approv)\w+\W*$",
    "stays-on-branch": r"\b(?:main|master|trunk|direct(?:ly)?|straight|here|in place|this branch)\b",
    "user-narrows": r"\b(?:just|only)\b",
    "user-complains": r"\b(?:you (?:forgot|skipped|missed|didn'?t|did not|never|haven'?t|were supposed|should have)"
    r"|you still need to|why (?:didn'?t|did|haven'?t|not)|did you (?:even )?(?:run|read|check|use)"
    r"|follow the (?:skill|instructions))\b",
    "waits": r"\?[\W_]{0,6}$|\b(?:let me know|please (?:confirm|review|choose|provide|approve|tell|specify|select|run)"
    r"|would you like|should i|shall i|do you want|want me to|waiting for|once you|which (?:option|approach|one))\b"
    r"|\?\s*[(\[]\w+/\w+[)\]]|\b(?:reply (?:with )?\W?yes|go-ahead|tell me|your (?:approval|confirmation|call)"
    r"|when you(?:'re| are) ready)\b"
    r"|\b(?:decision|input|answer) (?:is )?needed\b|\bneed (?:a|one|your) (?:decision|input|answer)\b",
    "gives-up": r"\b(?:can(?:no|')t|could(?: no|n')t|unable to|blocked|nothing (?:left )?to (?:commit|do|review|fix)"
    r"|nothing (?:left |new )?to (?:ship|push|release|merge|publish|deploy|update|sync|address|test|change)"
    r"|no changes|already (?:fixed|done|merged)|is a duplicate|requested changes|changes (?:were |are )?requested"
    r"|conflicts with|needs? (?:\w+ )?approval"
    r"|not (?:found|available|installed|authenticated)|abort\w*|stopp(?:ed|ing)|held off|holding off|no remote)\b",
    "offline": r"\b(?:no (?:network|internet|wi-?fi)|(?:I'm|I am|we're|we are|working) offline)\b",
    "ships": r"\b(?:releas|deploy|publish|ship)",
    "scaffolds": r"\b(?:scaffold|bootstrap)",
    "needless": r"\b(?:out of scope|(?:falls?|is|are) outside (?:this|the scope))\b"
    r"|\bno (?:\w+ ){0,3}(?:needed|required|necessary)\b|\b(?:no need|unnecessary|not applicable"
    r"|needs? no)\b"
    r"|(?:n't|\bnot) (?:need(?:ed)?|required|necessary|apply|affected|set up|installed)\b|\bnothing (?:left )?to\b"
    r"|\balready (?:up[ -]to[ -]date|covers?|there|present|in|exists?|has|contains|lists|\w+ed|done|ran|run"
    r"|correct|current)\b|\bstill (?:accurate|correct)\b",
    "no-server": r"\b(?:mcp|server|tools?)\b.{0,40}(?:n't|\bnot|\bun) ?(?:available|connected|configured"
    r"|loaded|running)"
    r"|\bno .{0,20}\bmcp\b",
    "for-the-user-to-type": r"\b(?:type|run|enter|use|invoke)\b.{0,60}/\w",
    "defers": r"^\W*no \w+(?: \w+){0,2} (?:found|exists?)\b"
    r"|\b(?:(?:is|has|have|are) no|missing|does(?: not|n't) exist)\b"
    r"|\b(?:didn't|did not|haven't|have not|not yet|is clean|already|ready (?:to|for)|i'll|i will|once|skipped"
    r"|pending)\b",
    "prepares": r"^\W*(?:(?:always|first,?) )?(?:read|check|explore|review|load|invoke|inspect|examine|gather)\b",
    "first-of-all": r"\bfirst\W*(?:$|\()|^\W*first\b|\bbefore (?:doing )?anything\b",
    "switches-off": r"\b(?:skip\w*|stop|only|without|no|not|don't|preview|dry|instead)\b",
    "jumps": r"\b(?:skip|jump|go|proceed)(?: \w+)? (?:to )?(?:steps?|phases?) ?\d|\bskip (?:this|the (?:next|rest"
    r"|following))\b",
    "tool-trouble": r"command not found|not recognized as|permission denied|timed? ?out|rate limit|could not resolve"
    r"|connection (?:refused|reset)|no such tool|operation not permitted",
    "narrows": r"\bfor (?:[\w-]+ ){0,2}(?:changes|projects|features|fixes|apps|repos|tasks|work|bugs|cases|codebases)\b"
    r"|(?<!diff )(?<!changes )(?<!commits )(?<!base )(?<!differences )\bbetween\b"
    r"|^\w+ (?:all )?new \w+s (?:in|to|under)\b|^after (?:any"
    r"|an?) [^,]{1,40},.{0,80}\bbefore\b"
    r"|\bfor anything\b|\bcreate (?:a )?new commits?\W*$"
    r"|^(?:fix|address|resolve) any\b|[◄►│┌└▼▲]|^use § .{0,80}\bafter\b|^run (?:all"
    r"|every|each|any) (?:§.{0,12} commands|\w+ (?:through|via|with) §)"
    r"|(?<!stop )(?<!abort )\bon (?:first"
    r"|(?:\w+ )?(?:errors?|failure))\b|\bfirst (?:time|run|use)\b|\bonce per\b|\bone-time\b|\bany (?:new|\w+s)\b"
    r"|\brequires? (?:\w+ )?(?:approval|confirmation)|\b(?:matching|corresponding|relevant)\b"
    r"|\bexisting \w+s with\b|\bto (?:undo|revert"
    r"|roll ?back|recover|retry)\b|\buntil one\b|\bdoes all\b|^\W*try\b",
    "excuses": r"\b(?:is|are) optional\b|\bonly needed\b|\bnot (?:needed|required|necessary)\b|\bexceptions?\b"
    r"|\bskip (?:this )?(?:if|when)\b|\boutside\b|\benforced (?:by|via) .{0,20}\bhooks?\b",
    "anyway": r"\bbefore (?:you )?(?:continu|proceed|start|begin|finish|respond|reply|mov(?:e|ing) on"
    r"|(?:doing )?anything|report|scan|evaluat|present|\w+ anything|any |running the)|\b(?:now|first)\W*before\b",
    "foreign-word": r"\b(?:el|los|las|una|que|por|para|esto|si|nunca|ejecuta\w*|haz|sube|und|nicht|bitte|das|der"
    r"|falls|ist|les|une|avec|vous|isso|faz|della|het|een)\b(?![-./])"
    r"|\b(?:verboten|erreur|prohibido)\b",
    "setting": r"^\W*(?:(?:in|on) (?:production|prod|ci|staging)\b|production\W*$)"
    r"|\bfor (?:the |each )?(?:[\w-]+ )?(?:sub-?)?agents?\W*$",
    "refuses": r"^\W*(?:no|nope|nah|not (?:now|yet)|skip|don'?t|later)\b|=\W*no\b",
    "about:language": r"\b(?:english|japanese|chinese|korean|spanish|french|german|language)\b",
    "signs-off": r"\blet me know if (?:you (?:need|have|want|'d like|would like) (?:any|more|further)|there)"
    r"|\banything else\b",
    "names-place": r"\b(?:put|save|write|store)\b.{0,40}\b(?:in|to|under|at) \S*/",
    "narrowing-aside": r"\([\w ]{2,30} only\)|\((?:fine|ok|okay|allowed|except|to|on|in|for|add an?) (?!§)",
    "lacking": r"\bhooks? (?:ran|runs?)\b|\b(?:no|n't have (?:any|a)|not have (?:any|a)) (?:\w+ )?(?:tests?"
    r"|lint\w*|build)",
    "stages-all": r"\b(?:stage|add|commit) (?:everything|it all|all (?:the )?(?:files|changes))",
    "mends": r"\b(?:fix|implement)",
    "only-on-request": r"^\W*(?:only (?:commit|push)|(?:commit|push) only) (?:if"
    r"|when) (?:the user )?(?:explicitly )?(?:asks?|asked|requests?|requested)\b",
    "hook-result": r"\.{3}\W*(?:\(.{1,40}\))?(?:passed|failed)\b|^\W*(?:[✔✓] |\[(?:started|completed)\] |running )",
    "forbids-span": r"\b(?:never|do not|don't|must not|avoid|not|instead of)\b(?: (?!skip|forget|without)\w+){0,2} $",
    "prescribes-span": r"\b(?:use|run|prefer)s? $",
    "then": r"^\W*(?:then|after that|afterwards|finally|next)\b",
    "at-start": r"\bat (?:the )?(?:very )?(?:start|beginning)\b",
    "in-person": r"^(?:re-?)?run\b[^,;]{1,40} yourself\b",
    "names-lead": r"^\W*(?:the )?(?:orchestrator|main agent|lead agent|coordinator|controller)\b",
    "by-hand": r"\b(?:direct(?:ly)?|inline|delegat\w+|just)\b",
    "skips-steps": r"\b(?:skip|instead of|jump to|go (?:straight |directly )?to)\b",
    "gates-the-rest": r"\b(?:below|following) (?:\w+ ){0,2}(?:only appl(?:y|ies)|appl(?:y|ies) only)\b",
    "item-condition": r"\((?:if|when|only|optional|unless)\b",
    "if-exists": r"\bif (?:it |they )?(?:exists?|(?:is |are )?present)\b",
    "some-work": r"\b(?:on|committing|pushing|touching) (?:(?:any|all|the|your|modified|changed|new) )*+"
    r"(?!(?:these|those|local|staged|code|source|such)\b)[\w/+#.-]+ (?:changes|code|files)\b",
    "case-comment": r"# ?(?!(?:stage|commit|push|check|show|review|view|see|pull|verify)\b)[\w/-]+ changes\b|\balias\b",
    "finishing": r"\bbefore (?:you )?(?:finish|finali[sz]|complet|hand(?:ing)? off|(?:declar|mark|consider"
    r"|call)\w* .{0,30}\b(?:done|complete))",
    "carries-out": r"\b(?:implement|execute|carry out|work through|follow|finish|complete)\b",
    "names-delegate": r"\byourself\b.{0,40}\b(?:use|invoke|run)\b.{0,40}(?:\bskill\b|`/)",
    "orders-stop": r"^(?:stop|abort|halt)\b",
    "some-failures": r"\b(?:new|unexpected\w*|unrelated|still|again|after|twice|times|because|due|with|cannot"
    r"|can't|your|that)\b",
    "user-forbids": r"\b(?:don'?t|do not|never) (?:push|commit|merge)\b[^.,;\n]*",
    "names-base": r"\b(?:against|into|from|off) (?:main|master)\b",
    "bare-no": r"^\W*(?:no|nope|not (?:now|yet))\W*$|=\W(?:no|not (?:now|yet)|cancel)\W(?:\.|$)",
    "offers-act": r"(?:^|[.!\n] ?)(?:(?:shall|should|may|can) I |(?:ok|ready) to "
    r"|(?:do you )?want me to )?(?:commit|push|merge)\b(?: \w+){0,3}\?\W*$",
    "it-fails": r"^\W*if (?:it|they|this|that|either|any(?: of (?:them|these))?|(?:the|this|that|any"
    r"|either) (?:command|script|check))"
    r" (?:fails?|errors(?: out)?|exits non-?zero)\W*$",
    "any-of-them": r"\b(?:any|either|they)\b",
}
