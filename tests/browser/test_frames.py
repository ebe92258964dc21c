"""Text that is not in the page's own tree: frames and shadow roots."""

from html import escape

from tests.browser.articles import FERRY, GARDEN, paragraphs
from tests.browser.chromium import painted

HOSTS = """<x-card id=early></x-card><x-card id=late></x-card><script>
    function fill(host, html) {
        host.attachShadow({ mode: "open" }).innerHTML = html;
        return host.shadowRoot;
    }
</script>"""


def frame(html):
    return f"<iframe width=800 height=80 srcdoc='{escape(html)}'></iframe>"


def read_by_frame(page):
    return [painted(frame).get("kidoku-read", []) for frame in page.frames]


def test_nested_and_late_shadow_roots_are_shaded_and_followed(browser, web, history):
    history.record(*FERRY)
    browser.shade_everywhere()
    nest = f"fill(fill(early, '<div></div>').firstChild, '{paragraphs(FERRY[0])}')"
    page = browser.open(web.add(f"{HOSTS}<script>const inner = {nest}</script>"))
    browser.until(lambda: painted(page), {"kidoku-read": [FERRY[0]]})

    page.evaluate("html => { fill(late, html) }", paragraphs(FERRY[1]))
    browser.until(lambda: painted(page), {"kidoku-read": FERRY[:2]})
    page.evaluate("text => { inner.firstChild.firstChild.data = text }", GARDEN[0])
    browser.until(lambda: painted(page), {"kidoku-read": [FERRY[1]]})
    browser.until(lambda: history.has(GARDEN[0]))

    shaded = page.screenshot()
    browser.shade_everywhere(False)
    browser.until(lambda: page.screenshot() != shaded)


def test_every_kind_of_frame_is_shaded_under_the_top_page_s_choice(browser, web, history):
    history.record(*FERRY)
    blank = "<iframe id=blank width=800 height=80></iframe>"
    filling = f"<script>blank.contentDocument.body.innerHTML = '{paragraphs(FERRY[1])}'</script>"
    page = browser.open(web.add(paragraphs(GARDEN[0]) + frame(FERRY[0]) + blank + filling))
    browser.until(lambda: browser.badge(page), "67%")
    page.evaluate(
        "src => document.body.append(Object.assign(document.createElement('iframe'), { src }))",
        web.add(paragraphs(FERRY[2]), host="embed.test"),
    )
    browser.until(lambda: browser.badge(page), "75%")
    assert read_by_frame(page) == [[], [], [], []]

    browser.press_shortcut(page)
    browser.until(lambda: read_by_frame(page), [[], FERRY[:1], FERRY[1:2], FERRY[2:3]])
    browser.press_shortcut(page)
    browser.until(lambda: read_by_frame(page), [[], [], [], []])

    page.evaluate("document.querySelectorAll('iframe').forEach((frame) => frame.remove())")
    browser.until(lambda: browser.badge(page), "0%")


def test_a_frame_s_text_is_recorded_as_its_page_s_once_it_is_in_view(browser, web, history):
    below = web.add(paragraphs(FERRY[1]), host="embed.test")
    body = (
        f"{frame(FERRY[0])}<div style='height: 200vh'></div><iframe width=800 src={below}></iframe>"
    )
    page = browser.open(web.add(body, title="Harbour bulletin"))
    browser.until(lambda: history.has(FERRY[0]))
    assert not history.has(FERRY[1])

    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    browser.until(lambda: history.has(FERRY[1]))
    assert history.titles_by_url() == {page.url: "Harbour bulletin"}


def test_a_frame_is_skipped_if_it_or_its_page_would_be(browser, web, history, read_witness):
    def embedding(host):
        return f"<iframe width=800 src={web.add(paragraphs(FERRY[0]), host=host)}></iframe>"

    browser.open(web.add(embedding("chat.help.example") + embedding("wiki.internal")))
    browser.open(web.add(embedding("embed.test") + "<input type=password>"))
    browser.open(web.add(embedding("embed.test") + frame(FERRY[0]), host="mail.post.example"))
    witness_url = read_witness()
    assert list(history.titles_by_url()) == [witness_url]


def test_a_frame_that_is_unseen_or_furniture_is_not_recorded(browser, web, history, read_witness):
    cover = "<div style='position: absolute; inset: 0; background: white'></div>"
    body = (
        f"<div id=shown>{frame(GARDEN[0])}</div><div style='opacity: 0'>{frame(FERRY[0])}</div>"
        f"<div style='position: relative'>{frame(FERRY[1])}{cover}</div>"
        f"<footer>{frame(FERRY[2])}</footer>"
    )
    page = browser.open(web.add(paragraphs(GARDEN[1]) + body))
    browser.until(lambda: history.has(*GARDEN[:2]))
    assert "4 new sentences" in browser.tooltip(page)
    page.evaluate("shown.hidden = true")
    browser.until(lambda: "3 new sentences" in browser.tooltip(page))
    read_witness()
    assert history.read_among(*FERRY) == []


def test_consent_for_one_visit_does_not_reach_the_frames_of_a_reload(
    browser, web, history, read_witness
):
    history.record(FERRY[0])
    embedded = web.add(paragraphs(FERRY[0]), host="embed.test")
    page = browser.open(web.add(f"<iframe src={embedded}></iframe><script src=/slow.js></script>"))
    browser.until(lambda: browser.badge(page), "100%")
    browser.press_shortcut(page)
    browser.until(lambda: read_by_frame(page), [[], [FERRY[0]]])

    # The frame loads while the page itself is still held up.
    held = []
    page.route("**/slow.js", lambda route: held.append(route))
    page.reload(wait_until="commit")
    read_witness()
    assert read_by_frame(page) == [[], []]
    held[0].abort()
