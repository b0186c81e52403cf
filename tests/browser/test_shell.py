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


def test_a_revoked_key_leads_back_to_signing_in(service, visit, match):
    made = service.http.post("/v1/keys", json={"role": "viewer"}).json()
    page = visit(service, address_of(match), key=made["key"], refusals=[401])
    expect_move(page, 2)
    service.http.delete(f"/v1/keys/{made['id']}")
    page.reload()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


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
