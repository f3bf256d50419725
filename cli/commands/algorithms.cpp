// latcrypt algorithms
#include "cli/commands.h"
#include "cli/support/options.h"
#include "formats/encoding/json.h"
#include "latcrypt/key_parts.h"

namespace latcrypt::cli::algorithms_command {
namespace {

// A size that does not apply to the kind is 0, and is left out.
std::string json_row(const Algorithm& algorithm) {
  formats::JsonLine row;
  row.string("name", algorithm.name)
      .string("kind", algorithm.kind)
      .string("status", algorithm.status);
  for (const auto& [member, size] :
       {std::pair{"public_key_size", algorithm.public_key_size},
        {"secret_key_size", own_part_size(algorithm)},
        {"expanded_key_size", algorithm.is_composite ? 0 : algorithm.expanded_key_size},
        {"signature_size", algorithm.signature_size},
        {"ciphertext_size", algorithm.ciphertext_size},
        {"shared_secret_size", algorithm.shared_secret_size},
        {"message_size", algorithm.message_size}}) {
    if (size != 0) {
      row.integer(member, size);
    }
  }
  return row.line();
}

std::string cell(std::size_t size) { return size != 0 ? std::to_string(size) : "-"; }

Outcome run(const Arguments& arguments) {
  const formats::TextTable table{{-30, -12, -9, 12, 12, 12, 12}};
  print_chosen(arguments, {table.row({"name", "kind", "status", "public key", "secret key",
                                      "signature", "ciphertext"})});
  for (const Algorithm* set : algorithms()) {
    const std::string text = table.row({set->name, set->kind, set->status,
                                        cell(set->public_key_size), cell(own_part_size(*set)),
                                        cell(set->signature_size), cell(set->ciphertext_size)});
    print_chosen(arguments, {text, json_row(*set)});
  }
  return Outcome::ok;
}

}  // namespace

Command describe() {
  return {
      "algorithms", "List the parameter sets, with their sizes in bytes", "", {option::json}, run};
}

}  // namespace latcrypt::cli::algorithms_command
