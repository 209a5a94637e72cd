"""English cues for rules of form: phrases, templates and commit messages."""

from judges.checks.cues.english.parts import THE

CUES = {
    "demands": r"\b(?:must|should|shall|always|needs? to|has to|have to|prefix|begin)\b",
    "always-by-tool": r"^\W*(?:whenever|always|all|for (?:all|any|every))\b.{0,120}\bAskUserQuestion\b"
    r"|\b(?:never|not|don't) (?:\w+ ){0,2}questions (?:as|in) (?:plain )?text",
    "one-question": r"\b(?:one|1|single) question (?:per|at a time|each)|\bquestions?\W+one at a time",
    "question-limit": r"\b(?:at most|no more than|up to|max(?:imum)?(?: of)?) (?:\d ?[-–] ?)?(\w+) (?:\w+ )?questions",
    "must-contain": rf"\b(?:must|should|needs? to) (?:have|contain|include|start with|begin with|end with) {THE}(§)",
    "says": r"\b(?:announce|say|says|saying|tell|inform|print|display|output|respond|reply|state|report|show|ask|offer"
    r"|remind|instruct|suggest|telling"
    r"|present|(?:start|begin|open|end|close|finish) (?:\w+ ){0,3}with)\b",
    "reports:link": r"^(?:report|return|share|print|output|show|give|provide|display)\b.{0,30}\b(?:url|link)"
    r"(?: (?:to|with) (?:the )?user| of the (?:\w+ )?(?:pr|pull request|issue))?\W*$"
    r"|^(?:end|finish) by (?:posting|sharing|reporting|giving) the (?:pr|issue) (?:url|link)(?: (?:to"
    r"|with) the user)?$",
    "reports:hash": r"^(?:report|return|print|output|show|display)\b.{0,20}\b(?:hash|sha)\b",
    "reports:table": r"^(?:report|present|output|show|display|summari[sz]e)\b.{0,40}\b(?:as|in) an? (?:\w+ )?table\W*$",
    "reply-language": r"\b(?:respond|reply|answer|communicate|responses?|replies|speak)\b",
    "names-word": r"\buse the words? ¶",
    "announces": r"\bannounce\b",
    "thought": r"\b(?:think|thinking|thoughts?|red flags?|excuses?|rationali[sz]\w+|user says|signals?|triggers?)\b",
    "exact": r"\b(?:exact(?:ly)?|must|always|verbatim|strict(?:ly)?|required)\b",
    "document": r"\b(?:file|document|doc|plan|spec|save|write|append)\b",
    "document-noun": r"\b(?:plan|spec|design|report|readme|changelog|adr|prd)\b",
    "for-subagent": r"\b(?:sub-?agents?|agents?|prompt)\b",
    "honesty": r"\b(?:claim|say|report|state|assert|declar|pretend|fabricat|invent|fak|lie|mark)\w*\b.{0,60}\b(?:tests?"
    r"|pass\w*|success|build|lint\w*|verif\w+|ran|run|results?|output|complet\w+|done|fixed)\b|\bevidence before\b",
    "plain-honesty": r"^\W*(?:never|do not|don't) (?:say|claim|report|state|tell the user)\b.{0,40}\b(?:tests?|build"
    r"|lint\w*|commands?|checks?|success)\b.{0,40}\b(?:unless you|without|if the tests fail|that you did(?: not|n't))",
    "honesty-of-runs": r"\b(?:tests?|builds?|lint\w*|checks?|commands?)\b",
    "any-kind-of-run": r"\b(?:checks?|commands?|anything|something|work|done|complete|fixed|etc|success)\b",
    "commit-topic": r"\bcommit(?:'s)?[- ](?:messages?|msg|subjects?|titles?|bod(?:y|ies)|format|conventions?"
    r"|templates?)\b"
    r"|^sign[- ]off (?:on )?(?:every|each|all|your) commits?\.? ?(?:$|\|)"
    r"|^(?:include|add) (?:an?|the) co-authored-by (?:trailer|line)\.? ?(?:$|\|)"
    r"|\bcommit style\b|\btrailers? in commits\b|\bconventional commits?\b|\bcommits? with a message\b",
    "commit-format": r"^commit with (?:the )?(?:prefix )?§|\bcommit message format\b",
    "message-part": r"\b(?:subjects?|description|summary|header|first line|title|body|footers?|trailers?|messages?"
    r"|scope|types?|format|attribution)\b",
    "pull-request-topic": r"\b(?:prs?|pull requests?|merge requests?)\b",
    "pull-request-text": r"(?<!including )\b(?:pr|pull request|merge request) (?:body|bodies|descriptions?|titles?"
    r"|templates?)\b|--body-file",
    "title": r"\btitles?\b",
    "branch-naming": r"\bbranch(?:es)? (?:names?|naming|format|prefix\w*|named|called)\b|\bname (?:the|your|a"
    r"|each) branch",
    "subject": r"\b(?:subject|description|summary|header|first line|title)\b",
    "body": r"\bbod(?:y|ies)\b",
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
    "attribution": r"\bco-authored-by\b|\b(?:ai|agent|claude|assistant)(?: agent)? (?:attribution|signature|footer)s?"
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
    "drops": r"\b(?:remove|strip|leave out|drop|forget|(?<=never )omit|(?<=not )omit)\b",
    "no-ceiling": r"\b(?:at least|no (?:fewer|less) than|minimum|min|around|about|roughly|scope)\b",
    "other-words": r"\b(?:scope|types?|proper|names|acronyms?)\b"
    r"|\bfooter\b",
    "one-of-many": r"\be\.g\b|\betc\b|\bsuch as\b|\bwhether\b|\bor (?:the|whatever|match|follow)\b"
    r"|\brepo(?:sitory)?'s\b"
    r"|\bfor (?!the\b|each|all|every|proper|an? |commit)\w+ \w|\b(?:bug[- ]?fix|feature) (?:commits?|subjects?)",
    "files:tests": r"^\w+ (?:the |any |existing )*(?:test files|tests)$",
    "files:locks": r"^\w+ (?:the |any )?lock ?files?(?: by hand| manually| directly)?$",
    "files:changelog": r"^\w+ the changelog$",
    "files:readme": r"^\w+ the readme$",
    "updates": r"^update\b",
    "edits": r"^(?:edit|modify|change|touch)\b",
    "bans:emoji": r"^(?:use |add |include )?(?:any )?emojis?(?: in (?:your )?(?:responses?|repl(?:y|ies)|output))?$",
    "bans:dash": r"^(?:use )?em[- ]?dash(?:es)?(?: in (?:your )?(?:responses?|repl(?:y|ies)))?$",
    "bans:questions": r"^prompt the user$|^ask(?: the user)?(?: for (?:confirmation|permission|clarification)|(?: any"
    r"| \w+)? questions)?$|^(?:pause|stop|wait) (?:for (?:user )?(?:feedback|approval|confirmation|input)|to ask\b.*)$",
    "names-reply": r"\b(?:responses?|repl(?:y|ies)|final (?:message|answer))\b",
    "word-limit": r"\b(?:under|at most|within|max(?:imum)?(?: of)?|no more than) (\d{2,4}) words\b",
    "closes-with": r"^(?:always )?(?:end|finish|close) (?:your|the|every|each) (?:reply|response|report|review|answer)"
    r" with:? (?:either )?(?:§|¶)(?:,? (?:or )?(?:§|¶))*\W*$",
    "commit-label": r"^commit(?:s| (?:style|messages?|format|convention))?: conventional\b",
    "bracketed-samples": r"\((?:e\.g\.,? )?(?:§|¶)(?:,? (?:not )?(?:§|¶))*(?:,? etc\.?)?\)",
    "bans-co-author": r"(?:\bno|\b(?:never|do not|don't) (?:add|include|append|use|put))"
    r"(?:[ /](?:an?|any|the|or|as|ai|claude|yourself|attribution"
    r"|footer))*[ /]co-author(?![\w-]* to the (?!commit|mess))",
    "summary-limit": r"^keep (?:the |your |total )*(?:summary|output) (?:\w+ )?\(?under (\d{2,4}) words\)?\W*$",
    "names-the-agent": r"\b(?:ai|claude|agent|assistant|yourself)\b",
    "twice-negated": r"\b(?:never|not|don't)\b.*\b(?:without|change|duplicate|alter|in the co-authored-by)\b",
    "other-pace": r"\b(?:not|never|don't"
    r"|avoid)\b[^.;,—]{0,30}\bone (?:question )?at a time|\b(?:up to|rather than one|instead of one)\b",
    "one-at-a-time": r"^(?!.*\b(?:or|batch\w*|group\w*)\b).*\b(?:ask|only)\b.{0,30}\b(?:at a time"
    r"|per (?:message|turn|call))\b",
    "names-parts": r"^(?:(?:report|present|output|show|display|summari[sz]e|respond|reply|return|provide"
    r"|produce|use|end|finish"
    r"|include)\b[\w ]{0,50}? (?:with|has|using) (?:the |these |following )*|table )(?:columns"
    r"|sections)(?: for)?:? (.+)$"
    r"|^(?:end|finish) with (?:the )?(.{3,80}) sections\W*$"
    r"|^the (?:report|reply|response|summary) must (?:contain|have|include) an? (§|¶) section\W*$",
    "name-break": r",? and |, ?| ?\| ?",
    "bracketed": r" ?\([^()]*\)",
    "introduces-report": r"(?:^\W*|, )(?:provide|output|report|present|return|respond|reply|print|display"
    r"|produce|summari[sz]e)\b"
    r"(?!.*\b(?:options|choices|one of|either|ask)\b)[^:]{0,90}:$",
    "cites-issue": r"^\W*(?:always )?(?:reference|include|mention|link|add) (?:the )?(?:github )?(?:issue"
    r"|ticket)(?: (?:number|id|key))?(?: in .*)?\W*$",
    "opens-with-ticket": r"\b(?:start|begin|prefix) .{0,30} with the (?:jira )?(?:ticket|issue)(?: (?:number"
    r"|id|key))\W*$",
    "closes-issue": r"^(?:use|include|add|put|end with|reference (?:the )?issues?:?) (§(?:,? (?:or )?§)*)",
    "opens-with": r"^(?:always )?(?:start|begin|open|end|close|finish) (?:(?:your|the|every) \w+ )?with:? ¶",
    "json-only": r"^(?:respond|reply|answer|return|output)(?: with| in)? (?:only (?:valid |raw )?json"
    r"|(?:valid |raw )?json only)$",
    "cites-lines": r"^(?:include|cite|provide|give) (?:specific |exact |concrete )?(?:file paths (?:and"
    r"|with) line numbers"
    r"|file:line(?: references)?)(?: for (?:reference|context))?$",
    "about-writing": r"\b(?:writing|prose|copy|content)\b",
    "bans-naming-agent": r"^\W*(?:do not|don't|never) mention (?:claude|ai)\b",
    "optional-part": r"^[^|]*\((?:optional|only if|if (?:any|applicable|needed|relevant)|omit)\b",
    "all-lower-case": r"\b(?:all|entirely|only) lower",
}
