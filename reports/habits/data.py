"""Shell habits as plain data for JSON. Every recorded text is redacted here."""

from __future__ import annotations

from typing import Any

from extractors.redaction import redact
from judges.habits.catalog import SHAPES
from judges.habits.expectations import Change, Comparison, Mark
from judges.habits.model import Counts, SessionCalls, ShellCall
from judges.habits.probe import Probe
from reports.habits.model import Measurement, Replayed, Window, movement, sample, segments_of

SCHEMA = 1

Data = dict[str, Any]


def calls_data(measurement: Measurement) -> Data:
    calls = [_call(session, call) for session in measurement.sessions for call in session.calls]
    return {"schema": SCHEMA, "calls": calls, "problems": measurement.problems}


def measurement_data(measurement: Measurement, samples: int) -> Data:
    baseline = measurement.baseline
    return {
        "schema": SCHEMA,
        "version": measurement.version,
        "window": window_data(measurement.window),
        "total": {**counts_data(measurement.total), "parts": _parts(measurement.total)},
        "models": [
            {"model": redact(speaker.model), "subagent": speaker.subagent, **counts_data(counts)}
            for speaker, counts in measurement.speakers.items()
        ],
        "sessions": [_session(session) for session in measurement.sessions],
        "expectations": measurement.expectations_file,
        "baseline": baseline
        and {
            "path": baseline.path,
            "date": baseline.date,
            "note": redact(baseline.note),
            "notes": measurement.caveats(),
        },
        "comparison": [_comparison(comparison) for comparison in measurement.comparisons],
        "reruns": [
            {
                "session": rerun.session,
                "command": redact(rerun.command),
                "first_step": rerun.first_step,
                "first_cut": redact(rerun.first_cut),
                "step": rerun.step,
                "cut": rerun.cut and redact(rerun.cut),
            }
            for rerun in measurement.reruns
        ],
        "samples": {shape: [*map(_cited, calls)] for shape, calls in measurement.samples(samples).items()},
        "denied": [{**_cited(call), "denied_by": call.denied_by, "result": call.result} for call in measurement.denied],
        "problems": measurement.problems,
    }


def counts_data(counts: Counts) -> Data:
    return {
        "calls": counts.calls,
        "unmeasured": dict(counts.unmeasured),
        "counts": {shape: counts.shapes[shape] for shape in SHAPES},
        "rates": {shape: _share(counts.shapes[shape], counts.calls) for shape in SHAPES},
    }


def window_data(window: Window) -> Data:
    return window._asdict()


def replay_data(replayed: Replayed, samples: int) -> Data:
    return {
        "schema": SCHEMA,
        "window": window_data(replayed.window),
        "settings": replayed.settings,
        "calls": replayed.calls,
        "prompts": replayed.prompts,
        "refused": replayed.refused,
        "unmeasured": replayed.unmeasured,
        "share": _share(replayed.prompts, replayed.calls),
        "sessions": [
            {
                "id": each.id,
                "project": redact(each.project),
                "mode": each.mode,
                "calls": each.calls,
                "prompts": each.prompts,
            }
            for each in replayed.sessions
        ],
        "reasons": [
            {
                "reason": redact(reason),
                "prompts": prompts,
                "calls": len(stops),
                "samples": [_cited(call) for call, _ in sample(stops, samples, lambda pair: pair[0].command)],
            }
            for (reason, prompts), stops in replayed.reasons().items()
        ],
        "problems": replayed.problems,
    }


def probes_data(probes: list[Probe]) -> Data:
    rows = [
        {
            "command": probe.command,
            "tests": probe.tests,
            "prompts": probe.prompts,
            "replayed": probe.replayed and redact(probe.replayed.reason),
        }
        for probe in probes
    ]
    return {"schema": SCHEMA, "probes": rows}


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 6) if whole else None


def _cited(call: ShellCall) -> Data:
    return {"id": redact(call.id), "session": call.session, "step": call.step, "command": redact(call.command)}


def _call(session: SessionCalls, call: ShellCall) -> Data:
    return {
        **_cited(call),
        "shapes": sorted(call.shapes),
        "unmeasured": call.unmeasured,
        "harness": session.harness,
        "project": redact(session.project),
        "model": redact(call.model),
        "subagent": call.subagent,
        "time": call.time,
        "outcome": call.outcome,
        "error": call.outcome in ("error", "denied"),
        "denied_by": call.denied_by,
        "result": call.result,
    }


def _parts(counts: Counts) -> Data:
    parts: dict[str, dict[str, int]] = {}
    for (shape, part), hits in sorted(counts.parts.items()):
        parts.setdefault(shape, {})[part] = hits
    return parts


def _session(session: SessionCalls) -> Data:
    def brief(counts: Counts) -> Data:
        return {"calls": counts.calls, "unmeasured": dict(counts.unmeasured), "counts": dict(counts.shapes)}

    return {
        "id": session.id,
        "harness": session.harness,
        "project": redact(session.project),
        "path": redact(session.path),
        **brief(Counts.of(session.calls)),
        "compactions": session.compactions,
        "segments": [brief(counts) for counts in segments_of(session)],
    }


def _comparison(comparison: Comparison) -> Data:
    return {
        "model": redact(comparison.speaker.model),
        "subagent": comparison.speaker.subagent,
        "calls": comparison.calls,
        "calls_before": comparison.calls_before,
        "met": comparison.marked(Mark.OK),
        "judged": comparison.marked(Mark.OK, Mark.MISS),
        "shapes": {change.shape: _change(comparison, change) for change in comparison.changes},
    }


def _change(comparison: Comparison, change: Change) -> Data:
    moved = movement(comparison, change)
    return {
        "count": change.hits,
        "count_before": change.hits_before,
        "points": moved and round(moved[0], 2),
        "interval": moved and [round(moved[1], 2), round(moved[2], 2)],
        "expected": change.expected,
        "mark": change.mark,
    }
