#include "cli/support/terms.h"

#include "cli/support/console.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/text.h"
#include "formats/x509/time.h"

namespace latcrypt::cli {

Outcome run_on_tree(const Arguments& arguments, Run& run, std::string_view verb,
                    const std::function<Tally(const OnTerms&)>& job) {
  std::vector<std::string> lines;
  run.report.name_differences();
  const Tally tally =
      job([&](const ManifestTerms& terms, const std::vector<KeyReference>& signers) {
        if (!terms.comment.empty()) {
          lines.push_back("comment: " + formats::printable(terms.comment));
        }
        if (terms.time) {
          lines.push_back("time: " + formats::x509::format_time(*terms.time));
        }
        for (const std::string& pattern : terms.exclude) {
          lines.push_back("excludes: " + formats::printable(pattern));
        }
        if (terms.links != LinkRule::inside) {
          lines.emplace_back(terms.links == LinkRule::follow ? "links: followed"
                                                             : "links: only their text is signed");
        }
        for (const KeyReference& signer : signers) {
          lines.push_back("signer: " + formats::to_hex(signer.fingerprint) + " (" +
                          std::string(signer.algorithm->name) + ")");
        }
      });
  if (!arguments.has(option::quiet)) {
    std::ranges::for_each(lines, note);
  }
  return run.finish(verb, tally);
}

}  // namespace latcrypt::cli
