"""The systemd unit and the alert rules in docs/deploy, held to their own tools and to the real metrics."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from projections.alerts.alert import KINDS
from tests.service.api.calling import Api

DEPLOY = Path(__file__).parents[3] / "docs/deploy"
RULES = yaml.safe_load((DEPLOY / "alerts.yml").read_text())["groups"][0]["rules"]
# Each alert's series, its value each minute while all is well and while not, and the labels that it keeps.
SIGNS = {
    "PaipuDown": ('up{job="paipu"}', "1x40", "0x40", {"job": "paipu"}),
    "PaipuCannotWrite": ('paipu_store_trouble{cause="disk_full"}', "0x40", "1x40", {"cause": "disk_full"}),
    "PaipuFailsRequests": ('paipu_requests_total{status="503"}', "0+1x40", "0+50x40", {}),
    "PaipuScoringIsBehind": ("paipu_backlog_age_seconds", "2x40", "0+60x40", {}),
    "PaipuSealIsBehind": ("paipu_seal_lag_seconds", "35x40", "0+60x40", {}),
    "PaipuMatchSetAside": ("paipu_set_aside", "0x40", "1x40", {}),
    "PaipuMatchWaitsOnAGap": ("paipu_waiting", "1x20 0 1x20", "1x40", {}),
    "PaipuCannotReadTheArchive": ("paipu_archive_readable", "1x35 0x5", "0x40", {}),
    "PaipuCannotArchive": ("paipu_archive_failing", "0x30 1x10", "1x40", {}),
    "PaipuRaisedAnAlert": ('paipu_alerts{kind="finding_rate"}', "0x40", "1x40", {"kind": "finding_rate"}),
    "PaipuWebhookFails": ("paipu_webhook_failures", "0x35 3x5", "1+1x40", {}),
}


def assert_passes(tool, *arguments):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    done = subprocess.run([tool, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.mark.slow
def test_systemd_has_nothing_to_say_of_the_unit(tmp_path):
    unit = (DEPLOY / "paipu.service").read_text().replace("/opt/paipu/bin/paipu", sys.executable)
    (tmp_path / "paipu.service").write_text(unit)
    # A misspelt key is only a warning.
    assert "paipu.service" not in assert_passes("systemd-analyze", "verify", tmp_path / "paipu.service")


@pytest.mark.slow
def test_each_alert_fires_on_its_sign_and_only_then(tmp_path):
    assert_passes("promtool", "check", "rules", DEPLOY / "alerts.yml")
    tests = []
    for rule in RULES:
        series, well, ill, labels = SIGNS[rule["alert"]]
        for values, fired in (well, []), (ill, [{"labels": "{}", "value": 1}]):
            chosen = ", ".join(f'{name}="{value}"' for name, value in labels.items())
            firing = f'count(ALERTS{{alertstate="firing", alertname="{rule["alert"]}", {chosen}}})'
            answered = {"series": 'paipu_requests_total{status="200"}', "values": "0+1000x40"}
            tests.append(
                {
                    "interval": "1m",
                    "input_series": [answered, {"series": series, "values": values}],
                    "promql_expr_test": [{"expr": firing, "eval_time": "40m", "exp_samples": fired}],
                }
            )
    (tmp_path / "tests.yml").write_text(
        json.dumps({"rule_files": [str(DEPLOY / "alerts.yml")], "tests": tests})
    )
    assert_passes("promtool", "test", "rules", tmp_path / "tests.yml")


def test_the_alerts_use_only_metrics_that_paipu_gives(database):
    api = Api(database.url)
    api.get("/v1/me")
    given = set(re.findall(r"(?m)^paipu_\w+", api.get("/metrics").text))
    api.database.close()
    assert {name for rule in RULES for name in re.findall(r"paipu_\w+", rule["expr"])} <= given


def test_every_kind_of_paipus_own_alerts_has_a_rule():
    [named] = re.findall(r'kind=~"(.*?)"', "\n".join(rule["expr"] for rule in RULES))
    assert {*named.split("|"), "set_aside", "scoring_lag", "seal_lag"} == set(KINDS)
