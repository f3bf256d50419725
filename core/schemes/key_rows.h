// Moves keys and other rows between a task's columns and a stage's own memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/primitives/team.h"
#include "core/schemes/task.h"

namespace latcrypt {

// Copies `size` bytes to a place of `room` bytes, and fills the rest with zeros.
template <class Team>
LC_HD void place(Team team, std::uint8_t* to, int room, const std::uint8_t* from, int size) {
  copy_bytes(team, to, from, size);
  zero_bytes(team, to + size, room - size);
  team.sync();
}

// Places row i. False, with only zeros, if the row does not have `size` bytes.
template <class Team>
LC_HD bool import_row(Team team, std::uint8_t* to, int room, Column from, std::uint32_t i,
                      int size) {
  const bool fits = from.size(i) == static_cast<std::size_t>(size);
  place(team, to, room, from.row(i), fits ? size : 0);
  return fits;
}

// Marks the key as bad if any lane has a fault, which is any bit.
template <class Team, class Key>
LC_HD void refuse_key(Team team, Key& key, std::int32_t faults) {
  // Public: whether a key is well formed.
  if (ct::declassify(any_mask(team, faults)) != 0 && team.lane() == 0) {
    key.valid = false;
  }
}

// If that output is wanted.
template <class Team>
LC_HD void export_row(Team team, Output to, std::uint32_t i, const std::uint8_t* from) {
  if (to.data != nullptr) {
    copy_bytes(team, to.row(i), from, static_cast<int>(to.stride));
  }
}

// Where a task wants the keys that it makes or expands.
struct KeyOutputs {
  Output public_keys;
  Output secret_keys;
  Output expanded_keys;

  explicit KeyOutputs(const Task& task)
      : public_keys(task.public_keys_out),
        secret_keys(task.secret_keys_out),
        expanded_keys(task.expanded_keys_out) {}

  // For a scheme whose secret key has one form.
  template <class Team>
  LC_HD void write(Team team, std::uint32_t i, const std::uint8_t* public_key,
                   const std::uint8_t* secret_key) const {
    team.sync();
    export_row(team, public_keys, i, public_key);
    export_row(team, secret_keys, i, secret_key);
    export_row(team, expanded_keys, i, secret_key);
  }
};

// The public key within a prepared key of either kind.
template <class Key>
LC_HD auto& public_half(Key& key) {
  if constexpr (requires { key.public_key; }) {
    return key.public_key;
  } else {
    return key;
  }
}

}  // namespace latcrypt
