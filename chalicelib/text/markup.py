"""The text that a reader sees in an HTML document, block by block."""

import re
from typing import Final, NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from . import scheme
from .folding import tidy
from .furniture import furniture_of
from .segments import blocks_of_text

_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
# "[3]", "[a]" or "[citation needed]" in a superscript is a note about the sentence.
_NOTE = re.compile(r"(?:\[[^\[\]]{1,30}\])+")
_BLOCK_END = "\n\n"
_FURNITURE_END: Final = None


class Document(NamedTuple):
    title: str
    blocks: list[str]
    furniture: frozenset[int]
    """The numbers of the blocks that are not content."""


def read_html(html: str) -> Document:
    tree = LexborHTMLParser(html, scripting=True)
    title = tree.css_first("head > title") or tree.css_first("h1")
    outside = furniture_of(tree)
    # Content and furniture by turns. Furniture is whole blocks, so no block spans two runs.
    pieces: list[str] = []
    runs = [pieces]
    # A stack, not recursion: real pages nest deeper than Python's frames do.
    pending: list[tuple[LexborNode | None, bool] | str | None] = [(tree.body, False)]
    while pending:
        step = pending.pop()
        if step is _FURNITURE_END:
            runs.append(pieces := [])
            continue
        if isinstance(step, str):
            pieces.append(step)
            continue
        node, preformatted = step
        if node is None:
            continue
        pending.append((node.next, preformatted))
        if node.is_text_node:
            text = node.text_content or ""
            pieces.append(text if preformatted else text.replace("\n", " "))
        elif node.tag == "br":
            pieces.append("\n")
        elif node.is_element_node and _is_seen(node):
            if node.tag in scheme.BLOCK_TAGS:
                pieces.append(_BLOCK_END)
                pending.append(_BLOCK_END)
                if len(runs) % 2 and node.mem_id in outside:
                    runs.append(pieces := [])
                    pending.append(_FURNITURE_END)
            pending.append((node.first_child, preformatted or node.tag == "pre"))
    blocks = [
        (block, number % 2)
        for number, run in enumerate(runs)
        for block in blocks_of_text("".join(run))
        if block.strip()
    ]
    return Document(
        tidy(title.text()) if title else "",
        [block for block, _ in blocks],
        frozenset(number for number, (_, is_furniture) in enumerate(blocks) if is_furniture),
    )


def _is_seen(element: LexborNode) -> bool:
    if element.tag in scheme.UNSEEN_TAGS:
        return False
    if element.tag == "sup" and _NOTE.fullmatch(tidy(element.text())):
        return False
    # Pages often hide their whole body until a script has run.
    if element.tag == "body":
        return True
    attributes = element.attributes
    editable = (attributes.get("contenteditable", "false") or "").lower() != "false"
    hidden = "hidden" in attributes or _HIDING_STYLE.search(attributes.get("style") or "")
    return not (editable or hidden)
