// latcrypt algorithms
#include "cli/commands.h"
#include "cli/support/options.h"
#include "formats/reports/algorithm_facts.h"
#include "latcrypt/key_parts.h"

namespace latcrypt::cli::algorithms_command {
namespace {

std::string cell(std::size_t size) { return size != 0 ? std::to_string(size) : "-"; }

Outcome run(const Arguments& arguments) {
  const formats::TextTable table{{-30, -12, -9, 12, 12, 12, 12}};
  print_chosen(arguments, {table.row({"name", "kind", "status", "public key", "secret key",
                                      "signature", "ciphertext"})});
  for (const Algorithm* set : algorithms()) {
    const std::string text = table.row({set->name, set->kind, set->status,
                                        cell(set->public_key_size), cell(own_part_size(*set)),
                                        cell(set->signature_size), cell(set->ciphertext_size)});
    print_chosen(arguments, {text, formats::facts_of(*set).json_line()});
  }
  return Outcome::ok;
}

}  // namespace

Command describe() {
  return {
      "algorithms", "List the parameter sets, with their sizes in bytes", "", {option::json}, run};
}

}  // namespace latcrypt::cli::algorithms_command
