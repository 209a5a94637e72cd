from collections import Counter

import pytest

from extractors.redaction import count_redactions, excerpt, printable, redact

TAIL = "a1B2" * 9


@pytest.mark.parametrize(
    ("template", "secret", "label"),
    [
        ("id {}", "AKIA" + "A1" * 8, "aws"),
        ("GH_TOKEN={}", "ghp_" + TAIL, "github"),
        ("use {}.", "sk-ant-" + TAIL, "anthropic"),
        ("use {}", "sk-proj-" + TAIL, "openai"),
        ("use {}", "xoxb-" + TAIL, "slack"),
        ("use {}", "sk_live_" + TAIL, "stripe"),
        ("use {}", "AIza" + TAIL, "google"),
        ("use {}", "npm_" + TAIL, "npm"),
        ("use {}", f"eyJ{TAIL}.eyJ{TAIL}.{TAIL}", "jwt"),
        ("-H 'Authorization: Bearer {}'", TAIL, "bearer"),
        ("Authorization: Basic {}", "dXNlcjpwdw==", "basic-auth"),
        ("curl -u me:{} localhost", "hunter2", "basic-auth"),
        ("postgres://me:{}@db/shop", "p@ss", "url-credentials"),
        ("login --password {} --yes", "swordfish", "password-flag"),
        ("login --password={}", "swordfish", "secret-assignment"),
        ('{{"password": "{}"}}', "correct horse", "secret-assignment"),
        ('{{\\"apiKey\\": \\"{}\\"}}', TAIL, "secret-assignment"),
        ("db:\n  password: {}\n", "swordfish", "secret-assignment"),
        ("AWS_SECRET_ACCESS_KEY={} aws s3 ls", "/Jalr/K7MDENG+" + TAIL, "secret-assignment"),
        ("DB_PASSWORD='{}'", "#x!9-long", "secret-assignment"),
    ],
)
def test_redacts_once(template, secret, label):
    counts = Counter()
    redacted = redact(template.format(secret), counts)
    assert redacted == template.format(f"[REDACTED:{label}]")
    assert counts == count_redactions(redacted) == {label: 1}
    assert redact(redacted) == redacted


@pytest.mark.parametrize(
    "text",
    [
        "token = get_token_from(request)",
        "password = settings.password",
        "def login(password: str, token: Token | None):",
        "max_tokens=40960000",
        'API_KEY="$API_KEY" TOKEN=${{ secrets.TOKEN }} --password <password>',
        "Secrets: never commit them. Password: required for login.",
        "GOOGLE_APPLICATION_CREDENTIALS=/home/dev/key1.json",
        "task-runner-configuration-for-2026 at http://localhost:3000/@me",
        "Use Bearer authentication.",
    ],
)
def test_leaves_code_and_prose(text):
    assert redact(text) == text


@pytest.mark.parametrize("end", ["\n-----END RSA PRIVATE KEY-----", ""])
def test_a_private_key_goes_and_its_lines_stay(end):
    text = f"before\n-----BEGIN RSA PRIVATE KEY-----\n{TAIL}\n{TAIL}{end}\nafter"
    assert redact(text).split() == ["before", "[REDACTED:private-key]", "after"]
    assert redact(text).count("\n") == text.count("\n")


@pytest.mark.parametrize("secret", [f"ghp_{TAIL}", f"https://me:{TAIL * 3}@db", f"-----BEGIN PRIVATE KEY-----\n{TAIL}"])
def test_no_cut_shows_part_of_a_secret(secret):
    for limit in range(1, 80):
        shown = excerpt(f"some   words {secret} " + "more " * 2000, limit)
        assert "a1" not in shown
        assert len(shown) <= limit


def test_an_excerpt_is_one_line():
    assert excerpt(" a\n\tb ") == "a b"
    assert excerpt("abcdefgh", 5) == "abcd…"


def test_printable_removes_escapes_and_bidi_controls():
    assert printable("\x1b[31mred\x1b[0m\x07\u202e\ud83d\r\n\t日本") == "red\n\t日本"
