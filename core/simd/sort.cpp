// The network of primitives/sort.h, on rows that are vectors. A pass holds up to eight rows in
// registers and makes every step that stays among them, since storing a row costs more than
// comparing it.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simd/sort.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/sort-inl.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {
namespace {

constexpr hn::ScalableTag<std::int32_t> ints;
constexpr int lanes = HWY_MAX_BYTES / 4;
using Row = hn::Vec<decltype(ints)>;

template <int Count>
struct HeldRows {
  Row* rows;

  HWY_INLINE void order(int a, int b) const {
    const Row low = hn::Min(rows[a], rows[b]);
    rows[b] = hn::Max(rows[a], rows[b]);
    rows[a] = low;
  }

  // The first step of merging runs of Size / 2 rows.
  template <int Size>
  HWY_INLINE void mirror() const {
    LC_UNROLL
    for (int k = 0; k < Count; ++k) {
      if (k % Size < Size / 2) {
        order(k, k ^ (Size - 1));
      }
    }
  }

  // The steps from this stride down.
  template <int Stride>
  HWY_INLINE void descend() const {
    if constexpr (Stride > 0) {
      LC_UNROLL
      for (int k = 0; k < Count; ++k) {
        if ((k & Stride) == 0) {
          order(k, k + Stride);
        }
      }
      descend<Stride / 2>();
    }
  }
};

// Lane t of `a` meets lane t ^ Mask of `b`, and the lower lane gets the smaller value.
template <int Mask>
HWY_INLINE void order_across(Row& a, Row& b) {
  const Row own = hn::Iota(ints, 0);
  const Row other = own ^ hn::Set(ints, Mask);
  const auto exchange = [&](Row row) HWY_ATTR {
    if constexpr (Mask == 1) {
      return hn::Shuffle2301(row);
    } else if constexpr (Mask == 2) {
      return hn::Shuffle1032(row);
    } else if constexpr (Mask == 3) {
      return hn::Shuffle0123(row);
    } else {
      return hn::TableLookupLanes(row, hn::IndicesFromVec(ints, other));
    }
  };
  const Row facing = exchange(b);
  const Row low = hn::Min(a, facing);
  const Row high = hn::Max(a, facing);
  b = exchange(hn::IfThenElse(own < other, high, low));
  a = hn::IfThenElse(own < other, low, high);
}

template <int Stride>
HWY_INLINE void descend_lanes(Row& row) {
  if constexpr (Stride > 0) {
    Row copy = row;
    order_across<Stride>(row, copy);
    descend_lanes<Stride / 2>(row);
  }
}

// In each block of `size` rows, for each i below size / Count, calls steps(held) with row
// place(i, k) as number k.
template <int Count, class Place, class Steps>
HWY_INLINE void pass(std::int32_t* values, int rows, int size, Place place, Steps steps) {
  for (int block = 0; block < rows; block += size) {
    for (int i = 0; i < size / Count; ++i) {
      Row held[Count];
      LC_UNROLL
      for (int k = 0; k < Count; ++k) {
        held[k] = hn::Load(ints, values + (block + place(i, k)) * lanes);
        pin(held[k]);
      }
      steps(HeldRows<Count>{held});
      LC_UNROLL
      for (int k = 0; k < Count; ++k) {
        hn::Store(held[k], ints, values + (block + place(i, k)) * lanes);
      }
    }
  }
}

// The steps with strides from size / 2 rows down.
template <int Count = 8>
void finish_merge(std::int32_t* values, int rows, int size) {
  for (; size >= Count; size /= Count) {
    pass<Count>(
        values, rows, size, [size](int i, int k) { return i + k * (size / Count); },
        [](HeldRows<Count> held) HWY_ATTR { held.template descend<Count / 2>(); });
  }
  if constexpr (Count > 2) {
    finish_merge<Count / 2>(values, rows, size);
  }
}

// Merges pairs of runs that are Columns / 2 whole columns each.
template <int Columns>
void merge_columns(std::int32_t* values, int rows) {
  const auto place = [rows](int i, int k) {
    return k < 4 ? i + k * (rows / 4) : rows - 1 - i - (7 - k) * (rows / 4);
  };
  pass<8>(values, rows, rows, place, [](HeldRows<8> held) HWY_ATTR {
    LC_UNROLL
    for (int k = 0; k < 4; ++k) {
      order_across<Columns - 1>(held.rows[k], held.rows[7 - k]);
      descend_lanes<Columns / 4>(held.rows[k]);
      descend_lanes<Columns / 4>(held.rows[7 - k]);
    }
    held.descend<2>();
  });
  finish_merge(values, rows, rows / 4);
  if constexpr (Columns < lanes) {
    merge_columns<2 * Columns>(values, rows);
  }
}

// Four rows at a time, by transposing each 128-bit block.
void read_columns(std::int32_t* out, const std::int32_t* values, int rows) {
  for (int row = 0; row < rows; row += 4) {
    Row four[4];
    LC_UNROLL
    for (int k = 0; k < 4; ++k) {
      four[k] = hn::Load(ints, values + (row + k) * lanes);
    }
    const Row pairs[4] = {
        hn::InterleaveLower(ints, four[0], four[2]), hn::InterleaveLower(ints, four[1], four[3]),
        hn::InterleaveUpper(ints, four[0], four[2]), hn::InterleaveUpper(ints, four[1], four[3])};
    LC_UNROLL
    for (int k = 0; k < 4; ++k) {
      const Row* from = pairs + k / 2 * 2;
      store_blocks(ints,
                   k % 2 == 0 ? hn::InterleaveLower(ints, from[0], from[1])
                              : hn::InterleaveUpper(ints, from[0], from[1]),
                   out + k * rows + row, 4 * rows);
    }
  }
}

}  // namespace

void sort_into(std::int32_t* out, std::int32_t* values, int count) {
  const int rows = count / lanes;
  pass<8>(
      values, rows, 8, [](int /*i*/, int k) { return k; },
      [](HeldRows<8> held) HWY_ATTR {
        held.mirror<2>();
        held.mirror<4>();
        held.descend<1>();
        held.mirror<8>();
        held.descend<2>();
      });
  for (int size = 16; size <= rows; size *= 2) {
    const int stride = size / 8;
    pass<8>(
        values, rows, size,
        [stride](int i, int k) { return k * stride + (k < 4 ? i : stride - 1 - i); },
        [](HeldRows<8> held) HWY_ATTR {
          held.mirror<8>();
          held.descend<2>();
        });
    finish_merge(values, rows, stride);
  }
  merge_columns<2>(values, rows);
  read_columns(out, values, rows);
}

}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
