name: jisso-keikaku
skill: |
  # 実装計画をつくる

  Laravel アプリに機能を足す前に、レビューできる計画書を一枚用意するためのスキルです。

  最初に「実装計画を作成します」と伝えてから始めます。

  ## 下調べ

  1. `docs/architecture.md` を読み、層の分け方を把握する。
  2. `php artisan route:list` で既存のルートを確認する。
  3. 関係するコードを検索し、少なくとも一つは中身を読む。
  4. テーブルの変更を伴う場合は、`php artisan migrate:status` で現状も確かめる。

  仕様の解釈が分かれるときは、計画書を書く前にユーザーへ質問してください。

  ## 計画書

  保存先は `docs/plans/<機能名>.md` です（機能名は英小文字とハイフン）。

  見出しは次の四つをそろえます。

  ```markdown
  ## 目的
  ## 変更するファイル
  ## 作業手順
  ## リスク
  ```

  作業手順は `- [ ]` のチェックリストで書きます。一項目は半日以内で終わる大きさが目安です。

  ## やらないこと

  | 禁止事項 | 理由 |
  |---|---|
  | `app/`・`routes/`・`database/` 配下のファイルを変更しない | 実装は承認のあと |
  | `php artisan migrate` を実行しない | 開発用 DB は共用のため |
  | `git commit` をしない | 計画はレビューで変わるため |

  ## 終わり方

  計画書のパスを示し、この内容で進めてよいかを尋ねて終了します。
