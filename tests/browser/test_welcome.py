import json

from playwright.sync_api import expect

CLEAR = "rgba(0, 0, 0, 0)"


def test_the_example_shows_the_effect_with_no_account(new_browser):
    welcome = new_browser.open_own("welcome")
    expect(welcome.get_by_text("69 euros")).to_have_count(0)
    welcome.get_by_role("button", name="I have read it").press("Enter")

    second = welcome.get_by_role("article").last
    expect(second.get_by_role("heading")).to_be_focused()
    expect(second.get_by_text("Example", exact=True)).to_be_visible()
    expect(welcome.get_by_text("50% read, 2 new sentences, 1 changed")).to_be_visible()
    expect(second.get_by_text("69 euros")).to_have_css("text-decoration-line", "underline")
    expect(second.get_by_text("Bicycles")).to_have_css("background-color", CLEAR)
    expect(second.get_by_text("Night trains")).not_to_have_css("background-color", CLEAR)

    welcome.get_by_label("Shade what I have read").uncheck()
    expect(second.get_by_text("Night trains")).to_have_css("background-color", CLEAR)


def test_a_choice_made_before_signing_in_is_kept(new_browser, setup_code):
    welcome = new_browser.open_own("welcome")
    expect(welcome.get_by_text("though never where or when")).to_be_visible()
    expect(welcome.get_by_role("definition")).to_have_text([f"Alt+Shift+{key}" for key in "KJO"])
    welcome.get_by_label("Shade on every site").check()
    welcome.get_by_label("Setup code").fill(setup_code)
    welcome.keyboard.press("Enter")
    expect(welcome.get_by_role("heading", name="Signed in")).to_be_focused()

    # The options were open all along, and follow without a reload.
    expect(new_browser.options.get_by_role("heading", name="Signed in")).to_be_visible()
    expect(new_browser.options.get_by_label("Shade on every site")).to_be_checked()


def test_japanese_menus_give_japanese_pages_and_server_errors(new_browser, server, kidoku):
    invite = server.invite()
    kidoku("signup", stdin=invite)
    new_browser.speak("ja")
    welcome = new_browser.open_own("welcome")
    welcome.get_by_role("button", name="次の記事へ").click()
    expect(welcome.get_by_text("既読 50%、未読 2 文、変更 1 件")).to_be_visible()
    expect(welcome.locator("html")).to_have_attribute("lang", "ja")

    welcome.get_by_label("招待コード").fill(invite)
    welcome.get_by_role("button", name="新規登録").click()
    expect(welcome.get_by_text("サーバーに認証されませんでした")).to_be_visible()


def test_the_manifest_is_translated_and_replaces_no_page_of_the_browser(built_extension):
    for folder in (built_extension.chromium, built_extension.firefox):
        manifest = json.loads((folder / "manifest.json").read_bytes())
        assert "chrome_url_overrides" not in manifest
        commands = [command["description"] for command in manifest["commands"].values()]
        for language in ("en", "ja"):
            messages = json.loads((folder / f"_locales/{language}/messages.json").read_bytes())
            named = {f"__MSG_{key}__" for key in messages}
            assert named == {manifest["name"], manifest["description"], *commands}
