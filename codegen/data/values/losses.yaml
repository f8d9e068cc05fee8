# Losses. `reduction` is 1 for the mean, 0 for none and 2 for the sum.
define:
  # The gradient of a loss, which has one element once it is reduced.
  loss_gradient(shape, reduction): rand(shape if reduction == 0 else [])
  # The shortest of the lengths, given as a list or as a tensor.
  shortest_length(lengths): aten.item(aten.min(tensor(lengths, int64)))

ops:
  ? mse_loss_backward, smooth_l1_loss_backward, huber_loss_backward, soft_margin_loss_backward,
    binary_cross_entropy_backward
  : args:
      self: rand(S)
      target: like(self)
      reduction: one_of(0, 1, 2)
      grad_output: loss_gradient(self.shape, reduction)
  # Unreduced first, since a mean hides a fault in one element.
  ? mse_loss, l1_loss, smooth_l1_loss, huber_loss, soft_margin_loss, kl_div, poisson_nll_loss,
    binary_cross_entropy, binary_cross_entropy_with_logits, hinge_embedding_loss,
    margin_ranking_loss, cosine_embedding_loss, triplet_margin_loss
  : cases:
      - {reduction: 0}
      - {reduction: "one_of(1, 2)"}
  smooth_l1_loss, smooth_l1_loss_backward:
    args:
      beta: one_of(1.0, 2.5, 0.0)
  huber_loss, huber_loss_backward:
    args:
      delta: one_of(1.0, 2.5, 0.25)
  soft_margin_loss, soft_margin_loss_backward, hinge_embedding_loss:
    args:
      target: signs(self.shape)
  binary_cross_entropy, binary_cross_entropy_backward, binary_cross_entropy_with_logits:
    args:
      self: one_of(probability(S), cast(mask(S)))
      target: one_of(probability(self.shape), cast(mask(self.shape)))
      weight: one_of(like(self), None, rand(self.shape[-1:]))
  binary_cross_entropy_with_logits:
    args:
      self: rand(S)
      pos_weight: one_of(None, positive(self.shape[-1:]))
  kl_div:
    args:
      log_target: one_of(False, True)
      target: like(self) if log_target else one_of(probability(self.shape), with_zeros(probability(self.shape)))
  poisson_nll_loss:
    args:
      log_input: one_of(True, False)
      input: rand(S) if log_input else positive(S)
      target: positive(S, 5)
  margin_ranking_loss:
    args:
      target: signs(input1.shape)
  cosine_embedding_loss:
    args:
      input1: rand(one_of([N, M], [M]))
      target: signs(input1.shape[:-1])
      margin: one_of(0.0, -0.5, 0.25)
  triplet_margin_loss:
    args:
      anchor: rand(one_of([N, M], [M]))
      positive: like(anchor)
      negative: like(anchor)
      margin: one_of(3.0, 1.0)

  # Classification, with M classes
  nll_loss*, cross_entropy_loss, multi_margin_loss*, multilabel_margin_loss*:
    sizes:
      N: {small: 5}
      M: {min: 1}
      H: {small: 2, large: 3, max: 8}
      W: {small: 3, large: 5}
    args:
      _batch: one_of([N], [])
      _extent: []
      self: rand([*_batch, M, *_extent])
      target: indices([*_batch, *_extent], M)
      weight: one_of(positive([M]), None)
      reduction: one_of(1, 0, 2)
      ignore_index: one_of(-100, 1)
      grad_output: loss_gradient([*_batch, *_extent], reduction)
  nll_loss2d*:
    args:
      _batch: [N]
      _extent: [H, W]
  nll_loss_nd, cross_entropy_loss:
    args:
      _extent: one_of([], [W], [H, W], [2, H, W]) if _batch else []
  cross_entropy_loss:
    args:
      target: one_of(indices([*_batch, *_extent], M), probability(self.shape))
      label_smoothing: one_of(0.0, 0.2)
  nll_loss_backward:
    args:
      total_weight: aten.nll_loss_forward(self, target, weight, reduction, ignore_index)[1]
  nll_loss2d_backward:
    args:
      total_weight: aten.nll_loss2d_forward(self, target, weight, reduction, ignore_index)[1]
  multi_margin_loss, multi_margin_loss_backward:
    args:
      p: one_of(1, 2)
      margin: one_of(1, 2.5)
  # A row's labels end at its first -1. The work grows with the square of the classes.
  multilabel_margin_loss*:
    sizes:
      M: {min: 1, max: 67}
    args:
      target: permutations([*_batch, M]) - 1
  multilabel_margin_loss_backward:
    args:
      is_target: aten.multilabel_margin_loss_forward(self, target, reduction)[1]

  # Sequences of STEPS steps over K classes, with at most LABELS labels
  ctc_loss, _ctc_loss*, _cudnn_ctc_loss:
    sizes:
      STEPS: {small: 7, large: 13, min: 1, max: 67}
      LABELS: {small: 3, large: 5, min: 1, max: 8}
      NB: {min: 1, max: 67}
      K: {min: 2}
    args:
      log_probs: log_distribution([STEPS, NB, K])
      blank: one_of(0, K - 1)
      _steps: ([STEPS, max(STEPS - 1, 1)] * NB)[:NB]
      _labels: (one_of([LABELS - 1, LABELS], [LABELS, 0]) * NB)[:NB]
      _total: aten.item(aten.sum(tensor(_labels, int64)))
      _first: 1 if blank == 0 else 0
      targets: randint(one_of([NB, LABELS], [_total]), _first, _first + K - 1)
      input_lengths: _steps
      target_lengths: _labels
      zero_infinity: one_of(False, True)
  ctc_loss.Tensor, _ctc_loss.Tensor, _ctc_loss_backward.Tensor, _cudnn_ctc_loss.Tensor:
    args:
      input_lengths: tensor(_steps, int64)
      target_lengths: tensor(_labels, int64)
  # The table of forward variables is not written past a sequence's steps or labels.
  _ctc_loss:
    compare:
      - result[0]
      - >-
        aten.narrow(aten.narrow(result[1], 1, 0, shortest_length(input_lengths)),
                    2, 0, 2 * shortest_length(target_lengths) + 1)
  _ctc_loss_backward:
    args:
      _forward: aten._ctc_loss(log_probs, targets, _steps, _labels, blank, zero_infinity)
      grad: rand([NB])
      neg_log_likelihood: _forward[0]
      log_alpha: _forward[1]
  _cudnn_ctc_loss.default:
    dtypes: [float32]
    on_cpu: [targets]
    args:
      blank: 0
      _steps: "[STEPS] * NB"
      targets: randint([_total], 1, K, dtype=int32)
      deterministic: True
  _cudnn_ctc_loss.Tensor:
    dtypes: [float32]
    args:
      blank: 0
      targets: randint([_total], 1, K, dtype=int32)
      input_lengths: tensor([STEPS] * NB, int32)
      target_lengths: tensor(_labels, int32)
      deterministic: True
  "*miopen_ctc_loss*":
    skip: needs MIOpen
