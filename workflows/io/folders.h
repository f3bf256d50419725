// Reading and making folders, and making what is in them last.
#pragma once

#include <functional>
#include <set>
#include <string>

#include "workflows/io/file.h"

namespace latcrypt::workflows {

File open_folder(const std::string& path);
// Each name in it, in the file system's order.
void read_folder(File& folder, const std::function<void(std::string_view, FileType)>& take);

// With the folders above it, unless it exists. What it makes is on the disk when it returns.
void create_folder(const std::string& path);

// Puts the names in a folder on the disk. One that we may write to but not read cannot be synced.
void sync_folder(const std::string& path);
void sync_folders(const std::set<std::string>& paths);

// From this many files on, it pays to have the file system write out all that it holds first. Each
// file is still synced: that reports its faults, and not every file system obeys the first call.
inline constexpr std::size_t many_syncs = 16;

}  // namespace latcrypt::workflows
