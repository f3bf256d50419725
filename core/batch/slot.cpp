#include "core/batch/slot.h"

#include <bit>
#include <cstring>
#include <type_traits>

#include "core/batch/host.h"
#include "latcrypt/secret.h"

namespace latcrypt::detail {
namespace {

// A warp reads unaligned input in whole words, which may reach past its end.
constexpr std::size_t overhang = 8;

}  // namespace

// Calls input(pointer, bytes) and then output(pointer, bytes, secret) on the pointers of task_. A
// table of pointers comes after what it points to.
template <class In, class Out>
void Slot::each_transfer(In input, Out output) {
  const auto column_input = [&](Column& column, std::size_t rows) {
    if (column.offsets != nullptr) {
      input(column.data, column.offsets[rows] - column.offsets[0]);
      input(column.offsets, (rows + 1) * sizeof(std::uint64_t));
    } else {
      input(column.data, (rows - 1) * column.stride + column.width);
    }
  };
  if (task_.prepared_keys != nullptr) {
    for (const std::uint8_t*& key : prepared_keys_) {
      input(key, has_secret_keys(task_.op) ? scheme_->prepared_secret_size
                                           : scheme_->prepared_public_size);
    }
    input(task_.prepared_keys, prepared_keys_.size() * sizeof(const std::uint8_t*));
  } else if (task_.key_count != 0) {
    column_input(task_.encoded_keys, task_.key_count);
  }
  input(task_.key_index, task_.count * sizeof(std::uint32_t));
  task_.each_column([&](Column& column) { column_input(column, task_.count); });

  task_.each_output([&](Output& column) {
    output(column.data, task_.count * column.stride,
           &column != &task_.public_keys_out && &column != &task_.signatures_out &&
               &column != &task_.ciphertexts_out);
  });
  output(task_.results, task_.count * sizeof(Result), false);
}

void Slot::reserve() {
  std::size_t staging = 0;
  memory_used_ = Arena::room(scratch_size(*scheme_, task_, gpu_.width()));
  const auto count = [&](const void* data, std::size_t bytes, bool /*secret*/ = false) {
    if (data != nullptr) {
      memory_used_ += Arena::room(bytes + overhang);
      staging += gpu_.is_pinned(data, bytes) ? 0 : Arena::room(bytes);
    }
  };
  each_transfer(count, count);
  // Growing in steps of an eighth or more keeps replacements rare.
  const auto grow = [&](Buffer& buffer, std::size_t bytes, auto allocate) {
    if (buffer.size < bytes) {
      buffer = {};
      bytes += bytes / 8;
      buffer.data = (gpu_.*allocate)(bytes);
      buffer.size = bytes;
    }
  };
  grow(staging_, staging, &Gpu::allocate_pinned);
  grow(memory_, memory_used_, &Gpu::allocate);
}

void Slot::load(const Scheme& scheme, const Task& task) {
  scheme_ = &scheme;
  task_ = task;
  if (task.prepared_keys != nullptr) {
    prepared_keys_.assign(task.prepared_keys, task.prepared_keys + task.key_count);
    task_.prepared_keys = prepared_keys_.data();
  }
  reserve();
  downloads_.clear();
  staged_inputs_ = {};
  Arena staging(staging_.span());
  Arena memory(memory_.span().first(memory_used_));
  const auto stage = [&](const void* data, std::size_t bytes) -> void* {
    return gpu_.is_pinned(data, bytes) ? nullptr : staging.take<std::uint8_t>(bytes);
  };
  each_transfer(
      [&]<class T>(const T*& pointer, std::size_t bytes) {
        if (pointer == nullptr) {
          return;
        }
        void* device = memory.take<std::uint8_t>(bytes + overhang);
        if (bytes != 0) {
          void* staged = stage(pointer, bytes);
          stream_->upload(device, staged != nullptr ? std::memcpy(staged, pointer, bytes) : pointer,
                          bytes);
          staged_inputs_ = staging.used();
        }
        pointer = static_cast<const T*>(device);
      },
      [&]<class T>(T*& pointer, std::size_t bytes, bool secret) {
        if (pointer != nullptr) {
          void* device = memory.take<std::uint8_t>(bytes + overhang);
          downloads_.push_back({pointer, stage(pointer, bytes), device, bytes, secret});
          pointer = static_cast<T*>(device);
        }
      });
  scratch_ = memory_.span().first(memory_used_).subspan(memory.used().size());
}

void Slot::compute() {
  static_assert(Status::failed == Status{0});
  stream_->zero(task_.results, task_.count * sizeof(Result));
  Arena arena(scratch_);
  stream_->run(*scheme_, arena, task_);
  task_.first += task_.count;
}

void Slot::unload() {
  for (const Download& item : downloads_) {
    stream_->download(item.staged != nullptr ? item.staged : item.host, item.device, item.bytes);
  }
  if (task_.has_secrets()) {
    stream_->zero(memory_.data.get(), memory_used_);
  }
  stream_->wait();
  for (const Download& item : downloads_) {
    if (item.staged != nullptr) {
      std::memcpy(item.host, item.staged, item.bytes);
      wipe(item.staged, item.secret ? item.bytes : 0);
    }
  }
  if (task_.has_secrets()) {
    wipe(staged_inputs_.data(), staged_inputs_.size());
  }
}

// Nothing queued may touch the caller's memory after this.
void Slot::abandon() noexcept {
  const auto try_to = [](auto step) {
    try {
      step();
    } catch (const DeviceError&) {
      return;  // the first failure is the one reported
    }
  };
  try_to([&] { stream_->zero(memory_.data.get(), memory_.size); });
  try_to([&] { stream_->wait(); });
  wipe(staging_.data.get(), staging_.size);
}

void Slot::run(const Scheme& scheme, const Task& task) {
  if (scheme.hybrid != nullptr) {
    scheme.hybrid(scheme.set, task, [&](const Scheme& half, const Task& part) { run(half, part); });
    return;
  }
  try {
    load(scheme, task);
    compute();
    unload();
  } catch (...) {
    abandon();
    throw;
  }
}

}  // namespace latcrypt::detail
