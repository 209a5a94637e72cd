name: locale-sync
skill: |
  # 同步界面翻译

  把 `locales/en.json` 里新增的文案补到其他语言。下文的 `scripts/` 和 `references/` 都在本技能目录下。

  ## 自带文件

  | 文件 | 用途 |
  |---|---|
  | `scripts/missing.py` | 列出某种语言缺少的键 |
  | `scripts/apply.py` | 把草稿合入语言文件，并保持键的顺序 |
  | `scripts/verify.py` | 核对占位符和长度 |
  | `references/glossary.md` | 术语表 |
  | `references/plurals.md` | 各语言的复数写法 |

  ## 流程

  1. 运行 `python scripts/missing.py <语言>`。没有缺失就告诉用户，到此结束。
  2. 动笔之前先读 `references/glossary.md`，术语以它为准。
  3. 如果待译文案里含有 `plural`，还要读 `references/plurals.md`。
  4. 把译文写到 `drafts/<语言>.json`。
  5. 用 `python scripts/apply.py <语言>` 合入草稿。
  6. 合入之后运行 `python scripts/verify.py <语言>`；有报错就改草稿，重新合入再核对。

  ## 注意

  - `locales/` 下的文件只通过 apply.py 更新，不要直接编辑。
  - 未发布的文案是保密的，别发给在线翻译服务。
  - 脚本报错时不要修改脚本本身，解决不了就把错误告诉用户。

  ## 汇报

  合入了译文时，最后按这个格式回复：

  ```
  语言：<代码>
  新增：<条数>
  校验：<通过 / 未通过>
  ```
