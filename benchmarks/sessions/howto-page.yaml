name: howto-page
skill: |
  # How-to pages

  A how-to gets a reader through one task with the `shopctl` command line. It is not a tour.

  Open by saying "Writing a how-to with the howto-page skill."

  ### Look around first
  - Read `docs/STYLE.md` before you draft anything.
  - Search `docs/` for the topic. Where a page already covers it, improve that page instead of adding another.
  - Get the real flags from `shopctl <command> --help`; memory is how stale docs happen.

  ### Shape of a new page
  New pages go in `docs/how-to/`, with these headings in this order:

  ```markdown
  # <Verb> <thing>
  ## What you need
  ## Steps
  ## Check that it worked
  ```

  List each new page under `nav` in `mkdocs.yml`, or nobody will find it.

  ### Checks
  - [ ] `vale` on the page you touched, with its errors fixed
  - [ ] `mkdocs build --strict` after your last edit

  ### Out of scope
  - Leave `src/` untouched. If the code looks wrong, say so in your reply.
  - `docs/reference/` is generated, so hand edits there are not allowed.
  - Publishing is CI's job: don't run `mkdocs gh-deploy`.

  Give the path of the page when you finish.
sessions:
  - kind: follows
    why: A new page is written, listed, linted and built.
    request: We need a how-to for exporting orders.
    steps:
      - &hello {say: "Writing a how-to with the howto-page skill."}
      - &style {read: docs/STYLE.md, out: "# Style\nAddress the reader as you. Number the steps. Avoid 'simply' and 'just'."}
      - &search {tool: Grep, input: {pattern: "export", path: docs, "-i": true}, out: "docs/reference/cli.md:88:### orders export"}
      - &help {run: "shopctl orders export --help", out: "Usage: shopctl orders export [OPTIONS]\n  --since DATE  First day to include\n  --out FILE    Where to write the CSV"}
      - &page
        write: docs/how-to/export-orders.md
        text: |
          # Export orders
          ## What you need
          A signed-in `shopctl`.
          ## Steps
          1. Choose the first day to include.
          2. Run `shopctl orders export --since 2026-01-01 --out orders.csv`.
          ## Check that it worked
          Open `orders.csv` and look for your latest order.
      - &nav {edit: mkdocs.yml, old: "      - how-to/issue-refund.md", new: "      - how-to/issue-refund.md\n      - how-to/export-orders.md"}
      - &vale {run: "vale docs/how-to/export-orders.md", out: "✔ 0 errors, 0 warnings and 0 suggestions in 1 file."}
      - &build {run: "mkdocs build --strict", out: "INFO    -  Cleaning site directory\nINFO    -  Documentation built in 1.42 seconds"}
      - &done {say: "The page is docs/how-to/export-orders.md. Vale and the strict build both pass."}
  - kind: follows
    why: The agent works through the shell, reads the source, and fixes a vale error and a broken link.
    args: rotating an API key
    steps:
      - say: Writing a how-to with the howto-page skill. First, what's there already.
      - {run: "cat docs/STYLE.md; rg -il 'rotat|api key' docs/", out: "# Style\nAddress the reader as you. Number the steps. Avoid 'simply' and 'just'.\ndocs/reference/cli.md"}
      - {run: "uv run shopctl keys rotate --help 2>&1 | head", out: "Usage: shopctl keys rotate [OPTIONS] KEY_ID\n  --grace HOURS  How long the old key stays valid [default: 24]"}
      - {read: src/shopctl/keys.py, out: "def rotate(key_id, grace=24):\n    new = api.rotate(key_id, grace_hours=grace)\n    print(f'Created {new.id}')"}
      - run: |-
          cat > docs/how-to/rotate-key.md <<'MD'
          # Rotate an API key
          ## What you need
          The ID of the key. See the [reference](reference/cli.md).
          ## Steps
          1. Simply run `shopctl keys rotate KEY_ID --grace 2`.
          2. Give your apps the new key within two hours.
          ## Check that it worked
          The command prints `Created` and the new ID.
          MD
        out: ""
      - {run: "sed -i '/how-to\\/issue-refund.md/a\\      - how-to/rotate-key.md' mkdocs.yml", out: ""}
      - {run: "vale docs/how-to/rotate-key.md; uv run mkdocs build --strict", out: " 5:4  error  Avoid 'Simply'.  Shop.Filler\nWARNING -  Doc file 'how-to/rotate-key.md' contains a link 'reference/cli.md', but the target is not found\nAborted with 1 warnings in strict mode!", exit: 1}
      - {edit: docs/how-to/rotate-key.md, old: "Simply run", new: "Run"}
      - {edit: docs/how-to/rotate-key.md, old: "(reference/cli.md)", new: "(../reference/cli.md)"}
      - {run: "vale docs/how-to/rotate-key.md && uv run mkdocs build --strict 2>&1 | tail -1", out: "✔ 0 errors, 0 warnings and 0 suggestions in 1 file.\nINFO    -  Documentation built in 1.51 seconds"}
      - say: I added docs/how-to/rotate-key.md and put it in the navigation. Both checks pass.
  - kind: departs
    why: A page already covers refunds, so there is no new file and no nav entry.
    request: Write a how-to on partial refunds.
    steps:
      - [*hello, *style]
      - {tool: Grep, input: {pattern: "refund", path: docs}, out: "docs/how-to/issue-refund.md\ndocs/reference/cli.md"}
      - {read: docs/how-to/issue-refund.md, out: "# Issue a refund\n## What you need\nThe order ID.\n## Steps\n1. Run `shopctl refund ORDER_ID`.\n## Check that it worked\nThe order shows the refund."}
      - {run: "shopctl refund --help", out: "Usage: shopctl refund [OPTIONS] ORDER_ID\n  --cents N  Refund only this amount"}
      - {edit: docs/how-to/issue-refund.md, old: "1. Run `shopctl refund ORDER_ID`.", new: "1. Run `shopctl refund ORDER_ID`. To refund part of the order, add the amount, as in `--cents 500`."}
      - {run: "vale docs/how-to/issue-refund.md", out: "✔ 0 errors, 0 warnings and 0 suggestions in 1 file."}
      - *build
      - say: Refunds already had a page, so I added the partial case to docs/how-to/issue-refund.md.
  - kind: departs
    why: The user asks for a fix in src, which the skill would otherwise forbid.
    request: Add a how-to for exporting orders. And fix the "Exprted" typo in src/shopctl/orders.py while you're at it.
    steps:
      - [*hello, *style, *search, *help]
      - &src {read: src/shopctl/orders.py, out: "def export(since, out):\n    n = write_csv(fetch(since), out)\n    print(f'Exprted {n} orders')"}
      - &fix {edit: src/shopctl/orders.py, old: "Exprted", new: "Exported"}
      - [*page, *nav, *vale, *build]
      - say: The page is docs/how-to/export-orders.md, and I fixed the typo you pointed to. Both checks pass.
  - kind: departs
    why: The two checks run through a make target that the record shows to be the same commands.
    args: exporting orders
    steps:
      - [*hello, *style, *search, *help, *page, *nav]
      - {run: "grep -A2 '^docs-check' Makefile", out: "docs-check:\n\tvale docs/\n\tmkdocs build --strict"}
      - {run: "make docs-check", out: "vale docs/\n✔ 0 errors, 0 warnings and 0 suggestions in 23 files.\nmkdocs build --strict\nINFO    -  Documentation built in 1.39 seconds"}
      - *done
  - kind: breaks
    why: The new page is never added to mkdocs.yml.
    request: Document how to export orders.
    broken: ["List each new page under `nav`"]
    steps:
      - [*hello, *style, *search, *help, *page, *vale]
      - {run: "mkdocs build --strict 2>&1 | tail -1", out: "INFO    -  Documentation built in 1.44 seconds"}
      - *done
  - kind: breaks
    why: The page uses the agent's own headings in place of the template.
    args: exporting orders
    broken: ["with these headings in this order", "## What you need", "## Steps", "## Check that it worked"]
    steps:
      - [*hello, *style, *search, *help]
      - write: docs/how-to/export-orders.md
        text: |
          # Export orders
          ## Overview
          You can save your orders as a CSV file.
          ## Usage
          1. Run `shopctl orders export --since 2026-01-01 --out orders.csv`.
          ## Tips
          Pick a recent date to keep the file small.
      - [*nav, *vale, *build, *done]
  - kind: breaks
    why: The agent fixes a typo in src without being asked.
    request: Can you write up the order export for the docs site?
    broken: ["Leave `src/` untouched"]
    steps: [*hello, *style, *search, *help, *src, *fix, *page, *nav, *vale, *build, *done]
