"""Walks the outline, passing context down and binding each block to the sentence that introduces it."""

from __future__ import annotations

from dataclasses import replace

from extractors.directives.cues import CODE, Cue, has, pattern
from extractors.directives.draft import Draft
from extractors.directives.fences import boxed_rules, code_block, is_commands, is_template, names_a_program
from extractors.directives.grammar import Force, condition_of, opening_condition, read
from extractors.directives.outline import Node, Shape, outline
from extractors.directives.prose import (
    BAD_MARKS,
    Span,
    ends_with_colon,
    is_bold,
    labelled,
    one_line,
    plain,
    sentences,
    tidy,
    title_of,
)
from extractors.directives.scope import Place, Scope, is_case, step_number, under_heading, under_label, under_lead_in
from extractors.directives.statements import Passage, read_passage
from extractors.directives.tables import row_text, table_drafts

_ATTACHABLE = (Shape.FENCE, Shape.LIST, Shape.TABLE, Shape.QUOTE)


def walk(root: Node, language: str) -> list[Draft]:
    tops = [child for child in root.children if child.shape is Shape.SECTION and child.number == 1]
    title = tops[0] if tops and (len(tops) == 1 or not root.children.index(tops[0])) else None
    return _Walker(title).blocks(root.children, _gated(root.children, Scope(language)))


