"""How shading looks, judged from the pixels."""

from collections import Counter
from io import BytesIO

import pytest
from PIL import Image

from tests.browser.articles import FERRY, GARDEN, OTHER_FIGURE, REWORDED, paragraphs
from tests.browser.choices import choose
from tests.browser.chromium import painted

THEMES = {
    "light": "html { color: #111; background: #fff }",
    "dark": "html { color: #eee; background: #111 }",
    "dark by its colour scheme": "html { color-scheme: dark }",
    "dark, with no colour of its own": "html { color-scheme: dark; color: #aaa }",
    "inverted": "html { color: #111; background: #fff; filter: invert(1) }",
    "faint": "span { color: oklch(0.55 0.1 260) }",
}
LARGE = "p { font: bold 36px/1 sans-serif } span { white-space: nowrap }"
ARABIC = "انتهت المباراة بفوز الفريق الزائر بعد وقت إضافي طويل."


def colours_of(page, text):
    """The backdrop and the ink: the two commonest colours in a line of large, bold text."""
    box = page.get_by_text(text).bounding_box()
    clip = {"x": box["x"] + 2, "y": box["y"] + 6, "width": 700, "height": box["height"] - 16}
    pixels = Image.open(BytesIO(page.screenshot(clip=clip))).convert("RGB").get_flattened_data()
    return [colour for colour, _ in Counter(pixels).most_common(2)]


def contrast(*colours):
    def luminance(colour):
        shares = (channel / 255 for channel in colour)
        red, green, blue = (
            s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    return max(map(luminance, colours)) / min(map(luminance, colours))


@pytest.mark.parametrize("style", ["background", "text"])
def test_read_changed_and_new_text_differ_and_stay_legible(browser, web, history, style):
    history.record(*FERRY)
    choose(browser, style=style, shadeEverywhere=True, dwellSeconds=30)
    texts = [FERRY[0], OTHER_FIGURE, GARDEN[0]]
    body = paragraphs(*(f"<span>{text}</span>" for text in texts))
    for theme, css in THEMES.items():
        page = browser.open(web.add(body, head=f"<style>{css} {LARGE}</style>"))

        def looks(page=page):
            return [colours_of(page, text) for text in texts]

        browser.until(lambda: len({tuple(colours) for colours in looks()}), 3)
        read, changed, new = looks()
        assert min(contrast(*colours) for colours in (read, changed, new)) >= 4.5, theme
        assert max(map(contrast, read, new, strict=True)) >= 1.3, theme
        # Faint text cannot be dimmed, so it is tinted in either style.
        assert (read[0] == new[0]) == (style == "text" and theme != "faint"), theme
        page.close()


def test_shading_follows_a_change_of_theme(browser, web, history):
    history.record(FERRY[0])
    choose(browser, style="text", shadeEverywhere=True)
    css = f"<style>html {{ color-scheme: light dark }} {LARGE}</style>"
    page = browser.open(web.add(f"<p><span>{FERRY[0]}</span>", head=css))
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        browser.until(lambda: 4.5 <= contrast(*colours_of(page, FERRY[0])) <= 5.5)


def test_graded_shading_deepens_with_similarity(browser, web, history):
    history.record(*FERRY)
    choose(browser, graded=True, shadeEverywhere=True, threshold=1)
    page = browser.open(web.add(paragraphs(FERRY[0], REWORDED, GARDEN[0])))
    shaded = browser.until(lambda: painted(page))
    assert shaded.pop("kidoku-read") == [FERRY[0]]
    assert [(name[:-3], texts) for name, texts in shaded.items()] == [("kidoku-near", [REWORDED])]


def test_shading_moves_no_letter_and_touches_no_node(browser, web, history):
    history.record(ARABIC, FERRY[0])
    annotated = FERRY[0].replace(
        "ferry", "<ruby>fer\u00adry<rt>boat</rt></ruby><sup>[1]</sup>\u200b"
    )
    page = browser.open(web.add(f"<p dir=rtl style='width: 9em'>{ARABIC}<p>{annotated}"))
    layout = """() => {
        const range = new Range();
        range.selectNode(document.body);
        return [document.body.innerHTML, ...[...range.getClientRects()].map((box) => box.toJSON())];
    }"""
    before = page.evaluate(layout)
    browser.shade_everywhere()
    browser.until(lambda: len(painted(page).get("kidoku-read", [])), 2)
    assert page.evaluate(layout) == before
