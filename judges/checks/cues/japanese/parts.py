"""Pieces that several Japanese cues share."""

RUN = "(?:実行|走らせ|叩)"
USE = "(?:使用|使[ういっわ]|利用|用い|呼び出|呼[ぶん]|起動)"
LOOK = "(?:確認|チェック|レビュー|調べ|調査)"
CHANGE = "(?:編集|変更|修正|書き換え)"
AGENT = "(?:サブエージェント|エージェント|sub-?agent)"
USER = "ユーザー?"
PR = "(?:PR|プルリク(?:エスト)?|Pull Request)"
# Not a question (するか), an attribute (する内容) or a state (した, していない).
DO = r"(?:\s*$|する(?![か一-龥ァ-ヶ])|し(?!た|てい)|を(?:実行|行|作成))"
# How a clause ends after a verbal noun. A ban has lost its ending, and may keep a particle.
END = "(?:する(?:こと)?|します|して(?:ください|下さい|おく)?|し|を行(?:う|います|い|わ))?$"
# The same, after the stem of a native verb.
ENDING = "[ぁ-ん]{0,8}$"
GATE = "(?:すべての|全ての|全)? ?(?:テスト|lint|リント|ビルド)"
GATES = f"{GATE}(?: ?[と・、] ?{GATE})?"
AGREES = "(?:確認|承認|許可|同意|了承)"
SHIPS = f"(?:変更を ?)?(?:コミット|プッシュ|マージ|commit|push|{PR} ?を?作成) ?"
SPANS = "§(?:(?:[ 、,/と・や]|および|または){1,4}§){0,8}"
