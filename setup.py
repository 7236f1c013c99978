"""Compiles the dots engine where there is a C compiler. Without one, the same modules run as plain Python."""

from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

ENGINE = Path("src/parlour/games/dots/engine")
# The .pxd files give the C types. Cython would read mypy's annotations as Python's integers.
DIRECTIVES = {
    "annotation_typing": False,
    "boundscheck": False,
    "infer_types": True,
    "initializedcheck": False,
    "wraparound": False,
}

modules = cythonize(
    [
        Extension(f"parlour.games.dots.engine.{types.stem}", [types.with_suffix(".py").as_posix()])
        for types in sorted(ENGINE.glob("*.pxd"))
    ],
    build_dir="build",
    include_path=["src"],
    compiler_directives=DIRECTIVES,
    quiet=True,
)
for module in modules:
    module.optional = True
setup(ext_modules=modules)
