"""What the arrangement of blocks says: which belong together, and which govern others."""

from __future__ import annotations

from itertools import pairwise

from extractors.directives.cues import CODE, QUOTE, Cue, has, pattern
from extractors.directives.cues.english import FRONTED
from extractors.directives.fences import is_commands, names_a_program
from extractors.directives.grammar import Force, is_foreign, opening_condition, read
from extractors.directives.outline import Node, Shape
from extractors.directives.prose import (
    ARROWS,
    BAD_MARKS,
    Span,
    ends_with_colon,
    is_bold,
    labelled,
    plain,
    sentences,
    tidy,
    title_of,
)
from extractors.directives.scope import (
    Place,
    Scope,
    is_case,
    names_a_task,
    step_number,
)

ATTACHABLE = (Shape.FENCE, Shape.LIST, Shape.TABLE, Shape.QUOTE)


def opening_text(node: Node) -> str:
    """The opening paragraph of an item."""
    while node.children:
        node = node.children[0]
    return node.text if node.shape is Shape.PARAGRAPH else ""


def specifies(lead_in: Span, body: Node, scope: Scope) -> bool:
    """Whether a list without verbs says what to produce, or what a step must cover."""
    if scope.silent or scope.catalogued:
        return False
    if opening_condition(lead_in) and scope.procedural:
        return True
    names_part = bool(scope.position) and is_bold(lead_in.text)
    return body.shape is Shape.LIST and (scope.place is Place.FORMAT or names_part)


def only_a_topic(title: str, force: Force, outer: Scope) -> bool:
    """A title such as "4. Caching" outside any procedure may number a chapter as well as a step."""
    return title[:1].isdecimal() and force < Force.LIKELY and not outer.procedural


def run_of(nodes: list[Node], shape: Shape, start: int = 0) -> list[Node]:
    end = start
    while end < len(nodes) and nodes[end].shape is shape:
        end += 1
    return nodes[start:end]


def followers_of(paragraph: Node, nodes: list[Node], index: int, *, in_item: bool) -> list[Node]:
    """The blocks that a paragraph leads into."""
    if index < len(nodes) and nodes[index].shape is Shape.PARAGRAPH and ends_with_colon(paragraph.text):
        wording = plain(nodes[index].text) in (CODE, QUOTE)
        return [nodes[index]] if wording or (is_bold(nodes[index].text) and "?" in nodes[index].text) else []
    if index == len(nodes) or nodes[index].shape not in ATTACHABLE:
        return []
    if nodes[index].shape is Shape.FENCE:
        return run_of(nodes, Shape.FENCE, index)
    text = paragraph.text
    unfinished = nodes[index].first == paragraph.last + 1 and not text.rstrip("*").endswith((".", "。"))
    leads = in_item or unfinished or ends_with_colon(text) or is_bold(text) or has(Cue.POINTS_AHEAD, plain(text)[-80:])
    return [nodes[index]] if leads else []


def after_label(node: Node, before: Scope, inner: Scope, had_followers: bool) -> Scope:
    """A bold label works as a small heading: its condition holds until the next label."""
    if is_bold(node.text) and not (had_followers and inner.silent):
        return inner._replace(negative=False, demanded=False, place=before.place if had_followers else inner.place)
    parts = labelled(Span.of(node.text))
    return before.given(title_of(parts[0].text)) if parts and is_case(parts[0]) else before


def gated(nodes: list[Node], scope: Scope) -> Scope:
    """A sentence such as "Skip this step if..." governs its whole section, wherever in it it stands."""
    for node in nodes:
        if node.shape in (Shape.PARAGRAPH, Shape.QUOTE) and has(Cue.GATE, plain(text := opening_text(node))):
            scope = scope.given(*(tidy(part.text) for part in sentences(Span.of(text)) if has(Cue.GATE, part.plain)))
    return scope


def case_of_step(opening: Node) -> str | None:
    """The "(only when ...)" after an item's bold title, which governs the rest of the item."""
    match = pattern(r"(?s)\*\*[^*]{1,120}\*\* \(((?i:only )?(?:if|when) [^()]{1,200})\)[.:]?$").match(opening.text)
    return match[1] if match else None


def task_sections(nodes: list[Node], scope: Scope) -> set[int]:
    """Unnumbered siblings that each name a job: a session needs only some of them."""
    if scope.position:
        return set()
    sections = [node for node in nodes if node.shape is Shape.SECTION and node.number]
    restarts = {id(node) for node in sections if _is_a_procedure(node)}
    tasks = {id(node) for node in sections if names_a_task(node.text, node.number or 0, scope)}
    if scope.headings and plain(scope.headings[-1]).endswith("workflows"):
        tasks = {id(node) for node in sections if not step_number(node.text)[0]}
    return (tasks if len(tasks) > 1 else set()) | (restarts if len(restarts) > 1 else set())


def _is_a_procedure(section: Node) -> bool:
    """Whether an unnumbered section starts again at "Step 1"."""
    titles = (child.text for child in section.children if child.shape is Shape.SECTION)
    return not step_number(section.text)[0] and any(t[:1].isalpha() and step_number(t)[0] == (1,) for t in titles)


def is_template_tag(node: Node) -> bool:
    return node.shape is Shape.SECTION and node.info.lower().endswith("template")


