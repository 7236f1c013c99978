"""Compiles the dots engine where there is a C compiler. Without one, the same modules run as plain Python."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

ENGINE = Path("src/parlour/games/dots/engine")
# The .pxd files give the C types. Cython would read mypy's annotations as Python's integers.
DIRECTIVES = {
    "annotation_typing": False,
    "auto_pickle": False,
    "boundscheck": False,
    "infer_types": True,
    "initializedcheck": False,
    "wraparound": False,
}
# Without debugging information it compiles sooner. The last three flags let a sum of floats be added up in
# any order, and so several at once. Microsoft's compiler does not know these flags: it warns, and goes on.
FLAGS = ["-O3", "-g0", "-fassociative-math", "-fno-signed-zeros", "-fno-trapping-math"]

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
    module.extra_compile_args = FLAGS
setup(ext_modules=modules, options={"build_ext": {"parallel": os.cpu_count()}})
