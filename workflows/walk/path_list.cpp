#include "workflows/walk/path_list.h"

#include "workflows/io/input.h"
#include "cli/support/withheld.h"

namespace latcrypt::workflows {

PathList::PathList(const std::string& only) { add(only); }

PathList::PathList(const Arguments& arguments, Inputs& inputs) {
  arguments.refuse_without(option::null, option::files_from);
  for (const std::string& operand : arguments.operands()) {
    add(operand);
  }
  if (!arguments.has(option::files_from)) {
    return;
  }
  File list = open_input(arguments.required(option::files_from));
  inputs.add(list);
  const bool text = !arguments.has(option::null);
  // Unmarked UTF-16 looks just like one-letter names from find -print0.
  LineReader lines(text ? text_from(bytes_from(list), false) : bytes_from(list), list.name(),
                   text ? '\n' : '\0');
  while (auto path = lines.next()) {
    path->remove_suffix(text && path->ends_with('\r') ? 1 : 0);
    if (path->find('\0') != std::string_view::npos) {
      throw Failure(list.name(), "found a NUL byte, wanted one path a line",
                    "add -0 for a list from 'find -print0'");
    }
    if (const auto contents = contents_in_place_of_name(*path)) {
      throw Failure(list.name(), formats::found_wanted(*contents, "a list of paths"));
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
}

Shard::Shard(const Arguments& arguments) {
  if (const auto text = arguments.value(option::shard)) {
    const std::size_t slash = text->find('/');
    const std::uint64_t number = parse_integer(text->substr(0, slash)).value_or(0);
    count_ = slash == std::string::npos ? 0 : parse_integer(text->substr(slash + 1)).value_or(0);
    if (number == 0 || number > count_) {
      throw arguments.bad_value(option::shard, "I/N with I from 1 to N");
    }
    first_ = number - 1;
  }
}

}  // namespace latcrypt::workflows