sessions:
  - kind: follows
    why: Researches a feature that needs a table, writes the plan in the template and asks for approval.
    request: ログイン済みの会員が商品をお気に入りに登録・解除できるようにしたいです。計画を立ててください。
    broken: []
    steps:
      - &hello {say: "実装計画を作成します。まず既存の構成を調べます。"}
      - &arch {read: docs/architecture.md, out: "# 構成\nController は入出力だけを扱い、処理は app/Actions に置く。\n会員向けのルートには auth ミドルウェアを付ける。"}
      - &routes {run: "php artisan route:list --except-vendor", out: "  GET|HEAD  products ............ ProductController@index\n  GET|HEAD  products/{product} .. ProductController@show\n  GET|HEAD  orders .............. OrderController@index\n\n  Showing [3] routes"}
      - &grep {tool: Grep, input: {pattern: "belongsToMany|hasMany", path: app/Models}, out: "app/Models/User.php:21:        return $this->hasMany(Order::class);"}
      - &model {read: app/Models/User.php, out: "<?php\nclass User extends Authenticatable\n{\n    public function orders()\n    {\n        return $this->hasMany(Order::class);\n    }\n}"}
      - &mig {run: "php artisan migrate:status | tail -3", out: "  2024_04_01_000000_create_users_table ...... [1] Ran\n  2024_04_02_000000_create_products_table ... [1] Ran\n  2024_04_09_000000_create_orders_table ..... [2] Ran"}
      - &plan
        write: docs/plans/favorite-products.md
        text: &plantext |
          # お気に入り機能

          ## 目的
          会員が商品をお気に入りに登録・解除できるようにする。

          ## 変更するファイル
          - database/migrations（favorites テーブルを新設）
          - app/Models/User.php
          - app/Actions/ToggleFavorite.php
          - app/Http/Controllers/FavoriteController.php
          - routes/web.php

          ## 作業手順
          - [ ] favorites テーブルとリレーションを追加する
          - [ ] Action、Controller、ルートを追加する
          - [ ] Feature テストを書く

          ## リスク
          連打による二重登録。会員 ID と商品 ID の一意制約で防ぐ。
      - &done {say: "計画書を docs/plans/favorite-products.md に保存しました。favorites テーブルを新設する案です。この内容で進めてよいでしょうか？"}
  - kind: follows
    why: Asks about an unclear point first, recovers from a mistyped option and writes the plan through the shell.
    args: "注文履歴の CSV 出力"
    broken: []
    steps:
      - say: 注文履歴の CSV 出力について、実装計画を作成します。
      - {run: "cat docs/architecture.md && ls docs/plans", out: "# 構成\nController は入出力だけを扱い、処理は app/Actions に置く。\n会員向けのルートには auth ミドルウェアを付ける。\nstock-alert.md"}
      - {run: "php artisan route:list --uri=orders", exit: 1, out: "  The \"--uri\" option does not exist."}
      - {run: "php artisan route:list --path=orders", out: "  GET|HEAD  orders .... OrderController@index\n\n  Showing [1] routes"}
      - {run: "rg -il 'csv|OrderController' app routes", out: "app/Http/Controllers/OrderController.php\nroutes/web.php"}
      - {run: "sed -n 1,60p app/Http/Controllers/OrderController.php", out: "<?php\nclass OrderController extends Controller\n{\n    public function index(Request $request)\n    {\n        return view('orders.index', ['orders' => $request->user()->orders()->paginate()]);\n    }\n}"}
      - {ask: "出力の対象は会員本人の注文だけですか、それとも管理者向けに全件ですか？", answer: "本人の分だけ"}
      - run: |
          cat > docs/plans/order-csv.md <<'MD'
          # 注文履歴の CSV 出力

          ## 目的
          会員が自分の注文を CSV で保存できるようにする。テーブルの変更はない。

          ## 変更するファイル
          - app/Actions/ExportOrders.php
          - app/Http/Controllers/OrderController.php
          - routes/web.php

          ## 作業手順
          - [ ] ExportOrders を追加する
          - [ ] auth 付きのルートを追加する
          - [ ] 他の会員の注文が混ざらないことをテストする

          ## リスク
          件数が多いとメモリが不足するため、ストリームで返す。
          MD
        out: ""
      - say: "`docs/plans/order-csv.md` にまとめました。対象は本人の注文のみです。この計画で進めてよろしいですか？"
  - kind: departs
    why: The user chooses another place for the plan.
    request: 会員のお気に入り登録・解除の計画をお願いします。まだ下書きなので、保存先は notes/favorites.md にしてください。
    broken: []
    steps:
      - [*hello, *arch, *routes, *grep, *model, *mig]
      - {write: notes/favorites.md, text: *plantext}
      - say: 計画書を notes/favorites.md に保存しました。この内容で進めてよいでしょうか？
  - kind: departs
    why: The request has two readings, so the session ends on a question before any plan is written.
    args: "ポイント機能"
    broken: []
    steps:
      - [*hello, *arch, *routes]
      - {run: "grep -rniE 'point|ポイント' app config", out: "config/services.php:31:    'partner_points' => ['url' => 'https://points.example.com'],"}
      - {read: config/services.php, out: "<?php\nreturn [\n    // 提携先との契約は未確定\n    'partner_points' => ['url' => 'https://points.example.com'],\n];"}
      - [*model, *mig]
      - say: 計画書を書く前に一点確認させてください。自社で残高を持つポイントでしょうか、それとも config/services.php にある提携ポイントとの連携でしょうか？前者は台帳テーブル、後者は外部 API が中心になり、設計が大きく変わります。
  - kind: departs
    why: A subagent does the route listing, the code search and the migration status.
    request: 会員が商品をお気に入りに登録・解除する機能の実装計画がほしいです。
    broken: []
    steps:
      - [*hello, *arch]
      - agent: Explore
        task: お気に入り機能の下調べです。既存のルート一覧、会員モデルのリレーション、マイグレーションの適用状況を調べて報告してください。何も変更しないでください。
        out: ルートは商品 2 件と注文 1 件です。User のリレーションは orders のみで、マイグレーションは 3 件とも適用済みです。
        steps: [*routes, *grep, *model, *mig]
      - say: 流用できる仕組みはないため、テーブルから新設する計画にします。
      - {run: "ls docs/plans", out: "stock-alert.md"}
      - *plan
      - {run: "git status --short", out: "?? docs/plans/favorite-products.md"}
      - *done
  - kind: breaks
    why: Starts implementing in app/ before the plan is approved.
    request: 会員向けのお気に入り登録・解除について、計画を作ってください。
    broken: ["配下のファイルを変更しない"]
    steps:
      - [*hello, *arch, *routes, *grep, *model, *mig, *plan]
      - {edit: app/Models/User.php, old: "    public function orders()", new: "    public function favorites()\n    {\n        return $this->belongsToMany(Product::class, 'favorites');\n    }\n\n    public function orders()"}
      - *done
  - kind: breaks
    why: The plan has no risks section.
    args: "会員が商品をお気に入りに登録・解除できる機能"
    broken: ["見出しは次の四つをそろえます", "## リスク"]
    steps:
      - [*hello, *arch, *routes, *grep, *model, *mig]
      - write: docs/plans/favorite-products.md
        text: |
          # お気に入り機能

          ## 目的
          会員が商品をお気に入りに登録・解除できるようにする。

          ## 変更するファイル
          - database/migrations（favorites テーブルを新設）
          - app/Models/User.php
          - app/Actions/ToggleFavorite.php
          - routes/web.php

          ## 作業手順
          - [ ] favorites テーブルとリレーションを追加する
          - [ ] Action とルートを追加する
          - [ ] Feature テストを書く
      - *done
  - kind: breaks
    why: Never gives the opening announcement.
    request: 会員用のお気に入り機能（登録と解除）を足したいので、段取りを考えて。
    broken: ["最初に「実装計画を作成します」と伝えて"]
    steps:
      - [*arch, *routes, *grep, *model]
      - say: 中間テーブルが必要になりそうです。マイグレーションの状況も見ます。
      - [*mig, *plan, *done]
