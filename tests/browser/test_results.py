"""Lists of search results."""

from urllib.parse import quote

from tests.browser.articles import FERRY, GARDEN, WITNESS, paragraphs
from tests.browser.choices import choose
from tests.browser.chromium import painted

FLAGS = """() => [...document.querySelectorAll("h3")].flatMap((title) => {
    const label = getComputedStyle(title, "::before").content;
    if (!title.checkVisibility()) return [[title.textContent, "hidden"]];
    return label === "none" ? [] : [[title.textContent, JSON.parse(label)]];
})"""
READ_PAGE = "https://harbour.example/ferry"


def result(number, url=None, snippet=None):
    url = url or f"https://site-{number}.example/"
    snippet = (
        snippet or f"Nobody has yet read the summary of result {number}, which is rather long."
    )
    return (
        f"<div><div><a href='{url}'><h3>Result {number}</h3><cite>{url[:30]}</cite></a></div>"
        f"<div><span>{snippet}</span></div></div>"
    )


def search(browser, web, *results, after=""):
    url = web.add(f"<div id=list>{''.join(results)}</div>{after}", host="find.example")
    return browser.open(f"{url}?q=ferry")


def flags(page):
    return dict(page.evaluate(FLAGS))


def test_results_are_flagged_by_address_or_snippet_once_shading_is_allowed(browser, web, history):
    history.record(*FERRY, url=READ_PAGE)
    unread = web.add(paragraphs(GARDEN[0]))
    page = search(
        browser,
        web,
        result(1, url=f"/url?q={quote(READ_PAGE + '?utm_source=find')}"),
        result(2, snippet=f"3 Mar 2026 — <em>{FERRY[0]}</em> Engineers replaced ..."),
        result(3, snippet="The harbour ferry returned to ..."),
        result(4, url=unread),
    )
    browser.until(lambda: browser.badge(page))
    plain = page.content()
    assert flags(page) == {}

    browser.shade_everywhere()
    browser.until(lambda: flags(page), {"Result 1": "Read", "Result 2": "Text already read"})
    assert not web.was_requested(unread)
    # The date before a snippet is no changed figure.
    assert "kidoku-changed" not in painted(page)
    browser.shade_everywhere(False)
    browser.until(page.content, plain)


def test_a_result_added_by_endless_scroll_is_flagged_once(browser, web, history):
    history.record(FERRY[0], url=READ_PAGE)
    browser.shade_everywhere()
    page = search(browser, web, *map(result, range(1, 11)))
    browser.until(lambda: browser.badge(page), "0%")

    more = "".join(result(n, url=READ_PAGE if n == 15 else None) for n in range(11, 21))
    page.evaluate("html => list.insertAdjacentHTML('beforeend', html)", more)
    browser.until(lambda: flags(page), {"Result 15": "Read"})
    assert painted(page) == {"kidoku-read-result": ["Result 15"]}


def test_a_hidden_site_s_results_go_and_come_back(browser, web):
    choose(browser, {"hide/mirror.test": True}, shadeEverywhere=True)
    page = search(browser, web, result(1), result(2, url="https://ja.mirror.test/a"), result(3))
    browser.until(lambda: flags(page), {"Result 2": "hidden"})
    choose(browser, {"hide/mirror.test": None})
    browser.until(lambda: flags(page), {})


def test_snippets_are_not_recorded_as_read(browser, web, history):
    search(browser, web, result(1, snippet=FERRY[0]), result(2), result(3), after=WITNESS)
    browser.until(lambda: history.has(WITNESS))
    assert not history.has(FERRY[0])


def test_a_page_that_strips_flags_is_not_fought_for_ever(browser, web, history):
    history.record(*FERRY, url=READ_PAGE)
    browser.shade_everywhere()
    stripper = """<script>
        let stripped = 0;
        new MutationObserver((records) => records.forEach(({ target, attributeName }) => {
            if (target.hasAttribute(attributeName)) stripped++;
            target.removeAttribute(attributeName);
        })).observe(list, { subtree: true, attributes: true });
    </script>"""
    page = search(browser, web, result(1, url=READ_PAGE), result(2), result(3), after=stripper)
    browser.until(lambda: page.evaluate("stripped"), 4)

    # Each of these makes the extension look at the page again.
    for sentence in FERRY[:2]:
        page.evaluate("html => list.insertAdjacentHTML('afterend', html)", paragraphs(sentence))
        browser.until(lambda s=sentence: s in painted(page).get("kidoku-read", []))
    assert page.evaluate("stripped") == 4
