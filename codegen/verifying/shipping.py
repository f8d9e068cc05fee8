"""Carries users' callables to a new process, with the ops, modules and sources that they need."""

import gc
import importlib
import importlib.util
import inspect
import io
import linecache
import pickle
import re
import sys
import warnings
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from types import BuiltinFunctionType, ModuleType
from typing import Any

import cloudpickle
import torch
from torch._library.custom_ops import OPDEFS, CustomOpDef

from codegen.twins.calls import registered_op


class Parcel:
    """Opening it may import users' modules and use the device, so that is left to a fork."""

    def __init__(self, value: Any, device: Any) -> None:
        # An extension that was compiled on the fly is not in sys.modules.
        modules = {its.__name__: its for its in gc.get_objects() if type(its) is ModuleType}
        modules |= {name: its for name, its in sys.modules.copy().items() if name in modules}
        modules = {name: its for name, its in modules.items() if _has_a_file(its)}
        self._files = {name: str(its.__file__) for name, its in modules.items()}
        self._imported = [name for name in sys.modules.copy() if name in modules]
        self._libraries = sorted(torch.ops.loaded_libraries)
        # Triton reads a kernel's source, and a notebook's is nowhere else.
        self._cells = {name: its for name, its in linecache.cache.items() if its[1:2] == (None,)}
        self._device = device.type
        self._backend = _pickled(getattr(torch, device.type, None), modules)
        definitions: list[Any] = []
        while True:
            self._value = _pickled((definitions, value), modules)
            named = _ops_named_in(self._value)
            more = [OPDEFS[n] for n in named if n in OPDEFS and OPDEFS[n] not in definitions]
            if not more:
                break
            definitions += more
        self._ops = [name for name in named if name not in OPDEFS]

    def __call__(self) -> Any:
        return self._opened

    @cached_property
    def _opened(self) -> Any:
        sys.meta_path.append(self)
        linecache.cache.update(self._cells)
        for library in self._libraries:
            torch.ops.load_library(library)
        backend = pickle.loads(self._backend)
        if not hasattr(torch, self._device):
            torch._register_device_module(self._device, backend or ModuleType(self._device))
        # Nothing says which module registered an op, but seldom is it one of torch's own.
        for name in sorted(self._imported, key=lambda name: name.startswith("torch.")):
            if all(map(registered_op, self._ops)):
                break
            with suppress(Exception):
                importlib.import_module(name)
        with warnings.catch_warnings(action="ignore", category=FutureWarning):  # of pytree's leaves
            return pickle.loads(self._value)[1]

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        """For the modules that were loaded from a file on no search path."""
        file = self._files.get(name)
        return file and importlib.util.spec_from_file_location(name, file)


def _has_a_file(module: ModuleType) -> bool:
    return module.__name__ != "__main__" and isinstance(vars(module).get("__file__"), str)


def _ops_named_in(pickled: bytes) -> list[str]:
    """Code may ask `torch.ops` for one at any time."""
    names = [n for n in torch._C._dispatch_get_all_op_names() if not n.startswith("aten::")]
    parts = {name: re.split(r"::|\.", name)[:2] for name in names}
    spaces = {space for space, _ in parts.values()}
    spaces = {space for space in spaces if space.encode() in pickled}
    return [
        name for name, (space, op) in parts.items() if space in spaces and op.encode() in pickled
    ]


def _pickled(value: Any, modules: Mapping[str, ModuleType]) -> bytes:
    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, item: Any) -> Any:
            return _reduced(item, modules) or super().reducer_override(item)

    file = io.BytesIO()
    try:
        Pickler(file).dump(value)
    except (TypeError, pickle.PicklingError) as error:
        raise TypeError(
            f"on a device, verify pickles the op, its reference and its arguments: {error}. "
            "What a module defines at its top level is imported instead."
        ) from None
    return file.getvalue()


def _reduced(item: Any, modules: Mapping[str, ModuleType]) -> Any:
    """How to make again what pickle cannot."""
    if isinstance(item, torch._ops._OpNamespace):
        return getattr, (torch.ops, item.name)
    if isinstance(item, ModuleType):
        # Some, such as torch.ops, are of a class of their own.
        known = modules if type(item) is ModuleType else sys.modules
        return known.get(item.__name__) is item and (importlib.import_module, (item.__name__,))
    if isinstance(item, torch._ops.OpOverload):
        return registered_op, (item.name(),)
    if isinstance(item, torch._ops.OpOverloadPacket):
        namespace, name = item._qualified_op_name.split("::")
        return getattr, (getattr(torch.ops, namespace), name)
    if isinstance(item, BuiltinFunctionType):
        return _by_name(item, item, modules)
    if isinstance(item, CustomOpDef):
        kernels = {
            device: inspect.getclosurevars(inspect.unwrap(wrapper)).nonlocals["fn"]
            for device, wrapper in item._backend_fns.items()
        }
        definition = item._namespace, item._name, item._schema, item._init_fn
        return _by_name(item, item._init_fn, modules) or (_custom_op, (definition, kernels))
    if type(item).__name__ == "JITFunction":
        options = {"do_not_specialize": item.do_not_specialize, "noinline": item.noinline}
        return _by_name(item, item.fn, modules) or (_triton_kernel, (item.fn, options))
    return None


def _by_name(item: Any, function: Any, modules: Mapping[str, ModuleType]) -> Any:
    module, name = modules.get(function.__module__), function.__name__
    return (getattr, (module, name)) if module and vars(module).get(name) is item else None


def _custom_op(definition: tuple[Any, ...], kernels: Mapping[str | None, Any]) -> Any:
    op = CustomOpDef(*definition)
    for device, kernel in kernels.items():
        op.register_kernel(device, kernel)
    return op


def _triton_kernel(function: Any, options: Mapping[str, Any]) -> Any:
    return importlib.import_module("triton").jit(function, **options)
