"""The rules' texts, by route and by command."""

import json

from click.testing import CliRunner

from service.cli.commands.rules import command


def test_a_rule_is_served_in_either_language_and_with_no_key_for_a_share_link(service):
    english = service.http.get("/v1/rules/W22").json()
    assert (english["game"], english["title"]) == ("wuhan", "The cap and the golden cap")
    chinese = service.http.get("/shared/rules/w22", params={"lang": "zh"}, headers={"Authorization": ""})
    assert chinese.json()["title"] == "封顶与金顶"
    assert service.http.get("/v1/rules/W99").status_code == 404


def test_the_list_pages_through_a_games_rules_and_the_halls_as_the_command_gives_them(service):
    first = service.http.get("/v1/rules", params={"game": "wuhan", "limit": 30}).json()
    rest = service.http.get("/v1/rules", params={"game": "wuhan", "after": first["next"]}).json()
    assert [rule["rule"] for rule in rest["items"][:3]] == ["W31", "W32", "H1"]
    assert rest["next"] is None
    printed = CliRunner().invoke(command, ["--game", "wuhan", "--json"]).output
    assert list(map(json.loads, printed.splitlines())) == first["items"] + rest["items"]
