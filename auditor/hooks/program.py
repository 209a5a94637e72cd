"""How a shell can start this copy of adhere."""

from __future__ import annotations

import os
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

NAME = "adhere"


def invocation() -> str:
    """The bare name where PATH has it, and otherwise the full command."""
    found = shutil.which(NAME)
    return NAME if found and os.path.isabs(found) else full_invocation()


def full_invocation() -> str:
    """A command that does not depend on PATH."""
    for script in (Path(sys.argv[0]), *(Path(sysconfig.get_path("scripts"), NAME + end) for end in ("", ".exe"))):
        if script.stem == NAME and script.is_file():
            # Hooks run in bash on Windows too.
            return shlex.quote(Path(os.path.abspath(script)).as_posix())
    # -P keeps a project's own `auditor` package from standing in for ours.
    return shlex.join([Path(sys.executable).as_posix(), "-P", "-m", "auditor"])
