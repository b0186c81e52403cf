"""The fast path and the JSON Schema are held to the marshmallow schemas."""

import copy
import json
from random import Random

import jsonschema
import pytest
from marshmallow import Schema

from events.games import of_each_game
from events.model.decode import decode, decode_lines, decode_stored, encode
from events.model.definition import SCHEMAS, load_by_schema
from events.model.fields import Choice, Inside, Several, Whole
from events.model.json_schema import event_json_schema
from events.model.malformed import Malformed
from events.model.sameness import differing_field
from events.model.schemas import Id
from events.model.types import EVENT_TYPES
from tests.events.samples import SAMPLES, line, spoiled


def outcome(load, value):
    try:
        return load(value)
    except Malformed:
        return None


def assert_both_paths_agree(fields):
    defined, fast = outcome(load_by_schema, fields), outcome(decode, line(fields))
    assert defined == fast, fields
    if fast is not None:
        assert differing_field(defined, fast) is None
        assert decode(encode(fast)) == fast
    return fast


def test_every_type_has_a_schema_with_the_same_fields_and_a_sample():
    types = {
        *EVENT_TYPES,
        *(kind for kinds in of_each_game("types", "EVENT_TYPES").values() for kind in kinds),
    }
    assert {schema.makes for schema in SCHEMAS} == types == {type(decode(line(s))) for s in SAMPLES}
    shapes = list(SCHEMAS)
    for shape in shapes:
        assert shape.by_key().keys() - {"type"} == set(shape.makes.__struct_encode_fields__)
        shapes += [field.shape for field in shape.fields.values() if isinstance(field, Inside)]


@pytest.mark.parametrize("seed", range(4))
def test_the_fast_path_gives_the_schemas_verdict_and_value(seed):
    random = Random(seed)
    cases = [spoiled(random) for _ in range(1_500)]
    verdicts = [assert_both_paths_agree(fields) for fields in cases]
    accepted = [event for event in verdicts if event is not None]
    assert 100 < len(accepted) < 1_000

    batch = decode_lines([line(fields) for fields in cases], "f", 1)
    assert batch.events == accepted == decode_stored(batch.lines)
    assert list(batch.numbers) == [n for n, event in enumerate(verdicts, 1) if event is not None]
    assert {p.line for p in batch.problems} == {n for n, event in enumerate(verdicts, 1) if event is None}
    assert all(problem.field for problem in batch.problems)


def edges(field, value):
    """`value` with each number at and past its bounds, each word as every other, and lists of other sizes."""
    if isinstance(field, Whole):
        yield from (field.least - 1, field.least, field.most, field.most + 1)
    elif isinstance(field, Choice):
        yield from field.values
    elif isinstance(field, Several) and value:
        for size in (field.fewest - 1, field.fewest, field.most, field.most + 1):
            yield value[:1] * size
        yield from ([edge, *value[1:]] for edge in edges(field.item, value[0]))
    elif isinstance(field, Inside):
        yield from variants(field.shape, value)


def variants(shape, fields):
    for key, field in shape.by_key().items():
        if key in fields:
            yield from ({**copy.deepcopy(fields), key: edge} for edge in edges(field, fields[key]))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["type"])
def test_the_fast_path_has_every_bound_and_word_of_the_schemas(sample):
    schema = next(schema for schema in SCHEMAS if schema.makes is type(decode(line(sample))))
    verdicts = {assert_both_paths_agree(fields) is None for fields in variants(schema, sample)}
    assert verdicts == {True, False}


def test_damaged_bytes_are_read_or_refused_with_a_printable_cause():
    random = Random(1)
    for _ in range(3_000):
        data = bytearray(json.dumps(random.choice(SAMPLES), ensure_ascii=False).encode())
        at = random.randrange(len(data))
        data[at : at + random.randrange(3)] = random.choice(
            [random.randbytes(1), b"", b'"', b"\\", b"\\ud800"]
        )
        batch = decode_lines([bytes(data)], "f", 1)
        assert bool(batch.events) != bool(batch.problems)
        for problem in batch.problems:
            assert (problem.message + (problem.field or "")).replace("\u3000", "").isprintable()
            assert problem.message != "is not a well-formed event"


def beyond_json_schema(problem):
    """What the JSON Schema's own description says it leaves to paipu."""
    inexpressible = ("at least the cap", "got 1.0", "got 2.0", "surrogate")
    return problem.field in ("at", "meta") or any(words in problem.message for words in inexpressible)


def test_the_json_schema_takes_what_paipu_takes_and_refuses_the_rest():
    schema = event_json_schema()
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    random = Random(7)
    refused = 0
    for fields in [*SAMPLES, *(spoiled(random) for _ in range(1_500))]:
        problems = decode_lines([line(fields)], None, 1).problems
        if not problems:
            validator.validate(fields)
        elif not all(map(beyond_json_schema, problems)):
            assert not validator.is_valid(fields), fields
            refused += 1
    assert refused > 500


def test_the_schema_command_prints_the_json_schema(paipu):
    done = paipu("schema")
    assert (done.returncode, json.loads(done.stdout)) == (0, event_json_schema())


def test_an_id_field_serves_in_any_schema():
    schema = Schema.from_dict({"room": Id(required=True)})()
    assert schema.load({"room": "武汉/1"}) == schema.dump({"room": "武汉/1"}) == {"room": "武汉/1"}
    assert schema.validate({"room": ".."}) == {"room": ['an id must not be "." or ".."']}
