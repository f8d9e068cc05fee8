// Those of the scripts of `gradient` and `fake`. They may call any of helpers.h.
#pragma once

#include "engine/scripts/helpers.h"

namespace optest {

inline constexpr ScriptHelper kDerivativeHelpers[] = {
    {"as_function", R"(def as_function(call, a, inputs, results, written):
    def function(*varied):
        given = iter(dict(zip(inputs, varied)).get(i, x) for i, x in enumerate(flat(a)))
        b = each(lambda _: next(given), a)
        found = flat(call([each(torch.clone, x) if i in written else x for i, x in enumerate(b)]))
        return [found[i] for i in results]
    return function, [flat(a)[i] for i in inputs]
)"},
    {"beside", R"(def beside(tensors, others):
    return [x if x is None else move(x, y.device) for x, y in zip(tensors, others)]
)"},
    {"pullback", R"(def pullback(function, count, differentiable=False, nested=False):
    def gradients(*given):
        if nested:
            return list(torch.func.vjp(function, *given[:count])[1](list(given[count:])))
        inputs = [x if x.requires_grad else torch.ops.aten.alias(x).requires_grad_() for x in given[:count]]
        pairs = [(y, u) for y, u in zip(function(*inputs), given[count:]) if y.requires_grad and u is not None]
        if not pairs:
            return [torch.zeros_like(x) for x in inputs]
        results, incoming = zip(*pairs)
        found = torch.autograd.grad(results, inputs, incoming, create_graph=differentiable, materialize_grads=True)
        return [x.to_dense() for x in found]
    return gradients
)"},
    {"pushforward", R"(def pushforward(function, direction, nested=False):
    def tangents(*inputs):
        given = [x.clone() for x in beside(direction, inputs)]
        if nested:
            return torch.func.jvp(function, inputs, tuple(given))[1]
        forward = torch.autograd.forward_ad
        with forward.dual_level():
            found = map(forward.unpack_dual, function(*map(forward.make_dual, inputs, given)))
            return [torch.zeros_like(y) if tangent is None else tangent for y, tangent in found]
    return tangents
)"},
    {"differences", R"(def differences(function, inputs, direction, step):
    def at(steps):
        moved = [x.contiguous() if 0 in x.stride() else move(x, x.device) for x in inputs]
        moved = [x.add_(v.to(x), alpha=steps * step) for x, v in zip(moved, direction)]
        return [y.detach() for y in function(*moved)]
    return [(8 * (c - b) - (d - a)) / (12 * step) for a, b, c, d in zip(*map(at, (-2, -1, 1, 2)))]
)"},
    {"numbers", R"(def numbers(tensors):
    parts = [x.detach().cpu().resolve_conj().resolve_neg() for x in tensors]
    return torch.cat([(torch.view_as_real(x) if x.is_complex() else x).flatten().double() for x in parts])
)"},
    {"dot", R"(def dot(weights, tensors):
    weights, tensors = map(numbers, zip(*((u, x) for u, x in zip(weights, tensors) if u is not None)))
    return (weights * tensors)[weights != 0].sum()
)"},
    {"on_fake", R"(def on_fake(call, a, symbolic=False):
    from torch._dispatch.python import enable_python_dispatcher
    from torch._subclasses import FakeTensorMode
    from torch.fx.experimental.symbolic_shapes import ShapeEnv
    mode = FakeTensorMode(shape_env=ShapeEnv(), static_shapes=not symbolic, allow_fallback_kernels=False)
    mode._allow_unsafe_data_ptr_access = False
    a = each(mode.from_tensor, a)
    with enable_python_dispatcher(), mode:
        return call(a)
)"},
    {"opcheck", R"(def opcheck(op, a, test, differentiates):
    if differentiates and not any(its.alias_info and its.alias_info.is_write for its in op._schema.arguments):
        a = each(lambda x: x.requires_grad_(x.is_floating_point() or x.is_complex()), a)
    named = {its.name: x for its, x in zip(op._schema.arguments, a) if its.kwarg_only}
    torch.library.opcheck(op, a[: len(a) - len(named)], named, test_utils=test)
)"}};

}  // namespace optest
