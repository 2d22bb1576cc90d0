"""What the manual shows to users, as `name: description` pairs, and what counts as breaking it.

A name is `owner > part`. In a description, `{a|b}` is a set of values, which may grow, and a closing
`required` marks what a caller must give, which may only become optional.
"""

import dataclasses
import inspect
import json
import re
import types
import typing
from enum import Enum
from pathlib import Path

import typer
from fastapi import FastAPI
from pydantic import BaseModel

import bootproof
from bootproof.cli.app import app
from bootproof.emulators.firmware import FirmwareRow
from bootproof.emulators.libretro.consoles import ConsolesRow
from bootproof.emulators.libretro.cores import CoreRow
from bootproof.emulators.standalone.controllers import ControllerRow
from bootproof.emulators.standalone.profiles import Profile
from bootproof.identity.folders import Label
from bootproof.judge.meaning_words import WordRow
from bootproof.judge.phrases import PhraseRow
from bootproof.media.folders.signatures import Signature
from bootproof.model import wire
from bootproof.model.settings import Settings
from bootproof.model.systems import System
from bootproof.model.tables import read_toml
from bootproof.services.trials.repair.missing import LogPattern
from bootproof.web.api import schemas

SOURCE = Path(bootproof.__file__).parent
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in Path(__file__).parents[2].glob("docs/*.md"))
TABLES = {
    "systems": System,
    "cores": CoreRow,
    "emulators": Profile,
    "controllers": ControllerRow,
    "phrases": PhraseRow,
    "folders": Signature,
    "releases": Label,
    "missing": LogPattern,
    "firmware": FirmwareRow,
    "consoles": ConsolesRow,
    "meanings": WordRow,
}
REQUIRED = ", required"
ONLY_NULL = "null"
_VALUES = re.compile(r"\{([^{}]+)\}")
_PRINTED_AS_IN_THE_API = (schemas.Game, schemas.Import, schemas.Machine, schemas.Happening, schemas.Wanted)


def broken(promised, now):
    """A sentence for each promise that `now` does not keep."""
    for name, was in promised.items():
        if name not in now:
            yield f"`{name}` was removed or renamed. It was promised as: {was}"
        elif not _keeps(was, now[name]):
            yield f"`{name}` is now: {now[name]}. It was promised as: {was}"
    for name in sorted(now.keys() - promised.keys()):
        if now[name].endswith(REQUIRED) and (owner := name.partition(" > ")[0]) in promised:
            yield f"`{name}` is new and required, but `{owner}` was promised to work without it."


def _keeps(was, now):
    if not now.endswith(REQUIRED):
        was, now = was.removesuffix(REQUIRED), re.sub(", by default .*", "", now) if REQUIRED in was else now
    sets = zip(_VALUES.findall(was), _VALUES.findall(now), strict=False)
    grown = all(set(old.split("|")) <= set(new.split("|")) for old, new in sets)
    return was == ONLY_NULL or (grown and _VALUES.sub("{}", was) == _VALUES.sub("{}", now))


def _one_of(values):
    return "{" + "|".join(sorted(map(str, values))) + "}"


def _default(value):
    plain = value.value if isinstance(value, Enum) else value
    # A number is tuning, which a later version may do better.
    promised = plain and isinstance(plain, bool | str)
    return f", by default {json.dumps(plain)}" if promised else ""


def commands(group=None, prefix="bootproof"):
    group = group or typer.main.get_command(app)
    yield prefix, group
    for name, command in getattr(group, "commands", {}).items():
        yield from commands(command, f"{prefix} {name}")


def of_commands():
    for name, command in commands():
        yield f"command {name}", "exists"
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        for each in command.params:
            kind = _python_type(typing.get_type_hints(command.callback)[each.name], {})
            kind = kind.removesuffix(" or null")
            kind += REQUIRED if each.required else _default(each.default or None)
            for part in [f"argument {arguments.index(each) + 1}"] if each in arguments else each.opts:
                yield f"command {name} > {part}", kind


def of_environment():
    text = " ".join(file.read_text(encoding="utf-8") for file in SOURCE.rglob("*.py"))
    yield (
        "environment variables",
        _one_of(set(re.findall(r'"(BOOTPROOF_[A-Z_]+)"', text)) - {"BOOTPROOF_TEST"}),
    )


def of_python():
    for name in bootproof.__all__:
        export = getattr(bootproof, name)
        if inspect.isclass(export):
            yield f"python {name}", f"subclass of {_one_of(each.__name__ for each in export.__mro__[1:])}"
            continue
        signature = inspect.signature(export)
        yield f"python {name}", f"returns {inspect.formatannotation(signature.return_annotation)}"
        for place, each in enumerate(signature.parameters.values(), 1):
            kind = f"{inspect.formatannotation(each.annotation)}, {each.kind.description}"
            kind += f" {place}" * (each.kind is not each.KEYWORD_ONLY)
            needed = each.default is each.empty and each.kind is not each.VAR_POSITIONAL
            kind += REQUIRED if needed else "" if each.default is each.empty else _default(each.default)
            yield f"python {name} > {each.name}", kind


