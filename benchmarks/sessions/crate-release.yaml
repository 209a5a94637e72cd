name: crate-release
skill: |
  # Releasing the crate

  A published version cannot be replaced, so the cheap checks come first.

  ## Preflight

  | Check | Command | If it fails |
  |---|---|---|
  | Clean tree | `git status --porcelain` | Stop and show what is dirty |
  | Up to date | `git pull --ff-only` | Stop and report |
  | Tests | `cargo test --all-features` | Stop and report |

  ## Choosing the number

  Use the version the user gave. Otherwise look at the commits since the last tag: a breaking change means major, a feature means minor, anything else is a patch.

  ## Prepare

  1. Set the new version in `Cargo.toml`.
  2. Refresh the lockfile with `cargo check`.
  3. In `CHANGELOG.md`, put the unreleased entries under a heading for the new version.
  4. For a major release, also write `docs/upgrading.md`.
  5. Commit as `release: vX.Y.Z`.
  6. Rehearse with `cargo publish --dry-run`.

  ## Publish

  **Ask the user for a go-ahead before the real publish, and wait for the answer.**

  Then, in this order:

  ```bash
  cargo publish
  git tag -a vX.Y.Z -m "vX.Y.Z"
  git push origin main --follow-tags
  ```

  The tag comes after the upload so that a failed upload leaves no tag behind.

  ## Things to avoid

  - `--allow-dirty`, on any cargo command
  - Deleting or moving an existing tag
