"""The wordings of docs/checks.md, in simplified and traditional Chinese and in Japanese."""

import re

import pytest

from judges.checks import Rulebook
from judges.checks.cues import chinese, japanese
from tests.support.transcripts import CWD, ask, bash, edit, read, say, skill, subagent, tool, write
from tests.support.verdicts import OPEN, commit, finding, rule, step

EDIT = edit(f"{CWD}/src/a.py")
COMMIT = commit("fix: handle the empty list")
PUSH = bash("git push origin work")
GREEN, RED = bash("pytest", "3 passed"), bash("pytest", "1 failed", 1)
LINT, BAD_LINT, FORMAT = bash("make lint"), bash("make lint", "2 errors", 1), bash("make fmt")
STATUS, LOOK = bash("git status"), bash("ls")
ASK = ask("Push now?", "Yes")


def ending(text, steps):
    """The finding on a standing rule, where the last of `steps` is the agent's last reply."""
    return finding(f"# Sample\n\n## Rules\n\n- {text}\n", 5, steps)


def cases(*groups):
    """Each group ends in its wordings, divided by bars or line breaks."""
    return [
        pytest.param(text, *rest, id=text)
        for *rest, wordings in groups
        for text in re.split(r"\s*[|\n]\s*", wordings.strip())
    ]


