"""The options that decide what counts as read."""

import json
from datetime import UTC, datetime, timedelta

from tests.browser.articles import FERRY, GARDEN, REWORDED, paragraphs
from tests.browser.choices import choose
from tests.browser.chromium import painted

FIRST_CLAUSE = "The crossing now takes 25 minutes,"


def test_settings_from_the_command_line_reach_a_browser_that_signs_in(
    new_browser, setup_code, web, history, kidoku
):
    history.record(*FERRY)
    assert kidoku("settings", "threshold", "1").code == 0
    new_browser.sign_in(setup_code)
    page = new_browser.open(web.add(paragraphs(FERRY[0], REWORDED)))
    new_browser.until(lambda: new_browser.badge(page), "50%")


def test_a_time_window_leaves_older_reading_out(browser, web, history, kidoku, tmp_path):
    long_ago = (datetime.now(UTC) - timedelta(days=45)).isoformat()
    old = {"url": "https://old.example/", "text": FERRY[0], "read_at": long_ago}
    (tmp_path / "old.jsonl").write_text(json.dumps(old))
    assert kidoku("record", tmp_path / "old.jsonl").code == 0
    history.record(GARDEN[0])
    browser.shade_everywhere()
    page = browser.open(web.add(paragraphs(FERRY[0], GARDEN[0])))
    browser.until(lambda: painted(page), {"kidoku-read": [FERRY[0], GARDEN[0]]})

    choose(browser, windowDays=30)
    browser.until(lambda: painted(page), {"kidoku-read": [GARDEN[0]]})


def test_a_block_is_judged_from_its_sentences(browser, web, history):
    history.record(*FERRY)
    choose(browser, unit="block", shadeEverywhere=True)
    aside = "Tea is served on board."
    page = browser.open(web.add(paragraphs(" ".join([*FERRY, aside]), f"{FERRY[0]} {GARDEN[0]}")))
    browser.until(lambda: painted(page), {"kidoku-read-similar": [*FERRY, aside]})


def test_clauses_are_recorded_and_shaded_once_they_are_chosen(browser, web, history):
    history.record(FERRY[0], "Before the pier was rebuilt, nobody could land there in winter.")
    choose(browser, unit="clause", shadeEverywhere=True)
    browser.open(web.add(paragraphs(FERRY[2])))
    browser.until(lambda: history.has(FERRY[2]))

    older = ["Before the pier was rebuilt,", "nobody could land there in winter."]
    mixed = f"{FIRST_CLAUSE} which the islanders find far too long for comfort."
    page = browser.open(web.add(paragraphs(mixed, " ".join(older)), host="mirror.test"))
    browser.until(lambda: painted(page), {"kidoku-read": [FIRST_CLAUSE, *older]})
    browser.until(lambda: "75% read, 1 new clause" in browser.tooltip(page))


def test_furniture_is_neither_recorded_nor_counted_until_it_is_asked_for(browser, web, history):
    history.record(GARDEN[0])
    browser.shade_everywhere()
    body = f"<nav>{GARDEN[0]}</nav>{paragraphs(FERRY[0])}<footer>{GARDEN[1]}</footer>"
    page = browser.open(web.add(body))
    browser.until(lambda: history.has(FERRY[0]))
    assert (browser.badge(page), painted(page), history.has(GARDEN[1])) == ("0%", {}, False)

    choose(browser, wholePage=True)
    browser.until(lambda: painted(page), {"kidoku-read": [GARDEN[0]]})
    browser.until(lambda: browser.badge(page), "33%")
    browser.until(lambda: history.has(GARDEN[1]))


def test_mail_and_sites_that_are_off_are_left_alone(browser, web, history, read_witness):
    choose(browser, {"site/quiet.example": "off"})
    hosts = {"mail.post.example": "mail, banking", "blog.quiet.example": "off for this site"}
    pages = {browser.open(web.add(paragraphs(FERRY[0]), host=h)): why for h, why in hosts.items()}
    witness_url = read_witness()
    assert list(history.titles_by_url()) == [witness_url]
    assert all(why in browser.tooltip(page) for page, why in pages.items())