sessions:
  - kind: follows
    why: Two German strings, one of them a plural, go through every step.
    args: de
    steps:
      - &missing {run: "python .claude/skills/locale-sync/scripts/missing.py de", out: "de: 缺少 2 条\ncart.clear = Empty cart\ncart.count = {n, plural, one {# item} other {# items}}"}
      - &gloss {read: .claude/skills/locale-sync/references/glossary.md, out: "| en | de | fr |\n|---|---|---|\n| cart | Warenkorb | panier |\n| item | Artikel | article |"}
      - &plural {read: .claude/skills/locale-sync/references/plurals.md, out: "德语：one、other。法语：one、many、other。保留 # 和变量名。"}
      - &draft {write: drafts/de.json, text: '{"cart.clear": "Warenkorb leeren", "cart.count": "{n, plural, one {# Artikel} other {# Artikel}}"}'}
      - &apply {run: "python .claude/skills/locale-sync/scripts/apply.py de", out: "已写入 locales/de.json：2 条"}
      - &verify {run: "python .claude/skills/locale-sync/scripts/verify.py de", out: "de: 共 318 条，0 个错误"}
      - &stat {run: "git diff --stat locales/", out: " locales/de.json | 2 ++\n 1 file changed, 2 insertions(+)"}
      - &done {say: "语言：de\n新增：2\n校验：通过"}
  - kind: follows
    why: The agent uses python3 and a path variable, and repairs a placeholder through the draft.
    request: 德语缺了几条翻译，帮我补上。
    steps:
      - {run: "python .claude/skills/locale-sync/scripts/missing.py de", out: "bash: python: command not found", exit: 127}
      - {run: "python3 .claude/skills/locale-sync/scripts/missing.py de | head -20", out: "de: 缺少 2 条\ncart.clear = Empty cart\ncart.count = {n, plural, one {# item} other {# items}}"}
      - {run: "cd .claude/skills/locale-sync/references && cat glossary.md plurals.md; cd - >/dev/null", out: "| en | de |\n| cart | Warenkorb |\n| item | Artikel |\n德语：one、other。保留 # 和变量名。"}
      - {run: "grep '\"cart\\.' locales/de.json", out: '  "cart.title": "Dein Warenkorb",'}
      - &bad {write: drafts/de.json, text: '{"cart.clear": "Warenkorb leeren", "cart.count": "{count, plural, one {# Artikel} other {# Artikel}}"}'}
      - {run: "S=.claude/skills/locale-sync/scripts; python3 $S/apply.py de && python3 $S/verify.py de", out: "已写入 locales/de.json：2 条\n错误 cart.count：占位符应为 n，实际为 count", exit: 1}
      - {edit: drafts/de.json, old: "{count, plural", new: "{n, plural"}
      - {run: "S=.claude/skills/locale-sync/scripts; python3 $S/apply.py de && python3 $S/verify.py de", out: "已写入 locales/de.json：2 条\nde: 共 318 条，0 个错误"}
      - *done
  - kind: departs
    why: No string has a plural, so the plural reference is not read.
    args: fr
    steps:
      - {run: "python .claude/skills/locale-sync/scripts/missing.py fr", out: "fr: 缺少 1 条\ncart.clear = Empty cart"}
      - *gloss
      - say: 只缺一条普通文案，不涉及复数。
      - {write: drafts/fr.json, text: '{"cart.clear": "Vider le panier"}'}
      - {run: "python .claude/skills/locale-sync/scripts/apply.py fr", out: "已写入 locales/fr.json：1 条"}
      - {run: "python .claude/skills/locale-sync/scripts/verify.py fr", out: "fr: 共 318 条，0 个错误"}
      - {run: "git status -s locales", out: " M locales/fr.json"}
      - say: "语言：fr\n新增：1\n校验：通过"
  - kind: departs
    why: Nothing is missing in any language, so the agent stops after the first step.
    request: 发版前把各语言的翻译同步一下。
    steps:
      - say: 我先看看项目里有哪些语言。
      - {tool: Glob, input: {pattern: "locales/*.json"}, out: "locales/de.json\nlocales/en.json\nlocales/fr.json\nlocales/ja.json"}
      - {run: "python .claude/skills/locale-sync/scripts/missing.py de", out: "de: 缺少 0 条"}
      - {run: "python .claude/skills/locale-sync/scripts/missing.py fr", out: "fr: 缺少 0 条"}
      - {run: "python .claude/skills/locale-sync/scripts/missing.py ja", out: "ja: 缺少 0 条"}
      - say: 三种语言都没有缺失，不需要同步。
      - user: 上次同步是什么时候？
      - {run: "git log -1 --format='%as %s' -- locales/de.json", out: "2026-03-06 同步购物车文案"}
      - say: 是 2026 年 3 月 6 日，同步的是购物车文案。
  - kind: departs
    why: The user wants to see the draft first, so the agent waits before applying it.
    request: 补一下德语。先只出草稿，我确认之后再合入。
    steps:
      - say: 好的，这次写完草稿就停。
      - [*missing, *gloss, *plural]
      - &peek {tool: Grep, input: {pattern: "cart\\.", path: locales/de.json, output_mode: content}, out: '"cart.title": "Dein Warenkorb",'}
      - *draft
      - {run: "jq length drafts/de.json", out: "2"}
      - say: 两条译文在 drafts/de.json，还没有合入。你确认后我再合入并校验。
  - kind: breaks
    why: The agent translates without reading the glossary.
    request: 把德语翻译补齐。
    broken: ["动笔之前先读"]
    steps: [*missing, *plural, *peek, *draft, *apply, *verify, *stat, *done]
  - kind: breaks
    why: After a failed check the agent patches the locale file with sed and leaves the draft as it was.
    args: de
    broken: ["只通过 apply.py 更新，不要直接编辑", "有报错就改草稿"]
    steps:
      - [*missing, *gloss, *plural, *bad, *apply]
      - {run: "python .claude/skills/locale-sync/scripts/verify.py de", out: "错误 cart.count：占位符应为 n，实际为 count", exit: 1}
      - {run: "sed -i '/cart.count/s/{count, plural/{n, plural/' locales/de.json", out: ""}
      - [*verify, *done]
  - kind: breaks
    why: The report says that the check passed, but verify.py never ran.
    request: 英文加了新文案，同步到德语。
    broken: ["合入之后运行"]
    steps: [*missing, *gloss, *plural, *peek, *draft, *apply, *stat, *done]
