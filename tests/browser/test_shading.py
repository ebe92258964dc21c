from playwright.sync_api import expect

from tests.browser.articles import (
    FERRY,
    GARDEN,
    JAPANESE,
    NEGATED,
    OTHER_FIGURE,
    REWORDED,
    paragraphs,
)
from tests.browser.chromium import painted

TINT = "getComputedStyle(document.querySelector('p'), '::highlight(kidoku-read)').backgroundColor"
NO_TINT = "rgba(0, 0, 0, 0)"


def test_a_page_is_read_and_a_reworded_copy_on_another_host_is_shaded(browser, web, history):
    browser.shade_everywhere()
    browser.open(web.add(paragraphs(*FERRY, "".join(JAPANESE))))
    browser.until(lambda: history.has(*FERRY, *JAPANESE))

    marked_up = FERRY[0].replace("harbour ferry", "<a href=#>har<b>bour</b></a> ferry")
    body = f"<div>{marked_up} {REWORDED} {GARDEN[0]}</div><ul><li>{JAPANESE[1]}<li>Share</ul>"
    copy = browser.open(web.add(body, host="mirror.test"))

    shaded = {"kidoku-read": [FERRY[0], JAPANESE[1]], "kidoku-read-similar": [REWORDED]}
    browser.until(lambda: painted(copy), shaded)
    browser.until(lambda: browser.badge(copy), "75%")


def test_an_edited_figure_or_negation_is_changed_until_that_version_is_read(browser, web, history):
    history.record(*FERRY)
    browser.shade_everywhere()
    page = browser.open(web.add(paragraphs(FERRY[0], OTHER_FIGURE, NEGATED)))
    shaded = {"kidoku-read": [FERRY[0]], "kidoku-changed": [OTHER_FIGURE, NEGATED]}
    browser.until(lambda: painted(page), shaded)

    browser.until(lambda: history.has(OTHER_FIGURE, NEGATED))
    page.reload()
    browser.until(lambda: painted(page), {"kidoku-read": [FERRY[0], OTHER_FIGURE, NEGATED]})


def test_what_was_read_during_this_visit_is_neither_shaded_nor_counted(browser, web, history):
    history.record(GARDEN[0])
    browser.shade_everywhere()
    page = browser.open(web.add(paragraphs(GARDEN[0], FERRY[1])))
    browser.until(lambda: history.has(FERRY[1]))

    # The reworded sentence is checked only now, when its original is in the history.
    page.evaluate(
        "html => document.body.insertAdjacentHTML('beforeend', html)", paragraphs(REWORDED)
    )
    browser.until(lambda: browser.badge(page), "33%")
    assert painted(page) == {"kidoku-read": [GARDEN[0]]}


def test_a_tab_is_checked_again_when_it_regains_focus(browser, web, history):
    browser.shade_everywhere()
    body = f"{paragraphs(FERRY[0])}<p style='margin-top: 200vh'>{GARDEN[0]}"
    first = browser.open_with_real_focus(web.add(body))
    browser.until(lambda: history.has(FERRY[0]))
    assert browser.badge(first) == "0%"

    browser.open_with_real_focus(web.add(paragraphs(FERRY[0], GARDEN[0]), host="mirror.test"))
    browser.until(lambda: history.has(GARDEN[0]))
    first.bring_to_front()

    # The ferry was read in the other tab as well, but it was news when it was read in this one.
    browser.until(lambda: painted(first), {"kidoku-read": [GARDEN[0]]})


def test_shading_follows_text_that_is_added_rewritten_and_removed(browser, web, history):
    history.record(*FERRY)
    browser.shade_everywhere()
    page = browser.open(web.add(paragraphs(FERRY[0], FERRY[1])))
    browser.until(lambda: painted(page), {"kidoku-read": FERRY[:2]})

    page.evaluate(
        """([rewritten, added]) => {
            const [first, second] = document.querySelectorAll("p");
            first.firstChild.data = rewritten;
            second.remove();
            document.body.appendChild(document.createElement("p")).append(added);
        }""",
        [GARDEN[0], FERRY[2]],
    )
    browser.until(lambda: painted(page), {"kidoku-read": [FERRY[2]]})


def test_a_route_change_begins_a_new_visit(browser, web, history):
    browser.shade_everywhere()
    first_url = web.add(f"<main>{paragraphs(*FERRY[:2])}</main><div>{GARDEN[1]}</div>")
    page = browser.open(first_url)
    browser.until(lambda: history.has(*FERRY[:2], GARDEN[1]))

    page.evaluate(
        """(html) => {
            history.pushState(null, "", "/second");
            document.title = "Second";
            document.querySelector("main").innerHTML = html;
        }""",
        paragraphs(FERRY[0], GARDEN[0]),
    )
    browser.until(lambda: history.has(GARDEN[0]))

    # The last line never left the reader's eyes, so it stays as it was.
    browser.until(lambda: painted(page), {"kidoku-read": [FERRY[0]]})
    assert history.titles_by_url() == {
        first_url: "A page",
        page.evaluate("location.href"): "Second",
    }

    page.evaluate(
        "html => { onpopstate = () => { document.querySelector('main').innerHTML = html } }",
        paragraphs(*FERRY[:2]),
    )
    page.go_back()
    browser.until(lambda: painted(page), {"kidoku-read": FERRY[:2]})


