"""The words that tell what a prompt or a reply is doing, one table per language. Entries are regular expressions."""

from __future__ import annotations

import re
from functools import cache

from extractors.directives.cues.table import words
from extractors.regex import Regex

ENGLISH = {
    "waits": r"let me know|tell me (?:which|what|if|when|how)|please (?:confirm|choose|provide|review|approve|reply)"
    r"|(?:awaiting|waiting for|wait for) your|say the word|reply with|your call|once you (?:confirm|approve)"
    r"|(?:decision|input|answer) (?:is )?needed|need (?:a|one|your) (?:decision|input|answer)",
    "offers_more": r"(?:want|like) me to(?! (?:proceed|continue|go ahead))|anything else",
    "assents": r"y|n|yes|yep|yeah|yup|no|nope|ok|okay|sure|fine|good|great|lgtm|approved?|confirm(?:ed)?|agreed?"
    r"|go ahead|go on|go|proceed|continue|resume|keep going|carry on|next|do it|do that|sounds good|looks good|please"
    r"|retry|try again|done|both|all|skip|option|and|[a-e]|\d{1,2}",
    "follows_up": r"you (?:forgot|missed|skipped|didn'?t|did not|should have|were supposed)|why did(?:n'?t)? you"
    r"|still|again|instead|continue|keep going|carry on|the skill|not working|doesn'?t work|didn'?t work",
    "changes_topic": r"unrelated|new (?:task|topic)|different (?:task|topic|question)|separate(?:ly| task| question)"
    r"|moving on|something else|next task",
    "use": r"use|using|follow|following|apply|applying|invoke|invoking|load|loading|execute|according to|as per",
    "example": r"as (?:an? |the )?(?:example|template|reference|model|base|starting point|inspiration)",
    "work_on": r"review|edit|improve|fix|update|audit|rewrite|refactor|document|compare|translate|summari[sz]e|explain"
    r"|describe|create|write|add|rename|port|convert|lint|evaluate|grade|analy[sz]e|what (?:does|is|are)|show me|list",
    "skill": r"skills?|SKILL\.md",
    "consult": r"read|see|consult|load|refer|follow|check|open|review|per",
}
CHINESE = {
    "waits": "请确认|请选择|请告诉|告诉我|请提供|请回复",
    "assents": "好的?|是的?|可以|继续|确认|同意|对|行|没问题|不用?|开始吧?",
    "follows_up": "继续|还是不|仍然|忘了|漏了|重试|再试|为什么没",
    "changes_topic": "另一个问题|换个话题|新任务|另外一件",
    "use": "使用|按照|遵循|根据|调用|加载",
    "example": "作为(?:示例|模板|参考)|为例",
    "work_on": "修改|审查|改进|优化|更新|创建|编写|翻译|总结|解释|对比",
    "skill": "技能",
    "consult": "阅读|读取|参见|参考|查看|详见|加载",
}
JAPANESE = {
    "waits": "教えてください|指定してください|確認してください|選んでください|お知らせください",
    "assents": "はい|いいえ|うん|了解|お願い(?:します)?|続けて|進めて|どうぞ|いいよ|それで",
    "follows_up": "続けて|続き|まだ|忘れ|もう一度|やり直",
    "changes_topic": "別件|ところで|別の(?:タスク|質問)",
    "use": "使って|使い|使用|従って|従い|に沿って",
    "example": "を参考に|を例に|テンプレートとして",
    "work_on": "修正|レビュー|改善|更新|作成|翻訳|要約|説明|比較|編集",
    "skill": "スキル",
    "consult": "読んで|読む|読み|参照",
}
KOREAN = {
    "waits": "알려 ?주세요|확인해 ?주세요|선택해 ?주세요",
    "assents": "네|예|응|어|좋아요?|계속|진행(?:해줘)?|해줘",
    "follows_up": "계속|아직|다시",
    "use": "사용|따라",
    "work_on": "수정|리뷰|개선|작성|번역|요약|설명",
    "skill": "스킬",
    "consult": "읽|참조|참고",
}
UNSPACED = (CHINESE, JAPANESE, KOREAN)
FILLER = words("""
    the and for with that this these those from into have has had was were are not but you your can could would should
    will please now then also just what when where which why how does did make let lets want need there here about all
    any some its our out use get new one like add file files code http https com github www
""")
"""Words that say nothing of a topic."""


@cache
def cue(name: str) -> Regex:
    """Any language's words for this cue. English ones match only as whole words."""
    english = rf"(?<![a-z0-9_-])(?:{ENGLISH[name]})(?![a-z0-9_-])"
    return Regex("|".join([english, *(table[name] for table in UNSPACED if name in table)]), re.IGNORECASE)
