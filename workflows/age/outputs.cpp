#include "workflows/age/outputs.h"

#include <unistd.h>

#include <filesystem>

#include "workflows/io/folders.h"

namespace latcrypt::workflows {
namespace {

constexpr std::string_view age_suffix = ".age";

bool is_encrypted_name(std::string_view name) { return !without_suffix(name, age_suffix).empty(); }

}  // namespace

AgeOutputs::AgeOutputs(Runner& runner, const AgeFiles& files, const PathList& paths,
                       Direction direction)
    : observer_(runner.observer()),
      direction_(direction),
      may_collide_(paths.size() > 1),
      walk_rules_{.folders = !files.out,
                  .distinct = paths.listed() != 0,
                  .passes_over = [this](const Item& item) { return cause_to_pass_over(item); }},
      items_([this, &paths] { return list_inputs(paths, walk_rules_); }),
      rules_{.inputs = &runner.inputs(),
             .items = &items_,
             .force = files.force,
             .secret = direction == Direction::decrypt,
             .synced = true,
             .derived_name = !files.out} {
  if (files.out && files.out_dir) {
    throw Error("one output file does not go with an output folder");
  }
  paths.check_names(files.out.has_value());
  if (files.out_dir) {
    if (files.out_dir->empty()) {
      throw Failure({cause::output_unnamed});
    }
    mirror_.emplace(*files.out_dir, rules_.secret ? S_IRWXU : ACCESSPERMS);
    walk_rules_.on_folder = std::bind_front(&Mirror::note_folder, &*mirror_);
  }
  if (files.out) {
    chosen_.emplace(*files.out, rules_);
    if (files.on_out_opened) {
      files.on_out_opened(chosen_->file().descriptor());
    }
  }
}

std::optional<Cause> AgeOutputs::cause_to_pass_over(const Item& item) const {
  if (direction_ == Direction::decrypt) {
    return item.named || is_encrypted_name(item.path) ? std::nullopt
                                                      : std::optional(cause::not_named_as_age_file);
  }
  // Among the outputs, such a file may be from an earlier run or another shard.
  const bool temporary = is_temporary_name(base_name(item.path));
  if (!temporary && !is_encrypted_name(item.path)) {
    return std::nullopt;
  }
  const bool beside =
      !mirror_ || same_file(folder_of(item.path), folder_of(mirror_->path_of(item)));
  if (beside ? item.named : !mirror_->is_reached_through_root(item)) {
    return std::nullopt;
  }
  return temporary ? cause::named_as_temporary : cause::named_as_age_file;
}

std::string AgeOutputs::name_for(const Item& item) const {
  std::string name = mirror_ ? mirror_->path_of(item) : item.path;
  if (direction_ == Direction::encrypt) {
    return name.append(age_suffix);
  }
  if (!is_encrypted_name(item.path)) {
    throw Failure({cause::no_age_suffix, item.path});
  }
  name.resize(name.size() - age_suffix.size());
  return name;
}

Route AgeOutputs::route(Item& item) const {
  Route route{item};
  if (follow_inputs()) {
    attempt(item, [&] { route.output = name_for(item); });
  }
  return route;
}

void AgeOutputs::claim(Item& item) {
  if (!may_collide_) {
    return;
  }
  const std::string name = name_for(item);
  if (!claimed_.insert(PathDigest(std::filesystem::path(name).lexically_normal().native()))) {
    throw Failure({cause::two_inputs_one_output, name});
  }
}

void AgeOutputs::finish() {
  if (mirror_) {
    mirror_->finish(observer_);
  }
}

void WrittenOutputs::write(const Route& route, const FileInfo& source, const Step& fill,
                           const Stamper* stamper) {
  Item& item = route.item;
  if (outputs_.chosen_) {
    fill(*outputs_.chosen_);
    outputs_.chosen_->commit();
    item.pass();
    return;
  }
  std::string folder = folder_of(route.output);
  if (outputs_.mirror_) {
    outputs_.mirror_->make_folder(folder);
  }
  OutputRules rules = outputs_.rules_;
  rules.executable = (source.permissions & S_IXUSR) != 0;
  if (stamper != nullptr && stamper->updates()) {
    rules.replaceable = [&](File& old) { return Stamper::is_made_from(item.path, old); };
    rules.if_exists = cause::not_own_age_file;
  }
  auto output = std::make_unique<OutputFile>(route.output, std::move(rules));
  fill(*output);
  set_modified(output->file(), source.modified, outputs_.observer_);
  if (stamper != nullptr && !stamper->stamp(item.path, source, output->file()) &&
      stamper->updates()) {
    outputs_.observer_.notice({cause::stamps_not_kept});
  }
  waiting_.push_back({&item, std::move(folder), std::move(output)});
  if (waiting_.size() >= most_open_) {
    commit();
  }
}

// The run that wrote the output may have ended before its name was on the disk.
void WrittenOutputs::keep(const Route& route) {
  route.item.unchanged = true;
  kept_.push_back({&route.item, folder_of(route.output), nullptr});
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
