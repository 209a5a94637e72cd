"""Walks the outline, passing context down and binding each block to the sentence that introduces it."""

from __future__ import annotations

from msgspec.structs import replace

from extractors.directives.cues import CODE, Cue, has
from extractors.directives.draft import Draft
from extractors.directives.fences import boxed_rules, code_block, is_commands, is_template, marked_bad
from extractors.directives.grammar import Force, condition_of, opening_condition, read
from extractors.directives.layout import (
    ATTACHABLE,
    after_label,
    case_labels,
    case_of_step,
    command_menu,
    constrains,
    followers_of,
    gated,
    has_check_boxes,
    has_several_commands,
    is_template_tag,
    is_the_step,
    mostly_orders,
    names_command,
    only_a_caption,
    only_a_topic,
    opening_case,
    opening_text,
    run_of,
    specifies,
    task_sections,
    threshold_for,
)
from extractors.directives.model import CodeBlock
from extractors.directives.outline import Node, Shape, outline
from extractors.directives.prose import (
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
from extractors.directives.scope import (
    Place,
    Scope,
    step_number,
    under_heading,
    under_label,
    under_lead_in,
)
from extractors.directives.statements import Passage, read_passage
from extractors.directives.tables import row_text, table_drafts


def walk(root: Node, lines: list[str], language: str) -> list[Draft]:
    tops = [child for child in root.children if child.shape is Shape.SECTION and child.number == 1]
    title = tops[0] if tops and (len(tops) == 1 or not root.children.index(tops[0])) else None
    return _Walker(title, lines).blocks(root.children, gated(root.children, Scope(language)))


class _Walker:
    def __init__(self, title: Node | None, lines: list[str]) -> None:
        self.lines = lines
        self.title = title

    def section(self, node: Node, outer: Scope, one_of_many: bool) -> list[Draft]:
        title = one_line(node.text)
        is_title = node is self.title and not step_number(title)[0] and not has(Cue.RULES_TITLE, plain(title))
        scope = under_heading(outer, title, is_document_title=is_title, one_of_many=one_of_many)
        scope = gated(node.children, scope)
        heading = Draft(tidy(title), (node.first, node.first), scope, title)
        numbers, words = step_number(title)
        reading = read(words, scope.language)
        heading.verb, heading.negative = reading.verb, reading.negative and reading.force is Force.EXPLICIT
        children, drafts = node.children, []
        fences = run_of(children, Shape.FENCE)
        if fences and not scope.silent and self.title_takes(fences[0], scope, words):
            if only_a_topic(title, reading.force, outer):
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
                if child.shape not in ATTACHABLE:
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
        if boxed_rules(fence, scope.language) or marked_bad(fence):
            return False
        if is_template(fence) and scope.place is Place.FORMAT:
            return True
        ordered = read(words, scope.language).force >= Force.LIKELY
        return ordered and (bool(scope.position) or (is_template(fence) and fence.info in ("", "markdown", "text")))

    def blocks(
        self, nodes: list[Node], outer: Scope, threshold: Force | None = None, item: Node | None = None
    ) -> list[Draft]:
        """`threshold` applies to the first paragraph, which in a list item also governs all the rest."""
        drafts: list[Draft] = []
        scope, index, numbered = outer, 0, item is not None and item.number is not None
        branches, menu = task_sections(nodes, outer), command_menu(nodes, outer)
        sole = bool(outer.position) and (item is None or numbered) and not has_several_commands(nodes)
        while index < len(nodes):
            node = nodes[index]
            index += 1
            found: list[Draft] = []
            if (
                node.shape is Shape.PARAGRAPH
                and drafts
                and plain(node.text) == CODE
                and nodes[index - 2].last <= drafts[-1].lines[1]
            ):
                self.complete(drafts[-1], node)
            elif node.shape is Shape.PARAGRAPH:
                followers = followers_of(node, nodes, index, in_item=item is not None and index == 1)
                if node.text.startswith("**") and not item and (is_bold(node.text) or labelled(Span.of(node.text))):
                    scope = outer
                own = scope.given(title_of(node.text)) if node.first in menu else scope
                own = own if own.sole_block is sole else own._replace(sole_block=sole)
                found, after = self.paragraph(node, followers, own, threshold if index == 1 else None)
                if item and index == 1:
                    scope = outer = after._replace(negative=False, demanded=False).given(case_of_step(node))
                elif node.text.startswith("**"):
                    scope = after_label(node, scope, after, bool(followers))
                if not item and not followers:
                    scope = scope.given(opening_case(node, nodes[index : index + 8], opens_section=index == 1))
                index += len(followers)
            elif is_template_tag(node) and not scope.silent:
                found = self.template(node, drafts[-1] if drafts else None, scope)
            elif node.shape is Shape.SECTION:
                found = self.section(node, outer, id(node) in branches)
            elif node.shape is Shape.RULE:
                scope = outer
            elif node.shape is Shape.FENCE and drafts and item and is_commands(node):
                self.attach(drafts[-1], [node], example=False)
            elif node.shape is Shape.FENCE and is_the_step(node, nodes[: index - 1], scope, numbered=numbered):
                found = [self.bare_commands(node, scope)]
            else:
                found = self.block(node, scope)
            if found and drafts and has(Cue.ALTERNATIVE, plain(found[0].paragraph)):
                drafts[-1].scope = drafts[-1].scope.given(found[0].text)
            drafts += found
        if item and len(drafts) > 1 and drafts[0].is_title and not drafts[0].blocks and not drafts[0].items:
            del drafts[0]
        return drafts

    def bare_commands(self, fence: Node, scope: Scope) -> Draft:
        lines = [line for line in map(str.strip, fence.text.split("\n")) if line and not line.startswith("#")]
        text = f"`{''.join(lines[:1]).partition(' #')[0].strip().replace('`', '')}`"
        return Draft(text, (fence.first, fence.last), scope, text, blocks=[code_block(fence)])

    def template(self, tag: Node, lead: Draft | None, scope: Scope) -> list[Draft]:
        """Headings and orders inside a template tag belong to the document to be written, not to the skill."""
        block = CodeBlock("markdown", "\n".join(self.lines[tag.first : tag.last]), (tag.first, tag.last))
        if lead and tag.first - lead.lines[1] <= 2:
            lead.blocks.append(block)
            lead.reach(tag.last)
            return []
        return [Draft(tag.text, block.lines, scope._replace(place=Place.FORMAT), tag.text, blocks=[block])]

    def block(self, node: Node, scope: Scope) -> list[Draft]:
        if node.shape is Shape.LIST:
            return self.items(node, scope)
        if node.shape is Shape.TABLE:
            return table_drafts(node, scope)
        if node.shape is Shape.QUOTE:
            return self.blocks(node.children, scope)
        if node.shape is not Shape.FENCE or scope.silent or scope.catalogued:
            return []
        if lines := boxed_rules(node, scope.language):
            place = Place.PROCEDURE if any(line.lstrip().startswith("1. ") for line in lines) else Place.RULES
            return self.blocks(outline(lines, node.first).children, scope._replace(place=place))
        if banned := marked_bad(node):
            where = (node.first, node.last)
            block = CodeBlock(node.info, "\n".join(banned), where, example=True, bad=True)
            text = " ".join(f"❌ {line}" for line in banned)
            return [Draft(text, where, scope, text, negative=True, blocks=[block], items=banned)]
        return []

    def paragraph(
        self, node: Node, followers: list[Node], scope: Scope, threshold: Force | None
    ) -> tuple[list[Draft], Scope]:
        span = Span.of(node.text, node.first)
        is_label = is_bold(node.text) and (bool(followers) or ends_with_colon(node.text) or len(span.plain) < 40)
        if threshold is None and not is_label and span.plain.startswith("step ") and not scope.catalogued:
            scope = scope._replace(position=scope.position + step_number(node.text)[0])
        if threshold is None:
            expects_orders = scope.procedural or scope.place is Place.RULES or (followers and not scope.catalogued)
            threshold = Force.LIKELY if expects_orders and not is_label else Force.ORDER
        if followers and followers[0].shape is Shape.LIST:
            threshold = max(threshold, Force.LIKELY)
        own = scope._replace(negative=scope.negative and threshold <= Force.FRAGMENT)
        passage = read_passage(span, own, threshold)
        drafts = passage.drafts
        if is_label and len(sentences(span)) == 1 and read(node.text, scope.language).force < Force.EXPLICIT:
            inner = under_label(scope, title_of(node.text)).given(condition_of(span))
            for draft in drafts:
                draft.is_title = CODE not in span.plain and not draft.condition and len(span.plain) < 36
                draft.scope = inner._replace(lead_ins=scope.lead_ins)
            if inner.silent or (not followers and not inner.position):
                drafts = [] if inner.silent or ends_with_colon(node.text) else drafts
        elif followers and scope.negative and scope.demanded and has(Cue.NAMES_BANS, passage.last.plain):
            inner = scope._replace(lead_ins=(*scope.lead_ins, span.flat))
        else:
            inner = under_lead_in(passage.scope, span.flat, passage.last) if followers else passage.scope
        if not drafts and is_label and not inner.silent and has(Cue.SPECIFIES, span.plain):
            drafts = [Draft(tidy(span.text), span.lines, scope, span.flat)]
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
        if lead and lead.negative and (not ends_with_colon(span.text) or f"({lead.text})" in span.flat):
            lead = next((draft for draft in reversed(drafts) if not draft.negative), lead)
        if lead and lead.condition and not ends_with_colon(span.text):
            # "Run these commands. If any fails, stop." The block belongs to the first sentence.
            runs = (draft for draft in drafts if draft.verb == "run" and not names_command(draft.text))
            lead = next((draft for draft in drafts if has(Cue.POINTS_AHEAD, plain(draft.text))), next(runs, lead))
        if followers[0].shape is Shape.FENCE:
            if lead is None:
                lead = self.bare_lead(span, last, followers[0], scope)
                if lead is None:
                    return [draft for fence in followers for draft in self.block(fence, scope)]
                drafts = [lead]
            elif (
                scope.catalogued
                and len(drafts) == 1
                and not has(Cue.CONDITION, plain(lead.text))
                and read(lead.text, scope.language).force < Force.EXPLICIT
            ):
                return []
            shown = scope.silent or has(Cue.ILLUSTRATES, last.plain[-40:])
            if not announces and (lead.negative or names_command(lead.text) or not is_commands(followers[0])):
                lead.blocks += [code_block(fence, example=True) for fence in followers]
            else:
                self.attach(lead, followers, example=shown, bad=scope.bad or lead.negative)
            return drafts
        body = followers[0]
        if body.shape in (Shape.QUOTE, Shape.PARAGRAPH):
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
        plain_list = body.shape is Shape.LIST and not scope.demanded and (announces or not has_check_boxes(body))
        if lead and plain_list and not mostly_orders(body, scope):
            self.complete(lead, body)
            inner = scope._replace(negative=False, place=scope.place if scope.silent else Place.PROSE)
            return drafts + self.items(body, inner, Force.ORDER)
        found = self.block(body, scope)
        if lead and body.shape is Shape.TABLE:
            self.complete(lead, body)
        elif lead and found and (lead.is_title or has(Cue.ONLY_INTRODUCES, plain(lead.text))):
            drafts = [draft for draft in drafts if draft is not lead]
        elif not lead and not found and specifies(span, body, scope):
            drafts = [Draft(tidy(last.text), last.lines, scope, span.flat)]
            self.complete(drafts[0], body)
        return drafts + found

    def bare_lead(self, span: Span, last: Span, fence: Node, scope: Scope) -> Draft | None:
        """A directive for "For each package:" or "**Linux:**" and the block beneath, which has no verb of its own."""
        reading = read(last.text, scope.language)
        cued = opening_condition(last) or scope.position or has(Cue.TIMING, last.plain)
        if scope.silent or (reading.force is Force.STATEMENT and not cued):
            return None
        if scope.negative and is_commands(fence):
            return Draft(tidy(last.text), last.lines, scope, span.flat, negative=True)
        conditional = opening_condition(last) is not None and is_commands(fence) and not scope.catalogued
        placed = has(Cue.FORMAT, last.plain) or opening_condition(last) or (scope.position and is_bold(span.text))
        wording = placed and is_template(fence) and not scope.bad and not has(Cue.ILLUSTRATES, last.plain)
        if not conditional and not wording and not self.title_takes(fence, scope, last.plain):
            return None
        bare_name = reading.force < Force.LIKELY and not has(Cue.SEQUENCE, last.plain) and not step_number(last.text)[0]
        bare_name = bare_name and not (scope.sole_block and only_a_caption(span, last, reading.force))
        if bare_name and is_commands(fence) and not scope.position[1:] and not conditional:
            scope = scope.given(title_of(last.text))  # a bare name above a command picks one case of several
        return Draft(tidy(last.text), last.lines, scope, span.flat, condition=condition_of(last))

    def items(self, node: Node, scope: Scope, threshold: Force | None = None) -> list[Draft]:
        drafts: list[Draft] = []
        ordered = any(item.number is not None for item in node.children)
        orders = mostly_orders(node, scope) or constrains(node, scope)
        if ordered and orders and scope.place is Place.PROSE:
            scope = scope._replace(place=Place.PROCEDURE)
        counts_steps = not scope.catalogued and not scope.negative and scope.place not in (Place.RULES, Place.PITFALLS)
        cases = case_labels(node, scope)
        for item in node.children:
            inner = gated(item.children[:1], scope).given(cases.get(item.first))
            if item.number is not None and counts_steps:
                inner = inner._replace(position=(*scope.position, item.number))
            wanted = threshold or threshold_for(item, scope, orders)
            found = self.blocks(item.children, inner, wanted, item)
            if drafts and has(Cue.ALTERNATIVE, plain(opening_text(item))):
                drafts[-1].scope = drafts[-1].scope.given(found[0].text if found else tidy(opening_text(item)))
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
            draft.items += [tidy(text) for child in node.children or [node] if (text := opening_text(child))]
        draft.reach(node.last)
