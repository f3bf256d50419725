#include <cerrno>

#include "workflows/files/detached.h"
#include "workflows/files/verifier.h"
#include "workflows/io/input.h"

namespace latcrypt::workflows {
namespace {

class VerifyChunk : public DetachedChunk {
 public:
  VerifyChunk(FileRun& run, const Verifier& verifier, const VerifySettings& settings)
      : DetachedChunk(run, settings.signature),
        verifier_(verifier),
        checker_(run.runner, run.progress) {}

  void work() override {
    signatures_.resize(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
      attempt(items[i], [&] { add(items[i], signatures_[i]); });
    }
    checker_.verify(open);
  }

 private:
  void add(Item& item, formats::SignatureFile& signature) {
    const std::string name = signature_of(item);
    try {
      File file = chosen_name ? files.runner.inputs().open(name) : open_regular(name);
      const SecretBytes bytes = read_all(file, formats::limits::small_file);
      signature = parsing(
          name, [&] { return formats::read_signature(bytes); }, Outcome::invalid);
      for (const Candidate& candidate : match(verifier_, signature, name)) {
        checker_.add(item, candidate, signature.signature);
      }
    } catch (const Failure&) {
      // A file that cannot be read is an error, which outranks anything wrong with its signature.
      if (const auto info = examine(item.path);
          item.path != "-" && (!info || info->type != FileType::pipe)) {
        open(item);
      }
      if (name != "-" && !examine(name) && errno == ENOENT) {
        throw invalid({cause::signature_missing, name});
      }
      throw;
    }
  }

  const Verifier& verifier_;
  FileVerifier checker_;
  std::vector<formats::SignatureFile> signatures_;
};

}  // namespace

}  // namespace latcrypt::workflows

latcrypt::Tally latcrypt::verify_files(Runner& runner, const Verifier& verifier,
                                       const VerifySettings& settings,
                                       const OnVerdict& on_verdict) {
  using namespace workflows;
  check_verifier(verifier);
  const PathList paths(settings.paths, runner.inputs());
  paths.check_names(settings.signature.has_value());
  FileRun files(runner, paths,
                {.folders = settings.folders && !settings.signature,
                 .signatures = settings.folders ? Signatures::need_files : Signatures::ordinary},
                on_verdict);
  return files.process([&] { return std::make_unique<VerifyChunk>(files, verifier, settings); });
}
