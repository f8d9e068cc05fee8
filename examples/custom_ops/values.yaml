ops:
  myops::scale:
    reference: mul.Scalar
    dtypes: [float32, float64]

  myops::add_rows:
    sizes:
      K: {max: 2048}
    args:
      table: rand([N, M])
      index: indices([K], N)
      rows: rand([K, M])
    dtypes: [float32, float64, int64]
    exempt:
      mixed: table and rows have one dtype
    reference: |
      def add_rows(table: Tensor, index: Tensor, rows: Tensor):
          return table.index_add(0, index, rows)
