from tests.browser.articles import FERRY, GARDEN, OTHER_FIGURE
from tests.browser.chromium import painted

IS_IN_VIEW = """() => {
    const [{ startContainer, startOffset }] = CSS.highlights.get("kidoku-jumped-to");
    const range = new Range();
    range.setStart(startContainer, startOffset);
    range.setEnd(startContainer, startOffset + 1);
    const { top, bottom } = range.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
}"""


def jumped_to(page):
    return [text for frame in page.frames for text in painted(frame).get("kidoku-jumped-to", [])]


def test_the_key_goes_round_the_new_passages_and_shades_the_page(browser, web, history):
    history.record(*FERRY)
    gap = "\n" * 80
    tall = gap.join([FERRY[0], f"{GARDEN[0]} {GARDEN[1]}", FERRY[1], OTHER_FIGURE, FERRY[3]])
    page = browser.open(web.add(f"<pre>{tall}</pre><iframe srcdoc='{GARDEN[2]}'></iframe>"))
    browser.until(lambda: browser.badge(page), "43%")

    for passage in GARDEN[0], OTHER_FIGURE, GARDEN[2], GARDEN[0]:
        browser.press_shortcut(page, "next-new")
        browser.until(lambda: jumped_to(page), [passage])
        assert passage == GARDEN[2] or page.evaluate(IS_IN_VIEW)
    assert painted(page)["kidoku-read"] == [FERRY[0], FERRY[1], FERRY[3]]