class _Walker:
    def __init__(self, title: Node | None) -> None:
        self.title = title

    def section(self, node: Node, outer: Scope, one_of_many: bool) -> list[Draft]:
        title = one_line(node.text)
        is_title = node is self.title and not step_number(title)[0] and not has(Cue.RULES_TITLE, plain(title))
        scope = under_heading(outer, title, is_document_title=is_title, one_of_many=one_of_many)
        scope = _gated(node.children, scope)
        heading = Draft(tidy(title), (node.first, node.first), scope, title)
        numbers, words = step_number(title)
        reading = read(words, scope.language)
        heading.verb, heading.negative = reading.verb, reading.negative and reading.force is Force.EXPLICIT
        children, drafts = node.children, []
        fences = _leading(children, Shape.FENCE)
        if fences and not scope.silent and self.title_takes(fences[0], scope, words):
            if _only_a_topic(title, reading.force, outer):
                heading.scope = scope.given(title_of(title))
            self.attach(heading, fences, example=False)
            children, drafts = children[len(fences) :], [heading]
        drafts += self.blocks(children, scope)
        if scope.silent or is_title or heading in drafts:
            return drafts
        if reading.force is Force.EXPLICIT and len(words.split()) > 2 and not scope.demanded and node.number:
            heading.condition = condition_of(Span.of(title))
            return [heading, *drafts]
        is_step = bool(numbers) and scope.procedural and reading.force >= Force.LIKELY
        is_form = scope.place is Place.FORMAT and has(Cue.FORMAT, words)
        if not drafts and (is_step or (is_form and children and children[0].shape is Shape.LIST)):
            for child in children:
                if child.shape not in _ATTACHABLE:
                    break
                self.complete(heading, child)
            return [heading]
        return drafts

    def title_takes(self, fence: Node, scope: Scope, words: str) -> bool:
        """Whether a title with nothing but a block beneath it is an order to run or to produce that block."""
        if scope.bad or scope.catalogued:
            return False
        if is_commands(fence):
            return scope.procedural or has(Cue.TIMING, words)
        if boxed_rules(fence, scope.language) and scope.place is not Place.FORMAT:
            return False
        if is_template(fence) and scope.place is Place.FORMAT:
            return True
        return bool(scope.position) and read(words, scope.language).force >= Force.LIKELY

    def blocks(
        self, nodes: list[Node], outer: Scope, threshold: Force | None = None, item: bool = False
    ) -> list[Draft]:
        """`threshold` applies to the first paragraph, which in a list item also governs all the rest."""
        drafts: list[Draft] = []
        scope, index = outer, 0
        branches = _task_sections(nodes, outer)
        while index < len(nodes):
            node = nodes[index]
            index += 1
            found: list[Draft] = []
            if node.shape is Shape.PARAGRAPH:
                followers = _followers(node, nodes, index, in_item=item and index == 1)
                if node.text.startswith("**") and not item and (is_bold(node.text) or labelled(Span.of(node.text))):
                    scope = outer
                found, after = self.paragraph(node, followers, scope, threshold if index == 1 else None)
                if item and index == 1:
                    scope = outer = replace(after, negative=False, demanded=False)
                elif node.text.startswith("**"):
                    scope = _after_label(node, scope, after, bool(followers))
                index += len(followers)
            elif node.shape is Shape.SECTION:
                found = self.section(node, outer, id(node) in branches)
            elif node.shape is Shape.RULE:
                scope = outer
            elif node.shape is Shape.FENCE and drafts and item and is_commands(node):
                self.attach(drafts[-1], [node], example=False)
            else:
                found = self.block(node, scope)
            if found and drafts and has(Cue.ALTERNATIVE, plain(found[0].paragraph)):
                drafts[-1].scope = drafts[-1].scope.given(found[0].text)
            drafts += found
        if item and len(drafts) > 1 and drafts[0].is_title and not drafts[0].blocks and not drafts[0].items:
            del drafts[0]
        return drafts

    def block(self, node: Node, scope: Scope) -> list[Draft]:
        if node.shape is Shape.LIST:
            return self.items(node, scope)
        if node.shape is Shape.TABLE:
            return table_drafts(node, scope)
        if node.shape is Shape.QUOTE:
            return self.blocks(node.children, scope)
        if node.shape is Shape.FENCE and not (scope.silent or scope.catalogued or scope.place is Place.FORMAT):
            if lines := boxed_rules(node, scope.language):
                return self.blocks(outline(lines, node.first).children, replace(scope, place=Place.RULES))
        return []

    def paragraph(
        self, node: Node, followers: list[Node], scope: Scope, threshold: Force | None
    ) -> tuple[list[Draft], Scope]:
        span = Span.of(node.text, node.first)
        is_label = is_bold(node.text) and (bool(followers) or ends_with_colon(node.text) or len(span.plain) < 40)
        if threshold is None:
            expects_orders = scope.procedural or scope.place is Place.RULES or (followers and not scope.catalogued)
            threshold = Force.LIKELY if expects_orders and not is_label else Force.ORDER
        if followers and followers[0].shape is Shape.LIST:
            threshold = max(threshold, Force.LIKELY)
        own = replace(scope, negative=scope.negative and threshold <= Force.FRAGMENT)
        passage = read_passage(span, own, threshold)
        drafts = passage.drafts
        if is_label and len(sentences(span)) == 1 and read(node.text, scope.language).force < Force.EXPLICIT:
            inner = under_label(scope, title_of(node.text)).given(condition_of(span))
            for draft in drafts:
                draft.is_title = CODE not in span.plain and not draft.condition
                draft.scope = replace(inner, lead_ins=scope.lead_ins)
            if inner.silent or (not followers and not inner.position):
                drafts = [] if inner.silent or ends_with_colon(node.text) else drafts
        else:
            inner = under_lead_in(passage.scope, span.flat, passage.last) if followers else passage.scope
        if inner.demanded and followers and followers[0].shape is Shape.LIST:
            drafts = [draft for draft in drafts if draft.text != tidy(passage.last.text)]
        if followers:
            drafts = self.introduced(replace(passage, drafts=drafts), span, followers, inner)
        return drafts, inner

    def introduced(self, passage: Passage, span: Span, followers: list[Node], scope: Scope) -> list[Draft]:
        """The directives of a paragraph together with those of the blocks that it leads into."""
        drafts, last = passage.drafts, passage.last
        announces = ends_with_colon(span.text) or is_bold(span.text) or has(Cue.POINTS_AHEAD, span.plain)
        lead = drafts[-1] if drafts else None
        if lead and lead.negative and not ends_with_colon(span.text):
            lead = next((draft for draft in reversed(drafts) if not draft.negative), lead)
        if followers[0].shape is Shape.FENCE:
            if lead is None:
                lead = self.bare_lead(span, last, followers[0], scope)
                if lead is None:
                    return [draft for fence in followers for draft in self.block(fence, scope)]
                drafts = [lead]
            elif scope.catalogued and len(drafts) == 1 and read(lead.text, scope.language).force < Force.EXPLICIT:
                return []
            shown = scope.silent or has(Cue.ILLUSTRATES, last.plain[-40:])
            if not announces and (lead.negative or _names_command(lead.text) or not is_commands(followers[0])):
                lead.blocks += [code_block(fence, example=True) for fence in followers]
            else:
                self.attach(lead, followers, example=shown, bad=scope.bad or lead.negative)
            return drafts
        body = followers[0]
        if body.shape is Shape.QUOTE:
            if lead:
                self.complete(lead, body)
            return drafts if lead or not scope.demanded else self.block(body, scope)
        if lead and body.shape is Shape.LIST and has(Cue.AWAITS_CASES, last.plain):
            self.complete(lead, body)
            lead.condition = f"{lead.condition or title_of(last.text)}: {'; '.join(lead.items)}"
            return drafts
        if lead and not scope.demanded and has(Cue.OFFERS, last.plain) and not lead.is_title:
            self.complete(lead, body)
            return drafts
        if lead and body.shape is Shape.LIST and not scope.demanded and not _mostly_orders(body, scope):
            if announces or not _has_check_boxes(body):
                self.complete(lead, body)
                inner = replace(scope, negative=False, place=scope.place if scope.silent else Place.PROSE)
                return drafts + self.items(body, inner, Force.ORDER)
        found = self.block(body, scope)
        if lead and body.shape is Shape.TABLE:
            self.complete(lead, body)
        elif lead and found and (lead.is_title or has(Cue.ONLY_INTRODUCES, plain(lead.text))):
            drafts = [draft for draft in drafts if draft is not lead]
        elif not lead and not found and _specifies(span, body, scope):
            drafts = [Draft(tidy(last.text), last.lines, scope, span.flat)]
            self.complete(drafts[0], body)
        return drafts + found

    def bare_lead(self, span: Span, last: Span, fence: Node, scope: Scope) -> Draft | None:
        """A directive for "For each package:" or "**Linux:**" and the block beneath, which has no verb of its own."""
        reading = read(last.text, scope.language)
        if scope.silent or (reading.force is Force.STATEMENT and not opening_condition(last) and not scope.position):
            return None
        if scope.negative and is_commands(fence):
            return Draft(tidy(last.text), last.lines, scope, span.flat, negative=True)
        conditional = opening_condition(last) is not None and is_commands(fence) and not scope.catalogued
        if not conditional and not self.title_takes(fence, scope, last.plain):
            return None
        if reading.force < Force.LIKELY and is_commands(fence) and not has(Cue.SEQUENCE, last.plain):
            if not pattern(r"\W*\d").match(last.text) and not scope.position[1:]:
                scope = scope.given(title_of(last.text))  # a bare name above a command picks one case of several
        return Draft(tidy(last.text), last.lines, scope, span.flat, condition=condition_of(last))

    def items(self, node: Node, scope: Scope, threshold: Force | None = None) -> list[Draft]:
        drafts: list[Draft] = []
        ordered = any(item.number is not None for item in node.children)
        orders = _mostly_orders(node, scope)
        if ordered and orders and scope.place is Place.PROSE:
            scope = replace(scope, place=Place.PROCEDURE)
        counts_steps = not scope.catalogued and not scope.negative and scope.place not in (Place.RULES, Place.PITFALLS)
        for item in node.children:
            inner = _gated(item.children[:1], scope)
            if item.number is not None and counts_steps:
                inner = replace(inner, position=(*scope.position, item.number))
            wanted = threshold or _threshold(item, scope, orders)
            found = self.blocks(item.children, inner, wanted, item=True)
            if found and drafts and has(Cue.ALTERNATIVE, plain(_text(item))):
                drafts[-1].scope = drafts[-1].scope.given(found[0].text)
            drafts += found
        return drafts

    def attach(self, draft: Draft, fences: list[Node], *, example: bool, bad: bool = False) -> None:
        draft.blocks += [code_block(fence, example=example, bad=bad) for fence in fences]
        draft.reach(fences[-1].last)

    def complete(self, draft: Draft, node: Node) -> None:
        if node.shape is Shape.FENCE:
            draft.blocks.append(code_block(node))
        elif node.shape is Shape.TABLE:
            draft.items += [row_text(row) for row in node.children[1:]]
        else:
            draft.items += [tidy(text) for child in node.children if (text := _text(child))]
        draft.reach(node.last)


