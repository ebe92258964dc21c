import json
from importlib.resources import files

import pytest

from kidoku import Page, compare
from tests.prose import sentences

STORY, PART, AFTER = sentences(3)


def page(html):
    return Page.from_html("https://a.example/", f"<!doctype html>{html}")


def content(html):
    return [segment.text for segment in page(html).content]


@pytest.mark.parametrize(
    "html",
    [
        "<nav><h1>{}</h1></nav>",
        "<footer><nav>Home</nav><p>{}</footer>",
        "<aside>{}</aside>",
        "<header>{}</header>",
        "<div role=navigation>{}</div>",
        "<div class='wide sidebar'><p>{}</div>",
    ],
)
def test_furniture_is_left_out_with_all_inside_it(html):
    assert content(f"{STORY}{html.format(PART)}{AFTER}") == [STORY, AFTER]


@pytest.mark.parametrize(
    "html",
    [
        "<div class=sidebar><div><main>{}</main></div></div>",
        "<header><h1>{}</h1></header>",
        "<aside><p>{}<p>Two.<p>Three.</aside>",
        "<article><header>{}</header></article>",
        "<article><div><aside>{}</aside></div></article>",
        "<blockquote><footer>{}</footer></blockquote>",
        "<div class=has-sidebar>{}</div>",
        "<p><span class=footer>{}</span></p>",
        "<body class=sidebar>{}",
    ],
)
def test_what_only_resembles_furniture_is_content(html):
    assert content(f"<p>{STORY}</p>{html.format(PART)}")[:2] == [STORY, PART]


def test_a_page_that_is_all_furniture_counts_whole():
    assert content(f"<p>Welcome</p><nav>{PART}</nav>") == ["Welcome", PART]


def test_furniture_is_neither_read_nor_counted_unless_asked_for():
    old, new = page(f"<p>{AFTER}<nav>{STORY}</nav>"), page(f"<p>{STORY}<nav>{PART}</nav>")
    assert [segment.state for segment in compare(old, new).segments] == ["new"]
    assert [s.state for s in compare(old, new, whole_page=True).segments] == ["read", "new"]


def test_no_selector_makes_a_browser_search_an_element_s_inside():
    rules = json.loads((files("kidoku.text") / "furniture.json").read_bytes())
    assert not [selector for kind in rules.values() for selector in kind if ":has" in selector]
