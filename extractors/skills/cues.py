"""The words that tell what a prompt, a reply or a pointer to a file is doing: regular expressions, by language."""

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
    "breaks_off": r"stopp(?:ing|ed)|abort(?:ing|ed)|blocked"
    r"|(?:could|can)(?: ?not|n['’]t) (?:continue|proceed|go on)",
    "mended": r"fixed|resolved|now pass(?:es)?",
    "refers_back": r"(?:fix|do|try|push|commit|ship|run|resolve|address|handle|skip|ignore) (?:it|that|them|those)"
    r"|anyway|(?:it|that)(?:['’]s| is| should)",
    "changes_topic": r"unrelated|new (?:task|topic)|different (?:task|topic|question)|separate(?:ly| task| question)"
    r"|moving on|something else|next task",
    "use": r"use|using|follow|following|apply|applying|invoke|invoking|load|loading|execute|according to|as per",
    "example": r"as (?:an? |the )?(?:example|template|reference|model|base|starting point|inspiration)",
    "work_on": r"review|edit|improve|fix|update|audit|rewrite|refactor|document|compare|translate|summari[sz]e|explain"
    r"|describe|create|write|add|rename|port|convert|lint|evaluate|grade|analy[sz]e|what (?:does|is|are)|show me|list",
    "skill": r"skills?|SKILL\.md",
    "consult": r"read|see|consult|load|refer|follow|check|open|review|per",
    "beside": r"this (?:directory|folder|skill)",
    "instance": r"examples?\W{0,3}:|e\.g\.|for (?:example|instance)|such as",
    "reads": r"read|load|open|consult|study",
    "obeys": r"(?<!the )follow(?:s|ing)?|obey|apply|execute|carry out|work through|adhere to|comply with|according to",
    "condition": r"if|when(?:ever)?|unless|only|otherwise|else|in case|while|during|depend(?:s|ing)"
    r"|on demand|(?<!not )optional(?:ly)?|modes?|fallback|troubleshooting|advanced|§ or|or §"
    r"|(?:as|where) (?:needed|applicable|appropriate|relevant|required|necessary)"
    r"|(?:options?|variants?|paths?|routes?) [a-d1-4]|until|dry[ -]runs?",
    "choice": r"may|can|appropriate|relevant|matching|applicable|either|or|choose|pick|select|one of|whichever",
    "limits_itself": r"(?:read|load|use|follow) this(?: \w+)? (?:only|when|if)|applies (?:only|when|if)"
    r"|(?:loaded|used|read) (?:only )?when|only (?:applies|for use)"
    r"|\((?:deprecated|obsolete|archived|legacy|draft)\)|superseded by|kept for",
    "limits_this_file": r"(?:this (?:file|guide|document|page|reference|checklist)|these (?:rules|guidelines))"
    r" (?:(?:appl(?:y|ies)|is|are) only|only appl\w+|(?:does|do) not apply"
    r"|(?:is|are) (?:deprecated|obsolete|optional))",
    "restricts": r"only|optional|skip (?:it|this)",
    "opens_case": r"for(?! (?:every|each|all|any) )|to|on|in|with|without|as|(?:do not|don't|never)",
    "language": r"python|node(?:js)?|(?:type|java)script|java|kotlin|swift|rust|golang|go\.md|ruby|php|csharp|dotnet"
    r"|windows|macos|linux|ios|android",
    "section": r"sections?|headings?|chapters?|appendix|(?:part|table|steps? \d\S*|lines \d\S*) (?:of|in)",
    "overrides": r"unlike|overrid\w+|instead|except|ignor(?:e|ing)|disregard|precedence|supersed\w+|but|regardless"
    r"|contrary|wins|apart from|other than|(?:does not|doesn't|do not|don't) apply|(?<!not )(?<!never )(?<!n't )skip",
    "holds_back": r"only|just|solely|alone|enough|suffices?|optional|advisory|suggestions?|background|inspiration"
    r"|informational|outdated|out of date|obsolete|stale|deprecated|predates?|irrelevant|inapplicable|exempt\w*"
    r"|(?<!no )(?<!without )(?:exceptions?|deviat\w+)|waived?|relax\w*|lifted|suspended|feel free|no need|need not"
    r"|(?<!not )(?<!never )(?<!n't )(?:skip(?:ped)?|omit|leave out|forget|ignor(?:ed?|ing)|disregard(?:ed)?)"
    r"|(?:not|\w+n['’]t|none of|nothing in)(?: [\w'’]+){0,3}? (?:appl\w+|relevant|bind\w*|required|needed?"
    r"|necessary|mandatory|matters?|concerns?|count|hold|enforced|follow|use|bother|worry|for)|no longer|never mind"
    r"|appl(?:y|ies) (?:to|when|if)|(?:is|are|was|were)(?: meant| written| intended)? for|set aside|unlike|except"
    r"|overrid\w+|supersed\w+|precedence|priority|prevails?|wins|contrary|despite|regardless|whatever|apart from"
    r"|starting point|hints?|loosely|(?:is|are) wrong",
    "document": r"(?:the|that|those|its)(?: [\w'’-]+){0,2}? (?:guides?|references?|checklists?|guidelines?|guidance"
    r"|(?:play|run|hand|rule)books?)|(?:linked|referenced|reference|side|bundled) (?:files?|docs?|documents?)"
    r"|(?:they|the two) (?:conflict|disagree|differ)",
    "rules": r"(?:the|that|those|its|their)(?: [\w'’\"“”-]+){0,3}? (?:conventions|standards|policy|rules?|bans?"
    r"|advice|document|doc|sections?|chapters?|appendix)|that file|§ ?\d+|(?:none|all) of (?:this|the above)"
    r"|(?:sections?|chapters?|parts?|rules?|items?|points?|appendix) (?:[b-z]|\d+)",
    "aforesaid": r"(?:of|in|from|ignore|skip|follow|apply|treat|read) (?:it|them|there)|its|it (?:says|forbids|bans)"
    r"|^(?:it|they|that|this|those|these)(?! (?:skill|step|command))|(?:the|this) file|the rest|half|there\W*$"
    r"|(?:the|that)(?: [\w'’\"“”-]+){0,3}? (?:parts?(?! of)|table|list|bullets?|items?)"
    r"|^(?:\w+ )?(?:exceptions?|overrides|deviations)",
    "delegates": r"sub-?agents?|dispatch\w*|spawn\w*|delegat\w+|task tool|(?:give|hand|pass|send) (?:it|them|each)"
    r"|(?:as|in|into) (?:the|its|their) (?:prompt|brief)|workers?|teammates?",
    "criteria": r"against|criteria|rubrics?|scoring|look(?:ing)? for|to (?:judge|grade|evaluate|assess|score|review)"
    r"|(?:review|audit|evaluate|assess|grade|score|judge)\b[^§]{1,60}\b(?:using|with|by|per|following|according to)",
    "guidance": r"guidelines?|guidance|rules|conventions|standards?|style|polic(?:y|ies)|principles|practices",
    "procedure": r"workflow|procedure|steps|process|runbook|playbook",
    "purpose": r"for|to(?! (?:the end|the letter))|on|about",
    "generality": r"details?|more|full|complete|whole|context|rules|conventions|guidelines|instructions|workflow"
    r"|procedure|steps|process|(?:every|each|all|any) \w+",
    "timing": r"before|after|once",
    "sequel": r"(?:then|next|afterwards?|after that|finally)(?!,? (?:follow|do|carry out) (?:it|what|its))",
    "filler": r"always|first|now|then|next|also|please|you|must|should|need to|make sure to|be sure to|start by|and"
    r"|important|mandatory|required|critical|note|carefully|strictly|(?:step|phase) \d+"
    r"|before (?:anything(?: else)?|doing anything|starting|(?:step|phase) [01]|you (?:start|begin))",
    "entire": r"the|its?|th(?:is|ese|em)|of|in|from|at all times|throughout|exactly|closely|fully|completely|entirely"
    r"|verbatim|step by step|in order|as written|to the (?:end|letter)|(?:every|each|all)(?: files?)?|both|files?"
    r"|detailed|references?|documents?|skill's|skill|directory|folder|below|do what it says|defined|described",
    "commit_form": r"commit (?:messages?|subjects?|titles?|format|convention|style)s?",
    "numbered": r"(?:step|phase|stage) \d+|\d{1,2}(?=[.):] )",
    "whole_work": r"(?:the |core |general |main )?(?:steps|workflow|process|procedure|instructions|rules|overview|usage"
    r"|task|context|prerequisites|preparation|conventions|guidelines|important|required reading|getting started"
    r"|references?(?: files)?|resources|before (?:starting|you (?:start|begin))|(?:read|load) .*|)",
}
CHINESE = {
    "waits": "请确认|请选择|请告诉|告诉我|请提供|请回复",
    "assents": "好的?|是的?|可以|继续|确认|同意|对|行|没问题|不用?|开始吧?",
    "follows_up": "继续|还是不|仍然|忘了|漏了|重试|再试|为什么没",
    "breaks_off": "已?(?:停止|中止|终止)",
    "mended": "已?修复|已解决",
    "refers_back": "那个|这个|修一下|直接",
    "changes_topic": "另一个问题|换个话题|新任务|另外一件",
    "use": "使用|按照|遵循|根据|调用|加载",
    "example": "作为(?:示例|模板|参考)|为例",
    "work_on": "修改|审查|改进|优化|更新|创建|编写|翻译|总结|解释|对比",
    "skill": "技能",
    "consult": "阅读|读取|参见|参考|查看|详见|加载",
    "instance": "例如|比如|示例[:：]",
    "reads": "阅读|读取|通读|加载",
    "obeys": "遵循|遵守|按照|依照|执行",
    "condition": "如果|若|(?<![同小及])时|对于|针对|仅|只有|否则|模式|按需|可选|§ ?或|或者? ?§",
    "choice": "可以|根据|对应|相应|选择",
    "limits_itself": "仅适用于|只适用于|仅在.{1,30}时",
    "restricts": "仅|只在|可选",
    "section": "章节|一节|小节|部分",
    "overrides": "但|除了|除外|忽略|为准|优先于|覆盖|不适用|不要(?:阅读|读取|加载)",
    "holds_back": "仅|只(?:需|用|看|有|适用)|不适用|忽略|除外|为准|优先于|跳过|无需|不必|不用|可选|过时|例外",
    "document": "[该此本这那][个份]?(?:文档|指南|规范|清单)|参考(?:文件|文档|资料)",
    "rules": "第.{1,3}[节章条]|章节|一节",
    "aforesaid": "其中|它|[该此这那][个份]?文件|部分|其余",
    "delegates": "子代理|子智能体|派发|委派|交给",
    "criteria": "对照|评分|评审标准|审查标准|评判",
    "guidance": "规范|规则|准则|约定|风格",
    "procedure": "流程|步骤",
    "timing": "在?.{1,12}(?:之前|之后|前|后)",
    "sequel": "然后|接着|之后|最后",
    "filler": "请|首先|先|必须|务必|严格|始终|重要|完整",
    "entire": "并且?|其中|中|的|其|它|和|文件|内容|全文|全部|所有|一下",
    "numbered": r"第.{1,2}(?:步|阶段)|(?:步骤|阶段) ?\d+",
    "whole_work": "步骤|(?:工作)?流程|规则|说明|概述|准备|参考(?:文件|资料)?",
}
JAPANESE = {
    "waits": "教えてください|指定してください|確認してください|選んでください|お知らせください",
    "assents": "はい|いいえ|うん|了解|お願い(?:します)?|続けて|進めて|どうぞ|いいよ|それで",
    "breaks_off": "中断|中止",
    "mended": "直しました|修正しました",
    "refers_back": "それ(?!では)|その|直して",
    "follows_up": "続けて|続き|まだ|忘れ|もう一度|やり直",
    "changes_topic": "別件|ところで|別の(?:タスク|質問)",
    "use": "使って|使い|使用|従って|従い|に沿って",
    "example": "を参考に|を例に|テンプレートとして",
    "work_on": "修正|レビュー|改善|更新|作成|翻訳|要約|説明|比較|編集",
    "skill": "スキル",
    "consult": "読んで|読む|読み|参照",
    "instance": "例えば|たとえば|例[:：]",
    "reads": "読んで|読む|読み|目を通",
    "obeys": "に従|に沿って|を守|遵守",
    "condition": "場合|とき|(?<!同)時|なら(?!な)|(?<!実)際|のみ|だけ|モード|必要に応じ|任意|§ ?または|または ?§",
    "choice": "該当|対応する|いずれか|選[んび]",
    "limits_itself": "(?:場合|とき)に?(?:のみ|だけ)(?:読|使|適用)",
    "restricts": "のみ|だけ|任意",
    "section": "セクション|の節|の章|の項",
    "overrides": "ただし|除[いくき]|無視|優先|上書き|読まない",
    "holds_back": "のみ|だけ|無視|除[いくき]|優先"
    "|適用(?:しない|されない|しません|されません|外)|対象外|不要|任意|スキップ|省略|例外",
    "document": "ガイド|チェックリスト|参照ファイル",
    "rules": "規約|セクション|第.{1,3}[節章条]",
    "aforesaid": "その|それ|この(?:ファイル|文書)|同ファイル|部分|残り",
    "delegates": "サブエージェント|委譲|委任|に渡",
    "criteria": "に照らし|評価基準|採点|レビュー観点|審査",
    "guidance": "規約|ルール|ガイドライン|方針",
    "procedure": "手順|ワークフロー",
    "timing": ".{1,12}(?:前に|後に)",
    "sequel": "その後|次に|最後に",
    "filler": "まず|必ず|最初に|重要",
    "entire": "[ぁ-ん]|内容|全文|全体|厳密|実行|ファイル",
    "numbered": r"(?:ステップ|フェーズ|手順) ?\d+",
    "whole_work": "手順|ワークフロー|ルール|概要|準備|参照(?:ファイル)?",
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
