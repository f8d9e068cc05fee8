# Functions that several files use.
define:
  # On lists.
  flat(lists): '[item for items in lists for item in items]'
  replaced(items, at, new): '[*items[:at], *new, *items[at + 1:]]'
  inserted(items, at, new): '[*items[:at], new, *items[at:]]'
  pairs(items): zip(items[::2], items[1::2])
  wrap_all(axes, rank): sorted([wrap(axis, rank) for axis in listed(axes)])
  ceil_div(a, b): -(-a // b)

  # On tensors. Each makes an ATen call only where there is something to do.
  as_type(x, dtype): x if x is None or x.dtype == dtype else aten._to_copy(x, dtype=dtype)
  as_float(x): x if x.floating else as_type(x, fp32)
  # Few kernels take unsigned integers wider than a byte.
  supported(x): as_type(x, int64) if x.dtype.name in ['uint16', 'uint32', 'uint64'] else x
  as_shape(x, shape): x if x is None or x.shape == shape else aten.reshape(x, shape)
  as_order(x, order): x if order == sorted(order) else aten.permute(x, order)
  as_expanded(x, shape): x if x.shape == shape else aten.expand(x, shape)
  # `x` as a vector along one axis of a tensor of this rank. A scalar stays one.
  along(x, axis, rank): >-
    as_shape(x, replaced([1] * rank, wrap(axis, rank), [x.numel])) if x.rank else x
  positions(count): aten.arange.start_step(0, count, 1, dtype=int64)
  # ATen lists the padding of the last axis first.
  padded(x, margins, value=0): >-
    aten.constant_pad_nd(x, flat(margins[::-1]), value) if any(flat(margins)) else x

  # A scalar whose value is known reaches ATen as a number, as it would from Python.
  is_number(x): x.rank == 0 and x.values is not None and not x.stands_in
  operand(x): x.values[0] if is_number(x) else x
