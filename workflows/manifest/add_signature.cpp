// Checks the whole tree against a manifest, and writes that again with one more signature.
#include "formats/encoding/base64.h"
#include "workflows/files/signer.h"
#include "workflows/io/output.h"
#include "workflows/manifest/comparison.h"
#include "workflows/manifest/reader.h"

namespace latcrypt::workflows {
namespace {

void write_entries(const Manifest& manifest, OutputFile& output) {
  constexpr std::size_t enough = 256 << 10;
  std::string lines = write_manifest_header(manifest.header);
  manifest.listing.for_each([&](const formats::ManifestEntry& entry) {
    formats::append_entry_line(lines, entry);
    if (lines.size() >= enough) {
      output.write(lines);
      lines.clear();
    }
  });
  output.write(lines);
}

}  // namespace
}  // namespace latcrypt::workflows

latcrypt::Tally latcrypt::add_signature(Runner& runner, const Signer& signer,
                                        const AddSignatureSettings& settings,
                                        const OnVerdict& on_verdict) {
  using namespace workflows;
  const formats::SignedBy signed_by = checked_manifest_signer(runner, signer);
  File file = runner.inputs().open(settings.manifest);
  const FileInfo original = file.info();
  Root root(settings.manifest, settings.root, "/dev/stdin");
  ManifestReader reader(bytes_from(file), file.name());
  Manifest manifest(runner, reader);
  std::map<std::string, std::string> signature_lines;
  for (const formats::ManifestSignature& signature : manifest.signatures) {
    signature_lines.emplace(signature.key, signature.line + "\n");
  }
  std::string& own_line = signature_lines[formats::to_hex(signed_by.key)];
  if (constexpr std::size_t most = formats::ManifestSignature::most;
      signature_lines.size() > most) {
    throw Failure(
        {.cause = cause::too_many_signatures, .file = file.name(), .wanted = std::to_string(most)});
  }
  const ManifestTerms terms = terms_of(manifest.header);
  if (settings.on_terms) {
    settings.on_terms(terms, {reference_to(signed_by)});
  }

  root.follow(terms.links == LinkRule::follow ? Root::Follow::all : Root::Follow::none);
  Selection selection({}, root, runner.inputs());
  HeldVerdicts good;
  VerdictSink verdicts{on_verdict};
  Tally checked =
      compare_tree(runner,
                   {.name = file.name(),
                    .listing = manifest.listing,
                    .terms = terms,
                    .root = root,
                    .selection = selection,
                    .as_signer = true},
                   [&](const Verdict& verdict) {
                     verdict.outcome == Outcome::ok ? good.add(verdict) : verdicts.add(verdict);
                   });
  if (checked.found_nothing()) {
    return checked;
  }
  if (checked.outcome() != Outcome::ok) {
    throw Failure({cause::signature_not_added, file.name(), std::to_string(verdicts.tally.total()),
                   std::to_string(checked.total())},
                  checked.outcome());
  }

  const std::string message = manifest.digest.message_for(signed_by);
  own_line =
      write_signature_line(signed_by, sign_message(runner, signer, formats::bytes_of(message)));
  // What came through a pipe goes to standard output.
  const bool in_place = settings.manifest != "-" && original.type == FileType::regular;
  OutputFile output(in_place ? settings.manifest : "-",
                    {.inputs = &runner.inputs(), .force = true, .synced = true});
  write_entries(manifest, output);
  for (const auto& [key, line] : signature_lines) {
    output.write(line);
  }
  if (in_place) {
    // Somebody else may have signed meanwhile.
    File current = open_regular(settings.manifest);
    current.expect(original);
  }
  output.commit();
  good.replay([&](const Verdict& verdict) { verdicts.add(verdict); });
  return verdicts.tally;
}
