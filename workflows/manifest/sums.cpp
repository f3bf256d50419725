// Checksum lists: checking a signed one, and writing one from a manifest.
#include "formats/manifest/sums.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "workflows/files/verifier.h"
#include "workflows/io/output.h"
#include "workflows/manifest/comparison.h"
#include "workflows/manifest/reader.h"

namespace latcrypt::workflows {
namespace {

constexpr std::size_t sums_block_size = 256 << 10;

// What is checked and what is parsed must be the same bytes, so both read a copy.
File private_copy_of(File& file) {
  File copy = unnamed_file();
  formats::Bytes buffer(sums_block_size);
  while (const std::size_t size = file.read_some(buffer)) {
    copy.write(formats::text_of(buffer).substr(0, size));
  }
  return copy;
}

File from_the_start(const File& file, const std::string& name) {
  lseek(file.descriptor(), 0, SEEK_SET);
  return {fcntl(file.descriptor(), F_DUPFD_CLOEXEC, 0), name};
}

void check_list_signature(Runner& runner, const Verifier& verifier, const File& list,
                          const std::string& name, const std::string& signature_name) {
  if (signature_name != "-" && !examine(signature_name) && errno == ENOENT) {
    throw invalid({cause::signature_missing, signature_name});
  }
  const SecretBytes bytes = runner.inputs().read_small_file(signature_name);
  const formats::SignatureFile signature = parsing(
      signature_name, [&] { return formats::read_signature(bytes); }, Outcome::invalid);
  Progress progress(runner, [](const std::stop_token&) { return Amount{}; });
  FileVerifier checker(runner, progress);
  Item item;
  for (const Candidate& candidate : match(verifier, signature, signature_name)) {
    checker.add(item, candidate, signature.signature);
  }
  checker.verify([&](const Item&) { return from_the_start(list, name); });
  if (item.outcome != Outcome::ok) {
    item.reason->file = name;
    throw Failure(*item.reason, item.outcome);
  }
}

void read_sums(File file, Listing& listing) {
  LineReader lines(text_from(bytes_from(file)), file.name());
  std::string records;
  while (const auto line = lines.next()) {
    try {
      formats::read_sums_line(*line, records);
    } catch (const Error& error) {
      const Failure fault = reader_failure(file.name(), error, Outcome::invalid);
      Reason reason = fault.reason();
      reason.line = lines.line_number();
      reason.detail.insert(0, "line " + std::to_string(reason.line) + ": ");
      throw Failure(reason, fault.outcome());
    }
    if (records.size() >= sums_block_size) {
      listing.add(records);
      records.clear();
    }
  }
  listing.add(records);
}

}  // namespace
}  // namespace latcrypt::workflows

latcrypt::Tally latcrypt::verify_sums(Runner& runner, const Verifier& verifier,
                                      const VerifySumsSettings& settings,
                                      const OnVerdict& on_verdict) {
  using namespace workflows;
  check_verifier(verifier);
  if (settings.list == "-" && !settings.signature) {
    throw Failure({cause::input_unnamed});
  }
  const std::string signature =
      settings.signature.value_or(settings.list + std::string(signature_suffix));
  File file = runner.inputs().open(settings.list);
  Root root(settings.list, settings.root, "/dev/stdin");
  root.leave_out(signature);
  root.follow(Root::Follow::inside);
  const File copy = private_copy_of(file);
  check_list_signature(runner, verifier, copy, file.name(), signature);
  Listing listing;
  read_sums(from_the_start(copy, file.name()), listing);
  Selection selection(settings.paths, root, runner.inputs());
  if (selection.is_nothing()) {
    return {};
  }
  const ManifestTerms terms{.hash = FileHash::sha512};
  return compare_tree(runner,
                      {file.name(), listing, terms, root, selection, settings.paths.shard,
                       settings.extra, settings.ignore_missing, true},
                      on_verdict);
}

void latcrypt::write_sums(Runner& runner, const std::string& manifest, const std::string& output,
                          bool force) {
  using namespace workflows;
  File file = runner.inputs().open_protected(manifest);
  ManifestReader reader(bytes_from(file), file.name());
  const Manifest read(runner, reader);
  if (read.header.hash == FileHash::kt256) {
    throw Failure({cause::hash_has_no_sums, file.name(), std::string(name_of(read.header.hash))});
  }
  OutputFile list(output, {.inputs = &runner.inputs(), .force = force, .synced = true});
  std::string lines;
  read.listing.for_each([&](const formats::ManifestEntry& entry) {
    if (entry.kind == formats::ManifestEntry::Kind::file) {
      formats::append_sums_line(lines, entry);
    }
    if (lines.size() >= sums_block_size) {
      list.write(lines);
      lines.clear();
    }
  });
  list.write(lines);
  list.commit();
  if (const auto& counts = read.listing.counts(); counts.items() != counts.files) {
    runner.observer().notice(
        {cause::not_in_sums, file.name(), std::to_string(counts.items() - counts.files)});
  }
}