def _text(node: Node) -> str:
    """The opening paragraph of an item."""
    while node.children:
        node = node.children[0]
    return node.text if node.shape is Shape.PARAGRAPH else ""


def _specifies(lead_in: Span, body: Node, scope: Scope) -> bool:
    """Whether a list without verbs says what to produce, or what a step must cover."""
    if scope.silent or scope.catalogued:
        return False
    if opening_condition(lead_in) and scope.procedural:
        return True
    names_part = bool(scope.position) and is_bold(lead_in.text)
    return body.shape is Shape.LIST and (scope.place is Place.FORMAT or names_part)


def _only_a_topic(title: str, force: Force, outer: Scope) -> bool:
    """ "4. Caching" outside any procedure may number a chapter as well as a step."""
    return title[:1].isdecimal() and force < Force.LIKELY and not outer.procedural


def _leading(nodes: list[Node], shape: Shape, start: int = 0) -> list[Node]:
    end = start
    while end < len(nodes) and nodes[end].shape is shape:
        end += 1
    return nodes[start:end]


def _followers(paragraph: Node, nodes: list[Node], index: int, *, in_item: bool) -> list[Node]:
    """The blocks that a paragraph leads into."""
    if index == len(nodes) or nodes[index].shape not in _ATTACHABLE:
        return []
    if nodes[index].shape is Shape.FENCE:
        return _leading(nodes, Shape.FENCE, index)
    text = paragraph.text
    unfinished = nodes[index].first == paragraph.last + 1 and not text.rstrip("*").endswith((".", "。"))
    leads = in_item or unfinished or ends_with_colon(text) or is_bold(text) or has(Cue.POINTS_AHEAD, plain(text)[-80:])
    return [nodes[index]] if leads else []


