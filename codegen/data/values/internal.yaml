# Assertions, and the ops with which PyTorch tests its own bindings.
ops:
  ? _foobar, _test_autograd_multiple_dispatch, _test_functorch_fallback, _test_warn_in_autograd,
    _test_check_tensor
  : trivial: returns its input or a copy
  _test_check_tensor:
    dtypes: [bool]
    args:
      self: aten.ones(S, dtype=bool)
  _test_optional_intlist, _test_optional_filled_intlist:
    args:
      values: randint([2], -100, 100, dtype=int32)
      addends: one_of([3, -5], None)
  _test_optional_floatlist:
    args:
      values: rand([2], dtype=float32)
      addends: one_of([0.5, -2.0], None)
  _test_ambiguous_defaults, _test_string_default, _test_parallel_materialize:
    skip: "computes nothing: tests PyTorch's own bindings"

  _assert_async, _assert_scalar, _assert_tensor_metadata, _print:
    skip: returns nothing
  _make_dep_token, _functional_assert_async, _functional_assert_scalar:
    skip: "computes nothing: orders side effects in an exported graph"
  _propagate_xla_data:
    skip: needs XLA
