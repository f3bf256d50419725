#include "workflows/age/outputs.h"

#include <unistd.h>

#include <filesystem>

#include "cli/support/console.h"
#include "workflows/io/folders.h"

namespace latcrypt::workflows {
namespace {

constexpr std::string_view age_suffix = ".age";

bool is_encrypted_name(std::string_view name) { return !without_suffix(name, age_suffix).empty(); }

}  // namespace

AgeOutputs::AgeOutputs(Run& run, const PathList& paths, Direction direction, Inputs& inputs)
    : direction_(direction),
      may_collide_(paths.size() > 1),
      updates_(run.arguments.has(option::update)) {
  const Arguments& arguments = run.arguments;
  const bool encrypting = direction == Direction::encrypt;
  const bool one_file = run.form == Form::single || arguments.has(option::age_out);
  arguments.refuse_together(option::out_dir, option::age_out);
  arguments.refuse_together(option::update, option::age_out);
  if (run.form == Form::batch) {
    check_operands(arguments, paths, option::age_out,
                   encrypting ? "add .age to" : "take .age from");
  }
  walk_rules_ = {.folders = !one_file,
                 .distinct = paths.listed() != 0,
                 .passes_over = [this](const Item& item) { return reason_to_pass_over(item); }};
  if (arguments.has(option::out_dir)) {
    mirror_.emplace(arguments.required(option::out_dir), encrypting ? ACCESSPERMS : S_IRWXU);
    walk_rules_.on_folder = std::bind_front(&Mirror::note_folder, &*mirror_);
  }
  inputs.add_later([&paths, rules = walk_rules_] { return list_inputs(paths, rules); });
  rules_ = {.inputs = &inputs,
            .force = arguments.has(option::force),
            .secret = !encrypting,
            .synced = true,
            .derived_name = !one_file};
  if (one_file) {
    chosen_.emplace(arguments.value(option::age_out).value_or("-"), rules_);
    if (chosen_->is_standard_output() ||
        (run.form == Form::single && !arguments.has(option::json))) {
      run.report.yield_standard_output();
    }
  }
}

std::string_view AgeOutputs::reason_to_pass_over(const Item& item) const {
  if (direction_ == Direction::decrypt) {
    return item.named || is_encrypted_name(item.path) ? "" : "not named *.age";
  }
  // Among the outputs, such a file may be from an earlier run or another shard.
  const bool temporary = is_temporary_name(base_name(item.path));
  if (!temporary && !is_encrypted_name(item.path)) {
    return "";
  }
  const bool beside =
      !mirror_ || same_file(folder_of(item.path), folder_of(mirror_->path_of(item)));
  if (beside ? item.named : !mirror_->is_reached_through_root(item)) {
    return "";
  }
  return temporary ? named_as_temporary : "named *.age";
}

std::string AgeOutputs::name_for(const Item& item) const {
  std::string name = mirror_ ? mirror_->path_of(item) : item.path;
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

void AgeOutputs::finish() {
  if (mirror_) {
    mirror_->finish();
  }
}

void WrittenOutputs::write(Item& item, const FileInfo& source, const Step& fill,
                           const Stamper* stamper) {
  if (outputs_.chosen_) {
    fill(*outputs_.chosen_);
    outputs_.chosen_->commit();
    item.pass();
    return;
  }
  const std::string name = outputs_.name_for(item);
  if (outputs_.mirror_) {
    outputs_.mirror_->make_folder(folder_of(name));
  }
  OutputRules rules = outputs_.rules_;
  rules.executable = (source.permissions & S_IXUSR) != 0;
  if (stamper != nullptr && outputs_.updates_) {
    rules.replaceable = [&](File& old) { return Stamper::is_made_from(item.path, old); };
    rules.replaceable_kind = "stamped as an earlier output of this path";
  }
  auto output = std::make_unique<OutputFile>(name, std::move(rules));
  fill(*output);
  set_modified(output->file(), source.modified);
  if (stamper != nullptr && !stamper->stamp(item.path, source, output->file()) &&
      outputs_.updates_) {
    warn_once(
        "the output's file system takes no extended attributes, so --update can skip nothing");
  }
  waiting_.push_back({&item, folder_of(name), std::move(output)});
  if (waiting_.size() >= most_open_) {
    commit();
  }
}

// The run that wrote the output may have ended before its name was on the disk.
void WrittenOutputs::keep(Item& item) {
  item.unchanged = true;
  kept_.push_back({&item, folder_of(outputs_.name_for(item)), nullptr});
}

void WrittenOutputs::commit() {
  if (waiting_.size() >= many_syncs) {
    syncfs(waiting_.front().output->file().descriptor());
  }
  // A new name would give each later sync something to write again.
  for (Waiting& file : waiting_) {
    attempt(*file.item, [&] { file.output->sync(); });
  }
  for (Waiting& file : waiting_) {
    attempt(*file.item, [&] { file.output->publish(); });
    file.output.reset();
  }
  std::ranges::move(std::exchange(kept_, {}), std::back_inserter(waiting_));
  std::set<std::string> folders;
  for (const Waiting& file : waiting_) {
    if (outputs_.mirror_) {
      outputs_.mirror_->add_with_parents(file.folder, folders);
    }
    folders.insert(file.folder);
  }
  std::optional<Failure> not_synced;
  try {
    sync_folders(folders);
  } catch (const Failure& failure) {
    not_synced = failure;
  }
  for (const Waiting& file : std::exchange(waiting_, {})) {
    file.item->unchanged = file.item->unchanged && !not_synced;
    attempt(*file.item, [&] { not_synced ? file.item->fail(*not_synced) : file.item->pass(); });
  }
}

}  // namespace latcrypt::workflows
