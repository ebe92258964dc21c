"""Pages from what a user names: a file, a folder or an address."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import InvalidInputError, TooLargeError
from .json_lines import page_of_row, rows_of
from .pages import MAX_PAGE_BYTES, Page

_HTML, _MARKDOWN, _TEXT, _ROWS = "text/html", "text/markdown", "text/plain", "application/jsonl"
_KINDS = {
    ".html": _HTML,
    ".htm": _HTML,
    ".xhtml": _HTML,
    ".md": _MARKDOWN,
    ".markdown": _MARKDOWN,
    ".txt": _TEXT,
    ".jsonl": _ROWS,
    ".ndjson": _ROWS,
}
_WEB_ADDRESS = re.compile("https?://", re.IGNORECASE)
_FULL_ADDRESS = re.compile("[a-z][a-z0-9+.-]+:", re.IGNORECASE)
# Text has next to none of these control characters. Pictures and archives are full of them.
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_SNIFFED, _MOST_BINARY_SHARE = 4_096, 0.02
# Real pages have a few stray bytes. Under a wrong charset, much of what is not ASCII is lost.
_NOT_ASCII = re.compile("[^\x00-\x7f]")
_STRAY_BYTES, _MOST_GARBLED_SHARE = 8, 0.05
_FRONT_MATTER = re.compile(r"\A---\r?\n[\w-]+:.*?\n---\r?\n", re.DOTALL)


def read_pages(*sources: str | Path) -> Iterator[Page]:
    """The pages of .html, .txt, .md and .jsonl files, of folders that hold them, and of URLs."""
    for source in sources:
        if isinstance(source, str) and _WEB_ADDRESS.match(source):
            yield _fetched_page(source)
        elif Path(source).is_dir():
            yield from read_pages(*_files_in(Path(source)))
        else:
            yield from _pages_of_file(Path(source))


def url_of(source: str) -> str:
    """The address under which a source's page is recorded, whether or not it still exists."""
    if _FULL_ADDRESS.match(source):
        return source
    path = Path(source)
    if path.suffix.lower() not in _KINDS:
        raise InvalidInputError(f"{source!r} is not a full address. Start it with https://")
    return path.resolve().as_uri()


def _files_in(folder: Path) -> list[Path]:
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in _KINDS
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
    if not files:
        raise InvalidInputError(f"{folder} holds no .html, .txt, .md or .jsonl file.")
    return files


def _pages_of_file(path: Path) -> Iterator[Page]:
    kind = _KINDS.get(path.suffix.lower())
    with _blaming(str(path)), path.open("rb") as file:
        if kind is None:
            raise InvalidInputError(
                "Not a page. Give an .html, .txt, .md or .jsonl file, or a URL."
            )
        if kind != _ROWS:
            yield _page(path.resolve().as_uri(), file.read(MAX_PAGE_BYTES + 1), kind, path.stem)
            return
        for number, row in rows_of(file):
            with _blaming(f"line {number}"):
                yield page_of_row(row)


def _fetched_page(url: str) -> Page:
    from .downloads import download

    with _blaming(url):
        fetched = download(url)
        declared = fetched.content_type.partition(";")[0].strip().lower()
        kind = _HTML if declared in ("", "application/xhtml+xml") else declared
        if kind not in (_HTML, _MARKDOWN, _TEXT):
            raise InvalidInputError(f"Not a page: the site calls it {declared[:60]!r}.")
        return _page(url, fetched.body, kind, content_type=fetched.content_type)


def _page(url: str, content: bytes, kind: str, name: str = "", content_type: str = "") -> Page:
    from w3lib.encoding import html_to_unicode

    if len(content) > MAX_PAGE_BYTES:
        raise TooLargeError(f"The page is over {MAX_PAGE_BYTES // 1_000_000} MB. Split it.")
    encoding, text = html_to_unicode(content_type, content, url=url)
    start = text[:_SNIFFED]
    if len(_BINARY.findall(start)) > max(1, _MOST_BINARY_SHARE * len(start)):
        raise InvalidInputError(
            "This is binary data, not text. Save the page as HTML or UTF-8 text."
        )
    if text.count("\ufffd") > max(
        _STRAY_BYTES, _MOST_GARBLED_SHARE * len(_NOT_ASCII.findall(text))
    ):
        raise InvalidInputError(
            f"The text is garbled when read as {encoding}, which it claims to be. Correct its "
            "charset, or save it as UTF-8 with a byte-order mark."
        )
    if kind == _MARKDOWN:
        from markdown_it import MarkdownIt

        text = MarkdownIt().enable("table").render(_FRONT_MATTER.sub("", text))
    page = Page.from_text(url, text, name) if kind == _TEXT else Page.from_html(url, text)
    if not page.segments:
        raise InvalidInputError("The page is empty: it has no text to read.")
    return page


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except InvalidInputError as error:
        raise type(error)(f"{place}: {error}") from None
    except OSError as error:
        raise InvalidInputError(f"{place}: {error.strerror}. Check the path.") from None
