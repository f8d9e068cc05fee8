sort, sort.stable: "along(lambda x: sorting.sort(x, descending), self, dim)"
argsort, argsort.stable: "along(lambda x: sorting.sort(x, descending), self, dim)[1]"
msort: along(sorting.sort, self, 0)[0]
topk: "along(lambda x: sorting.top(x, k, largest), self, dim)"
kthvalue: "reduce(lambda x: sorting.ranked(x, k - 1), self, dim, keepdim)"
median: sorting.median(self.ravel(), False)[0]
nanmedian: sorting.median(self.ravel(), True)[0]
median.dim: "reduce(lambda x: sorting.median(x, False), self, dim, keepdim)"
nanmedian.dim: "reduce(lambda x: sorting.median(x, True), self, dim, keepdim)"
mode: reduce(sorting.mode, self, dim, keepdim)
quantile, quantile.scalar: "reduce(lambda x: sorting.quantile(x, q, interpolation, False), self, dim, keepdim)"
nanquantile, nanquantile.scalar: "reduce(lambda x: sorting.quantile(x, q, interpolation, True), self, dim, keepdim)"

# They sort whatever `sorted` says, as documented.
_unique: sorting.unique(self, None, True, return_inverse)[:2]
_unique2, unique_dim: sorting.unique(self, dim, True, return_inverse, return_counts)
unique_consecutive, unique_dim_consecutive: sorting.unique(self, dim, False, return_inverse, return_counts)
isin.Tensor_Tensor: np.isin(elements, test_elements, invert=invert)
isin.Tensor_Scalar: np.isin(elements, test_element, invert=invert)
isin.Scalar_Tensor: np.isin(element, test_elements, invert=invert)
searchsorted.Tensor, searchsorted.Scalar: sorting.search(sorted_sequence, self, right or side == 'right', sorter)
bucketize.Tensor, bucketize.Scalar: sorting.search(boundaries, self, right)

histc: histograms.histc(self, bins, min, max, epsilon)
histogram.bin_ct: histograms.even(self[..., None], bins, range, weight, density, epsilon)
histogram.bins_tensor: histograms.counts(self, [bins], weight, density, 0), bins
histogramdd, histogramdd.int_bins: histograms.even(self, bins, range, weight, density, epsilon)
histogramdd.TensorList_bins: histograms.counts(self, bins, weight, density, 0), *bins
bincount: np.bincount(self, real(weights), minlength)
