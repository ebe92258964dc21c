from playwright.sync_api import expect

from tests.browser.articles import FERRY, GARDEN, WITNESS, paragraphs
from tests.browser.chromium import Chromium

UNSEEN = {
    "not displayed": "<p style='display: none'>{}</p>",
    "invisible": "<p style='visibility: hidden'>{}</p>",
    "transparent": "<div style='opacity: 0'><p>{}</p></div>",
    "collapsed": "<details><summary>More</summary>{}</details>",
    "clipped": "<div style='height: 0; overflow: hidden'><p>{}</p></div>",
    "cut off by an ellipsis": "<p style='width: 9em; white-space: nowrap; overflow: hidden'>{}</p>",
    "far to the left": "<p style='position: absolute; left: -9999px'>{}</p>",
    "covered": "<div style='position: relative'>{}"
    "<div style='position: absolute; inset: 0; background: white'></div></div>",
    "editable": "<div contenteditable><p><span>{}</span></p></div>",
    "in a text area": "<textarea cols=90>{}</textarea>",
    "in a field": "<input size=90 value='{}'>",
    "below the fold": "<p style='margin-top: 200vh'>{}</p>",
}
SEEN = {
    "plain": "<p>{}</p>",
    "under a clear link": "<div style='position: relative'>{}"
    "<a href=# style='position: absolute; inset: 0'></a></div>",
    "in a block with no box": "<div style='display: contents'>{}</div>",
    "written from right to left": "<p dir=rtl style='width: 12em'>{}</p>",
    "in an open box": "<details open><summary>More</summary>{}</details>",
}


def sentence_for(kind):
    return f"This sentence is {kind}, as far as the reader is concerned."


def test_only_text_that_can_be_seen_and_not_edited_is_recorded(browser, web, history):
    kinds = SEEN | UNSEEN
    browser.open(web.add("".join(html.format(sentence_for(kind)) for kind, html in kinds.items())))
    seen = [sentence_for(kind) for kind in SEEN]
    browser.until(lambda: history.has(*seen))
    assert history.read_among(*map(sentence_for, kinds)) == seen


def test_in_one_tall_block_only_the_sentences_dwelt_on_are_recorded(browser, web, history):
    browser.set_dwell(2)
    gap = "\n" + "Go.\n" * 100
    block = gap.join([FERRY[0], *GARDEN, WITNESS])
    page = browser.open(web.add(f"<pre style='line-height: 20px'>{block}</pre>"))
    browser.until(lambda: history.has(FERRY[0]))

    # Each of the middle sentences passes through the view in about half a second.
    page.evaluate(
        """async () => {
            while (scrollY + innerHeight < document.documentElement.scrollHeight - 1) {
                scrollBy(0, 140);
                await new Promise((resolve) => setTimeout(resolve, 100));
            }
        }"""
    )
    browser.until(lambda: history.has(WITNESS))
    assert history.read_among(*GARDEN) == []


def test_an_unfocused_tab_records_nothing_until_it_is_focused(browser, web, history, read_witness):
    page = browser.open_with_real_focus(web.add(f"<p hidden>{FERRY[0]}</p>"))
    browser.open_with_real_focus("about:blank")
    browser.until(lambda: page.evaluate("!document.hasFocus()"))
    page.evaluate("document.querySelector('p').hidden = false")
    read_witness()
    assert not history.has(FERRY[0])

    page.bring_to_front()
    browser.until(lambda: history.has(FERRY[0]))


