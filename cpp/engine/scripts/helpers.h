// Python functions that a script gets if it calls them. A later one may call an earlier one.
#pragma once

namespace optest {

struct ScriptHelper {
  const char* name;
  const char* source;
};

inline constexpr ScriptHelper kScriptHelpers[] = {
    {"imported", R"(def imported(name):
    import importlib, os, sys
    folder, name = os.path.split(name.removesuffix(".py"))
    sys.path.insert(0, folder)
    return importlib.import_module(name)
)"},
    {"listed", R"(def listed(x):
    return list(x) if isinstance(x, tuple) else [x]
)"},
    {"each", R"(def each(f, x):
    if isinstance(x, (list, tuple)):
        return [each(f, item) for item in x]
    return f(x) if isinstance(x, torch.Tensor) else x
)"},
    {"flat", R"(def flat(x):
    found = []
    each(found.append, x)
    return found
)"},
    {"restride", R"(def restride(x, strides, offset):
    length = offset + 1 + sum(max(n - 1, 0) * s for n, s in zip(x.shape, strides))
    distinct = x[tuple(slice(None if s else 1) for s in strides)]
    storage = x.new_ones(length)
    storage.as_strided(distinct.shape, strides, offset).copy_(distinct)
    return storage.as_strided(x.shape, strides, offset)
)"},
    {"whole", R"(def whole(x):
    return x.as_strided([x.untyped_storage().nbytes() // x.element_size()], [1], 0)
)"},
    {"far", R"(def far(x, strides):
    import mmap
    length = 1 + sum((n - 1) * s for n, s in zip(x.shape, strides))
    lazy = mmap.mmap(-1, length * x.element_size(), mmap.MAP_PRIVATE | 0x4000)  # MAP_NORESERVE
    return torch.frombuffer(lazy, dtype=x.dtype).as_strided(x.shape, strides).copy_(x)
)"},
    {"fenced", R"(def fenced(x, at_start):
    import ctypes, mmap
    if x.layout != torch.strided or x.is_quantized or x.is_nested or not whole(x).numel():
        return x
    fence, size = 1 << 26, whole(x).nbytes
    room = -(-size // mmap.PAGESIZE) * mmap.PAGESIZE
    memory = torch.frombuffer(mmap.mmap(-1, room + 2 * fence, mmap.MAP_PRIVATE), dtype=torch.uint8)
    for start in (0, fence + room):  # reading these pages crashes
        ctypes.CDLL(None).mprotect(ctypes.c_void_p(memory.data_ptr() + start), fence, 0)
    own = torch.from_dlpack(memory[fence + (0 if at_start else room - size) :][:size].view(x.dtype))
    return own.copy_(whole(x)).as_strided(x.shape, x.stride(), x.storage_offset())
)"},
    {"overlapping", R"(def overlapping(written, read):
    memory = written.new_ones(max(written.numel() + 1, read.numel()))
    written = memory[1:][: written.numel()].view(written.shape).copy_(written)
    return written, memory[: read.numel()].view(read.shape).copy_(read)
)"},
    {"move", R"(def move(x, to):
    if x.is_conj():
        return move(x.conj(), to).conj()
    if x.is_neg():
        return move(x._neg_view(), to)._neg_view()
    if x.layout != torch.strided or x.is_quantized:
        return x.to(to)
    return whole(x).to(to, copy=True).as_strided(x.shape, x.stride(), x.storage_offset())
)"},
    {"place", R"(def place(a, device, on_cpu):
    kind = torch.device(device).type
    if kind != "meta" and not hasattr(torch, kind):  # a back end with no Python side
        torch._register_device_module(kind, type(torch)(kind))
    a = [x if i in on_cpu else each(lambda t: move(t, device), x) for i, x in enumerate(a)]
    return [torch.device(device) if isinstance(x, torch.device) else x for x in a]
)"},
    {"poison", R"(def poison(x):
    inexact = x.is_floating_point() or x.is_complex()
    return torch.full(x.shape, nan, dtype=x.dtype) if inexact else (~x.cpu()).contiguous()
)"},
    {"assert_gaps_survive", R"(def assert_gaps_survive(x):
    assert (whole(x.fill_(1)) == 1).all(), "wrote into a gap"
)"},
    {"aliasing", R"(def aliasing(results, a):
    def storages(x):
        found = set()
        each(lambda t: t.layout == torch.strided and t.numel() and found.add(t.untyped_storage().data_ptr()), x)
        return found
    return [bool(storages(result) & storages(a)) for result in results]
)"},
    {"widen", R"(def widen(a, positions, dtype):
    def wider(x):
        inexact = x.is_complex() or x.is_floating_point() and x.element_size() > 1
        return move(x, torch.promote_types(x.dtype, dtype)) if inexact else x
    return [each(wider, x) if i in positions else x for i, x in enumerate(a)]
)"},
    {"assert_distributed", R"(def assert_distributed(draws, distribution, lags, allowed):
    wide = draws.double()
    ends = [wide - 0.5, wide + 0.5]  # of the numbers that round to each draw
    if draws.is_floating_point():
        ends = [draws.nextafter(draws.new_tensor(end)).double() for end in (-inf, inf)]
        ends = ends if draws.dtype == torch.float64 else [(end + wide) / 2 for end in ends]
        largest = torch.finfo(draws.dtype).max
        ends = [ends[0].clamp_max(largest), ends[1].clamp_min(-largest)]
    stated = distribution(wide)
    low, high = stated if len(stated) > 1 else [distribution(end)[0] for end in ends]
    ranks = low.clamp(0, 1).double().lerp(high.clamp(0, 1).double(), torch.rand_like(wide)).flatten()
    outside = (low >= 1) & (high > 1) | (high <= 0) & (low < 0) | low.isnan() | high.isnan()
    assert not outside.any(), draws[outside]
    for uniform in [ranks, *((ranks[lag:] - ranks[:-lag]) % 1 for lag in lags)]:
        skew = (uniform.sort().values - torch.linspace(0, 1, len(uniform))).abs().max()
        assert skew <= allowed, skew
)"},
    {"with_holes", R"(def with_holes(x, share):
    index = torch.arange(x.numel()).view(x.shape)
    return x.masked_fill((index % 3 == 1) | (index < int(x.numel() * share)), 0)
)"},
    {"uncoalesced", R"(def uncoalesced(x):
    indices, values = x.to_sparse().indices(), x.to_sparse().values()
    halves = (values / 2).to(x.dtype)
    indices, values = torch.cat([indices.flip(1), indices], 1), torch.cat([halves.flip(0), values - halves])
    return torch.sparse_coo_tensor(indices, values, x.shape, check_invariants=True)
)"},
    {"assert_well_formed", R"(def assert_well_formed(x):
    if x.layout == torch.sparse_coo:
        parts = x._indices(), x._values(), x.shape, x.is_coalesced()
        torch._validate_sparse_coo_tensor_args(*parts)
    elif x.layout in (torch.sparse_csr, torch.sparse_bsr):
        parts = x.crow_indices(), x.col_indices(), x.values(), x.shape, x.layout
        torch._validate_sparse_compressed_tensor_args(*parts)
    elif x.layout in (torch.sparse_csc, torch.sparse_bsc):
        parts = x.ccol_indices(), x.row_indices(), x.values(), x.shape, x.layout
        torch._validate_sparse_compressed_tensor_args(*parts)
)"},
    {"changed_at", R"(def changed_at(positions, f, a):
    return [each(f, x) if i in positions else x for i, x in enumerate(a)]
)"},
    {"alike", R"(def alike(actual, expected):
    if isinstance(actual, (list, tuple)) and len(actual) == len(expected):
        pairs = [alike(*pair) for pair in zip(actual, expected)]
        return [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    if isinstance(actual, torch.Tensor) and isinstance(expected, torch.Tensor):
        if actual.dtype != expected.dtype:
            expected = expected.to(actual.dtype)
        if actual.element_size() == 1 and not actual.is_quantized:
            return actual.float(), expected.float()
    return actual, expected
)"},
    {"check", R"(def check(actual, expected, **options):
    if "rtol" in options:  # the values alone are in question
        actual, expected = alike(actual, expected)
    torch.testing.assert_close(actual, expected, equal_nan=True, check_device=False, **options)
)"}};

}  // namespace optest
