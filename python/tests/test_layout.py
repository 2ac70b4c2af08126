"""The package's own structure."""

import ast
import graphlib
from collections import Counter
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path

import yonder

SOURCE = Path(yonder.__file__).parents[1]
MODULES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (SOURCE / "yonder").rglob("*.py")
}

#: Each of these may import only itself and those before it.
LAYERS = [
    "_errors",
    "_log",
    "_fork",
    "_concurrent",
    "_values",
    "_wire",
    "_transport",
    "_link",
    "_objects",
    "_endpoint",
    "_worker",
    "gym",
    "__main__",
]


def imports_of(module: str) -> Iterator[str]:
    """Includes the imports inside functions and under TYPE_CHECKING."""
    path = MODULES[module]
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from (name if (name := f"{base}.{alias.name}") in MODULES else base for alias in node.names)


GRAPH = {module: MODULES.keys() & imports_of(module) for module in MODULES}


def test_modules_import_each_other_in_no_circle() -> None:
    order = list(graphlib.TopologicalSorter(GRAPH).static_order())  # A CycleError names the modules of the circle.

    assert order.index("yonder._wire.arrays") < order.index("yonder._wire.codec") < order.index("yonder")


def test_no_layer_imports_a_higher_one() -> None:
    def height(module: str) -> int:
        return len(LAYERS) if module == "yonder" else LAYERS.index(module.split(".")[1])

    assert [(module, used) for module in GRAPH for used in GRAPH[module] if height(used) > height(module)] == []


def test_no_folder_has_more_than_30_modules() -> None:
    ((folder, size),) = Counter(path.parent for path in MODULES.values()).most_common(1)

    assert size <= 30, folder
