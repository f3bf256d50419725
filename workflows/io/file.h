// An open file that knows its name, so that every failure can give it.
#pragma once

#include <sys/stat.h>

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace latcrypt::workflows {

// What every link to one file has in common: its device and inode.
using FileId = std::pair<std::uint64_t, std::uint64_t>;

enum class FileType : std::uint8_t { regular, folder, link, pipe, socket, device, disk };

struct FileTime {
  std::chrono::seconds seconds;  // since 1970
  std::chrono::nanoseconds fraction;

  bool operator==(const FileTime&) const = default;
};

struct FileInfo {
  explicit FileInfo(const struct stat& status);

  FileId id;
  FileType type;
  std::uint64_t size;  // 0 unless regular
  mode_t permissions;
  uid_t owner;
  gid_t group;
  FileTime modified;  // which anybody may set
  FileTime changed;   // which only the clock sets, at any change to the file
};

// As the facts of a Reason have it: "file", "folder", "symbolic link" and so on.
std::string name_of(FileType type);

enum class Links : bool { keep, follow };

// Nothing, with errno set, if the file cannot be examined.
std::optional<FileInfo> examine(const std::string& path, Links links = Links::follow);
std::optional<FileInfo> examine(int descriptor);
// False unless both exist.
bool same_file(const std::string& one, const std::string& other);

// Returns 0 or an errno value.
int write_fully(int descriptor, std::string_view bytes);

class File {
 public:
  File() = default;
  // Owns `descriptor`. If that is negative, throws for `action`, with the reason in errno.
  File(int descriptor, std::string_view name, std::string_view action = "open");
  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }
  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  int release() { return std::exchange(descriptor_, -1); }  // to another owner
  const FileInfo& info();                                   // as it was when first asked

  // File times move in steps, so a second change within a step would not show. This waits for the
  // end of the step of the last change, if that is at most `patience` away.
  void outwait_last_change(std::chrono::milliseconds patience);
  static constexpr std::chrono::milliseconds clock_tick{20};      // enough for most file systems
  static constexpr std::chrono::milliseconds longest_step{2020};  // and this for all
  // Throws if a regular file is no longer as `info` found it. Reading to the end checks this.
  void check_unchanged() const;

  // The same, from now on, for what was found when the file was opened before.
  void expect(const FileInfo& before);

  // Fills the buffer from that place, or throws.
  void read_at(std::uint64_t offset, std::span<std::uint8_t> buffer) const;
  // Whatever one read gives: 0 bytes at the end only.
  std::size_t read_some(std::span<std::uint8_t> buffer);
  // Fills the buffer, unless the file ends first.
  std::size_t read(std::span<std::uint8_t> buffer);
  void write(std::string_view bytes);
  void sync();
  // Unlike the destructor, reports a write that failed late.
  void close();

 private:
  int descriptor_ = -1;
  std::string name_;
  std::optional<FileInfo> info_;
  std::uint64_t bytes_read_ = 0;
};

// "a/b/c" to "a/b" and "c"; "c" to "." and "c".
std::string folder_of(std::string_view path);
std::string_view base_name(std::string_view path);
// Of a relative path: "a/b/c" to "a/b", and "c" to "".
std::string parent_of(std::string_view path);
// An empty `folder` leaves the name as it is.
std::string join_path(std::string_view folder, std::string_view name);
// Absolute and without links; nothing, with errno set, if the file does not exist.
std::optional<std::string> real_path(const std::string& path);

}  // namespace latcrypt::workflows
