"""Japanese cues for clauses that are known by the file, text or flag that they name."""

from judges.checks.cues.japanese.parts import CHANGE, END, ENDING, SPANS, USE, USER

_FILE = " ?(?:ファイル|ディレクトリ|フォルダ)?"
_TEXT = "(?:§|¶)"
_OFFERS = f"(?:{USER}に)?(?:案内|促|提案|依頼|伝え|勧め)"

CUES = {
    "for-all": "各|すべて|全て|ごと",
    "of-many": "各|すべて|全て|ごと",
    "sees-it-exists": f"^({SPANS}){_FILE}(?:が(?:存在する|ある)(?:か(?:どうか)?を?|ことを)|の(?:存在|有無)を)"
    f"(?:確認|チェック){END}",
    "looks-in": f"^({SPANS}){_FILE}(?:の内容|配下|以下|内)?を"
    f"(?:(?:確認|探索|検索|走査|スキャン|調査){END}|(?:探|調べ){ENDING})"
    f"|^({SPANS}){_FILE}(?:配下|内)?(?:から|で)[^、]{{1,20}}を(?:検索{END}|探{ENDING})",
    "puts-in-file": f"(§) ?から.{{0,20}}削除{END}|^(§) ?に[^、]{{1,30}}を(?:メモ|明記|登録|列挙|反映){END}",
    "about-folder": "ディレクトリ|フォルダ",
    "removes-file": f"^(?:一時ファイル ?)?({SPANS}){_FILE}を(?:削除{END}|消[すし]{ENDING})",
    "writes-text": f"^(?:ステータスを ?)?({_TEXT}) ?(?:という|の)?(?:セクション|見出し|節|行)?"
    f"(?:を(?:追加|追記|挿入|設定|記載)|に設定|と記載){END}",
    "only-passes-flags": f"^{SPANS} ?(?:オプション|フラグ)?を(?:指定{END}|(?:付け|つけ|渡){ENDING})",
    "passes-on": f"({SPANS}) ?(?:を実行するよう|の実行)[にを]?{_OFFERS}|^(?:{USER}に ?)?({SPANS}) ?を{_OFFERS}",
    "bans-using": rf"^\s*(§)\s*(?:[はを]{USE})?$|^[^、]{{1,12}}(?:に|で|には) ?(§) ?[はを]{USE}$",
    "bans-touching": f"^({SPANS}){_FILE}(?:配下)?[をはの](?:手で?|勝手に){CHANGE}$",
    "bans-words": "表現|言葉|用語|返答|回答",
    "names-place-of-act": "(§) ?(?:に|へ|と|の両方)",
    "comes-before": "最初に|^まず|先に|(?<![名以直手])前に",
    "comes-after": "(?<![最前以今])後(?:に|で|は|、)|のあと|てから",
    "after-last-edit": "(?:最後|すべて|全て)の(?:編集|変更|修正)の(?:後|あと)",
    "names-status": r"(\d{3}) ?(?:が|を)返",
    "asks-for-a-run": "を実行|確認",
    "first-in-turn": "最初に|^まず",
    "and-the-like": "§ ?(?:など|等)",
}
