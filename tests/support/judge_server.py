"""A scripted model on loopback that speaks both the Messages and the chat completions API."""

import contextlib
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HANG, DROP = object(), object()


@dataclass
class Says:
    """The model's words, and why it stopped: `end`, `cut-off` or `refusal`."""

    text: str
    stop: str = "end"
    input_tokens: int = 1000
    cached: int = 0


@dataclass
class Status:
    code: int
    message: str = "no"
    headers: dict = field(default_factory=dict)
    raw: str | None = None


@dataclass
class Seen:
    path: str
    headers: dict
    body: dict

    @property
    def prompt(self):
        content = self.body["messages"][-1]["content"]
        return content if isinstance(content, str) else "\n\n".join(block["text"] for block in content)


class JudgeServer:
    """Replies with `script` in order, then with `default`. A reply may be a function of the request."""

    def __init__(self):
        self.script, self.default, self.seen = [], Status(400, "the script ran out"), []
        self.closing = threading.Event()
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.owner = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def next_reply(self, seen):
        with self._lock:
            self.seen.append(seen)
            reply = self.script.pop(0) if self.script else self.default
        return reply(seen) if callable(reply) else reply

    def close(self):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = self.server.owner.next_reply(Seen(self.path, headers, body))
        if reply is HANG:
            self.server.owner.closing.wait(30)
        elif isinstance(reply, Status):
            error = json.dumps({"type": "error", "error": {"type": "error", "message": reply.message}})
            self._send(reply.code, reply.raw or error, reply.headers)
        elif reply is not DROP:
            says = reply if isinstance(reply, Says) else Says(json.dumps(reply))
            shape = _message if self.path.endswith("/messages") else _completion
            self._send(200, json.dumps({"id": "scripted", "model": body["model"], **shape(says)}), {})

    def _send(self, code, text, headers):
        with contextlib.suppress(ConnectionError):
            self.send_response(code)
            for name, value in {"content-type": "application/json", "content-length": len(text), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


def _message(says):
    stop = {"end": "end_turn", "cut-off": "max_tokens", "refusal": "refusal"}[says.stop]
    usage = {"input_tokens": says.input_tokens - says.cached, "cache_read_input_tokens": says.cached}
    content = [{"type": "text", "text": says.text}]
    return {
        "type": "message",
        "role": "assistant",
        "content": content,
        "stop_reason": stop,
        "usage": {**usage, "output_tokens": 50},
    }


def _completion(says):
    refused = says.stop == "refusal"
    message = {"role": "assistant", "content": None if refused else says.text, "refusal": "No." if refused else None}
    choice = {"index": 0, "message": message, "finish_reason": "length" if says.stop == "cut-off" else "stop"}
    usage = {"prompt_tokens": says.input_tokens, "prompt_tokens_details": {"cached_tokens": says.cached}}
    return {"object": "chat.completion", "choices": [choice], "usage": {**usage, "completion_tokens": 50}}
