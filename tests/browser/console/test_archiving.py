"""The archive's panel on the status page."""

from playwright.sync_api import expect

from tests.browser.console.desk import confirm, expect_sound, overcharged, press
from tests.processes import eventually


def test_an_operator_archives_old_matches_and_sees_when_they_cant_be_read(start_service, visit, tmp_path):
    service = start_service(env={"PAIPU_ARCHIVE_URL": (tmp_path / "archive").as_uri()})
    overcharged(service, "old")
    page = visit(service, "#/status", phone=True)
    press(page, "Archive old matches")
    page.get_by_label("Over or idle before").fill("2025-01-01")
    confirm(page, "Archive")
    eventually(lambda: service.http.get("/v1/status").json()["archive"]["asked"]["finished_at"])
    press(page, "Refresh")
    expect(page.get_by_role("main")).to_contain_text("Matches archived1Files1")
    expect_sound(page)
    (tmp_path / "archive").rename(tmp_path / "away")
    page = visit(service, "#/status", language="zh")
    expect(page.get_by_role("alert").filter(has_text="无法读取")).to_contain_text("暂时无法访问归档")
