"""Puts the template, styles, scripts and data together, under a policy that lets nothing else run or load."""

from __future__ import annotations

import base64
import gzip
import hashlib
import json
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import Environment, StrictUndefined

from reports.html.payload import payload
from reports.html.steps import DETAILS
from reports.models import Report

STYLES = ("base", "sidebar", "layout", "document", "timeline", "charts", "narrow")
# They share one scope, and `main` starts the page.
SCRIPTS = (
    *("dom", "data", "route", "marks", "markdown", "widgets", "document", "finding", "timeline"),
    *("session", "charts", "skill", "overview", "sidebar", "keys", "main"),
)

COMPRESS_FROM = 2_000_000
# Mail servers stop at 25 MB, after encoding has added a third.
LARGEST_DATA = 17_000_000


class _Embedded(NamedTuple):
    encoding: str
    text: str


def render(report: Report) -> str:
    style = "\n".join(_source(f"styles/{name}.css") for name in STYLES)
    script = "\n".join(_source(f"scripts/{name}.js") for name in SCRIPTS)
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(_source("page.html.j2"))
    return template.render(report=report, policy=policy, style=style, script=script, data=_data(report)) + "\n"


def _data(report: Report) -> _Embedded:
    """The report with as much of its timelines as fits. Findings and their quotes are never left out."""
    for detail in DETAILS:
        embedded = _embed(payload(report, detail))
        if len(embedded.text) <= LARGEST_DATA:
            break
    return embedded


def _embed(data: dict[str, Any]) -> _Embedded:
    encoded = json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    if len(encoded) < COMPRESS_FROM:
        # With no "<" in it, no text can end the script element.
        return _Embedded("json", encoded.decode().replace("<", "\\u003c"))
    return _Embedded("gzip", base64.b64encode(gzip.compress(encoded, compresslevel=5, mtime=0)).decode())


def _source(name: str) -> str:
    return files("reports.html").joinpath(name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
