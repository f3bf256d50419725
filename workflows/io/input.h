// Opening and reading the files that the user names.
#pragma once

#include <limits>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "formats/bytes.h"
#include "formats/error.h"
#include "workflows/io/file.h"

namespace latcrypt::workflows {

// The files that a Runner has read.
class Inputs {
 public:
  // Anything but a folder; "-" is standard input. A pipe may be opened only once, because a second
  // reader would take it for empty. Any thread may call this.
  File open(const std::string& path);
  // The same, for a file that no output may replace. Not while a pipeline runs.
  File open_protected(const std::string& path);
  // All of such a file, which is a key or the like, or of the variable that `env:NAME` names.
  SecretBytes read_small_file(const std::string& path,
                              std::size_t limit = formats::limits::small_file);

  void protect(FileId id) { protected_.push_back(id); }
  [[nodiscard]] bool protects(FileId id) const;

 private:
  std::vector<FileId> protected_;
  std::mutex streams_mutex_;
  std::set<FileId> streams_;
};

// Never a file of that name, which anybody might have planted.
inline bool names_variable(std::string_view path) { return path.starts_with("env:"); }

// Opens a regular file, or a link to one, and never waits for a pipe.
File open_regular(const std::string& path);

// Throws unless `file` is a regular one.
void require_regular(File& file);

// The rest of the file. Past `limit` bytes, it stops reading and throws.
SecretBytes read_all(File& file, std::size_t limit = std::numeric_limits<std::size_t>::max());

}  // namespace latcrypt::workflows
