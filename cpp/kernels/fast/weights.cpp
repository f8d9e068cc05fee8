#include "kernels/fast/weights.h"

#include <c10/core/CPUAllocator.h>
#include <torch/csrc/jit/ir/constants.h>

#include <bit>
#include <cstring>
#include <mutex>

namespace sr_kernels::fast {
namespace {

constexpr int64_t kLargestWeight = 1 << 20;  // elements, since its panels double its memory
constexpr int64_t kMostTerms = 2048;         // which one float32 sum can take
constexpr int64_t kLargestFirstMatrix = 1 << 17;
constexpr int64_t kMostWorkOfOneThread = 1 << 22;
// Packing takes as long as multiplying a few rows, and BLAS needs about this many elements' time.
constexpr int64_t kRowsToPayForPacking = 8, kElementsPackedInNoTime = 4096;

Source source_of(Impl* matrix, bool transposed) {
  return {elements(matrix), matrix->strides()[transposed], matrix->strides()[!transposed]};
}

bool needs_no_packing(int64_t columns, Source matrix) {
  return matrix.column == 1 && columns % kPanel == 0;
}

Panels repack(int64_t terms, int64_t columns, Source matrix, float* room) {
  // What follows the last column is multiplied too, and a subnormal number there would be slow.
  if (columns % kPanel) std::fill_n(room + columns / kPanel * kPanel * terms, kPanel * terms, 0.f);
  if (matrix.row == 1 && matrix.column != 1) {
    loops().pack_transposed(terms, columns, {matrix.data, matrix.column}, room);
    return {room, kPanel, terms * kPanel};
  }
  float* to = room;
  for (int64_t left = 0; left < columns; left += kPanel) {
    const int64_t count = std::min(kPanel, columns - left);
    for (int64_t term = 0; term < terms; ++term, to += kPanel) {
      const float* from = matrix.data + term * matrix.row + left * matrix.column;
      for (int64_t at = 0; at < count; ++at) to[at] = from[at * matrix.column];
    }
  }
  return {room, kPanel, terms * kPanel};
}

}  // namespace

struct Fingerprint {
  explicit Fingerprint(Impl* matrix)
      : data(elements(matrix)), rows(matrix->sizes()[0]), columns(matrix->sizes()[1]) {
    if (matrix->version_counter().enabled()) version = matrix->version_counter().current_version();
    const int64_t row = matrix->strides()[0], column = matrix->strides()[1];
    samples = {std::bit_cast<uint32_t>(data[0]),
               std::bit_cast<uint32_t>(data[rows / 2 * row + columns / 3 * column]),
               std::bit_cast<uint32_t>(data[(rows - 1) * row + (columns - 1) * column])};
  }
  bool operator==(const Fingerprint&) const = default;

  const float* data;
  int64_t rows, columns;
  uint32_t version = 0;
  std::array<uint32_t, 3> samples;
};

struct PackedConstant {
  struct Form {
    std::once_flag once;
    std::atomic<bool> is_ready = false;
    c10::DataPtr memory;
    Panels panels;
    optional<Fingerprint> fingerprint;
  };

  Tensor matrix;
  Form forms[2] = {};  // as it is, and transposed
};

bool suits_loops(int64_t rows, int64_t columns, int64_t terms, int64_t count) {
  return terms <= kMostTerms && columns <= kLargestWeight / terms &&
         rows <= kLargestFirstMatrix / terms && rows * columns <= kLargestWeight &&
         (rows * columns * terms <= kMostWorkOfOneThread / count || at::get_num_threads() == 1);
}

Panels pack(int64_t terms, int64_t columns, Source matrix, float* room) {
  return needs_no_packing(columns, matrix) ? Panels{matrix.data, matrix.row, kPanel}
                                           : repack(terms, columns, matrix, room);
}

Constants::Constants(const Node& node) {
  for (const torch::jit::Value* input : node.inputs()) {
    const Node& maker = *input->node();
    for (const auto* item : maker.kind() == c10::prim::ListConstruct ? maker.inputs() : input) {
      if (const auto value = torch::jit::toIValue(item)) add(*value);
    }
  }
}

void Constants::add(const IValue& value) {
  if (value.isList()) std::ranges::for_each(value.toListRef(), [&](auto& item) { add(item); });
  Impl* matrix = dense_of(value);
  if (!matrix || matrix->dim() != 2) return;
  static std::mutex mutex;
  static auto& known = *new std::unordered_map<Impl*, std::weak_ptr<PackedConstant>>;
  const std::lock_guard lock(mutex);
  auto constant = known[matrix].lock();
  if (!constant) {
    constant.reset(new PackedConstant{value.toTensor()});
    known[matrix] = constant;
    if (std::has_single_bit(known.size()))
      std::erase_if(known, [](auto& entry) { return entry.second.expired(); });
  }
  all_.push_back(std::move(constant));
}

optional<Panels> Constants::packed(Impl* matrix, bool transposed) const {
  const auto found = std::ranges::find_if(
      all_, [&](auto& its) { return its->matrix.unsafeGetTensorImpl() == matrix; });
  if (found == all_.end()) return std::nullopt;
  PackedConstant::Form& form = (*found)->forms[transposed];
  if (!form.is_ready.load(std::memory_order_acquire)) [[unlikely]] {
    std::call_once(form.once, [&] {
      const int64_t terms = matrix->sizes()[transposed], columns = matrix->sizes()[!transposed];
      form.memory =
          c10::GetCPUAllocator()->allocate(terms * in_whole_panels(columns) * sizeof(float));
      form.panels = repack(terms, columns, source_of(matrix, transposed),
                           static_cast<float*>(form.memory.get()));
      form.fingerprint.emplace(matrix);
      form.is_ready.store(true, std::memory_order_release);
    });
  }
  return Fingerprint(matrix) == *form.fingerprint ? optional(form.panels) : std::nullopt;
}

Weight::Weight(const Constants& constants, const IValue& value, bool transposed, int64_t rows) {
  Impl* matrix = dense_of(value);
  if (!matrix || matrix->dim() != 2) return;
  terms = matrix->sizes()[transposed], columns = matrix->sizes()[!transposed];
  if (!suits_loops(rows, columns, terms) || (panels_ = constants.packed(matrix, transposed)))
    return;
  const Source source = source_of(matrix, transposed);
  if (terms * columns > kMostElements ||
      (rows < kRowsToPayForPacking && terms * columns > kElementsPackedInNoTime &&
       !needs_no_packing(columns, source)))
    return;
  panels_ = pack(terms, columns, source, room_.emplace(terms * in_whole_panels(columns)).data());
}

}  // namespace sr_kernels::fast
