// Light Markdown that keeps to the file's own lines. Links and images are never live.

const INLINE =
  /(`{1,3})([^`]{1,600})\1|\*\*|!?\[([^[\]]{1,300})\]\([^()\s]{1,500}\)|(?<![\w*])\*([^\s*][^*`]{0,200})\*(?![\w*])/g;
// A shorter line was broken on purpose, not wrapped.
const WRAPPED_LENGTH = 60;

/** Runs of one style, each with its offset in `text`, so that a line can be cut inside bold or code. */
function inlineRuns(text) {
  const runs = [];
  let position = 0;
  let bold = false;
  const add = (start, words, tag) => words && runs.push({ start, words, tag, bold });
  for (const match of text.matchAll(INLINE)) {
    add(position, text.slice(position, match.index));
    const [whole, ticks, code, label, emphasis] = match;
    if (code) add(match.index + ticks.length, code, "code");
    else if (label) add(match.index + 1, label.replaceAll("`", ""), "span.reference");
    else if (emphasis) add(match.index + 1, emphasis, "em");
    else if (bold || text.includes("**", match.index + 2)) bold = !bold;
    else add(match.index, whole);
    position = match.index + whole.length;
  }
  add(position, text.slice(position));
  return runs;
}

function inline(text, from = 0, to = Infinity) {
  return inlineRuns(text).map(({ start, words, tag, bold }) => {
    const part = words.slice(Math.max(0, from - start), Math.max(0, to - start));
    const node = part && tag ? h(tag, part) : part;
    return node && bold ? h("strong", node) : node;
  });
}

function tableCells(line) {
  return line
    .trim()
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim().replaceAll("\\|", "|"));
}

function classify(line) {
  const text = line.trim();
  const depth = Math.min(4, Math.ceil((line.length - line.trimStart().length) / 3));
  let match;
  if (!text) return { type: "blank" };
  if ((match = /^(#{1,6})\s+(.*)/.exec(text))) return { type: "heading", level: match[1].length, text: match[2] };
  if (/^(?:-{3,}|\*{3,}|_{3,})$/.test(text)) return { type: "rule" };
  if ((match = /^([-*+]|\d{1,3}[.)])\s+(.*)/.exec(text))) {
    return { type: "item", depth, marker: /\d/.test(match[1]) ? match[1] : "•", text: match[2] };
  }
  if (text.startsWith(">")) return { type: "quote", depth, text: text.replace(/^[>\s]+/, "") };
  if (text.startsWith("|"))
    return /^[|:\s-]+$/.test(text) ? { type: "divider" } : { type: "table", cells: tableCells(text) };
  return { type: /^<\/?[\w-]+[^<>]*>$/.test(text) ? "tag" : "text", depth, text };
}

/** The text as blocks, each with its first and last line. */
function blocksOf(body) {
  const blocks = [];
  let fence = null;
  let previousLength = 0;
  body.split(/\r\n|\r|\n/).forEach((line, index) => {
    const place = { first: index + 1, last: index + 1 };
    const previous = blocks.at(-1);
    const [, indent, ticks, label] = /^(\s*)(`{3,}|~{3,})(.*)/.exec(line) ?? [];
    if (fence && ticks?.startsWith(fence.ticks) && !label.trim()) {
      blocks.push({ ...place, type: "fence-end", depth: fence.depth });
      fence = null;
    } else if (fence) {
      const margin = Math.min(fence.indent, line.length - line.trimStart().length);
      blocks.push({ ...place, type: "code", depth: fence.depth, text: line.slice(margin) });
    } else if (ticks && !label.includes("`")) {
      fence = { ticks, indent: indent.length, depth: classify(line).depth };
      blocks.push({ ...place, type: "fence-start", depth: fence.depth });
    } else {
      const block = { ...place, ...classify(line) };
      const continues =
        block.type === "text" && ["text", "item"].includes(previous?.type) && !block.text.startsWith("**");
      if (continues && previousLength >= WRAPPED_LENGTH && previous.text.length < 2000) {
        Object.assign(previous, { last: block.last, text: `${previous.text} ${block.text}` });
      } else if (block.type === "divider" && previous?.type === "table") {
        Object.assign(previous, { last: block.last, header: true });
      } else if (block.type === "blank" && previous?.type === "blank") previous.last = block.last;
      else blocks.push(block);
    }
    previousLength = line.length;
  });
  sizeTables(blocks);
  return blocks;
}

/** The rows of a table are laid out one by one, so they are given the same column widths. */
function sizeTables(blocks) {
  let widths = null;
  for (const block of blocks) {
    widths = block.type === "table" ? (widths ?? []) : null;
    if (!widths) continue;
    block.widths = widths;
    block.cells.forEach((cell, index) => (widths[index] = Math.max(widths[index] ?? 10, Math.min(cell.length, 50))));
  }
}

/** One block, or the stretch of its text between two offsets. */
function blockElement(block, from = 0, to = Infinity) {
  const style = { "--depth": block.depth ?? 0 };
  switch (block.type) {
    case "heading":
      return h(
        `.md-heading.level-${block.level}`,
        { role: "heading", "aria-level": block.level + 1 },
        inline(block.text, from, to),
      );
    case "item":
      return h(
        ".md-item",
        { style },
        h("span.marker", from ? "" : block.marker),
        h("span", inline(block.text, from, to)),
      );
    case "code":
      return h(".md-code", { style }, block.text || " ");
    case "table": {
      const columns = block.widths.map((width) => `minmax(0, ${width}fr)`).join(" ");
      const cells = block.cells.map((cell) => h("span", inline(cell)));
      return h(`.md-table.${block.header ? "header" : ""}`, { style: { "grid-template-columns": columns } }, cells);
    }
    default:
      return h(`.md-${block.type}`, { style }, block.text && inline(block.text, from, to));
  }
}
