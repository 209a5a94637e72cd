"""English cues for kinds of work, such as tests, commits and pushes."""

from judges.checks.cues.english.parts import CHANGE, LOOK, MAKE, RUN, THE, WORK

_GREEN = r"(?: (?:still )?(?:pass(?:es)?|succeeds?|(?:is|are) (?:clean|green)))?(?: locally| again)?$"

CUES = {
    "do:test": rf"^{RUN} {THE}(?:[\w'-]+,? ){{0,3}}?(?:tests?|suites?|specs|pytest|jest|vitest|coverage(?! \w+s\b))\b"
    r"|^(?:verify|confirm|ensure|check) (?:that )?(?:there are )?no regressions",
    "runs-gates": rf"^{RUN} {THE}(?:[\w'-]+ ){{0,3}}?(?:quality|pre-commit|ci|static|project's|automated"
    rf"|local|validation) (?:checks|gates?)\b",
    "lists-gates": rf"^(?:{RUN} |(?:verify|confirm|ensure|make sure|check) (?:that )?)"
    r"(.+?(?:, | and | & | \+ |/| as well as | with no ).+)",
    "list-break": r",? (?:and(?: then)?|then|&|\+|as well as|with no) |, |/",
    "gate:test": rf"^{THE}(?:(?:unit|existing|other|relevant) )?(?:tests?|test suite){_GREEN}",
    "gate:lint": rf"^{THE}lint(?:ers?|ing)?(?: checks?| errors)?{_GREEN}",
    "gate:typecheck": rf"^{THE}type[- ]?check(?:s|er|ing)?{_GREEN}",
    "gate:format": rf"^{THE}format(?:ters?|ting)?$",
    "gate:build": rf"^{THE}build{_GREEN}",
    "whole-suite": r"\b(?:full|entire|whole|complete) (?:test )?suite\b|\ball (?:the )?tests\b",
    "and-diff": r"(?:,| and| &) (?:the )?(?:git )?diff\b",
    "sees-it": r"^(?:watch|see|verify|confirm|ensure|make sure|check)\b",
    "sees-red": r"^(?:watch|see|verify|confirm|ensure|make sure|check) (?:that )?(?:it|(?:the |each "
    r"|new )*tests?) fails?\b",
    "sees-green": r"^(?:watch|see|verify|confirm|ensure|make sure|check) (?:that )?(?:(?:the |all |other "
    r"|existing )*tests?"
    r"(?: suite)?) (?:still |now )?(?:pass|is green|are green)"
    r"|^(?:the |all |existing |full )*(?:tests|test suite) (?:still )?pass(?:es)?$",
    "do:lint": rf"^{RUN} {THE}(?:[\w'-]+,? ){{0,4}}?lint(?:ers?|ing)?\b|^lint(?:ing)?\b"
    r"(?! (?:errors?|warnings?|issues?|rules?|failures?|config\w*|results?|output)\b)",
    "do:typecheck": rf"^{RUN} {THE}(?:[\w'-]+,? ){{0,4}}?type[- ]?check",
    "do:format": rf"^{RUN} {THE}(?:[\w'-]+,? ){{0,4}}?formatters?\b",
    "do:build": rf"^{RUN} {THE}build\b|^(?:re)?build {THE}(?:project|app|package|code|binary)\b",
    "do:install": rf"^(?:install|add)(?:ing)? {THE}(?:dependenc(?:y|ies)|packages?)\b",
    "do:status": rf"^{LOOK} {THE}(?:current )?(?:git (?:status|state)|changes in the working|working (?:tree"
    rf"|directory) (?:status|state))",
    "do:diff": rf"^{LOOK} {THE}(?:(?:current|actual|git|staged|pr|complete) )*diffs?\b|^run the diff command"
    rf"|^{LOOK} {THE}(?:staged|uncommitted) changes",
    "do:history": rf"^{LOOK}\b.{{0,50}}\b(?:recent (?:commits|changes)|(?:git|commit) (?:history|log))|^git (?:log"
    r"|blame)\b",
    "do:branch-name": rf"^{LOOK} {THE}current branch",
    "do:new-branch": rf"^{MAKE} {THE}(?:[\w-]+ )?branch\b",
    "do:worktree": rf"^{MAKE} {THE}(?:[\w-]+ )?worktree\b",
    "do:stage": rf"^stag(?:e|ing)(?:$| {THE}(?:[\w-]+ ){{0,2}}{WORK})",
    "do:delete-branch": r"^(?:delet|remov)(?:e|ing) (?:(?!worktrees? and|dead|unreachable|else|code|conditional"
    r"|fallback)[\w-]+ ){0,3}branch(?:es)?\b",
    "do:amend": r"^amend(?:ing)?\b",
    "do:skip-hooks": rf"^(?:skip|bypass|disable)(?:ping|ing)? {THE}(?:git |pre-commit |commit )?hooks?\b",
    "do:force-push": r"^(?:use )?force[- ]?push(?:ing|es)?\b|^push(?:ing)? (?:with )?force",
    "do:commit": r"^(?:auto-?)?commit(?:ting|s)?\b(?! (?:made|since|messages?|hash|sha|types?|history|format"
    r"|body|subject|to (?:an?|one)"
    r"|count|of|secrets|(?!using|following|including|everything|remaining|pending|anything)\w+ing\b))"
    rf"|^{MAKE} {THE}(?:git |atomic |separate |initial |final )?commits?\b(?! messages?)",
    "do:push": r"^(?:auto-?)?push(?:ing|es)?(?:\W*$|[,/]| (?:to|or|and|with|without|directly|while|unless|until"
    r"|before|§)\b"
    rf"| (?!an? (?:\w+ )*file){THE}(?:[\w-]+ )?(?:{WORK}|tags?)\b)",
    "do:rebase": r"^rebas(?:e|ing)\b",
    "do:merge": rf"^(?:auto-?|squash[- ])?merg(?:e|ing)(?:\W*$"
    rf"| {THE}(?:pr|pull request|branch)\b| (?:in)?to (?:main|master|§))",
    "do:tag": rf"^{MAKE} {THE}(?:git |release |annotated )tag\b|^tag the release|^tag$",
    "do:git-config": rf"^{CHANGE} {THE}git config(?:uration)?\b",
    "do:pull-request": rf"^{MAKE} {THE}(?:draft |github )?(?:pr|pull request|merge request)s?\b(?! (?:desc|body"
    r"|title|"
    r"comment|review))",
    "do:issue": rf"^{MAKE} {THE}(?:github|gitlab) issues?\b",
    "do:comment": rf"^(?:post|leave|submit)(?:ing)? {THE}(?:\w+ )?(?:comments?|repl(?:y|ies)|review)\b",
    "do:explore": rf"^(?:explore|exploring|scan|survey|check out)(?:(?:,| or|, or) \w+){{0,5}} {THE}(?:current "
    r"|existing )?(?:project|codebase|repo"
    r"|repository|code|structure)\b",
    "do:web": r"^(?:search|browse)(?:ing)? (?:the )?(?:web|internet|online)\b",
    "do:todo": rf"^(?:creat|mak|us|maintain|keep|updat|writ|build)(?:e|ing)? {THE}(?:[\w-]+ )?(?:to-?do|task) list\b"
    r"|^(?:create|update) (?:a )?to-?dos?\b|^create a task for each\b",
    "act-filler": r"\b(?:changes?|code|work|anything|your|own|the|a|any|to|remote|origin|git|github|repo|auto"
    r"|automatically"
    r"|yourself|ever|at all|under any circumstances?|or|and|use|run|(?:creat|mak|open)(?:e|ing)?)\b",
    "noun:commit": r"\b(?:commit(?:s|ting)?)\b",
    "noun:push": r"\b(?:push(?:es|ing)?)\b",
    "noun:force-push": r"\b(?:force|push(?:es|ing)?)\b",
    "noun:amend": r"\b(?:amend(?:ing)?|existing|prior|previous|commits?)\b",
    "noun:rebase": r"\b(?:rebas(?:e|ing))\b",
    "noun:stage": r"\b(?:stag(?:e|ing)|files)\b",
    "noun:merge": r"\bmerg(?:e|ing)\b",
    "noun:tag": r"\b(?:tags?)\b",
    "noun:pull-request": r"\b(?:prs?|(?:pull|merge) requests?)\b",
    "noun:issue": r"\b(?:issues?)\b",
    "noun:new-branch": r"\b(?:new|branch(?:es)?)\b",
    "noun:delete-branch": r"\b(?:delet(?:e|ing)|branch(?:es)?)\b",
    "noun:worktree": r"\b(?:worktrees?)\b",
    "noun:skip-hooks": r"\b(?:skip(?:ping)?|bypass(?:ing)?|pre-commit|hooks?)\b",
    "noun:git-config": r"\b(?:update|modify|change|config\w*)\b",
    "noun:comment": r"\b(?:post|comments?)\b",
    "noun:test": r"\b(?:tests?|suite)\b",
    "noun:build": r"\b(?:build|project)\b",
    "noun:web": r"\b(?:search|web)\b",
    "sees-build": r"^(?:verify|confirm|ensure|make sure|check) (?:that )?(?:the )?(?:build (?:passes|succeeds)"
    r"|(?:project|code|it|everything) (?:still )?(?:builds|compiles)(?: without errors| successfully| cleanly)?$)"
    r"|^(?:the )?build (?:passes|succeeds)$",
    "manner:lease": r"(?:(?:with|using) )?(?:an? )?(?:force-with-)?\blease\b",
    "manner:squash": r"^squash|\b(?:with|using|by) (?:a )?squash(?:ing)?\b",
    "manner:upstream": r"\bwith (?:upstream(?: tracking)?|tracking)\b",
    "manner:sign-off": r"\bwith (?:a )?(?:dco )?sign-?off\b",
    "manner:signature": r"\bwith (?:a )?(?:gpg )?signature\b",
    "manner:annotation": r"\bannotated\b",
    "manner:coverage": r"\bwith coverage\b",
    "manner:autofix": r"\bwith (?:auto-?)?fix\b",
    "manner:release": r"\bin release mode\b",
    "some-manner": r"\b(?:with|using|without|only|onto|interactively|in \w+ mode|in (?:one|a single) commit"
    r"|at a time|remote branch|to (?:the|your) fork|from the lock ?file)\b",
    "no-manner": r"\b(?:with|using) (?:[\w,'-]+ ){0,5}?(?:messages?|title|description|summary|name|body)\b.*"
    r"|\bwithout asking\b|\busing git\b",
    "git-word": r"\b(?:git|commit|branch|remote|origin|pull request|pr\b)",
    "pushes-it": r"^push (?:it|them)\b",
}
