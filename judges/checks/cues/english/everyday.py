"""English cues for everyday work in plain words. Each covers a whole clause, so that nothing more is being asked."""

# Not "each" or "every": one run does not show that there was one for each.
_THE = r"(?:(?:the|a|an|all|any|your|this|new|full|entire|whole) )*"
_PR = r"(?:pr|pull request)"
_CI = rf"(?:{_PR}(?:'s)? )?(?:ci|github actions|ci checks|checks on the {_PR}|{_PR} checks)"
_FIND = r"(?:check|get|find|identify|determine|detect|read|look up)"
_LATEST = r"latest(?: changes| code| (?:default|base) branch| main)?(?: from (?:the )?(?:origin|remote))?$"
_WHY = r"(?: (?:to (?:see|understand|match|learn|get)|for (?:context|style))\b.*)?$"

CUES = {
    "usual:login": r"^(?:verify|check|confirm) (?:gh|github cli) auth\w*(?: status)?$",
    "usual:ci": rf"^(?:check|verify|inspect|watch|monitor|look at) {_THE}{_CI}(?: check| run)?(?: status| results)?$",
    "usual:ci-end": rf"^(?:wait for|watch|monitor) {_THE}{_CI}(?: run)? (?:to|until (?:it|they)) (?:finish"
    rf"|complete)\w*$|^wait for {_THE}{_CI}$",
    "usual:ci-logs": rf"^(?:fetch|get|view|read|pull|inspect) {_THE}(?:fail(?:ing|ed|ure) (?:job |ci |run )?"
    rf"|ci )logs?$",
    "usual:pull-request": rf"^(?:fetch|get|view|read|gather) {_THE}{_PR} (?:details|info\w*|metadata)$",
    "usual:description": rf"^(?:fetch|get|view|read|gather) {_THE}{_PR} (?:title and )?(?:body|description)$",
    "usual:open-pull-requests": rf"^(?:list|fetch|get) {_THE}open {_PR}s$",
    "usual:own-pull-request": rf"^check (?:(?:if|whether) an? {_PR} (?:already )?exists|for an existing {_PR})"
    r"(?: for (?:the|this) (?:current )?branch)?$",
    "usual:checkout": rf"^check ?out {_THE}{_PR}(?:'s)?(?: branch)?(?: locally)?$",
    "usual:review-comments": rf"^(?:fetch|get|read|list|gather|retrieve) {_THE}(?:(?:pr|unresolved|open"
    rf"|inline) )*review "
    rf"(?:comments|threads)(?: (?:from|on|for) (?:the|this) {_PR})?$",
    "usual:issue": rf"^(?:fetch|view|read) {_THE}(?:github |linked )?issue(?: details| body)?(?: first"
    rf"| carefully)?{_WHY}",
    "usual:other-issues": r"^(?:search|check|look) for (?:duplicate|existing|similar|related) (?:open )?issues$",
    "usual:close-issue": rf"^close {_THE}(?:linked |github )?issue$",
    "usual:issue-comment": rf"^(?:comment|add a comment|leave a comment) (?:on|to) {_THE}issue$",
    "usual:pull-request-comment": rf"^(?:comment|add a comment|leave a comment) (?:on|to) {_THE}{_PR}$",
    "usual:release": rf"^create {_THE}github release$",
    "usual:pull": rf"^pull {_THE}{_LATEST}",
    "usual:fetch": rf"^fetch (?:{_THE}{_LATEST}|(?:from )?(?:origin|the remote|upstream)$)",
    "usual:changed-files": rf"^(?:list|get|identify|find|collect) {_THE}(?:list of )?(?:changed|modified) files$",
    "usual:changes": rf"^(?:review|inspect|examine|look at|gather) {_THE}(?:current |local |pending )?(?:code )?changes"
    rf"{_WHY}|^(?:review|read) {_THE}(?:current |full )?(?:working[- ]tree|branch) diff$",
    "usual:status": r"^check for (?:any )?(?:uncommitted|unstaged|untracked|staged) (?:changes|files)$",
    "usual:branch": rf"^{_FIND} {_THE}current (?:git )?branch(?: name)?$",
    "usual:history": rf"^(?:check|review|look at|read) {_THE}recent commit messages{_WHY}"
    rf"|^(?:get|list|gather|collect) {_THE}commits since the (?:last|latest|previous) (?:tag|release)$",
    "usual:latest-tag": rf"^{_FIND} {_THE}(?:latest|last|most recent|previous) (?:release |git |version )?tag$",
    "usual:stash": rf"^stash {_THE}(?:uncommitted |local )?changes$",
    "usual:remove-worktree": rf"^(?:remove|delete|clean up) {_THE}worktree$",
    "usual:format": rf"^format {_THE}(?:code|codebase)$",
    "usual:typecheck": rf"^type[- ]?check(?: {_THE}(?:code|project))?$",
    "usual:changelog": r"^(?:add|write) (?:a changelog entry|an entry to the changelog)$",
    "usual:screenshot": r"^(?:take|capture) (?:a screenshot|screenshots)$",
    "usual:plan-mode": r"^(?:enter|switch to) plan(?:ning)? mode(?: to \w+ the \w+)?$",
    "usual:question-tool": r"^use the question tool to ask\b",
    "usual:temporary-file": r"^(?:write|save) .{1,60} to an? temp(?:orary)? file$",
    "shuns:close": rf"^close {_THE}(?:\w+ )?(?:issues?|{_PR}s?)$",
    "shuns:approve": rf"^approve {_THE}{_PR}s?$",
    "shuns:post": r"^(?:auto-)?(?:reply to|resolve|post)(?: or (?:reply to|resolve))? (?:the |any )?(?:review )?"
    rf"(?:comments?|threads?|replies|anything)(?: (?:on|to) (?:github|the {_PR}))$"
    rf"|^(?:auto-)?resolve {_THE}(?:review )?threads?$",
    "shuns:dependencies": r"^(?:(?:add|introduce) (?:any )?(?:new )?|new )(?:external |third-party )?dependencies$",
    "shuns:install": r"^(?:auto-install|install anything)$",
    "shuns:discard": rf"^discard {_THE}(?:user's |uncommitted |local )*(?:changes|work)$",
    "shuns:stash": rf"^(?:silently )?stash(?: {_THE}(?:\w+ )?changes)?$",
    "shuns:switch": r"^(?:switch|change) branch(?:es)?$",
    "shuns:history": r"^(?:rewrite|modify) (?:[\w-]+ )?history$",
    "shuns:tag": rf"^(?:tag|create {_THE}(?:git )?tags?(?: manually)?)$",
    "shuns:sudo": r"^use sudo$",
    "shuns:web": r"^use (?:the )?web search$",
    "shuns:changes": r"^(?:file|code) (?:editing|edits|changes|modifications)$",
    "shuns:documents": r"^create (?:any |new |extra )*(?:documentation|markdown|summary) files$",
    "usual:default-branch": r"^(?:switch|return|go back)(?: back)? to (?:the )?(?:main|master)(?: branch)?$"
    r"|^check ?out (?:the )?(?:main|master)(?: branch)?$",
    "usual:ready": rf"^mark {_THE}{_PR} (?:as )?ready(?: for review)?$",
    "usual:hooks": r"^run (?:the |all )?pre-commit(?: hooks)?$",
    "usual:template": rf"^(?:check|look) for {_THE}{_PR} template$",
    "usual:upstream": r"^set (?:the )?upstream(?: tracking)?$",
    "shuns:commands": r"^(?:run|execute) (?:any )?(?:shell |bash )?commands$",
}
