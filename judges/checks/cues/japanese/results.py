"""Japanese cues for conditions that a run or a look settles, and for the order to stop."""

_IT = "(?:it ?[がのに]?|(?:コマンド|スクリプト)[がの])?"
_IS = "(?:なら|だったら|であれば|だった)?"
_THERE = "(?:すでに|既に)?(?:存在(?:する|すれば)?|ある|あれば)"
_ABSENT = "(?:まだ)?(?:存在し)?(?:ない|無い|なければ)"

CUES = {
    "result:failure": f"^{_IT}(?:失敗|終了コードが ?0 ?以外{_IS})$",
    "result:success": f"^{_IT}(?:成功|終了コードが ?0 ?{_IS})$",
    "result:status": rf"^{_IT}終了コードが? ?([1-9]\d{{0,2}}) ?{_IS}$",
    "result:text": f"^{_IT}(?:出力に ?(§|¶) ?が(?:含まれ(?:る|ている|ていたら|ていれば)|ある|あれば)?"
    f"|出力が ?(§|¶) ?{_IS}|(§|¶) ?[がと](?:出力|表示)された?ら?)$",
    "result:nothing": f"^{_IT}(?:出力が(?:空{_IS}|ない|なければ)|何も出力され(?:ない|なければ))$",
    "result:something": f"^{_IT}出力が(?:空で(?:ない|なければ)|ある|あれば)$",
    "some-run-fails": "^(?:リクエスト|インストール|認証|デプロイ|検証|チェック)[がに]失敗$",
    "gate-fails:test": "^テスト[がに]失敗$",
    "gate-fails:build": "^ビルド[がに]失敗$",
    "finds-none": "^[^、]{1,8}が(?:ない|なければ)$",
    "goes-on": "^(?:続行|先に進[まめ])",
    "act:deploy": "^デプロイ[はをし]?し?$",
    "act:publish": "^公開[はをし]?し?$",
    "doubts-token": "ない|なし|ません|未",
    "push-rejected": "^(?:プッシュ|push) ?が(?:拒否|リジェクト)された?ら?$",
    "file-there": f"^(§|ファイル|ディレクトリ) ?が{_THERE}$",
    "file-absent": f"^(§|ファイル|ディレクトリ) ?が{_ABSENT}$",
    "pull-request-there": f"^(?:すでに|既に)?pr ?が{_THERE}$",
    "pull-request-absent": f"^pr ?が{_ABSENT}$",
    "bare-clean-tree": "^(?:コミットする|未コミットの)変更が(?:ない|なければ|無い)$",
    "orders-exit": "^(?:そこで|ここで)?(?:処理を)?終了(?:する|します)?$",
    "stops-with": "[てし]、?(?:中止|中断|停止)",
    "tells-user": "^(?:その旨を|エラーを)?(?:ユーザーに)?(?:報告|伝え|通知)(?:する|し|して|て|る)?$",
    "tells-of-stop": "失敗|エラー|中断|中止|停止|終了|ありません|ません|クリーン",
    "tolerates-failure": "無視|警告|終了コード|問題ない|想定",
    "explains-stop": "失敗|エラー|中断|中止|停止|ありません",
    "come-what-may": "必ず|常に|かかわらず|片付け|最後に|報告",
}
