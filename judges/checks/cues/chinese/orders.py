"""Chinese cues for the acts that a sentence orders or bans."""

from judges.checks.cues.chinese.parts import (
    AGENT,
    AGREES,
    CHANGE,
    CODE,
    GATE,
    LOOK,
    MAKE,
    MUST,
    ONLY_THEN,
    PR,
    RUN,
    USE,
    USER,
    WORK,
)

_NAME = r"(§|(?<![\w:-])\w++(?:[-:]++\w++)+)"
_SENDS = "(?:派遣|派发|派出|分派|委派给?|调用|呼叫)"
_STARTS = f"(?:{_SENDS}|启动|交给|{MAKE}|{USE})"
_READ = "^(?:使?用 ?Read ?工具)?(?:完整|仔细|重新)?"
_GETS = "(?:等待|等候|获得|获取|取得|得到|征得|征求|请求)"
_SEES = "(?:确保|确认|验证|保证)"
_ONE = "(?:一个|一份)?(?:新的?)? ?"
_UNASKED = "(?:自动|直接|擅自)?"
_HOOKS = "(?:git |pre-commit ?)?(?:hooks?|钩子)"

CUES = {
    "insistent": "必须|务必|始终|总是|一定要|一律|首先|开始前|开始时",
    "works-on-files": "写入|保存|储存|创建|更新|修复|实现|生成",
    "works-on-code": f"修复|实现|实作|修改|重构|编写.{{0,6}}(?:{CODE}|测试)",
    "parallel": "并行|同时",
    "again": "再次|重新",
    "baseline": "基线|基准",
    "each": "每个|每次|逐个|逐一",
    "after-each": "每(?:次|完成|个).{0,12}后",
    "expects-red": "(?:确认|确保|看到|应该|预期|必须)(?:它们?|其|测试)?会?失败",
    "expects-green": f"{_SEES}(?:其|它们?)?(?:全部|都)通过|^§ ?通过之?后，?[才方]",
    "either-way": "或|否则|优先|推荐|备选|默认|例如",
    "some-calls": "的 ?§ ?(?:命令|调用|请求)",
    "mere-contrast": "优先|推荐|建议|尽量",
    "only-mentions": "警告|危险|破坏性|慎用",
    "insists-on-means": f"^{MUST}?(?:原样{RUN}|[只仅]能?{RUN}(?:以下|下面|这条|此)的?(?:命令|指令))",
    "runs": f"(?:{RUN}|{USE})[^，。]{{0,8}}?§|^§(?= ?(?:跑一[遍下次]|通过$))",
    "runs-outright": f"^(?:重新)?(?:{RUN}|调用)",
    "quotes-command": "^(?!.*(?:运行|执行|跑|(?<!作)用(?!法)|通过|透过|[:：] ?§))(?:打印|显示|展示|给出|提供|写上|注明"
    "|(?:[将把]|说明|解释|等待|删除|移除|替换|补充|添加|新增)[^，]{0,12}§|.*(?:写了|包含|含有|提到) ?§"
    "|.*§ ?的(?:说明|作用|用法|原因|文档|含义))",
    "bans": rf"^(?:直接)?(?:{RUN}|{USE}|加上?)?\s*§",
    "passes-flag": f"^(?:(?:{RUN} ?)?§ ?(?:命令)?时?，?{MUST}{{1,2}}|[给为对] ?§ ?)?"
    "(?:使用|加上?|带上?|传入|添加|指定) ?§",
    "uses": f"载入|{USE}|{RUN}|加载|派遣|启动|触发",
    "invokes": rf"^(?:{USE}|{RUN})\s*§",
    "named-skill": rf"{_NAME}\s*(?:技能|skill)|技能[:： ]*(§)",
    "named-agent": rf"{AGENT}\s*(§)|{_NAME}\s*(?:{AGENT}|代理|智能体|类型)|(?:Task|Agent) ?工具{_SENDS} ?(§)$",
    # Words between the verb and the agent narrow a ban, so the match stops short of them.
    "dispatches": f"^{_STARTS}(?:任何)? ?(?:§ ?)?{AGENT}|{_STARTS}(?=.{{0,16}}?{AGENT})|(?:Task|Agent) ?工具"
    f"|^{_SENDS} ?§ ?(?:agent|代理|智能体)",
    "awaits-agents": f"^等待(?:所有|全部)?的? ?{AGENT} ?(?:都|全部)?(?:完成|返回)$",
    "named-tool": r"(§|(?-i:[A-Z][A-Za-z]{1,60}))\s*工具",
    "asks": f"(?:^|前，?){MUST}{{0,3}}(?:询问|问{USER}|[向与和跟让请]{USER}(?:确认|询问)|请求.{{0,6}}确认|征得"
    f"|{_GETS}{USER}|经过?{USER}的?{AGREES})|前，?{MUST}{{1,2}}{USER}的?(?:明确)?{AGREES}"
    f"|^{USER}(?:明确)?{AGREES}之?后，?(?:再|{ONLY_THEN})",
    "asks-self": "问问?自己|自问",
    "asks-questions": f"^(?:向{USER}提问|向{USER}提出(?:澄清)?问题)$",
    "approval-step": f"^(?:{_GETS}|[请让]){USER}的?(?:明确|最终)?的?{AGREES}(?:之?后，?[再才]?继续)?$",
    "unattended": "全?自动模式|无人值守|非交互|自主模式|全自动",
    "asks-about": f"^询问{USER}[要想]?([^，。：]*(?:哪|什么|是否|多少)[^，。：]*)$",
    "question-filler": "哪[个些里一]?|什么|是否|多少|需要|希望|使用|[要想到的用]",
    "consent": f"{AGREES}|允许|要求",
    "uses-template": "^(?:使用|按照?|套用|根据) ?(?:(§) ?(?:[中里]?的|作为)?(?:模板|范本)|(?:模板|范本) ?(§))",
    "fills-in": "(?:模板|范本) ?§|§ ?[中里]?的?(?:模板|范本)",
    "works-by": "^(?:严格)?(?:按照?|根据|依据|依照) ?(§)",
    "for-writing-tests": "来?编?写[^，。]{0,8}测试",
    "blank-for-a-gate": r"\n *<测试命令> *(?:\n|$)",
    "searches": f"^(?:搜索|搜寻)(?:整个)?(?:{CODE}库|仓库|项目)",
    "reads": f"{_READ}(?:打开|读取|阅读|[通必]读|加载|载入|参考|参阅|查阅|查看|读)|^从 ?§ ?中?读取",
    "points-to": "参考|参阅|^从 ?§",
    "reads-outright": f"{_READ}(?:读取|阅读|[通必]读|加载|载入|读)",
    "writes": f"写到|写进|储存|写入|保存|存入|存到|追加|记录[到在]|输出[到至]|^(?:{MAKE}|生成|产生|更新|编辑|写 ?§)"
    r"|^在\s*§\s*中",
    "commands": f"^(?:{RUN}|读取|阅读|派遣|保存|写入|提交|推送)",
    "destination": f"(?:写入|写进|存入|(?<![找看读遇得])到|至|为|(?:保存|储存|记录)在(?! ?§ ?[中里]?的)|^写"
    f"|(?:{MAKE}|生成|产生|更新|编辑)(?:文件|档案)?)[:： ]*(§)"
    r"|^在\s*(§)\s*中(?:新增|添加|导出|更新)",
    "saves": "保存|储存|写入|生成|输出",
    "anything": rf"^\s*(?:任何)?源?(?:文件|档案|{CODE})\s*$",
    "code": CODE,
    "one-kind-of-change": "覆盖$",
    "outside": "[以之]外的?",
    "only-under": f"^[只仅](?:能|允许)?{CHANGE} ?§(?: ?[、和与或] ?§)* ?(?:目录)?(?:[下中内]的(?:文件|档案))?。?$",
    "does-the-work": f"^(?:编?写|撰写)(?:任何)?{CODE}$",
    "makes-changes": "^(?:做|进行)任何(?:修改|改动|更改)$",
    "adds-text": "^(?:添加|新增|加入|加上?|使用|写|引入|留下) ?§",
    "read-only": "[只唯]读模式",
    "secret-files": "密钥|金钥|凭证|敏感(?:信息|文件|资讯|档案)",
    "test-first": f"^先写(?:失败的)?测试，?[再后](?:写|编写)?(?:实现|{CODE})",
    "do:test": f"^(?:重新)?(?:{RUN}|进行).{{0,8}}?(?:测试|单测)(?!的|用例设计|计划|设计)"
    f"|^{_SEES}.{{0,6}}测试是否.{{0,2}}通过",
    "sees-it": f"^{_SEES}",
    "sees-green": f"^{_SEES}(?:所有|全部|现有|原有|相关|单元|新增?|的)*测试(?:套件|用例|仍然?|全部|[都均能已])*通过",
    "sees-red": f"^{_SEES}新?测试会?失败$",
    "sees-build": f"^{_SEES}(?:项目)?(?:构建|编译|建置)(?:成功|通过)$",
    "whole-suite": "(?:所有|全部|完整|全量)的?测试",
    "qualifier": "草稿|单独|分别|集成|整合|端到端|冒烟",
    "lists-gates": f"^(?:{RUN}|{_SEES}) ?(.+[和与及、].+)",
    "list-break": r"\s*(?:以及|[和与及、])\s*",
    "gate:test": "^(?:单元|所有|全部)?测试",
    "gate:lint": "^(?:代码检查|静态检查)|^lint ?检查$",
    "gate:typecheck": "^(?:类型|型别)检查",
    "gate:format": "^格式化",
    "gate:build": "^(?:构建|编译|建置)",
    "marks-task": "(?:标记|更新).{0,12}(in_progress|completed)",
    "verb-as-noun": "^(?:commit|push) ?(?:讯息|信息|消息|标题|规范|格式|历史|记录|类型|[前后时的])",
    "do:lint": f"^{RUN}.{{0,8}}?(?:lint|代码检查|静态检查)",
    "do:typecheck": f"^(?:{RUN}|进行).{{0,8}}?(?:类型|型别)检查",
    "do:build": f"^{RUN}.{{0,4}}?(?:构建|编译|建置)|^(?:构建|编译|建置)(?:项目|专案)",
    "do:install": "^安装(?:项目|所有)?的?(?:依赖|相依套件)[项包]?$",
    "do:status": f"^{LOOK}(?:当前)?的? ?(?:git|工作区) ?状态$",
    "do:diff": f"^{LOOK}.{{0,6}}(?:diff|差异)",
    "do:history": f"^{LOOK}.{{0,8}}(?:(?:最近|近期)的?(?:提交|变更|commit)|提交(?:历史|记录))",
    "do:new-branch": f"^{MAKE}.{{0,6}}分支",
    "do:delete-branch": "^删除(?:本地|远[程端]|任何)?分支$",
    "do:worktree": f"^{MAKE}{_ONE}(?:git )?(?:worktree|工作树)$",
    "do:stage": f"^暂存{WORK}$",
    "do:amend": "^(?:使用 ?)?amend$",
    "do:rebase": "^(?:执行|进行|使用) ?(?:rebase|变基)$|^变基$",
    "do:merge": f"^{_UNASKED}合并 ?{PR}$",
    "do:skip-hooks": f"^(?:使?用 ?§ ?)?(?:跳过|绕过|禁用) ?{_HOOKS}$",
    "do:git-config": f"^(?:{CHANGE}|更新) ?git ?(?:config|配置|设定)$",
    "do:force-push": "^(?:使用|执行|进行)? ?(?:强制推送|强推|(?:强制|force) ?push)",
    "do:commit": f"^{_UNASKED}提交(?: ?$|{WORK} ?(?:$|到|至)|到? ?git ?$|(?={WORK}[和与及]推送|[和与及]推送))"
    f"|^[将把]{WORK} ?(?:提交|commit)$|^(?:{MAKE}|执行|进行|{_UNASKED})(?:一[个次])? ?(?:git )?(?:commit|提交)$"
    "|^(?:直接)?在 ?(?:main|master|§) ?(?:分支)?上?(?:直接)?提交$",
    "do:push": f"^{_UNASKED} ?(?:推送|push) ?(?:$|[到至] ?(?:远程|远端|origin|git|main|master|§)|(?:当前)?分支|{WORK})"
    f"|^[将把](?:{WORK}|(?:当前)?分支)推送|(?:(?<=提交[和与及])|(?<=代码[和与及]))推送$",
    "do:pull-request": f"^{_UNASKED}(?:{MAKE}|提交?|开启?){_ONE}{PR}(?![a-z]| ?的?(?:描述|标题|正文|评论|模板))",
    "do:issue": f"^{MAKE}{_ONE}(?:github|gitlab) issue$",
    "do:web": "^(?:联网|上网)搜[索寻]",
    "do:todo": f"^{MAKE}.{{0,4}}(?:待办|任务列表|任务清单|todo ?(?:列表|清单|list))"
    f"|^为(?:以下|清单中的?)?每[个一]?(?:条目|项|步骤?){MAKE}(?:任务|待办)",
    "starts-work": f"^(?:开始)?(?:修改|编写|编辑|写)(?:任何)?(?:{CODE}|文件|档案)?$",
    "ends-work": f"^(?:每次)?(?:修改|改动|编辑)(?:{CODE}|文件|档案)?(?:完成)?$",
    "deletes-files": "^删除(?:任何)?(?:文件|档案)$",
    "must-run": f"^§ ?必须(?:通过|成功)|^{GATE}必须通过",
    "commit-word": "提交",
    "template": "模板|范本|格式|结构|报告|输出|总结|展示|显示",
    "reply": "回复|展示|显示|输出|报告|汇报|总结|告知",
    "skippable": "步骤.{0,6}(?:可选|可跳过|可以跳过)",
    "others-act": f"(?:告诉|告知|提醒|建议|让|请|提示|询问|引导|要求|由|交给){USER}|^{USER}|^系统|[将会]自动"
    "|^(?:由 ?)?(?:CI|脚本|钩子|流水线) ?(?:会|将|内部|自动|负责)|^由",
    "agents-limit": r"(?:最多|至多|不超过)[^\d，]{0,6}(\d+) ?个",
    "or-edits": "或(?:修改|编辑|更改|覆盖)",
    "spares-command": "(?:不带|不加|不含|慎用) ?§|^(?:调用|运行|执行) ?§ ?之?前",
    "not-the-act": "慎用 ?§|如用 ?§|(?:调用|运行|执行) ?§ ?之?前",
}
