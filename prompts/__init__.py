"""All that is said to a model: the template files, and in `answers` the shape of its replies."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment

VERSION = "v1"
"""The folder of templates in use. It is part of every cached answer's key."""
FOLDER = Path(__file__).parent / VERSION


def render(name: str, /, **values: object) -> str:
    return _environment().get_template(f"{name}.j2").render(values).strip()


@functools.cache
def source() -> str:
    """Every template as written, so that a cached answer cannot outlive an edit to one."""
    return VERSION + "".join(path.read_text("utf-8") for path in sorted(FOLDER.glob("*.j2")))


@functools.cache
def _environment() -> Environment:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    return Environment(
        loader=FileSystemLoader(FOLDER),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
