"""Parses Godot 4 scripts, and checks each name and call in them against the engine's API.

Usage: check_godot4.py EXTENSION_API_JSON SCRIPT...
"""

import json
import sys

from gdtoolkit.parser import parser
from lark import Token

# GDScript's own, which the engine's API does not list.
KEYWORDS = {"INF": "float", "true": "bool", "false": "bool", "null": "Variant"}
DECLARATIONS = ("class_var_", "func_var_", "const_", "func_arg_")


class Api:
    def __init__(self, path):
        with open(path, encoding="utf-8") as file:
            api = json.load(file)
        self.classes = {entry["name"]: entry for entry in api["classes"] + api["builtin_classes"]}
        self.functions = {entry["name"]: entry for entry in api["utility_functions"]}
        self.globals = {value["name"]: "int" for enum in api["global_enums"] for value in enum["values"]}

    def find(self, owner, kinds, name):
        """The entry with this name among a class's `kinds`, or its ancestors'."""
        while owner in self.classes:
            entry = self.classes[owner]
            values = [value for enum in entry.get("enums", []) for value in enum["values"]]
            for kind in kinds:
                for item in values if kind == "enums" else entry.get(kind, []):
                    if item["name"] == name:
                        return item
            owner = entry.get("inherits")
        return None

    def member_type(self, owner, name):
        member = self.find(owner, ["properties", "members", "constants", "enums"], name)
        return member and member.get("type", "int")


class Script:
    """Works out the types that it needs, and raises LookupError at the first name or call that is wrong."""

    def __init__(self, api, tree):
        self.api = api
        self.base = next(tree.find_data("extends_stmt")).children[0]
        self.names = {**KEYWORDS, **api.globals, **{name: name for name in api.classes}}
        self.enums = {
            enum.children[0]: [element.children[0] for element in enum.find_data("enum_element")]
            for enum in tree.find_data("enum_named")
        }
        self.names.update({name: name for name in self.enums})
        self.functions = {header.children[0]: header for header in tree.find_data("func_header")}
        for name in self.functions:
            method = api.find(self.base, ["methods"], name)
            require(not method or method["is_virtual"], f"{name}() hides a method of {self.base}")
        self.type_of(tree)

    def type_of(self, node):
        if isinstance(node, Token):
            return self.type_of_name(node) if node.type == "NAME" else None
        kind, children = node.data, node.children
        if kind in ("extends_stmt", "enum_stmt", "annotation"):
            return None
        if kind.startswith(DECLARATIONS) and not kind.endswith("_stmt"):
            return self.declare(*children)
        if kind == "for_stmt":
            self.names[children[0]] = "int"
        if kind == "func_header":
            return self.type_of(children[1])
        if kind == "getattr":
            return self.type_of_path(children)
        if kind == "standalone_call":
            return self.call(None, children[0], children[1:])
        if kind == "getattr_call":
            *path, _, name = children[0].children
            return self.call(self.type_of_path(path), name, children[1:])
        types = [self.type_of(child) for child in children]
        return next((type for type in ("Variant", "Vector2") if type in types), types[0] if types else None)

    def declare(self, name, *rest):
        taken = self.api.member_type(self.base, name) or name in self.api.functions
        require(not taken, f"{name} hides a name of the engine's")
        hint = next((part for part in rest if getattr(part, "type", None) == "TYPE_HINT"), None)
        inferred = self.type_of(rest[-1])
        require(hint or inferred != "Variant", f"the type of {name} cannot be inferred")
        require(not hint or hint in self.api.classes, f"there is no type {hint}")
        self.names[name] = hint or inferred or "float"

    def type_of_name(self, name):
        return require(self.names.get(name) or self.api.member_type(self.base, name), f"there is no {name}")

    def type_of_path(self, path):
        owner = self.type_of(path[0])
        for name in path[2::2]:
            member = "int" if name in self.enums.get(owner, []) else self.api.member_type(owner, name)
            owner = require(member, f"{owner} has no {name}")
        return owner

    def call(self, owner, name, arguments):
        for argument in arguments:
            self.type_of(argument)
        if not owner and name in self.functions:
            _, parameters, result = self.functions[name].children
            require(len(parameters.children) == len(arguments), f"{name}() takes other arguments")
            return result
        if not owner and name in self.api.classes:
            forms = [{**form, "return_type": name} for form in self.api.classes[name]["constructors"]]
        else:
            method = self.api.find(owner or self.base, ["methods"], name)
            function = None if owner else self.api.functions.get(name)
            forms = [require(method or function, f"{owner or self.base} has no {name}()")]
        form = next((form for form in forms if accepts(form, len(arguments))), None)
        require(form, f"{name}() does not take {len(arguments)} arguments")
        return form.get("return_type") or form.get("return_value", {}).get("type")


def accepts(form, count):
    arguments = form.get("arguments", [])
    needed = sum("default_value" not in argument for argument in arguments)
    return needed <= count and (count <= len(arguments) or form.get("is_vararg"))


def require(value, problem):
    if not value:
        raise LookupError(problem)
    return value


def main(api_path, *script_paths):
    api = Api(api_path)
    for path in script_paths:
        with open(path, encoding="utf-8") as file:
            try:
                Script(api, parser.parse(file.read()))
            except LookupError as problem:
                sys.exit(f"{path}: {problem}")


if __name__ == "__main__":
    main(*sys.argv[1:])
