"""English cues for conditions that a run or a look settles, and for the order to stop. Each matches a whole phrase."""

_IT = r"(?:it|they|this|that|(?:the|this|that) (?:command|script|check|run))"
_OUTPUT = r"(?:the |its )?(?:command's |script's )?(?:output|stdout)"
_CODE = r"(?:the |its )?exit (?:code|status)"
_TEXT = r"(?:the (?:word|line|text|message) )?(§|¶|(?-i:[A-Z][A-Z_]{2,40}))"
_THING = r"(?:(?:the|an?) )?(?:file |directory |folder )?(§|it|file|directory|folder)(?: file| directory| folder)?"
_IT_ALL = r"(?: it| anything)?\W*$"
_PR = r"(?:open )?(?:pr|pull request)"
_HERE = r"(?: yet)?(?: (?:for|on) (?:the|this) (?:current )?branch)?(?: yet)?"

CUES = {
    "result:failure": rf"^(?:{_IT} )?(?:fails?|errors(?: out)?|exits(?: with)?(?: an?)? (?:non-?zero|error)"
    rf"(?: exit)?(?: code| status)?|returns(?: an?)? non-?zero exit (?:code|status))$"
    rf"|^(?:an? )?non-?zero exit(?: code| status)?$|^{_CODE} ?(?:(?:is not|isn't|!=|≠) ?(?:0|zero)|is non-?zero)$",
    "result:success": rf"^{_IT} (?:succeeds|passes)$|^(?:{_IT} exits(?: with)?(?: code| status)?|{_CODE}(?: is)?) 0$",
    "result:status": rf"^(?:(?:{_IT} )?exits?(?: with)?(?: exit)?(?: code| status)?|{_CODE}(?: is| ==?)?"
    rf"|{_IT} returns exit (?:code|status)) ([1-9]\d{{0,2}})$",
    "result:text": rf"^(?:{_IT} (?:prints|outputs|shows|says|reports|returns)"
    rf"|{_OUTPUT} (?:shows|says|contains|includes|is)):? {_TEXT}$|^{_TEXT} (?:appears|is) in {_OUTPUT}$",
    "result:nothing": rf"^(?:{_OUTPUT} is empty|{_IT} (?:prints|outputs|shows|returns) nothing|(?:there is )?no output"
    r"|empty output)$",
    "result:something": rf"^(?:{_OUTPUT} (?:is (?:non-?|not )|isn't )empty|there is (?:any )?output"
    rf"|{_IT} (?:prints|outputs|shows|returns) anything)$",
    "thing-fails": r"^(?:the )?([a-z]{4,20}(?: [a-z]{4,20})?) fails?$",
    "gate-fails:test": r"^(?:the |any )?tests? fails?$",
    "gate-fails:build": r"^(?:the )?build fails$",
    "gate-fails:lint": r"^(?:the )?lint(?:er|ing)? fails$",
    "mends-it": r"^(?:fix|correct|resolve|address)(?: (?:it|them|(?:the |any |all )?(?:errors?|issues?|failures?"
    r"|problems?)))?$",
    "runs-it-again": r"^(?:re-?run|retry|(?:run|try|check)(?: it| them)? again|repeat)(?: it| them| the tests)?"
    r"(?: until (?:it|they)(?: all)? pass(?:es)?)?$",
    "once-green": r"\b(?:once|after|when) (?:everything|it all|all (?:\w+ )?\w+|they) (?:is green|are green"
    r"|pass(?:es)?)\b",
    "finds-none": r"^(?:there (?:are|is) no [a-z]+|no [a-z]+(?: (?:are |is )?found)?|nothing is [a-z]+)$",
    "bans-going-on": r"(?:\bnot|n't|\bnever) (?:continue|proceed|go on|move on)\b",
    "goes-on": r"^(?:continue|proceed|go on|move on)(?: further)?$",
    "act:deploy": rf"^deploy(?:ing)?{_IT_ALL}",
    "act:publish": rf"^publish(?:ing)?{_IT_ALL}",
    "act:migrate": rf"^migrat(?:e|ing){_IT_ALL}",
    "act:apply": rf"^apply(?:ing)?{_IT_ALL}",
    "bare-token": r"^(?-i:[A-Z][A-Z_]{3,40})$",
    "doubts-token": r"\b(?:no|not|non|none|never|without|0|false|off)\b|n't",
    "push-rejected": r"^(?:the )?push (?:is|was|gets) rejected$",
    "file-there": rf"^{_THING} (?:already )?(?:exists|is present)$",
    "file-absent": rf"^{_THING} (?:does(?: not|n't) (?:yet |already )?exist(?: yet)?|is (?:missing|absent"
    rf"|not present))$"
    r"|^(?:there is )?no (§)(?: file)?(?: exists)?$",
    "no-such-file": r"does not exist|no such file|file not found",
    "pull-request-there": rf"^(?:(?:an?|the) {_PR} (?:already )?(?:exists|is open)"
    rf"|there is (?:already )?an? (?:existing )?{_PR}){_HERE}$",
    "pull-request-absent": rf"^(?:no {_PR}(?: exists| is found| found)?|there is no {_PR}"
    rf"|(?:an?|the) {_PR} does(?: not|n't) exist){_HERE}$",
    "bare-clean-tree": r"^(?:there (?:is|are) )?(?:nothing to commit|no changes to commit|no uncommitted changes)$"
    r"|^(?:the )?working (?:tree|directory) is clean$",
    "repeats": r"\b(?:go back|return) to step\b|\b(?:loop|repeat)\b",
    "sets-going": r"(?<![\w-])(?:/[\w:-]+|#?v?\d[\w.-]*|please|go ahead|run|do|cut|ship|deploy|release|publish|push"
    r"|commit|a|the"
    r"|this|it|and|to|now|new|version|patch|minor|major|staging|prod(?:uction)?)\b",
    "tolerates-failure": r"\bexit(?:s with|s \d|-?code| code| status)|\b(?:ignor\w+|warnings?|non-?fatal|non-?blocking"
    r"|harmless|expected|tolerat\w+|overrid\w+|acceptable|(?:is|are|'s) (?:fine|ok(?:ay)?)|regardless|flaky"
    r"|pre-?existing|only blocks?)\b|(?:n't|not) (?:count|block|matter)\b",
    "only-tries": r"dry|\s-*(?:status|help|list|check|plan|preview|previous|revert|rollback|\w+-only)\b",
    "denies-failure": r"\b(?:no|without|zero) (?:\w+ )?(?:errors?|failures?)\b|\bis (?:clean|green|ready)\b"
    r"|(?<!not )\bsucce(?:eded|ssful)",
    "explains-stop": r"\b(?:stopp(?:ed|ing)|abort\w*|can(?:no|')t (?:continue|proceed|go on))\b"
    r"|^(?:[^.!\n]|\.\w){0,80}\b(?:fail(?:s|ed|ing)|nothing to|already|there(?: is| are|'s) no)\b|^\W*no\b",
    "went-on": r"\b(?:instead|anyway|carried on|went on|continued)\b",
    "stands-for-any": r"(?-i:\b[NXYZ]\b)|\bx\.y",
    "tells-of-success": r"\b(?:everything|all(?: \w+){0,2}) (?:passed|pass|succeeded)\b|\bno (?:problems|issues)\b",
    "orders-exit": r"^(?:exit|bail(?: out)?|end here)(?: early| immediately)?$",
    "stops-with": r"^\w+ (?:with|and)\b",
    "tells-user": r"^(?:say so|(?:tell|inform|notify|warn) the user|let the user know"
    r"|(?:report|show|surface)(?: (?:it|that|this|the (?:errors?|failures?|output)))?(?: to the user)?)$",
    "tells-of-stop": r"\b(?:fail\w*|errors?|stop\w*|abort\w*|cannot|nothing|no|not|clean|already|exit\w*|missing"
    r"|uncommitted)\b|n't\b",
    "come-what-may": r"\b(?:always|regardless|even (?:if|when|on)|in (?:any|every|all) cases?|either way|clean ?up"
    r"|finally|report|summar\w+|tear ?down|whether or not|pass or fail|unlock|the lock|stash pop|restore|roll ?back"
    r"|notify|down)\b",
}
