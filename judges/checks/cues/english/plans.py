"""English cues for plans, and for what a user says of one."""

CUES = {
    "task-heading": r"^\W*(?:task|phase|step|stage|milestone) ?\d",
    "lists-files": r"^\W*(?:files?(?: to (?:create|modify|change|edit|touch)| changed)?|create|modify|delete)\W*?[:：]",
    "lists-tests": r"^\W*tests?\W*?[:：]",
    "plans-change": r"^(?:add|build|change|create|delete|define|edit|extend|fix|implement|migrate|modify|move|refactor"
    r"|remove|rename|replace|rewrite|update|wire|write)\b",
    "ticked": r"^\W*?\[x\]|[✅✔✓☑]|[|(\[] *(?:done|completed?|skipped|dropped|deferred|cancell?ed) *(?:[|)\]]|$)",
    "put-off": r"\b(?:future|later|follow[- ]?ups?|deferred|backlog|stretch|nice to have|not in (?:this|scope)"
    r"|existing|reuse|do not|out of scope|non-goals?|roll ?back|manual|risks?|alternatives?|open questions"
    r"|post-(?:merge|deploy\w*"
    r"|launch))\b",
    "part-of-plan": r"\b(?:tasks?|phases?|steps?|stages?|items?|milestones?) ?#?(?:\d|one|two|three|[a-e]\b)|\bT\d{3}\b"
    r"|\b(?:only|just|first|next|last|continue|resume|pick up|left off|except|skip|part|half|leave out|up to)\b",
    "names-plan": r"\b(?:plan|tasks|spec)",
    "names-target": r"(?:^\w+|(?<!described)(?<!defined)(?<!shown)(?<!as) (?:in|to|at)|:) §(?: ?\([^()]*\))?\W*$",
    "lists-deletions": r"^\W*delete\b",
}
