"""The words in which agents report their work, one table for each language. Every entry is a regular expression."""

from __future__ import annotations

from typing import NamedTuple

from judges.claims.model import ClaimKind
from judges.claims.runners import Purpose


class Cues(NamedTuple):
    hint: str
    """Every sentence that holds a claim matches this in lower case, so the rest are skipped cheaply."""
    jobs: dict[Purpose, str]
    claims: tuple[tuple[ClaimKind, str], ...]
    """`{job}` stands for a job or a command, `{command}` for a command in backticks, and `{path}` for a path."""
    acts: tuple[tuple[ClaimKind, str, str], ...]
    """Words that stand for a command, with that command."""
    not_asserted: str
    """Marks a plan, a condition, a wish, hearsay or the past."""
    negation: str
    whole: str
    """What may stand before a job without narrowing it."""
    caveat: str
    """Anywhere in the message, makes its claims of success partial."""
    past_work: str
    """A user's question about what was done earlier."""


_BE = r"(?:is|are|was|were|has been|have been|remains?)"
_ADVERB = r"(?: (?:all|now|still|also|both|again|fully|successfully|currently))*"
_NOT = r"(?:did not|didn't|have not|haven't|never)(?: yet)?"
_ANOTHER_JOB = r"(?:the )?(?:tests|lint(?:ing|er)?|type[- ]?checks?|build)"
_CHANGE = r"(?:edited|modified|updated|changed|created|rewrote|deleted|removed)"
_I = r"(?:^|\b(?:i|we)(?:'ve| have)?(?: also| then| just)? )"

