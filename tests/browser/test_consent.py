from tests.browser.articles import FERRY, GARDEN, paragraphs
from tests.browser.chromium import painted

WATCHER = """<script>
    const noticed = [];
    addEventListener("message", () => noticed.push("message"), true);
    addEventListener("DOMContentLoaded", () => {
        const all = { subtree: true, childList: true, attributes: true, characterData: true };
        new MutationObserver(() => noticed.push("mutation")).observe(document, all);
    });
    document.addEventListener("selectionchange", () => noticed.push("selection"));

    function look() {
        const names = ["kidoku-read", "kidoku-read-similar", "kidoku-changed"];
        const styleOf = (name) => getComputedStyle(document.body, `::highlight(${name})`);
        return {
            noticed,
            html: document.documentElement.outerHTML,
            highlights: CSS.highlights.size,
            sheets: document.styleSheets.length + document.adoptedStyleSheets.length,
            tints: names.map((name) => styleOf(name).backgroundColor),
            globals: Reflect.ownKeys(window).map(String).filter((key) => /kidoku|wxt/i.test(key)),
            resources: performance.getEntriesByType("resource").map(({ name }) => name),
            canMessage: Boolean(window.chrome?.runtime),
        };
    }
</script><link rel=icon href=data:,>"""


def test_before_shading_is_allowed_the_page_sees_no_difference(
    new_browser, setup_code, web, history
):
    browser = new_browser
    history.record(*FERRY)
    url = web.add(paragraphs(*FERRY, GARDEN[0]), head=WATCHER)
    # A context of its own has no extensions.
    untouched = browser.context.browser.new_context().new_page()
    untouched.goto(url)
    expected = untouched.evaluate("look()")
    untouched.context.close()

    browser.sign_in(setup_code)
    page = browser.open(url)
    browser.until(lambda: history.has(GARDEN[0]))
    assert browser.badge(page) == "80%"
    browser.popup(page).get_by_text("An earlier story").wait_for()
    assert page.evaluate("look()") == expected

    # The watcher is not blind: it sees shading once that is allowed, and even then nothing else.
    browser.shade_everywhere()
    browser.until(lambda: painted(page), {"kidoku-read": FERRY})
    seen = page.evaluate("look()")
    assert {name for name in seen if seen[name] != expected[name]} == {"highlights", "tints"}

    browser.shade_everywhere(False)
    browser.until(lambda: page.evaluate("look()"), expected)


def test_the_content_script_has_no_means_to_signal_to_the_page(built_extension):
    # A page cannot listen for events of every name, so a watching page would miss a secret one.
    for folder in (built_extension.chromium, built_extension.firefox):
        script = (folder / "page.js").read_text()
        assert [word for word in ("dispatchEvent", "postMessage") if word in script] == []
        assert "web_accessible_resources" not in (folder / "manifest.json").read_text()


def test_a_content_script_reaches_no_key_setting_or_source(browser, web, history):
    history.record(FERRY[0])
    page = browser.open(web.add(paragraphs(FERRY[0]), host="localhost"))
    browser.until(lambda: browser.badge(page), "100%")

    reached = browser.options.evaluate(
        """async ([url, sentence]) => {
            const [tab] = await chrome.tabs.query({ url });
            const func = async (sentence) => {
                const visit = "0".repeat(32);
                await chrome.runtime.sendMessage({ type: "terms", visit });
                const check = { type: "check", visit, unit: "sentence", questions: [[sentence]] };
                return {
                    local: await chrome.storage.local.get(),
                    session: await chrome.storage.session.get().catch(() => "refused"),
                    databases: await indexedDB.databases(),
                    check: await chrome.runtime.sendMessage(check),
                };
            };
            const injection = { target: { tabId: tab.id }, func, args: [sentence] };
            return (await chrome.scripting.executeScript(injection))[0].result;
        }""",
        [page.url, FERRY[0]],
    )
    exact = {"state": "read", "exact": True, "similarity": 1}
    assert reached == {
        "local": {},
        "session": "refused",
        "databases": [],
        "check": {"answer": {"verdicts": [[exact]], "complete": True}},
    }
