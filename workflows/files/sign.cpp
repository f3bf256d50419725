#include "workflows/files/detached.h"
#include "workflows/files/replacing.h"
#include "workflows/files/signer.h"
#include "workflows/files/verifier.h"
#include "workflows/io/output.h"

namespace latcrypt::workflows {
namespace {

using formats::Encoding;

// What the chunks of one job share.
struct Signing {
  const Signer& signer;
  const SignSettings& settings;
  formats::SignedBy signed_by;
  const formats::cms::Writer* cms;
  OutputRules rules;
};

Encoding signature_encoding(SignatureForm form) {
  constexpr std::array encodings{Encoding::pem, Encoding::json, Encoding::raw, Encoding::der};
  return encodings.at(static_cast<std::size_t>(form));
}

class SignChunk : public DetachedChunk {
 public:
  SignChunk(FileRun& run, const Signing& job)
      : DetachedChunk(run, job.settings.signature),
        job_(job),
        encoding_(signature_encoding(job.settings.form)),
        signer_(job.signer, job.cms, run.runner, run.progress),
        checker_(run.runner, run.progress) {}

  void work() override {
    // A name that the user chose may be refused, which is better known before a long read.
    std::optional<OutputFile> output;
    if (chosen_name && !items.empty()) {
      output.emplace(*chosen_name, rules_for(items[0]));
    }
    signer_.sign(items, open);
    for (std::size_t i = 0; i < items.size(); ++i) {
      attempt(items[i], [&] {
        OutputFile& file = output && chosen_name
                               ? *output
                               : output.emplace(signature_of(items[i]), rules_for(items[i]));
        file.write(job_.cms != nullptr
                       ? job_.cms->write(signer_.attributes(i), signer_.signature(i))
                       : formats::write_signature(job_.signed_by, signer_.signature(i), encoding_));
        file.commit();
        items[i].pass();
      });
    }
  }

 private:
  OutputRules rules_for(const Item& item) {
    OutputRules rules = job_.rules;
    rules.replaceable = [this, &item](File& old) {
      const auto signature = read_lone_signature(old);
      if (signature && signature->cms) {
        const auto& [signers, has_others] = *signature->cms;
        return job_.cms != nullptr && signers.size() == 1 && !has_others &&
               formats::equal_vartime(signers[0].identifier, job_.cms->identifier());
      }
      return signature && (signature->signed_by ? signature->signed_by->key == job_.signed_by.key
                                                : verifies(item, signature->signature));
    };
    return rules;
  }

  // A raw signature names no key. A stream cannot be read once for this and again for signing.
  bool verifies(const Item& item, ByteView raw) {
    const auto info = item.path == "-" ? std::nullopt : examine(item.path);
    if (!info || info->type != FileType::regular ||
        !formats::signature_size_fits(*job_.signed_by.algorithm, raw.size())) {
      return false;
    }
    const VerifyingKey key = job_.signer.public_half();
    Item trial = item;
    checker_.add(trial, {&key, job_.signer.mode}, raw);
    checker_.verify(open);
    return trial.outcome == Outcome::ok;
  }

  const Signing& job_;
  Encoding encoding_;
  FileSigner signer_;
  FileVerifier checker_;
};

}  // namespace

}  // namespace latcrypt::workflows

latcrypt::Tally latcrypt::sign_files(Runner& runner, const Signer& signer,
                                     const SignSettings& settings, const OnVerdict& on_verdict) {
  using namespace workflows;
  const formats::SignedBy signed_by = checked_signed_by(signer);
  const auto cms = settings.form == SignatureForm::cms
                       ? std::optional(cms_writer_for(signer, settings.certificates))
                       : std::nullopt;
  const PathList paths(settings.paths, runner.inputs());
  paths.check_names(settings.signature.has_value());
  const WalkRules walk{.folders = settings.folders && !settings.signature,
                       .signatures = settings.folders ? Signatures::skip : Signatures::ordinary,
                       .observer = &runner.observer()};
  const ItemFiles items([&] { return list_inputs(paths, walk); });
  const Signing job{signer,
                    settings,
                    signed_by,
                    cms ? &*cms : nullptr,
                    {.inputs = &runner.inputs(),
                     .items = &items,
                     .force = settings.force,
                     .derived_name = !settings.signature,
                     .if_exists = cause::not_own_signature}};
  FileRun files(runner, paths, walk, on_verdict);
  return files.process([&] { return std::make_unique<SignChunk>(files, job); });
}
