import base64
import hashlib
import html
import json
import re
from importlib.resources import files

from reports.html import page, render
from tests.support.rendering import hostile, many_sessions, one_session


def embedded(text):
    return json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', text, re.DOTALL)[1])


def test_the_policy_allows_only_the_page_s_own_script_and_style():
    text = render(hostile(one_session()))

    policy = html.unescape(re.search(r'Content-Security-Policy" content="(.*?)"', text)[1])
    assert policy.startswith("default-src 'none';")
    assert "unsafe" not in policy
    for directive, pattern in (("script", '<script type="module">(.*?)</script>'), ("style", "<style>(.*?)</style>")):
        digest = hashlib.sha256(re.search(pattern, text, re.DOTALL)[1].encode()).digest()
        assert f"{directive}-src 'sha256-{base64.b64encode(digest).decode()}';" in policy
    assert text.count("<script") == 2


def test_every_script_and_style_is_used():
    for folder, names in (("scripts", page.SCRIPTS), ("styles", page.STYLES)):
        assert {file.name.partition(".")[0] for file in (files("reports.html") / folder).iterdir()} == set(names)


def test_many_sessions_embed_the_evidence_and_its_neighbours():
    sessions = embedded(render(many_sessions(51)))["sessions"]

    assert [step["step"] for step in sessions[1]["timeline"]] == [1, 2, 3, 4, 5, 6]


def test_timelines_shrink_until_the_page_fits_and_quotes_stay(monkeypatch):
    monkeypatch.setattr(page, "LARGEST_DATA", 1000)

    text = render(one_session())

    assert [step["step"] for step in embedded(text)["sessions"][0]["timeline"]] == [2, 3, 6, 7]
    assert "case 1 ok" not in text
    assert "git push origin main" in text


def test_half_a_surrogate_pair_does_not_stop_the_page():
    report = one_session()
    report.sessions[0].timeline[0].text = "cut \ud83d"

    assert embedded(render(report).encode().decode())["sessions"][0]["timeline"][0]["text"] == "cut ?"
