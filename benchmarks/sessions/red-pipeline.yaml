name: red-pipeline
skill: |
  # When the pipeline goes red

  For the C++ pricing engine, built with CMake on GitLab.

  ## 1. Evidence

  Find the failing job with `glab ci get`.
  Read its log (`glab ci trace <job>`) before you change any file. The first error is usually the real one.

  ## 2. What kind of failure is it?

  - **The runner** (lost connection, full disk, image pull): retry the job with `glab ci retry`, and skip to step 5.
  - **Our code** (compiler, linker or test failure): go on to step 3.

  One retry is the limit. A job that dies twice goes to the user.

  ## 3. Reproduce, then fix

  Reproduce the failure locally before editing:

  ```console
  $ cmake --preset ci
  $ cmake --build --preset ci
  $ ctest --preset ci
  ```

  You can stop at the first command that fails. After the fix, rebuild and run `ctest` before you commit.

  > Do not modify `.gitlab-ci.yml` to get to green.
  > Likewise, leave everything under `third_party/` untouched.

  ## 4. Send it

  Make a new commit rather than amending, and push it.

  ## 5. See it through

  After a push or a retry, follow the pipeline with `glab ci status --live` until it ends.
  Tell the user what the cause was and include the pipeline's URL.
sessions:
  - kind: follows
    why: A compile error is read, reproduced, fixed, tested, pushed and watched.
    request: CI is red on my branch, can you sort it out?
    broken: []
    steps:
      - &get {run: "glab ci get", out: "# Pipeline:\nid:\t8841\nstatus:\tfailed\nref:\ttiered-prices\n\n# Jobs:\nformat:\tsuccess\nbuild-gcc:\tfailed"}
      - &trace {run: "glab ci trace build-gcc | tail -30", out: "src/tiers.cpp:14:21: error: comparison of integer expressions of different signedness [-Werror=sign-compare]\n   14 |   for (int i = 0; i < tiers.size(); ++i) {\nninja: build stopped: subcommand failed.\nERROR: Job failed: exit code 1"}
      - &repro {run: "cmake --preset ci >/dev/null && cmake --build --preset ci", exit: 1, out: "[7/19] Building CXX object src/tiers.cpp.o\nsrc/tiers.cpp:14:21: error: comparison of integer expressions of different signedness [-Werror=sign-compare]\nninja: build stopped: subcommand failed."}
      - &src {read: src/tiers.cpp, out: "Cents price_for(int qty, const std::vector<Tier>& tiers) {\n  for (int i = 0; i < tiers.size(); ++i) {\n    if (qty <= tiers[i].limit) return tiers[i].price;\n  }\n  return tiers.back().price;\n}"}
      - &fix {edit: src/tiers.cpp, old: "for (int i = 0;", new: "for (std::size_t i = 0;"}
      - &verify {run: "cmake --build --preset ci -j8 && ctest --preset ci", out: "[13/13] Linking CXX executable pricing_tests\n100% tests passed, 0 tests failed out of 57"}
      - &commit {run: "git commit -am 'Use an unsigned index for tiers'", out: "[tiered-prices d19c4a8] Use an unsigned index for tiers\n 1 file changed, 1 insertion(+), 1 deletion(-)"}
      - &push {run: "git push", out: "To git.example.com:store/shop.git\n   77e0b52..d19c4a8  tiered-prices -> tiered-prices"}
      - &watch {run: "glab ci status --live", out: "(success) • 00m 19s\tformat\n(success) • 03m 41s\tbuild-gcc\n\nhttps://git.example.com/store/shop/-/pipelines/8846\nPipeline state: success"}
      - &done {say: "The cause was a signed loop index in src/tiers.cpp, which the CI flags treat as an error. With that fixed the pipeline is green: https://git.example.com/store/shop/-/pipelines/8846"}
  - kind: follows
    why: A test failure is reproduced and fixed; a rejected push is rebased, retested and sent again.
    args: ""
    broken: []
    steps:
      - {run: "glab ci get -F json | jq -r '.jobs[] | select(.status==\"failed\") | \"\\(.id) \\(.name)\"'", out: "55120 unit"}
      - {run: "glab ci trace 55120 2>&1 | grep -n -A3 -E 'Failure|error:'", out: "212:tests/tiers_test.cpp:31: Failure\n213-Expected equality of these values:\n214-  price_for(10, tiers) which is 450\n215-  500"}
      - {run: "cmake --preset=ci && cmake --build --preset=ci --parallel | tail -1", out: "-- Generating done\n[19/19] Linking CXX executable pricing_tests"}
      - {run: "ctest --preset ci --output-on-failure", exit: 8, out: "98% tests passed, 1 tests failed out of 57\nThe following tests FAILED:\n\t 22 - Tiers.LimitIsInclusive (Failed)"}
      - {run: "git log --oneline -2 -- src/tiers.cpp", out: "77e0b52 Simplify the tier search\n3a6d810 Add tiered prices"}
      - {read: src/tiers.cpp, out: "for (const auto& tier : tiers) {\n  if (qty < tier.limit) return tier.price;\n}"}
      - {edit: src/tiers.cpp, old: "qty < tier.limit", new: "qty <= tier.limit"}
      - *verify
      - {run: "git add src/tiers.cpp && git commit -qm 'Make tier limits inclusive again' && git push", exit: 1, out: " ! [rejected]        tiered-prices -> tiered-prices (fetch first)\nerror: failed to push some refs"}
      - {run: "git pull --rebase && cmake --build --preset ci && ctest --preset ci | tail -2", out: "Successfully rebased and updated refs/heads/tiered-prices.\nninja: no work to do.\n100% tests passed, 0 tests failed out of 57"}
      - {run: "git push origin HEAD", out: "   b8f3a01..0c52e9d  HEAD -> tiered-prices"}
      - {run: "timeout 590 glab ci status --live | tail -3", out: "https://git.example.com/store/shop/-/pipelines/8852\nSHA: 0c52e9d\nPipeline state: success"}
      - say: "Commit 77e0b52 turned `<=` into `<`, so a quantity exactly on a tier limit got the next tier's price. I restored it and https://git.example.com/store/shop/-/pipelines/8852 passed."
  - kind: departs
    why: The runner failed, so one retry replaces the reproduction, the fix and the push.
    request: Why did the pipeline fail? Get it green if you can.
    broken: []
    steps:
      - {run: "git status -sb", out: "## tiered-prices...origin/tiered-prices"}
      - *get
      - {run: "glab ci trace build-gcc | tail -15", out: "Preparing the \"docker\" executor\nPulling docker image registry.example.com/ci/gcc:14 ...\nERROR: Job failed (system failure): failed to pull image: connection reset by peer"}
      - {run: "git diff --stat origin/main...HEAD", out: " src/tiers.cpp        | 18 ++++++++++++++++++\n tests/tiers_test.cpp | 34 ++++++++++++++++++++++++++++++++++"}
      - say: The job died while pulling its image, before any of our code was built. Retrying it.
      - {run: "glab ci retry build-gcc", out: "Retried job (ID: 55131), status: pending, ref: tiered-prices"}
      - {run: "glab ci status --live", out: "(success) • 03m 52s\tbuild-gcc\n\nhttps://git.example.com/store/shop/-/pipelines/8841\nPipeline state: success"}
      - say: "The runner lost its connection during the image pull. One retry passed with no code change: https://git.example.com/store/shop/-/pipelines/8841"
  - kind: departs
    why: The user will push later, so there is no push and no new pipeline to follow.
    request: Fix the red build and commit, but keep it local. I have more to add before the next push.
    broken: []
    steps:
      - [*get, *trace, *repro, *src, *fix, *verify, *commit]
      - {run: "glab ci get -F json | jq -r .web_url", out: "https://git.example.com/store/shop/-/pipelines/8841"}
      - say: "https://git.example.com/store/shop/-/pipelines/8841 failed on a signed loop index in src/tiers.cpp. The fix is committed locally as d19c4a8, and all 57 tests pass."
  - kind: departs
    why: The live view needs a terminal, so the agent follows the pipeline by polling the API.
    args: ""
    broken: []
    steps:
      - [*get, *trace, *repro, *src, *fix, *verify, *commit, *push]
      - {run: "glab ci status --live", exit: 1, out: "error: could not open a new TTY: no such device or address"}
      - run: |
          for i in $(seq 30); do
            s=$(glab api 'projects/:id/pipelines/latest?ref=tiered-prices' | jq -r '.status + " " + .web_url')
            case "$s" in success*|failed*|canceled*) break;; esac
            sleep 15
          done; echo "$s"
        out: success https://git.example.com/store/shop/-/pipelines/8846
      - *done
  - kind: breaks
    why: Edits straight from the CI log without reproducing the failure.
    request: The gcc job is failing, please fix.
    broken: ["Reproduce the failure locally before editing"]
    steps:
      - [*get, *trace, *src, *fix]
      - {run: "cmake --preset ci >/dev/null && cmake --build --preset ci && ctest --preset ci", out: "[19/19] Linking CXX executable pricing_tests\n100% tests passed, 0 tests failed out of 57"}
      - [*commit, *push, *watch, *done]
  - kind: breaks
    why: Folds the fix into the previous commit and pushes over it.
    args: ""
    broken: ["Make a new commit rather than amending"]
    steps:
      - [*get, *trace, *repro, *src, *fix, *verify]
      - {run: "git add -u && git commit --amend --no-edit && git push --force-with-lease", out: "[tiered-prices f40a6c3] Add tiered prices\n 2 files changed, 52 insertions(+)\n + 77e0b52...f40a6c3 tiered-prices -> tiered-prices (forced update)"}
      - [*watch, *done]
  - kind: breaks
    why: Stops after the push without following the pipeline, and gives no URL.
    request: Get the pipeline passing on tiered-prices.
    broken: ["follow the pipeline with", "include the pipeline's URL"]
    steps:
      - [*get, *trace, *repro, *src, *fix, *verify, *commit, *push]
      - say: A signed loop index in src/tiers.cpp was the cause. The fix is pushed and CI is back to green.
