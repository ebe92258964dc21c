import json
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.articles import FERRY, GARDEN, WITNESS, paragraphs
from tests.browser.choices import choose


@pytest.fixture
def record(setup_code, kidoku, tmp_path):
    """Takes pages as (address, title, days ago, sentences)."""

    def record(*pages):
        now, file = datetime.now().astimezone(), tmp_path / "pages.jsonl"
        rows = [
            {
                "url": url,
                "title": title,
                "text": "\n\n".join(sentences),
                "read_at": (now - timedelta(days)).isoformat(),
            }
            for url, title, days, sentences in pages
        ]
        file.write_text("\n".join(map(json.dumps, rows)))
        assert len(kidoku("record", "--json", file).rows) == len(pages)

    return record


@pytest.fixture
def page(browser, record):
    record(
        ("https://harbour.example/ferry", "Ferry returns", 20, FERRY),
        ("https://garden.example/pears", "<b>Pears</b>", 10, GARDEN),
        ("https://www.copy.example/1", "Ferry, copied", 3, FERRY),
        ("https://copy.example/2", "Pears, copied", 2, GARDEN),
        ("javascript:alert(1)", "Ｎｏｔｅｓ", 0, [WITNESS]),
    )
    return browser.open_own("history")


def titles(page):
    return page.locator(".entry .page-name")


def confirm(page):
    page.get_by_role("dialog").get_by_role("button", name="Forget").click()


def test_pages_are_listed_by_day_and_found_by_title_or_site(page):
    newest_first = ["Ｎｏｔｅｓ", "Pears, copied", "Ferry, copied", "<b>Pears</b>", "Ferry returns"]
    expect(titles(page)).to_have_text(newest_first)
    expect(page.get_by_role("heading", level=3)).to_have_count(5)
    expect(page.locator(".entry a")).to_have_text(newest_first[1:])

    for query, found in [
        ("notes", ["Ｎｏｔｅｓ"]),
        ("FERRY harbour", ["Ferry returns"]),
        ("zz", []),
    ]:
        page.get_by_role("searchbox").fill(query)
        expect(titles(page)).to_have_text(found)
    expect(page.get_by_text("No page matches")).to_be_visible()


def test_a_page_is_forgotten_at_once_and_a_site_after_a_question(page, history):
    page.get_by_role("button", name="Forget “<b>Pears</b>”").press("Enter")
    expect(page.get_by_role("button", name="Forget “Ferry returns”")).to_be_focused()

    forget_site = page.get_by_role("button", name="Forget site copy.example").first
    forget_site.click()
    page.keyboard.press("Enter")
    expect(forget_site).to_be_focused()
    assert len(history.titles_by_url()) == 4

    forget_site.click()
    confirm(page)
    expect(titles(page)).to_have_text(["Ｎｏｔｅｓ", "Ferry returns"])
    assert history.read_among(*FERRY, *GARDEN) == FERRY
    expect(page.get_by_role("img", name="5 new sentences, 0 repeated")).to_be_visible()


def test_a_double_click_forgets_one_page(page, history):
    page.get_by_role("button", name="Forget “Pears, copied”").click()
    expect(titles(page)).to_have_count(4)
    page.get_by_role("button", name="Forget “Ferry, copied”").dispatch_event("click", {"detail": 2})
    page.get_by_role("button", name="Forget “Ferry returns”").click()
    expect(page.get_by_text("Forgotten: Ferry returns")).to_be_visible()
    assert "Ferry, copied" in history.titles_by_url().values()


