known_failures:
  - op: [median.dim, nanmedian.dim]
    check: layout
    layout: expanded
    symptom: values
    reason: reads a dimension of stride 0 as if its stride were 1
