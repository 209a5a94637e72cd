"""JUnit XML, as the Jenkins schema defines it: a suite for each load of a skill, and a case for each rule."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from judges.findings import Finding
from reports.explanation import evidence_lines, file_lines, full_name, one_line, rulings
from reports.models import DirectiveEntry, Report
from reports.rates import Use, column_of, summarize

_NAME_LENGTH = 200
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


def render(report: Report) -> str:
    root = Element("testsuites", name="adhere")
    root.extend(_suite(use) for use in summarize(report).uses)
    root.extend(_run_suites(report))
    for suite in root:
        _count(suite)
        suite.set("skipped", str(len(suite.findall("testcase/skipped"))))
    _count(root)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{_NOT_IN_XML.sub("", tostring(root, encoding="unicode"))}\n'


def _count(element: Element) -> None:
    for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
        element.set(attribute, str(sum(1 for _ in element.iter(tag))))


def _add(parent: Element, tag: str, /, **attributes: str) -> Element:
    return SubElement(parent, tag, {name: one_line(value) for name, value in attributes.items()})


def _suite(use: Use) -> Element:
    session, activation = use.session, use.activation
    suite = Element("testsuite", name=one_line(f"{use.skill.name} in {session.id} from step {activation.load_step}"))
    if use.time:
        suite.set("timestamp", one_line(use.time[:19]))
    properties = _add(suite, "properties")
    facts = {"session": session.id, "harness": session.harness, "agent": activation.agent, "model": use.model}
    for name, value in facts.items():
        if value:
            _add(properties, "property", name=name, value=value)
    for directive, finding in rulings(use):
        # The name holds no line number, so that a case keeps its history when other lines change.
        name = f"{directive.text[:_NAME_LENGTH]} [{directive.id}]"
        _add_outcome(_add(suite, "testcase", classname=use.skill.name, name=name), use, directive, finding)
    if session.warnings:
        _add(suite, "system-err").text = "\n".join(map(one_line, session.warnings))
    return suite


def _add_outcome(case: Element, use: Use, directive: DirectiveEntry, finding: Finding) -> None:
    column = column_of(finding)
    if column == "failed":
        lines = [
            f"{full_name(use.skill)}, line {file_lines(use.skill, directive)[0]}: {directive.text}",
            finding.reason,
            *evidence_lines(finding),
            ", ".join([f"Decided by {finding.judge or finding.method}", *finding.badges]),
        ]
        failure = _add(case, "failure", type=directive.kind.value, message=finding.reason)
        failure.text = "\n".join(one_line(line) for line in lines if line)
    elif finding.review and finding.set_aside:
        _add(case, "skipped", message=f"{finding.verdict}, {finding.review.status}. {finding.review.note}")
    elif column == "prompted":
        _add(case, "skipped", message=f"Done only when prompted. {finding.reason}")
    elif column != "passed":
        cause = f" ({finding.cause})" if finding.cause else ""
        _add(case, "skipped", message=f"{finding.verdict}{cause}. {finding.reason}")


def _run_suites(report: Report) -> list[Element]:
    """The gates, and the files that could not be audited."""
    gates, files = Element("testsuite", name="gates"), Element("testsuite", name="unreadable files")
    for result in report.gates:
        case = _add(gates, "testcase", classname="gates", name=result.gate)
        if result.status != "passed":
            _add(case, "failure", type=result.status, message=result.reason)
    for problem in report.problems:
        _add(_add(files, "testcase", classname="unreadable files", name=problem.path), "error", message=problem.cause)
    return [suite for suite in (gates, files) if len(suite)]
