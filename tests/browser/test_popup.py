from playwright.sync_api import expect

from tests.browser.articles import FERRY, GARDEN, OTHER_FIGURE, paragraphs
from tests.browser.chromium import painted


def test_the_popup_sums_up_names_sources_and_shades(browser, web, history):
    history.record(GARDEN[0], url="https://www.garden.example/", title="<b>Pears</b>")
    history.record(*FERRY, url="https://harbour.example/ferry", title="Ferry returns")
    page = browser.open(web.add(paragraphs(*FERRY[:2], OTHER_FIGURE, *GARDEN[:2], "Share")))
    popup = browser.popup(page)

    expect(popup.get_by_role("status")).to_have_text("60% read, 1 new sentence, 1 changed")
    expect(popup.get_by_role("link")).to_have_text(["Ferry returns", "<b>Pears</b>"])
    expect(popup.get_by_text("harbour.example · just now · 2 sentences")).to_be_visible()
    assert painted(page) == {}

    # The button has the focus, so the keyboard alone will do.
    popup.keyboard.press("Enter")
    shaded = {"kidoku-read": [*FERRY[:2], GARDEN[0]], "kidoku-changed": [OTHER_FIGURE]}
    browser.until(lambda: painted(page), shaded)
    popup.get_by_role("button", name="Remove shading").click()
    browser.until(lambda: painted(page), {})


def test_the_popup_says_why_it_has_nothing_to_show(new_browser, setup_code, web):
    browser = new_browser
    page = browser.open(web.add(paragraphs(FERRY[0]), host="wiki.internal"))
    expect(browser.popup(page).get_by_role("status")).to_contain_text("signed out")

    browser.sign_in(setup_code)
    expect(browser.popup(page).get_by_role("status")).to_contain_text("private network")
