// A library for LD_PRELOAD, which makes one kind of call go wrong at a chosen moment.
//
//   FAULT_CALL    read, write, fsync, rename (or link) or thread
//   FAULT_PATH    a part of the file's path
//   FAULT_AFTER   how many such calls pass first
//   FAULT_ERRNO   the error of every later one
//   FAULT_RUN     a shell command to run before the first later one
//   FAULT_NAMED   if not empty, no file system has files without a name, as on NFS
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/types.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdarg>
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
  const std::string link = "/proc/thread-self/fd/" + std::to_string(descriptor);
  return readlink(link.c_str(), path.data(), path.size() - 1) > 0 ? path.data() : "";
}

// Unlike std::system, this leaves the caller's signals as they are.
bool run(std::string command) {
  std::string shell = "sh";
  std::string option = "-c";
  const std::array<char*, 4> words{shell.data(), option.data(), command.data(), nullptr};
  pid_t child = 0;
  int status = 0;
  return posix_spawnp(&child, "sh", nullptr, nullptr, words.data(), environ) == 0 &&
         waitpid(child, &status, 0) == child && status == 0;
}

bool fails(std::string_view call, std::string_view path) {
  static std::atomic<int> calls = 0;
  if (call != setting("FAULT_CALL") || path.find(setting("FAULT_PATH")) == std::string_view::npos) {
    return false;
  }
  const int late = calls++ - number("FAULT_AFTER");
  if (late == 0 && !setting("FAULT_RUN").empty() && !run(std::string(setting("FAULT_RUN")))) {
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

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): as libc declares it
int open(const char* path, int flags, ...) {
  const bool unnamed = (flags & O_TMPFILE) == O_TMPFILE;
  if (unnamed && !setting("FAULT_NAMED").empty()) {
    errno = EOPNOTSUPP;
    return -1;
  }
  va_list rest;
  va_start(rest, flags);
  const mode_t mode = unnamed || (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;
  va_end(rest);
  return openat(AT_FDCWD, path, flags, mode);
}

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*body)(void*),
                   void* argument) noexcept {
  return fails("thread", "")
             ? errno
             : call_original<int>("pthread_create", thread, attributes, body, argument);
}

int linkat(int from_folder, const char* from, int to_folder, const char* to, int flags) noexcept {
  return fails("rename", to)
             ? -1
             : call_original<int>("linkat", from_folder, from, to_folder, to, flags);
}

int renameat2(int from_folder, const char* from, int to_folder, const char* to,
              unsigned flags) noexcept {
  return fails("rename", to)
             ? -1
             : call_original<int>("renameat2", from_folder, from, to_folder, to, flags);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
