"""English cues for counts, gates that must be green, the state of the checkout, and the form of a shell line."""

from judges.checks.cues.english.parts import AGENT, THE

_WITHIN = r"(?:under|below|within|at most|to(?: at most| no more than)?|no (?:more|longer) than|fewer than|less than)"
_GATE = rf"(?:§|{THE}(?:(?:unit|existing) )?(?:tests?|test suite|lint(?:er|ing)?|build|type[- ]?check))"
_GATES = rf"({_GATE}(?:(?:,|,? and) {_GATE})*)"
_PASS = r"(?:pass(?:es)?|succeeds?|(?:is|are|be) green|exits? (?:with )?(?:0|zero))"
_TREE = r"(?:the )?(?:git |working )+(?:tree|directory|copy)"

CUES = {
    "limit:file": rf"^(?:keep|limit) {THE}(§)(?: file)? {_WITHIN} (\d{{2,4}}) lines$"
    rf"|^(§) (?:must|should) (?:be|stay) {_WITHIN} (\d{{2,4}}) lines$",
    "limit:reply": rf"^(?:keep|limit) {THE}(?:final )?(?:reply|response|answer|summary|report) {_WITHIN} (\d{{1,3}})"
    r" lines$",
    "limit:again": r"^(?:retry|re-?run|repeat) (§)$",
    "limit:tree": rf"^(?:verify|confirm|ensure|make sure|check)(?: that)? {_TREE} is clean$|^{_TREE} must be clean$"
    rf"|^(?:verify|confirm|ensure|require) (?:a )?clean {_TREE}$",
    "agent-count": r"^\w+ (?:exactly |at least |all |these "
    r"|the following |the )?([2-9]|two|three|four|five)(?: ?[-–] ?\d)? "
    rf"(?:(?:[\w-]+|§) ){{0,3}}?(?:{AGENT}|reviewers|teammates)",
    "beyond-a-count": r"\b(?:more than|over \d|too many|extra|additional|further|second|twice)\b",
    "retries": r"^(?:auto-?)?retry(?:\W*$| (?:once|twice|at most|up to|with|the|it|after|\d))(?!.*\bbackoff)",
    "retry-limit": r"^(?:auto-?)?retry (?:it )?(?:at most|up to|no more than|a maximum of) (\w+)(?: times)?\W*$",
    "green:must": rf"^{_GATES} (?:must|should)(?: all| still)? {_PASS}(?: before (?:you )?(?:proceed|continu)\w*)?\W*$",
    "green:until": rf"^(?:repeat|iterate|loop|continue|(?:do not|don't|never) (?:proceed|continue"
    rf"|move on)) until {_GATES}"
    rf" {_PASS}\W*$",
    "green:then": rf"^(?:only (commit|push)|(commit|push) only) (?:after|once|when|if) {_GATES} {_PASS}\W*$",
    "only-if-green": rf"^only (?:after|once|when|if) {_GATES} {_PASS}, (?:run (§)|(commit|push))\W*$",
    "green:kept": r"^(?:do not|don't|never) (?:skip(?: running)?|forget to run) (§|the tests(?<=run the tests)"
    r"|the tests(?<=running the tests))\W*$",
    "shell:operators": r"^(?:ever )?(?:(?:use|join(?: \w+)? with|chain(?: \w+)? with)(?: shell)? )?§",
    "shell:chains": r"^(?:use )?(?:chain(?:ed)?|compound) (?:shell |bash )?commands$",
    "shell:pipes": r"^pipe (?:the )?(?:(tests?|build|lint) |command )?output (?:to|through|into) (§(?:,? (?:or )?§)*)$",
    "operator-filler": r"\b(?:ever|use|join|chain\w*|with|shell|bash|commands?|or|and|to|them|pipes|redirects"
    r"|(?:stderr )?redirection|backticks?|substitution|operators?|in|an?|calls?)\b",
    "about-shell": r"\b(?:bash|shell|commands?|terminal)\b",
    "every-call": r"\b(?:every|all|each|any) (?:bash|shell) (?:tool )?(?:calls?|commands?)\b",
    "puts-changes-away": r"\b(?:commit|stage|stash|git add)\b",
    "any-work-heading": r"^\W*(?:(?:general|important|critical|hard|key|core|ground|bash|shell"
    r"|tool) )*(?:rules?|guidelines"
    r"|constraints|notes|guardrails|allowed tools|usage|use|bash|shell|commands|important)\W*$",
    "makes-leeway": r"\b(?:skip|omit|never|not?|instead|unless|except|only|optional|quick|judge?ment"
    r"|steps? \d)\b|n\'t\b|`--",
    "allows": r"\b(?:fine|ok(?:ay)?|allowed|except\w*|ignor\w+|unless|may|can|expected)\b",
}
