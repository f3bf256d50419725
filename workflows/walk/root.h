// The folder that a manifest's paths are relative to.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "latcrypt/verdict.h"
#include "workflows/io/file.h"

namespace latcrypt::workflows {

class Root {
 public:
  // Which links a file may be reached through.
  enum class Follow : std::uint8_t { none, inside, all };

  // Opens many files of one folder, and resolves its path once. For one thread.
  class Cursor {
   public:
    explicit Cursor(const Root& root) : root_(root) {}

    [[nodiscard]] File open_file(const std::string& path, Outcome if_absent);

   private:
    const Root& root_;
    std::optional<std::string> folder_path_;
    File folder_;
  };

  // `folder`, or else the manifest's, or for a stream the current one. `standard_stream` is the
  // file that "-" stands for.
  Root(const std::string& manifest, const std::optional<std::string>& folder,
       const std::string& standard_stream);

  void follow(Follow links) { follow_ = links; }
  [[nodiscard]] bool follows_links() const { return follow_ == Follow::all; }
  // Makes a file count as the manifest does.
  void leave_out(const std::string& file);

  // The relative path of a name that the user gave; "" is the root itself. Throws if it is outside.
  [[nodiscard]] std::string locate(const std::string& name) const;
  [[nodiscard]] bool is_manifest(std::string_view path) const;
  [[nodiscard]] const std::string& absolute() const { return absolute_; }
  [[nodiscard]] int descriptor() const { return folder_.descriptor(); }

  // These take a relative path. If something else is in its place, they fail with `if_absent`.
  [[nodiscard]] File open_file(const std::string& path, Outcome if_absent) const;
  [[nodiscard]] std::string read_link(const std::string& path, Outcome if_absent) const;
  [[nodiscard]] File open_folder(const std::string& path, Outcome if_absent) const;
  // Where `path` leads from `folder`, without links, or nothing if a step leaves the root.
  // `may_pass` can refuse each link on the way, and each folder that ".." leaves.
  using MayPass = std::function<bool(const std::string&)>;
  [[nodiscard]] std::optional<std::string> follow_inside(std::string folder, std::string path,
                                                         const MayPass& may_pass) const;
  // Of a link itself, unless all are followed. This one passes through linked folders, so it is no
  // check.
  [[nodiscard]] std::optional<FileInfo> peek(const std::string& path) const;

 private:
  [[nodiscard]] const std::string& resolve(const std::string& path) const;
  [[nodiscard]] std::optional<std::string> relative(const std::string& absolute) const;
  [[nodiscard]] std::optional<std::string> find(const std::string& name) const;
  [[nodiscard]] std::optional<std::string> find_through_links(const std::string& name) const;
  [[nodiscard]] File open(const std::string& path, int flags, Outcome if_absent) const;
  [[nodiscard]] int open_by_steps(const std::string& path, int flags) const;

  std::uint64_t serial_;  // tells this root from every other of the process
  std::string name_;
  File folder_;
  std::string absolute_;  // ends in a slash
  std::vector<std::string> manifest_paths_;
  Follow follow_ = Follow::none;
};

}  // namespace latcrypt::workflows
