#include "cli/files/detached.h"
#include "cli/files/signer.h"
#include "formats/manifest.h"
#include "formats/pem.h"

namespace latcrypt::cli {
namespace {

using formats::Encoding;

class SignChunk : public DetachedChunk {
 public:
  SignChunk(Detached& detached, const Signer& signer, Encoding encoding, const OutputRules& rules)
      : DetachedChunk(detached),
        signed_by_(signer.signed_by),
        encoding_(encoding),
        rules_(rules),
        signer_(signer, detached.run, detached.progress) {}

  void work() override {
    // A name that the user chose may be refused, which is better known before a long read.
    std::optional<OutputFile> output;
    if (files.chosen_name && !items.empty()) {
      output.emplace(*files.chosen_name, rules_);
    }
    signer_.sign(items, open_item);
    for (std::size_t i = 0; i < items.size(); ++i) {
      attempt(items[i], [&] {
        OutputFile& file = output && files.chosen_name
                               ? *output
                               : output.emplace(files.signature_of(items[i]), rules_);
        file.write(formats::write_signature(signed_by_, signer_.signature(i), encoding_));
        file.commit();
        items[i].pass();
      });
    }
  }

 private:
  const formats::SignedBy& signed_by_;
  Encoding encoding_;
  const OutputRules& rules_;
  FileSigner signer_;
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

bool is_our_signature(File& file) {
  SecretBytes head(formats::limits::small_file);
  head.resize(file.read(head));
  try {
    const SecretText decoded = formats::decode_text(head);
    const std::string_view text = formats::trim(decoded);
    if (formats::looks_like_manifest(text)) {
      formats::read_manifest_header(text.substr(0, text.find('\n')));
      return true;
    }
    // Readers pass over whatever surrounds a PEM block, but replacing the file would lose it.
    const bool alone = text.starts_with('{') || formats::is_one_pem_block(text);
    return alone && head.size() < formats::limits::small_file &&
           formats::read_signature(formats::open_container(head)).signed_by.has_value();
  } catch (const Error&) {
    return false;
  }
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
                          .force = arguments.has(option::force) || !files.chosen_name,
                          .derived_name = !files.chosen_name,
                          .replaceable = is_our_signature};
  return files.process("signed",
                       [&] { return std::make_unique<SignChunk>(files, signer, encoding, rules); });
}

}  // namespace latcrypt::cli
