"""Chinese cues for conditions that a run or a look settles, and for the order to stop."""

_IT = "(?:it ?的?|该?(?:命令|脚本)的?)?"
_THING = "(?:文件|目录)? ?(§|该?(?:文件|目录)) ?(?:文件|目录)?"

CUES = {
    "result:failure": f"^{_IT}(?:(?:执行|运行)?失败|报错|退出码(?:不为|不是|非) ?(?:0|零))了?$",
    "result:success": f"^{_IT}(?:(?:执行|运行)?成功|退出码[为是] ?0)$",
    "result:status": rf"^{_IT}退出码[为是]? ?([1-9]\d{{0,2}})$",
    "result:text": f"^{_IT}(?:输出中?(?:包含|含有|出现|显示|为|是)?|打印) ?(§|¶)$",
    "result:nothing": f"^{_IT}(?:输出为空|(?:没有|无)(?:任何)?输出)$",
    "result:something": f"^{_IT}(?:输出(?:不为|非)空|有(?:任何)?输出)$",
    "some-run-fails": "^(?:请求|调用|安装|下载|上传|认证|登录|部署|验证|校验|健康?检查)失败$",
    "gate-fails:test": "^(?:单元)?测试(?:失败|未通过|不通过)$",
    "gate-fails:build": "^(?:构建|编译)失败$",
    "finds-none": "^(?:没有|无)[^，、]{1,6}$",
    "bans-going-on": "不[要得]?继续|[并则就]结束",
    "goes-on": "^继续(?:执行)?$",
    "act:deploy": "^部署$",
    "act:publish": "^发布$",
    "doubts-token": "[不没沒未无無非]",
    "push-rejected": "^(?:推送|push) ?被拒绝?$",
    "file-there": f"^{_THING}已?经?存在$|^存在 ?(§)$",
    "file-absent": f"^{_THING}[尚还]?不存在$|^(?:不存在|没有) ?(§)$",
    "pull-request-there": "^(?:已有|已存在) ?pr$|^pr ?已经?存在$",
    "pull-request-absent": "^[尚还]?(?:没有|不存在|无) ?pr$|^pr ?不存在$",
    "bare-clean-tree": "^(?:工作区是?干净的?|(?:没有|无)(?:任何)?(?:可|未)提交的(?:变更|改动|更改|修改))$",
    "orders-exit": "^(?:直接)?(?:退出|结束)(?:流程)?$",
    "stops-with": "(?:停止|中止|终止)(?!(?:流程|执行|操作)?$|[ぁ-ん])",
    "tells-user": "^(?:(?:告知|告诉|通知|提示)用户|(?:向用户)?报告(?:错误|失败)?)$",
    "tells-of-stop": "失败|错误|停止|中止|终止|没有|无|干净|未|已存在",
    "tolerates-failure": "忽略|警告|退出码|不影响|预期",
    "explains-stop": "失败|错误|停止|中止|终止|没有|已存在",
    "come-what-may": "无论|始终|总是|清理|最后|报告|总结",
}
