#include "lab/checks/steps.h"

#include <map>
#include <tuple>

#include "core/batch/access.h"
#include "core/batch/dispatcher.h"
#include "core/primitives/sponge.h"

namespace latcrypt::checks {
namespace {

using detail::Request;

class RowsOf {
 public:
  void add(ByteView row) {
    bytes_.insert(bytes_.end(), row.begin(), row.end());
    offsets_.push_back(bytes_.size());
  }
  [[nodiscard]] Rows rows() const { return Rows::ragged(bytes_, offsets_); }

 private:
  Bytes bytes_{0};  // so that even empty rows have an address
  std::vector<std::uint64_t> offsets_{1};
};

PublicKey public_half(const PublicKey& key) { return key; }
PublicKey public_half(const SecretKey& key) { return key.public_key(); }

Bytes digest_of(const Message& message, const PublicKey& key) {
  Bytes digest(key.algorithm().digest_size);
  if (message.form == Message::Form::internal) {
    Sponge sponge = Sponge::shake(256);
    sponge.absorb(detail::Access::data(key).binding());
    sponge.absorb(message.bytes);
    sponge.squeeze(digest);
  } else if (message.form == Message::Form::external) {
    Hasher hasher(key, {}, {message.context, message.prehash});
    hasher.update(message.bytes);
    hasher.finish(digest);
  }
  return message.form == Message::Form::digest ? message.bytes : digest;
}

// One call, for steps that are alike in all but their rows.
class Call {
 public:
  // With `digests`, the steps' messages are added as those. Otherwise they share their mode.
  Call(const Step& first, bool digests)
      : first_(first), set_(first.scheme->algorithm), digests_(digests) {}

  void add(const Step& step, ByteView message) {
    messages_.add(message);
    given_.add(step.given);
    random_.insert(random_.end(), step.random.begin(), step.random.end());
    results_.emplace_back();
  }

  std::vector<Step::Outputs> run(Engine& engine, const Keys<SecretKey>& secret,
                                 const Keys<PublicKey>& open) {
    Request made = request(secret, open);
    if (const std::size_t width = first_.random.size(); width != 0) {
      made.columns.random = {random_.data(), nullptr, width, width};
    }
    detail::Access::dispatcher(engine).run(made);
    std::vector<Step::Outputs> outputs(results_.size());
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      outputs[i].status = results_[i].status;
      for (std::size_t part = 0; part < columns_.size(); ++part) {
        const std::size_t width = columns_[part].size() / outputs.size();
        const bool varies = first_.op == Op::sign || first_.op == Op::decrypt;
        const std::uint8_t* row = columns_[part].data() + i * width;
        outputs[i].parts.at(part).assign(
            row, row + (varies ? std::min<std::size_t>(width, results_[i].size) : width));
      }
    }
    return outputs;
  }

 private:
  std::span<std::uint8_t> column(std::size_t part, std::size_t width) {
    return columns_.at(part) = Bytes(results_.size() * width);
  }

  Request request(const Keys<SecretKey>& secret, const Keys<PublicKey>& open) {
    const Rows messages = messages_.rows();
    const Mode mode = digests_ ? Mode{} : Mode{first_.message.context, first_.message.prehash};
    Request made;
    switch (first_.op) {
      case Op::sign:
        return detail::sign_request(set_, {secret, messages, mode, digests_},
                                    column(0, set_.signature_size), results_);
      case Op::verify:
        return detail::verify_request(set_, {open, messages, given_.rows(), mode, digests_},
                                      results_);
      case Op::encapsulate:
        return detail::encapsulate_request(set_, open, column(0, set_.ciphertext_size),
                                           column(1, set_.shared_secret_size), results_);
      case Op::decapsulate:
        return detail::decapsulate_request(set_, secret, given_.rows(),
                                           column(0, set_.shared_secret_size), results_);
      case Op::encrypt:
        return detail::encrypt_request(set_, open, messages, column(0, set_.ciphertext_size),
                                       results_);
      case Op::decrypt:
        return detail::decrypt_request(set_, secret, given_.rows(), column(0, set_.message_size),
                                       results_);
      case Op::generate:
        made = detail::generate_request(set_, column(0, set_.public_key_size),
                                        column(1, set_.secret_key_size), results_);
        made.columns.expanded_keys_out = {column(2, set_.expanded_key_size).data(),
                                          set_.expanded_key_size};
        return made;
      default:
        made.scheme = first_.scheme;
        made.count = results_.size();
        made.columns.op = Op::hash;
        made.columns.messages = detail::Access::column(messages);
        made.columns.digests_out = {column(0, first_.digest_size).data(), first_.digest_size};
        made.columns.results = results_.data();
        return made;
    }
  }

