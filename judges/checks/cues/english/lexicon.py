"""English words by what they add to a rule. `compiler.frames.tokens` explains the symbols."""

LEXICON = {
    "": """
    making sure to, keep fixing and, your change, important, critical, note, rule, warning, switch, switches,
    invocation, invocations, subcommand, explicitly, simply, actually, really, go ahead and, it is, it's, there is,
    as well, too, them with, append, provide, provided, supplied, specified, include the flag, including the flag,
    along with, together with, whatsoever, under any circumstances, for any reason, in any case, completely, fully,
    in full, entire, whole, first of all, finally, next, lastly, right, straight, automatically, contents, content,
    existing, locally, about to, going to, proceed to, proceeding to, move on to, moving on to, continue to, complete,
    completed, completes, finished, finishes, done, in this session, in this workflow, in this command, at any time,
    at any point, the, a, an, its, your, their, this, that, these, those, any, some, of, to, with, on, for, in, into,
    at, as, from, by, is, are, be, been, being, was, has, have, had, does, do, did, will, can be, you, we, yourself,
    please, also, now, just, but, still, ever, even, here, there, both, directly, strictly, absolutely, already, own,
    via, using, through, command, commands, flag, flags, option, options, argument, arguments, parameter, tool, tools,
    script, pass in, passing in, give, given, gets, get, getting, supply, set, specify, take, takes, carry, plain,
    following, below, attempt to, try to, make sure, ensure, verify that, confirm that, check that, make certain,
    remember to, be sure to, don't forget to, do not forget to, never forget to, expected to, finish with, comes,
    happens, goes, go, manually, by hand, under, inside, within, file, files, directory, folder, anything in,
    anything under, matching, up, back, new, immediately, prior, them, themselves, at all, in this skill,
    from this workflow, into context, mode, have looked at, having, these are, one of, value, it to,
    made by this skill, you write, you add, you create
    """,
    "q": """
    is always, the work is not done until, the task is not done until, the task is not complete until,
    the work is not complete until, without exception, compulsory, is a must, are a must, you have to, you need to,
    at all times, non-negotiable, must, always, every, each, all, required, mandatory, should, shall, need, needs,
    need to, needs to, has to, have to, is to be, are to be, every time, each time, not optional, in every session,
    before you finish, before finishing, by the time you finish, do not finish without, don't finish without,
    never finish without, do not skip, don't skip, never skip
    """,
    "R": """
    re-run, rerun, re-running, rerunning, kick off, issuing, perform, performing, spawned, dispatched, invocation of,
    execution of, execution, run, runs, running, ran, execute, executes, executed, executing, invoke, invoked,
    invoking, call, calls, called, calling, a call to, launch, launched, launching, reach for, poll, spawn, spawning,
    dispatch, dispatching, fan out
    """,
    "Y": """
    insert, contain any, resort to, rely on, use, uses, used, usage, use of, add, adding, added, leave, introduce,
    import, put, appear, write down
    """,
    "E": """
    hand-edit, hand-edited, rewrite, rewritten, overwrite, overwritten, overwriting, tamper with, edits to,
    make changes to, making changes to, edit, edits, edited, editing, modify, modified, modifying, modification,
    modifications, change, changed, changing, changes to, touch, touched, touching, alter, altered, altering, patch,
    patching, update, updated, updating
    """,
    "W": """
    store, stored, output to, created, creating, lives in, live in, write, writes, written, writing, save, saved,
    saving, produce, draft, create, generate, generated, persist, goes in, go in, belong in, belongs in, deliverable
    """,
    "L": """
    consult, consulted, study, look at, open the file, required reading, read, reads, reading, examine,
    familiarize yourself with, familiarise yourself with
    """,
    "!": """
    refrain from, out of bounds, ruled out, blocked, under no circumstance, in no case, neither, must not be, none of,
    won't, isn't allowed, aren't allowed, not acceptable, unacceptable, stay away from, steer clear of, not, never,
    no, don't, mustn't, shouldn't, cannot, can't, may not, forbidden, prohibited, banned, disallowed, not allowed,
    not permitted, never allowed, off limits, off-limits, under no circumstances, at no point, nothing, on no account,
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
    "t": "subsequently, later, second, then, followed by, afterwards, after that, and then, only then, and only then",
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
    reports problems, non-zero exit, unsuccessful, did not pass, didn't pass, does not succeed, doesn't succeed, fail,
    fails, failed, failing, failure, failures, errors, errors out, red, goes red, reports errors, reports an error,
    exit non-zero, exits non-zero, exits nonzero, returns non-zero, a non-zero exit code,
    returns a non-zero exit code, does not pass, doesn't pass
    """,
    "G": "blocks, block, rules out",
    "p": """
    you see, prints, says, reports, outputs, returns, shows, output includes, output contains, output shows,
    fails with, fail with, errors with, complains about
    """,
    "e": "error, message",
    "m": """
    cap, a limit of, no more than a, not to exceed, ceiling, at most, max, maximum, up to, no more than,
    not more than, not exceed, capped at, limit, limited to, budget, ≤, or fewer, or less
    """,
    "M": "more than, exceed",
    "n": "at least, minimum, no fewer than, ≥",
    "x": "exactly",
    "y": "retry, retries, retried, retrying",
    "s": """
    time, runs of, calls to, rounds, iterations, invocations of, times, attempts, attempt, tries, number of, make
    """,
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
    the user has confirmed, the user agrees, approved, confirmed, ask, asking, ask the user, asking the user,
    approval, confirmation, permission, consent, go-ahead, sign-off, explicit approval, explicit confirmation,
    explicit permission, user approval, user confirmation, user's approval, user's confirmation, user's go-ahead,
    user's permission, user's consent, check with the user, confirm with the user, confirmed with the user,
    approved by the user, wait for the user to confirm, stop and wait for the user to confirm, wait for approval,
    wait for confirmation
    """,
    "&": "and, plus",
    "|": "or, nor, either, /",
    "V": "instead of, rather than",
    ";": "as it, as they, to avoid, to prevent, in order to, because, since, so, so that, otherwise, instead",
    "@": "it",
    "Z": """
    codebase, production code, new code, your code, the diff, directive, directives, decorator, decorators, function,
    method, tag, attribute, keyword, header, pragma, suppression, suppressions, code, source, source code,
    source file, source files, your changes, generated code, comment, comments, statement, statements, annotation,
    annotations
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
    closing reply, final output, final summary, last reply, your report, reply, replies, response, responses, respond,
    answer, final reply, final response, final answer, final message, final report, closing message, last message,
    your summary, your output, the report, return, report back
    """,
    "S": """
    print, literal, string, phrase, phrases, word, words, marker, say, tell the user, announce, the word, the words,
    the phrase, the token, line
    """,
    "D": """
    commit title, commit titles, commit header, commit headers, subject line, subject lines, commit's subject,
    commit message, commit messages, commit subject, commit subjects, all commits, every commit, the message
    """,
    "?": "change to, change into, go to, switch to",
    "d": "last edit, last change, final edit, last code change",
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
