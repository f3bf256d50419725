// A library for LD_PRELOAD, which makes one kind of call go wrong at a chosen moment.
//
//   FAULT_CALL    read, write, fsync or rename
//   FAULT_PATH    a part of the file's path
//   FAULT_AFTER   how many such calls pass first
//   FAULT_ERRNO   the error of every later one
//   FAULT_RUN     a shell command to run before the first later one
#include <dlfcn.h>
#include <sys/types.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

namespace {

std::string_view setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

int number(const char* name) {
  return static_cast<int>(std::strtol(setting(name).data(), nullptr, 10));
}

std::string path_of(int descriptor) {
  std::array<char, PATH_MAX> path{};
  const std::string link = "/proc/self/fd/" + std::to_string(descriptor);
  return readlink(link.c_str(), path.data(), path.size() - 1) > 0 ? path.data() : "";
}

bool fails(std::string_view call, std::string_view path) {
  static std::atomic<int> calls = 0;
  if (call != setting("FAULT_CALL") || path.find(setting("FAULT_PATH")) == std::string_view::npos) {
    return false;
  }
  const int late = calls++ - number("FAULT_AFTER");
  // NOLINTNEXTLINE(bugprone-command-processor): the test gives the command
  if (late == 0 && !setting("FAULT_RUN").empty() && std::system(setting("FAULT_RUN").data()) != 0) {
    std::abort();
  }
  errno = late >= 0 ? number("FAULT_ERRNO") : 0;
  return errno != 0;
}

template <class Result, class... Arguments>
Result call_original(const char* name, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

[[gnu::constructor]] void spare_children() { unsetenv("LD_PRELOAD"); }

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved
extern "C" {

ssize_t read(int descriptor, void* to, size_t size) {
  return fails("read", path_of(descriptor)) ? -1
                                            : call_original<ssize_t>("read", descriptor, to, size);
}

ssize_t pread(int descriptor, void* to, size_t size, off_t offset) {
  return fails("read", path_of(descriptor))
             ? -1
             : call_original<ssize_t>("pread", descriptor, to, size, offset);
}

ssize_t write(int descriptor, const void* from, size_t size) {
  return fails("write", path_of(descriptor))
             ? -1
             : call_original<ssize_t>("write", descriptor, from, size);
}

int fsync(int descriptor) {
  return fails("fsync", path_of(descriptor)) ? -1 : call_original<int>("fsync", descriptor);
}

int renameat2(int from_folder, const char* from, int to_folder, const char* to,
              unsigned flags) noexcept {
  return fails("rename", to)
             ? -1
             : call_original<int>("renameat2", from_folder, from, to_folder, to, flags);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
