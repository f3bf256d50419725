// latcrypt algorithms
#include <iomanip>
#include <sstream>

#include "cli/commands.h"
#include "cli/io/console.h"
#include "cli/options/common.h"
#include "formats/json.h"

namespace latcrypt::cli {
namespace {

std::string json_row(const Algorithm& algorithm) {
  return formats::JsonLine()
      .string("name", algorithm.name)
      .string("kind", algorithm.kind)
      .string("status", algorithm.status)
      .integer("public_key_size", algorithm.public_key_size)
      .integer("secret_key_size", algorithm.secret_key_size)
      .integer("expanded_key_size", algorithm.expanded_key_size)
      .integer("signature_size", algorithm.signature_size)
      .line();
}

template <class Size>
std::string text_row(std::string_view name, std::string_view kind, std::string_view status,
                     Size public_key, Size secret_key, Size signature) {
  std::ostringstream row;
  row << std::left << std::setw(16) << name << std::setw(12) << kind << std::setw(10) << status
      << std::right << std::setw(12) << public_key << std::setw(12) << secret_key << std::setw(12)
      << signature << '\n';
  return row.str();
}

Outcome run(const Arguments& arguments) {
  const bool json = arguments.has(option::json);
  if (!json) {
    print(text_row("name", "kind", "status", "public key", "secret key", "signature"));
  }
  for (const Algorithm* set : algorithms()) {
    print(json ? json_row(*set)
               : text_row(set->name, set->kind, set->status, set->public_key_size,
                          set->secret_key_size, set->signature_size));
  }
  return Outcome::ok;
}

}  // namespace

Command algorithms_command() {
  return {
      "algorithms", "List the parameter sets, with their sizes in bytes", "", {option::json}, run};
}

}  // namespace latcrypt::cli
