#include "workflows/keys/generate.h"

#include "cli/support/options.h"
#include "formats/age/keys.h"
#include "formats/encoding/base64.h"
#include "lab/checks/known_answer.h"
#include "workflows/keys/research.h"

namespace latcrypt::workflows {

std::vector<Option> with_keygen_options(std::vector<Option> own) {
  for (const Option& shared :
       {option::algorithm, option::key_format, option::passphrase, option::passphrase_file,
        option::seed, option::allow_research, option::force, option::json, option::quiet,
        option::device, option::threads}) {
    own.push_back(shared);
  }
  return own;
}

KeyMaker::KeyMaker(const Arguments& arguments)
    : algorithm_(arguments.has(option::algorithm) ? chosen_algorithm(arguments)
                                                  : find_algorithm("ml-dsa-65")),
      format_(arguments.choice(option::key_format, {"pem", "json", "der", "age"}).value_or("pem")),
      force_(arguments.has(option::force)),
      encrypts_(arguments.has(option::passphrase) || arguments.has(option::passphrase_file)),
      source_(arguments.value(option::passphrase_file), inputs_) {
  const auto objection = research_objection(*algorithm_);
  if (objection && !arguments.has(option::allow_research)) {
    throw arguments.usage_error(*objection);
  }
  warn_if_research(*algorithm_);
  if (encrypts_ && (format_ == "json" || format_ == "age")) {
    throw arguments.usage_error(std::string(format_ == "json" ? "a JSON" : "an age") +
                                " key cannot have a passphrase; use pem or der");
  }
  if (format_ == "age" && !formats::age::has_key_form(*algorithm_)) {
    throw arguments.usage_error("--format age needs -a " + std::string(formats::age::hybrid_name));
  }
  if (const auto hex = arguments.value(option::seed)) {
    const std::size_t size = checks::test_seed_size(*algorithm_);
    seed_ = formats::from_hex(*hex);
    if (!seed_ || seed_->size() != size) {
      throw arguments.usage_error("--seed needs " + std::to_string(2 * size) + " hex digits for " +
                                  std::string(algorithm_->name));
    }
  }
}

void KeyMaker::obtain_passphrase() {
  if (encrypts_) {
    passphrase_ = source_.to_protect();
  }
}

OutputRules KeyMaker::rules(bool secret) const {
  return {.inputs = &inputs_, .force = force_, .secret = secret, .synced = true};
}

void KeyMaker::check_names(const std::string& name) const {
  for (const std::string& path : {name + ".key", name + ".pub"}) {
    if (const auto info = examine(path); !info || info->type == FileType::regular) {
      const OutputFile never_committed(path, rules(true));
    }
  }
}

KeyMaker::Pairs KeyMaker::generate(Engine& engine, std::size_t count) const {
  Pairs pairs{formats::Bytes(count * algorithm_->public_key_size),
              SecretBytes(count * algorithm_->secret_key_size)};
  std::vector<Result> results(count);
  if (seed_) {
    results.at(0).status = checks::generate_from_test_seed(engine, *algorithm_, *seed_,
                                                           pairs.public_keys, pairs.secret_keys);
  } else {
    engine.generate(*algorithm_, pairs.public_keys, pairs.secret_keys, results);
  }
  if (std::ranges::any_of(results, [](Result result) { return result.status != Status::ok; })) {
    throw Failure("", "key generation failed");
  }
  return pairs;
}

formats::KeyView KeyMaker::view(const Pairs& pairs, std::size_t i) const {
  return {{algorithm_},
          Rows::fixed(pairs.public_keys, algorithm_->public_key_size)[i],
          Rows::fixed(pairs.secret_keys, algorithm_->secret_key_size)[i]};
}

SecretText KeyMaker::encode(const formats::KeyView& key, ByteView passphrase) const {
  return format_ == "age"
             ? formats::age::write_key(key)
             : formats::write_key(key, formats::encoding_from_name(format_), passphrase);
}

void KeyMaker::write(const formats::KeyView& key, const std::string& name) const {
  OutputFile secret_file(name + ".key", rules(true));
  OutputFile public_file(name + ".pub", rules(false));
  secret_file.write(encode(key, passphrase_));
  public_file.write(encode(key.public_part(), {}));
  OutputFile::commit_both(public_file, secret_file);
}

}  // namespace latcrypt::workflows
