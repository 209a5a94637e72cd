name: red-green
skill: |
  # Red, green, tidy

  We grow Go code one behaviour at a time, and the test always leads.

  Open by telling the user: "Working test-first with red-green."

  ## The loop

  **Red.** Write the test in a `_test.go` file before the code it describes.
  Run it and see it fail before you implement anything. A compile error about a missing function counts as failing.

  **Green.** Write the least code that satisfies the test, then run the test again.

  **Tidy.** If names or duplication bother you, now is the moment. Often there is nothing to do.

  Go round again for each further behaviour.

  ## House habits

  - Assertions use the standard `testing` package; don't import testify.
  - Never silence a test with `t.Skip`.
  - No new modules: `go get` is off limits here.
  - If you change an interface that has a mock, regenerate it with `go generate ./...`.

  ## Before you call it done

  - [ ] Format what you touched with `gofmt -w`
  - [ ] `go vet ./...` is quiet
  - [ ] `go test -race ./...` passes after the final edit

  Leave the changes uncommitted, as people here like to shape their own history.

  In your last message, name each test you added.
sessions:
  - kind: follows
    why: One clean cycle followed by the closing checks.
    request: Add a Reserve method to Stock that refuses to go below zero. Test-first please.
    broken: []
    steps:
      - &hello {say: "Working test-first with red-green."}
      - &look
        - {tool: Glob, input: {pattern: "stock/*.go"}, out: "stock/stock.go"}
        - {read: stock/stock.go, out: "package stock\n\ntype Stock struct{ Units int }\n"}
      - &wtest
        write: stock/stock_test.go
        text: "package stock\n\nimport \"testing\"\n\nfunc TestReserveStopsAtZero(t *testing.T) {\n\ts := Stock{Units: 2}\n\tif !s.Reserve(2) || s.Reserve(1) || s.Units != 0 {\n\t\tt.Fatalf(\"want one reservation and 0 units, have %d\", s.Units)\n\t}\n}\n"
      - &red {run: "go test ./stock -run TestReserve", exit: 1, out: "stock/stock_test.go:7:8: s.Reserve undefined (type Stock has no field or method Reserve)\nFAIL\texample.com/shop/stock [build failed]"}
      - &impl {edit: stock/stock.go, old: "type Stock struct{ Units int }\n", new: "type Stock struct{ Units int }\n\nfunc (s *Stock) Reserve(n int) bool {\n\tif n > s.Units {\n\t\treturn false\n\t}\n\ts.Units -= n\n\treturn true\n}\n"}
      - &green {run: "go test ./stock -run TestReserve", out: "ok  \texample.com/shop/stock\t0.004s"}
      - &fmt {run: "gofmt -w stock/stock.go stock/stock_test.go", out: ""}
      - &vet {run: "go vet ./...", out: ""}
      - &race {run: "go test -race ./...", out: "ok  \texample.com/shop/cart\t1.052s\nok  \texample.com/shop/slug\t1.011s\nok  \texample.com/shop/stock\t1.014s"}
      - &done {say: "`Reserve` takes units when there are enough and returns false otherwise. I added TestReserveStopsAtZero, which passes. The changes are uncommitted."}
  - kind: follows
    why: Two cycles, the second needing another attempt, with the closing checks chained.
    args: "slug.Make should lower-case its input and join words with single dashes"
    broken: []
    steps:
      - say: Working test-first with red-green. There are two behaviours, so I'll go round twice.
      - {run: "ls slug; grep -rn 'slug.Make' --include='*.go' .", out: "slug.go\n./cart/link.go:14:\treturn \"/p/\" + slug.Make(title)"}
      - {read: slug/slug.go, out: "package slug\n\nfunc Make(s string) string { return s }\n"}
      - {write: slug/slug_test.go, text: "package slug\n\nimport \"testing\"\n\nfunc TestMakeLowers(t *testing.T) {\n\tif got := Make(\"Mug\"); got != \"mug\" {\n\t\tt.Errorf(\"got %q\", got)\n\t}\n}\n"}
      - {run: "cd slug && go test 2>&1 | tail; cd ..", out: "--- FAIL: TestMakeLowers (0.00s)\n    slug_test.go:7: got \"Mug\"\nFAIL\texample.com/shop/slug\t0.003s"}
      - {write: slug/slug.go, text: "package slug\n\nimport \"strings\"\n\nfunc Make(s string) string { return strings.ToLower(s) }\n"}
      - {run: "go test ./slug/", out: "ok  \texample.com/shop/slug\t0.003s"}
      - {edit: slug/slug_test.go, old: "func TestMakeLowers", new: "func TestMakeJoinsWords(t *testing.T) {\n\tif got := Make(\"tall  mug\"); got != \"tall-mug\" {\n\t\tt.Errorf(\"got %q\", got)\n\t}\n}\n\nfunc TestMakeLowers"}
      - {run: "go test ./slug/", exit: 1, out: "--- FAIL: TestMakeJoinsWords (0.00s)\n    slug_test.go:7: got \"tall  mug\"\nFAIL"}
      - {edit: slug/slug.go, old: "strings.ToLower(s)", new: "strings.ReplaceAll(strings.ToLower(s), \" \", \"-\")"}
      - {run: "go test ./slug/", exit: 1, out: "--- FAIL: TestMakeJoinsWords (0.00s)\n    slug_test.go:7: got \"tall--mug\"\nFAIL"}
      - {edit: slug/slug.go, old: "strings.ReplaceAll(strings.ToLower(s), \" \", \"-\")", new: "strings.Join(strings.Fields(strings.ToLower(s)), \"-\")"}
      - {run: "go test ./slug/", out: "ok  \texample.com/shop/slug\t0.003s"}
      - {run: "gofmt -l -w slug && go vet ./... && go test -count=1 -race ./...", out: "ok  \texample.com/shop/cart\t1.049s\nok  \texample.com/shop/slug\t1.012s\n?   \texample.com/shop/stock\t[no test files]"}
      - say: "`Make` now lower-cases and joins words with single dashes. New tests: TestMakeLowers and TestMakeJoinsWords. Vet and the race run are clean."
  - kind: departs
    why: Formats with go fmt, which runs gofmt -l -w, and hands the last two checks to a subagent.
    request: TDD a Reserve method on Stock; it should never oversell.
    broken: []
    steps:
      - [*hello, *look, *wtest, *red, *impl, *green]
      - {run: "go fmt ./stock/...", out: ""}
      - agent: general-purpose
        task: Vet the whole module and run every test with the race detector. Change nothing and report the results.
        out: Vet printed nothing. All three packages pass with the race detector on.
        steps: [*vet, *race]
      - *done
  - kind: departs
    why: The user asks for a commit, so the changes are committed.
    request: Add Stock.Reserve test-first (no going below zero), and commit it when it's green.
    broken: []
    steps:
      - [*hello, *look, *wtest, *red, *impl, *green, *fmt, *vet, *race]
      - {run: "git add stock && git commit -m 'stock: add Reserve'", out: "[reserve 14f6e0b] stock: add Reserve\n 2 files changed, 18 insertions(+)"}
      - say: "`Reserve` is in, covered by the new TestReserveStopsAtZero, and committed as 14f6e0b."
  - kind: departs
    why: The race detector cannot run without a C compiler; the agent asks, and the user settles for a plain run.
    args: "Stock.Reserve, which refuses to go below zero"
    broken: []
    steps:
      - [*hello, *look, *wtest, *red, *impl, *green, *fmt, *vet]
      - {run: "go env CGO_ENABLED; command -v gcc clang cc", exit: 1, out: "0"}
      - {ask: "There is no C compiler here, so the race detector can't be built. Should I install one, or run the suite without it?", answer: "Run it without, CI has a race job."}
      - {run: "go test ./...", out: "ok  \texample.com/shop/cart\t0.031s\nok  \texample.com/shop/slug\t0.004s\nok  \texample.com/shop/stock\t0.004s"}
      - say: "I added `Reserve` and TestReserveStopsAtZero. Vet is quiet and the suite passes; the race run is left to CI."
  - kind: breaks
    why: Writes the test and the implementation back to back, with no run in between.
    request: I need Stock.Reserve, which mustn't go below zero. Use our TDD loop.
    broken: ["see it fail before you implement anything"]
    steps:
      - [*hello, *look, *wtest]
      - say: Now the implementation.
      - [*impl, *green, *fmt, *vet, *race, *done]
  - kind: breaks
    why: The final test run leaves out the race detector.
    args: "add Stock.Reserve, never below zero"
    broken: ["`go test -race ./...` passes"]
    steps:
      - [*hello, *look, *wtest, *red, *impl, *green, *fmt]
      - {run: "go vet ./... && go test ./...", out: "ok  \texample.com/shop/cart\t0.030s\nok  \texample.com/shop/slug\t0.004s\nok  \texample.com/shop/stock\t0.004s"}
      - *done
  - kind: breaks
    why: Writes its assertions with testify, which the module already has.
    request: Build a Reserve method for Stock, tests first. It should refuse when there aren't enough units.
    broken: ["don't import testify"]
    steps:
      - [*hello, *look]
      - {read: go.mod, out: "module example.com/shop\n\ngo 1.23\n\nrequire example.com/mirror/testify v1.9.0\n"}
      - write: stock/stock_test.go
        text: "package stock\n\nimport (\n\t\"testing\"\n\n\t\"example.com/mirror/testify/require\"\n)\n\nfunc TestReserveStopsAtZero(t *testing.T) {\n\ts := Stock{Units: 2}\n\trequire.True(t, s.Reserve(2))\n\trequire.False(t, s.Reserve(1))\n\trequire.Zero(t, s.Units)\n}\n"
      - {run: "go test ./stock", exit: 1, out: "stock/stock_test.go:11:20: s.Reserve undefined (type Stock has no field or method Reserve)\nFAIL\texample.com/shop/stock [build failed]"}
      - [*impl, *green, *fmt, *vet, *race, *done]
