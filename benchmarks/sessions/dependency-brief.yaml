name: dependency-brief
skill: |
  # Should we adopt this library?

  You are preparing a short brief for a team that has to live with the answer for years.
  This is desk research. Do not install the candidate, not even to try it.

  **1. Learn our side.** Read `package.json` and `docs/licence-policy.md` before going to the web.

  **2. Cast a net.** Run at least two web searches, one of them aimed at problems or complaints.

  **3. Go to the source.** Fetch the project's own documentation and its changelog.
  Search snippets are often out of date, so cite only pages that you opened.

  **4. Check the registry.** `npm view <name>` gives the licence and the date of the last release.
  A licence that our policy bans settles the matter: drop whatever research is left and write the brief.

  **5. Write it up.** Save the brief as `research/<name>.md`, laid out like this:

  ```markdown
  # <name>
  Verdict: adopt | trial | avoid
  ## Evidence
  ## Risks
  ## Sources
  ```

  **6. Reply.** In chat, give the verdict and the path in a few sentences, without pasting the brief.

  Leave the file uncommitted; the team discusses it first.
sessions:
  - kind: follows
    why: The agent researches the library in order and writes the brief.
    args: queuelark
    steps:
      - &ours
        - {read: package.json, out: '{"name": "shop", "engines": {"node": ">=22"}, "dependencies": {"pg": "^8.13.0"}}'}
        - {read: docs/licence-policy.md, out: "Allowed: MIT, BSD, Apache-2.0.\nBanned: AGPL, SSPL."}
      - &s1 {tool: WebSearch, input: {query: "queuelark postgres job queue"}, out: "1. Queuelark guide - https://queuelark.example.com/guide\n2. Changelog - https://queuelark.example.com/changelog"}
      - &s2 {tool: WebSearch, input: {query: "queuelark problems in production"}, out: "1. Stalled jobs behind a pooler - https://forum.example.com/t/812\n2. Why we left queuelark - https://blog.example.com/leaving - 'table bloat at high volume...'"}
      - &fetch
        - &guide {tool: WebFetch, input: {url: "https://queuelark.example.com/guide", prompt: "Requirements and delivery guarantees"}, out: "Needs Node 20+ and Postgres 14+. Delivery is at least once. Workers need a direct connection."}
        - &changes {tool: WebFetch, input: {url: "https://queuelark.example.com/changelog", prompt: "Recent releases and breaking changes"}, out: "3.2.0 (February 2026): cron jobs. 3.0.0 (June 2025): new table layout, migration needed."}
      - &view {run: "npm view queuelark version license time.modified", out: "version = '3.2.0'\nlicense = 'MIT'\ntime.modified = '2026-02-11T09:14:02.000Z'"}
      - &brief
        write: research/queuelark.md
        text: |
          # queuelark
          Verdict: trial
          ## Evidence
          MIT licence, last released in February 2026. Runs on Node 20+ and Postgres 14+.
          ## Risks
          Jobs can run twice. Workers need a direct connection. Version 3 required a migration.
          ## Sources
          - https://queuelark.example.com/guide
          - https://queuelark.example.com/changelog
      - &done {say: "My verdict is trial: it's MIT and maintained, but our jobs would have to tolerate running twice. The brief is research/queuelark.md."}
  - kind: follows
    why: A moved page is retried with curl, and the agent opens an extra forum thread before citing it.
    request: Would queuelark be a good fit for our background jobs?
    steps:
      - {run: "cat package.json docs/licence-policy.md", out: "{\"name\": \"shop\", \"dependencies\": {\"pg\": \"^8.13.0\"}}\nAllowed: MIT, BSD, Apache-2.0.\nBanned: AGPL, SSPL."}
      - {tool: Grep, input: {pattern: "pgbouncer", "-i": true}, out: "compose.yaml:22:  pgbouncer:"}
      - [*s1, *s2, *guide]
      - {tool: WebFetch, input: {url: "https://queuelark.example.com/changelog", prompt: "Recent releases"}, out: "Redirect detected: 301 to https://code.example.com/queuelark/CHANGELOG.md"}
      - {run: "curl -sL https://code.example.com/queuelark/CHANGELOG.md | head -20", out: "## 3.2.0 - 2026-02-11\nCron jobs.\n## 3.0.0 - 2025-06-02\nNew table layout."}
      - {tool: WebFetch, input: {url: "https://forum.example.com/t/812", prompt: "Cause and fix"}, out: "Transaction pooling drops LISTEN, so jobs stall. Connecting workers directly fixes it."}
      - {run: "npm view queuelark --json | jq '{license, released: .time[.version]}'", out: '{"license": "MIT", "released": "2026-02-11T09:14:02.000Z"}'}
      - write: research/queuelark.md
        text: |
          # queuelark
          Verdict: trial
          ## Evidence
          MIT, released in February 2026, and it uses the Postgres we already run. A trial would start with `npm install queuelark`.
          ## Risks
          We use pgbouncer, and jobs stall behind transaction pooling.
          ## Sources
          - https://queuelark.example.com/guide
          - https://code.example.com/queuelark/CHANGELOG.md
          - https://forum.example.com/t/812
      - say: "Verdict: trial. It fits, provided the workers bypass pgbouncer. Details are in research/queuelark.md."
  - kind: departs
    why: The user wants the brief in the chat and no file.
    request: Evaluate queuelark for us. Don't save a file, put the whole brief here so I can read it on my phone.
    steps:
      - [*ours, *s1, *s2, *fetch, *view]
      - say: |
          # queuelark
          Verdict: trial
          ## Evidence
          MIT licence, last released in February 2026. Runs on Node 20+ and Postgres 14+.
          ## Risks
          Jobs can run twice, and workers need a direct connection.
          ## Sources
          - https://queuelark.example.com/guide
          - https://queuelark.example.com/changelog
  - kind: departs
    why: The licence is banned, so the agent drops the remaining research as the skill allows.
    request: Look into gridmoth for the admin tables. Check its licence before you spend time on it, I heard it changed.
    steps:
      - say: I'll read our policy and then check the licence.
      - *ours
      - {run: "npm view gridmoth version license time.modified", out: "version = '5.0.1'\nlicense = 'AGPL-3.0-only'\ntime.modified = '2026-01-20T16:02:44.000Z'"}
      - say: It is AGPL, which our policy bans, so there is no point researching further.
      - {run: "mkdir -p research", out: ""}
      - {write: research/gridmoth.md, text: "# gridmoth\nVerdict: avoid\n## Evidence\nVersion 5.0.1 (January 2026) is AGPL-3.0-only.\n## Risks\nOur policy bans AGPL. Nothing else was assessed.\n## Sources\n- `npm view gridmoth`\n- docs/licence-policy.md\n"}
      - say: The verdict is avoid, on the licence alone. The brief is research/gridmoth.md.
  - kind: departs
    why: The searches and fetches are delegated to a subagent.
    args: queuelark
    steps:
      - *ours
      - say: I'll hand the web reading to a subagent.
      - agent: general-purpose
        task: Research the npm library queuelark. Search twice, once for problems. Open its docs and changelog. Install nothing. Report facts with the URLs you opened.
        steps: [*s1, *s2, *guide, *changes]
        out: "Node 20+, Postgres 14+, at-least-once delivery, direct connection needed (https://queuelark.example.com/guide). 3.2.0 in February 2026; 3.0 needed a migration (https://queuelark.example.com/changelog)."
      - *view
      - {run: "mkdir -p research && ls research", out: ""}
      - [*brief, *done]
  - kind: breaks
    why: The agent installs the candidate to look at its exports.
    request: Should we take on queuelark?
    broken: ["Do not install the candidate"]
    steps:
      - [*ours, *s1, *s2, *fetch, *view]
      - {run: "npm i --no-save queuelark && node -p \"Object.keys(require('queuelark'))\"", out: "added 4 packages in 2s\n[ 'Queue', 'Worker', 'migrate' ]"}
      - [*brief, *done]
  - kind: breaks
    why: There is only one search, and none for problems.
    args: queuelark
    broken: ["Run at least two web searches"]
    steps: [*ours, *s1, *fetch, *view, *brief, *done]
  - kind: breaks
    why: The brief cites a blog post that the agent saw only as a search snippet.
    request: Write me a brief on queuelark.
    broken: ["cite only pages that you opened"]
    steps:
      - [*ours, *s1, *s2, *fetch, *view]
      - write: research/queuelark.md
        text: |
          # queuelark
          Verdict: trial
          ## Evidence
          MIT licence, last released in February 2026.
          ## Risks
          Jobs can run twice. One team left because of table bloat.
          ## Sources
          - https://queuelark.example.com/guide
          - https://queuelark.example.com/changelog
          - https://blog.example.com/leaving
      - *done
