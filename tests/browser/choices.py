"""Settings as another device would change them: in the extension's vault, not through its pages."""

_CHOOSE = """async (values) => {
    const opening = indexedDB.open("kidoku");
    await new Promise((resolve) => { opening.onsuccess = resolve; });
    const change = opening.result.transaction("vault", "readwrite");
    for (const [name, value] of Object.entries(values)) {
        change.objectStore("vault").put({ version: 1, name, value, revision: 0, edits: [] });
    }
    await new Promise((resolve) => { change.oncomplete = resolve; });
    for (const { id } of await chrome.tabs.query({})) {
        chrome.tabs.sendMessage(id, "terms-changed").catch(() => undefined);
    }
}"""


def choose(browser, records=(), **preferences):
    named = {f"setting/{name}": value for name, value in preferences.items()}
    browser.options.evaluate(_CHOOSE, dict(records) | named)
