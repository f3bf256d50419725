// latcrypt inspect
#include "cli/commands.h"
#include "cli/support/passphrase.h"
#include "cli/support/run.h"
#include "formats/encoding/text.h"
#include "workflows/reports/file_facts.h"

namespace latcrypt::cli::inspect_command {
namespace {

formats::TextAndJson lines_for(const Verdict& verdict, const formats::FactList& facts) {
  std::string text = formats::printable(verdict.path) + ":\n";
  for (const auto& [name, value] : facts.rows()) {
    text.append("  ").append(name).append(":").append(11 - name.size(), ' ').append(value) += '\n';
  }
  formats::JsonLine object;
  object.integer("index", verdict.index).file_name("path", verdict.path).string("status", "ok");
  return {text, facts.json_line(object)};
}

Outcome run(const Arguments& arguments) {
  if (arguments.operands().empty()) {
    throw arguments.usage_error("no file was named");
  }
  Runner runner({.threads = 1});
  AskPassphrase passphrase;
  if (const auto file = arguments.value(option::passphrase_file)) {
    passphrase = [given = read_passphrase(runner, *file)] { return ByteView(given); };
  }
  Report failures(arguments, "file");
  if (!arguments.has(option::json)) {
    failures.yield_standard_output();
  }
  const auto report = [&](const Verdict& verdict, const formats::FactList& facts) {
    if (verdict.outcome != Outcome::ok) {
      failures.printer()(verdict);
    } else if (!arguments.has(option::quiet)) {
      print_chosen(arguments, lines_for(verdict, facts));
    }
  };
  return workflows::reports::list_facts(runner, arguments.operands(), passphrase, report).outcome();
}

}  // namespace

Command describe() {
  return {"inspect",
          "Describe keys, signatures, manifests, certificates and age files",
          "FILE...",
          {option::passphrase_file, option::json, option::quiet},
          run};
}

}  // namespace latcrypt::cli::inspect_command
