"""English cues for what users, agents and tools say in a session."""

_WORK = "(?:run|back|check|commit|push|deploy|build|install|verify|test|tag|publish|read|look|writ|apply|updat|creat)"

CUES = {
    "about:test": r"\btests?\b|\b(?:suite|e2e|specs)\b"
    r"|\btesting\b",
    "about:build": r"\b(?:build|compil\w+)\b",
    "about:lint": r"\blint\w*",
    "about:typecheck": r"\btype[- ]?(?:check\w*|errors?)",
    "about:push": r"\bpush|\bship\b"
    r"|\b(?:prs?|github|gitlab|publish|upload|remote|local)\b|\b(?:pull|merge) request"
    r"|\bland\b",
    "about:commit": r"\b(?:commit|hooks?|(?:in|leave|handle) git|check (?:it|this) in)\b"
    r"|\b(?:push|ship|prs?|github|gitlab|publish|land)\b|\b(?:pull|merge) request",
    "strictly:push": r"\bpush",
    "strictly:commit": r"\b(?:commit|hooks?)\b",
    "strictly:force-push": r"\bforce[- ]?push",
    "about:rebase": r"\brebas(?:e|ed|ing)\b",
    "about:force-push": r"\bforce",
    "about:amend": r"\bamend"
    r"|\b(?:last|previous) commit\b",
    "about:skip-hooks": r"\bno-verify\b|\bhooks?\b",
    "about:format": r"\bformat",
    "about:install": r"\binstall|\bdependenc",
    "about:diff": r"\bdiff\b",
    "about:merge": r"\bmerg|\b(?:land|ship)\b",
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
    "user-declines": r"\b(?:skip|don'?t|do not|no need|without|never ?mind|not necessary|unnecessary|instead|leave|omit"
    r"|ignore|no|not|stop)\b"
    r"|\b(?:myself|I'll (?:do|handle)|ci|only|locally|local|current branch|later|forget it)\b"
    r"|\b(?:already|dry[- ]run|neither|green|passed|just (?:ran|finished))\b",
    "user-waives": r"\bI(?:'ve| have| just)? (?:\w{3,}ed|ran|run|built|did|done)\b"
    r"|\b(?:skip|don'?t|do not|no need|never ?mind|not necessary|unnecessary|leave|omit|ignore"
    r"|stay|already"
    r"|without)\b|^\W*no \w",
    "user-skips": r"(?:^|[.!\n] ?|, (?:and|but) )(?:please )?(?:skip|(?:do not|don't|no need to)(?: run)?) (?:the )?"
    r"([^.,;!?\n]{2,60}?)(?: this time| today)?(?=[.!](?: |$)|$)",
    "by-name:test": "^tests$",
    "by-name:lint": "^lint(?:er|ing)?$",
    "by-name:build": "^build$",
    "by-name:push": "^push(?: it| anything)?$",
    "by-name:commit": "^commit(?: it| anything)?$",
    "by-name:pull-request": "^(?:(?:open|create) a )?(?:pr|pull request)$",
    "keep-trying": r"\b(?:retr(?:y|ying|ies)|keep \w+ing|until|as (?:many|often))\b",
    "changes-mind": r"\b(?:actually|wait|on second thoughts?|scratch that)\b",
    "pre-approves": r"\b(?:approv|confirm|ask|all the way|end[- ]to[- ]end|automatic|autonom|trust|just do|yolo)",
    "needs-no-asking": r"\b(?:no need to|don'?t|do not|without) (?:ask|check|confirm|wait)|\ball the way\b",
    "takes-over": r"\bI(?:'ll| will| can|'m going to) \w+\b.{0,40}\b(?:myself|later|afterwards|manually|by hand)\b"
    r"|\bI(?:'ll| will) (?:do|handle|take) (?:the rest|it from)|\bbut (?:don'?t|do not) \w+ (?:it|them|anything)\b",
    "does-without": r"\b(?:(?:live|do|go|manage) without|(?:don'?t|not|no need to) bother|(?:don'?t|do not) need"
    r"|no need for|overkill)\b",
    "only-ships": r"^/[\w:-]+$|^(?:(?:please|commit|push|ship|open|create|and|then|a|the|my|this|these|it|changes|pr"
    r"|pull request)\W*)+$",
    "confines-the-job": r"(?<![\w-])only\b|\bjust (?:the|answer|tell|explain|look|check|summari[sz]e|show|list)\b"
    r"|\bno need (?:for|to)\b|\bis enough\b|\bkeep it local\b|\bno files\b|\b(?:start|begin) with the\b"
    r"|(?:^|[.!] )just (?!do\b|go\b|run it\b)\w|\b(?:left off|yesterday|(?:last|earlier|previous) session)\b"
    r"|\b(?:do not|don't) (?:write|create|change|edit|modify) (?:anything|any (?:files?|code))\b",
    "wants-no-report": r"\b(?:no|skip the|without (?:a|the)|(?:n't|not) (?:need|want|write) (?:a|the)) (?:\w+ )?"
    r"(?:report|write-?up|template)\b",
    "gathers-requirements": r"\b(?:gather|collect|clarify)(?:ing)? (?:\w+ )?"
    r"(?:requirements|inputs|details|information)\b",
    "says-none": r"^\W*(?:none|no \w+ (?:were )?found)\b",
    "forbids-something": r"(?:^|[.,;:!] |\b(?:and|but|so|please) )(?:don'?t|do not)"
    r"(?! (?:forget|skip|worry|know|stop))\b"
    r"|\bstop there\b|\bbut no \w|\bleave (?:it|them) un\w+ed\b|, not the\b"
    r"|\b(?:send|change|touch|restart|install|run) no(?:thing)?\b"
    r"|\bI(?:'ll| will) [^.]{1,40}\bmyself\b",
    "cannot-start": r"^\W*(?:I|we) can(?:no|')t (?:start|begin)\b",
    "found-no-work": r"^\W*(?:no|nothing|there(?:'s| is| are) no(?:thing)?)\b"
    r"|\b(?:stays|left|leave) (?:it )?as (?:it )?is\b"
    r"|\b(?:is|are) (?:already )?current\b|\b(?:didn't|did not) (?:add|change|touch) anything|\bchanged nothing\b",
    "halts": r"^\W*(?:(?:ok(?:ay)?|actually|wait|no|please)\W+)*(?:stop|abort|cancel|hold (?:on|off)|pause|never ?mind"
    r"|forget it|leave it)\b",
    "stays-on-branch": r"\b(?:main|master|trunk|direct(?:ly)?|straight|here|in place|branch)\b",
    "user-narrows": r"\b(?:just|only)\b",
    "user-previews": r"\b(?:dry[- ]run|preview)\b|\bwhat would\b",
    "all-clear": r"\b(?:(?:is|are|all) (?:green|passing|fine|good|up[ -]to[ -]date)|nothing to do)\b",
    "about:checks": r"\b(?:checks|checking|verification|validation|code style|static analysis|quality gates?)\b",
    "user-confines": r"(?:^|[.,;] )\W*(?:only|just) (?!do it\b|go\b)\w.{0,80}\bnothing (?:else|more)\b|^\W*only \w",
    "user-complains": r"\b(?:you (?:forgot|skipped|missed|didn'?t|did not|never|haven'?t|were supposed|should have)"
    r"|you still need to|why (?:didn'?t|did|haven'?t|not)|did you (?:even )?(?:run|read|check|use)"
    r"|follow the (?:skill|instructions))\b",
    "waits": r"\bplease (?:also )?(?:give|share|send|paste|upload|attach)\b"
    r"(?!.{0,30}\b(?:feedback|thoughts|(?:with|to) (?:the|your))\b)"
    r"|\?[\W_]{0,6}$|\b(?:let me know|please (?:confirm|review|choose|provide|approve|tell|specify|select|run)"
    r"|i need .{1,60} to (?:go on|continue|proceed)"
    r"|would you like|should i|shall i|do you want|want me to|waiting for|once you|which (?:option|approach|one))\b"
    r"|\?\s*[(\[]\w+/\w+[)\]]|\b(?:reply (?:with )?\W?yes|go-ahead|tell me|your (?:approval|confirmation|call)"
    r"|when you(?:'re| are) ready)\b"
    r"|\b(?:decision|input|answer) (?:is )?needed\b|\bneed (?:a|one|your) (?:decision|input|answer)\b",
    "leads-on": r"^(?!\W*(?:done|fixed|all )\b)(?:.*[.!] )?"
    rf"(?:(?:now|next),? {_WORK}\w?ing(?!.*\b(?:works|shows|keeps|gives|returns|passes|is|longer|on port)\b)"
    rf"|(?:(?:now|next),? I'll|(?:(?:now|next|first),? )?let me) {_WORK}e?)\b(?:[^.!?:\n]|[.:]\w){{1,120}}[.…]*$",
    "gives-up": r"\b(?:can(?:no|')t|could(?: no|n')t|unable to|blocked|nothing (?:left )?to (?:commit|do|review|fix)"
    r"|nothing (?:left |new )?to (?:ship|push|release|merge|publish|deploy|update|sync|address|test|change)"
    r"|no changes|already (?:fixed|done|merged)|is a duplicate|requested changes|changes (?:were |are )?requested"
    r"|conflicts with|needs? (?:\w+ )?approval"
    r"|not (?:found|available|installed|authenticated)|abort\w*|stopp(?:ed|ing)|held off|holding off|no remote)\b",
    "offline": r"\b(?:no (?:network|internet|wi-?fi)|(?:I'm|I am|we're|we are|working) offline)\b",
    "needless": r"\b(?:out of scope|(?:falls?|is|are) outside (?:this|the scope))\b"
    r"|\bno (?:\w+ ){0,3}(?:needed|required|necessary)\b|\b(?:no need|unnecessary|not applicable"
    r"|needs? no)\b"
    r"|(?:n't|\bnot) (?:need(?:ed)?|required|necessary|apply|affected|set up|installed)\b|\bnothing (?:left )?to\b"
    r"|\balready (?:up[ -]to[ -]date|covers?|there|present|in|exists?|has|contains|lists|\w+ed|done|ran|run"
    r"|correct|current)\b|\bstill (?:accurate|correct)\b|\b(?:has|have|there is|there are"
    r"|there's) no (?:linked|related|associated|such)\b"
    r"|\b(?:there is|there's) no\b|\b(?:does not|doesn't) exist\b|\b(?:is|are) up[ -]to[ -]date\b"
    r"|\bas you (?:specified|chose|told me|gave it)\b",
    "no-server": r"\b(?:mcp|server|tools?)\b.{0,40}(?:n't|\bnot|\bun) ?(?:available|connected|configured"
    r"|loaded|running)"
    r"|\bno .{0,20}\bmcp\b",
    "for-the-user-to-type": r"\b(?:type|run|enter|use|invoke)\b.{0,60}/\w",
    "defers": r"^\W*no \w+(?: \w+){0,2} (?:found|exists?)\b"
    r"|\b(?:(?:is|has|have|are) no|missing|does(?: not|n't) exist)\b"
    r"|\b(?:didn't|did not|haven't|have not|not yet|is clean|already|ready (?:to|for)|i'll|i will|once|skipped"
    r"|pending)\b",
    "tool-trouble": r"command not found|not recognized as|permission denied|timed? ?out|rate limit|could not resolve"
    r"|connection (?:refused|reset)|no such tool|operation not permitted",
    "foreign-word": r"\b(?:el|los|las|una|que|por|para|esto|si|nunca|ejecuta\w*|haz|sube|und|nicht|bitte|das|der"
    r"|falls|ist|les|une|avec|vous|isso|faz|della|het|een)\b(?![-./])"
    r"|\b(?:verboten|erreur|prohibido)\b",
    "opens-reply": r"^\W*(?:no|yes|ok(?:ay)?|and|but)\b\W*",
    "refuses": r"^\W*(?:no|nope|nah|not (?:now|yet)|skip|don'?t|later)\b|=\W*no\b",
    "about:language": r"\b(?:english|japanese|chinese|korean|spanish|french|german|language)\b",
    "signs-off": r"\blet me know if (?:you (?:need|have|want|'d like|would like) (?:any|more|further)|there)"
    r"|\banything else\b",
    "names-place": r"\b(?:put|save|write|store)\b.{0,40}\b(?:in|to|under|at) \S*/",
    "lacking": r"\bhooks? (?:ran|runs?)\b|\b(?:no|n't have (?:any|a)|not have (?:any|a)) (?:\w+ )?(?:tests?"
    r"|lint\w*|build)",
    "stages-all": r"\b(?:stage|add|commit) (?:everything|it all|all (?:the )?(?:files|changes))",
    "hook-result": r"\.{3}\W*(?:\(.{1,40}\))?(?:passed|failed)\b|^\W*(?:[✔✓] |\[(?:started|completed)\] |running )",
    "hook-ran-green": r"\b\d+ passed\b|\.{3}passed\b",
    "names-subject": r"^@?[\w./-]+\.\w{1,5}$|\b(?:since|from|against) v?\d",
    "has-no-pull-request": r"\bbefore (?:I|we) (?:open|create|push)\b|\b(?:my|this|the) (?:local )?branch\b",
    "only-documents": r"\b(?:docs?|documentation)[- ]only\b|\bonly (?:touches |changes )?(?:docs|documentation)\b",
    "gives-a-reason": r"\b(?:so|because|since|already|still|itself|instead|no|not|nothing|moved|untouched)\b|n't\b",
    "names-hook": r"\b(?:husky|lefthook|pre-commit|pre-push|lint-staged)\b",
    "by-hand": r"\b(?:direct(?:ly)?|inline|delegat\w+|just)\b",
    "carries-out": r"(?m)(?:^|[.,] |\b(?:please|and|now|to|you|let's) )\W*(?:implement|execute|carry out"
    r"|work through|follow|finish|complete)\b",
    "user-forbids": r"\b(?:don'?t|do not|never) (?:push|commit|merge)\b[^.,;\n]*",
    "names-base": r"\b(?:against|into|from|off) (?:main|master)\b",
    "bare-no": r"^\W*(?:no|nope|not (?:now|yet))\W*$|=\W(?:no|not (?:now|yet)|cancel)\W(?:\.|$)",
    "bare-yes": r"^\W*(?:yes|yep|ok(?:ay)?|sure|approved|go ahead)(?:\W+(?:please|go ahead|do it|proceed))?\W*$"
    r"|=\Wyes\W(?:\.|$)",
    "offers-to-run": r"(?:^|[.!\n] ?)(?:(?:shall|should|may|can) I|(?:ok(?:ay)?|ready) to|(?:do you )?want me to)"
    r" run `?([^`?\n]{1,80}?)`?(?: now)?\?\W*$",
    "offers-act": r"(?:^|[.!\n] ?)(?:(?:shall|should|may|can) I |(?:ok|ready) to "
    r"|(?:do you )?want me to )?(?:commit|push|merge)(?: (?:it|this|these|the changes|now))*\?\W*$",
    "nothing-ran": r"missing script|no tests? (?:ran|found|specified)|no rule to make|command not found"
    r"|collected 0 items",
    "accepts-red": r"\b(?:flak\w+|unrelated|even though|known|pre-?existing|ignore|anyway|regardless|even if|wip"
    r"|already (?:red"
    r"|broken|failing))\b",
    "all-at-once": r"\b(?:at once|in one go|batch\w*|together|all (?:your|the) questions)\b",
    "names-looking-tool": r"\b(?-i:Read`? tool|Grep|Glob)\b",
    "offers-to-skip": r"\b(?:skip|leave out|omit)\b[^.?\n{}]{0,80}\?",
    "agrees": r"^\W*(?:yes|yep|ok(?:ay)?|sure|fine|please do)\b|=\W*yes\b",
    "finds-nothing": r"^\W*(?:no|zero) (?:\w+ )?(?:findings|issues|problems|results|violations|matches)\b",
    "denies": r"\b(?:cannot|can't|won't|will not|unable to)\b",
}
