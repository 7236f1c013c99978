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
    "binding": False,
    "boundscheck": False,
    "cdivision": True,  # so the engine takes no remainder of a negative number
    "cpow": True,
    "infer_types": True,
    "initializedcheck": False,
    "wraparound": False,
}
# -O3 and debugging information would only make it compile slower. The last three flags let a sum of floats
# be added up in any order, and so several at once. Microsoft's compiler warns of these flags, and goes on.
FLAGS = ["-O2", "-g0", "-fassociative-math", "-fno-signed-zeros", "-fno-trapping-math"]
# Cython writes this module itself. It holds the support code that would otherwise be compiled into each one.
SUPPORT = "parlour.games.dots.engine.cython_support"
SPECIAL_FLAGS = {
    SUPPORT: ["-O0", "-g0"],  # no search runs it, so it is not worth the time to optimize
    "parlour.games.dots.engine.network": [*FLAGS, "-O3"],  # the one module that gains by it
}

engine = [
    Extension(f"parlour.games.dots.engine.{types.stem}", [types.with_suffix(".py").as_posix()])
    for types in sorted(ENGINE.glob("*.pxd"))
]
modules = cythonize(
    [Extension(SUPPORT, []), *engine],
    shared_utility_qualified_name=SUPPORT,
    build_dir="build",
    include_path=["src"],
    compiler_directives=DIRECTIVES,
    quiet=True,
)
for module in modules:
    module.optional = True
    module.extra_compile_args = SPECIAL_FLAGS.get(module.name, FLAGS)
setup(ext_modules=modules, options={"build_ext": {"parallel": os.cpu_count()}})
