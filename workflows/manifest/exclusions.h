// The patterns of the paths that a manifest leaves out. latcrypt(5) has the rules.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace latcrypt::workflows {

// For one thread at a time.
class Exclusions {
 public:
  // Throws for a pattern that could not mean what its writer thought.
  explicit Exclusions(std::span<const std::string> patterns);

  // Whether a pattern matches this path itself, which has no slash at its end.
  bool match(const std::string& path, bool is_folder);
  // Or any folder above it. A folder's path ends in a slash.
  bool cover(std::string_view path);
  // Those that have matched nothing.
  [[nodiscard]] std::vector<std::string> unused() const;

 private:
  struct Pattern {
    std::string given;
    std::string glob;
    bool whole_path;  // rather than its last name
    bool folders_only;
    bool used = false;
  };

  std::vector<Pattern> patterns_;
};

}  // namespace latcrypt::workflows
