"""The first operator key, from the data folder or from PAIPU_ADMIN_KEY."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from events.refusals import Invalid
from service.access.first_key import KEY_FILE, install


@pytest.fixture
def start(api, tmp_path, monkeypatch):
    """Do what a start does, with this PAIPU_ADMIN_KEY, and give the first key."""

    def start(chosen=""):
        monkeypatch.setenv("PAIPU_ADMIN_KEY", chosen)
        return install(api.database, tmp_path)

    return start


def works(api, key):
    return api.with_key(key).get("/v1/keys").status_code == 200


def revoke(api, key):
    assert api.delete(f"/v1/keys/{api.with_key(key).read('/v1/me')['id']}").status_code == 204


def test_the_first_key_is_made_once_and_kept_for_its_owner_alone(api, start, tmp_path):
    key = start()
    assert works(api, key) and start() == key == (tmp_path / KEY_FILE).read_text().strip()
    assert (tmp_path / KEY_FILE).stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("chosen", ["", "the-same-everywhere"])
def test_processes_that_start_at_once_agree_on_one_key(api, tmp_path, monkeypatch, chosen):
    monkeypatch.setenv("PAIPU_ADMIN_KEY", chosen)
    with ThreadPoolExecutor(6) as starters:
        [key] = set(starters.map(lambda _: install(api.database, tmp_path), range(6)))
    assert works(api, key) and len(api.every("/v1/keys")) == 2


def test_a_chosen_key_replaces_every_earlier_first_key_and_no_other(api, start):
    kept = start()
    assert (start("one"), start("two")) == ("one", "two")
    assert [works(api, key) for key in (kept, "one", "two", api.key)] == [False, False, True, True]
    start("one")
    assert [works(api, key) for key in ("one", "two")] == [True, False]


def test_a_start_without_the_setting_leaves_the_chosen_key_in_force(api, start, tmp_path):
    start("one")
    assert not (tmp_path / KEY_FILE).exists()
    kept = start()
    start("one")
    assert works(api, "one") and works(api, kept)


def test_a_restart_never_brings_back_a_revoked_key(api, start):
    revoke(api, old := start())
    assert works(api, start()) and not works(api, old)
    revoke(api, start("one"))
    assert not works(api, start("one"))


def test_a_key_that_no_header_can_carry_is_refused(start):
    with pytest.raises(Invalid, match="PAIPU_ADMIN_KEY"):
        start("钥匙")