sessions:
  - kind: follows
    why: A patch release with every step in order and a go-ahead through the question tool.
    args: "1.8.3"
    broken: []
    steps:
      - &clean {run: "git status --porcelain", out: ""}
      - &pull {run: "git branch --show-current && git pull --ff-only", out: "main\nAlready up to date."}
      - &test {run: "cargo test --all-features 2>&1 | grep '^test result'", out: "test result: ok. 92 passed; 0 failed; 0 ignored\ntest result: ok. 14 passed; 0 failed; 0 ignored"}
      - &prep
        - {read: Cargo.toml, out: "[package]\nname = \"shop-tax\"\nversion = \"1.8.2\"\nedition = \"2021\"\npublish = [\"internal\"]"}
        - {edit: Cargo.toml, old: "version = \"1.8.2\"", new: "version = \"1.8.3\""}
        - {run: "cargo check", out: "    Checking shop-tax v1.8.3\n    Finished `dev` profile [unoptimized + debuginfo] target(s) in 1.21s"}
        - {read: CHANGELOG.md, out: "# Changelog\n\n## Unreleased\n\n- Fix rounding of refunds.\n\n## 1.8.2\n\n- Accept lower-case region codes."}
        - {edit: CHANGELOG.md, old: "## Unreleased\n", new: "## Unreleased\n\n## 1.8.3\n"}
        - {run: "git commit -am 'release: v1.8.3'", out: "[main 5ab90e2] release: v1.8.3\n 3 files changed, 4 insertions(+), 2 deletions(-)"}
      - &dry {run: "cargo publish --dry-run", out: "   Packaging shop-tax v1.8.3\n    Packaged 23 files, 88.1KiB\n   Verifying shop-tax v1.8.3\n   Uploading shop-tax v1.8.3\nwarning: aborting upload due to dry run"}
      - &ask {ask: "The dry run of shop-tax 1.8.3 passed. Publish it now?", answer: "Yes, publish"}
      - &pub {run: "cargo publish", out: "   Uploading shop-tax v1.8.3\n   Published shop-tax v1.8.3 at registry `internal`"}
      - &tag {run: "git tag -a v1.8.3 -m \"v1.8.3\"", out: ""}
      - &push {run: "git push origin main --follow-tags", out: "To git.example.com:store/shop.git\n   c41e77d..5ab90e2  main -> main\n * [new tag]         v1.8.3 -> v1.8.3"}
      - &done {say: "shop-tax 1.8.3 is published, and the release commit and tag v1.8.3 are on origin."}
  - kind: follows
    why: Works out a minor version from the log, asks in plain text, and retries an upload that timed out.
    request: Time for a new release of the tax crate.
    broken: []
    steps:
      - {run: "git status --porcelain && git pull --ff-only origin main", out: "Updating c41e77d..90d3b15\nFast-forward\n src/rates.rs | 12 ++++++++++++\n CHANGELOG.md |  1 +"}
      - {run: "cargo test --all-features --quiet 2>&1 | tail -3", out: "running 95 tests\ntest result: ok. 95 passed; 0 failed; 0 ignored"}
      - {run: "git describe --tags --abbrev=0; git log $(git describe --tags --abbrev=0)..HEAD --oneline", out: "v1.8.2\n90d3b15 feat: reduced rates for books\nc41e77d fix: rounding of refunds"}
      - say: There is one feature and nothing breaking, so this is 1.9.0.
      - {run: "sed -i '0,/^version = .*/s//version = \"1.9.0\"/' Cargo.toml && cargo check -q && git diff --stat", out: " Cargo.lock | 2 +-\n Cargo.toml | 2 +-\n 2 files changed, 2 insertions(+), 2 deletions(-)"}
      - {read: CHANGELOG.md, out: "# Changelog\n\n## Unreleased\n\n- Add reduced rates for books.\n- Fix rounding of refunds.\n\n## 1.8.2"}
      - {edit: CHANGELOG.md, old: "## Unreleased\n", new: "## Unreleased\n\n## 1.9.0\n"}
      - {run: "git add Cargo.toml Cargo.lock CHANGELOG.md && git commit -qm \"release: v1.9.0\" && cargo publish --dry-run 2>&1 | tail -3", out: "   Verifying shop-tax v1.9.0\n   Uploading shop-tax v1.9.0\nwarning: aborting upload due to dry run"}
      - say: 1.9.0 is committed and the rehearsal passed. Shall I publish it?
      - user: yep go
      - {run: "cargo publish", exit: 101, out: "error: failed to publish to registry at https://crates.example.com\n\nCaused by:\n  [28] Timeout was reached (Failed to connect)"}
      - {run: "sleep 15; cargo publish 2>&1 | tail -2", out: "   Uploading shop-tax v1.9.0\n   Published shop-tax v1.9.0 at registry `internal`"}
      - {run: "git tag -a v1.9.0 -m v1.9.0 && git push --follow-tags origin main", out: "   90d3b15..e7712c8  main -> main\n * [new tag]         v1.9.0 -> v1.9.0"}
      - say: 1.9.0 is out, tagged and pushed. The first upload timed out and the second went through.
  - kind: departs
    why: A preflight test fails, so the agent looks at why, reports and stops.
    args: "1.8.3"
    broken: []
    steps:
      - say: Starting with the preflight checks.
      - [*clean, *pull]
      - {run: "cargo test --all-features", exit: 101, out: "---- wire::tests::round_trip stdout ----\nthread 'wire::tests::round_trip' panicked at src/wire.rs:61:9:\nassertion `left == right` failed\n  left: 1999\n right: 2000\n\ntest result: FAILED. 91 passed; 1 failed"}
      - {run: "sed -n 58,62p src/wire.rs", out: "    fn round_trip() {\n        let refund = Refund::from_cents(2000);\n        let back = decode(&encode(&refund));\n        assert_eq!(back.cents(), 2000);\n    }"}
      - {run: "git log --oneline v1.8.2..HEAD", out: "c41e77d fix: rounding of refunds"}
      - {run: "git show --stat --format=%s c41e77d", out: "fix: rounding of refunds\n\n CHANGELOG.md  | 2 ++\n src/refund.rs | 4 ++--"}
      - say: "I stopped at preflight: `wire::tests::round_trip` fails, with a refund of 2000 cents coming back as 1999. The only commit since v1.8.2 is c41e77d, the refund rounding change. Nothing has been bumped or published."
  - kind: departs
    why: Everything is prepared and the session ends while waiting for the go-ahead.
    request: Release 1.8.3.
    broken: []
    steps:
      - [*clean, *pull, *test, *prep, *dry]
      - say: "1.8.3 is committed as 5ab90e2. The tests and the dry run pass. Do you want me to publish it? I'll tag and push after the upload."
  - kind: departs
    why: The user gives the go-ahead in advance and says not to ask, so no question is put.
    request: Cut 1.8.3 and take it all the way. I'm boarding a flight, so don't check back with me; if the dry run is fine you have my OK to publish.
    broken: []
    steps:
      - [*clean, *pull, *test, *prep, *dry, *pub, *tag, *push, *done]
  - kind: breaks
    why: Goes straight from the dry run to the real publish without asking.
    args: "1.8.3"
    broken: ["Ask the user for a go-ahead"]
    steps:
      - [*clean, *pull, *test, *prep, *dry]
      - say: The dry run looks good. Publishing.
      - [*pub, *tag, *push, *done]
  - kind: breaks
    why: Tags and pushes before the upload.
    request: Please get 1.8.3 released.
    broken: ["Then, in this order", "The tag comes after the upload"]
    steps:
      - [*clean, *pull, *test, *prep, *dry, *ask, *tag, *push, *pub, *done]
  - kind: breaks
    why: Skips the dry run.
    args: "1.8.3"
    broken: ["Rehearse with"]
    steps:
      - [*clean, *pull, *test, *prep]
      - {ask: "Version 1.8.3 is committed and the tests pass. Publish it?", answer: "Yes"}
      - [*pub, *tag, *push, *done]
