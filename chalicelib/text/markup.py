"""The text that a reader sees in an HTML document, block by block."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from . import scheme
from .folding import tidy
from .segments import blocks_of_text

_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
# "[3]", "[a]" or "[citation needed]" in a superscript is a note about the sentence.
_NOTE = re.compile(r"(?:\[[^\[\]]{1,30}\])+")
_BLOCK_END = "\n\n"


class Document(NamedTuple):
    title: str
    blocks: list[str]


def read_html(html: str) -> Document:
    tree = LexborHTMLParser(html, scripting=True)
    title = tree.css_first("head > title") or tree.css_first("h1")
    pieces: list[str] = []
    # A stack, not recursion: real pages nest deeper than Python's frames do.
    pending: list[tuple[LexborNode | None, bool] | str] = [(tree.body, False)]
    while pending:
        step = pending.pop()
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
            pending.append((node.first_child, preformatted or node.tag == "pre"))
    blocks = [block for block in blocks_of_text("".join(pieces)) if block.strip()]
    return Document(tidy(title.text()) if title else "", blocks)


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
