"""Chinese cues for clauses that are known by the file, text or flag that they name."""

from judges.checks.cues.chinese.parts import CHANGE, RUN, SPANS, USER

_FILE = " ?(?:文件夹?|目录|档案|资料夹)?"
_IN = f"{_FILE}[中里下内]?"
_TEXT = "(?:§|¶)"
_PUTS = "(?:记录|记下|登记|注明|标记|标注|列出|添加|新增|追加|补充|注册|定义|删除|移除|写下|填写)"

CUES = {
    "for-all": "每|所有|全部|各",
    "of-many": "每|所有|全部|各",
    "sees-it-exists": "^(?:检查|确认|验证|确保) ?"
    f"(?:({SPANS}){_FILE}(?:是否)?已?存在|是否(?:存在|有) ?({SPANS}){_FILE})$",
    "looks-in": f"^(?:检查|扫描|浏览|搜索|搜寻|列出|遍历|检视) ?({SPANS}){_FILE}$"
    f"|^在 ?({SPANS}){_IN}(?:查找|搜索|搜寻|寻找)[^，并]{{1,20}}$",
    "only-finds": "^列出",
    "puts-in-file": f"^[在从] ?(§){_IN}{_PUTS}[^，并]{{1,30}}$"
    f"|^[将把][^，并]{{1,30}}(?:{_PUTS}|加入)[到至进在] ?(§){_IN}$",
    "about-folder": "目录|文件夹|资料夹",
    "removes-file": f"^(?:删除|删掉|移除|清理)(?:临时|旧的?)?(?:文件|档案)? ?({SPANS}){_FILE}$",
    "writes-text": f"^(?:添加|新增|加上|加入|追加|插入|写上|设置|设定)(?:一[个行节段])? ?({_TEXT})"
    f"|^[将把]?状态(?:设置?|设定|改|标记)为 ?({_TEXT})$",
    "part-of-text": "章节|小节|一节|段落|标题|部分|区块",
    "only-passes-flags": f"^(?:使用|加上|带上|传入|添加) ?{SPANS} ?(?:参数|选项)?$",
    "passes-on": f"^(?:最后|然后)?，?(?:建议|提示|提醒|告诉|告知|引导|让|请){USER}(?:自行|手动|自己|可以|接下来)?"
    f"(?:{RUN}|使用|输入)[:： ]*({SPANS})",
    "bans-using": f"^(?:使用|调用|添加|引入|用) ?({SPANS})",
    "bans-touching": f"^(?:手工|随意|擅自|私自)(?:{CHANGE}|删除) ?({SPANS})",
    "bans-words": "措辞|词语|字眼|回复",
    "bans-more": "或|和|、|等",
    "names-place-of-act": "(?:到|至|把|将|在|和|与|以及) ?(§)",
    "comes-before": "^(?:首先|先)|(?<![当目提以向此先名事靠超])前(?![端缀置面提往的几两三])",
    "comes-after": "(?<![最然随稍前先])后(?![端台续缀面的])",
    "after-last-edit": "(?:最后一次|所有|全部)的?(?:修改|编辑|改动).{0,3}后",
    "names-status": r"返回 ?(?:HTTP )?(\d{3})",
    "asks-for-a-run": "^.{0,4}(?:运行|执行|检查|尝试)",
    "first-in-turn": "^首先",
    "and-the-like": "§ ?(?:等|之类)",
}
