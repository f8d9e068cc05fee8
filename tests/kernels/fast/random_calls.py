"""Draws calls of the ops that have fast paths: usual ones, near misses and invalid ones."""

import math
import random

import torch
from torch.utils._pytree import tree_map_only

from codegen.installation import packaged_native_functions
from codegen.plan.kernels.fast_paths import read_fast_paths
from codegen.read.native import read_aten

PATHS = read_fast_paths(read_aten(packaged_native_functions()))


class Draws(random.Random):
    """Each method that is named after a path gives arguments for the op whose name it is given."""

    def rarely(self):
        return self.random() < 0.03

    def length(self):
        return self.choice([1, 1, 2, 3, 4, 7, 8, 9, 16, 17, 33])

    def shape(self, least=1, most=4):
        rank = self.randint(least, most)
        return [self.length() if rank - dim < 3 else self.randint(1, 3) for dim in range(rank)]

    def near(self, number):
        return number + self.choice([-1, 1]) if self.rarely() else number

    def dim(self, rank):
        return self.near(self.randrange(-rank, rank))

    def flag(self):
        return self.random() < 0.5

    def maybe(self, value):
        return value if self.random() < 0.7 else None

    def tensor(self, *shape, strided=0.3, scale=1.0):
        shape = [self.near(size) if self.random() < 0.3 else size for size in shape]
        x = torch.randn(shape, dtype=torch.float64 if self.rarely() else None) * scale
        if x.numel() and self.rarely():
            x.view(-1)[self.randrange(x.numel())] = self.choice([math.nan, math.inf, -math.inf])
        if not shape or self.random() >= strided:
            return x
        dim = self.randrange(len(shape))
        wide = torch.cat([x, x], dim).narrow(dim, shape[dim], shape[dim])
        swapped = x.transpose(dim, -1).contiguous().transpose(dim, -1)
        return self.choice(
            [wide, wide, swapped, x.narrow(dim, 0, min(shape[dim], 1)).expand(shape)]
        )

    def weight(self, *shape):
        return self.tensor(*shape, strided=0.03, scale=shape[-1] ** -0.5)

    def maybe_doubles(self, *arguments):
        doubles = tree_map_only(torch.Tensor, torch.Tensor.double, arguments)
        return doubles if self.random() < 0.3 else arguments

    def indices(self, limit, *shape):
        return torch.randint(max(self.near(limit), 1), shape)

    def elementwise(self, op):
        schema = getattr(
            getattr(torch.ops.aten, op.partition(".")[0]), op.partition(".")[2] or "default"
        )._schema
        shape, values = self.shape(0), []
        for argument in schema.arguments:
            own = [size if self.random() < 0.7 else 1 for size in shape][
                self.choice([0, 0, 1, 9]) :
            ]
            if str(argument.type) == "str":
                values.append(self.choice(["none", "tanh"]))
            elif str(argument.type) != "Tensor":
                number = self.choice([-1, 0.5, 1, 2, 3, 2.5, 1e60 if self.rarely() else 0])
                values.append(self.maybe(number) if "Optional" in str(argument.type) else number)
            elif argument.name in ("condition", "mask"):
                values.append(self.tensor(*own) > 0)
            elif values and self.random() < 0.15:
                values.append(
                    torch.tensor(
                        self.choice([2, 0.3, True]), dtype=self.choice([None, torch.float64])
                    )
                )
            else:
                values.append(
                    self.tensor(*(own if values else shape), scale=self.choice([0.1, 1, 9]))
                )
        return values

    def _and_dim(self):
        shape = self.shape()
        return self.tensor(*shape), self.dim(len(shape))

    def select(self, op):
        return *self._and_dim(), self.randint(-3, 3)

    def slice(self, op):
        return *self._and_dim(), *(self.maybe(self.randint(-9, 9)) for _ in "ab"), self.near(1)

    def narrow(self, op):
        return *self._and_dim(), self.randint(-1, 2), self.randint(0, 3)

    def transpose(self, op):
        return [self.tensor(*self.shape(0, 3))] if op == "t" else [*self._and_dim(), self.dim(1)]

    def permute(self, op):
        shape = self.shape()
        return self.tensor(*shape), list(map(self.near, self.sample(range(len(shape)), len(shape))))

    def unsqueeze(self, op):
        return self._and_dim()

    squeeze = size = unsqueeze

    def view(self, op):
        shape = self.shape()
        sizes = self.choice([[math.prod(shape[:2]), *shape[2:]], [1, *shape], shape[::-1]])
        if op.endswith("_as"):
            return self.tensor(*shape), self.tensor(*sizes)
        sizes[self.randrange(len(sizes))] = self.choice([-1, -1, sizes[0]])
        return self.tensor(*shape), sizes

    reshape = view

    def flatten(self, op):
        return *self._and_dim(), self.randint(-2, 2)

    def unflatten(self, op):
        return *self._and_dim(), self.choice([[-1, 1], [2, -1], [1, 3, -1], [2, 2], [4]])

    def contiguous(self, op):
        return self.tensor(*self.shape(), strided=0.7), 0

    def split(self, op):
        x, dim = self._and_dim()
        return x, self.randint(0, 5), dim

    chunk = split

    def arange(self, op):
        count = {"arange": 1, "arange.start": 2}.get(op, 3)
        numbers = [self.choice([-2, 0, 1, 5, 20, 2.5]) for _ in range(count)]
        return *numbers, self.choice([None, torch.int64, torch.float32]), None, None, None

    def cat(self, op):
        shape = self.shape()
        dim = self.randrange(len(shape))
        others = [[*shape[:dim], self.length(), *shape[dim + 1 :]] for _ in range(3)]
        shapes = [shape] * 3 if op == "stack" else others
        return [self.tensor(*its) for its in shapes[: self.randint(1, 3)]], self.near(dim)

    stack = cat

    def embedding(self, op):
        return self.weight(9, self.length()), self.indices(9, *self.shape(0, 2)), -1, False, False

    def index_select(self, op):
        x, dim = self._and_dim()
        return x, dim, self.indices(x.shape[dim % x.dim()], self.length())

    def index(self, op):
        x, dim, indices = self.index_select(op)
        return x, [
            *[None] * (dim % x.dim()),
            self.choice([indices, indices[None], indices[0]]) - self.rarely() * 1,
        ]

    def clone(self, op):
        return self.tensor(*self.shape(0)), self.choice([None, 0, 1])

    def repeat(self, op):
        return self.tensor(*self.shape(0, 2)), list(
            map(self.near, self._each(self.randint(1, 3), 1, 2, 3))
        )

    def embedding_bag(self, op):
        ends = sorted(self.randint(0, 12) for _ in range(self.randint(0, 3)))
        has_end = self.flag()
        offsets = torch.tensor([0, *ends, *[12] * has_end])
        table, mode = self.weight(9, self.length()), self.randint(0, 2)
        padding = [self.choice([None, None, 3])] * op.endswith("padding_idx")
        return table, self.indices(9, 12), offsets, False, mode, False, None, has_end, *padding

    def sum(self, op):
        x, dim = self._and_dim()
        if op in ("sum", "mean", "max"):
            return x, *[None] * (op != "max")
        dims = self.choice([[dim], [dim], [dim, dim - 1], [0, -1]])
        return x, dims, self.flag(), *[None] * (op != "amax")

    mean = amax = sum

    def softmax(self, op):
        x, dim = self._and_dim()
        return x * self.choice([1, 30]), self.choice([dim, -1]), False if op[0] == "_" else None

    log_softmax = softmax

    def layer_norm(self, op):
        shape = self.shape()
        weight, bias = (self.maybe(self.weight(shape[-1])) for _ in "wb")
        rest = (self.maybe(1e-3),) if op == "rms_norm" else (bias, 1e-3, False)
        return self.maybe_doubles(self.tensor(*shape), shape[-1:], weight, *rest)

    rms_norm = layer_norm

    def linear(self, op):
        shape, outputs = self.shape(), self.choice([self.length(), 80, 150])
        return self.maybe_doubles(
            self.tensor(*shape),
            self.weight(outputs, shape[-1]),
            self.maybe(self.weight(outputs)),
        )

    def mm(self, op):
        batch = {"bmm": self.shape(1, 1), "matmul": self.shape(0, 2)}.get(op, [])
        rows, terms, columns = (self.length() for _ in "abc")
        second = batch if op != "matmul" or self.flag() else []
        return self.tensor(*batch, rows, terms), self.tensor(*second, terms, columns)

    bmm = matmul = mm

    def addmm(self, op):
        a, b = self.mm(op)
        shape = self.choice([[b.shape[1]], [1, b.shape[1]], [len(a), b.shape[1]], [len(a), 1]])
        return self.tensor(*shape), a, b, self.near(1), self.near(1)

    def _each(self, dims, *choices):
        return [self.choice(choices) for _ in range(dims)]

    def convolution(self, op):
        dims = {"conv1d": 1, "conv2d": 2}.get(op) or self.randint(1, 2)
        groups, inputs, outputs = self.choice([1, 1, 2, 3]), self.randint(1, 3), self.randint(1, 8)
        x = self.tensor(self.randint(1, 2), groups * inputs, *self.shape(dims, dims), strided=0.1)
        weight = self.weight(groups * outputs, inputs, *self._each(dims, 1, 2, 3))
        window = self._each(dims, 1, 1, 2), self._each(dims, 0, 1, 3), self._each(dims, 1, 1, 2)
        rest = [groups] if op[-1] == "d" else [False, [0] * dims, groups]
        flags = [False] * 4 * (op == "_convolution")
        return x, weight, self.maybe(self.weight(groups * outputs)), *window, *rest, *flags

    def max_pool1d(self, op):
        dims = int(op[-2])
        x = self.tensor(*self.shape(dims + 1, dims + 2), strided=0.1)
        stride = self.choice([(), self._each(dims, 1, 2, 3)])
        rest = self._each(dims, 0, 0, 1), self._each(dims, 1, 1, 2), self.rarely()
        return x, self._each(dims, 1, 2, 3), stride, *rest

    max_pool2d = max_pool1d

    def adaptive_avg_pool1d(self, op):
        dims = int(op[-2])
        return self.tensor(*self.shape(dims + 1, dims + 2)), [self.near(1)] * dims

    adaptive_avg_pool2d = adaptive_avg_pool1d

    def scaled_dot_product_attention(self, op):
        items, heads, shared = (self.randint(1, 2) for _ in "abc")
        queries, keys, width = (self.length() for _ in "abc")
        key = self.weight(items, heads, keys, width)
        value = torch.randn_like(key)  # eager reads past the keys if there are more values
        mask = torch.randn(
            self.choice([[queries, keys], [items, 1, 1, keys], [1, heads * shared, queries, keys]])
        )
        mask = self.choice([None, None, mask, mask > -0.5])
        query = self.tensor(items, heads * shared, queries, width)
        return (
            query,
            key,
            value,
            mask,
            0.0,
            mask is None and self.flag(),
            self.maybe(0.3),
            shared > 1,
        )

    def _exact_layer(self, inputs, outputs):
        """These ops trust the sizes of their weights."""
        return torch.randn(outputs, inputs) / inputs**0.5, torch.randn(outputs)

    def multi_head_attention(self, op):
        heads = self.randint(1, 3)
        width = heads * self.length()
        x = torch.randn(self.randint(1, 2), self.length(), width)
        layers = *self._exact_layer(width, 3 * width), *self._exact_layer(width, width)
        return x, x, x, width, heads, *layers, None, False, True, None

    def encoder_layer(self, op):
        x, _, _, width, *attention = self.multi_head_attention(op)[:9]
        hidden = self.length()
        norms = [torch.randn(width) for _ in range(4)]
        layers = *self._exact_layer(width, hidden), *self._exact_layer(hidden, width)
        return x, width, *attention, self.flag(), self.flag(), 1e-2, *norms, *layers, None, None

    def recurrence(self, op):
        layers, directions, biases, batch_first = (
            self.randint(1, 2),
            self.randint(1, 2),
            self.flag(),
            self.flag(),
        )
        steps, items, features, width = (
            self.randint(1, 5),
            self.randint(1, 7),
            self.length(),
            self.length(),
        )
        gates, parameters = width * (4 if op[0] == "l" else 3), []
        for inputs in [features] * directions + [directions * width] * directions * (layers - 1):
            weights, bias = zip(
                *(self._exact_layer(its, gates) for its in (inputs, width)), strict=True
            )
            parameters += [*weights, *bias * biases]
        states = [torch.randn(layers * directions, items, width) for _ in "hc"]
        x = torch.randn(steps, items, features).transpose(0, int(batch_first))
        state = states if op[0] == "l" else states[0]
        x = self.choice([x, x.contiguous()])
        return x, state, parameters, biases, layers, 0.0, False, directions == 2, batch_first