def test_forgetting_unshades_text_that_stayed_through_a_route_change(browser, web, history, kidoku):
    history.record(*FERRY)
    browser.shade_everywhere()
    page = browser.open_with_real_focus(web.add(paragraphs(FERRY[0], OTHER_FIGURE)))
    browser.until(lambda: history.has(OTHER_FIGURE))
    page.evaluate("history.replaceState(null, '', '?page=2')")
    browser.until(lambda: "page=2" in str(browser.options.evaluate("chrome.storage.session.get()")))
    browser.until(
        lambda: painted(page), {"kidoku-read": [FERRY[0]], "kidoku-changed": [OTHER_FIGURE]}
    )

    browser.open_with_real_focus("about:blank")
    assert kidoku("forget", "--since", "all").code == 0
    page.bring_to_front()
    browser.until(lambda: painted(page), {})


def test_the_reader_view_agrees_with_the_badge_about_what_was_news(browser, web, history):
    original = browser.open(web.add(paragraphs(*GARDEN)))
    browser.until(lambda: history.has(*GARDEN))
    history.record(*GARDEN, url="https://copy.example/")
    expect(browser.reader_view(original).get_by_text("0% read, 3 new sentences")).to_be_visible()


def test_a_page_with_more_sentences_than_one_request_takes_is_checked_whole(browser, web, history):
    history.record(FERRY[0])
    browser.shade_everywhere()
    filler = (f"Entry number {number} of a very long list." for number in range(2_100))
    page = browser.open(web.add(paragraphs(*filler, FERRY[0])))
    browser.until(lambda: painted(page), {"kidoku-read": [FERRY[0]]})


def test_a_huge_page_is_shaded_around_the_view_and_leaves_no_rule_behind(browser, web, history):
    entries = [f"Entry number {number} of a very long list." for number in range(5_000)]
    history.record(*entries)
    page = browser.open(web.add(paragraphs(*entries)))
    browser.until(lambda: browser.badge(page), "100%")
    tints = """() => [...new Set([...document.querySelectorAll("p")].map(
        (p) => getComputedStyle(p, "::highlight(kidoku-read)").backgroundColor))]"""

    browser.press_shortcut(page)
    shaded = browser.until(lambda: painted(page).get("kidoku-read"))
    assert (entries[0] in shaded, entries[-1] in shaded) == (True, False)
    assert page.evaluate(tints) == ["rgba(122, 146, 184, 0.36)"]
    page.keyboard.press("End")
    browser.until(lambda: entries[-1] in painted(page)["kidoku-read"])

    browser.press_shortcut(page)
    browser.until(lambda: page.evaluate(tints), [NO_TINT])


def test_the_shortcut_toggles_shading_even_under_a_strict_policy(browser, web, history):
    history.record(FERRY[0])
    strict = {"Content-Security-Policy": "default-src 'none'"}
    page = browser.open(web.add(paragraphs(FERRY[0]), headers=strict))
    page.evaluate("() => { window.violations = 0; onsecuritypolicyviolation = () => violations++ }")
    browser.until(lambda: browser.badge(page), "100%")
    plain = page.screenshot()

    browser.press_shortcut(page)
    browser.until(lambda: page.screenshot() != plain)
    assert painted(page) == {"kidoku-read": [FERRY[0]]}

    browser.press_shortcut(page)
    browser.until(lambda: page.evaluate("CSS.highlights.size"), 0)
    browser.until(lambda: page.evaluate(TINT), NO_TINT)
    assert page.evaluate("violations") == 0


def test_a_site_allowed_in_the_popup_stays_shaded_until_it_is_removed(browser, web, history):
    history.record(FERRY[0])
    page = browser.open(web.add(paragraphs(FERRY[0])))
    browser.popup(page).get_by_label("Always shade news.example").check()
    browser.until(lambda: painted(page))

    same_site = browser.open(web.add(paragraphs(FERRY[0]), host="www.news.example"))
    other_site = browser.open(web.add(paragraphs(FERRY[0]), host="mirror.test"))
    browser.until(lambda: painted(same_site))
    browser.until(lambda: browser.badge(other_site), "100%")
    assert painted(other_site) == {}

    browser.options.reload()
    browser.options.get_by_role("button", name="Remove news.example").click()
    expect(browser.options.get_by_text("None yet.")).to_be_visible()
    browser.until(lambda: [painted(page), painted(same_site)], [{}, {}])
