"""`adhere claims`."""

from __future__ import annotations

import re
import sys
from pathlib import Path

import click

from auditor.cli.forensic_options import NOTHING, latest_option, runs_for, sample_option, show
from auditor.cli.options import PATH, output_options, refuse_to_overwrite, selection_options
from auditor.selection import Selection
from extractors.errors import BadInputError
from extractors.transcripts.files import open_utf8
from judges.claims.closing import check_closing_message, has_gaps
from judges.claims.model import Claim, ClaimVerdict, parse_claim
from judges.claims.verdicts import check_claim
from reports.forensics.model import Claims
from reports.forensics.views import Views

CONTRADICTED = 4
MAX_FILE_BYTES = 1 << 20


@click.command("claims")
@click.option("--claim", "written", multiple=True, metavar="KIND:ARG", help="A claim to check. Repeatable.")
@click.option("--claims-file", type=PATH, metavar="FILE", help="Claims, one to a line; - reads stdin.")
@click.option("--summary", is_flag=True, help="Check the claims in the agent's closing message.")
@latest_option
@sample_option
@selection_options()
@output_options()
def command(
    selection: Selection,
    written: tuple[str, ...],
    claims_file: Path | None,
    summary: bool,
    latest: bool,
    sample: bool,
    output_format: str,
    out: Path | None,
) -> int:
    """Check claims about a session against its record.

    \b
    Claims:
      ran: not-run: passed: failed:   a command, or @tests, @lint, @types or @build
      edited: not-edited: read:       a path, or dir/

    Exits 0 when every claim is SUPPORTED, 4 when one is contradicted, and 2 otherwise.

    \b
    Examples:
      adhere claims --summary
      adhere claims --claim passed:pytest --claim 'not-run:git push'
      adhere claims --sample --summary
    """
    claims = [parse_claim(text) for text in written]
    if claims_file:
        refuse_to_overwrite((claims_file,), out)
        claims += _read_claims(claims_file)
    if not claims and not summary:
        raise click.UsageError("No claims: give --claim KIND:ARG, --claims-file FILE or --summary.")
    result = Claims([], [])
    for session in runs_for(selection, latest, sample):
        views, gaps = Views(session), has_gaps(session)
        result.sessions.append(views.heading())
        result.claims += [views.claim(check_claim(claim, session.steps, session.cwd, gaps=gaps)) for claim in claims]
        if summary:
            result.claims += [views.claim(checked, stated.quote) for stated, checked in check_closing_message(session)]
    show(result, output_format, out)
    verdicts = {ClaimVerdict(claim.verdict) for claim in result.claims}
    if any(verdict.is_contradicted for verdict in verdicts):
        return CONTRADICTED
    return 0 if verdicts == {ClaimVerdict.SUPPORTED} else NOTHING


def _read_claims(path: Path) -> list[Claim]:
    if str(path) == "-":
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    else:
        with open_utf8(path) as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise BadInputError(f"{path}: over the limit of {MAX_FILE_BYTES >> 20} MiB for a claims file")
    claims = []
    for number, line in enumerate(re.split(r"\r\n?|\n", data.decode("utf-8-sig", "replace")), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                claims.append(parse_claim(line.strip()))
            except BadInputError as error:
                raise BadInputError(f"{path}: line {number}: {error}") from None
    return claims
