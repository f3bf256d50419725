// latcrypt batch keygen
#include "cli/commands.h"
#include "cli/support/keygen.h"

namespace latcrypt::cli::batch_keygen_command {
namespace {

constexpr Option count{"-n", "--count", "COUNT", "how many key pairs"};
constexpr Option out_dir{"", "--out-dir", "DIR", "write DIR/INDEX.key and DIR/INDEX.pub"};
constexpr Option out{"-o", "--out", "FILE", "write one file of JSON lines"};

Outcome run(const Arguments& arguments) {
  static_cast<void>(arguments.required(count));
  const std::uint64_t total = arguments.integer(count, 1, std::uint64_t{1} << 40).value_or(0);
  arguments.refuse_together(
      {out_dir, option::key_format, option::passphrase, option::passphrase_file}, {out});
  if (!arguments.has(out) && !arguments.has(out_dir)) {
    throw arguments.usage_error("--out-dir DIR or --out FILE is required");
  }
  if (arguments.has(option::seed) && total != 1) {
    throw Failure({cause::test_pair_for_many});
  }
  Run batch(arguments, Form::batch, "key pair");
  const KeygenSettings settings = chosen_keygen_settings(arguments, batch.runner);
  if (arguments.has(out)) {
    batch.report.yield_standard_output();
  }
  const auto generate = arguments.has(out) ? generate_key_lines : generate_key_folder;
  const std::string& target = arguments.required(arguments.has(out) ? out : out_dir);
  return batch.finish("made",
                      generate(batch.runner, settings, total, target, batch.report.printer()));
}

}  // namespace

Command describe() {
  return {"batch keygen", "Make many key pairs", "", with_keygen_options({count, out_dir, out}),
          run};
}

}  // namespace latcrypt::cli::batch_keygen_command
