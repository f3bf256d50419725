#include "cli/age/outputs.h"

#include <filesystem>

namespace latcrypt::cli {
namespace {

constexpr std::string_view age_suffix = ".age";

bool is_encrypted_name(std::string_view name) { return !without_suffix(name, age_suffix).empty(); }
bool is_plain_name(std::string_view name) { return !is_encrypted_name(name); }

}  // namespace

AgeOutputs::AgeOutputs(Run& run, const PathList& paths, Direction direction, Inputs& inputs)
    : direction_(direction), may_collide_(paths.size() > 1) {
  const Arguments& arguments = run.arguments;
  const bool encrypting = direction == Direction::encrypt;
  const bool one_file = run.form == Form::single || arguments.has(option::age_out);
  arguments.refuse_together(option::out_dir, option::age_out);
  if (run.form == Form::batch) {
    check_operands(arguments, paths, option::age_out,
                   encrypting ? "add .age to" : "take .age from");
  }
  if (arguments.has(option::out_dir)) {
    folder_ = arguments.required(option::out_dir);
  }
  walk_rules_ = {.folders = !one_file, .takes = encrypting ? is_plain_name : is_encrypted_name};
  inputs.add_later([&paths, rules = walk_rules_] { return list_inputs(paths, rules); });
  rules_ = {.inputs = &inputs,
            .force = arguments.has(option::force),
            .secret = !encrypting,
            .derived_name = !one_file};
  if (one_file) {
    chosen_.emplace(arguments.value(option::age_out).value_or("-"), rules_);
    if (chosen_->is_standard_output() ||
        (run.form == Form::single && !arguments.has(option::json))) {
      run.report.yield_standard_output();
    }
  }
}

std::string AgeOutputs::name_for(const Item& item) const {
  std::string name = item.path;
  if (folder_) {
    name = join_path(*folder_, name.erase(0, name.find_first_not_of('/', item.parent_size)));
  }
  if (direction_ == Direction::encrypt) {
    return name.append(age_suffix);
  }
  if (!is_encrypted_name(item.path)) {
    throw Failure(item.path, "found a name without .age, wanted one to take that from",
                  "'latcrypt decrypt -o OUT FILE' takes any name");
  }
  name.resize(name.size() - age_suffix.size());
  return name;
}

void AgeOutputs::claim(Item& item) {
  if (chosen_) {
    return;
  }
  const std::string name = name_for(item);
  if (may_collide_ &&
      !claimed_.insert(PathDigest(std::filesystem::path(name).lexically_normal().native()))) {
    throw Failure(name, "found two inputs for this output, wanted one",
                  "name each file once; with --out-dir, name a folder above both");
  }
}

void AgeOutputs::write(const Item& item, const std::function<void(OutputFile&)>& fill) {
  std::optional<OutputFile> derived;
  if (!chosen_) {
    const std::string name = name_for(item);
    if (folder_) {
      create_folder(folder_of(name));
    }
    derived.emplace(name, rules_);
  }
  OutputFile& output = chosen_ ? *chosen_ : derived.value();
  fill(output);
  output.commit();
}

}  // namespace latcrypt::cli
