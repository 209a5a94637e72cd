"""Chinese cues for what an agent says of its own steps."""

_GREEN = "(?:已经?|全部|都|均|也){1,3}通过"

CUES = {
    "sets-about": "^(?:好的?，)?(?:现在|接下来|首先|先)?，?(?:让我|我来|我将|我先|现在)(?:来|先)?([^。！]+)",
    "has-done": "(?:^|，|我)已经?(?:成功)?([^。！]+)",
    "reports-green:test": f"(?:测试{_GREEN}|(?:所有|全部)测试通过)了?[。！]?$",
    "afterwards": "然后.*|再.*",
    "not-its-word": "如果|若|不|没|未|无需|之前|此前|上次|可以|可能|应该|确保|需要|等到|直到|你|您|跳过|失败|吗|？",
    "takes-back": "不|没|未|无需|无法|跳过|略过|改用",
    "thinks-again": "其实|等等|等一下|不过|不需要|算了",
    "shows-checks": "通过|成功",
    "verb:run": "^(?:运行|执行|调用)",
    "verb:read": "^(?:读取|阅读|加载)",
    "verb:write": "^(?:保存|储存|写入|创建|更新)",
}
# These are looked up as plain words, and so spell out both scripts.
WORDS = {"word-of:test": "测试|測試", "word-of:commit": "提交", "word-of:push": "推送"}
