#include "workflows/walk/path_list.h"

#include "workflows/io/failure.h"
#include "workflows/keys/pasted.h"

namespace latcrypt::workflows {

PathList::PathList(const std::string& only) { add(only); }

PathList::PathList(const Paths& paths, Inputs& inputs) : shard_(paths.shard) {
  if (shard_.remainder >= shard_.count) {
    throw Error("a shard's remainder must be below its count");
  }
  for (const std::string& name : paths.names) {
    if (name.find('\0') != std::string::npos) {
      throw Error("a path cannot hold a NUL byte");
    }
    add(name);
  }
  if (!paths.list) {
    return;
  }
  File list = inputs.open_protected(*paths.list);
  const bool text = !paths.list_has_nuls;
  // Unmarked UTF-16 looks just like one-letter names from find -print0.
  LineReader lines(text ? text_from(bytes_from(list), false) : bytes_from(list), list.name(),
                   text ? '\n' : '\0');
  while (auto path = lines.next()) {
    path->remove_suffix(text && path->ends_with('\r') ? 1 : 0);
    if (path->find('\0') != std::string_view::npos) {
      throw Failure({cause::list_has_nul, list.name()});
    }
    if (const auto pasted = pasted_in_place_of_name(*path)) {
      throw Failure({*pasted == Pasted::secret_key ? cause::list_is_secret_key : cause::list_is_pem,
                     list.name()});
    }
    if (!path->empty()) {
      ++listed_;
      add(*path == "-" ? "./-" : *path);
    }
  }
}

void PathList::add(std::string_view path) {
  paths_.append(path);
  paths_.append({"\0", 1});
  ++size_;
  has_standard_input_ = has_standard_input_ || path == "-";
}

void PathList::check_names(bool second_name_given) const {
  if (second_name_given && size_ != 1) {
    throw Failure({.cause = cause::not_one_file, .found = std::to_string(size_)});
  }
  if (!second_name_given && has_standard_input_) {
    throw Failure({cause::input_unnamed});
  }
}

}  // namespace latcrypt::workflows
