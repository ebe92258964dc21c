from playwright.sync_api import expect

from tests.browser.articles import FERRY, GARDEN, OTHER_FIGURE, paragraphs
from tests.browser.choices import choose
from tests.browser.chromium import painted


def test_the_popup_sums_up_names_sources_and_shades(browser, web, history):
    history.record(GARDEN[0], url="https://www.garden.example/", title="<b>Pears</b>")
    history.record(*FERRY, url="https://harbour.example/ferry", title="Ferry returns")
    page = browser.open(web.add(paragraphs(*FERRY[:2], OTHER_FIGURE, *GARDEN[:2], "Share")))
    popup = browser.popup(page)

    expect(popup.get_by_role("status")).to_have_text("60% read, 1 new sentence, 1 changed")
    expect(popup.locator("summary")).to_contain_text(["Ferry returns", "<b>Pears</b>"])
    expect(
        popup.get_by_text("harbour.example · just now · 2 sentences · 1 changed")
    ).to_be_visible()
    assert painted(page) == {}

    # The button has the focus, so the keyboard alone will do.
    popup.keyboard.press("Enter")
    shaded = {"kidoku-read": [*FERRY[:2], GARDEN[0]], "kidoku-changed": [OTHER_FIGURE]}
    browser.until(lambda: painted(page), shaded)
    popup.get_by_role("button", name="Remove shading").click()
    browser.until(lambda: painted(page), {})

    popup.get_by_text("Ferry returns").click()
    expect(popup.locator(".passage")).to_have_text([*FERRY[:2], f"Changed{OTHER_FIGURE}"])
    link = popup.get_by_role("link", name="Open that page")
    expect(link).to_have_attribute("href", "https://harbour.example/ferry")


def test_the_popup_says_why_it_has_nothing_to_show(new_browser, setup_code, web):
    browser = new_browser
    page = browser.open(web.add(paragraphs(FERRY[0]), host="wiki.internal"))
    expect(browser.popup(page).get_by_role("status")).to_contain_text("signed out")

    browser.sign_in(setup_code)
    expect(browser.popup(page).get_by_role("status")).to_contain_text("private network")


def test_it_jumps_to_what_is_new_and_opens_the_reader_view(browser, web, history):
    history.record(FERRY[0])
    gap = "<div style='height: 3000px'></div>"
    page = browser.open(web.add(paragraphs(FERRY[0]) + gap + paragraphs(GARDEN[0])))
    popup = browser.popup(page)
    popup.get_by_role("button", name="Next new Alt+Shift+J").click()
    expect(page.get_by_text(GARDEN[0])).to_be_in_viewport()
    expect(popup.get_by_role("button", name="Remove shading")).to_be_visible()

    with browser.context.expect_page() as opened:
        popup.get_by_role("button", name="Only what").click()
    expect(opened.value.get_by_text(GARDEN[0])).to_be_visible()


def test_a_page_is_marked_as_read_and_that_is_undone(browser, web, history):
    browser.set_dwell(30)
    popup = browser.popup(browser.open(web.add(paragraphs(*FERRY))))
    popup.get_by_role("button", name="Mark as read", exact=True).click()
    expect(popup.get_by_role("status")).to_have_text("100% read, 0 new sentences")
    assert history.has(*FERRY)
    popup.get_by_role("button", name="Next new").click()
    expect(popup.get_by_text("no new passage")).to_be_visible()

    popup.get_by_role("button", name="Undo mark as read").click()
    expect(popup.get_by_role("status")).to_have_text("0% read, 4 new sentences")
    assert history.read_among(*FERRY) == []


def test_offline_it_counts_what_waits_and_its_switches_still_work(browser, server, web, history):
    browser.set_dwell(30)
    server.stop()
    popup = browser.popup(browser.open(web.add(paragraphs(*FERRY))))
    status = popup.get_by_role("status")
    expect(status).to_contain_text("The server cannot be reached")
    popup.get_by_role("button", name="Mark as read", exact=True).click()
    expect(status).to_contain_text("1 recording waiting")

    popup.get_by_role("button", name="Pause").click()
    expect(status).to_contain_text("Kidoku is paused")
    expect(status).to_contain_text("1 recording waiting")
    popup.get_by_role("button", name="Resume").click()
    popup.get_by_label("On for news.example").uncheck()
    expect(status).to_contain_text("off for this site")

    server.start()
    popup.get_by_label("On for news.example").check()
    expect(status).to_have_text("100% read, 0 new sentences")
    assert history.has(*FERRY)


def test_a_skipped_site_can_be_allowed_and_one_under_a_blocked_domain_turned_on(browser, web):
    popup = browser.popup(browser.open(web.add(paragraphs(FERRY[0]), host="mail.post.example")))
    expect(popup.get_by_role("status")).to_contain_text("mail, banking or chat")
    popup.get_by_role("button", name="Allow this site").click()
    expect(popup.get_by_role("status")).to_have_text("0% read, 1 new sentence")

    choose(browser, {"site/news.example": "off"})
    popup = browser.popup(browser.open(web.add(paragraphs(GARDEN[0]), host="a.news.example")))
    expect(popup.get_by_role("status")).to_contain_text("off for this site")
    popup.get_by_label("On for a.news.example").check()
    expect(popup.get_by_role("status")).to_have_text("0% read, 1 new sentence")


def test_a_site_hidden_from_the_popup_is_counted_on_a_search_page(browser, web, history):
    history.record(FERRY[0], url="https://harbour.example/")
    browser.shade_everywhere()
    popup = browser.popup(browser.open(web.add(paragraphs(GARDEN[0]))))
    popup.get_by_label("Hide this site in search results").check()

    results = "".join(
        f"<div><a href='https://{site}.example/'><h3>On {site}</h3></a><p>{text}</p></div>"
        for site, text in zip(["harbour", "news", "other"], FERRY[1:], strict=True)
    )
    popup = browser.popup(browser.open(web.add(results, host="find.example") + "?q=ferry"))
    counts = "1 search result flagged as read · 1 search result hidden"
    expect(popup.get_by_role("status")).to_contain_text(counts)


def test_many_sources_fit_and_a_repeated_status_asks_nothing_more(browser, web, history):
    sentences = [*FERRY, *GARDEN]
    for number, sentence in enumerate(sentences):
        history.record(sentence, url=f"https://site-{number}.example/", title="Long title " * 18)
    popup = browser.popup(browser.open(web.add(paragraphs(*sentences))))
    expect(popup.locator("summary")).to_have_count(len(sentences))
    popup.locator("summary").first.click()
    assert popup.locator("body").bounding_box()["height"] <= 600

    checks = []
    popup.on("request", lambda sent: sent.url.endswith("/check") and checks.append(sent))
    popup.get_by_role("button", name="Shade this page").click()
    popup.get_by_role("button", name="Remove shading").click()
    expect(popup.get_by_role("button", name="Shade this page")).to_be_visible()
    expect(popup.get_by_role("link", name="Open that page")).to_be_visible()
    assert checks == []
