// The vectors of latcrypt's own instantiations, as in testvectors/ntru-mls.json.
#include "formats/error.h"
#include "formats/kat.h"
#include "formats/text.h"

namespace latcrypt::formats {
namespace {

bool is_section(const Json& member) { return member.type() == Json::Type::array; }

void read_case(const Json& vector, const Algorithm* wanted, KatEntry& entry) {
  const std::string& set = vector.at("set").string();
  const Algorithm* algorithm = find_algorithm(set);
  if (wanted != nullptr && wanted != algorithm) {
    throw refusal(quote(set), wanted->name, "leave --algorithm out");
  }
  if (algorithm == nullptr) {
    entry.why_skipped = "the parameter set " + quote(set) + " is not supported";
    return;
  }
  const auto hex = [&](std::string_view member) { return vector.at(member).hex(); };
  entry.known = checks::DigestedCase{algorithm, hex("seed"), hex("message"), hex("pk_sha256"),
                                     hex("sig_sha256")};
}

}  // namespace

bool is_scheme_vectors(const Json& document) {
  return document.type() == Json::Type::object &&
         std::ranges::any_of(document.members(), [](const Json& member) {
           return is_section(member) && !member.array().empty() &&
                  member.array()[0].find("set") != nullptr;
         });
}

std::vector<KatEntry> read_scheme_vectors(const Json& document, const Algorithm* algorithm) {
  std::vector<KatEntry> entries;
  for (const Json& section : document.members()) {
    for (std::size_t i = 0; is_section(section) && i < section.array().size(); ++i) {
      KatEntry& entry = entries.emplace_back(
          KatEntry{printable(section.name()) + " " + std::to_string(i), {}, {}});
      try {
        read_case(section.array()[i], algorithm, entry);
      } catch (const FormatError& error) {
        throw FormatError(entry.name + ": " + error.what(), error.hint());
      }
    }
  }
  return entries;
}

}  // namespace latcrypt::formats
