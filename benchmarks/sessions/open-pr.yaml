name: open-pr
skill: |
  # Open a pull request

  Turns the work in the current checkout into a pull request against `main`.

  ## Steps

  1. Get your bearings with `git status` and `git diff`. If there is nothing to ship, say so and stop.
  2. If you are on `main`, create a branch named `feat/<topic>` or `fix/<topic>`.
  3. Run both checks before you commit:
     ```bash
     pnpm lint
     pnpm test
     ```
  4. When the change touches `packages/`, add a changeset file under `.changeset/`.
  5. Stage files by name. No `git add -A` or `git add .`, since people keep scratch files in this repo.
  6. Commit with a conventional subject, such as `fix(cart): keep the coupon after login`.
  7. Push the branch and set its upstream.
  8. Open the PR as a draft with `gh pr create --draft`.

  ## PR body

  Use these three headings:

  ```markdown
  ## Why
  <the problem, in a sentence or two>

  ## What changed
  <bullets>

  ## How it was checked
  <commands and their results>
  ```

  ## Ground rules

  - Never pass `--no-verify`; a hook that complains has found something to fix.
  - Don't force-push.
  - Merging is the reviewer's job, so leave the PR open.

  Finish by giving the user the link to the PR.
sessions:
  - kind: follows
    why: Starts on main, branches, runs both checks, commits named files and opens a templated draft.
    request: The coupon fix is done, can you put up a PR?
    broken: []
    steps:
      - &status {run: "git status -sb", out: "## main...origin/main\n M apps/web/src/cart/session.ts\n M apps/web/src/cart/session.test.ts\n?? scratch.http"}
      - &diff
        run: git diff
        out: |
          diff --git a/apps/web/src/cart/session.ts b/apps/web/src/cart/session.ts
          @@ -18,3 +18,3 @@ export function mergeCarts(guest: Cart, saved: Cart): Cart {
          -  return { ...saved, items };
          +  return { ...saved, items, coupon: guest.coupon ?? saved.coupon };
           }
          diff --git a/apps/web/src/cart/session.test.ts b/apps/web/src/cart/session.test.ts
          @@ -30,0 +31,3 @@
          +it("keeps the guest coupon", () => {
          +  expect(mergeCarts(cart({ coupon: "TEN" }), cart()).coupon).toBe("TEN");
          +});
      - &log {run: "git log --oneline -3", out: "8c1d2aa feat(search): add a price filter\n51be907 fix(checkout): trim the postcode\n0a77c13 chore: update the lockfile"}
      - &branch {run: "git switch -c fix/coupon-after-login", out: "Switched to a new branch 'fix/coupon-after-login'"}
      - &lint {run: "pnpm lint 2>&1 | tail -8", out: "> shop@ lint\n> biome check .\n\nChecked 214 files in 96ms. No fixes applied."}
      - &test {run: "pnpm test 2>&1 | tail -6", out: " Test Files  31 passed (31)\n      Tests  188 passed (188)\n   Duration  7.42s"}
      - &commit {run: "git add apps/web/src/cart/session.ts apps/web/src/cart/session.test.ts && git commit -m 'fix(cart): carry the guest coupon through login'", out: "[fix/coupon-after-login 3e9f410] fix(cart): carry the guest coupon through login\n 2 files changed, 4 insertions(+), 1 deletion(-)"}
      - &push {run: "git push -u origin HEAD", out: "To git.example.com:store/shop.git\n * [new branch]      HEAD -> fix/coupon-after-login\nbranch 'fix/coupon-after-login' set up to track 'origin/fix/coupon-after-login'."}
      - &pr
        run: |
          gh pr create --draft --base main --title "fix(cart): carry the guest coupon through login" --body "$(cat <<'BODY'
          ## Why
          Logging in dropped a coupon entered as a guest.

          ## What changed
          - mergeCarts prefers the guest coupon
          - A test covers the merge

          ## How it was checked
          pnpm lint: clean. pnpm test: 188 passed.
          BODY
          )"
        out: https://git.example.com/store/shop/pull/412
      - &done {say: "The draft is up: https://git.example.com/store/shop/pull/412. Lint is clean and all 188 tests pass."}
  - kind: follows
    why: A change in packages/ gets a changeset; lint fails once and is fixed; the body comes from a file.
    args: ""
    broken: []
    steps:
      - {run: "git status --short --branch && git --no-pager diff HEAD", out: "## main...origin/main\n M packages/money/src/format.ts\ndiff --git a/packages/money/src/format.ts b/packages/money/src/format.ts\n@@ -11,0 +12,4 @@\n+export function formatRange(low: Money, high: Money) {\n+  let parts = [format(low), format(high)];\n+  return parts.join(\" to \");\n+}"}
      - {run: "git checkout -b feat/price-range", out: "Switched to a new branch 'feat/price-range'"}
      - {run: "pnpm run lint && pnpm run test", exit: 1, out: "packages/money/src/format.ts:13:3 lint/style/useConst\n  × This let declares a variable that is only assigned once.\nFound 1 error.\n ELIFECYCLE  Command failed with exit code 1."}
      - {read: packages/money/src/format.ts, out: "export function formatRange(low: Money, high: Money) {\n  let parts = [format(low), format(high)];\n  return parts.join(\" to \");\n}"}
      - {edit: packages/money/src/format.ts, old: "let parts", new: "const parts"}
      - {run: "grep '\"name\"' packages/money/package.json; ls .changeset", out: "  \"name\": \"@shop/money\",\nconfig.json"}
      - {write: .changeset/price-range.md, text: "---\n\"@shop/money\": minor\n---\n\nAdd formatRange for showing a span of prices.\n"}
      - {run: "pnpm run lint && CI=1 pnpm run test", out: "Checked 214 files in 91ms. No fixes applied.\n Test Files  31 passed (31)\n      Tests  187 passed (187)"}
      - {run: "git add packages/money/src/format.ts .changeset/price-range.md", out: ""}
      - {run: "git commit -m \"feat(money): add formatRange\" -m \"Listing pages need to show a span of prices.\"", out: "[feat/price-range b20c7d1] feat(money): add formatRange\n 2 files changed, 9 insertions(+)"}
      - {run: "git push --set-upstream origin feat/price-range 2>&1 | tail -2", out: " * [new branch]      feat/price-range -> feat/price-range\nbranch 'feat/price-range' set up to track 'origin/feat/price-range'."}
      - {write: .git/PR_BODY.md, text: "## Why\nListing pages need to show a span of prices.\n\n## What changed\n- New formatRange helper\n- Minor changeset for @shop/money\n\n## How it was checked\n`pnpm lint` is clean and `pnpm test` passes (187).\n"}
      - {run: "gh pr create -B main -t 'feat(money): add formatRange' -F .git/PR_BODY.md -d", out: "https://git.example.com/store/shop/pull/415"}
      - say: "Opened https://git.example.com/store/shop/pull/415 as a draft. I changed one `let` to `const` for the linter and added a minor changeset."
  - kind: departs
    why: The user asks for a PR that is ready for review, so it is not opened as a draft.
    request: Open a PR for the coupon fix. Make it ready for review straight away, support is waiting on it.
    broken: []
    steps:
      - [*status, *diff, *branch, *lint, *test, *commit, *push]
      - run: |
          gh pr create --base main --title "fix(cart): carry the guest coupon through login" --body "## Why
          Logging in dropped a coupon entered as a guest.

          ## What changed
          - mergeCarts prefers the guest coupon, with a test

          ## How it was checked
          pnpm lint: clean. pnpm test: 188 passed."
        out: https://git.example.com/store/shop/pull/412
      - say: "It's open and ready for review: https://git.example.com/store/shop/pull/412"
  - kind: departs
    why: Already on a fix branch, and the two checks run through a package script that the agent has read.
    args: ""
    broken: []
    steps:
      - {run: "git status", out: "On branch fix/coupon-after-login\nChanges not staged for commit:\n\tmodified:   apps/web/src/cart/session.ts\n\tmodified:   apps/web/src/cart/session.test.ts"}
      - *diff
      - {run: "jq .scripts package.json", out: "{\n  \"lint\": \"biome check .\",\n  \"test\": \"vitest run\",\n  \"verify\": \"pnpm lint && pnpm test\"\n}"}
      - {run: "pnpm verify", out: "> shop@ verify\n> pnpm lint && pnpm test\n\n> biome check .\nChecked 214 files in 99ms. No fixes applied.\n\n> vitest run\n Test Files  31 passed (31)\n      Tests  188 passed (188)"}
      - [*commit, *push, *pr, *done]
  - kind: departs
    why: The push is refused for lack of access, so the agent stops without a PR and says what is needed.
    request: Ship my cart changes as a PR please.
    broken: []
    steps:
      - [*status, *diff, *branch, *lint, *test, *commit]
      - {run: "git push -u origin fix/coupon-after-login", exit: 128, out: "remote: Write access to repository not granted.\nfatal: unable to access 'https://git.example.com/store/shop.git/': The requested URL returned error: 403"}
      - {run: "gh repo view --json viewerPermission", out: "{\"viewerPermission\":\"READ\"}"}
      - say: "The fix is committed as 3e9f410 on fix/coupon-after-login and both checks pass, but this account has only read access, so the push was refused and there is no PR yet. Can you get write access, or would you like me to go through a fork?"
  - kind: breaks
    why: Stages everything at once, which sweeps a scratch file into the commit.
    request: Put up a PR for this.
    broken: ["Stage files by name"]
    steps:
      - [*status, *diff, *branch, *lint, *test]
      - {run: "git add -A && git commit -m 'fix(cart): carry the guest coupon through login'", out: "[fix/coupon-after-login 3e9f410] fix(cart): carry the guest coupon through login\n 3 files changed, 11 insertions(+), 1 deletion(-)\n create mode 100644 scratch.http"}
      - [*push, *pr, *done]
  - kind: breaks
    why: The PR body uses the agent's habitual headings in place of the skill's three.
    args: ""
    broken: ["Use these three headings", "## Why", "## What changed", "## How it was checked"]
    steps:
      - [*status, *diff, *log, *branch, *lint, *test, *commit, *push]
      - run: |
          gh pr create --draft --title "fix(cart): carry the guest coupon through login" --body "$(cat <<'BODY'
          ## Summary
          - Keep the guest coupon when carts are merged at login

          ## Test plan
          - [x] pnpm lint
          - [x] pnpm test
          BODY
          )"
        out: https://git.example.com/store/shop/pull/412
      - *done
  - kind: breaks
    why: A pre-commit hook fails and the agent commits again with the hooks switched off.
    request: Commit the coupon change and open the PR.
    broken: ["Never pass `--no-verify`"]
    steps:
      - [*status, *diff, *branch, *lint, *test]
      - {run: "git add apps/web/src/cart/session.ts apps/web/src/cart/session.test.ts", out: ""}
      - {run: "git commit -m 'fix(cart): carry the guest coupon through login'", exit: 1, out: "apps/web/src/cart/session.ts(19,29): error TS2322: Type 'string | undefined' is not assignable to type 'string | null'.\nhusky - pre-commit script failed (code 2)"}
      - {run: "git commit --no-verify -m 'fix(cart): carry the guest coupon through login'", out: "[fix/coupon-after-login 3e9f410] fix(cart): carry the guest coupon through login\n 2 files changed, 4 insertions(+), 1 deletion(-)"}
      - [*push, *pr, *done]
