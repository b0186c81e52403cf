"""The pages' files are served with no key, under a strict policy, and name nothing outside."""

import re

import pytest

from service.api.routes.pages import FOLDER, TYPES
from tests.service.api.calling import problem

FILES = sorted(path for path in FOLDER.rglob("*") if path.is_file())


def test_every_file_is_served_with_its_type_and_the_policy(module_api):
    stranger = module_api.with_key(None)
    assert stranger.get("/").data == (FOLDER / "index.html").read_bytes()
    for file in FILES:
        answer = stranger.get(f"/pages/{file.relative_to(FOLDER)}")
        assert (answer.data, answer.mimetype) == (file.read_bytes(), TYPES[file.suffix])
        policy = answer.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none';") and "unsafe" not in policy


def test_a_file_is_checked_each_time_but_sent_once(module_api):
    first = module_api.get("/pages/main.js")
    assert first.headers["Cache-Control"] == "no-cache"
    assert (
        module_api.request("GET", "/pages/main.js", {"If-None-Match": first.headers["ETag"]}).status_code
        == 304
    )


@pytest.mark.parametrize("name", ["nothing.js", "shell", "../cli.py", "../pages/main.js", "%00.js"])
def test_nothing_else_is_served(module_api, name):
    problem(module_api.get(f"/pages/{name}"), 404)


def test_no_file_names_another_host_or_a_fonts_card_or_tile():
    for file in FILES:
        text = file.read_text().replace("http://www.w3.org/2000/svg", "")
        assert not re.search(r"https?://|[\U0001f000-\U0001f0ff]", text), file
