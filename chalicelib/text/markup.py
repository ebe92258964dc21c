"""The text that a reader sees in an HTML document, block by block."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from . import scheme
from .folding import tidy
from .furniture import furniture_of
from .segments import blocks_of_text

_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
# "[3]", "[a]" or "[citation needed]" in a superscript is a note about the sentence.
_NOTE = re.compile(r"(?:\[[^\[\]]{1,30}\])+")
_BLOCK_END = "\n\n"
# One query finds these far sooner than reading every element's attributes does.
_MAYBE_UNSEEN = "sup, [contenteditable], [hidden], [style]"


class Document(NamedTuple):
    title: str
    blocks: list[str]
    furniture: frozenset[int]
    """The numbers of the blocks that are not content."""


def read_html(html: str) -> Document:
    tree = LexborHTMLParser(html, scripting=True)
    title = tree.css_first("head > title") or tree.css_first("h1")
    blocks = [
        (block, number % 2)
        for number, run in enumerate(_runs_of_text(tree))
        for block in blocks_of_text("".join(run))
        if block.strip()
    ]
    return Document(
        tidy(title.text()) if title else "",
        [block for block, _ in blocks],
        frozenset(number for number, (_, is_furniture) in enumerate(blocks) if is_furniture),
    )


def _runs_of_text(tree: LexborHTMLParser) -> list[list[str]]:
    """Content and furniture by turns. Furniture is whole blocks, so no block spans two runs."""
    furniture = furniture_of(tree)
    unseen = {element.mem_id for element in tree.css(_MAYBE_UNSEEN) if not _is_seen(element)}
    pieces: list[str] = []
    runs = [pieces]
    # A stack, not recursion: real pages nest deeper than Python's frames do.
    entered: list[tuple[LexborNode, bool, bool, bool]] = []
    node, preformatted = tree.body, False
    while node is not None or entered:
        if node is None:
            node, preformatted, is_block, began_run = entered.pop()
            if began_run:
                runs.append(pieces := [])
            elif is_block:
                pieces.append(_BLOCK_END)
        elif node.is_text_node:
            text = node.text_content or ""
            pieces.append(text if preformatted else text.replace("\n", " "))
        elif (tag := node.tag) == "br":
            pieces.append("\n")
        elif node.is_element_node and tag not in scheme.UNSEEN_TAGS and node.mem_id not in unseen:
            is_block = tag in scheme.BLOCK_TAGS
            began_run = is_block and len(runs) % 2 == 1 and node.mem_id in furniture
            if began_run:
                runs.append(pieces := [])
            elif is_block:
                pieces.append(_BLOCK_END)
            entered.append((node, preformatted, is_block, began_run))
            node, preformatted = node.first_child, preformatted or tag == "pre"
            continue
        node = node.next
    return runs


def _is_seen(element: LexborNode) -> bool:
    if element.tag == "sup" and _NOTE.fullmatch(tidy(element.text())):
        return False
    # Pages often hide their whole body until a script has run.
    if element.tag == "body":
        return True
    attributes = element.attributes
    editable = (attributes.get("contenteditable", "false") or "").lower() != "false"
    hidden = "hidden" in attributes or _HIDING_STYLE.search(attributes.get("style") or "")
    return not (editable or hidden)
