// The library's own way into the private parts of its public classes.
#pragma once

#include "core/schemes/task.h"
#include "latcrypt/classical.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt::detail {

struct Access {
  static const KeyData& data(const PublicKey& key) { return *key.data_; }
  static const KeyData& data(const SecretKey& key) { return *key.data_; }
  static const KeyData& data(const ClassicalKey& key) { return *key.data_; }
  static Dispatcher& dispatcher(Engine& engine) { return *engine.dispatcher_; }
  static auto& owned_dispatcher(Engine& engine) { return engine.dispatcher_; }

  static Column column(const Rows& rows) {
    const std::size_t start = rows.offsets_ != nullptr ? rows.offsets_[0] : 0;
    return {rows.data_ + start, rows.offsets_, rows.width_, rows.width_};
  }
};

}  // namespace latcrypt::detail
