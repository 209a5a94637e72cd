"""The closed list of shapes. Baselines and expectations store these names, so none may change."""

SHAPES = {
    "chain": "one status and one permission decision cover several commands",
    "cd-own-repo": "the shell usually starts there, and a cd can trigger a prompt",
    "cd-other": "later calls may run in an unexpected folder",
    "git-C-own-repo": "needless, and prefix permission rules miss it",
    "git-mutating": "changes the index, the history or a remote",
    "git-mutating-in-chain": "runs before anyone has read the step before it",
    "git-C-mutating": "slips past a rule such as Bash(git push:*)",
    "git-add-all": "stages files that nobody looked at",
    "head-tail": "drops output unseen, which invites a re-run",
    "search-head": "a cut list of matches reads as a complete one",
    "exit-masked": "a failure cannot reach the call's status",
    "gate-masked": "a failing test, lint or type check reads as a pass",
    "echo-exit": "the harness reports the status, and the echo resets it to 0",
    "redirect-then-filter": "saves the output, then shows only a guess at what matters",
    "cat": "views a file without the read tool",
    "sed-n": "pages through a file without the read tool",
    "sed-i": "edits with no diff, and is silent when nothing matches",
    "heredoc": "text or code that bypasses the edit tools",
    "search": "searches without the search tools",
    "grep-r-not-rg": "also walks ignored and binary files",
    "find-not-fd": "a search by name that also walks ignored folders",
    "find-exempt": "none: an action or a metadata test is what find is for",
    "rg-replace": "-r rewrites the matches; it does not mean recursive",
    "rg-replace-bundle": "-rn prints each match as the letter n",
    "env-prefix": "prefix permission rules do not match past the assignment",
    "bash-c": "hides the real command from permission rules",
    "python-c": "a throwaway program that no rule can vet",
    "label-echo": "marks several questions packed into one call",
    "pgrep-f": "also matches the harness's own wrapper",
    "background": "the harness loses the process and its status",
}
"""Each shape, with what it costs."""

CD_THEN_ONE = "cd X && one command"
CHAIN_LENGTHS = ("2 commands", "3 commands", "4 commands", "5+ commands")
MASKED_GATE = "gates"
MASKED_LISTING = "listings"

PARTS = {"chain": (*CHAIN_LENGTHS, CD_THEN_ONE), "exit-masked": (MASKED_GATE, MASKED_LISTING)}
"""The fixed subdivisions of a shape. `rg-replace` is divided too, by each spelling that occurs."""
