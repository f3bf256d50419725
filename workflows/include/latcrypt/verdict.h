// What a job says about its items, and what it throws. These are values, for a program to test and
// to put into words of its own.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "latcrypt/latcrypt.h"

namespace latcrypt {

/// A higher one outranks a lower.
enum class Outcome : std::uint8_t {
  ok = 0,
  invalid = 1,  ///< it was checked, and is not good
  error = 2,    ///< the work could not be done
};

/// As JSON spells it: "ok", "invalid" or "error".
std::string_view name_of(Outcome outcome);

/// One kind of thing that can be wrong. Each header declares those of its job, in `cause`, and says
/// which facts of a Reason they fill.
struct Cause {
  std::string_view name;

  auto operator<=>(const Cause&) const = default;
};

/// A cause with its facts. Numbers are in decimal. Names are as the input has them, so escape them
/// before they reach a terminal.
struct Reason {
  Cause cause{};
  std::string file{};  ///< at fault, as it was named; empty if none is
  std::string found{};
  std::string wanted{};
  std::string detail{};  ///< safe to show as it is
  std::string hint{};    ///< likewise; from the reader of a format, if it has one
  std::uint64_t line = 0;
  int error = 0;  ///< a value of errno
};

/// For a job that writes reasons into its output. It gives the words without the file's name.
using WordsFor = std::function<std::string(const Reason&)>;

namespace cause {
/// A reader refused the bytes: `detail` and `hint` are its own.
inline constexpr Cause malformed{"malformed"};
/// The same for what may be sound, but is of a kind that the library cannot use.
inline constexpr Cause foreign{"foreign"};
/// An environment variable, named as `env:NAME`, has no value.
inline constexpr Cause variable_unset{"variable-unset"};
/// The system refused, with `error`, the action in `detail`, such as "open".
inline constexpr Cause system{"system"};
/// Both facts are types of file, such as "folder" and "file".
inline constexpr Cause wrong_type{"wrong-type"};
inline constexpr Cause folder_as_input{"folder-as-input"};
inline constexpr Cause stream_named_twice{"stream-named-twice"};
inline constexpr Cause cut_while_read{"cut-while-read"};
inline constexpr Cause changed_while_read{"changed-while-read"};
inline constexpr Cause file_too_large{"file-too-large"};  ///< `wanted`: the limit in MiB
inline constexpr Cause line_too_long{"line-too-long"};    ///< likewise, with `line`
inline constexpr Cause output_unnamed{"output-unnamed"};
inline constexpr Cause output_exists{"output-exists"};
inline constexpr Cause output_not_a_file{"output-not-a-file"};  ///< `found`: its type
inline constexpr Cause output_is_input{"output-is-input"};
inline constexpr Cause outputs_are_one_file{"outputs-are-one-file"};
inline constexpr Cause output_not_private{"output-not-private"};  ///< with `error`
}  // namespace cause

/// The end of a whole job. what() has the name of the cause, and its facts.
class Failure : public Error {
 public:
  explicit Failure(Reason reason, Outcome outcome = Outcome::error);

  [[nodiscard]] const Reason& reason() const { return reason_; }
  [[nodiscard]] Outcome outcome() const { return outcome_; }

 private:
  Reason reason_;
  Outcome outcome_;
};

struct VerifyingKey;

/// On one item of a job. An item fails unless something passes it.
struct Verdict {
  std::uint64_t index = 0;  ///< among the items of all shards
  std::string path{};
  Outcome outcome = Outcome::error;
  std::optional<Reason> reason{};  ///< unless it is ok
  bool unchanged = false;  ///< it is ok without any work, since an earlier run's output is current
  const VerifyingKey* signer =
      nullptr;  ///< of a good signature of its own, among the Verifier's keys

  [[nodiscard]] bool undecided() const { return outcome != Outcome::ok && !reason; }
  void pass() { outcome = Outcome::ok; }
  void fail(const Failure& failure) {
    outcome = failure.outcome();
    reason = failure.reason();
  }
};

/// Hears of the items in order, one at a time, on any of the job's threads. It may be empty. What
/// it throws ends the job.
using OnVerdict = std::function<void(const Verdict&)>;

/// Of a job that ran to its end, which is not to say that it succeeded.
struct [[nodiscard]] Tally {
  std::uint64_t ok = 0;
  std::uint64_t invalid = 0;
  std::uint64_t errors = 0;
  std::uint64_t unchanged = 0;                   ///< of those that are ok
  bool other_shards = false;                     ///< there were items that another shard takes
  std::map<Cause, std::uint64_t> passed_over{};  ///< files that a walk did not take for items
  std::map<Cause, std::uint64_t> invalid_by_cause{};

  void add(Outcome outcome) {
    ++(outcome == Outcome::ok ? ok : outcome == Outcome::invalid ? invalid : errors);
  }
  [[nodiscard]] std::uint64_t total() const { return ok + invalid + errors; }
  [[nodiscard]] bool found_nothing() const { return total() == 0 && !other_shards; }
  /// The worst of the items'. Finding nothing to do is an error.
  [[nodiscard]] Outcome outcome() const {
    if (errors != 0 || found_nothing()) {
      return Outcome::error;
    }
    return invalid != 0 ? Outcome::invalid : Outcome::ok;
  }
};

}  // namespace latcrypt
