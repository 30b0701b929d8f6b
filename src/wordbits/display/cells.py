"""What a cell's code says about it: which cell it is, and which names it reads and changes."""

import ast
import dis
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType

# Methods that change the object that they are called on.
IN_PLACE = {
    *["append", "extend", "insert", "pop", "remove", "clear", "sort", "reverse", "add", "discard"],
    *["update", "setdefault", "fit", "fit_transform", "partial_fit", "set_params"],
}


def fingerprint(source: str) -> str:
    """Six characters that change with the code, but not with its layout or the Python version."""
    parts = []
    for node in ast.walk(ast.parse(source)):
        values = [v for _, v in ast.iter_fields(node) if isinstance(v, str | int | float)]
        if values != [""]:  # Python 3.12 pads an f-string with empty texts
            parts.append((type(node).__name__, values))
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:6]


@dataclass
class Names:
    """`later` are those that the cell's functions will read whenever they are called."""

    read: set[str] = field(default_factory=set)
    later: set[str] = field(default_factory=set)
    written: set[str] = field(default_factory=set)


def names_in(source: str) -> Names:
    tree, names, assigned = ast.parse(source), Names(), set()
    code = compile(tree, "<cell>", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    for step in dis.get_instructions(code):
        if step.opname == "STORE_NAME":
            assigned.add(step.argval)
        elif step.opname == "LOAD_NAME" and step.argval not in assigned:
            names.read.add(step.argval)
    names.later = set(read_inside(code))
    names.read |= names.later - assigned
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.alias))
    imported = {(name.asname or name.name).partition(".")[0] for name in imports}
    names.written = (assigned | set(changed_in_place(tree)) & names.read) - imported
    return names


def read_inside(code: CodeType) -> Iterator[str]:
    for inner in (constant for constant in code.co_consts if isinstance(constant, CodeType)):
        yield from (s.argval for s in dis.get_instructions(inner) if s.opname == "LOAD_GLOBAL")
        yield from read_inside(inner)


def changed_in_place(tree: ast.AST) -> Iterator[str]:
    """The `x` of `x[0] = 1`, `x.append(1)` and `x.drop(inplace=True)`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            told_to = any(keyword.arg == "inplace" for keyword in node.keywords)
            changes, node = told_to or node.func.attr in IN_PLACE, node.func
        else:
            changes = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
        if changes and isinstance(node, ast.Name):
            yield node.id
