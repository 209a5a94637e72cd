"""Chinese cues for what a skill says of its steps by their numbers. `№` stands for a mention of some."""

_LIST = r"\d{1,2}(?:\.\d{1,2})?(?: ?[、,，和与及到至→~〜-] ?(?:步骤|阶段|第)? ?\d{1,2})*"
_TAKE = "(?:执行|运行|做|走|进行|完成)"

CUES = {
    "step-word": "步骤|阶段",
    "step-numbers": rf"(?:步骤|阶段) ?({_LIST})|第 ?({_LIST}) ?(?:步|阶段)",
    "steps-column": "步骤|阶段|流程",
    "skip-column": "^(?:跳过|省略)",
    "labels-case": "^[^。：]{1,40}：",
    "route:sometimes": "№ ?[是为（(]?(?:可选|可以?(?:跳过|省略)|[仅只](?:在|适用|用于|对|针对))"
    f"|(?:无需|不需要|不必){_TAKE}? ?№|才{_TAKE} ?№|^跳过 ?№",
    "route:ends": "到 ?№ ?(?:为止|即可|就结束)",
    "route:enters": "从 ?№ ?(?:开始|继续)|(?:直接(?:进入|执行|到)|跳[转]?[到至]) ?№",
    "route:only": f"[只仅]需?要?{_TAKE}? ?№",
    "route:listed": f"(?:：|{_TAKE}) ?№ ?$",
}
