// Derives GLP keys from their seeds, and expands public ones. Each key has a slot to work in.
#pragma once

#include <cstdint>

#include "core/schemes/glp/work.h"

namespace latcrypt::glp {

struct KeyWork : Work {
  Column encoded;
  Output keys;

  [[nodiscard]] LC_HD Key& key(std::uint32_t i) const {
    return *reinterpret_cast<Key*>(keys.row(i));
  }

  // Where a key's encoding is left for hashing.
  [[nodiscard]] LC_HD std::uint8_t* packed(std::uint32_t i) const {
    return reinterpret_cast<std::uint8_t*>(slot(i).spare(params.n));
  }

  LC_HD void set_t(Key& to, int i, std::int32_t t) const {
    to.t()[params.n + i] = t;
    to.t()[i] = to.t()[2 * params.n + i] = params.lift(-t);
  }
};

struct ImportSeed : KeyWork {
  LC_HD void operator()(std::uint32_t i) const {
    key(i).valid = import_row(Solo{}, key(i).seed, seed_size, encoded, i, seed_size);
  }
};

// s1 and then s2, where the encoding will be.
struct DrawSecrets : KeyWork {
  streams::Label label;

  [[nodiscard]] LC_HD streams::Input input(std::uint32_t i) const {
    return {&label, key(i).seed, seed_size};
  }
  [[nodiscard]] LC_HD streams::Feeding<1, streams::Trits> output(std::uint32_t i) const {
    return {{reinterpret_cast<std::int8_t*>(packed(i)), 2 * params.n}};
  }
};

// t = a s1 + s2.
struct DerivePublic : KeyWork {
  KeyOutputs outputs;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t index) const {
    const Params p = params;
    const int n = p.n;
    Slot& own = slot(index);
    Key& to = key(index);
    const auto* trits = reinterpret_cast<const std::int8_t*>(packed(index));
    each_coefficient(team, n, [&](int i) {
      own.y1(n)[i] = std::int32_t{trits[i]};
      own.y2(n)[i] = std::int32_t{trits[n + i]};
      const std::int32_t both = trits[i] + 256 * trits[n + i];
      to.s(n)[n + i] = static_cast<std::int16_t>(both);
      to.s(n)[i] = to.s(n)[2 * n + i] = static_cast<std::int16_t>(-both);
    });
    multiply_dense(team, own);
    each_coefficient(team, n, [&](int i) { set_t(to, i, p.wrap(own.v(n)[i] + own.y2(n)[i])); });
    pack_values(team, packed(index), n, p.t_bits, [&](int i) { return to.t()[n + i]; });
    outputs.write(team, index, packed(index), to.seed);
  }
};

struct ImportPublic : KeyWork {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t index) const {
    const Params p = params;
    const int size = p.public_key_size();
    const bool fits = import_row(team, packed(index), size, encoded, index, size);
    std::int32_t faults = 0;
    each_coefficient(team, p.n, [&](int i) {
      const std::int32_t t = streams::field(packed(index), i, p.t_bits);
      const std::int32_t reduced = ct::less(t, p.p);
      faults |= ~reduced;
      set_t(key(index), i, t & reduced);
    });
    const bool valid = !team.any(faults) && fits;
    if (team.lane() == 0) {
      key(index).valid = valid;
    }
  }
};

// Keys differ in size from set to set, so stages find them through a table.
struct ListKeys : KeyWork {
  const std::uint8_t** table;
  Result* results;  // null if the task goes on to use the keys

  LC_HD void operator()(std::uint32_t i) const {
    table[i] = keys.row(i);
    if (results != nullptr) {
      results[i].status = key(i).valid ? Status::ok : Status::bad_key;
    }
  }
};

// Returns the table of the task's keys.
template <class Exec>
const std::uint8_t* const* expand_keys(Exec& x, const Set& set, const Task& task,
                                       const Work& shared) {
  const std::uint32_t count = task.key_count;
  const std::size_t size = Key::size(set.params.n, has_secret_keys(task.op));
  const KeyWork work{shared, task.encoded_keys,
                     task.prepared_keys_out.data != nullptr
                         ? task.prepared_keys_out
                         : Output{x.template scratch<std::uint8_t>(count * size), size}};
  if (has_secret_keys(task.op)) {
    x.items(count, ImportSeed{work});
    x.sponges(count, DrawSecrets{work, {set.name, "key"}});
    x.teams(count, DerivePublic{work, KeyOutputs(task)});
  } else {
    x.teams(count, ImportPublic{work});
  }
  x.sponges(count, deterministic::HashKey{{set.name, "pk"},
                                          {work.packed(0), work.slots.stride},
                                          set.params.public_key_size(),
                                          {work.key(0).tr, work.keys.stride}});
  auto* table = x.template scratch<const std::uint8_t*>(count);
  const bool goes_on = task.op == Op::sign || task.op == Op::verify;
  x.items(count, ListKeys{work, table, goes_on ? nullptr : task.results});
  return table;
}

}  // namespace latcrypt::glp
