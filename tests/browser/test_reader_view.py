import pytest
from playwright.sync_api import expect

from tests.browser.articles import FERRY, GARDEN, OTHER_FIGURE, REWORDED, WITNESS, paragraphs
from tests.browser.chromium import painted

CLEAR = "rgba(0, 0, 0, 0)"


@pytest.fixture
def view_of(browser, web, history):
    history.record(*FERRY, url="https://harbour.example/ferry", title="Ferry returns")

    def view(html):
        page = browser.open(web.add(html))
        browser.until(lambda: browser.badge(page))
        return page, browser.reader_view(page)

    return view


def test_only_exact_copies_fold_and_each_passage_tells_where_it_was_read(view_of):
    mixed = f"{GARDEN[0]} {FERRY[0]} No. {OTHER_FIGURE}"
    page, view = view_of(paragraphs(FERRY[0], FERRY[3], REWORDED, mixed))
    for shown in (REWORDED, GARDEN[0], "No.", OTHER_FIGURE):
        expect(view.get_by_role("article")).to_contain_text(shown)
    expect(view.get_by_text(FERRY[0])).to_have_count(0)

    view.get_by_role("button", name="2 sentences read on harbour.example").click()
    expect(view.get_by_text(FERRY[3])).to_be_visible()
    view.get_by_role("button", name="1 sentence read on harbour.example").click()
    expect(view.get_by_text(FERRY[0])).to_have_count(2)

    view.get_by_role("button", name="Where you read this").last.click()
    note = "Differs in a figure or negation from Ferry returns · harbour.example · just now"
    expect(view.get_by_text(note)).to_be_visible()
    assert painted(page) == {}


def test_the_structure_is_kept_and_the_markup_is_not(view_of):
    _, view = view_of(
        "<h2>Timetable</h2><ul><li>One <a href=/x>link</a><li>Two</ul>"
        "<blockquote lang=ja_JP>引用</blockquote><pre>a  b\n&lt;img src=x&gt;</pre>"
        f"<my-box style='display: block' lang='no such'>{GARDEN[0]}</my-box>"
    )
    article = view.get_by_role("article")
    expect(article.get_by_role("heading")).to_have_text("Timetable")
    expect(article.get_by_role("list").get_by_role("listitem")).to_have_text(["One link", "Two"])
    expect(article.locator("blockquote")).to_have_attribute("lang", "ja-JP")
    assert article.locator("pre").inner_text() == "a  b\n<img src=x>"
    expect(article.locator("p[dir=auto][lang='']")).to_have_text(GARDEN[0])
    expect(article.locator("a, img, my-box")).to_have_count(0)


def test_each_style_makes_read_text_recede_and_changed_text_stand_out(view_of):
    _, view = view_of(paragraphs(FERRY[0], REWORDED, OTHER_FIGURE, GARDEN[0]))
    view.get_by_label("Fold exact copies").uncheck()
    copy, reworded, changed, new = map(
        view.get_by_text, [FERRY[0], REWORDED, OTHER_FIGURE, GARDEN[0]]
    )
    for text, size in [
        (copy, "12.006px"),
        (reworded, "14.994px"),
        (changed, "18px"),
        (new, "18px"),
    ]:
        expect(text).to_have_css("font-size", size)
    view.get_by_label("Graded").check()
    expect(reworded).not_to_have_css("font-size", "14.994px")

    view.get_by_label("Background").check()
    expect(copy).not_to_have_css("background-color", CLEAR)
    expect(copy).to_have_css("font-size", "18px")
    view.get_by_label("Text colour").check()
    expect(copy).to_have_css("background-color", CLEAR)
    expect(copy).not_to_have_css("color", new.evaluate("span => getComputedStyle(span).color"))
    expect(changed).to_have_css("text-decoration-line", "underline")


def test_keys_move_between_the_new_passages_of_twenty_thousand_sentences(browser, view_of):
    browser.set_dwell(30)
    filler = paragraphs(*[f"{REWORDED} {REWORDED}"] * 5_000)
    _, view = view_of(paragraphs(GARDEN[0]) + filler + paragraphs(WITNESS) + filler + GARDEN[1])
    expect(view.get_by_role("article")).to_have_attribute("aria-busy", "false")
    far = view.locator("article > :last-child span").last
    assert not far.evaluate("span => span.checkVisibility({ contentVisibilityAuto: true })")

    for key, text in zip(
        "nnnnp", [GARDEN[0], WITNESS, GARDEN[1], GARDEN[0], GARDEN[1]], strict=True
    ):
        view.keyboard.press(key)
        expect(view.locator("span:focus")).to_have_text(text)
        expect(view.locator("span:focus")).to_be_in_viewport()


def test_it_says_when_the_server_is_down_the_page_skipped_or_the_tab_gone(browser, server, view_of):
    page, view = view_of(paragraphs(GARDEN[0]))
    server.stop()
    view.reload()
    expect(view.get_by_role("status")).to_contain_text("Cannot reach")
    server.start()
    view.get_by_role("button", name="Try again").click()
    expect(view.get_by_text(GARDEN[0])).to_be_visible()

    browser.options.get_by_label("Pause in this browser").check()
    browser.until(lambda: browser.stored("pause"))
    view.reload()
    expect(view.get_by_role("status")).to_contain_text("paused")
    page.close()
    view.get_by_role("button", name="Try again").click()
    expect(view.get_by_role("status")).to_contain_text("has been closed")
    expect(browser.open_own("reader").get_by_role("status")).to_contain_text("has been closed")
