// The cases of SHA-3 and SHAKE.
#include "formats/error.h"
#include "lab/kat/acvp_question.h"

namespace latcrypt::lab::acvp {
namespace {

using checks::HashFunction;

// In bits, as ACVP counts. Its own largest are 2^16 and 2^36.
constexpr std::uint64_t most_output = 1 << 20;
constexpr std::uint64_t most_large_data = std::uint64_t{1} << 39;

std::uint64_t length_within(const formats::Json& member, std::uint64_t least, std::uint64_t most) {
  if (member.integer() < least || member.integer() > most) {
    throw formats::refusal(member.name() + " " + std::to_string(member.integer()),
                           std::to_string(least) + " to " + std::to_string(most));
  }
  return member.integer();
}

// ACVP keeps what is left of a message's last byte in its high bits.
checks::BitString message_bits(Case& test) {
  checks::BitString message{test.input("msg").hex(), test.input("len").integer()};
  if (message.length == 0 && message.bytes == formats::Bytes{0}) {
    message.bytes.clear();  // as some revisions spell it
  }
  const std::uint64_t spare = (8 - message.length % 8) % 8;
  if (8 * message.bytes.size() - spare != message.length || (spare != 0 && message.bytes.empty())) {
    throw formats::refusal(R"(a "msg" of another length)", R"(that of "len")");
  }
  if (spare != 0) {
    if (message.bytes.back() % (1U << spare) != 0) {
      throw NotRun{R"("msg" has bits past its "len")", true};
    }
    message.bytes.back() >>= spare;
  }
  return message;
}

Question monte_carlo(Case& test, HashFunction function) {
  const bool alternate = test.says("mctVersion", "alternate");
  const auto bound = [&](std::string_view member) {
    return function.shake ? length_within(test.input(member), 16, 1 << 16) : 0;
  };
  const std::uint64_t least = (bound("minOutLen") + 7) / 8;
  const checks::BitString seed = message_bits(test);
  if (seed.length % 8 != 0 || seed.length > 1 << 16) {
    throw NotRun{
        "a Monte Carlo test whose seed has part of a byte, or over 65536 bits, is not supported"};
  }
  if (const formats::Json* unused = test.find_anywhere("outLen");
      unused != nullptr && unused->integer() != 0) {
    throw formats::refusal(R"(an "outLen" for a Monte Carlo test)", "none");
  }
  const checks::MonteCarlo start(function, seed.bytes, alternate, least,
                                 std::max(least, bound("maxOutLen") / 8));
  return {{"resultsArray"}, [start](checks::Replay& /*replay*/) {
            Checkpoints made(checks::MonteCarlo::checkpoints);
            std::ranges::generate(made, [chain = start]() mutable { return chain.next(); });
            return std::vector<Answer>{made};
          }};
}

Question large_data(Case& test, HashFunction function) {
  const formats::Json& large = test.input("largeMsg");
  large.allow_only({"content", "contentLength", "fullLength", "expansionTechnique"});
  const formats::Bytes content = large.at("content").hex();
  const std::uint64_t length = length_within(large.at("fullLength"), 0, most_large_data);
  const formats::Json* unused = test.find_anywhere("len");
  if (content.empty() || large.at("contentLength").integer() != 8 * content.size() ||
      (unused != nullptr && unused->integer() != 0)) {
    throw formats::refusal(R"(a "content" of another length)", R"(that of "contentLength")");
  }
  if (function.shake || length % 8 != 0 || large.at("expansionTechnique").string() != "repeating") {
    throw NotRun{"large data is supported only for SHA-3, as whole bytes that repeat"};
  }
  return {{"md"}, [=](checks::Replay& /*replay*/) {
            return std::vector<Answer>{function.digest_of_repeated(content, length / 8)};
          }};
}

}  // namespace

Question read_hash_question(const formats::Json& set, Case& test, HashFunction function) {
  if (test.says("testType", "MCT")) {
    return monte_carlo(test, function);
  }
  if (test.says("testType", "LDT")) {
    return large_data(test, function);
  }
  // SHAKE's must be stated, or else any prefix of the answer would do.
  const auto own_length = static_cast<std::uint64_t>(function.bits);
  const formats::Json* stated =
      function.shake ? &test.input("outLen") : test.find_anywhere("outLen");
  const std::uint64_t length =
      stated != nullptr ? length_within(*stated, 1, most_output) : own_length;
  if (!function.shake && length != own_length) {
    throw NotRun{R"("outLen" differs)", true};
  }
  // This revision keeps what is left of the output's last byte in its high bits too.
  const formats::Json* revision = set.find("revision");
  const std::uint64_t shift =
      revision != nullptr && revision->string() == "FIPS202" ? (8 - length % 8) % 8 : 0;
  return {{"md"}, [=, message = message_bits(test)](checks::Replay& replay) {
            formats::Bytes digest = function.digest(replay, message, length).bytes;
            digest.back() = static_cast<std::uint8_t>(digest.back() << shift);
            return std::vector<Answer>{digest};
          }};
}

}  // namespace latcrypt::lab::acvp
