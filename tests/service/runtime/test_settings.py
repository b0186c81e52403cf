"""Settings are checked, and a wrong one is named."""

import os
from pathlib import Path

import pytest

from events.refusals import Invalid
from service.runtime import settings


def test_the_flag_beats_the_variable_which_beats_the_default(monkeypatch, tmp_path):
    monkeypatch.setenv("PAIPU_HOME", str(tmp_path))
    assert settings.data_folder(None) == tmp_path / "data"
    monkeypatch.setenv("PAIPU_DATA", str(tmp_path / "set"))
    assert settings.data_folder(None) == tmp_path / "set"
    assert settings.data_folder(tmp_path / "flag") == tmp_path / "flag"


def test_root_keeps_its_files_outside_its_home(monkeypatch, tmp_path):
    monkeypatch.delenv("PAIPU_HOME", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    assert str(settings.home()) == "/var/lib/paipu"
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    assert settings.home() == tmp_path / "paipu"


@pytest.mark.parametrize(
    ("given", "used"),
    [
        ("unix:///run/r.sock", "redis+socket:///run/r.sock"),
        ("valkey://b:6379/1", "redis://b:6379/1"),
        ("unix:///run/r.sock?db=7", "redis+socket:///run/r.sock?virtual_host=7"),
        ("redis://b/2?db=7&password=a%2Fb", "redis://:a%2Fb@b/7"),
        ("valkeys://b", "rediss://b?ssl_cert_reqs=required&ssl_check_hostname=true"),
        ("rediss://b?ssl_cert_reqs=none", "rediss://b?ssl_cert_reqs=none"),
        ("", None),
    ],
)
def test_a_broker_address_is_spelled_as_celery_wants(monkeypatch, given, used):
    monkeypatch.setenv("PAIPU_BROKER_URL", given)
    assert settings.outside_broker_url() == used
    monkeypatch.setenv("PAIPU_BROKER_URL", used or "")
    assert settings.outside_broker_url() == used


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("PAIPU_DATABASE_URL", "mysql://paipu:secret@db/paipu", settings.outside_database_url),
        ("PAIPU_BROKER_URL", "paipu:secret@broker", settings.outside_broker_url),
        ("PAIPU_BROKER_URL", "redis://:secret@broker:port/0", settings.outside_broker_url),
        ("PAIPU_BROKER_URL", "redis://:secret@broker/zero", settings.outside_broker_url),
        ("PAIPU_BROKER_URL", "redis://broker?pasword=secret", settings.outside_broker_url),
        ("PAIPU_WEBHOOK_URL", "https://hooks.example/secret", settings.check_all),
        ("PAIPU_WEBHOOK_SECRET", "whsec_secret", settings.check_all),
        ("PAIPU_SILENCE_SECONDS", "0", settings.check_all),
        ("PAIPU_RATE_LIMIT", "-1", settings.check_all),
        ("PAIPU_PORT", "65536", settings.port),
        ("PAIPU_PROXY_HOPS", "yes", settings.proxy_hops),
        ("PAIPU_LOG_LEVEL", "loud", settings.log_level),
    ],
)
def test_a_wrong_setting_is_named_and_its_password_is_not(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(Invalid, match=name) as refusal:
        read()
    assert "secret" not in str(refusal.value)


def test_a_webhook_needs_a_web_address_and_a_standard_secret(monkeypatch):
    def webhook(url="https://hooks.example/paipu", secret="whsec_" + "QUFB" * 8):
        monkeypatch.setenv("PAIPU_WEBHOOK_URL", url)
        monkeypatch.setenv("PAIPU_WEBHOOK_SECRET", secret)
        return settings.webhook()

    assert webhook("", "") is None
    assert (webhook().url, webhook().key) == ("https://hooks.example/paipu", b"A" * 24)
    assert "QUFB" not in repr(webhook())
    for url in ("hooks.example", "file:///a", "http://", "http://a:b/", "http://a/b c", "http://u:p@a/"):
        with pytest.raises(Invalid, match="PAIPU_WEBHOOK_URL must"):
            webhook(url=url)
    for secret in ("QUFB" * 8, "whsec_QUFB", "whsec_" + "密钥" * 20):
        with pytest.raises(Invalid, match="PAIPU_WEBHOOK_SECRET must"):
            webhook(secret=secret)


@pytest.mark.parametrize(
    ("url", "place"),
    [
        ("file:///srv/old%20play/", Path("/srv/old play")),
        ("s3://hall", ("hall", "")),
        ("s3://hall/", ("hall", "")),
        ("s3://hall/牌谱/2026/", ("hall", "牌谱/2026/")),
        *((bad, None) for bad in ("/srv/play", "file://play", "s3://", "s3://me:secret@hall/a", "gs://hall")),
    ],
)
def test_the_archive_is_a_folder_or_a_bucket(monkeypatch, url, place):
    monkeypatch.setenv("PAIPU_ARCHIVE_URL", url)
    if place:
        assert settings.archive().place == place
    else:
        with pytest.raises(Invalid, match="PAIPU_ARCHIVE_URL must look like") as refusal:
            settings.check_all()
        assert "secret" not in str(refusal.value)
