# MIL orders the gates in a weight differently from ATen, which changes no shape.
define:
  # MIL has one bias where ATen has two.
  layer_weights(weight_ih, weight_hh, bias, biased): >-
    [weight_ih, weight_hh] +
    ([bias or zero_bias(weight_hh), zero_bias(weight_hh)] if biased else [])
  zero_bias(weight): aten.full(weight.shape[:1], 0, dtype=weight.dtype)
  # `run(x, states)` is ATen's layer. MIL lays the two directions of a state side by side.
  recurrent(run, x, states, direction, output_sequence):
    let:
      both: direction == 'bidirectional'
      in_order: "lambda steps: aten.flip(steps, [0]) if direction == 'reverse' else steps"
      stacked: >-
        [aten.transpose.int(aten.reshape(s, [s.shape[0], 2, s.shape[1] // 2]), 0, 1) if both else
         aten.unsqueeze(s, 0) for s in states]
      results: run(in_order(x), stacked)
      finals: >-
        [aten.cat(aten.unbind.int(s, 0), 1) if both else aten.select.int(s, 0, 0)
         for s in results[1:]]
    result: '[in_order(results[0]) if output_sequence else aten.unsqueeze(finals[0], 0), *finals]'

ops:
  ? lstm(x, initial_h, initial_c, weight_ih, weight_hh, bias=None, peephole=None,
    weight_ih_back=None, weight_hh_back=None, bias_back=None, peephole_back=None, clip=None)
  : settings: >-
      direction='forward', output_sequence=False, recurrent_activation='sigmoid',
      cell_activation='tanh', activation='tanh'
    skip:
      ATen's lstm has no peepholes and no clipping: peephole or peephole_back or clip
      ATen's lstm has sigmoid and tanh activations only: >-
        [name.lower() for name in [recurrent_activation, cell_activation, activation]]
        != ['sigmoid', 'tanh', 'tanh']
    let:
      both: direction == 'bidirectional'
      biased: bool(bias or bias_back)
      weights: >-
        layer_weights(weight_ih, weight_hh, bias, biased) +
        (layer_weights(weight_ih_back, weight_hh_back, bias_back, biased) if both else [])
    result: >-
      recurrent(lambda steps, states:
                aten.lstm.input(steps, states, weights, biased, 1, 0.0, False, both, False),
                x, [initial_h, initial_c], direction, output_sequence)

  gru(x, initial_h, weight_ih, weight_hh, bias=None, input_bias=None):
    settings: >-
      direction='forward', output_sequence=False, recurrent_activation='sigmoid', activation='tanh',
      reset_after=False
    skip:
      ATen's gru has sigmoid and tanh activations only: >-
        [recurrent_activation.lower(), activation.lower()] != ['sigmoid', 'tanh']
    let:
      biased: bool(bias or input_bias)
      weights: layer_weights(weight_ih, weight_hh, bias, biased)
    result: >-
      recurrent(lambda steps, states:
                aten.gru.input(steps, states[0], weights, biased, 1, 0.0, False, False, False),
                x, [initial_h], direction, output_sequence)

  rnn(x, initial_h, weight_ih, weight_hh, bias=None):
    settings: direction='forward', output_sequence=False, activation='tanh'
    skip:
      ATen's rnn has tanh and relu activations only: activation.lower() not in ['tanh', 'relu']
    let:
      op: aten.rnn_tanh.input if activation.lower() == 'tanh' else aten.rnn_relu.input
      weights: layer_weights(weight_ih, weight_hh, bias, bool(bias))
    result: >-
      recurrent(lambda steps, states:
                op(steps, states[0], weights, bool(bias), 1, 0.0, False, False, False),
                x, [initial_h], direction, output_sequence)
