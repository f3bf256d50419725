// The tree under an output folder, which has the folders of the input.
#pragma once

#include <mutex>
#include <set>

#include "workflows/walk/walk.h"

namespace latcrypt::workflows {

class Mirror {
 public:
  // Folders below `root` are made with `mode`.
  Mirror(std::string root, mode_t mode) : root_(std::move(root)), mode_(mode) {}

  // Where the counterpart of an input goes. It is always under the root.
  [[nodiscard]] std::string path_of(const Item& item) const;
  // Whether the part of an input's path that is kept goes through the root, as it does when the
  // root is among the inputs.
  [[nodiscard]] bool is_reached_through_root(const Item& item) const;

  // These take a folder at or under the root. Any thread may call them.
  // Throws if a link would lead out of the root.
  void make_folder(const std::string& path);
  // Adds it to `folders`, with those between it and the root.
  void add_with_parents(std::string path, std::set<std::string>& folders) const;

  // For each folder that the walk enters.
  void note_folder(const Item& folder, const FileInfo& info, bool empty);
  // After the last file: makes the empty folders, and gives all of them their times.
  void finish(Observer& observer);

 private:
  struct Folder {
    std::string path;
    FileTime modified;
    bool empty;
  };

  [[nodiscard]] bool is_below_root(std::string_view path) const;
  void make_one(const std::string& path) const;

  std::string root_;
  mode_t mode_;
  std::mutex mutex_;  // guards made_
  PathSet made_;
  std::vector<Folder> folders_;
};

// The observer hears if the file system does not let us.
void set_modified(File& file, FileTime time, Observer& observer);

}  // namespace latcrypt::workflows