  const Step& first_;
  const Algorithm& set_;
  bool digests_;
  RowsOf messages_;
  RowsOf given_;
  Bytes random_;
  std::array<Bytes, 3> columns_;
  std::vector<Result> results_;
};

// Of steps that are alike. A call has one mode, so prepared keys, which get digests where they can,
// make a single call, and one-time keys one for each mode.
template <class Key>
class KeyedSteps {
 public:
  KeyedSteps(Engine& engine, std::span<Step* const> steps) : engine_(engine), steps_(steps) {}

  void run() {
    const Algorithm& set = steps_[0]->scheme->algorithm;
    std::vector<std::size_t> loaded;
    std::map<std::tuple<bool, std::string, Prehash>, std::vector<std::size_t>> by_mode;
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (load(*steps_[i])) {
        loaded.push_back(i);
      }
      // A KEM's key that does not load must be refused inside a batch too.
      if (const Message& message = steps_[i]->message; keys_[i] || set.kind == "kem") {
        const bool digest = message.form != Message::Form::external;
        by_mode[{digest, {message.context.begin(), message.context.end()}, message.prehash}]
            .push_back(i);
      }
    }
    call(loaded, true, set.has_signing_modes);
    for (const auto& [mode, members] : by_mode) {
      call(members, false, std::get<0>(mode));
    }
  }

 private:
  bool load(Step& step) try {
    keys_.emplace_back().emplace(step.scheme->algorithm, step.key);
    return true;
  } catch (const Error& error) {
    step.fault = error.what();
    step.key_is_refused = true;
    step.made.status = Status::bad_key;
    return false;
  }

  void call(std::span<const std::size_t> members, bool prepared, bool digests) try {
    if (members.empty()) {
      return;
    }
    Call call(*steps_[members[0]], digests);
    std::vector<Key> table;
    std::vector<std::uint32_t> index;
    RowsOf encoded;
    for (const std::size_t i : members) {
      const Step& step = *steps_[i];
      call.add(step, digests ? digest_of(step.message, public_half(keys_[i].value()))
                             : step.message.bytes);
      encoded.add(step.key);
      if (prepared) {
        index.push_back(static_cast<std::uint32_t>(table.size()));
        table.push_back(keys_[i].value());
      }
    }
    std::tuple<Keys<SecretKey>, Keys<PublicKey>> keys;
    std::get<Keys<Key>>(keys) = {table, index, prepared ? Rows() : encoded.rows()};
    std::vector<Step::Outputs> outputs = call.run(engine_, std::get<0>(keys), std::get<1>(keys));
    for (std::size_t k = 0; k < members.size(); ++k) {
      Step& step = *steps_[members[k]];
      if (prepared) {
        step.made = std::move(outputs[k]);
      } else if (step.key_is_refused ? outputs[k].status != Status::bad_key
                                     : outputs[k] != step.made) {
        step.fault = "a prepared and a one-time key disagree";
        step.key_is_refused = false;
      }
    }
  } catch (const DeviceError&) {
    throw;
  } catch (const Error& error) {
    // A row that the engine will not take, such as too long a context, costs only its own step.
    if (members.size() == 1) {
      steps_[members[0]]->fault = error.what();
    }
    for (std::size_t k = 0; members.size() > 1 && k < members.size(); ++k) {
      call(members.subspan(k, 1), prepared, digests);
    }
  }

  Engine& engine_;
  std::span<Step* const> steps_;
  std::vector<std::optional<Key>> keys_;
};

void run_keyless(Engine& engine, std::span<Step* const> steps) {
  Call call(*steps[0], false);
  for (const Step* step : steps) {
    call.add(*step, step->message.bytes);
  }
  std::vector<Step::Outputs> outputs = call.run(engine, {}, {});
  for (std::size_t i = 0; i < steps.size(); ++i) {
    steps[i]->made = std::move(outputs[i]);
  }
}

}  // namespace

void run_steps(Engine& engine, std::span<Step* const> steps) {
  std::map<std::tuple<const Scheme*, Op, std::size_t, std::size_t>, std::vector<Step*>> alike;
  for (Step* step : steps) {
    alike[{step->scheme, step->op, step->random.size(), step->digest_size}].push_back(step);
  }
  for (const auto& [kind, members] : alike) {
    if (const Op op = members[0]->op; op == Op::generate || op == Op::hash) {
      run_keyless(engine, members);
    } else if (has_secret_keys(op)) {
      KeyedSteps<SecretKey>(engine, members).run();
    } else {
      KeyedSteps<PublicKey>(engine, members).run();
    }
  }
}

}  // namespace latcrypt::checks
