"""Chinese cues for counts, gates that must be green, the state of the checkout, and the form of a shell line."""

from judges.checks.cues.chinese.parts import AGENT

_GATE = r"(?:§|(?:所有|全部)?(?:单元)?测试)"

CUES = {
    "beyond-a-count": r"超过|以上|[过于]多|多于|\d",
    "limit:file": r"^(§) ?(?:文件)?(?:控制在|保持在|最多) ?\d{2,4} ?行(?:以内|以下)?$",
    "limit:tree": "^(?:确认|确保|检查)工作(?:区|目录|树)(?:是|是否)?干净的?$",
    "agent-count": rf"(?<![\d最多])([2-9]) ?个 ?{AGENT}",
    "it-fails": "^(?:如果|若)失败$",
    "any-work-heading": "^(?:规则|注意事项|约束|命令)$",
    "makes-leeway": "跳过|省略|不|除非|只|仅|可选|第 ?\\d ?步",
    "retries": r"^(?:自动)?(?:最多)?重试",
    "retry-limit": r"^最多重试 ?(\d) ?次[。.]?$",
    "green:must": f"^({_GATE}) ?(?:都)?必须(?:全部)?通过[。.]?$",
    "shell:operators": "^(?:使用|用) ?§",
    "operator-filler": "使用|用|或者?|和|来?(?:连接|串联|拼接)|多个|命令",
    "about-shell": "命令",
    "works-on-branch": "^(?:直接)?在(?= ?(?:§|main|master) ?(?:分支)?上(?:工作|开发)$)|(?<=上)(?:工作|开发)$",
    "default-branch": "(?:在|分支[是为]) ?(?:§|main|master)",
    "bare-default-branch": "^(?:如果|若)?(?:当前)?(?:在|分支[是为]) ?(?:main"
    "|master)(?: ?[或/] ?master)? ?(?:分支)?上?$",
    "puts-changes-away": "提交|暂存|贮藏",
    "proves": "^(?:验证|确保)(?!.*失败)|必须(?:全部|都)?(?:通过(?! ?`)|成功)",
    "offers-to-skip": "跳过[^。？\n{}]{0,40}[？?]",
    "agrees": "^(?:好|是|可以|行)|=.?(?:是|好)",
}