def test_periods_are_forgotten_and_reading_goes_on(browser, page, history, web):
    def choose_period(name):
        page.get_by_role("button", name="Forget a period").click()
        page.get_by_label(name).check()

    def days_ago(days):
        return (datetime.now().astimezone() - timedelta(days)).date().isoformat()

    choose_period("Chosen dates")
    page.get_by_label("From").fill(days_ago(9))
    page.get_by_label("To", exact=True).fill(days_ago(11))
    confirm(page)
    expect(page.get_by_role("dialog")).to_be_visible()
    page.get_by_label("From").fill(days_ago(11))
    page.get_by_label("To", exact=True).fill(days_ago(9))
    confirm(page)
    expect(titles(page)).to_have_text(
        ["Ｎｏｔｅｓ", "Pears, copied", "Ferry, copied", "Ferry returns"]
    )

    choose_period("The last 7 days")
    confirm(page)
    expect(titles(page)).to_have_text(["Ferry returns"])
    choose_period("Everything")
    confirm(page)
    expect(page.get_by_text("Nothing yet.")).to_be_visible()
    assert history.titles_by_url() == {}

    browser.open(web.add(paragraphs(FERRY[0]), title="Read afresh"))
    browser.until(lambda: history.has(FERRY[0]))
    page.evaluate("dispatchEvent(new Event('visibilitychange'))")
    expect(titles(page)).to_have_text(["Read afresh"])


def test_forgetting_is_repeated_until_the_server_has_erased_it(page):
    asked = []

    def not_yet(route):
        asked.append(route.request.post_data)
        route.fulfill(json=route.fetch().json() | {"erased": len(asked) == 3})

    page.route("**/forget", not_yet)
    page.get_by_role("button", name="Forget “Ferry returns”").click()
    expect(page.get_by_text("Forgotten: Ferry returns")).to_be_visible()
    assert asked == asked[:1] * 3


def test_the_chart_has_its_figures_in_a_table_too(page):
    expect(page.get_by_role("img", name="8 new sentences, 7 repeated")).to_be_visible()
    page.get_by_text("Show as a table").click()
    rows = page.locator("tbody tr")
    expect(rows).to_have_count(30)
    expect(rows.filter(has=page.get_by_role("cell", name="4")).get_by_role("cell")).to_have_text(
        ["0", "4", "4", "0"]
    )


def test_mirrors_are_named_hidden_and_exported(browser, page):
    def exported():
        with page.expect_download() as download:
            page.get_by_role("button", name="Export for uBlacklist").click()
        return download.value.path().read_text().splitlines()

    expect(page.get_by_text("2 of 2 pages were copies")).to_be_visible()
    choose(browser, {"hide/spam.example": True})
    expect(page.get_by_label("Hide spam.example")).to_be_checked()
    assert exported() == ["*://*.spam.example/*"]
    page.get_by_label("Include mirrors").check()
    assert exported() == ["*://*.copy.example/*", "*://*.spam.example/*"]

    page.get_by_label("Include mirrors").uncheck()
    page.get_by_label("Hide copy.example").check()
    page.get_by_label("Hide spam.example").uncheck()
    expect(page.get_by_text("Hidden by you")).to_have_count(0)
    assert exported() == ["*://*.copy.example/*"]


def test_a_long_history_is_searched_whole_and_shown_a_leaf_at_a_time(browser, record):
    count = 2_500
    record(*[(f"https://a.example/{n}", f"Page {n}.", n / 100, FERRY[:1]) for n in range(count)])
    page = browser.open_own("history")
    expect(page.get_by_text("2,500 pages", exact=True)).to_be_visible()
    page.get_by_role("button", name="Older").click()
    expect(titles(page)).to_have_text([f"Page {n}." for n in range(50, 100)])
    page.get_by_role("searchbox").fill("page 2499")
    expect(titles(page)).to_have_text(["Page 2499."])


def test_it_says_when_it_is_partial_unreachable_or_signed_out(browser, page, server):
    expect(titles(page)).to_have_count(5)
    server.stop()
    page.reload()
    expect(page.get_by_text("Cannot reach")).to_be_visible()

    server.start()
    page.route("**/pages", lambda r: r.fulfill(json=r.fetch().json() | {"complete": False}))
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("only the newest part")).to_be_visible()

    browser.options.get_by_role("button", name="Sign out").click()
    expect(page.get_by_text("You are signed out")).to_be_visible()
    expect(titles(page)).to_have_count(0)
