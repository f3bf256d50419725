// An open file that knows its name, so that every failure can give it.
#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace latcrypt::cli {

// What every link to one file has in common: its device and inode.
using FileId = std::pair<std::uint64_t, std::uint64_t>;

enum class FileType : std::uint8_t { regular, folder, link, pipe, socket, device, disk };

struct FileInfo {
  explicit FileInfo(const struct stat& status);

  FileId id;
  FileType type;
  std::uint64_t size;  // 0 unless regular
};

// "a file", "a folder", "a symbolic link" and so on.
std::string_view describe(FileType type);

enum class Links : bool { keep, follow };

// Nothing, with errno set, if the file cannot be examined.
std::optional<FileInfo> examine(const std::string& path, Links links = Links::follow);
std::optional<FileInfo> examine(int descriptor);

// Returns 0 or an errno value.
int write_fully(int descriptor, std::string_view bytes);

class File {
 public:
  File() = default;
  // Owns `descriptor`. If that is negative, throws "cannot ACTION" with the reason in errno.
  File(int descriptor, std::string_view name, std::string_view action = "open");
  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }
  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  const FileInfo& info();  // as it was when first asked

  // Whatever one read gives: 0 bytes at the end only. A file that was cut meanwhile is an error.
  std::size_t read_some(std::span<std::uint8_t> buffer);
  // Fills the buffer, unless the file ends first.
  std::size_t read(std::span<std::uint8_t> buffer);
  void write(std::string_view bytes);
  void sync();
  // Unlike the destructor, reports a write that failed late.
  void close();

 private:
  void check_end() const;

  int descriptor_ = -1;
  std::string name_;
  std::optional<FileInfo> info_;
  std::uint64_t bytes_read_ = 0;
};

// "a/b/c" to "a/b" and "c"; "c" to "." and "c".
std::string folder_of(std::string_view path);
std::string_view base_name(std::string_view path);
// An empty `folder` leaves the name as it is.
std::string join_path(std::string_view folder, std::string_view name);
// Absolute and without links; nothing, with errno set, if the file does not exist.
std::optional<std::string> real_path(const std::string& path);

}  // namespace latcrypt::cli
