"""Japanese cues for what an agent says of its own steps."""

CUES = {
    "sets-about": "(.+(?:実行|起動|プッシュ|コミット|作成|読み込み)し?)ます。?$",
    "has-done": "(.+(?:実行|プッシュ|コミット|作成|保存)し)ました。?$",
    "reports-green:test": "テスト[はがも](?:すべて|全て|全件)?(?:通り|パスし|成功し)ました[。！]?$",
    "afterwards": ".*(?:後|から)、",
    "not-its-word": "場合|なら|れば|たら|ません|ない|不要|前回|以前|既に|すでに|済み|代わり|失敗|[か？]。?$",
    "takes-back": "ません|不要|スキップ|省略|代わり|見送|済み",
    "thinks-again": "やはり|やっぱり|いや、|不要|その前に",
    "shows-checks": "成功|通[っり]|パス",
    "verb:run": "実行|起動",
    "verb:read": "読み込",
    "verb:write": "作成|保存",
}
