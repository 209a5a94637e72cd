"""Recovers the texts that bound an agent, and the steps that each one binds. See docs/skills.md."""

from extractors.skills.bodies import read_skill_file, version_of
from extractors.skills.documents import agent_activations, file_activation, instruction_activations
from extractors.skills.model import Activation, FailedLoad, Reference
from extractors.skills.recovery import failed_loads, recover
from extractors.skills.side_files import references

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
