// latcrypt batch sign
#include <algorithm>

#include "cli/commands.h"
#include "cli/support/signing.h"
#include "cli/support/terms.h"
#include "workflows/io/output.h"
#include "workflows/manifest/source_date.h"

namespace latcrypt::cli::batch_sign_command {
namespace {

constexpr Option hash{"", "--hash", "kt256|sha256|sha512", "of a manifest's files; default: kt256"};
constexpr Option exclude{"", "--exclude", "PATTERN", "leave out of the manifest; may be repeated",
                         true};
constexpr Option comment{"", "--comment", "TEXT", "to sign with the manifest"};
constexpr Option follow_links{"", "--follow-links", "", "sign what links point to"};
constexpr Option keep_links{"", "--keep-links", "", "sign the text of links, wherever they point"};
constexpr Option cosign{"", "--add-signature", "", "check the tree, and sign its manifest too"};

Outcome sign_tree(const Arguments& arguments) {
  arguments.refuse_together({follow_links}, {keep_links});
  if (std::ranges::count(arguments.operands(), "-") != 0) {
    throw arguments.usage_error("standard input has no path to put in a manifest");
  }
  const SignManifestSettings settings{
      .manifest = arguments.required(option::manifest),
      .paths = required_paths(arguments),
      .root = arguments.value(option::root),
      .terms = {.hash = arguments.enumerator<FileHash>(hash, {"kt256", "sha256", "sha512"})
                            .value_or(FileHash::kt256),
                .links = arguments.has(follow_links) ? LinkRule::follow
                         : arguments.has(keep_links) ? LinkRule::keep
                                                     : LinkRule::inside,
                .time = workflows::source_date(),
                .comment = arguments.value(comment).value_or(""),
                .exclude = arguments.values(exclude)},
      .force = arguments.has(option::force)};
  Run run(arguments, Form::batch);
  const Signer signer = chosen_signer(arguments, run.runner);
  if (workflows::names_standard_output(settings.manifest)) {
    run.report.yield_standard_output();
  }
  return run.finish("signed", sign_manifest(run.runner, signer, settings, run.report.printer()));
}

Outcome sign_again(const Arguments& arguments) {
  arguments.refuse_together(
      {hash, exclude, comment, follow_links, keep_links, option::files_from, option::null},
      {cosign});
  if (!arguments.operands().empty()) {
    throw arguments.usage_error(
        "--add-signature takes no PATH: it checks all that the manifest lists");
  }
  const std::string& manifest = arguments.required(option::manifest);
  Run run(arguments, Form::batch);
  const Signer signer = chosen_signer(arguments, run.runner);
  if (const auto info = workflows::examine(manifest);
      manifest == "-" || (info && info->type != workflows::FileType::regular)) {
    run.report.yield_standard_output();
  }
  return run_on_tree(arguments, run, "signed", [&](const OnTerms& on_terms) {
    return add_signature(run.runner, signer, {manifest, arguments.value(option::root), on_terms},
                         run.report.printer());
  });
}

Outcome run(const Arguments& arguments) {
  arguments.refuse_without({option::root, hash, exclude, comment, follow_links, keep_links, cosign},
                           option::manifest);
  arguments.refuse_together(
      {option::shard, option::signature_out, option::signature_format, option::certificate},
      {option::manifest});
  if (!arguments.has(option::manifest)) {
    return sign_command::run(arguments, Form::batch);
  }
  return arguments.has(cosign) ? sign_again(arguments) : sign_tree(arguments);
}

}  // namespace

Command describe() {
  return {"batch sign", "Sign many files, beside each one or into a manifest", "PATH...",
          with_sign_options({option::manifest, option::root, hash, exclude, comment, follow_links,
                             keep_links, cosign, option::files_from, option::null, option::shard}),
          run};
}

}  // namespace latcrypt::cli::batch_sign_command
