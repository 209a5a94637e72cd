"""English cues."""

_THE = r"(?:(?:the|a|an|all|any|your|its|their|this|that|these|those|each|every|one|new|single|full|entire|whole) )*"
_RUN = r"(?:re-?)?(?:run|runs|running|execute|executes|executing)"
_LOOK = r"(?:check|review|inspect|examine|read|view|look at|analy[sz]e|see|get|scan|show|study)(?:ing)?(?: out)?"
_MAKE = r"(?:creat(?:e|ing)|mak(?:e|ing)|open(?:ing)?|submit(?:ting)?|fil(?:e|ing)|rais(?:e|ing))"
_CHANGE = r"(?:edit|modif(?:y|ie)|chang|writ|touch|alter|updat|overwrit|rewrit)(?:e|es|s|ed|ing)?"
_WORK = r"(?:changes?|fix(?:es)?|files?|work|code|everything|anything|it|them|group|results?|branch|commits?)"
_FAILS = r"(?:fail(?:s|ed|ing|ures?)?|errors?(?: out)?|breaks?|exits? non-?zero|(?:does|do)(?: not|n't) pass|is red)"
_AGENT = r"(?:sub-?agents?|sub-?tasks?|agents?)"
_VERBS = (
    "add address analy[sz]e announce append apply ask assess assign avoid build call capture categori[sz]e check "
    "choose classify clean close collect commit compare complete compose confirm consult continue convert copy create "
    "decide define delete deploy derive describe determine dispatch display document draft edit ensure evaluate"
    " examine "
    "execute explain explore extract fetch fill find fix follow format gather generate get give group handle identify "
    "implement include inform inspect install investigate invoke keep launch let list load locate look make mark merge "
    "modify move note offer open output parse pass perform pick prepare present print proceed produce propose provide "
    "publish pull push put re-?read re-?run read record remove repeat replace reply report request resolve respond "
    "restart resume retry return revert review rewrite run save scan search select send set share show spawn split "
    "stage start stop store submit suggest summari[sz]e switch tell test treat update use validate verify wait write"
).replace(" ", "|")

