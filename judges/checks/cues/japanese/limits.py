"""Japanese cues for counts, gates that must be green, the state of the checkout, and the form of a shell line."""

from judges.checks.cues.japanese.parts import AGENT

_GATE = r"(?:§|(?:すべての|全ての)?テスト)"

CUES = {
    "beyond-a-count": r"以上|超え|より多|\d",
    "limit:file": r"^(§) ?[はを] ?\d{2,4} ?行(?:以内|以下)(?:に(?:する|保つ|収める))?$",
    "limit:tree": "^(?:作業|ワーキング)(?:ツリー|ディレクトリ)がクリーン(?:である|な)ことを確認(?:する)?$",
    "agent-count": rf"(?<![\d最大])([2-9]) ?[つ個体]の ?{AGENT}",
    "it-fails": "^失敗(?:した場合は?|したら)$",
    "any-work-heading": "^(?:ルール|注意事項|制約|コマンド)$",
    "makes-leeway": "スキップ|省略|不要|ない|のみ|任意|ステップ ?\\d",
    "retries": "(?:リトライ|再試行)する[。.]?$",
    "retry-limit": r"^最大 ?(\d) ?回(?:まで)?(?:リトライ|再試行)する[。.]?$",
    "green:must": f"^({_GATE}) ?が(?:通る|パスする|成功する)こと[。.]?$",
    "shell:operators": "^コマンドを ?§.*で(?:連結|つなげ|繋げ)",
    "operator-filler": "コマンドを|や|または|で(?:連結|つなげ|繋げ)し?",
    "about-shell": "コマンド",
    "works-on-branch": "(?<=で)(?:直接)?(?:作業|開発)し?$",
    "default-branch": "^(?:現在の?ブランチが ?)?(?:§|main|master)(?: ?ブランチ)?(?:にいる|なら)?$",
    "bare-default-branch": "^(?:現在の?ブランチが ?)?(?:main|master)(?: ?ブランチ)?(?:にいる|なら)?$",
    "puts-changes-away": "コミット|ステージ|退避",
    "offers-to-skip": "(?:スキップ|省略)[^。？\n{}]{0,20}[？?]",
    "agrees": "^(?:はい|お願い)|=.?はい",
}
