// Views, made without the dispatcher's as_strided.
#include <ATen/TensorUtils.h>

#include "kernels/fast/common.h"

namespace sr_kernels::fast {
namespace {

struct Geometry {
  explicit Geometry(Impl* tensor)
      : sizes(tensor->sizes()), strides(tensor->strides()), offset(tensor->storage_offset()) {}

  int64_t rank() const { return sizes.size(); }
  void drop(int64_t dim) { sizes.erase(sizes.begin() + dim), strides.erase(strides.begin() + dim); }
  bool narrow(int64_t dim, int64_t start, int64_t length) {
    if (start < 0 || length <= 0 || length > sizes[dim] - start) return false;
    offset += start * strides[dim];
    sizes[dim] = length;
    return true;
  }

  Ints sizes, strides;
  int64_t offset;
};

Tensor view_with(Impl* self, const Geometry& geometry) {
  return fast::view_of(self, geometry.sizes, geometry.strides, geometry.offset);
}

Impl* viewable(const IValue& value) {
  Impl* self = dense(value);
  return self && self->dim() > 0 ? self : nullptr;
}

// `change` says whether it could make the view.
template <typename Change>
FastPath viewing(Change change) {
  return [=](ProcessedNode& node) {
    Impl* self = viewable(node.Input(0));
    if (!self) return false;
    Geometry geometry(self);
    if (!change(node, geometry)) return false;
    node.Output(0) = view_with(self, geometry);
    return true;
  };
}

// Fills in a size of -1, and says whether the sizes then hold so many elements.
bool infer(Ints& sizes, int64_t elements) {
  int64_t known = 1, *unknown = nullptr;
  for (int64_t& size : sizes) {
    if (size == -1 && !unknown) {
      unknown = &size;
    } else if (size <= 0 || __builtin_mul_overflow(known, size, &known)) {
      return false;
    }
  }
  if (unknown) *unknown = elements / known;
  return unknown ? elements % known == 0 : known == elements;
}

// `sizes_for` gives the new sizes, or none to leave the call to the kernel.
template <typename SizesFor>
FastPath reshaping(bool may_copy, SizesFor sizes_for) {
  return [=](ProcessedNode& node) {
    Impl* self = viewable(node.Input(0));
    if (!self) return false;
    Geometry geometry(self);
    geometry.sizes = sizes_for(node, self->sizes());
    if (geometry.sizes.empty() || !infer(geometry.sizes, self->numel())) return false;
    auto strides = at::detail::computeStride(self->sizes(), self->strides(), geometry.sizes);
    if (!strides) return may_copy && copy_contiguous(node, self, geometry.sizes);
    geometry.strides = std::move(*strides);
    node.Output(0) = view_with(self, geometry);
    return true;
  };
}

Ints given_sizes(ProcessedNode& node, IntArrayRef) {
  Impl* other = dense(node.Input(1));
  return other ? Ints(other->sizes()) : node.Input(1).isList() ? ints_of(node.Input(1)) : Ints();
}

// `length_for` gives the length of a piece, from the second argument and the whole length.
template <typename LengthFor>
FastPath splitting(LengthFor length_for) {
  return [=](ProcessedNode& node) {
    Impl* self = viewable(node.Input(0));
    int64_t dim = node.Input(2).toInt();
    if (!self || !wrap(dim, self->dim()) || node.Input(1).toInt() <= 0) return false;
    const int64_t whole = self->sizes()[dim],
                  length = std::min(length_for(node.Input(1).toInt(), whole), whole);
    c10::List<Tensor> pieces;
    pieces.reserve((whole - 1) / length + 1);
    Geometry piece(self);
    for (int64_t start = 0; start < whole;
         start += length, piece.offset += length * piece.strides[dim]) {
      piece.sizes[dim] = std::min(length, whole - start);
      pieces.push_back(view_with(self, piece));
    }
    node.Output(0) = std::move(pieces);
    return true;
  };
}

}  // namespace

FastPath select(const Node&, const FastKernel&) {
  return viewing([](ProcessedNode& node, Geometry& view) {
    int64_t dim = node.Input(1).toInt(), index = node.Input(2).toInt();
    if (!wrap(dim, view.rank()) || !wrap(index, view.sizes[dim])) return false;
    view.narrow(dim, index, 1), view.drop(dim);
    return true;
  });
}

FastPath slice(const Node&, const FastKernel&) {
  return viewing([](ProcessedNode& node, Geometry& view) {
    int64_t dim = node.Input(1).toInt();
    if (!wrap(dim, view.rank()) || node.Input(4).toInt() != 1) return false;
    const int64_t size = view.sizes[dim];
    const auto bound = [&](const IValue& given, int64_t otherwise) {
      const int64_t at = given.isNone() ? otherwise : given.toInt();
      return std::clamp<int64_t>(at < 0 ? at + size : at, 0, size);
    };
    const int64_t start = bound(node.Input(2), 0);
    return view.narrow(dim, start, bound(node.Input(3), size) - start);
  });
}

FastPath narrow(const Node&, const FastKernel&) {
  return viewing([](ProcessedNode& node, Geometry& view) {
    int64_t dim = node.Input(1).toInt();
    return wrap(dim, view.rank()) && view.narrow(dim, node.Input(2).toInt(), node.Input(3).toInt());
  });
}

FastPath transpose(const Node&, const FastKernel&) {
  return viewing([](ProcessedNode& node, Geometry& view) {
    const bool is_given = node.num_inputs() == 3;
    int64_t first = is_given ? node.Input(1).toInt() : 0,
            second = is_given ? node.Input(2).toInt() : 1;
    if (!wrap(first, view.rank()) || !wrap(second, view.rank()) || (!is_given && view.rank() != 2))
      return false;
    std::swap(view.sizes[first], view.sizes[second]);
    std::swap(view.strides[first], view.strides[second]);
    return true;
  });
}

FastPath permute(const Node&, const FastKernel&) {
  return viewing([](ProcessedNode& node, Geometry& view) {
    Impl* self = node.Input(0).unsafeToTensorImpl();
    const auto dims = node.Input(1).toListRef();
    if (std::ssize(dims) != view.rank() || view.rank() > 64) return false;
    uint64_t seen = 0;
    for (size_t at = 0; at < dims.size(); ++at) {
      int64_t dim = dims[at].toInt();
      if (!wrap(dim, view.rank()) || seen >> dim & 1) return false;
      seen |= uint64_t{1} << dim;
      view.sizes[at] = self->sizes()[dim], view.strides[at] = self->strides()[dim];
    }
    return true;
  });
}

FastPath unsqueeze(const Node&, const FastKernel&) {
  return viewing([](ProcessedNode& node, Geometry& view) {
    int64_t dim = node.Input(1).toInt();
    if (!wrap(dim, view.rank() + 1)) return false;
    view.strides.insert(view.strides.begin() + dim,
                        dim == view.rank() ? 1 : view.sizes[dim] * view.strides[dim]);
    view.sizes.insert(view.sizes.begin() + dim, 1);
    return true;
  });
}

FastPath squeeze(const Node&, const FastKernel&) {
  return viewing([](ProcessedNode& node, Geometry& view) {
    int64_t dim = node.Input(1).toInt();
    if (!wrap(dim, view.rank())) return false;
    if (view.sizes[dim] == 1) view.drop(dim);
    return true;
  });
}

FastPath view(const Node&, const FastKernel&) { return reshaping(false, given_sizes); }

FastPath reshape(const Node&, const FastKernel&) { return reshaping(true, given_sizes); }

FastPath flatten(const Node&, const FastKernel&) {
  return reshaping(true, [](ProcessedNode& node, IntArrayRef old) {
    int64_t first = node.Input(1).toInt(), last = node.Input(2).toInt();
    if (!wrap(first, old.size()) || !wrap(last, old.size()) || first >= last) return Ints();
    Ints sizes(old);
    sizes[last] = -1;
    sizes.erase(sizes.begin() + first, sizes.begin() + last);
    return sizes;
  });
}

FastPath unflatten(const Node&, const FastKernel&) {
  return reshaping(false, [](ProcessedNode& node, IntArrayRef old) {
    int64_t dim = node.Input(1).toInt();
    const Ints parts = ints_of(node.Input(2));
    if (!wrap(dim, old.size()) || parts.empty()) return Ints();
    Ints sizes(old);
    sizes.insert(sizes.erase(sizes.begin() + dim), parts.begin(), parts.end());
    return sizes;
  });
}

FastPath contiguous(const Node&, const FastKernel&) {
  return [](ProcessedNode& node) {
    Impl* self = dense(node.Input(0));
    if (!self || node.Input(1).toMemoryFormat() != MemoryFormat::Contiguous) return false;
    if (!self->is_contiguous()) return copy_contiguous(node, self, self->sizes());
    node.Output(0) = node.Input(0);
    return true;
  };
}

FastPath split(const Node&, const FastKernel&) {
  return splitting([](int64_t length, int64_t) { return length; });
}

FastPath chunk(const Node&, const FastKernel&) {
  return splitting([](int64_t chunks, int64_t whole) { return (whole - 1) / chunks + 1; });
}

}  // namespace sr_kernels::fast
