"""How a game declares its options, each in one place, and the options that every hall has."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from types import NoneType
from typing import Annotated, Any, Literal, Self, get_args, get_origin

from msgspec import Meta, Struct, defstruct, structs
from msgspec.structs import replace

from events.languages import COMMA, Sentence
from events.model.limits import MAX_OPTION
from events.model.types import Part

Kind = Literal["flag", "choice", "number", "numbers"]
# `play` changes which moves are legal, or whose turn it is. `scoring` changes only what finished deals
# lead to: points, levels and the match's end. `both` does both.
Bearing = Literal["play", "scoring", "both"]


class Option(Struct, frozen=True):
    """The annotation of a field of a game's `Options`. The field gives its name, type and default."""

    rule: str
    bears_on: Bearing
    label: Sentence
    # A choice's values, each with its words.
    values: Mapping[Any, Sentence] = {}
    # The limits of a number, or of each in a list.
    least: int = 0
    most: int = MAX_OPTION
    # Says what the default is, where `Options.completed` works it out from other options.
    derived: Sentence | None = None
    # These come from the field.
    name: str = ""
    kind: Kind = "number"
    default: Any = None
    count: int = 1

    def worded(self, value: Any) -> Sentence:
        if self.kind == "choice":
            return self.values[value]
        if self.kind == "flag":
            return Sentence("Yes", "是") if value else Sentence("No", "否")
        return COMMA.joined(map(str, value if self.kind == "numbers" else [value]))

    def recorded_as(self) -> Any:
        """Its type in a record."""
        number = Annotated[int, Meta(ge=self.least, le=self.most)]
        if self.kind == "choice":
            return Literal[tuple(self.values)]
        return {"flag": bool, "number": number, "numbers": tuple.__class_getitem__((number,) * self.count)}[
            self.kind
        ]


class HallOptions(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """The options in force at a table. Each game's `Options` adds its own to these."""

    stake: Annotated[int, Option("H1", "scoring", Sentence("Stake", "底分"), least=1)] = 1
    tax: Annotated[
        int, Option("H3", "scoring", Sentence("Tax, in thousandths", "税率（千分比）"), most=1000)
    ] = 0
    tax_from: Annotated[int, Option("H3", "scoring", Sentence("Smallest win taxed", "起征点"))] = 0
    table_fee: Annotated[int, Option("H4", "scoring", Sentence("Table fee", "台费"))] = 0
    deals: Annotated[int | None, Option("H5", "scoring", Sentence("Deals in a match", "局数"), least=1)] = (
        None
    )

    @classmethod
    def completed(cls, given: dict[str, Any]) -> dict[str, Any]:
        """`given`, and the defaults that follow from it, such as a preset's."""
        return given

    @classmethod
    def conflicts(cls, given: Mapping[str, Any]) -> Iterator[tuple[str, Sentence]]:
        """Each option that can't go with the others given, and why. Such a record is malformed."""
        return iter(())

    @classmethod
    def in_force(cls, recorded: Part | None) -> Self:
        """A record's options, with defaults for the rest."""
        options: Self = _in_force(cls, recorded)
        return options

    def as_json(self) -> dict[str, Any]:
        """Every option, as a `match_started` would give it."""
        values = {name: getattr(self, name) for name in declared(type(self))}
        return {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}

    def changed(self) -> list[Option]:
        """The options that are not at their declared default."""
        return [each for each in declared(type(self)).values() if getattr(self, each.name) != each.default]


@cache
def _declared(options: type) -> dict[str, Option]:
    found = {}
    for each in structs.fields(options):
        annotation, option = get_args(each.type)
        if NoneType in get_args(annotation):
            annotation = get_args(annotation)[0]
        kind: Kind = "choice" if option.values else "flag" if annotation is bool else "number"
        if get_origin(annotation) is tuple:
            kind, option = "numbers", replace(option, count=len(get_args(annotation)))
        found[each.name] = replace(option, name=each.name, kind=kind, default=each.default)
    return dict(sorted(found.items(), key=lambda item: item[0] in HallOptions.__struct_fields__))


def declared(options: type[HallOptions]) -> Mapping[str, Option]:
    """Every option of a game by name: its own, then the hall's."""
    return _declared(options)


def given_in(recorded: Struct | None) -> dict[str, Any]:
    fields = structs.asdict(recorded) if recorded else {}
    return {name: value for name, value in fields.items() if value is not None}


# Cached so that the tables of one room share one value.
@lru_cache(maxsize=2048)
def _in_force(options: Any, recorded: Part | None) -> Any:
    return options(**options.completed(given_in(recorded)))


def recorded_type(options: type[HallOptions], name: str, module: str) -> Any:
    """The type of `options` in a `match_started`, where None leaves an option at its default."""

    def refuse_conflicts(self: Part) -> None:
        for option, why in options.conflicts(given_in(self)):
            raise ValueError(f"{option}: {why}")

    fields = [(each.name, each.recorded_as() | None, None) for each in declared(options).values()]
    namespace = {"__post_init__": refuse_conflicts}
    return defstruct(name, fields, bases=(Part,), module=module, namespace=namespace, frozen=True)