def of_files():
    """What users write."""
    yield from _of_class("settings.toml", Settings)
    for name, row in TABLES.items():
        (shipped,) = SOURCE.rglob(f"{name}.toml")
        # Users name these in commands and settings.
        if name in ("systems", "cores", "emulators"):
            yield f"{name}.toml, its sections", _one_of(read_toml(shipped))
        for key, kind in _of_class(f"{name}.toml", row):
            if " > " not in key or _is_in_the_manual(key.rpartition(" > ")[2]):
                yield key, kind


def _is_in_the_manual(key):
    return key != "id" and re.search(rf"`{key}\b|^{key} =|[{{,] {key} =|\.{key}\]", MANUAL, re.MULTILINE)


def _of_class(owner, kind):
    yield owner, "exists"
    if issubclass(kind, BaseModel):
        fields = {name: (f.annotation, f.is_required(), f.default) for name, f in kind.model_fields.items()}
    else:
        hints, fields = typing.get_type_hints(kind), {}
        for field in dataclasses.fields(kind):
            default = field.default_factory() if callable(field.default_factory) else field.default
            fields[field.name] = hints[field.name], default is dataclasses.MISSING, default
    for name, (hint, required, default) in fields.items():
        inner = {}
        yield f"{owner} > {name}", _python_type(hint, inner) + (REQUIRED if required else _default(default))
        for each in inner.values():
            yield from _of_class(f"{owner} {name}", each)


def _python_type(hint, classes):
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Literal:
        return _one_of(parts)
    if origin:
        inner = [_python_type(part, classes) for part in parts if part is not ...]
        union = origin in (types.UnionType, typing.Union)
        return " or ".join(inner) if union else f"{origin.__name__}[{', '.join(inner)}]"
    if issubclass(hint, Enum):
        return _one_of(each.value for each in hint)
    if dataclasses.is_dataclass(hint) or issubclass(hint, BaseModel):
        classes[hint.__name__] = hint
        return "table"
    return hint.__name__.replace("NoneType", "null")


def of_api(server: FastAPI):
    schema = server.openapi()
    for path, methods in schema["paths"].items():
        # An agent and its server are upgraded together, so what they say to each other is their own affair.
        for method, route in () if path.startswith(wire.PREFIX) else methods.items():
            owner, reader = f"route {method.upper()} {path}", _SchemaReader(schema)
            yield owner, "needs a token" if route.get("security") else "open"
            for each in route.get("parameters", ()):
                yield (
                    f"{owner} > {each['in']} {each['name']}",
                    reader.given(each["schema"], each.get("required")),
                )
            for content in route.get("requestBody", {}).get("content", {}).values():
                yield f"{owner} > body", reader.given(content["schema"], True)
            for status, answer in route["responses"].items():
                if not status.startswith("2"):
                    continue
                forms = answer.get("content", {}).items()
                kinds = (reader.kind(each["schema"]) if each.get("schema") else form for form, each in forms)
                yield f"{owner} > {status}", " or ".join(kinds) or "nothing"
            yield from reader.messages.items()


class _SchemaReader:
    def __init__(self, schema):
        self._components, self.messages = schema["components"]["schemas"], {}

    def given(self, schema, required):
        return self.kind(schema, given=True) + (REQUIRED if required else _default(schema.get("default")))

    def kind(self, schema, given=False):
        if "$ref" in schema:
            return self.kind(self._components[schema["$ref"].rpartition("/")[2]], given)
        if "anyOf" in schema:
            return " or ".join(self.kind(each, given) for each in schema["anyOf"])
        if "enum" in schema or "const" in schema:
            return _one_of(schema.get("enum") or [schema["const"]])
        if "items" in schema:
            return f"list of {self.kind(schema['items'], given)}"
        if isinstance(values := schema.get("additionalProperties"), dict):
            return f"map of {self.kind(values, given)}"
        return (
            self._message(schema, given) if "properties" in schema else schema.get("format", schema["type"])
        )

    def _message(self, schema, given):
        owner = f"message {schema['title']}"
        self.messages[owner] = "exists"
        for name, field in schema["properties"].items():
            required = name in schema.get("required", ())
            if given:
                self.messages[f"{owner} > {name}"] = self.given(field, required)
            else:
                self.messages[f"{owner} > {name}"] = self.kind(field) + ", or absent" * (not required)
        return schema["title"]


def of_printed(command, objects):
    """`objects` are the lines of a command with `--json`."""
    found = {}
    for each in objects:
        _note(found, f"json {command}", each)
    for name, kinds in found.items():
        yield name, " or ".join(sorted(kinds - {ONLY_NULL})) or ONLY_NULL


def _is_mostly(value, fields):
    return len(fields & value.keys()) >= 0.8 * len(fields)


def _note(found, name, value):
    kinds = found.setdefault(name, set())
    if isinstance(value, dict):
        fitting = (each for each in _PRINTED_AS_IN_THE_API if _is_mostly(value, each.model_fields.keys()))
        if message := next(fitting, None):
            lost = sorted(message.model_fields.keys() - value.keys())
            assert not lost, f"`{name}` was promised with the fields {lost} of `message {message.__name__}`."
            message.model_validate_json(json.dumps(value), strict=True)
        kinds.add(message.__name__ if message else "object")
        for key in value.keys() - (message.model_fields if message else ()):
            _note(found, f"{name}.{key}" if " > " in name else f"{name} > {key}", value[key])
    elif isinstance(value, list):
        kinds.add("list")
        for each in value:
            _note(found, f"{name}[]", each)
    else:
        kinds.add(ONLY_NULL if value is None else type(value).__name__)