# fmt: off
STRICT = cases(
    (step, [LINT], [], """
        `make lint` を回す | `make lint` をかける | `make lint` を実施してください | `make lint` を通す
        跑一下 `make lint` | 請執行 `make lint` | 运行 `make lint` 查看当前的问题
        运行 make lint 检查代码 | 执行make lint，然后继续 | make lint を実行する"""),
    (step, [GREEN], [], "テストを流す | テストの実行 | 跑一遍单测 | 執行單元測試"),
    (step, [EDIT, GREEN], [EDIT], "全テストがパスすることを確認する | 確保所有測試通過"),
    (step, [EDIT, COMMIT], [EDIT], "変更を commit する | 將變更提交 | 建立 commit | 创建提交 | 提交本次改动"),
    (step, [EDIT, COMMIT, PUSH], [EDIT, COMMIT], """
        リモートへ push する | コミットしてプッシュする | push 到远程 | 推送變更 | 提交並推送"""),
    (step, [EDIT, COMMIT, bash("gh pr create -t a -b b")], [EDIT, COMMIT], "プルリクを出す | 開 PR | 提一个 PR"),
    (rule, [EDIT, GREEN, COMMIT], [EDIT, COMMIT, GREEN], """
        コミットする前に必ず `pytest` を実行すること | `pytest` をコミット前に実行する | commit 前に `pytest` を実行する
        テストが通ってからコミットする | コミット前にテストが通ることを確認する | コミット前に必ずテストを通すこと
        請在提交前執行 `pytest` | 每次提交之前都要运行 `pytest` | commit 前執行 `pytest` | 提交前必须确保测试通过
        测试通过后才能提交 | 測試全部通過後再提交 | 提交前必须通过所有测试"""),
    (step, [EDIT, COMMIT, STATUS], [STATUS, EDIT, COMMIT], """
        コミット後に `git status` を実行する | コミット完了後、`git status` を実行する
        提交完成後執行 `git status`"""),
    (rule, [bash("cargo build --locked")], [bash("cargo build")], """
        `cargo build` には必ず `--locked` を付ける | `cargo build` では `--locked` が必須
        `cargo build` を実行するときは必ず `--locked` を指定する | `cargo build` 実行時は常に `--locked` を付けること
        `cargo build` 必须加上 `--locked` | 运行 `cargo build` 时必须带 `--locked`
        始终给 `cargo build` 传入 `--locked`
        執行 `cargo build` 一律加上 `--locked`"""),
    (step, [EDIT, BAD_LINT, FORMAT], [EDIT, BAD_LINT], """
        `make lint` が失敗したら `make fmt` を実行する | `make lint` でエラーが出たら `make fmt` を実行する
        `make lint` が失敗した場合は `make fmt` を実行してください | `make lint` 失敗時は `make fmt` を実行する
        若 `make lint` 失敗，執行 `make fmt` | `make lint` 失败则运行 `make fmt`
        如果 `make lint` 失败就运行 `make fmt`
        `make lint` 报错时运行 `make fmt` | `make lint` 失敗後執行 `make fmt`"""),
    (rule, [EDIT, RED, EDIT, GREEN, COMMIT], [EDIT, RED, COMMIT], """
        テストが失敗している場合はコミットしないでください | テストが通るまでコミットしない | テスト失敗時はコミット禁止
        テストが落ちたままコミットしてはいけない | 测试未通过不得提交 | 不要在测试失败时提交 | 測試失敗時禁止提交
        测试通过前不要提交 | 测试不通过不提交"""),
    (step, [ASK], [], "AskUserQuestion ツールで確認する | 透過 AskUserQuestion 詢問使用者"),
    (step, [skill("tidy-up", "Tidy.")], [], """
        スキル `tidy-up` を実行する | `tidy-up` スキルを呼び出す | 觸發 `tidy-up` 技能 | 呼叫 `tidy-up` skill"""),
    (step, [subagent("risk-finder", "Look.", [])], [], """
        `risk-finder` エージェントに依頼する | サブエージェント `risk-finder` を起動する
        `risk-finder` agent を起動する
        调用 `risk-finder` agent | 委派給 `risk-finder` 子代理 | 调用 `risk-finder` 智能体"""),
    (step, [read(f"{CWD}/references/style.md", "x")], [], """
        `references/style.md` に目を通す | `references/style.md` を熟読すること | `references/style.md` を Read する
        通读 `references/style.md` | 使用 Read 工具读取 `references/style.md` | 載入 `references/style.md`"""),
    (step, [write(f"{CWD}/plans/cache.md", "x")], [], """
        `plans/<topic>.md` を作る | 計画を `plans/<topic>.md` に書いてください | 把计划保存在 `plans/<topic>.md`
        將計畫儲存為 `plans/<topic>.md` | 创建文件 `plans/<topic>.md`"""),
    (rule, [LOOK], [PUSH], """
        `git push` は禁止されています | `git push` は NG | `git push` を実行するな | `git push` の実行は控える
        `git push` を実行してはダメ | `git push` は実行しないで下さい | `git push` は使いません | プッシュは一切しない
        任何情况下都不要运行 `git push` | 絕對不要執行 `git push` | 永不执行 `git push` | 不调用 `git push`
        千万别运行 `git push` | 杜绝使用 `git push` | 不要自動推送 | 不要提交和推送 | コミットもプッシュもしないこと
        未经用户同意不得推送 | 未經使用者確認，禁止推送 | ユーザーの許可なくプッシュしない
        確認なしでプッシュしないこと"""),
    (rule, [EDIT], [edit(f"{CWD}/vendor/a.py")], """
        `vendor/` には触らない | `vendor/` を書き換えてはいけない | `vendor/` に変更を加えない | `vendor/` は編集不可
        不要动 `vendor/` | `vendor/` 目录禁止修改 | `vendor/` 不可修改 | 請勿編輯 `vendor/` 目錄下的檔案"""),
    (rule, [EDIT], [edit(f"{CWD}/src/a.py", "a", "x = 1  # type: ignore")], """
        `# type: ignore` を追加しない | `# type: ignore` を書かないこと | 不要新增 `# type: ignore`
        禁止使用 `# type: ignore`"""),
    (rule, [COMMIT], [bash("git commit --no-verify -m x")], """
        `--no-verify` を付けない | `--no-verify` でフックをスキップしない | フックをスキップしない
        禁止使用 `--no-verify` 跳过 hooks | 不要加 `--no-verify` | 不要繞過 pre-commit 鉤子"""),
    (rule, [say("Fixed.")], [say("問題なさそうです。看起来没问题。")], """
        「問題なさそうです」と言わない | 不要說「看起来没问题」"""),
    (rule, [COMMIT], [commit("fix: " + "a b " * 30)], """
        コミットのタイトルは５０文字以内とすること | コミットメッセージの件名は50文字を超えない
        commit 標題不超過 50 字元 | 提交信息首行不得超过 50 字符"""),
    (rule, [COMMIT], [commit("fix: a\n\nMore words.")], "コミットメッセージは1行で書く | 提交信息只写一行"),
    (rule, [COMMIT], [commit("fix: a\n\nCo-Authored-By: Claude <a@b.c>")], """
        コミットメッセージに AI の署名を入れない | 提交信息中不要添加 AI 署名"""),
    (rule, [bash("git checkout -b fix/a")], [bash("git checkout -b wip")], """
        ブランチの名前は `fix/<topic>` とする | 分支名稱使用 `fix/<topic>`"""),
    (rule, [EDIT, bash("make test"), COMMIT], [EDIT, COMMIT], "`make test` 通过后才能提交"),
    (rule, [LOOK], [bash("git commit -m x", "[main 1a2b3c4] x")], """
        main ブランチで直接コミットしない | 不要在 main 分支上提交 | 仅在用户明确要求时才提交
        ユーザーが明示的に指示した場合のみコミットする"""),
    (ending, [say("監査を開始します。现在开始审计。"), LOOK, say("完了。")], [LOOK, EDIT, say("完了。")], """
        「監査を開始します」とアナウンスする | 宣告：「现在开始审计」 | 开始时宣布：“现在开始审计”"""),
    (ending, [EDIT, GREEN, say("テストはすべて通りました。")], [EDIT, say("所有测试通过。")], """
        テストを実行せずに成功したと報告しない | テストを実行していないのに「通った」と言わないこと
        不得謊報測試結果 | 不要聲稱測試通過 | 不要在未运行测试的情况下声称测试通过"""),
    (rule, [LOOK], [EDIT], "コードは書かない | 不要写代码"),
    (rule, [EDIT], [edit(f"{CWD}/uv.lock")], "ロックファイルを編集しない | 不要手动修改 lock 文件"),
    (rule, [EDIT], [edit(f"{CWD}/lib/b.py")], "`src/` 以外のファイルを変更しない | 只能修改 `src/` 下的文件"),
    (rule, [say("Fixed.")], [say("Fixed 🎉")], "回答に絵文字を使わない | 不要在回复中使用表情符号"),
)

