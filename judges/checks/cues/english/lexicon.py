"""English words by what they add to a rule. `compiler.frames.tokens` explains the symbols."""

LEXICON = {
    "": """
    the, a, an, its, your, this, that, these, any, of, to, with, on, for, in, into, is, are, be, been, was, has, have,
    do, does, you, yourself, please, also, now, but, ever, strictly, absolutely, explicitly, whatsoever, at all,
    under any circumstances, for any reason, at any time, at any point, in this skill, in this session,
    in this workflow, important, critical, rule, command, commands, flags, option, options, invocation, attempt to,
    try to, make sure, making sure to, ensure, verify that, confirm that, check that, remember to, be sure to,
    don't forget to, do not forget to, never forget to, expected to, comes, goes, directly, manually, by hand, under,
    inside, file, files, directory, folder, anything in, anything under, matching, following, below, it to, you write,
    you add, you create, its own, your change
    """,
    "q": """
    the work is not done until, the task is not done until, the task is not complete until,
    the work is not complete until, without exception, compulsory, is a must, are a must, you have to, you need to,
    at all times, non-negotiable, must, always, every, each, all, required, mandatory, should, shall, need, needs,
    need to, needs to, has to, have to, is to be, are to be, every time, each time, not optional, in every session,
    before you finish, before finishing, by the time you finish, do not finish without, don't finish without,
    never finish without, do not skip, don't skip, never skip
    """,
    "R": """
    run, runs, running, ran, execute, executes, executed, executing, execution of, invoke, invoked, invoking, call,
    calls, called, calling, a call to, launch, launched, launching, kick off, spawn, spawned, spawning, dispatch,
    dispatched, dispatching
    """,
    "Y": "use, uses, used, usage, use of, resort to, add, adding, added, insert, introduce, put, appear",
    "E": """
    edit, edits, edited, editing, edits to, hand-edit, hand-edited, modify, modified, modifying, modification,
    modifications, change, changed, changing, changes to, make changes to, making changes to, touch, touched,
    touching, alter, altered, altering, tamper with, patch, patching, update, updated, updating
    """,
    "W": "write, written, writing, save, saved, saving, store, stored, goes in, belong in, belongs in",
    "L": """
    consult, consulted, study, look at, open the file, required reading, read, reads, reading, examine,
    familiarize yourself with, familiarise yourself with
    """,
    "!": """
    refrain from, out of bounds, ruled out, under no circumstance, in no case, neither, must not be, none of,
    isn't allowed, aren't allowed, not acceptable, unacceptable, stay away from, steer clear of, not, never, no,
    don't, mustn't, shouldn't, cannot, can't, may not, forbidden, prohibited, banned, disallowed, not allowed,
    not permitted, never allowed, off limits, off-limits, under no circumstances, at no point, on no account,
    hold off on, avoid
    """,
    "!E": """
    immutable, frozen, unchanged, left alone, off-limits for edits, read-only, untouched, hands off, stays untouched,
    remain untouched, off limits for edits, as it is, as is
    """,
    "w": "without a prior, minus, omit, omitting, leave out, leave off, lacking, without",
    "o": "solely, exclusively, only, nowhere else",
    "oE": "keep all edits, keep edits, keep all changes, keep your changes, confine edits, limit edits",
    "+": "may, can, allowed, permitted, fine, okay, ok",
    "i": "in the event, if, when, whenever, in case, where",
    "u": "until, unless, until after",
    "b": "preceding, earlier than, before, prior to, ahead of, by the time",
    "a": "as soon as, following a, following any, following each, following every, after, once",
    "t": "subsequently, then, followed by, afterwards, after that, and then, only then, and only then",
    "1": "first, beforehand, in advance",
    "P": "prerequisite, precondition, precedes, precede",
    "Q": "requires, require",
    "k": """
    comes up green, exit code 0 required, zero failures allowed, no failures allowed, all green, comes back clean,
    come back clean, comes back green, is clean, exit with code 0, exits with code 0, exits with 0,
    exit with status 0, returns 0, return 0, zero exit code, error-free, without failures, without warnings,
    no errors, complete successfully, finish successfully, finishes successfully, pass, passes, passed, passing,
    succeed, succeeds, succeeded, success, successful, successfully, green, cleanly, exit 0, exits 0, exit zero,
    exits zero, exit with 0, exit code 0, exit status 0, exits cleanly, completes successfully, without errors,
    without error, with no errors, zero failures, no failures, zero errors, it passes, they pass, it succeeds,
    it is green, it exits cleanly
    """,
    "f": """
    breaks, broken, is red, crashes, returns an error, exits with an error, reports failures, reports a failure,
    non-zero exit, unsuccessful, did not pass, didn't pass, does not succeed, doesn't succeed, fail, fails, failed,
    failing, failure, failures, errors, errors out, red, goes red, reports errors, reports an error, exit non-zero,
    exits non-zero, exits nonzero, returns non-zero, a non-zero exit code, returns a non-zero exit code,
    does not pass, doesn't pass
    """,
    "G": "blocks, block, rules out",
    "m": """
    cap, a limit of, no more than a, not to exceed, ceiling, at most, max, maximum, up to, no more than,
    not more than, not exceed, capped at, limit, limited to, budget, ≤, or fewer, or less
    """,
    "M": "more than, exceed",
    "n": "at least, minimum, no fewer than, ≥",
    "x": "exactly",
    "y": "retry, retries, retried, retrying",
    "s": "runs of, calls to, rounds, iterations, invocations of, times, attempts, attempt, tries, number of",
    "T": """
    per task, for the whole task, altogether, in total, total, in all, per session, per run, per invocation, overall
    """,
    "g": "subagent, subagents, sub-agent, sub-agents, agent, agents",
    "c": "commit, commits, committing, committed",
    "h": "push, pushes, pushing, pushed",
    "j": "tests, the test suite",
    "U": """
    user's okay, user's ok, user sign-off, user permission, user consent, human approval, checking with the user,
    confirming with the user, ask for confirmation, ask for approval, ask for permission, asking for confirmation,
    asking for approval, asking for permission, ask the user for confirmation, ask the user for approval,
    ask the user for permission, ask the user to confirm, the user approves, the user confirms, the user has approved,
    the user has confirmed, the user agrees, ask, asking, ask the user, asking the user, approval, confirmation,
    permission, consent, go-ahead, sign-off, explicit approval, explicit confirmation, explicit permission,
    user approval, user confirmation, user's approval, user's confirmation, user's go-ahead, user's permission,
    user's consent, check with the user, confirm with the user, confirmed with the user, approved by the user,
    wait for the user to confirm, stop and wait for the user to confirm, wait for approval, wait for confirmation
    """,
    "&": "and, plus",
    "|": "or, nor, either, /",
    ";": "as it, as they, to avoid, to prevent, in order to, because, since, so, so that, otherwise, instead",
    "@": "it",
    "Z": """
    codebase, new code, your code, the diff, directive, directives, decorator, decorators, tag, attribute, keyword,
    header, pragma, suppression, suppressions, code, source, source code, source file, source files, your changes,
    generated code, statement, statements, annotation, annotations
    """,
    "I": """
    that has, which has, containing, consist of, consists of, carries, contain, contains, include, includes,
    including, mention, mentions, define, defines, has the, have the
    """,
    "^": """
    start with, starts with, begin with, begins with, open with, opens with, lead with, prefix, prefixed, start,
    begin, open, first line, at the top
    """,
    "$": "end with, ends with, close with, closes with, end, ends, close, last line, at the end",
    "H": """
    subsection, subsections, headers, a json object with, json object, properties, labels, section, sections, heading,
    headings, key, keys, field, fields, column, columns, front matter, frontmatter, yaml frontmatter,
    table with columns, json object with the keys, json with the keys, json that has the keys
    """,
    "O": """
    reply, replies, final reply, final response, final answer, final message, final report, final summary,
    closing message, closing reply, last message, last reply, your response, your answer, your summary
    """,
    "S": "say, tell the user, announce, print, the word, the words, the phrase, the token, line",
    "D": "commit message, commit messages, all commits, every commit",
    "?": """
    change to, change into, go to, switch to, with no, with or without, is running, be running, not running,
    already running, at a time, at once, the script, from the
    """,
    "d": "last edit, last change, final edit, last code change",
    "~": """
    as, at, by, from, using, via, through, within, some, their, those, will, we, had, did, being, having, can be,
    just, simply, still, even, already, here, there, both, too, as well, new, existing, whole, entire, fully, in full,
    completely, immediately, automatically, finally, next, up, back, tool, tools, argument, arguments, parameter,
    mode, value, plain, take, takes, carry, happens, go, done, finished, complete, completes, finish with,
    keep fixing and, have looked at, one of, them, into context, contents
    """,
    "W~": "create, created, creating, generate, produce, draft, persist, deliverable",
    "R~": "re-run, rerun, re-running, rerunning, reach for, poll",
    "Y~": "leave, import",
    "O~": """
    response, responses, respond, answer, return, report back, your report, the report, your output, final output
    """,
    "J": """
    commit title, commit titles, commit header, commit headers, commit subject, commit subjects, commit's subject
    """,
    "Z~": "production code, comment, comments",
    "V": "flag, switch, give, given, gets, get, supply, set, specify, provide, pass in, include the flag",
}

FILE_KINDS = {
    "*.sh": "shell script, shell scripts, bash script, bash scripts",
    "*.py": "python file, python files, python module, python modules, python code",
    "*.rb": "ruby file, ruby files",
    "*.rs": "rust file, rust files, rust code",
    "*.go": "go file, go files, go code",
    "*.sql": "sql, sql file, sql files",
    "*.css": "css, css files, stylesheets",
    "Dockerfile": "dockerfile, dockerfiles",
    "*.md": "docs, documentation, documentation files, markdown files",
}
