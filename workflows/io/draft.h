// A file that has no name until it is whole, so that not even SIGKILL leaves a part of it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "workflows/io/file.h"
#include "workflows/io/interruption.h"

namespace latcrypt::workflows {

// Where the file system has no such files, it has a temporary name, which a signal removes.
class Draft {
 public:
  // Opens `file`, which messages will call `name`, in the folder of `target`.
  Draft(File& file, std::string_view name, std::string target, mode_t mode);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  // Gives the file the target's name, and closes it. False if that is taken and must not be.
  [[nodiscard]] bool publish(bool replace);
  [[nodiscard]] bool is_published() const { return published_; }

 private:
  [[nodiscard]] int link_as(const std::string& path) const;
  void choose_temporary_name();

  File& file_;
  std::string target_;
  std::string temporary_;  // empty while the file has no name
  bool published_ = false;
  std::optional<OnInterruption> cleanup_;
};

// A fresh name in the folder of `path`.
std::string temporary_beside(std::string_view path);
// Whether a name without its folder has the form of those. Anybody can make one that has.
bool is_temporary_name(std::string_view name);
// Whether this process chose it.
bool is_own_temporary_name(std::string_view name);

}  // namespace latcrypt::workflows