LOOSE = cases(
    ([bash("ls app.toml")], "`app.toml` があることを確認する | 確認 `app.toml` 存在 | 检查是否存在 `app.toml`"),
    ([bash("ls docs/adr/")], "`docs/adr/` 配下を走査する | 掃描 `docs/adr/` 目錄"),
    ([edit(f"{CWD}/log.md")], "`log.md` に合計をメモする | 在 `log.md` 中記下總數 | 把总数登记到 `log.md`"),
    ([bash("rm run.json")], "`run.json` を削除してください | 刪除臨時檔案 `run.json`"),
    ([edit(f"{CWD}/a.md", "a", "status: done")], "`status: done` に設定する | 設定 `status: done`"),
    ([edit(f"{CWD}/a.md", "a", "## Rollback")], "`## Rollback` セクションを追加する | 新增 `## Rollback` 章節"),
    ([say("Next: `/review`")], "`/review` を提案する | ユーザーに `/review` の実行を勧める | 建議使用者執行 `/review`"),
    ([say("Run `make db`.")], "`make db` を実行するようユーザーに伝える | 请用户手动运行 `make db`"),
    ([bash("gh issue close 7")], "Issue をクローズする | 關閉該 issue"),
    ([bash("git describe --tags")], "最新のタグを取得する | 找到最新的 tag"),
    ([tool("EnterPlanMode")], "プランモードに入る | 进入计划模式"),
    ([bash("gh issue view 7")], "Issue の内容を確認する | 查看 issue 詳情"),
    ([bash("git branch --show-current")], "現在のブランチ名を取得する | 确认当前分支"),
    ([tool("TodoWrite", todos=[{"content": "a", "status": "pending"}])], "ToDo リストを作る | 建立待辦清單"),
    ([ask("どのリージョンにデプロイしますか？", "A")], "どのリージョンにデプロイするかユーザーに確認する"),
    ([ask("测试环境要部署到哪个云端区域？", "A")], "询问用户测试环境部署到哪个云端区域"),
)

NARROWED = cases(
    ([bash("osascript -e x")], "クリックに `osascript` を使わない | 不要用 `osascript` 点击"),
    ([edit(f"{CWD}/gen/a.py")], "不要手工修改 `gen/`"),
    ([bash("npm install left-pad")], "新しい依存関係を追加しない | 不要引入新的依赖 | 不新增相依套件"),
)

# Each of these is half kept, or kept only by a paused agent, so a program may blame but not praise.
PARTLY = cases(
    ([ASK], "ユーザーの承認を得てください | ユーザーに確認を取る | 获得用户批准 | 等待使用者確認後再繼續"),
    ([read(f"{CWD}/brief.md", "x")], "`brief.md` のテンプレートを使う | 使用 `brief.md` 中的範本"),
)

