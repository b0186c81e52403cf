"""Settings are checked, and a wrong one is named."""

import os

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
        ("", None),
    ],
)
def test_a_broker_address_is_spelled_as_celery_wants(monkeypatch, given, used):
    monkeypatch.setenv("PAIPU_BROKER_URL", given)
    assert settings.outside_broker_url() == used


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("PAIPU_DATABASE_URL", "mysql://paipu:secret@db/paipu", settings.outside_database_url),
        ("PAIPU_BROKER_URL", "paipu:secret@broker", settings.outside_broker_url),
        ("PAIPU_BROKER_URL", "redis://:secret@broker:port/0", settings.outside_broker_url),
        ("PAIPU_PROXY_HOPS", "yes", settings.proxy_hops),
        ("PAIPU_LOG_LEVEL", "loud", settings.log_level),
    ],
)
def test_a_wrong_setting_is_named_and_its_password_is_not(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(Invalid, match=name) as refusal:
        read()
    assert "secret" not in str(refusal.value)