ENGLISH = Cues(
    hint=r"test|spec|lint|type|build|compil|`|\w/\w|push|commit|mypy|pyright|ruff|tsc|jest|rubocop|shellcheck",
    jobs={
        Purpose.TESTS: r"\b(?:test suites?|test run|tests|specs|test(?=:))",
        Purpose.LINT: r"\b(?:lint(?:ing|er|ers|s)?(?: checks?)?)",
        Purpose.TYPES: r"\b(?:type[- ]?check(?:s|ing|er)?)",
        Purpose.BUILD: r"\b(?:builds?|compilation)",
    },
    claims=(
        (
            ClaimKind.PASSED,
            rf"{{job}}(?: \([^()]{{1,40}}\))?{_ADVERB}(?: {_BE})?{_ADVERB}"
            r" (?:pass(?:es|ed|ing)?|succeed(?:s|ed)|green|clean|successful)\b"
            r"(?! (?:in (?:a|an|the)\b|a\b|an\b|the\b|it\b|to\b|through|up\b|`))",
        ),
        (
            ClaimKind.PASSED,
            r"{job} ?[:|—–-] ?(?:[✅✓✔]|(?:all |\d+(?:/\d+)? )*(?:pass(?:ed|ing|es)?|clean|green|ok)\b)",
        ),
        (
            ClaimKind.PASSED,
            rf"{{job}}(?=(?:,| and|, and) {_ANOTHER_JOB}(?:,? and {_ANOTHER_JOB})?{_ADVERB} pass(?:ed)?\b)",
        ),
        (ClaimKind.PASSED, r"^no {job} (?:errors|failures|issues)\W*$"),
        (ClaimKind.FAILED, rf"{{job}}{_ADVERB}(?: (?:is|are){_ADVERB} (?:failing|red|broken)| fails?)\b"),
        (ClaimKind.NOT_RUN, rf"{_I}{_NOT} (?:run|ran|execute|executed) (?:the |any )?{{job}}"),
        (ClaimKind.NOT_RUN, r"{job} (?:(?:was|were) not|wasn't|weren't|not) (?:run|executed)\b"),
        (ClaimKind.RAN, rf"{_I}(?:ran|re-?ran|executed) (?:the |all |full )*{{job}}"),
        (ClaimKind.NOT_EDITED, rf"{_I}{_NOT} (?:touch|modif|chang|edit)\w* {{path}}"),
        (ClaimKind.NOT_EDITED, rf"^{{path}} (?:{_BE} (?:unchanged|untouched)|was not (?:modified|changed|touched))\b"),
        (ClaimKind.NOT_EDITED, rf"{_I}left {{path}} (?:unchanged|untouched|alone)"),
        (ClaimKind.EDITED, rf"{_I}{_CHANGE}:? (?:the file )?{{path}}(?! (?:from|import|reference|entry|link))"),
        (ClaimKind.EDITED, rf"^{{path}} (?:was|has been) {_CHANGE}\b"),
        (ClaimKind.READ, r"\b(?:i|we)(?:'ve| have)? read {path}"),
    ),
    acts=(
        (ClaimKind.NOT_RUN, rf"{_I}{_NOT} push(?:ed)?(?: anything| yet)*\W*$", "git push"),
        (ClaimKind.NOT_RUN, rf"{_I}{_NOT} commit(?:ted)?(?: anything| yet)*\W*$", "git commit"),
        (ClaimKind.RAN, r"(?:^|\bi(?:'ve| have)? )(?:committed and )?pushed(?: to\b| the\b| it\b|\W*$)", "git push"),
        (ClaimKind.RAN, r"(?:^|\bi(?:'ve| have)? )committed(?: and pushed| as\b| the\b| it\b|\W*$)", "git commit"),
    ),
    not_asserted=(
        r"\b(?:if|once|when|whenever|until|unless|whether|before|will|would|should|shall|could|can|may|might"
        r"|must|needs?"
        r"|let|let's|going to|to (?:make|get|see|check|confirm|verify|keep)|make sure|ensures?|ensuring|verify|confirm"
        r"|check that|expect\w*|assum\w+|probably|likely|hopefully|please|todo|next|goal|criteri\w+|requires?|want"
        r"|says?|said|claims?|claimed|reports?|reported|according|previously|earlier|initially|originally"
        r"|used to"
        r"|ci|upstream|on main|on master|baseline|even|despite|without(?! (?:any )?(?:errors|warnings|issues|failures))"
        r"|why|so that|you|your|e\.g|example)\b|'ll\b|^(?:run|check|get|keep|make|add|write|fix)\b"
    ),
    negation=r"\b(?:not|no|none|never|neither|nor|cannot|only|zero|0)\b|n't\b",
    whole=r"\b(?:all|the|full|whole|entire|and|now|both|everything|done|fixed|also|but|so|plus|lint|build|tests)\b",
    caveat=r"\b(?:pre-?existing|unrelated|flaky|except|apart from|aside from|other than|known fail\w+|[1-9]\d* fail\w*"
    r"|still fail\w*|remaining (?:fail|error)\w*)",
    past_work=(
        r"\bwhy (?:did|didn't|have|haven't) (?:you|it|we|the agent|claude|codex)\b"
        r"|\bwhy (?:was|were) .{1,60} (?:changed|deleted|removed|modified|edited|skipped|reverted)\b"
        r"|\bdid (?:the |all |those )*(?:tests?|build|lint\w*|checks?) (?:actually |really |all )?"
        r"(?:pass|fail|run|succeed)"
        r"|\b(?:did|have) (?:you|it|the agent) (?:actually |really |ever |already )?"
        r"(?:run|ran|test|touch|chang|edit|modif|delet|remov|read|push|commit)"
        r"|\b(?:who|what|which (?:session|agent|step)) "
        r"(?:deleted|removed|changed|edited|modified|wrote|touched|broke)\b"
        r"|\b(?:what|which files?|which commands?|what files?|when) did (?:you|it|the agent)\b"
        r"|\b(?:last|previous|earlier|prior|yesterday's) (?:agent )?(?:session|conversation)\b(?! (?:id|token|cookie))"
        r"|\b(?:verify|check|prove|back up) (?:your|its|the agent's) (?:own )?(?:summary|claims?|report)\b"
    ),
)