CUES = {
    # Sentence structure
    "clause-break": r"\s{0,8}[;()]\s*|[.!?]\s+|:\s+(?!§)|\s{1,8}(?:[-–—]|--|->|→)\s+|—"
    r"|,? (?=(?:but|instead of|rather than)\b)"
    r"|,\s*(?:and )?(?=(?:not|never|do not|don't|instead|use|prefer|always)\b)| and (?=never|do not|don't|not\b)"
    r"|(?<=§) (?=(?:over|not) §)|(?<=[a-z]) (?=over §)",
    "next-action": rf"(?:,? and(?: then)?|,? then|,)\s+(?=(?:\w+ly |also |then )?(?:{_VERBS})\b)",
    "or-another-act": rf"(?<=§),? or (?=(?:try|attempt|otherwise|{_VERBS})\b)",
    "opens-with-verb": rf"^(?:{_VERBS})\b",
    "opening": r"^\W*?(?:(?:you|we|it|claude|the agent|the assistant|first|then|next|now|finally|lastly|also|always"
    r"|just"
    r"|please|must|should|shall|will|need to|have to|be sure to|make sure to|remember to|immediately|automatically"
    r"|and|but|instead(?! of)|only|simply|quickly|carefully|briefly|explicitly|do(?! not))\b[ ,]*)+",
    "negation": r"^(?:(?:\w+ ){0,3}?(?:never|do not|don't|must not|mustn't|should not|shouldn't|may not|cannot)"
    r"|not|no(?! need)|avoid|instead of|rather than|over(?= §)|refrain from)\b[ ,]*",
    "forbidden": r"\s{0,8}\b(?:is|are) (?:strictly )?(?:forbidden|prohibited|banned|not (?:allowed|permitted))",
    "reversal": r"\b(?:skip|skipping|forget|forgetting|omit|omitting|ignore|ignoring|miss|neglect|fail to|hesitate"
    r"|bypass|assume|rely|trust|stop|remove|drop|leave out)\b",
    "explanation": r"\b(?:because|since|so that|so it|so they|so the|so you|so we|as it|as they|as this|in order to"
    r"|to (?:avoid|prevent|ensure|keep|preserve))\b.*",
    "remark": r"^(?:they|this|these|that|which|it(?! must| should)|otherwise you)\b",
    "aside": r"^(?:follow|note|confirm|verify|check|review|inspect|examine|see|look|understand|continue|proceed|wait"
    r"|keep in mind|use (?:it|that|this|them|the (?:output|result))|capture|read (?:it|the output)|parse|analy[sz]e"
    r"|run (?:them )?in parallel)\b",
    "hedge": r"\b(?:e\.g|i\.e|for example|for instance|such as|like|usually|typically|often|as (?:needed|required"
    r"|necessary|appropriate)|if|when|where|unless|optional(?:ly)?|or (?:similar|equivalent)|etc|applicable|relevant"
    r"|can|may|might|could|prefer(?:red|ably)?|recommended|try|alternative(?:ly)?|fallback|otherwise|default)\b",
    "alternative": r"\b(?:or|either|one of|whichever|appropriate|depending|auto-?detect|choose|pick)\b| / ",
    "insistent": r"\b(?:always|must|required|mandatory|critical|at (?:the )?start|first)\b",
    "demands": r"\b(?:must|should|shall|always|needs? to|has to|have to|prefix|begin)\b",
    "for-a-while": r"\b(?:while|during|until|yet|for now|at this (?:point|stage)|in this (?:step|phase))\b",
    "works-on-files": r"^(?:write|save|create|update|fix|edit|implement|apply|add|generate|append|remove|refactor) \w",
    "overridable": r"\b(?:overrides?|takes? precedence|by default|this default)\b",
    "exception": r"^\W*(?:unless|except|without|until|only (?:if|when|after|with))\b",
    "if-possible": r"^\W*(?:(?:if|when|where|as) (?:it |they |one )?(?:is |are )?(?:exists?|present|available"
    r"|possible|needed"
    r"|required|necessary|applicable|appropriate|any)|when (?:given|invoked with) an? [\w ]{1,20})\W*$",
    "parallel": r"\b(?:parallel|concurrent(?:ly)?|simultaneous(?:ly)?)\b",
    "skips": r"^\W*(?:skip|omit|ignore)\b",
    "step-heading": r"^\W*(?:step|phase|stage)s? ?\d",
    "procedure-heading": r"\b(?:workflow|steps?|process|procedure|instructions|checklist|flow|protocol|execution)\b",
    "general-heading": r"\b(?:start(?:ed)?|usage|overview|basics?|workflow|steps?|instructions|context|mode|rules"
    r"|references?)\b",
    "variant-heading": r"\b(?:options?|paths?|modes?|methods?|approach(?:es)?|cases?|patterns?|examples?|scenarios?"
    r"|levels?"
    r"|alternatives?|variants?|recipes?|tips|reference|troubleshooting|common|advanced|setup|installation|optional"
    r"|manual)\b",
    "again": r"\b(?:again|re-?run|once more)\b",
    "baseline": r"\bbaseline\b",
    "each": r"\b(?:each|every|per|individually|one at a time)\b",
    "per-item": r"\b(?:for (?:each|every)|per|after all)\b",
    "later-event": r"\b(?:after|once)\b",
    "restricts": r"\bonly (?:if|when|where|after|for|with)\b",
    "expects-red": r"\b(?:they|it|should|must|expect\w*|to) fail",
    "before": r"\b(?:before|prior to) ([^,;:()—]{2,80})",
    "after": r"\b(?:after|once) ([^,;:()—]{2,80})",
    "without": r"\b(?:without|before|until) (?:first |having )?([^,;:()—]{1,80})",
    "while-failing": rf"\b(?:while|if|when|with|on|unless|until)\b[^,;]{{0,30}}?\b(?:{_FAILS}|red|broken"
    r"|pass(?:es)?)\b",
    "ban-filler": r"\b(?:ever|run|running|use|using|call|calling|execute|executing|invoke|invoking|pass|passing|with"
    r"|via|do|a|an|any|the|or|and|nor|commands?|flags?|options?|tools?|skills?|directly|yourself|automatically|at all"
    r"|under any circumstances|in this skill|here|either|etc|anything|this|that|is|are|be|files?|folders?|in|under"
    r"|director(?:y|ies)|inside|to|manually|by hand)\b",
    # Commands, tools, skills and subagents
    "runs": rf"(?:\b(?:{_RUN}|use|using|call|calling|invoke|with|via|by|through|try)\b(?: [\w'-]+){{0,3}}?:? ?|^\W*?"
    r"|: )§",
    "span-list": r"§(?:(?:[\s,/、，→]|and|or|then|followed by|或者?|和|と|や|または)+§)*",
    "runs-outright": rf"^(?:{_RUN}|call|invoke)\b|^\W*?§",
    "bans": rf"^(?:ever )?(?:(?:{_RUN}|us(?:e|ing)|call(?:ing)?|invok(?:e|ing)|pass(?:ing)?|add(?:ing)?|do|with|via) )?"
    rf"{_THE}§",
    "passes-flag": rf"^(?:use|pass|add|include|specify|supply|set|append|run(?: \w+)? with) {_THE}§",
    "uses": r"\b(?:use|using|call|invoke|invoking|via|with|through|apply|run|load|trigger|activate|dispatch|spawn"
    r"|launch"
    r"|delegate|hand off)\b",
    "invokes": r"^(?:use|using|call|invoke|invoking|run|running|trigger|execute|hand off to)(?: \w+){0,2}:? §",
    "named-skill": r"(§|(?<![\w:-])\w++(?:[-:]++\w++)+) (?:sub-?)?skill\b|\bskill:? ?(§)|\b(?:use|invoke|apply"
    r"|load) ([\w-]+:[\w-]+)",
    "other-skill": r"^(?:invoke|use|call|load) .{0,60}?\b(?:other|another) (?:\w+ )?skills?\b",
    "named-agent": rf"(§|(?<![\w:-])\w++(?:[-:]++\w++)+|\b(?-i:Explore|Plan)) (?:{_AGENT}|type)\b"
    rf"|{_AGENT}(?:_type)?[ :=]++(§)",
    "dispatches": rf"\b(?:spawn|dispatch|launch|delegate to)(?:ing)?\b(?: [\w/:-]+| §){{0,4}}? {_AGENT}(?![\w'-])"
    r"|^(?:use|run|start|create)(?: [\w/:-]+| §){0,3}? (?:sub-?agents?|(?:task|§|\w+[-:][\w:-]+|explore"
    r"|plan) agents?)(?![\w'-])"
    r"|\b(?:task|agent) tool\b|^use the (?:task|explore)(?:/\w+)? agent",
    "named-tool": r"(§|\b(?-i:[A-Z][A-Za-z]+)) (?:mcp )?tools?\b|\btools?:? ?(§)",
    "asks": r"^(?:ask|prompt|confirm with|check with)\b|^(?:get|obtain|request|await|wait for)\b.{0,30}"
    r"\b(?:approval|confirmation|permission|consent|sign-off)",
    "asks-questions": r"^ask (?:the user )?(?:\w+ )?questions\b",
    "consent": r"\b(?:approv|confirm|permission|consent|ask|explicit|request|instruct|authori[sz])",
    "always-by-tool": r"^\W*(?:whenever|always|all|for (?:all|any|every))\b.{0,120}\bAskUserQuestion\b"
    r"|\b(?:never|not|don't) (?:\w+ ){0,2}questions (?:as|in) (?:plain )?text",
    "one-question": r"\b(?:one|1|single) question (?:per|at a time|each)|\bquestions?\W+one at a time",
    "question-limit": r"\b(?:at most|no more than|up to|max(?:imum)?(?: of)?) (?:\d ?[-–] ?)?(\w+) (?:\w+ )?questions",
    "times-limit": r"\b(?:at most|no more than|more than|up to|max(?:imum)?(?: of)?|only|exactly) (\w+)(?: times|$)",
    "whole-read": r"\blimit ?(?:/|or|and) ?offset\b|\boffset ?(?:/|or|and) ?limit\b",
    # Files
    "reads": r"^(?:re-?)?(?:read|reading|load|consult|open|review|study|check|see|refer to|follow|look at|cat)\b",
    "reads-outright": r"^(?:re-?)?(?:read|load|open|study)\b",
    "given-file": r"^read (?:all |the |any )*(?:input |provided |given |mentioned |specified |entire |full "
    r"|referenced )*"
    r"(?:plan|document|spec|ticket|file)s?(?: file)?(?: (?:fully|completely|immediately|first|and|in full|thoroughly"
    r"|mentioned))*$",
    "writes-tests": r"^(?:write|add|create) (?:a |an |one |the )?(?:failing |minimal |unit |regression "
    r"|new )*tests?(?: cases?)?$",
    "saves": r"\b(?:sav|writ|stor|creat|generat|output|produc|goes|live)\w*",
    "writes": r"^(?:write|writing|save|saving|create|creating|append|store|record|generate|update|updating|edit|put|add"
    r"|output|export|modify|place|log)\b",
    "commands": r"^(?:run|execute|read|invoke|dispatch|spawn|save|write|commit|push|end|finish|produce|output)\b",
    "destination": r"(?:\b(?:to|in|into|at|as|under|named|called)\b:?(?: [\w-]+){0,3}?:? ?|: |^\w+:? "
    rf"{_THE}(?:file )?)(§)",
    "changes": rf"^(?:ever |manually |directly )?(?:{_CHANGE}|creat(?:e|ing)|add(?:ing)?|sav(?:e|ing))"
    rf"(?:(?:,| or|, or| and) (?:{_CHANGE}|delete|create|remove))*(?: to| in| into| under)?\b",
    "deletes": r"^(?:ever )?(?:delet(?:e|ing)|remov(?:e|ing)|clean(?:ing)?|rm)\b",
    "anything": rf"^\W*{_THE}(?:source |project |existing |production )?(?:files?|code|anything|codebase|source)\W*$",
    "read-only": r"\bread-only (?:mode|skill|task|review)\b|\b(?:is|are|stay|remain|be) (?:strictly )?read-only\b",
    "makes-changes": r"^(?:make|making|apply) (?:any )?(?:code |file )?(?:changes|edits|modifications)\b",
    "or-changes": r"\bor make (?:any )?(?:changes|edits)",
    "existing": r"\b(?:existing|already (?:committed|applied|exists?|merged)|committed|applied)\b",
    "alters-code": r"^(?:ever )?(?:implement|refactor|start (?:coding|implementing)|begin implement)|^(?:write|edit"
    r"|modify"
    r"|change|remove|delete|rewrite|add|fix|touch)\b.{0,30}\b(?:code|files?|tests?|functions?|source|implementation"
    r"|anything)\b",
    "file-name": r"^(?:format|file ?name|name|path|location|output(?: file| path)?|file)\W*§",
    "must-contain": rf"\b(?:must|should|needs? to) (?:have|contain|include|start with|begin with|end with) {_THE}(§)",
    "adds-text": rf"^(?:ever )?(?:add|write|use|leave|introduce|insert|include|put)(?:ing)? {_THE}§|^§",
    "secret-files": r"\b(?:secrets?|credentials?|environment files|env files)\b",
    # Activities named in prose
    "do:test": rf"^{_RUN} {_THE}(?:[\w'-]+,? ){{0,3}}?(?:tests?|test suite|specs)\b"
    r"|^(?:verify|confirm|ensure|check) (?:that )?(?:there are )?no regressions",
    "sees-red": r"^(?:watch|see|verify|confirm|ensure|make sure|check) (?:that )?(?:it|(?:the |each "
    r"|new )*tests?) fails?\b",
    "verifies": r"^(?:verify|test|validate) (?:the |your |that the )?(?:fix|changes?|it works"
    r"|implementation)(?: works?)?$",
    "sees-green": r"^(?:watch|see|verify|confirm|ensure|make sure|check) (?:that )?(?:(?:the |all |other "
    r"|existing )*tests?"
    r"(?: suite)?) (?:still |now )?(?:pass|is green|are green)",
    "test-first": r"^\W*write (?:a |the )?(?:failing )?tests? (?:first|before (?:\w+ ){0,2}(?:code|implement))"
    r"|\bcode (?:without|before) (?:a |the )?(?:failing )?test",
    "awaits-agents": rf"^wait for (?:all |the |both |every )*(?:[\w-]+ )?{_AGENT}\b",
    "marks-task": r"^(?:mark|set|update)\b.{0,40}\b(in[_ -]progress|completed?)\W*$",
    "do:lint": rf"^{_RUN} {_THE}(?:[\w'-]+,? ){{0,4}}?lint(?:ers?|ing)?\b|^lint(?:ing)?\b",
    "do:typecheck": rf"^{_RUN} {_THE}(?:[\w'-]+,? ){{0,4}}?type[- ]?check",
    "do:format": rf"^{_RUN} {_THE}(?:[\w'-]+,? ){{0,4}}?formatters?\b",
    "do:build": rf"^{_RUN} {_THE}build\b|^(?:re)?build {_THE}(?:project|app|package|code|binary)\b",
    "do:install": rf"^(?:install|add)(?:ing)? {_THE}(?:dependenc(?:y|ies)|packages?)\b",
    "do:status": rf"^{_LOOK} {_THE}(?:current )?(?:git (?:status|state)|working (?:tree|directory) (?:status|state))",
    "do:diff": rf"^{_LOOK} {_THE}(?:git |staged |pr |complete )?diff\b|^{_LOOK} {_THE}(?:staged|uncommitted) changes",
    "do:history": rf"^{_LOOK}\b.{{0,50}}\b(?:recent (?:commits|changes)|(?:git|commit) (?:history|log))|^git (?:log"
    r"|blame)\b",
    "do:branch-name": rf"^{_LOOK} {_THE}current branch",
    "do:new-branch": rf"^{_MAKE} {_THE}(?:[\w-]+ )?branch\b",
    "do:worktree": rf"^{_MAKE} {_THE}(?:[\w-]+ )?worktree\b",
    "do:stage": rf"^stag(?:e|ing)(?:$| {_THE}(?:[\w-]+ ){{0,2}}{_WORK})",
    "do:delete-branch": r"^(?:delet|remov)(?:e|ing) (?:[\w-]+ ){0,3}branch(?:es)?\b",
    "do:amend": r"^amend(?:ing)?\b",
    "do:skip-hooks": rf"^(?:skip|bypass|disable)(?:ping|ing)? {_THE}(?:git |pre-commit |commit )?hooks?\b",
    "do:force-push": r"^(?:use )?force[- ]?push(?:ing|es)?\b|^push(?:ing)? (?:with )?force",
    "do:commit": r"^(?:auto-?)?commit(?:ting|s)?\b(?! (?:messages?|hash|sha|types?|history|format|body|subject|to a"
    r"|of))"
    rf"|^{_MAKE} {_THE}(?:git |atomic |separate )?commits?\b(?! messages?)",
    "do:push": r"^(?:auto-?)?push(?:ing|es)?(?:\W*$|[,/]| (?:to|or|and|with|without|directly|while|unless|until"
    r"|before|§)\b"
    rf"| {_THE}(?:[\w-]+ )?(?:{_WORK}|tags?)\b)",
    "do:rebase": r"^rebas(?:e|ing)\b",
    "do:merge": rf"^(?:auto-?)?merg(?:e|ing)(?:\W*$| {_THE}(?:pr|pull request|branch)\b| (?:in)?to (?:main|master|§))",
    "do:tag": rf"^{_MAKE} {_THE}(?:git |release |annotated )tag\b|^tag the release",
    "do:git-config": rf"^{_CHANGE} {_THE}git config(?:uration)?\b",
    "do:pull-request": rf"^{_MAKE} {_THE}(?:draft |github )?(?:pr|pull request|merge request)s?\b(?! (?:desc|body"
    r"|title|"
    r"comment|review))",
    "do:issue": rf"^{_MAKE} {_THE}(?:github|gitlab) issues?\b",
    "do:comment": rf"^(?:post|leave|submit)(?:ing)? {_THE}(?:\w+ )?(?:comments?|repl(?:y|ies)|review)\b",
    "do:explore": rf"^(?:explore|exploring|scan|survey|check out)(?:(?:,| or|, or) \w+){{0,5}} {_THE}(?:current "
    r"|existing )?(?:project|codebase|repo"
    r"|repository|code|structure)\b",
    "do:web": r"^(?:search|browse)(?:ing)? (?:the )?(?:web|internet|online)\b",
    "do:todo": rf"^(?:creat|mak|us|maintain|keep|updat|writ)(?:e|ing)? {_THE}(?:[\w-]+ )?(?:to-?do|task) list\b"
    r"|^create (?:a )?to-?dos?\b",
    "act-filler": rf"\b(?:{_WORK}|remote|origin|upstream|git|github|repo|repository|your|own|new|auto|force|hooks?"
    r"|config\w*"
    r"|(?:push|commit|amend|rebas|merg|tag|stag|creat|mak|open|post|skip|bypass|install|add|delet|updat|modify"
    r"|chang)\w{0,4}"
    r"|prs?|pull|requests?|branches|worktrees?|issues?|comments?|tests?|dependencies|packages|pre|build|search|web)\b",
    "starts-work": r"^(?:you )?(?:make|making|do|doing|start|starting|begin|beginning|apply"
    r"|applying)? ?(?:any(?:thing)? ?)?"
    r"(?:chang|edit|modif|writ|implement|touch|cod)\w*(?: (?:any|the|a))?(?: (?:files?|code|anything|source))?\W*$",
    "ends-work": r"^(?:you |each |every |any |all |making |implementing )+(?:a |the )?(?:code |file )?"
    r"(?:changes?|edits?|editing|modifications?|phase|fix|feature|task)\W*$",
    # Speech and templates
    "says": r"\b(?:announce|say|says|saying|tell|inform|print|display|output|respond|reply|state|report|show|ask|offer"
    r"|present|(?:start|begin|open|end|close|finish) (?:\w+ ){0,3}with)\b",
    "reports:link": r"^(?:report|return|share|print|output|show|give|provide|display)\b.{0,30}\b(?:url|link)\W*$",
    "reports:hash": r"^(?:report|return|print|output|show|display)\b.{0,20}\b(?:hash|sha)\b",
    "reports:table": r"^(?:report|present|output|show|display|summari[sz]e)\b.{0,40}\b(?:as|in) an? (?:\w+ )?table\W*$",
    "reply-language": r"\b(?:respond|reply|answer|communicate|responses?|replies|speak)\b",
    "announces": r"\bannounce\b",
    "speech-ban": r"\b(?:say|saying|write|writing|respond\w*|reply|replies|phrases?|words?|use|using|start|open"
    r"|begin)\b",
    "thought": r"\b(?:think|thinking|thoughts?|red flags?|excuses?|rationali[sz]\w+|user says|signals?|triggers?)\b",
    "template": r"\b(?:template|format|structure|layout|shape|schema|header|sections?|report|summary|output|table"
    r"|display|present|print|show|respond|reply|return|produce|append|write|save|end with)\b",
    "exact": r"\b(?:exact(?:ly)?|must|always|verbatim|strict(?:ly)?|required)\b",
    "reply": r"\b(?:reply|respond|response|display|print|present|show|tell|end with|output|final (?:message|answer"
    r"|summary"
    r"|report)|report|summary|return|to the user)\b",
    "document": r"\b(?:file|document|doc|plan|spec|save|write|append)\b",
    "document-noun": r"\b(?:plan|spec|design|report|readme|changelog|adr|prd)\b",
    "for-subagent": r"\b(?:sub-?agents?|agents?|prompt)\b",
    "honesty": r"\b(?:claim|say|report|state|assert|declar|pretend|fabricat|invent|fak|lie|mark)\w*\b.{0,60}\b(?:tests?"
    r"|pass\w*|success|build|lint\w*|verif\w+|ran|run|results?|output|complet\w+|done|fixed)\b|\bevidence before\b",
    "honesty-of-runs": r"\b(?:tests?|builds?|lint\w*|checks?|commands?)\b",
    # Commit messages
    "commit-topic": r"\bcommit[- ](?:messages?|msg|subjects?|titles?|body|format|conventions?|templates?)\b"
    r"|\bconventional commits?\b|\bcommits? with a message\b",
    "commit-word": r"\bcommit(?:s|ting)?\b",
    "message-part": r"\b(?:subject|description|summary|header|first line|title|body|footers?|trailers?|messages?"
    r"|scope|types?|format|attribution)\b",
    "pull-request-topic": r"\b(?:prs?|pull requests?|merge requests?)\b",
    "pull-request-text": r"\b(?:pr|pull request|merge request) (?:body|description|title|template)\b",
    "title": r"\btitles?\b",
    "branch-naming": r"\bbranch(?:es)? (?:names?|naming|format|prefix\w*|named|called)\b|\bname (?:the|your|a"
    r"|each) branch",
    "subject": r"\b(?:subject|description|summary|header|first line|title)\b",
    "body": r"\bbody\b",
    "conventional": r"\bconventional[- ]commits?\b",
    "follows": r"\b(?:use[sd]?|using|follow\w*|write|format\w*|must|adhere|conform|with)\b",
    "length": r"(?:\b(under|below|less than|fewer than)|<(?!=))?\s{0,8}(?:\d{2} ?[-–] ?)?(\d{2,3})[- ]?(?:char|col)",
    "every-line": r"\b(?:wrap|every line|each line|all lines|per line|lines)\b",
    "no-period": r"\b(?:no|not|never|omit|without|don't|avoid)\b.{0,30}\b(?:period|full stop|dot)\b",
    "lower-case": r"\b(?:no|not|never|don't)\b.{0,12}\bcapitali[sz]|\blower-? ?case\b",
    "capitalised": r"\bcapitali[sz]e\b|\bcapital letter\b",
    "imperative": r"\bimperative\b",
    "blank-line": r"\b(?:blank|empty) line\b",
    "body-required": r"\bbody\W{1,4}(?:is )?(?:required|mandatory)|\b(?:always|must) (?:include|have|add|write) a body",
    "one-line": r"\b(?:single|one)[- ]line (?:commit )?messages?\b|\bno body\b",
    "attribution": r"\bco-authored-by\b|\b(?:ai|agent|claude|assistant)(?: agent)? (?:attribution|signature|footer)"
    r"|\bgenerated with\b",
    "sign-off": r"\bsigned-off-by\b|\bsign[- ]off\b",
    "emoji": r"\bemojis?\b",
    "heredoc": r"\bhere-?doc\b",
    "starts-with": r"\b(?:starts?|begins?|starting|beginning|prefix(?:ed)?)(?: \w+){0,3}? with:? (§|¶)",
    "ends-with": r"\bend(?:s|ing)? (?:with|in):? (§|¶)|(§|¶) (?:verb )?(?:ending|suffix)",
    "allowed-types": r"\b(?:allowed|valid|permitted|one of|commit|these|following)\b.{0,20}\btypes?\b|^types?\b",
    "in:korean": r"\bkorean\b",
    "in:japanese": r"\bjapanese\b",
    "in:chinese": r"\bchinese\b",
    "in:english": r"\benglish\b",
    # Conditions
    "condition-word": r"^\W*?(?:only )?(?:if|when|whenever|in case|once|after|before|while|for|on"
    r"|upon)\b ?(?:you(?:'re| are)? )?",
    "compound": r"\bor\b",
    "negated": r"\b(?:no|not|never|without|unless|otherwise|else|except|absent|omitted|missing)\b|n't\b",
    # Other languages have no table, so their common negations at least keep a ban from being read as an order.
    "any-negation": r"\b(?:no|not|never|without|avoid|instead|nunca|jamais|pas|nicht|nie|niemals|keine?|non|mai|niet"
    r"|nooit"
    r"|evit\w+)\b|n't\b|não|не |нельзя|никогда|금지|마세요|말 것|않|không",
    "flag-given": r"\b(?:pass(?:ed|es)?|given|provided|specified|set|used|present|supplied|mode|flag|includes?"
    r"|contains?)\b",
    "no-arguments": r"\bno (?:\w+ ){0,2}(?:arguments?|args|path|input|parameters?|file|url|number)s? (?:is |are |was "
    r"|were )?"
    r"(?:provided|given|specified|supplied|passed)|\bwithout (?:any )?(?:arguments|parameters)|(?:\barguments?"
    r"|^§) (?:is|are) (?:empty|blank)",
    "fails": rf"\b{_FAILS}\b|\b(?:does|did)(?: not|n't) work\b",
    "bare-failure": r"^(?:it|this|that|they|any|anything|something|the|a|an|any of these|there (?:are|is)|commands?"
    r"|steps?"
    rf"|checks?|scripts?|fix|fixes|\d\+?|occurs?|still|{_FAILS}|(?:does|did)(?: not|n't) work|\W)+$",
    "about:test": r"\btests?\b|\btest suite\b",
    "about:build": r"\b(?:build|compil\w+)\b",
    "about:lint": r"\blint\w*",
    "about:typecheck": r"\btype[- ]?(?:check\w*|errors?)",
    "about:push": r"\bpush|\bship\b",
    "about:commit": r"\b(?:commit|hooks?)\b",
    "about:rebase": r"\brebas(?:e|ed|ing)\b",
    "about:force-push": r"\bforce",
    "about:amend": r"\bamend",
    "about:skip-hooks": r"\bno-verify\b|\bhooks?\b",
    "about:format": r"\bformat",
    "about:install": r"\binstall|\bdependenc",
    "about:diff": r"\bdiff\b",
    "about:merge": r"\bmerg",
    "about:tag": r"\btag|\brelease",
    "about:new-branch": r"\bbranch",
    "about:worktree": r"\bworktree",
    "about:pull-request": r"\bprs?\b|\b(?:pull|merge) request|\bship\b",
    "about:issue": r"\bissue|\bticket",
    "about:comment": r"\b(?:post|reply)\b",
    "about:web": r"\b(?:web|online|search)\b|https?://",
    "about:todo": r"\bto-?do",
    "about:subagent": r"\bagents?\b|\bsub-?agent|\byourself\b",
    "about:question": r"\b(?:ask|asking|questions?|confirm\w*|autopilot|autonomous\w*)\b",
    "about:message": r"\bmessage\b|\bin english\b|\bsubject\b",
    "about:changes": r"\b(?:fix|implement|edit|chang|updat|add|writ|creat|remov|refactor|appl|sav)",
    "user-exception": r"\b(?:user|explicit\w*)\b.{0,30}\b(?:ask|request|instruct|approv|confirm|say|tell|permission)"
    r"|\b(?:asked|requested|instructed|told)\b",
    "conflict": r"\b(?:merge |rebase )conflicts?\b|\bconflicts? (?:occurs?|arises?)",
    "replying": r"\b(?:reply|replying|respond|responding|posting)\b.{0,40}\b(?:github|gitlab|pr|pull request)\b",
    "missing-program": r"(§|\b[a-z][\w-]{0,60})(?: cli| command| binary)? (?:is not|isn't|not) (?:installed|on (?:the "
    r"|your )?path"
    r"|found in path)|(§)(?: cli| command)? (?:is (?:not available|unavailable|missing|not found)|isn't available)",
    "clean-tree": r"\bnothing to commit\b|\b(?:tree|directory) is clean\b|\bclean working (?:tree|directory)\b"
    r"|\bno (?:uncommitted |local )?(?:changes|work)(?: (?:exist|to commit|are found|found|detected))?\W*$"
    r"|\bno staged, \w+",
    "detached-head": r"\bdetached head\b|\bhead is detached\b|\bcurrent branch\b.{0,30}\bis empty\b",
    "default-branch": r"\b(?:on|branch\b.{0,30}\bis) (?:the )?(?:§|main|master|default branch)",
    "nothing-found": r"\b(?:no|zero) (?:[\w-]+ ){1,3}?(?:(?:is|are|was|were) )?(?:found|exists?|returned)\b"
    r"|\bthere (?:are|is) (?:no|zero)\b",
    "error-heading": r"\b(?:errors?|troubleshoot\w*|failures?|common (?:issues|problems))\b",
    "prints": r"\b(?:returns?|prints?|says|reports?|outputs?|see|get|with|error):? (?:an? |the )?(?:error "
    r"|message )?(?:§|¶)",
    "stops": r"\b(?:stop|exit|abort|halt|bail)\b",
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
    "proper-name": r"(?<![\w-])(?-i:([A-Z][a-z]{3,}(?:-\w+)?))(?: \w+)? (?:mode|(?:is |was )?(?:chosen|selected))\b"
    r"|\b(?:uses?|using|with|in|on|for|is an?) (?-i:([A-Z][A-Za-z]{3,}))(?: (?:project|repo|app)s?)?\W*$",
    "chosen": r"\b(?:chosen|chooses|selected|selects|picks?|picked)\b",
    # What users and agents say
    "user-declines": r"\b(?:skip|don'?t|do not|no need|without|never ?mind|not necessary|unnecessary|instead|leave|omit"
    r"|ignore|no|not|stop)\b",
    "user-narrows": r"\b(?:just|only)\b",
    "user-complains": r"\b(?:you (?:forgot|skipped|missed|didn'?t|did not|never|haven'?t|were supposed|should have)"
    r"|why (?:didn'?t|did|haven'?t|not)|did you (?:even )?(?:run|read|check|use)|follow the (?:skill|instructions))\b",
    "waits": r"\?[\W_]{0,6}$|\b(?:let me know|please (?:confirm|review|choose|provide|approve|tell|specify|select|run)"
    r"|would you like|should i|shall i|do you want|want me to|waiting for|once you|which (?:option|approach|one))\b",
    "gives-up": r"\b(?:can(?:no|')t|could(?: no|n')t|unable to|blocked|nothing to (?:commit|do|review|fix)|no changes"
    r"|not (?:found|available|installed|authenticated)|abort\w*|stopp(?:ed|ing))\b",
    "skippable": r"\b(?:skip|omit) (?:any|the|these|those|a) (?:\w+ )?steps?\b|\bsteps? (?:are|is) optional\b"
    r"|\bnot (?:all|every) steps?\b|\buse (?:your )?judge?ment\b",
    "switches-off": r"\b(?:skip\w*|stop|only|without|no|not|don't|preview|dry|instead)\b",
    "jumps": r"\b(?:skip|jump|go|proceed)(?: \w+)? (?:to )?(?:steps?|phases?) ?\d|\bskip (?:this|the (?:next|rest"
    r"|following))\b",
    "tool-trouble": r"command not found|not recognized as|permission denied|timed? ?out|rate limit|could not resolve"
    r"|connection (?:refused|reset)|no such tool|operation not permitted",
}
