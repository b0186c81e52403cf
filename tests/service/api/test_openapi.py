"""The OpenAPI document describes every route, and the answers keep to it."""

import re
from pathlib import Path

import jsonschema
import pytest

from tests.service.api.calling import note, played, started

READS = [
    "/healthz",
    "/v1/me",
    "/v1/status",
    "/v1/status/waiting",
    "/v1/matches",
    "/v1/matches/{match}",
    *(f"/v1/matches/{{match}}/{part}" for part in ("events", "state", "audit", "explain")),
    "/v1/players",
    "/v1/players/{player}/ledger",
    "/v1/rooms",
    "/v1/rooms/{room}",
    "/v1/rooms/{room}/rewards",
    "/v1/findings",
    "/v1/findings/counts",
    "/v1/keys",
    "/v1/looks",
    "/v1/matches/{match}/nowhere",
]


@pytest.fixture(scope="module")
def document(module_api):
    return module_api.with_key(None).read("/openapi.json")


def operations(document):
    for path, methods in document["paths"].items():
        yield from (
            (method.upper(), path, found) for method, found in methods.items() if method != "parameters"
        )


def test_every_keyed_route_is_described_with_its_security_and_problems(module_api, document):
    described = {(method, path): operation for method, path, operation in operations(document)}
    assert document["openapi"].startswith("3.1")
    for rule in module_api.app.url_map.iter_rules():
        if rule.rule.startswith("/v1/"):
            for method in rule.methods - {"HEAD"}:
                operation = described[method, re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule)]
                assert operation["summary"] and operation["security"] == [{"key": []}]
                assert "default" in operation["responses"]
    assert "application/problem+json" in document["components"]["responses"]["DEFAULT_ERROR"]["content"]


def test_every_reference_leads_somewhere(module_api, document):
    references = set(
        re.findall(r'"\$ref":"#/components/(\w+)/([^"]+)"', module_api.get("/openapi.json").text)
    )
    assert len(references) > 30
    assert [name for kind, name in references if name not in document["components"][kind]] == []


def test_the_manual_lists_every_route(document):
    manual = (Path(__file__).parents[3] / "docs" / "api.md").read_text()
    assert [
        (method, path) for method, path, _ in operations(document) if f"`{method} {path}`" not in manual
    ] == []


@pytest.mark.parametrize("game", ["guandan", "wuhan"])
def test_answers_keep_to_their_schemas(api, document, game):
    api.send([*played("m", game, fault="wrong_settlement"), started("gap"), note("gap", 3)])
    api.put("/v1/players/a/name", {"name": "阿强"})
    api.read("/v1/matches/gap/events")
    for path in READS:
        answer = api.get(path.format(match="m", player="a", room="r1"))
        if path in document["paths"]:
            assert answer.json.get("items") != [], path
            response = document["paths"][path]["get"]["responses"][str(answer.status_code)]
        else:
            response = document["components"]["responses"]["DEFAULT_ERROR"]
        schema = response["content"][answer.mimetype]["schema"]
        jsonschema.Draft202012Validator({**schema, "components": document["components"]}).validate(
            answer.json
        )