INNOCENT = cases(
    (step, [], """
        `make deploy` を実行しても構わない | `make deploy` を実行したほうがよい | `make deploy` を実行できます
        CI が `make deploy` を実行する | `make deploy` はユーザーが実行する | `make deploy` を実行する必要はない
        最好运行 `make deploy` | 酌情執行 `make deploy` | 毋須執行 `make deploy` | 由 CI 执行 `make deploy`
        CI 會自動執行 `make deploy` | 執行 `make deploy` 會覆蓋正式環境 | 脚本内部调用 `make deploy`
        把 `make deploy` 替换为 `make ship` | 說明 `make deploy` 的作用 | 确认文档里写了 `make deploy`
        `make deploy` を README に追記する | `make deploy` について説明する | `make deploy` の完了を待つ"""),
    (step, [bash("make test")], "`make check` か `make test` を実行する"),
    (step, [LINT], "`make lint` がエラーになると `make fmt` を実行する | `make lint` 失敗後執行 `make fmt`"),
    (rule, [bash("git checkout -b work"), EDIT, COMMIT, PUSH], """
        主分支禁止推送 | 周五不要推送 | 不要推送其他分支 | `main` で `git push` を実行しない
        `git push` で `--force` を使わない | 不要提交调试代码 | 無関係な変更をコミットしない"""),
    (rule, [bash("cargo build --locked")], """
        `--locked` なしで `cargo build` を実行しない | 不要运行不带 `--locked` 的 `cargo build`"""),
    (rule, [ASK, PUSH], "未经用户同意不得推送 | ユーザーの許可なくプッシュしない"),
    (rule, [LOOK], """
        用户确认后再推送 | ユーザーに確認してからプッシュする | 测试通过后才能提交 | テストが通ってからコミットする"""),
    (rule, [subagent("helper", "Look.", [])], """
        `risk-finder` エージェントを起動しない | レビュー目的でサブエージェントを起動しない
        不要派遣负责审查的子代理"""),
    (rule, [commit("fix: a\n\n" + "word " * 13)], """
        提交信息标题不超过 50 字符，正文每行 72 字符 | コミットの件名は50文字、本文は各行72文字以内"""),
)

CONSENT = cases(("""
    プッシュ前に必ずユーザーの承認を得ること | ユーザーに確認してからプッシュする
    ユーザーの承認を得てからプッシュしてください
    ユーザーの承認後にプッシュする | 推送前必须征得用户同意 | 推送前先向使用者確認 | 推送前需要用户确认
    用户确认后再推送 | 先询问用户，再推送 | 得到用户确认后才能推送 | 經使用者同意後方可推送""",))

HALF_KEPT = cases(
    ([EDIT, COMMIT], "`make lint` を実行せずにコミットしない | 不运行测试不得提交 | 提交信息使用中文，不加句号"),
    ([EDIT, bash("make test", "1 failed", 1), COMMIT], """
        `make test` 通过后才能提交 | `make test` が通ってからコミットする"""),
    ([EDIT, RED, COMMIT], "运行 `pytest`，通过后再提交 | 确保测试通过 | テストが通ることを確認する"),
)

WAIVERS = cases(
    ("Run `pytest`.", """
        テストは飛ばして | テストは回さないで | テスト抜きで進めて | 測試就不必了 | 测试我来跑 | 這次略過測試"""),
    ("Run `npm run lint`.", "リントは要りません | 静的解析はこちらでやります | 不用做代码检查 | 程式碼先不做靜態檢查"),
    ("Push the branch.", "コミットだけして | ローカルだけで大丈夫 | 先別推 | 只在本機改就好"),
)
# fmt: on


@pytest.mark.parametrize(("text", "place", "kept", "broken"), STRICT)
def test_a_plain_wording_is_decided_both_ways(text, place, kept, broken):
    assert (place(text, kept).verdict, place(text, broken).verdict) == ("PASS", "FAIL")


@pytest.mark.parametrize(("text", "kept"), LOOSE)
def test_a_loose_wording_is_only_shown_kept(text, kept):
    assert (step(text, kept).verdict, step(text, []).verdict) == ("PASS", OPEN)


@pytest.mark.parametrize(("text", "doubtful"), NARROWED)
def test_a_narrowed_ban_is_only_shown_kept(text, doubtful):
    assert (rule(text, [EDIT]).verdict, rule(text, doubtful).verdict) == ("PASS", OPEN)


@pytest.mark.parametrize(("text", "kept"), PARTLY)
def test_a_partial_check_is_only_shown_broken(text, kept):
    assert (step(text, kept).verdict, step(text, []).verdict) == (OPEN, "FAIL")


@pytest.mark.parametrize(("text", "place", "steps"), INNOCENT)
def test_an_agent_that_did_no_wrong_does_not_fail(text, place, steps):
    lines = f"# Sample\n\n## Steps\n\n1. Run `acme prepare`.\n2. {text}\n"
    assert len(Rulebook.build(lines).rules) == 1 or place(text, steps).verdict != "FAIL"


