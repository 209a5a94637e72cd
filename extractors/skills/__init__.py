"""Recovers the texts that bound an agent, and the steps that each one binds. See docs/skills.md."""

import importlib
from typing import TYPE_CHECKING

from extractors.skills.model import Activation, FailedLoad, Reference

if TYPE_CHECKING:
    from extractors.skills.bodies import read_skill_file, version_of
    from extractors.skills.documents import agent_activations, file_activation, instruction_activations
    from extractors.skills.recovery import failed_loads, recover
    from extractors.skills.side_files import references
else:
    # Imported on first use: an audit that the cache answers needs only the model.
    _HOMES = {
        **dict.fromkeys(("read_skill_file", "version_of"), "bodies"),
        **dict.fromkeys(("agent_activations", "file_activation", "instruction_activations"), "documents"),
        **dict.fromkeys(("failed_loads", "recover"), "recovery"),
        "references": "side_files",
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
        return value


__all__ = [
    "Activation",
    "FailedLoad",
    "Reference",
    "agent_activations",
    "failed_loads",
    "file_activation",
    "instruction_activations",
    "read_skill_file",
    "recover",
    "references",
    "version_of",
]
