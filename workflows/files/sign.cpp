#include "workflows/files/detached.h"
#include "workflows/files/replacing.h"
#include "workflows/files/signer.h"
#include "workflows/files/verifier.h"

namespace latcrypt::workflows {
namespace {

using formats::Encoding;

class SignChunk : public DetachedChunk {
 public:
  SignChunk(Detached& detached, const Signer& signer, Encoding encoding, const OutputRules& rules)
      : DetachedChunk(detached),
        own_(signer),
        encoding_(encoding),
        rules_(rules),
        signer_(signer, detached.run, detached.progress),
        checker_(detached.run, detached.progress) {}

  void work() override {
    // A name that the user chose may be refused, which is better known before a long read.
    std::optional<OutputFile> output;
    if (files.chosen_name && !items.empty()) {
      output.emplace(*files.chosen_name, rules_for(items[0]));
    }
    signer_.sign(items, open_item);
    for (std::size_t i = 0; i < items.size(); ++i) {
      attempt(items[i], [&] {
        OutputFile& file = output && files.chosen_name
                               ? *output
                               : output.emplace(files.signature_of(items[i]), rules_for(items[i]));
        file.write(formats::write_signature(own_.signed_by, signer_.signature(i), encoding_));
        file.commit();
        items[i].pass();
      });
    }
  }

 private:
  OutputRules rules_for(const Item& item) {
    OutputRules rules = rules_;
    rules.replaceable = [this, &item](File& old) {
      const auto signature = read_lone_signature(old);
      return signature && (signature->signed_by ? signature->signed_by->key == own_.signed_by.key
                                                : verifies(item, signature->signature));
    };
    return rules;
  }

  // A raw signature names no key. A stream cannot be read once for this and again for signing.
  bool verifies(const Item& item, ByteView raw) {
    const auto info = item.path == "-" ? std::nullopt : examine(item.path);
    if (!info || info->type != FileType::regular ||
        !formats::signature_size_fits(*own_.signed_by.algorithm, raw.size())) {
      return false;
    }
    const VerifyingKey key{own_.key.key.public_key(), own_.key.only_prehash, own_.signed_by.key};
    Item trial = item;
    checker_.add(trial, {&key, own_.mode}, raw);
    checker_.verify(open_item);
    return trial.outcome == Outcome::ok;
  }

  const Signer& own_;
  Encoding encoding_;
  const OutputRules& rules_;
  FileSigner signer_;
  FileVerifier checker_;
};

}  // namespace

std::vector<Option> with_sign_options(std::vector<Option> own) {
  const std::vector shared{
      option::key,     option::signature_out, option::signature_format, option::context,
      option::prehash, option::deterministic, option::passphrase_file,  option::force,
      option::json,    option::quiet,         option::device,           option::threads};
  own.insert(own.begin(), shared.begin(), shared.end());
  return own;
}

Outcome sign_files(const Arguments& arguments, Form form) {
  const Encoding encoding = formats::encoding_from_name(
      arguments.choice(option::signature_format, {"pem", "json", "raw"}).value_or("pem"));
  Inputs inputs;
  const Signer signer(arguments, inputs);
  const PathList paths(arguments, inputs);
  Run run(arguments, form);
  Detached files(run, paths, option::signature_out, Signatures::warn);
  inputs.add_later([&] { return list_inputs(paths, files.rules); });
  if (files.chosen_name && names_standard_output(*files.chosen_name)) {
    run.report.yield_standard_output();
  }
  const OutputRules rules{.inputs = &inputs,
                          .force = arguments.has(option::force),
                          .derived_name = !files.chosen_name,
                          .replaceable_kind = own_signature};
  return files.process("signed",
                       [&] { return std::make_unique<SignChunk>(files, signer, encoding, rules); });
}

}  // namespace latcrypt::workflows
