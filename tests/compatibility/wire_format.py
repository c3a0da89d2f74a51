"""Describes how types look as JSON, and finds where new types could not read what old ones wrote.

A description has `roots` and `definitions`. Each type in it is a list of the alternatives that it allows.
A struct or an enum is defined once, under its tag, or else under the first path that leads to it.
Python's class and module names appear nowhere, so they are free to change.
"""

import json

import msgspec
from msgspec import inspect

SCALARS = {
    inspect.AnyType: "any",
    inspect.RawType: "any",
    inspect.NoneType: "null",
    inspect.BoolType: "bool",
    inspect.IntType: "int",
    inspect.FloatType: "float",
    inspect.StrType: "str",
    inspect.BytesType: "base64",
}
LOWER_LIMITS = ("ge", "gt", "min_length")
UPPER_LIMITS = ("le", "lt", "max_length")
LIMITS = (*LOWER_LIMITS, *UPPER_LIMITS, "multiple_of", "pattern")


def describe(roots, stored_as=None):
    """`stored_as` gives, for each class that a hook encodes, the type that stands for it in the file."""
    describer = _Describer(stored_as or {})
    described = {name: describer.alternatives(inspect.type_info(kind), name) for name, kind in roots.items()}
    return {"roots": described, "definitions": dict(sorted(describer.definitions.items()))}


def as_text(description):
    """Returns the description as JSON, with a line for each definition."""
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in description["definitions"].items()]
    return (
        f'{{"roots": {json.dumps(description["roots"])}, "definitions": {{\n' + ",\n".join(lines) + "\n}}\n"
    )


class _Describer:
    def __init__(self, stored_as):
        self.stored_as = stored_as
        self.definitions = {}
        self.keys = {}

    def alternatives(self, info, path):
        if isinstance(info, inspect.Metadata):
            return self.alternatives(info.type, path)
        if isinstance(info, inspect.CustomType):
            return self.alternatives(inspect.type_info(self.stored_as[info.cls]), path)
        if isinstance(info, inspect.UnionType):
            return [shape for member in info.types for shape in self.alternatives(member, path)]
        if isinstance(info, inspect.StructType | inspect.NamedTupleType | inspect.EnumType):
            return [{"see": self.define(info, path)}]
        limits = {name: getattr(info, name) for name in LIMITS if getattr(info, name, None) is not None}
        return [self.shape(info, path) | limits]

    def shape(self, info, path):
        if isinstance(info, inspect.LiteralType):
            return {"is": "one of", "values": list(info.values)}
        if isinstance(info, inspect.CollectionType):
            return {"is": "list", "items": self.alternatives(info.item_type, f"{path}[]")}
        if isinstance(info, inspect.TupleType):
            places = [self.alternatives(item, f"{path}[{n}]") for n, item in enumerate(info.item_types)]
            return {"is": "tuple", "places": places}
        if isinstance(info, inspect.DictType):
            keys = self.alternatives(info.key_type, f"{path}{{key}}")
            return {"is": "map", "keys": keys, "items": self.alternatives(info.value_type, f"{path}{{}}")}
        return {"is": SCALARS[type(info)]}

    def define(self, info, path):
        if info.cls in self.keys:
            return self.keys[info.cls]
        tag = getattr(info, "tag", None)
        key = path if tag is None else f"{info.tag_field}={tag}"
        while key in self.definitions:
            key += "'"
        self.keys[info.cls] = key
        self.definitions[key] = definition = {}
        if isinstance(info, inspect.EnumType):
            definition |= {"is": "one of", "values": [member.value for member in info.cls]}
            return key
        definition["is"] = "array struct" if getattr(info, "array_like", True) else "struct"
        if tag is not None:
            definition |= {"tag_field": info.tag_field, "tag": tag}
        definition["fields"] = {field.encode_name: self.field(field, key) for field in info.fields}
        return key

    def field(self, field, path):
        described = {"type": self.alternatives(field.type, f"{path}.{field.encode_name}")}
        return described | ({"required": True} if field.required else {"default": _plain(_default(field))})


def _default(field):
    return field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()


def _plain(value):
    """Returns a default as JSON values. A struct in it omits its own defaults, so that it can gain fields."""
    if isinstance(value, msgspec.Struct):
        config = value.__struct_config__
        return ({config.tag_field: config.tag} if config.tag else {}) | {
            field.encode_name: _plain(getattr(value, field.name))
            for field in msgspec.structs.fields(value)
            if getattr(value, field.name) != _default(field)
        }
    if isinstance(value, dict):
        return {str(_plain(key)): _plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(_plain, value))
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return msgspec.to_builtins(value)


def breaks(old, new):
    """Returns a sentence for each way in which `new` would refuse or misread a file written as `old`."""
    comparison = _Comparison(old["definitions"], new["definitions"])
    found = [
        sentence
        for name, shapes in old["roots"].items()
        for sentence in comparison.of_types(shapes, new["roots"].get(name, []), name)
    ]
    return list(dict.fromkeys(found))


class _Comparison:
    def __init__(self, old_definitions, new_definitions):
        self.old_definitions = old_definitions
        self.new_definitions = new_definitions
        self.compared = set()

    def of_types(self, olds, news, path):
        for old_reference in olds:
            old = self.old_definitions.get(old_reference.get("see"), old_reference)
            for new_reference in news:
                new = self.new_definitions.get(new_reference.get("see"), new_reference)
                if _can_stand_for(old, new):
                    if "fields" in old and "fields" in new:
                        yield from self.of_structs(old_reference["see"], new_reference["see"])
                    else:
                        yield from self.of_shapes(old, new, path)
                    break
            else:
                yield f"{path} no longer takes {old_reference.get('see', old['is'])}"

    def of_shapes(self, old, new, path):
        if "values" in new:
            yield from (f"{path} has lost {value!r}" for value in old["values"] if value not in new["values"])
        for part in ("keys", "items"):
            if part in new:
                yield from self.of_types(old[part], new[part], path)
        if "places" in new:
            for before, after in zip(old["places"], new["places"], strict=True):
                yield from self.of_types(before, after, path)
        for limit in LIMITS:
            if limit in new and not (limit in old and _is_as_loose(limit, old[limit], new[limit])):
                yield f"{path} has a tighter limit, {limit}={new[limit]}"

    def of_structs(self, path, new_key):
        if (path, new_key) in self.compared:
            return
        self.compared.add((path, new_key))
        old, new = self.old_definitions[path]["fields"], self.new_definitions[new_key]["fields"]
        if self.old_definitions[path]["is"] == "array struct" and list(new)[: len(old)] != list(old):
            yield f"{path} has changed the order of its fields"
        for name, field in new.items():
            if "required" in field and "required" not in old.get(name, {}):
                yield f"{path}.{name} is newly required"
        for name, field in old.items():
            if name not in new:
                yield f"{path}.{name} is gone"
                continue
            if "default" in field and new[name].get("default", field["default"]) != field["default"]:
                yield f"{path}.{name} has a new default"
            yield from self.of_types(field["type"], new[name]["type"], f"{path}.{name}")


def _can_stand_for(old, new):
    if new["is"] == "any" or (old["is"], new["is"]) == ("int", "float"):
        return True
    if old["is"] == "one of" and all(type(value).__name__ == new["is"] for value in old["values"]):
        return True
    same_length = len(old.get("places", ())) == len(new.get("places", ()))
    return same_length and all(old.get(part) == new.get(part) for part in ("is", "tag_field", "tag"))


def _is_as_loose(limit, old, new):
    return new <= old if limit in LOWER_LIMITS else new >= old if limit in UPPER_LIMITS else new == old
