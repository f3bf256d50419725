#include "cli/support/terms.h"

#include "cli/support/console.h"
#include "workflows/reports/term_facts.h"

namespace latcrypt::cli {

Outcome run_on_tree(const Arguments& arguments, Run& run, std::string_view verb,
                    const std::function<Tally(const OnTerms&)>& job) {
  formats::FactList facts;
  run.report.name_differences();
  const Tally tally =
      job([&](const ManifestTerms& terms, const std::vector<KeyReference>& signers) {
        facts = workflows::reports::facts_of(terms, signers);
      });
  if (!arguments.has(option::quiet)) {
    for (const auto& [name, value] : facts.rows()) {
      note(std::string(name).append(": ").append(value));
    }
  }
  return run.finish(verb, tally);
}

}  // namespace latcrypt::cli
