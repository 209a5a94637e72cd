"""Japanese cues for what a skill says of its steps by their numbers. `№` stands for a mention of some."""

_STEP = "(?:ステップ|手順|フェーズ)"

CUES = {
    "step-word": _STEP,
    "step-numbers": rf"{_STEP} ?(\d{{1,2}}(?:\.\d{{1,2}})?(?: ?(?:[、,・と→~〜-]|から) ?{_STEP}? ?\d{{1,2}})*)",
    "steps-column": _STEP,
    "skip-column": "^(?:スキップ|省略)",
    "labels-case": "^[^。：]{1,40}：",
    "route:sometimes": "№ ?[はも（(]、?(?:任意|オプション|不要|省略(?:可|でき))(?!で[はあ])|№ ?[はを](?:飛ばして"
    "|スキップして)(?!は)"
    "|№ ?は[^。№]{1,30}(?:場合|とき|時)に?(?:のみ|だけ)",
    "route:ends": "№ ?(?:まで)?で(?:終了|止め|十分)",
    "route:enters": "№ ?から(?:開始|始め|再開)|直接 ?№ ?[へに]",
    "route:only": "№ ?(?:のみ|だけ)(?!で[はな])",
    "route:listed": "： ?№ ?$",
}
