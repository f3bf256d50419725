// CAVP's files for SHA-3 and SHAKE: short and long messages, variable outputs, and Monte Carlo.
#include "formats/error.h"
#include "lab/kat/record_layouts.h"

namespace latcrypt::lab {
namespace {

constexpr std::uint64_t longest_output = 1 << 16;  // in bits

std::uint64_t output_length(std::uint64_t bits, std::uint64_t least) {
  if (bits < least || bits > longest_output) {
    throw formats::refusal("an output of " + std::to_string(bits) + " bits",
                           std::to_string(least) + " to 65536");
  }
  return bits;
}

}  // namespace

checks::Check HashRecords::read(Record& record) {
  if (!record.has({"Msg", "Seed"})) {
    return read_checkpoint(record);
  }
  formats::Bytes message = record.hex({"Msg", "Seed"}).bytes;
  if (!record.has({"MD", "Output", "Len", "COUNT"})) {
    const auto bytes = [&](std::string_view field) {
      return function_.shake ? output_length(record.number({field}), 16) : 0;
    };
    const std::uint64_t least = (bytes("Minimum Output Length (bits)") + 7) / 8;
    chain_.emplace(function_, message, false, least,
                   std::max(least, bytes("Maximum Output Length (bits)") / 8));
    checkpoints_ = 0;
    return {};
  }
  const std::uint64_t length = record.number({"Len", "Input Length"});
  if (length == 0 && message == formats::Bytes{0}) {
    message.clear();
  }
  const std::uint64_t own_length = function_.shake ? 0 : static_cast<std::uint64_t>(function_.bits);
  const std::uint64_t stated = function_.shake ? output_length(record.number({"Outputlen"}), 1)
                                               : record.take_number({"L"}).value_or(own_length);
  return [=, function = function_,
          known = record.hex({function_.shake ? "Output" : "MD"})](checks::Replay& replay) {
    if (message.size() != length / 8 + (length % 8 != 0 ? 1 : 0) ||
        (length % 8 != 0 && message.back() >> length % 8 != 0)) {
      fail_field("Len");
    }
    if (!function.shake && stated != own_length) {
      fail_field("L");
    }
    expect_field(known.name, function.digest(replay, {message, length}, stated).bytes, known.bytes);
  };
}

// Each needs those before it, so the chain advances as the file is read.
checks::Check HashRecords::read_checkpoint(Record& record) {
  if (!chain_ || checkpoints_ == checks::MonteCarlo::checkpoints ||
      record.number({"COUNT"}) != checkpoints_) {
    throw formats::refusal("no field \"Msg\"", "one, or the next checkpoint of a Monte Carlo test");
  }
  ++checkpoints_;
  return [made = chain_->next(), length = record.take_number({"Outputlen"}),
          known = record.hex({"MD", "Output"})](checks::Replay& /*replay*/) {
    expect_field(known.name, made, known.bytes);
    if (length.value_or(8 * made.size()) != 8 * made.size()) {
      fail_field("Outputlen");
    }
  };
}

}  // namespace latcrypt::lab
