"""English cues for the acts that a sentence orders or bans."""

from judges.checks.cues.english.parts import AGENT, CHANGE, FAILS, LOOK, RUN, THE, VERBS

_GOING_ON = r"(?: before (?:proceeding|continuing|moving on)\b.*)?$"

CUES = {
    "insists-on-means": r"\b(?:run|use) (?:exactly|only) th(?:is|e following)\b|\bthis exact command\b"
    r"|^\W*use (?:the )?graphql\b.{0,40}\b(?:not (?:the )?rest|rest(?: api)? (?:does ?n[o']t|can ?n[o']t|can't|lacks))",
    "insistent": r"\b(?:always|must|required|mandatory|critical|at (?:the )?start|first)\b",
    "works-on-files": r"^(?:write|save|create|update|fix|edit|implement|apply|add|generate|append|remove|refactor) \w"
    r"|^make .{0,20}\b(?:fix|change)",
    "works-on-code": r"^(?:fix|implement|refactor|apply|patch)\b|^(?:write|edit|update|add|make|change|modify|remove)\b"
    r".{0,40}\b(?:code|tests?|fix(?:es)?|changes?|functions?|source|version)\b",
    "parallel": r"\b(?:parallel|concurrent(?:ly)?|simultaneous(?:ly)?|in (?:a single|one) message)\b",
    "baseline": r"\bbaseline\b",
    "expects-red": r"\b(?:they|it|should|must|expect\w*|to) fail",
    "reading-first": r"^reading (?:these|those|the|it|them)\b",
    "while-failing": rf"\b(?:while|if|when|with|on|unless|until)\b[^,;]{{0,30}}?\b(?:{FAILS}|red|broken"
    r"|pass(?:es|ing)?)\b",
    "ban-filler": r"\b(?:ever|runs?|running|use|using|call|calling|execute|executing|invoke|invoking|pass|passing|with"
    r"|via|do|a|an|any|the|or|and|nor|commands?|flags?|options?|tools?|skills?|directly|yourself|automatically|at all"
    r"|under any circumstances|(?:in|as part of) this (?:skill|command)|here|either|etc|anything|this|that|is"
    r"|are|be|files?|folders?|in|under"
    r"|director(?:y|ies)|inside|to|manually|by hand)\b",
    "one-more-item": r"(?<=§), or \w+(?= as part of| in this|$)",
    "makes-folder-first": r"^create (?:the )?§(?: directory"
    r"| folder)? if (?:needed|it does(?: not|n't) (?:already )?exist),? (?:and|then) ",
    "runs": rf"(?:\b(?:{RUN}|use|using|call|calling|invoke|with|via|by|through|try)\b(?: [\w'-]+){{0,3}}?:? ?|^\W*?"
    r"|: )§(?! (?:key|field|section|config|label)\b)|^(?:re-?)?run (?:these|the following|each|all|both)\b.{0,80}?§",
    "consults-command": rf"^(?:{LOOK}|verify|confirm|watch|poll|monitor|test|list|capture|record)(?: the output of)? §"
    r"(?! (?:is|are|exists?)\b)"
    r"|^(?:verify|confirm|ensure|make sure|check) (?:that )?§ (?:still )?(?:passes|succeeds|is (?:green|clean))$",
    "joined-before": r"(?:^|\b(?:run|execute) )(§),? +and §",
    "joined-after": r"§,? (?:and afterwards run|followed by [\w ]{0,30},?) (§)"
    r"|^(?:re-?)?(?:run|execute) §.*?,? and (§)(?:$| to\b)"
    r"|§,? and (?:the |its )?\w+(?: \w+)? (?:with|using|via) (§)",
    "another-way": r"^\W*or\b",
    "only-mentions": r"\b(?:warn|destructive|dangerous|recommend|enforced by|can be run)\b",
    "means-named": r"(?:^|\b(?:use|using|call|invoke|run|via|with|through|dispatch|spawn|launch|load|to|or|and)"
    r"(?: \w+){0,2}?:? )(?<!default to )(§(?:(?:[\s,/]|and|or)+§)*+)(?! (?:label|tag|field|prefix|class)\b)"
    r"|(§) (?:skill|tool|(?:sub-?)?agent|command)\b",
    "agent-by-role": r"\b(?:spawn|dispatch|launch) (?:the|an?) ([a-z]{4,}(?:er|or|st)) (?:sub-?)?agent\b",
    "runs-outright": rf"^(?:{RUN}|call|invoke)\b|^\W*?§",
    "bans": rf"^(?:ever )?(?:(?:{RUN}|us(?:e|ing)|call(?:ing)?|invok(?:e|ing)|pass(?:ing)?|add(?:ing)?|do|with|via) )?"
    rf"{THE}§",
    "passes-flag": rf"^(?:use|pass|add|include|specify|supply|set|append|run(?: \w+)? with) {THE}§",
    "by-everyday-tool": r"^use (?:the )?(?:§|gh|github) cli to (?=(?:create|open) )"
    r"|^use (?:the )?(?:read|write|edit|bash)(?: tool)? to | (?:using|with) the (?:read"
    r"|write|edit) tool$",
    "uses": r"\b(?:use|using|call|invoke|invoking|via|with|through|apply|run|load|trigger|activate|dispatch|spawn"
    r"|launch"
    r"|delegate|hand off)\b",
    "invokes": r"^(?:use|using|call|invoke|invoking|run|running"
    r"|trigger|execute|hand off to|delegate to)(?: \w+){0,2}:? §(?! (?:label|tag|field|prefix|class)\b)",
    "named-skill": r"(§|(?<![\w:-])\w++(?:[-:]++\w++)+) (?:sub-?)?skill\b|\bskill:? ?(§)|\b(?:use|invoke|apply"
    r"|load) (?!(?:file|path|key|host|name)\w*:)([\w-]+:[\w-]+)(?! (?:format|ref\w*|labels?|tags?|syntax|pairs?)\b)",
    "other-skill": r"^(?:invoke|use|call|load) .{0,60}?\b(?:other|another) (?:\w+ )?skills?\b",
    "named-agent": r"(§|(?<![\w:-])(?![\w:-]*-(?:only|specific|based|level|\w+ed|\w+ing) )\w++(?:[-:]++\w++)+"
    rf"|\b(?-i:Explore|Plan)) (?:{AGENT}|type)\b"
    rf"|{AGENT}(?:_type)?[ :=]++(§)",
    "dispatches": rf"\b(?:spawn|dispatch|launch|delegate to)(?:ing)?\b(?: [\w/:-]+| §){{0,4}}? {AGENT}(?![\w'-])"
    r"|^(?:use|run|start|create)(?: [\w/:-]+| §){0,3}? (?:sub-?agents?|(?:task|§|\w+[-:][\w:-]+|explore"
    r"|plan) agents?)(?![\w'-])"
    r"|^(?:spawn|dispatch|launch|invoke)(?: [\w./:-]+| §){0,5}? (?:sub-?agents?|teammates|reviewers)(?![\w'-])"
    r"|^delegate (?:[\w-]+ ){1,4}to (?:an?|the) (?:§ )?sub-?agent$|^(?:have|ask) the § (?:sub-?)?agent\b"
    r"|\b(?:task|agent) tool\b|^use the (?:task|explore)(?:/\w+)? agent",
    "uses-agent": r"^use (?:the ([a-z]+er|[a-z]+or|[a-z]+st)|an? (?:haiku|sonnet|opus|separate|fresh)) agent to\b",
    "spawns": r"^(?:spawn|dispatch|delegate to) (?:an? |the |one )?(§)",
    "named-tool": r"(§) mcp tools?\b|(§|\b(?-i:[A-Z][A-Za-z]+)) tools?\b|\btools?:? ?(§)",
    "asks": r"^confirm [\w ]{1,40} with the user before\b"
    r"|^(?:ask|prompt|confirm with|check with)\b|^(?:get|obtain|request|await|wait for)\b.{0,30}"
    r"\b(?:approval|confirmation|permission|consent|sign-off|go-ahead|explicit ok)",
    "asks-self": r"^ask (?:yourself|what|why|how|(?:these|the following) (?:\w+ )?questions)\b",
    "asks-questions": r"^(?:ask (?:the user )?(?:\w+ )?questions|interview (?:me|the user))\b",
    "approval-step": r"^(?:wait for|await|get|obtain|request|ask (?:the user )?for) (?:the |an (?=explicit)"
    r"|their |explicit |final "
    rf"|user(?:'s)? )*(?:approval|confirmation|sign-off|go-ahead|feedback(?<=user's feedback)"
    rf"|(?<=explicit )ok(?:ay)?)(?: from the user| (?:on|of|for) the \w+)?{_GOING_ON}"
    r"|^ask (?:the )?user to (?:approve|review|confirm)\b.{0,40}\bbefore (?:proceeding|continuing)"
    rf"|^(?:ask|wait for) the user to (?:approve|confirm){_GOING_ON}"
    r"|^confirm (?:that )?(?:they|the user) wants? to (?:proceed|continue)$"
    rf"|^confirm (?:[\w ]{{1,40}} )?with the user{_GOING_ON}"
    r"|^ask (?:the user )?(?:whether|if) (?:to|they want to|you should) (?:push|proceed|continue|commit|merge"
    r"|publish)\b",
    "unattended": r"\b(?:autopilot|autonomous|headless|non-?interactive|unattended|auto[- ](?:mode|approv\w+))\b"
    r"|--(?:yes|auto|force)\b",
    "asks-about": r"^ask (?:(?:the )?user |them )?(?:which|what|where|how|whether|if|for|about) ([\w ,'-]+)$",
    "question-filler": r"\b(?:they|their|them|want|wants|would|like|should|this|that|with|user|prefers?|need"
    r"|they'd|now|ready)\b",
    "uses-template": rf"^(?:use|follow|fill(?: in| out)?) {THE}(?:[\w-]+ ){{0,2}}template(?: in| at| from)?:? (§)",
    "reads-document": rf"^(?:re-?)?read {THE}(?:(?:current|existing|project(?:'s)?|pr) )?(readme|changelog"
    rf"|template|checklist"
    r"|handoff|research|contributing)(?: (?:file|document|guide))?(?: (?:fully|completely|first|in full|carefully))*$",
    "searches": r"^(?:grep|glob) (?:for|the (?:code|repo))|^search (?:the )?(?:codebase|repo(?:sitory)?|code|project)\b"
    r"|^use (?:the )?(?:grep|glob)(?:(?:/| and | or )(?:grep|glob|ls|read))?(?: tools?)? to\b",
    "fetches": r"^(?:fetch|webfetch)(?: the \w+ (?:at|from))?:? (§)$",
    "names-server": r"^use (?:the )?([\w-]+) mcp\b(?: (?:server|tools?))?(?: to\b|$)",
    "names-tool-bare": r"^(?:use|call) (?:the )?([a-z]+(?:_[a-z]+)+) tool\b",
    "works-by": r"^(?:apply|use|write|follow|fill|run|perform|generate|create|build|format|draft)\b.{0,60}?"
    r"\b(?:using|following|according to|(?:rules|format|steps|checklist|process|procedure) (?:in|from)) (§)",
    "for-writing-tests": r"\b(?:for writing|to write) (?:\w+ ){0,2}tests?\b",
    "edits-such-files": r"^(?:edit|modify|change|touch) (?:(?!(?:of|in|for|to|with|from|how|the)\b)[\w-]+ ){0,4}"
    r"(?:files|code|folders|directories),? $",
    "blank-for-a-gate": r"(?:^|\n) *<(test|lint|build)[ _-]command> *(?:\n|$)",
    "by-means-of": r"(?:\b(?:with|via|using)|^(?:call|invoke)) (§)|^use (§) to (?:get|fetch|list|search|create|read)\b",
    "consent": r"\b(?:approv|confirm|permission|consent|ask|explicit|request|instruct|authori[sz])",
    "times-limit": r"\b(?:at most|no more than|more than|up to|max(?:imum)?(?: of)?|only|exactly) (\w+)(?: times|$)",
    "whole-read": r"\blimit ?(?:/|or|and) ?offset\b|\boffset ?(?:/|or|and) ?limit\b",
    "reads": r"^(?:re-?)?(?:read|reading|load|consult|open|review|study|check|see|refer to|follow|look at|cat)\b"
    r"|^(?!.*(?:agent|worker)).*\bby reading (?:the )?§|^familiari[sz]e yourself with\b",
    "points-to": r"§ (?:\w+ )?(?:guidance|workflow|docs"
    r"|instructions)\b|^(?:see|refer to|consult|follow|check (?:if|whether))\b|\bfor the\b.{0,40} in §|§ from §",
    "reads-outright": r"^(?:re-?)?(?:read|load|open"
    r"|study)\b(?! § from §| from\b| § (?:\w+ )?(?:guidance|workflow"
    r"|docs|instructions)\b|(?:(?!§).){0,80}\bfor the\b(?:(?!§).){0,80}§)",
    "given-file": r"^read (?:all |the |any )*(?:input |provided |given |mentioned |(?:user-)?specified |entire |full "
    r"|referenced |directly |target |existing |markdown )*"
    r"(?:plan|document|spec|ticket|file|handoff)s?(?: file| document)?(?: contents?)?(?: (?:fully|completely"
    r"|immediately|first|and|in full|thoroughly"
    r"|mentioned))*(?: in the main context)?$",
    "writes-tests": r"^(?:write|add|create)(?: or update)? (?:a |an |one |the )?(?:failing |minimal |unit |regression "
    r"|new )*tests?(?: cases?)?(?: (?:that|for|to cover|covering)\b.*)?$",
    "test-purpose": r"\b(?:that|for|cover(?:ing)?)\b",
    "labels-a-value": r"^(?:commit|push|build|tag) ?[-–—:] (?:the|an?) \w+ (?:that|which|of)\b",
    "sets-to": r"\b(?:to|as) ¶",
    "commits-so": r"^commit (?:(?:your|the|all) (?:work|changes) )?(?:with|using) (?!§)",
    "dated": r"\d{4}-\d\d",
    "fills-in": r"\btemplate(?: at| in)?:? §",
    "saves": r"\b(?:sav|writ|stor|creat|generat|output|produc|goes|live)\w*",
    "writes": r"^(?:write|writing|save|saving|create|creating|append|store|record|generate|update|updating|edit|put|add"
    r"|output(?! (?:files|paths|director|folder))|export|modify|place|log|insert|prepend|bump|register"
    r"|change(?! to\b)|increment|document)\b",
    "destination": r"(?:\b(?:to|in|into|at|as|under|named|called)\b:?(?: [\w-]+){0,3}?:? ?|: |^\w+:? "
    rf"{THE}(?:file )?)(§)",
    "adds-entry": rf"^(?:add|append|insert|register|put) {THE}§(?:,? (?:and )?§)*(?: \w+)? ((?:to|in|into) .*)",
    "runs-a-part": r"\b(?:only|just) the\b|\b(?:single|specific|affected|targeted|individual) (?:\w+ )?(?:tests?"
    r"|files?)",
    "adds-anew": r"(?<!not )(?<!never )(?<!or )\b(?:add|create|write|generate) (?:a )?new\b",
    "field": r"^(?: (?:field|key|section|entry|value|line|event|array|list|table|block|interface|class|enum|struct|type"
    r"|function|object|map))? (?:in|of|to) §",
    "changes": rf"^(?:ever |manually |directly |hand-)?(?:{CHANGE}|creat(?:e|ing)|add(?:ing)?|sav(?:e|ing))"
    rf"(?:(?:,| or|, or| and) (?:{CHANGE}|delete|create|remove))*(?: to| in| into| under)?\b",
    "deletes": r"^(?:ever )?(?:delet(?:e|ing)|remov(?:e|ing)|clean(?:ing)?|rm)\b",
    "bare-deletes": r"^(?:ever )?(?:delete|remove)(?: it| them)?$",
    "item-head": r"^(§) ?[-–—:](?!.*§)",
    "anything": rf"^\W*{THE}(?:source |project |existing |production )?(?:files?|code|anything|codebase|source)\W*$",
    "read-only": r"\bread-only (?:mode|skill|task|review)\b|^\W*(?:stay|remain|be|(?:this|the) (?:skill|task|review"
    r"|command) is)"
    r" (?:strictly )?read-only\b",
    "makes-changes": r"^(?:make|making|apply) (?:any )?(?:code |file )?(?:changes|edits|modifications)\b",
    "or-changes": r"\bor make (?:any )?(?:changes|edits)",
    "existing": r"\b(?:existing|already (?:committed|applied|exists?|merged)|committed|applied)\b",
    "alters-code": r"^(?:ever )?(?:implement(?!ation)|refactor|start (?:coding|implementing)|begin implement)"
    r"|^(?:write|edit"
    r"|modify"
    r"|change|remove|delete|rewrite|add|fix|touch)\b.{0,30}\b(?:code|files?|tests?|functions?|source|implementation"
    r"|anything)\b",
    "does-the-work": r"^(?:ever )?(?:edit|fix|implement|(?:write|start writing|modify|change|edit"
    r"|touch) (?:any )?(?:source )?code)"
    r"(?: (?:anything|it|them|the (?:feature|fix|plan|changes?)))?(?: or (?:write|modify|change) (?:any )?code)?"
    r"(?: (?:here|yet|yourself|in this (?:skill|command)|while (?:writing the plan|planning)))?$",
    "file-name": r"^(?:format|file ?name|name|path|location|output(?: file| path)?|file)\W*§",
    "adds-text": rf"^(?:ever )?(?:add|write|use|leave|introduce|insert|include|put)(?:ing)? {THE}§|^§",
    "secret-files": r"\b(?:secrets?|credentials?|environment files|env files)\b",
    "reads-code": r"^read (?:the |each |every )?(?:relevant |referenced |affected |changed |surrounding "
    r"|full |entire )+"
    r"(?:source |doc )?(?:code|files?)\b",
    "verifies": r"^(?:verify|test|validate) (?:the |your |that the )?(?:fix|changes?|it works"
    r"|implementation)(?: works?)?$",
    "test-first": r"^\W*write (?:a |the )?(?:failing )?tests? (?:first|before (?:(?:\w+ ){0,2}"
    r"|you write the \w+ )(?:code|implement))"
    r"|\bcode (?:without|before) (?:a |the )?(?:failing )?test",
    "awaits-agents": rf"^wait for (?:all |the |both |every )*(?:[\w-]+ )?{AGENT}\b",
    "marks-task": r"^(?:mark|set|update)\b.{0,40}\b(in[_ -]progress|completed?)\W*$",
    "starts-work": r"^(?:you )?(?:make|making|do|doing|start|starting|begin|beginning|apply"
    r"|applying|attempting|trying)? ?(?:any(?:thing)? ?|an? )?"
    r"(?:chang|edit|modif|writ|implement|touch|cod|fix)\w*(?: (?:any|the|a))?(?: (?:files?|code|anything|source))?\W*$",
    "fix-word": r"\bfix",
    "ends-work": r"^(?:you |each |every |any |all |making |implementing )+(?:a |the )?(?:code |file )?"
    r"(?:changes?|edits?|editing|modifications?|phase|fix|feature|task)\W*$",
    "template": r"\b(?:template|format|structure|layout|shape|schema|header|sections?|report|summary|output|table"
    r"|display|present|print|show|respond|reply|return|produce|append|write|save|end with)\b",
    "reply": r"\b(?:reply|respond|response|display|print|present|show|tell|end with|output|final (?:message|answer"
    r"|summary"
    r"|report)|report|summary|return|to the user)\b",
    "commit-word": r"\bcommit(?:s|ting)?\b",
    "skippable": r"\b(?:skip|omit) (?:any|the|these|those|a) (?:\w+ )?steps?\b|\bsteps? (?:are|is) optional\b"
    r"|\bnot (?:all|every) steps?\b|\buse (?:your )?judge?ment\b"
    r"|\bskipping (?:\w+ ){0,2}(?:if|when)\b|\buntil one works\b|\bdoes all of (?:the following|these)\b"
    r"|\b(?:one|a single) (?:phase|stage) per (?:run|call|invocation|session)\b"
    r"|\b(?:handles|runs|does) (?:a single|one) phase\b",
    "examples-follow": r"\b(?:such as|like|including|e\.g\.?,?|for example,?) (?=§)",
    "hands-off": r"^(?:leave|keep) (?=§.{0,20}\b(?:untouched|alone|unchanged|as is))",
    "others-act": r"^\W*tell (?:the )?user(?::| the\b)|\b(?:instructing|telling) (?:\w+ ){0,2}to\b"
    r"|^[\w ]{3,40}: (?:tell|instruct|remind) (?:the )?user to\b|^\W*(?:(?:then|and) )?tell user to\b"
    r"|^\W*(?:(?:then|and) )?(?:tell|ask|remind|advise|instruct|direct|point|refer|let|have|invite"
    r"|prompt) (?:the user|them"
    r"|the human|the developer)\b.{0,40}?\b(?:to|whether|if|that|review)\b|^\W*(?:suggest|offer|recommend"
    r"|propose|explain)\b"
    rf"|^\W*(?:have|let|help|guide|get|wait for) (?:the user|them) (?:to )?(?!confirm)(?:{VERBS})\b"
    r"|^\W*(?:the user|users|ci|the hook|the pipeline)\b",
    "quotes-command": r"^give (?:the user|them)\b"
    r"|^(?:add|replace|put|write|insert|include|document|append|paste|print|show|display|output"
    r"|provide|change|mention)\b(?!.{0,60}\b(?:(?<!§ )with|using|via|by running):? ?(?:§|$))",
    "spares-command": r"\bwithout (?:\w+ ){0,2}§",
    "names-container": r"\b(?:this|these|following|commands?|lines?|snippet|next steps)\b",
    "names-source": r"\b(?:using|template|described|shown"
    r"|defined|listed|based|from|according|following|format"
    r"|(?:tests?|docs?) for|how to)\b",
    "expects-green": r"\b(?:confirm|ensure|verify|make sure|until|check)\b(?: that)? (?:they|it|all"
    r"|everything)(?: all)? (?:pass|succeed|are green|is green)"
    r"|\bexpected: (?:all )?(?:\d+ )?(?:tests )?pass(?:ed)?\W*$"
    r"|^(?:\w+ ){1,3}(?:must|should) (?:pass|succeed|be green)\W*$"
    r"|§\W*(?:must )?(?:pass(?:es)?|succeeds?)\W*$|\btests pass: §",
    "qualifier": r"\b(?:draft|separately|individually|against|targeting|via (?:\w+ ){0,2}(?:sub-?)?agents|e2e"
    r"|end-to-end|integration|smoke"
    r"|and tags|one (?:commit|branch) per)\b"
    r"|\bdrafts\b|\bwith .{1,30} (?:label|prefix|trailer|footer)\b",
    "gate-first": r"^\W*(?:all |the )*(?:tests?|lint\w*|build)(?: and \w+)? (?:must|should|need to|have to) (?:pass"
    r"|succeed|be green)"
    r"|^\W*(?:make sure|ensure) (?:that )?(?:all |the )*tests pass",
    "only-under": r"^\W*(?:write only to|only (?:modify|edit|change|write"
    r"|touch)) (?:files )?(?:(?:in|under|inside|within) )?§(?:(?:,| and"
    r"| or) §)*\W*$",
    "code": r"\b(?:code|source|implement\w*|coding)\b",
    "one-kind-of-change": r"^(?:creat|add|overwrit|rewrit)\w*(?: to| in| into| under)?$",
    "outside": r"\boutside(?: of)?\b",
    "a-run": r"\b(?:run|running|passing|verif\w+|green)\b",
    "branch-filler": r"\b(?:delete|remove|commit|force|push|directly|straight|to|on|into|the|or|and|branch(?:es)?"
    r"|changes|code|ever|current)\b",
    "deletes-files": r"^(?:deleting|removing) (?:any )?files?\W*$",
    "agents-limit": rf"\b(?:at most|no more than|up to|max(?:imum)?(?: of)?) (\w+) (?:\w+ )?{AGENT}",
    "bare-agents-limit": rf"^\w+ (?:at most|no more than) \w+ {AGENT} in (?:all|total)\W*$",
    "for-each-task": r"^for (?:each|every) task\b",
    "shows-result": r"^(?:show|display|print) (?:the )?(?:\w+ ){0,2}(?:status|state|versions?|diff|log"
    r"|history|changes|it to the user)$",
    "not-the-act": r"\b(?:before|prior to|whether|exclude|omit|skip|ignore)\b[^,;:]*",
    "names-helper": r"\b(?:skills?|(?:sub-?)?agents?|tools?|mcp|commands?|invoke|call|dispatch|spawn|launch"
    r"|delegate|run|load)\b",
    "reads-and-follows": r"^read and follow (?:\w+ ){0,3}§",
    "only-creates": r"^creat\w*$",
    "on-red": r"\bon red$",
    "act-with-flag": r"^(merge|push|commit|rebase|reset|pull) (?:with|using) §(?:,? (?:or )?§)*$",
    "runs-glossed": r"^run (?!.*\b(?:not|than|instead)\b)[\w' -]{1,40} \(§\)\W*$",
    "merges-pull-request": r"^merg\w+ (?:\w+ )?(?:prs?|pull requests?)\W*$",
    "bans-a-pair": r"^\w+ § (?:with|on|in) §",
    "bans-findings": r"^§ (?:errors?|warnings?|failures?|issues?)\b",
    "describes-then-bans": r"^(?!(?:you|this|it|we)\b)(?:\w+ ){1,2}\w+s \w+ .{10,}, (?:and )?(?:never|do not|don't)\b",
    "or-edits": r"\bor (?:modify|edit|change|overwrite)\b",
    "to-skip-hooks": r"\b(?:to|or) (?:skip|bypass) (?:it|them|(?:the )?(?:[\w-]+ )?hooks?)$|\bon any (?:git )?\w+$",
    "own-checks": r"\b(?:quality|local) (?:checks?|gates?)\b",
    "bare-merge": r"^merge(?: (?:the|a|any|your own) (?:pr|pull request))?(?: yourself| automatically)?$",
    "skips-it": r"^(?:skip|omit|forget)\b",
    "works-on-branch": r"^(?:ever )?(?:work|develop|make changes|start (?:work|implementation))(?= (?:directly )?on\b)",
    "new-files": r"^\W*(?:any )?new files\W*$",
    "as-draft": r"^\w+ (?:an? |the )?(?:draft (?:pr|pull request)|(?:pr|pull request) as (?:a )?draft)$",
    "by-name": r"\b(?:by name|individually|explicitly by path)$",
    "obeys": r"^follow\b",
    "pushes-tag": r"^push (?:the )?(?:new )?tags?\b",
    "flag-for": r"§(?: flag)? for (?!all\b|every\b|each\b|§)(.+)",
    "makes-file": r"^create (?!or\b)",
    "invokes-by-name": r"^(?:invoke|call) §",
    "all-of-them": r"\b(?:all|both|each|every) (?:\w+ )?§",
    "gathers-into": r"^(?:synthesi[sz]e|consolidate|combine|collect|compile)\b(?!.*\b(?:from|template"
    r"|according|using|following|format|structure)\b).{0,50}"
    r"\binto (?:an? |the |one )?(?:\w+ ){0,3}(?:at |in )?§",
    "reacts-to-it": r"^(?:re-?)?(?:run"
    r"|execute) §(?:(?!§)[^,;]){0,40},? (?:and|then) (?:fix|address|resolve|correct|abort|stop|note"
    r"|report|parse|list|handle|investigate|identify|extract)\b[^,;.()]*$",
    "exactly-so": r"^read § only\W*$|§ once with all\b",
    "new-issue": r"^(?:create|open|file) (?:the|an|any) issues?$",
    "and-file": r"§ and §",
    "or-flag": r"§(?: ?/ ?| or )§\W*$",
    "about-its-result": r"^(?:if any(?: \w+)?|if (?:it|they) (?:fails?|errors?)|if (?:found|needed|necessary)"
    r"|except the [\w ]+)\W*$",
}
