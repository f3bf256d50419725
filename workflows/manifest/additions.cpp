#include "workflows/manifest/additions.h"

#include <algorithm>
#include <atomic>
#include <future>

#include "latcrypt/manifest.h"
#include "workflows/manifest/tree_reader.h"

namespace latcrypt::workflows {
namespace {

struct UnreadFolder {
  std::string path;
  std::vector<FileId> ancestors{};
};

struct Sightings {
  std::vector<Addition> additions;
  std::vector<UnreadFolder> folders;
};

void search_folder(UnreadFolder& folder, TreeReader& reader, const ListedPaths& listed,
                   Sightings& found) try {
  const bool is_top = folder.ancestors.empty();
  const bool holds_any =
      reader.read(folder.path, folder.ancestors, [&](const std::string& path, FileType type) {
        if (type == FileType::folder) {
          found.folders.push_back({path + "/", folder.ancestors});
        } else if (!listed.contains(path)) {
          found.additions.push_back({path});
        }
      });
  if (!holds_any && !is_top && !listed.contains(folder.path)) {
    found.additions.push_back({folder.path});
  }
} catch (const Failure& failure) {
  // If it is gone, or is no folder, its entries say so.
  if (const Cause why = failure.reason().cause;
      why != cause::file_missing && why != cause::link_on_path) {
    found.additions.push_back({folder.path, std::make_unique<Failure>(failure)});
  }
}

}  // namespace

// In rounds, each over the folders that were found last, so that those which wait stay few.
std::vector<Addition> find_additions(const Root& root, const Subtrees& folders,
                                     Exclusions exclusions, ListedPaths& listed, unsigned threads,
                                     const std::stop_token& stop) {
  constexpr std::size_t most_in_round = 4096;
  constexpr std::size_t worth_a_thread = 8;
  std::vector<UnreadFolder> unread;
  for (const std::string_view folder : folders.paths()) {
    if (!exclusions.cover(folder)) {
      listed.prepare();
      unread.push_back({std::string(folder)});
    }
  }
  std::vector<Addition> additions;
  while (!unread.empty() && !stop.stop_requested()) {
    const auto round = std::span(unread).last(std::min(unread.size(), most_in_round));
    std::atomic<std::size_t> next = 0;
    const auto search = [&](Exclusions own) {
      Sightings found;
      TreeReader reader(root, own);
      for (std::size_t i = next++; i < round.size() && !stop.stop_requested(); i = next++) {
        search_folder(round[i], reader, listed, found);
      }
      return found;
    };
    std::vector<std::future<Sightings>> searches;
    searches.push_back(std::async(std::launch::deferred, search, exclusions));
    while (searches.size() < std::min<std::size_t>(threads, round.size() / worth_a_thread)) {
      searches.push_back(std::async(search, exclusions));
    }
    std::vector<UnreadFolder> deeper;
    for (std::future<Sightings>& each : searches) {
      Sightings found = each.get();
      std::ranges::move(found.additions, std::back_inserter(additions));
      std::ranges::move(found.folders, std::back_inserter(deeper));
    }
    unread.resize(unread.size() - round.size());
    std::ranges::move(deeper, std::back_inserter(unread));
  }
  std::ranges::sort(additions, {}, &Addition::path);
  return additions;
}

}  // namespace latcrypt::workflows
