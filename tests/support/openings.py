"""The least that makes a transcript of each harness: its header and one prompt."""

TIME = "2026-01-05T10:00:00.000Z"


def codex(payload):
    return {"type": "response_item", "payload": payload}


def pi(message):
    return {"type": "message", "id": message["role"], "message": message}


def opencode(*parts):
    asked = {"info": {"id": "m1", "role": "user"}, "parts": [{"type": "text", "text": "Go."}]}
    answered = {"info": {"id": "m2", "role": "assistant"}, "parts": parts}
    return {"info": {"id": "ses_1", "directory": "/shop"}, "messages": [asked, answered]}


CODEX = [
    {"type": "session_meta", "payload": {"id": "t1", "cwd": "/shop"}},
    codex({"type": "message", "role": "user", "content": [{"type": "input_text", "text": "Go."}]}),
]
GEMINI = [
    {"sessionId": "s1", "projectHash": "p", "startTime": TIME, "kind": "main"},
    {"id": "m1", "type": "user", "content": "Go."},
]
COPILOT = [
    {"type": "session.start", "id": "e1", "data": {"sessionId": "s1", "producer": "copilot-agent"}},
    {"type": "user.message", "id": "e2", "data": {"content": "Go."}},
]
PI = [
    {"type": "session", "version": 3, "id": "s1", "timestamp": TIME, "cwd": "/shop"},
    pi({"role": "user", "content": "Go."}),
]
