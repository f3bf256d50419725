// What was made of the last few hundred short byte strings, such as a dump's issuers or algorithms.
#pragma once

#include <string>
#include <unordered_map>

#include "formats/bytes.h"

namespace latcrypt::formats {

// One thread at a time. It is small, so keys that collide cost little.
template <class Value>
class Memo {
 public:
  // make(key), which is good until the next call.
  template <class Make>
  const Value& get(ByteView key, const Make& make) {
    if (const auto found = values_.find(text_of(key)); found != values_.end()) {
      return found->second;
    }
    if (values_.size() == most_keys || bytes_ > most_bytes) {
      values_.clear();
      bytes_ = 0;
    }
    bytes_ += key.size();
    return values_.emplace(text_of(key), make(key)).first->second;
  }

 private:
  static constexpr std::size_t most_keys = 256;
  static constexpr std::size_t most_bytes = 32 << 10;

  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::unordered_map<std::string, Value, Hash, std::equal_to<>> values_;
  std::size_t bytes_ = 0;
};

}  // namespace latcrypt::formats
