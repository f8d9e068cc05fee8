known_failures:
  - op: [_foobar, _test_optional_*]
    check: aliasing
    reason: can return its input itself, though its schema promises a new tensor
