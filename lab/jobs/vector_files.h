// From an operand of `kat` to its files, out of any folder, archive and compression.
#pragma once

#include "workflows/certs/sources.h"

namespace latcrypt::lab {

class VectorFiles {
 public:
  struct File {
    workflows::certs::Source source;
    std::optional<std::size_t> results{};  // among the files, if it is a prompt that has them
    bool is_results = false;
  };

  VectorFiles(Runner& runner, const std::string& operand);

  [[nodiscard]] const std::vector<File>& all() const { return files_; }
  // Throws Failure, as does the next unless there is just one.
  [[nodiscard]] std::string text_of(const File& file) const;
  [[nodiscard]] std::string only_text() const;

 private:
  void pair_prompts();

  std::string operand_;
  workflows::PathList paths_;
  workflows::certs::Sources sources_;
  std::vector<File> files_;
};

// Without the suffix of a compression.
std::string_view plain_name(std::string_view path);

}  // namespace latcrypt::lab
