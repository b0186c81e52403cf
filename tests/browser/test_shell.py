"""Signing in, the two languages, light and dark, and what the pages do when something is wrong."""

import re

import pytest
from playwright.sync_api import expect

from service.api.routes.pages import FOLDER
from tests.browser.chromium import axe_violations, overflows, watched
from tests.browser.viewing import address_of, expect_move, stored
from tests.records import match_of


@pytest.fixture(scope="module")
def match(service):
    return stored(service, match_of(match="m", deals=1))


def test_the_printed_link_signs_in_and_leaves_no_key_in_the_address_or_the_history(service, visit):
    page = visit(service, f"#key={service.key}", key=None)
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")
    assert not any(service.key in entry["url"] for entry in history["entries"])
    assert page.evaluate("localStorage.length") == 0


def test_a_wrong_key_is_refused_and_the_right_one_leads_on_to_the_page_asked_for(service, visit, match):
    page = visit(service, address_of(match, "seq=9"), key=None, phone=True, refusals=[401])
    for wrong in "paipu_wrong", "密钥":
        page.get_by_label("Key", exact=True).fill(wrong)
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("unknown or was revoked")
    assert axe_violations(page) == [] and not overflows(page)
    page.get_by_label("Key", exact=True).fill(f" {service.key} ")
    page.keyboard.press("Enter")
    expect_move(page, 9)


def test_signing_out_ends_the_session_in_every_tab(service, visit, match):
    page = visit(service, address_of(match), key=None)
    page.get_by_label("Key", exact=True).fill(service.key)
    page.get_by_label("Stay signed in").check()
    page.get_by_role("button", name="Sign in").click()
    expect_move(page, 2)
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_role("button", name="Sign out").click()
    for tab in page, other:
        expect(tab.get_by_role("heading", name="Sign in")).to_be_visible()
        assert service.key not in tab.evaluate("JSON.stringify([localStorage, sessionStorage])")


@pytest.mark.parametrize(("ending", "reason"), [("sign out", "You have signed out"), ("revoke", "revoked")])
def test_a_session_that_ends_leads_to_signing_in_and_never_to_another_key(service, visit, ending, reason):
    made = service.http.post("/v1/keys", json={"role": "viewer", "label": "night", "rooms": ["r9"]}).json()
    page = visit(service, key=None, refusals=[401])
    page.get_by_label("Key", exact=True).fill(service.key)
    page.get_by_label("Stay signed in").check()
    page.get_by_role("button", name="Sign in").click()
    operators, second = page.context.new_page(), page.context.new_page()
    operators.goto(service.url)
    expect(operators.locator(".signed-in")).to_contain_text("Operator")
    for tab in page, second:
        tab.goto(f"{service.url}/#key={made['key']}")
        expect(tab.locator(".signed-in")).to_have_text("nightViewerr9")
    if ending == "revoke":
        service.http.delete(f"/v1/keys/{made['id']}")
        page.reload()
    else:
        page.get_by_role("button", name="Sign out").click()
    for tab in page, second:
        expect(tab.locator(".sign-in")).to_contain_text(reason)
        tab.reload()
        expect(tab.locator(".sign-in")).to_contain_text(reason)


def test_an_operator_makes_a_key_copies_it_without_the_clipboard_api_and_revokes_it(service, visit):
    page = visit(service, "#/keys", phone=True)
    page.get_by_role("button", name="Make a key").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Label").fill("<b>夜班</b>")
    dialog.get_by_label("Rooms").fill("88\n66")
    dialog.get_by_role("button", name="Make a key").click()
    secret = page.get_by_label("Secret").input_value()
    as_made = {"Authorization": f"Bearer {secret}"}
    assert service.http.get("/v1/me", headers=as_made).json()["rooms"] == ["66", "88"]
    # As over plain HTTP.
    page.evaluate("delete Navigator.prototype.clipboard")
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("row", name="<b>夜班</b>")).to_contain_text("66, 88")
    assert axe_violations(page) == [] and not overflows(page)
    page.get_by_role("link", name="Search").click()
    page.get_by_role("searchbox").press("Control+V")
    expect(page.get_by_role("searchbox")).to_have_value(secret)
    page.go_back()
    page.get_by_role("button", name="Revoke <b>夜班</b>").click()
    dialog.get_by_role("button", name="Revoke").click()
    page.get_by_role("link", name="Revoked").click()
    expect(page.get_by_role("table", name="Revoked")).to_contain_text("<b>夜班</b>")


def test_language_and_theme_follow_the_browser_until_they_are_chosen(service, visit, match):
    page = visit(service, address_of(match, "seq=2"), language="zh", dark=True)
    root, explanation = page.locator("html"), page.locator(".sentences").first
    expect(explanation).to_contain_text("第1局")
    expect(root).to_have_attribute("lang", "zh-Hans")
    expect(root).to_have_attribute("data-theme", "dark")
    page.get_by_role("button", name="切换到浅色").click()
    page.get_by_role("button", name="English").click()
    expect(explanation).to_contain_text("Deal 1")
    page.reload()
    expect(page).to_have_title(re.compile("^Guandan"))
    expect(root).to_have_attribute("data-theme", "light")


@pytest.mark.parametrize(
    ("address", "advice"),
    [
        ("#/nowhere/at/all", "Check the address"),
        ("#/%E0%A4", "Check the address"),
        ("#/matches/no", "typing"),
    ],
)
def test_an_address_that_names_nothing_says_what_to_do(service, visit, address, advice):
    page = visit(service, address, refusals=[404])
    expect(page.get_by_role("main")).to_contain_text(advice)
    assert axe_violations(page) == []


def test_the_browser_refuses_to_make_markup_of_a_string_and_the_tests_hear_of_it(service, browser):
    attempt = "() => { try { document.body.innerHTML = '<b>' } catch (error) { return error.name } }"
    with pytest.raises(AssertionError, match="TrustedHTML"), watched(browser, service.url) as tab:
        tab.goto(service.url)
        assert tab.evaluate(attempt) == "TypeError"


def test_every_sentence_is_in_both_languages_and_names_the_same_facts():
    string = r'"((?:[^"\\]|\\.)*)"'
    for file in FOLDER.rglob("*words.js"):
        text = file.read_text()
        pairs = re.findall(rf"^  (\w+): \[\s*{string},\s*{string},?\s*\]", text, re.MULTILINE)
        assert [key for key, *_ in pairs] == re.findall(r"^  (\w+): \[", text, re.MULTILINE), file
        assert len({key for key, *_ in pairs}) == len(pairs) > 0, file
        for key, *sentences in pairs:
            english, chinese = (set(re.findall(r"\{(\w+)\}", sentence)) for sentence in sentences)
            # A tile's number is a figure in English, and a numeral in Chinese.
            assert english == chinese or english ^ chinese == {"number", "numeral"}, f"{file}: {key}"
