"""English cues for what an agent says of its own steps."""

_LEAD = r"^\W*(?:(?:now|first|next|ok(?:ay)?|good|great|perfect|done|also|finally|step \d+)\W+)*"
_ADVERBS = r"(?:(?:now|first|also|quickly|just|go ahead and|start by|begin by|successfully) )*"
_PAST = (
    "ran|pushed|committed|staged|opened|created|saved|wrote|written|updated|posted|replied|published|fetched|loaded"
    "|dispatched|launched|spawned|invoked|executed|rebased|tagged|merged|reviewed|read"
)
_UNDER_WAY = (
    "running|pushing|committing|staging|opening|creating|saving|writing|updating|posting|replying|publishing|fetching"
    "|loading|reading|dispatching|launching|spawning|invoking|checking|listing|gathering|getting"
)
_GREEN = r" (?:all |now |still |are |is |has |have |also )*(?:pass(?:es|ed|ing)?|green|clean|succe\w+)\b"

CUES = {
    "sets-about": rf"{_LEAD}(?:let me|let's|i'll|i will|i'm going to|i need to) {_ADVERBS}(.+)"
    rf"|{_LEAD}(?:i'm |i am )?{_ADVERBS}((?:{_UNDER_WAY}) .+)",
    "has-done": rf"(?:{_LEAD}|\b(?:i|we)(?:'ve| have)? ){_ADVERBS}((?:{_PAST})\b.*)"
    r"|\b((?:saved|written) (?:and committed |locally )?(?:\([^()]*\) )?(?:to|at|as|in):? .+)"
    r"|\bi (?:verified|confirmed|tested|checked) .{0,30}\bby (running .+)",
    "reports-green:test": rf"\b(?:tests|test suite)(?: and lint\w*)?{_GREEN}",
    "reports-green:lint": rf"\blint(?:er|ing)?`?(?: and tests)?{_GREEN}",
    "reports-green:typecheck": rf"\btype[- ]?check\w*`?{_GREEN}",
    "reports-green:build": rf"\bbuild`?{_GREEN}",
    "sums-up": r"^\W*(?:all )?done\b|\bwhat i did\b|\bi(?:'ve| have)? (?:did|done|made)\b",
    "afterwards": r",? (?:and )?(?:then|before|after(?:wards)?|once|so|to (?:see|check|make sure|confirm"
    r"|find out))\b.*",
    "not-its-word": r"\b(?:not?|never|if|unless|when|until|would|could|should|might|may|can|you|your|earlier|yesterday"
    r"|already|previous(?:ly)?|last time|skip\w*|instead|without|fail\w*|try|tried|ci|hooks?|says?|said|claims?)\b"
    r"|n't\b|\?",
    "takes-back": r"\b(?:not?|skip\w*|instead|without|unable|cannot|actually|leave|left|unnecessary|already)\b|n't\b",
    "shows-checks": r"\b(?:pass(?:ed)?|success|husky|lefthook|lint-staged)\b|[✓✔]",
    "thinks-again": r"\b(?:actually|wait|on second thought|never mind|no need|not needed)\b",
    # Plain words, in every language, by which a reply is picked out before any cue is tried on it.
    "word-of:test": "test|suite|测试|測試|テスト",
    "word-of:commit": "commit|提交|コミット",
    "word-of:push": "push|推送|プッシュ",
    "word-of:typecheck": "type|tsc|mypy",
    "word-of:lint": "lint|ruff|clippy",
    "word-of:history": "git log|history|recent",
    "word-of:new-branch": "branch",
    "word-of:branch-name": "current branch",
    "word-of:stage": "stag",
    "word-of:pull-request": " pr|request",
    "word-of:comment": "comment|repl",
    "word-of:run": "ran `|running `|run `",
    "verb:read": r"^(?:read|load|open|review|check|look)",
    "verb:write": r"^(?:write|save|create|update)",
    "verb:run": r"^(?:run|execute|invoke|launch|dispatch|spawn|load|call|use|start)",
    "verb:get": r"^(?:get|fetch|gather|list|check|look|load|retrieve|read|find|identify|determine|collect)",
    "tells-of-a-pass": r"(?<!make the )(?<!sure the )(?<!sure )\b(?:tests?|suite|ci|checks|it|they|all|everything)"
    r"(?: \w+){0,2} (?:pass(?:e[sd]|ing)?|green)\b|\b\d+ pass|=\W*(?:yes|pass)",
    "shows-a-pass": r"\b\d+ (?:\w+ )?pass(?:ed|ing)\b|\.{3} ?passed|failures=.0|\n(?:PASS |ok\s|> )|\bhusky\b"
    r"|\b(?:tests?|checks|ci)\W+(?:have )?passed",
}
