#include "lab/jobs/vector_files.h"

#include <map>

#include "formats/encoding/saved_text.h"
#include "formats/encoding/text.h"
#include "workflows/io/failure.h"
#include "workflows/io/input.h"

namespace latcrypt::lab {

std::string_view plain_name(std::string_view path) {
  for (const std::string_view suffix : {".gz", ".xz", ".bz2", ".zst"}) {
    path.remove_suffix(path.ends_with(suffix) ? suffix.size() : 0);
  }
  return path;
}

VectorFiles::VectorFiles(Runner& runner, const std::string& operand)
    : operand_(operand), paths_(operand), sources_(paths_, {}, runner) {
  for (workflows::certs::Source source; sources_.next(source);) {
    if (const auto info = source.path == "-"
                              ? workflows::examine(0)
                              : workflows::examine(source.path.substr(0, source.outer_size))) {
      runner.inputs().protect(info->id);
    }
    if (!source.ends_archive || source.failure) {
      files_.push_back({source});
    }
  }
  pair_prompts();
}

// By the last word of its path that marks it as a prompt.
void VectorFiles::pair_prompts() {
  using Words = std::pair<std::string_view, std::string_view>;
  constexpr std::array marks{Words{"prompt", "expectedResults"}, Words{"prompt", "expected"},
                             Words{"vectors", "expected"}, Words{"request", "response"}};
  std::map<std::string_view, std::size_t> by_name;
  for (std::size_t i = 0; i < files_.size(); ++i) {
    by_name.emplace(plain_name(files_[i].source.path), i);
  }
  for (File& file : files_) {
    for (const auto& [asks, answers] : marks) {
      std::string name(plain_name(file.source.path));
      const std::size_t at = name.rfind(asks);
      const auto found =
          at == name.npos ? by_name.end() : by_name.find(name.replace(at, asks.size(), answers));
      if (found != by_name.end() && !file.results) {
        file.results = found->second;
        files_[found->second].is_results = true;
      }
    }
  }
}

std::string VectorFiles::text_of(const File& file) const {
  constexpr std::uint64_t largest = 1 << 30;
  const workflows::certs::Source& source = file.source;
  if (source.failure) {
    throw Failure(*source.failure);
  }
  if (source.size > largest) {
    throw Failure({.cause = cause::file_too_large,
                   .file = source.path,
                   .wanted = std::to_string(largest >> 20)});
  }
  std::string text(source.size, '\0');
  if (workflows::File last; !text.empty()) {
    sources_.read(source, source.path, 0,
                  {reinterpret_cast<std::uint8_t*>(text.data()), text.size()}, last);
  }
  return text.erase(0, formats::TextDecoder(formats::bytes_of(text), false).mark_size());
}

std::string VectorFiles::only_text() const {
  if (files_.size() != 1) {
    throw workflows::reader_failure(
        operand_, formats::refusal(formats::counted(files_.size(), "file"), "one"));
  }
  return text_of(files_[0]);
}

}  // namespace latcrypt::lab
