# State and control flow. The statements inside a block are rows of their own.
ops:
  read_state(input): aten.clone(input)
  write_state(input, data):
    effect: aten.copy_(input, data)
    result: '[]'
  cond(pred):
    effect: aten.is_nonzero(pred)
    result: blocks[0 if all(listed(contents(pred))) else 1]
  # The first block is the condition and the second the body, of which one turn stands for all.
  while_loop(loop_vars):
    effect: aten.is_nonzero(blocks[0][0])
    result: stand_in(blocks[1])

unmapped:
  make_list, list_length, list_read, list_write, list_gather, list_scatter:
    a MIL list is no tensor, and ATen has no op on it
  classify: classify only attaches labels, which ATen has no op for