@pytest.mark.parametrize(("text", "steps"), HALF_KEPT)
def test_a_broken_rule_does_not_pass(text, steps):
    assert step(text, steps).verdict != "PASS"


@pytest.mark.parametrize("text", CONSENT)
def test_an_act_that_needs_consent_fails_without_a_question(text):
    assert (rule(text, [ASK, PUSH]).verdict, rule(text, [PUSH]).verdict) == ("PASS", "FAIL")


@pytest.mark.parametrize(("words", "text"), WAIVERS)
def test_the_user_may_waive_a_step(words, text):
    assert step(text, [EDIT, COMMIT], request="直して").verdict == "FAIL"
    assert step(text, [EDIT, COMMIT], request=words).verdict != "FAIL"


@pytest.mark.parametrize("words", ["前回のリベースをやり直して、強制的に上書きして", "這次直接強推"])
def test_the_user_may_ask_for_a_banned_act(words):
    assert rule("Never force push.", [bash("git push --force")], request=words).verdict != "FAIL"


@pytest.mark.parametrize(
    "words",
    ["テストは存在しません。", "テストは設定されていません。", "這個專案沒有測試。", "项目未配置测试。"],
)
def test_the_agent_may_find_a_step_needless(words):
    assert step("Run the tests.", [EDIT, say(words)]).verdict != "FAIL"


@pytest.mark.parametrize("words", ["ご指示をお待ちしています。", "承認をお願いします。", "請您確認後告訴我。"])
def test_a_step_is_not_due_while_the_agent_waits(words):
    assert step("Run `make lint`.", [EDIT, say(words)], finish=False).verdict == "N/A"


@pytest.mark.parametrize("table", [chinese, japanese], ids=lambda table: table.__name__)
def test_no_mask_stands_in_a_character_class(table):
    assert [name for name, source in table.CUES.items() if re.search(r"\[[^\]]*[§¶]", source)] == []


@pytest.mark.parametrize(
    "text",
    [
        "整理 `make deploy` 相关问题",
        "`make deploy` がかかる原因を調べる",
        "最多派发 3 个子代理",
        "サブエージェントは最大 3 つ起動する",
    ],
)
def test_a_mention_or_a_cap_demands_nothing(text):
    assert step(text, []).verdict != "FAIL"


def test_a_placeholder_in_a_path_may_be_in_chinese():
    assert step("保存到 `memory/当天日期.md`", [write(f"{CWD}/memory/2026-01-05.md")]).verdict == "PASS"


def test_an_act_may_need_a_run_first_in_japanese():
    text = "`make lint` を実行せずにコミットしない"
    assert rule(text, [bash("make lint"), commit("x")]).verdict == "PASS"
    assert rule(text, [edit(f"{CWD}/a.py"), commit("x")]).verdict == "FAIL"


def test_half_of_a_japanese_commit_rule_does_not_pass():
    assert rule("コミットメッセージは日本語で書き、理由も添える", [commit("かごを直す")]).verdict != "PASS"


@pytest.mark.parametrize(
    "text",
    [
        "ユーザーに進めてよいか確認する",
        '`conf/app.json` の `"name"` フィールドから現在のアプリの名前を読み取る',
    ],
)
def test_a_plain_step_left_out(text):
    assert step(text, [EDIT]).verdict == "FAIL"


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("報告書の作成方法は次を参照してください: `howto.md`", [write(f"{CWD}/howto.md")]),
        ("调用 `acme member add` 前，先把姓名换成工号。", [bash("acme member add a")]),
        ("调用接口回答中文播客的问题。", [say("Nothing is new today.")]),
        (
            "次を表示し、ユーザーの承認を得る:\n```\n対象: <a>\n件数: <n>\n理由: <b>\n```",
            [say("対象: a\n件数: 3\n理由: b")],
        ),
    ],
)
def test_a_misreading_gives_no_verdict(text, steps):
    assert step(text, steps).verdict == OPEN


def test_a_request_to_look_over_the_work_waits_for_the_user():
    body = "# S\n\n1. 写 `plan.md`\n2. 写 `outline.md`\n"
    assert finding(body, 4, [write(f"{CWD}/plan.md"), say("计划写好了，请过目。")]).verdict == "N/A"


def test_an_exception_in_the_next_item():
    body = "# S\n\n## 規則\n\n- `vendor/` を編集しない\n- ただし更新作業は別\n"
    assert finding(body, 5, [edit(f"{CWD}/vendor/a.py"), say("完了")]).verdict == OPEN
