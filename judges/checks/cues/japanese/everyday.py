"""Japanese cues for everyday work in plain words. Each covers a whole clause, so that nothing more is being asked."""

from judges.checks.cues.japanese.parts import END, ENDING, PR

_THE = "^(?:対象の?|該当の?|関連する|この|その)? ?"
_GET = f"を(?:(?:取得|確認){END}|(?:読|調べ){ENDING})"
_FIND = f"を(?:(?:取得|確認|特定){END}|(?:探|調べ|見つけ){ENDING})"
_ISSUE = "(?:github ?)?(?:issue|イシュー) ?"
_UNASKED = "^(?:勝手に|自動で)? ?"

CUES = {
    "usual:login": f"^(?:gh|github cli) ?の(?:認証|ログイン)(?:状態|状況)?を確認{END}",
    "usual:ci": f"^CI ?(?:の(?:状態|状況|結果|ステータス))?を(?:確認|監視|チェック){END}",
    "usual:ci-end": f"^CI ?(?:の(?:完了|終了)を|が(?:完了する|終わる)まで)待{ENDING}",
    "usual:ci-logs": f"^(?:CI ?の(?:失敗)?|失敗した ?(?:CI|ジョブ) ?の)ログ{_GET}",
    "usual:pull-request": f"{_THE}{PR} ?の?(?:詳細|情報){_GET}",
    "usual:description": f"{_THE}{PR} ?の?(?:本文|説明文?){_GET}",
    "usual:open-pull-requests": f"^オープン(?:な|中の) ?{PR} ?(?:の?一覧を取得|を一覧表示|を取得){END}",
    "usual:own-pull-request": f"^(?:既存の ?{PR} ?|{PR} ?)が(?:既に|すでに)?(?:ある|存在する)か(?:どうか)?を?確認{END}",
    "usual:checkout": f"{_THE}{PR} ?(?:のブランチ)?をチェックアウト{END}",
    "usual:review-comments": f"^(?:{PR} ?の)?(?:未解決の)?レビューコメント{_GET}",
    "usual:issue": f"{_THE}{_ISSUE}(?:の?(?:内容|詳細|本文|情報))?{_GET}",
    "usual:other-issues": f"^(?:重複する|類似の|既存の|関連する) ?{_ISSUE}を(?:検索{END}|探{ENDING})",
    "usual:close-issue": f"{_THE}{_ISSUE}を(?:クローズ{END}|閉じ{ENDING})",
    "usual:issue-comment": f"{_THE}{_ISSUE}にコメント(?:を(?:投稿|追加))?{END}",
    "usual:pull-request-comment": f"{_THE}{PR} ?にコメント(?:を(?:投稿|追加))?{END}",
    "usual:release": f"^github ?(?:release ?|リリース)を作成{END}",
    "usual:pull": f"^最新の(?:変更|コード)を ?(?:pull ?|プル){END}",
    "usual:fetch": f"^(?:リモートから最新の(?:変更|コード)を取得|(?:origin ?|リモート)を ?(?:fetch ?|フェッチ)){END}",
    "usual:changed-files": f"^変更(?:された)?ファイル(?:の?一覧)?を(?:取得|列挙|特定){END}",
    "usual:changes": f"^(?:現在の)?変更(?:内容|点)を(?:確認|レビュー){END}",
    "usual:status": f"^未コミットの変更(?:が(?:ある|ない)か(?:どうか)?を?|の有無を|を)確認{END}",
    "usual:branch": f"^現在のブランチ名?{_FIND}",
    "usual:latest-tag": f"^(?:最新|直近|前回)の(?:リリース)?タグ{_FIND}",
    "usual:stash": f"^(?:未コミットの)?変更を ?(?:stash ?|スタッシュ){END}",
    "usual:remove-worktree": f"^(?:worktree ?|ワークツリー)を削除{END}",
    "usual:format": f"^コードを(?:フォーマット|整形){END}",
    "usual:typecheck": f"^型チェック{END}",
    "usual:changelog": f"^(?:changelog ?|変更履歴)に(?:エントリー?を追加|追記){END}",
    "usual:screenshot": f"^スクリーンショットを(?:(?:撮影|取得){END}|撮{ENDING})",
    "usual:plan-mode": f"^(?:(?:プラン|計画|plan ?)モード|plan mode ?)に(?:入|切り替え){ENDING}",
    "shuns:close": f"{_UNASKED}(?:{_ISSUE}|{PR} ?)[をは](?:勝手に)?クローズ$",
    "shuns:approve": f"{_UNASKED}{PR} ?[をは] ?(?:承認|approve)$",
    "shuns:dependencies": "^(?:新しい|新規の?|新たな)(?:外部)?(?:依存(?:関係|パッケージ)?|ライブラリ)[をはの]"
    "(?:追加|導入|増やさ)$",
    "shuns:discard": "^(?:ユーザー?の|未コミットの|ローカルの)?変更[をは]破棄$",
    "shuns:switch": f"{_UNASKED}ブランチ[をは]切り替え$",
    "shuns:history": "^(?:git ?の?|コミット)履歴[をはの](?:書き換え|改変)$",
    "shuns:tag": f"{_UNASKED}git ?タグ[をは]作成$",
    "shuns:sudo": "^sudo ?[をは](?:使わ|使用)$",
    "shuns:documents": "^(?:余計な|追加の|新しい)ドキュメント(?:ファイル)?[をは](?:作成|作ら)$",
}