def test_sensitive_pages_are_neither_recorded_nor_checked(browser, web, history, read_witness):
    history.record(GARDEN[0], url="https://earlier.example/")
    browser.shade_everywhere()
    text = paragraphs(GARDEN[0], FERRY[0])
    in_shadow = "<div><template shadowrootmode=open><input type=password></template></div>"
    reasons = {
        web.add(f"{text}<input type=password>"): "asks for a password",
        web.add(text + in_shadow): "asks for a password",
        web.add(f"{text}<iframe srcdoc='<input type=password>'></iframe>"): "asks for a password",
        web.add(f"{text}<script>document.designMode = 'on'</script>"): "no sentences",
        web.add(text, host="wiki.internal"): "private network",
        web.add(text, host="intranet"): "private network",
    }
    pages = {browser.open(url): reason for url, reason in reasons.items()}
    witness_url = read_witness()

    assert set(history.titles_by_url()) == {"https://earlier.example/", witness_url}
    for page, reason in pages.items():
        assert reason in browser.tooltip(page)
        assert (browser.badge(page), page.evaluate("CSS.highlights.size")) == ("", 0)


def test_a_password_field_that_appears_later_stops_recording(browser, web, history, read_witness):
    box = f"<form hidden><input type=password>{paragraphs(FERRY[1])}</form>"
    page = browser.open(web.add(paragraphs(FERRY[0]) + box))
    browser.until(lambda: history.has(FERRY[0]))

    page.evaluate("document.forms[0].hidden = false")
    expect(browser.popup(page).get_by_text("asks for a password")).to_be_visible()
    # As a "show password" button does.
    page.evaluate("document.forms[0][0].type = 'text'")
    read_witness()
    assert not history.has(FERRY[1])


def test_a_private_window_is_not_recorded(browser, web, history, read_witness):
    url = web.add(paragraphs(FERRY[0]))
    browser.options.evaluate("url => chrome.windows.create({ url, incognito: true })", url)
    browser.until(lambda: web.was_requested(url))
    witness_url = read_witness()

    assert list(history.titles_by_url()) == [witness_url]
    # With this, the browser does not even offer to run the extension there.
    assert browser.options.evaluate("chrome.runtime.getManifest().incognito") == "not_allowed"


def test_reading_survives_an_outage_a_closed_tab_and_a_dead_worker(browser, web, history, server):
    server.stop()
    url = web.add(paragraphs(*FERRY), title="Harbour bulletin")
    page = browser.open(url)
    browser.until(lambda: browser.badge(page), "!")
    waiting = str(browser.until(lambda: browser.stored("outbox")))
    assert [word for word in ("ferry", "bulletin", "news.example") if word in waiting] == []
    page.close()
    browser.stop_worker()

    server.start()
    copy = browser.open(web.add(paragraphs(*FERRY), host="mirror.test"))
    browser.until(lambda: browser.badge(copy), "100%")
    assert history.titles_by_url()[url] == "Harbour bulletin"


def test_reading_done_offline_is_sent_once_after_a_restart(
    browser, web, history, server, playwright, built_extension, tmp_path
):
    server.stop()
    url = web.add(paragraphs(*FERRY))
    browser.open(url)
    browser.until(lambda: browser.stored("outbox"))
    browser.context.close()

    server.start()
    restarted = Chromium(playwright, built_extension.chromium, tmp_path / "profile")
    try:
        restarted.until(lambda: history.has(*FERRY))
        restarted.until(lambda: restarted.stored("outbox"), [])
    finally:
        restarted.context.close()
    log = (server.data / "requests.log").read_text()
    assert log.count("/v1/reading/record") == 1


def test_an_open_page_recovers_from_an_outage_unaided(browser, web, history, server):
    history.record(GARDEN[0])
    server.stop()
    page = browser.open(web.add(paragraphs(GARDEN[0], FERRY[0])))
    browser.until(lambda: browser.stored("outbox"))
    expect(browser.popup(page).get_by_text("server cannot be reached")).to_be_visible()

    server.start()
    browser.until(lambda: history.has(FERRY[0]))
    browser.until(lambda: browser.badge(page), "50%")
    browser.until(lambda: browser.stored("outbox"), [])


def test_a_page_forgotten_elsewhere_is_recorded_when_read_again(browser, web, history, kidoku):
    url = web.add(paragraphs(FERRY[0]))
    history.record(FERRY[0], url=url)
    assert kidoku("forget", url).code == 0

    page = browser.open(url)
    browser.until(lambda: history.has(FERRY[0]))
    assert browser.badge(page) == "0%"