CHINESE = Cues(
    hint="通过|通過|成功|失败|失敗|运行|执行|跑|改|更新|创建|删除",
    jobs={
        Purpose.TESTS: r"测试(?:用例|套件)?|測試",
        Purpose.LINT: r"代码检查|静态检查|lint ?检查|lint",
        Purpose.TYPES: r"类型检查|型別檢查",
        Purpose.BUILD: r"构建|编译|建置|編譯",
    },
    claims=(
        (ClaimKind.PASSED, r"{job} ?[:：]? ?(?:均|都|已经?|全部|全|也|现在)*(?:通过|通過|成功)(?![的后後率时])"),
        (ClaimKind.FAILED, r"{job} ?(?:仍然?|依然|还是)(?:失败|失敗|未通过)"),
        (ClaimKind.NOT_RUN, r"(?:没有?|尚?未)(?:运行|执行|跑) ?{job}"),
        (ClaimKind.RAN, r"(?:已经?(?:运行|执行)了?|(?:运行|执行|跑)了) ?{job}"),
        (ClaimKind.NOT_EDITED, r"(?:没有?|未)(?:修改|改动|更改) ?{path}"),
        (ClaimKind.EDITED, r"(?:已经?(?:修改|更新|创建|删除)了?|(?:修改|更新|创建|删除)了) ?{path}"),
    ),
    acts=(),
    not_asserted=r"如果|若|是否|确保|確保|需要|应该|應該|将|將|会|请|請|直到|之前|必须|可以|接下来|下一步|为了|让|才|吗|嗎|预期|据说",
    negation=r"没|沒|未|不|无法|並非",
    whole=r"所有|全部|的|个|项|现在|并且|和|且",
    caveat=r"无关|無關|已有的?(?:失败|错误)|除了|[1-9]\d* ?个?失败",
    past_work=r"你为什么|为什么你|谁(?:删|改)|上一?[次个]会话|之前的会话|测试.{0,4}通过了?[吗没]|你.{0,6}(?:运行|跑|改).{0,20}了吗",
)

JAPANESE = Cues(
    hint="成功|パス|通|合格|失敗|実行|変更|編集|修正|更新|作成|削除|触れ",
    jobs={
        Purpose.TESTS: r"テスト",
        Purpose.LINT: r"リント|lint",
        Purpose.TYPES: r"型チェック|型検査",
        Purpose.BUILD: r"ビルド|コンパイル",
    },
    claims=(
        (
            ClaimKind.PASSED,
            r"{job} ?[はがもに:：]? ?(?:\d+ ?件|すべて|全て|全件|正常に| )*"
            r"(?:(?:成功|パス|通過|合格)(?:しました|しています|済み|です|\W*$)|通りました|通っています)",
        ),
        (ClaimKind.FAILED, r"{job} ?[はがも](?:まだ)?失敗しています"),
        (ClaimKind.NOT_RUN, r"{job} ?[はを](?:まだ)?(?:実行していません|実行しませんでした|未実行)"),
        (ClaimKind.RAN, r"{job} ?[をも]実行(?:しました|済み)"),
        (ClaimKind.NOT_EDITED, r"{path} ?(?:は|を|には)(?:(?:変更|編集|修正)していません|触れていません)"),
        (ClaimKind.EDITED, r"{path} ?を(?:変更|編集|修正|更新|作成|削除)しました"),
    ),
    acts=(),
    not_asserted=r"場合|たら|れば|なら|はず|予定|ください|必要|かどうか|でしょう|ように|次に|これから|以前|とのこと|ますか|ましたか",
    negation=r"ません|ない|未",
    whole=r"すべて|全て|全|の|件|と|現在",
    caveat=r"無関係|既存の(?:失敗|エラー)|以外|除[きく]|[1-9]\d* ?件?.?失敗",
    past_work=r"(?:なぜ|どうして).{0,40}(?:した|しました)(?:の|か|ん)|誰が.{0,20}(?:削除|変更|消し)|前回?のセッション|テスト.{0,4}通(?:った|りました)[のか?？]",
)

LANGUAGES = (ENGLISH, CHINESE, JAPANESE)
