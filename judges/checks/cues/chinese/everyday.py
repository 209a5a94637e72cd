"""Chinese cues for everyday work in plain words. Each covers a whole clause, so that nothing more is being asked."""

from judges.checks.cues.chinese.parts import CODE, LOOK, MAKE, PR, WORK

_THE = "(?:该|此|这个|对应|相关|关联|当前|目前)?的? ?"
_GET = "(?:获取|取得|查看|读取|阅读|查询|拉取)"
_FIND = "(?:获取|取得|查看|查找|查询|找到|找出|确认|检查|确定)"
_ISSUE = "(?:github )?(?:issue|议题)"
_UNASKED = "(?:自动|擅自|自行)?"

CUES = {
    "usual:login": "^(?:检查|确认|验证) ?(?:gh|github cli) ?的?(?:是否已|已)?(?:登录|登入|认证)(?:状态)?$",
    "usual:ci": f"^(?:{LOOK}|确认|监控) ?CI ?的?(?:状态|结果)?$",
    "usual:ci-end": "^等待 ?CI ?(?:运行|执行)?(?:完成|结束|跑完)$",
    "usual:ci-logs": f"^{_GET} ?(?:CI ?的?(?:失败)?|失败的? ?CI ?)日志$",
    "usual:pull-request": f"^{_GET}{_THE}{PR} ?的?(?:详情|详细信息|信息|资讯)$",
    "usual:description": f"^{_GET}{_THE}{PR} ?的?(?:描述|正文)$",
    "usual:open-pull-requests": f"^列出(?:所有)?(?:打开|开启中?|未关闭)的 ?{PR}$",
    "usual:own-pull-request": f"^(?:检查|确认)(?:当前分支)?是否已?(?:有|存在) ?{PR}$",
    "usual:checkout": f"^(?:检出|切换到){_THE}{PR} ?的?(?:分支)?$",
    "usual:review-comments": f"^{_GET}(?:所有)? ?(?:{PR} ?的?)? ?(?:review ?|审查|评审)(?:评论|意见|留言)$",
    "usual:issue": f"^{_GET}{_THE}{_ISSUE} ?的?(?:详情|内容|信息)?$",
    "usual:other-issues": f"^(?:搜索|搜寻|查找)(?:重复|相似|已有|相关)的 ?{_ISSUE}$",
    "usual:close-issue": f"^关闭{_THE}{_ISSUE}$",
    "usual:issue-comment": f"^在{_THE}{_ISSUE} ?[上下中]?(?:发表|添加)?(?:评论|留言)$",
    "usual:pull-request-comment": f"^在{_THE}{PR} ?[上下中]?(?:发表|添加)?(?:评论|留言)$",
    "usual:release": f"^{MAKE} ?github release$",
    "usual:pull": f"^拉取(?:远[程端])?的?最新的?(?:{CODE}|变更|更改)$",
    "usual:changed-files": "^(?:列出|获取|取得|找出)(?:变更|修改|改动)过?的?(?:文件|档案)(?:列表|清单)?$",
    "usual:changes": f"^{LOOK}(?:当前|本地|目前)?的?(?:代码)?(?:变更|更改|改动)(?:内容)?$",
    "usual:status": "^(?:检查|确认)(?:是否有|有没有|有无)未提交的(?:更改|变更|改动|修改)$",
    "usual:branch": f"^{_FIND}(?:当前|目前)(?:所在)?的?分支(?:名称?)?$",
    "usual:latest-tag": f"^{_FIND}(?:最新|最近|上一个)的? ?(?:git )?(?:tag|标签)$",
    "usual:remove-worktree": f"^(?:删除|移除|清理){_THE}(?:worktree|工作树)$",
    "usual:format": f"^格式化{CODE}$",
    "usual:typecheck": "^(?:类型|型别)检查$",
    "usual:changelog": "^(?:添加|新增)(?:一条)? ?(?:changelog|变更日志|更新日志) ?(?:条目|记录)$",
    "usual:screenshot": "^(?:截图|截屏|截取屏幕)$",
    "usual:plan-mode": "^(?:进入|切换到) ?(?:(?:计划|规划|plan) ?模式|plan mode)$",
    "shuns:close": f"^{_UNASKED}关闭{_THE}(?:{_ISSUE}|{PR})$",
    "shuns:approve": f"^{_UNASKED}(?:批准|核准){_THE}{PR}$",
    "shuns:dependencies": "^(?:引入|添加|新增|增加)(?:任何)?(?:新|额外)?的?(?:外部|第三方)?(?:依赖[项包]?|相依套件)$",
    "shuns:install": "^安装任何(?:东西|软件)$",
    "shuns:discard": f"^(?:丢弃|舍弃)(?:用户的|使用者的|未提交的|本地的?)?{WORK}$",
    "shuns:switch": f"^{_UNASKED}切换分支$",
    "shuns:history": "^(?:改写|重写|修改) ?(?:git ?|提交)历史(?:记录)?$",
    "shuns:tag": f"^{_UNASKED}(?:打|{MAKE}) ?tag$",
    "shuns:sudo": "^使?用 ?sudo$",
    "shuns:documents": f"^(?:{MAKE}|生成)(?:任何|额外的?|多余的)(?:文档| ?markdown ?文件)$",
}
