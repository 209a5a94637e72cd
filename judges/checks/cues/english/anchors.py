"""English cues for clauses that are known by the file, text or flag that they name."""

from judges.checks.cues.english.parts import THE

_SPANS = r"§(?:(?:[\s,/+]|and|or|then)+§)*"
_TEXTS = r"(?:§|¶)(?:(?:[\s,/]|and|or)+(?:§|¶))*"
_WORDS = r"(?:(?!(?:from|by|like|than|not|as|except|unless|before|after) )[\w'-]+ )"

CUES = {
    "for-all": r"\b(?:each|every|all|any|per)\b",
    "of-many": r"\b(?:each|every|all|any|\w+s (?:that|with))\b",
    "sees-it-exists": rf"^(?:verify|confirm|check|test)(?: that| if| whether)? {THE}({_SPANS})(?: \w+)? "
    r"(?:exists?|(?:is|are) present)(?: (?:at|in) the \w+(?: root)?)?$",
    "looks-in": rf"^(?:inspect|examine|scan|skim|grep|search(?: for)?|list|browse|walk|look (?:in|at|through"
    rf"|under|for)|gather "
    rf"context from) {THE}({_SPANS})(?: (?:files?|director(?:y|ies)|folders?))?(?:$| (?:for|to|in|at|first)\b)"
    rf"|^(?:look (?:up|for)|find|locate|search for|grep for|list) {_WORDS}{{1,8}}(?:in|under|inside) {THE}({_SPANS})"
    rf"(?: (?:files?|director(?:y|ies)|folders?))?$",
    "puts-in-file": r"^(?:add|append|set|mark|note|list|persist|wire|register|define|declare|implement|replace|remove"
    r"|delete|fill in|tick|check off|capture|dump|store|record|copy|move|archive|update|write|save|create)\b"
    rf".{{0,80}}?(?: (?:in|into|to|under)| from| →) {THE}(§)(?: file)?(?:$|,| (?:with|for)\b)"
    rf"|^(?!.*\b(?:not|never|than)\b).{{0,60}}\b(?:by (?:editing|updating|writing)|must be (?:written|saved"
    rf"|added) (?:to|in))"
    rf" {THE}(§)(?: file)?(?: before you finish)?$|^(?:produce|draft) {THE}(§)(?: file)?(?:$| for\b)"
    rf"|^(?:assemble|edit|update|regenerate|rewrite|create|write) {THE}{_WORDS}{{1,2}}(§)(?: file)?(?:$| with\b)",
    "only-finds": r"^(?:look for|search for|list|find|locate)\b",
    "part-of-text": r"\b(?:section|heading|line|header|trailer|footer|at the (?:top|end))\b",
    "only-passes-flags": rf"^(?:use|pass|add) {THE}{_SPANS}(?: (?:flags?|options?))?$",
    "bans-words": r"\b(?:words?|phrases?|terms?|responses?|repl(?:y|ies)|output|summary|answer)\b",
    "may-name-anything": r"^use §",
    "about-folder": r"\b(?:dir|director(?:y|ies)|folders?|marker)\b",
    "moves": r"^(?:move|archive)\b",
    "removes-file": rf"^(?:delete|remove|clean up) {THE}(?:(?:old|stale|temporary|temp|intermediate) )?({_SPANS})"
    r"(?: (?:files?|director(?:y|ies)|folders?))?$",
    "writes-text": rf"^(?:add|append|prepend|insert|include|put|write|set) {THE}({_TEXTS})"
    rf"|^(?:set|mark|tag|label|start|begin|end|prefix) {_WORDS}{{1,5}}?(?:(?:as|to|with) {THE})?({_TEXTS})"
    rf"(?: (?:heading|line|header))?$"
    rf"|^{_WORDS}{{1,3}}(?:must|should) (?:include|contain|have) {THE}(§) (?:section|heading)$",
    "calls-by-name": rf"^(?:call|use|invoke) ({_SPANS})|\b(?:with|via|using) ({_SPANS})$",
    "by-command": r"^(?:run|show|query) (§)(?:$| (?:in|so|to|for)\b)"
    r"|^(?!add|replace|put|write|insert|include|document|append|paste|print|display|output|provide|change|mention|tell"
    r"|give|remind|suggest|warn|example|e\.g)(?:(?!§)[^:]){2,60}: (§)$",
    "passes-on": r"^\W*(?:(?:then|and|also|finally),? )?(?:tell (?:the )?user:|(?:tell|ask|remind|advise"
    r"|instruct|prompt|invite) (?:the "
    r"(?:user|developer|human)|them) to (?:[\w-]+ ){0,4}?[\w-]+:?|(?:suggest|recommend)(?: (?:running|using|"
    rf"(?:that )?(?:they|the user) run))?|(?:output|print|emit|reply with|respond with|end with)) {THE}({_SPANS})",
    "bans-using": r"^(?:ever |also |manually |directly )?(?:(?:us|invok|execut|introduc|creat|includ)(?:e|ing)"
    r"|call(?:ing)?|add(?:ing)?|set(?:ting)?|pass(?:ing)?|import(?:ing)?|run(?:ning)?) "
    rf"{THE}(?:(?:word|phrase|term|own|raw|bare) )?({_SPANS})"
    rf"|^(?:add|include|append) {THE}(¶) (?:lines?|trailers?|footers?)\b",
    "bans-touching": r"^(?:ever |manually |directly |hand-)?(?:edit|modify|change|touch|alter|weaken|loosen|rewrite"
    rf"|overwrite|rename|move|delete|remove) {THE}(?:existing |generated )?({_SPANS})",
    "bans-means": rf"^(?!skip|forget|hesitate|wait|worry|stop)\w+ {_WORDS}{{0,4}}(?:with|using|via) ({_SPANS})$",
    "bans-more": r"^ ?(?:\w+ )?(?:,|or\b|and\b|nor\b|/)|\b(?:or (?:any )?(?:other|similar)|etc)\b|, or \w",
    "names-place-of-act": rf"\b(?:against|onto|into|to|on|(?<!ed )(?<!shown )in|and) {THE}({_SPANS})",
    "names-content": rf"^(?:add|append|insert|put|register|list|increment|bump|set) {THE}({_SPANS})",
    "comes-before": r"\b(?:before|prior to)\b|\bfirst\W*(?:$|:|§)|^\W*first\b",
    "comes-after": r"\b(?:after|once)\b(?!\W*$)|^\W*when (?:all|every\w*|you(?:'re| are| have)|done|finished)\b",
    "after-last-edit": r"\bafter (?:(?:the|your) (?:last|final)|all(?: the| your)?) (?:edit|change)",
    "strictly-fewer": r"^(?:less|fewer) than",
    "names-status": r"\b(?:returns?|responds with|answers with) (?:an? )?(?:HTTP |status )*(\d{3})\b",
    "bumps-version": r"^(?:bump|increment|update) the (version)(?: number| field)? in §",
    "names-draft": r"\bdraft (?:pr|pull request)\b|\bas a draft\b",
    "keeps-a-quality": r"^\W*(?:always )?(?:keep|prefer|use|name|limit|sort|indent)\b|\b(?:must|should) (?:be|have)\b",
    "asks-for-a-run": r"^\W*(?:\w+,? )?(?:re-?)?(?:run|execute|try|check|test|list)\b|^\W*§\W*$",
    "need-not": r"\b(?:(?:do(?:es)? not|don't|doesn't) (?:need|have) to|need not)\b",
    "first-in-turn": r"\bfirst\W*(?:$|:|§)|^\W*first\b",
    "and-the-like": r"§,? (?:etc|or the like|or similar)\b",
    "commits-conventionally": r"^commit (?:(?:your|the) (?:work|changes) )?(?:with|using) (?:an? )?conventional\b",
}