def command_menu(nodes: list[Node], scope: Scope) -> set[int]:
    """Several captioned commands outside any procedure are there to pick from. Gives the captions' lines."""
    if scope.procedural or len(nodes) < 6:
        return set()
    captions = {
        caption.first
        for caption, fence in pairwise(nodes)
        if caption.shape is Shape.PARAGRAPH and fence.shape is Shape.FENCE and is_commands(fence)
        if len(words := plain(caption.text)) < 50 and not has(Cue.SEQUENCE, words) and not step_number(words)[0]
    }
    return captions if len(captions) > 2 else set()


def case_labels(node: Node, scope: Scope) -> dict[int, str]:
    """The bold labels of a bulleted list, by line, when some show that the list routes between cases."""
    labels = {}
    for item in node.children:
        parts = (
            labelled(Span.of(opening_text(item)))
            if item.number is None and opening_text(item).startswith("**")
            else None
        )
        if parts and read(parts[0].text, scope.language).force < Force.EXPLICIT:
            labels[item.first] = parts[0]
    nouns = (label for label in labels.values() if read(label.text, scope.language).force < Force.ORDER)
    arrows = sum(label.text.endswith(ARROWS) for label in labels.values())
    routes = 3 * sum(map(is_case, nouns)) >= len(labels) or 1 < arrows == len(labels)
    return {line: title_of(label.text) for line, label in labels.items()} if routes else {}


def opening_case(paragraph: Node, rest: list[Node], *, opens_section: bool) -> str | None:
    """The "If..." of a paragraph that governs the steps after it, although no colon says so."""
    lists = [node for node in (rest if opens_section else rest[:1]) if node.shape is Shape.LIST]
    if not any(node.children[0].number is not None or node is rest[0] for node in lists if node.children):
        return None
    if any((node.children[0].number or 1) > 1 for node in lists[:1] if node.children):
        return None  # The list only resumes, after a remark on its last step.
    return opening_condition(sentences(Span.of(paragraph.text, paragraph.first))[0])


def _force(item: Node, scope: Scope) -> Force:
    parts = sentences(Span.of(opening_text(item)))[:2]
    parts += (labelled(parts[0]) or ()) if parts else ()
    return max((read(part.text, scope.language).force for part in parts), default=Force.STATEMENT)


def mostly_orders(node: Node, scope: Scope) -> bool:
    forces = [_force(item, scope) for item in node.children]
    orders = sum(force >= Force.ORDER for force in forces)
    return orders > 0 and 2 * orders + sum(force is Force.LIKELY for force in forces) >= len(forces)


def constrains(node: Node, scope: Scope) -> bool:
    """Whether a list about a format gives rules for it ("No emojis", "Under 72 characters"), and not its parts."""
    texts = [opening_text(item) for item in node.children]
    rules = sum(read(text, scope.language).negative or has(Cue.LIMIT, plain(text)) for text in texts)
    return scope.place is Place.FORMAT and 3 * rules >= len(texts)


def has_check_boxes(node: Node) -> bool:
    return any(opening_text(item).startswith(("[ ]", "[x]", "[X]")) for item in node.children)


def threshold_for(item: Node, scope: Scope, among_orders: bool) -> Force:
    """How much grammar an item needs to count as a directive in this place."""
    text = opening_text(item)
    if scope.demanded or text.startswith(("[ ]", "[x]", "[X]")):
        return Force.STATEMENT
    if scope.catalogued and scope.place is Place.CATALOGUE:
        return Force.ORDER
    if scope.place in (Place.RULES, Place.CHECKLIST, Place.PITFALLS) or text[:1] in BAD_MARKS:
        return Force.FRAGMENT
    if scope.place is Place.FORMAT and among_orders:
        return Force.FRAGMENT
    if item.number is not None and not scope.catalogued and (among_orders or names_command(text)):
        return Force.FRAGMENT
    if (item.number is not None or scope.position) and not scope.catalogued and is_foreign(text):
        return Force.FRAGMENT
    return Force.LIKELY if among_orders or scope.procedural else Force.ORDER


def names_command(text: str) -> bool:
    return any(names_a_program(code) for code in pattern(r"`([^`]+)`").findall(text))


def has_several_commands(nodes: list[Node]) -> bool:
    return sum(node.shape is Shape.FENCE and is_commands(node) for node in nodes) > 1


def is_the_step(fence: Node, before: list[Node], scope: Scope, *, numbered: bool) -> bool:
    """Whether commands that no sentence introduces are a step: they are all of its item, or all that it shows."""
    if not scope.position or scope.silent or scope.catalogued or scope.bad or scope.negative or not is_commands(fence):
        return False
    if not before:
        return numbered
    if len(before) > 1 or before[0].shape is not Shape.LIST or before[0].children[0].number is not None:
        return False
    last = opening_text(before[0].children[-1])
    return not ends_with_colon(last) and not pattern(r"\b(?:only|if|when|optional|user|them|command)\b").search(
        plain(last)
    )


def only_a_caption(paragraph: Span, last: Span, force: Force) -> bool:
    """A step's bold title, or a remark on its command, as against a circumstance in which to run it."""
    if is_case(last) or has(Cue.CIRCUMSTANCE, last.plain) or pattern(FRONTED).match(last.plain):
        return False
    return is_bold(paragraph.text) or force is Force.STATEMENT