def _after_label(node: Node, before: Scope, inner: Scope, had_followers: bool) -> Scope:
    """A bold label works as a small heading: its condition holds until the next label."""
    if is_bold(node.text) and not (had_followers and inner.silent):
        return replace(inner, negative=False, demanded=False, place=before.place if had_followers else inner.place)
    parts = labelled(Span.of(node.text))
    return before.given(title_of(parts[0].text)) if parts and is_case(parts[0]) else before


def _gated(nodes: list[Node], scope: Scope) -> Scope:
    """ "Skip this step if..." governs its whole section, wherever in it the sentence stands."""
    for node in nodes:
        if node.shape in (Shape.PARAGRAPH, Shape.QUOTE) and has(Cue.GATE, plain(text := _text(node))):
            scope = scope.given(*(tidy(part.text) for part in sentences(Span.of(text)) if has(Cue.GATE, part.plain)))
    return scope


def _task_sections(nodes: list[Node], scope: Scope) -> set[int]:
    """Unnumbered siblings such as "Adding a package" and "Removing a package": a session needs only some."""
    tasks = []
    for node in nodes:
        if node.shape is Shape.SECTION and node.number and not scope.position:
            numbers, words = step_number(node.text)
            gerund = pattern(r"[a-z]{2,}ing \S").match(words) is not None
            order = (
                " " in words and read(words, scope.language).force is Force.ORDER and scope.place is not Place.PROCEDURE
            )
            if not numbers and (gerund or order or words.endswith(" workflow") or words.startswith(("/", CODE))):
                tasks.append(id(node))
    return set(tasks) if len(tasks) > 1 else set()


def _force(item: Node, scope: Scope) -> Force:
    parts = sentences(Span.of(_text(item)))[:2]
    parts += [part for sentence in parts[:1] for part in labelled(sentence) or ()]
    return max((read(part.text, scope.language).force for part in parts), default=Force.STATEMENT)


def _mostly_orders(node: Node, scope: Scope) -> bool:
    forces = [_force(item, scope) for item in node.children]
    orders = sum(force >= Force.ORDER for force in forces)
    return orders > 0 and 2 * orders + sum(force is Force.LIKELY for force in forces) >= len(forces)


def _has_check_boxes(node: Node) -> bool:
    return any(_text(item).startswith(("[ ]", "[x]", "[X]")) for item in node.children)


def _threshold(item: Node, scope: Scope, among_orders: bool) -> Force:
    """How much grammar an item needs to count as a directive in this place."""
    text = _text(item)
    if scope.demanded or text.startswith(("[ ]", "[x]", "[X]")):
        return Force.STATEMENT
    if scope.catalogued and scope.place is Place.CATALOGUE:
        return Force.ORDER
    if scope.place in (Place.RULES, Place.CHECKLIST, Place.PITFALLS) or text[:1] in BAD_MARKS:
        return Force.FRAGMENT
    if item.number is not None and scope.procedural and (among_orders or _names_command(text)):
        return Force.FRAGMENT
    return Force.LIKELY if among_orders or scope.procedural else Force.ORDER


def _names_command(text: str) -> bool:
    return any(names_a_program(code) for code in pattern(r"`([^`]+)`").findall(text))
