"""The compiled parts of a run, each built once for a user, a libtorch and a compiler.

cpp/cmake/TopLevel.cmake has the targets.
"""

import os
import shutil
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from codegen import installation
from codegen.errors import InputError
from codegen.run import cmake
from codegen.run.cache import cached
from codegen.run.folder import cmake_folder
from codegen.run.stamps import fingerprint

_PRODUCTS = {
    "engine": ("op_tests", "liboptest_engine.so", "liboptest_gtest_main.so"),
    "kernels": ("libsr_kernels.so",),
    "all_kernels": ("libsr_all_kernels.so",),
    "raw_values": ("libraw_values.so",),
}
_NOT_OF_KERNELS = ("engine", "gtest_main")


class Parts:
    def __init__(self, build_dir: Path, libtorch: Path, jobs: int | None) -> None:
        self._build_dir = build_dir
        self._libtorch = libtorch
        self._jobs = jobs

    def get(self, part: str, sources: Mapping[str, str]) -> Path:
        """The folder of the part's products. `sources` are its generated files."""
        name = self.name_of(part, sources)

        def make(draft: Path) -> None:
            built = self._build(part, sources)
            if self.name_of(part, sources) != name:
                raise InputError("a source or a library changed during the build; run this again")
            for product in _PRODUCTS[part]:
                shutil.copy(built / product, draft)

        return cached(name, _PRODUCTS[part], make, self._build_dir)

    def name_of(self, part: str, sources: Mapping[str, str]) -> str:
        compiler = cmake.compiler()
        facts = (compiler, sources, installation.torch_release())
        digest = sha256(fingerprint(facts, [compiler.path, self._libtorch / "lib"]).encode())
        for file in sorted(installation.CPP.rglob("*.*")):
            name = file.relative_to(installation.CPP)
            if file.is_file() and ("kernels" not in part or name.parts[0] not in _NOT_OF_KERNELS):
                digest.update(os.fsencode(name) + file.read_bytes())
        return f"{part}-{digest.hexdigest()[:16]}"

    def _build(self, part: str, sources: Mapping[str, str]) -> Path:
        folder = cmake_folder(self._build_dir, self._libtorch)
        own = folder / "parts" / part
        own.mkdir(parents=True, exist_ok=True)
        for file in own.glob("*.cpp"):
            file.unlink()
        for path, text in sources.items():
            (own / Path(path).name).write_text(text, encoding="utf-8")
        cmake.configure(folder, self._libtorch)
        cmake.build(folder, f"part_{part}", self._jobs)
        return own
