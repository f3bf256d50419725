// A signature file for each file: what the single and batch forms of sign and verify share.
#pragma once

#include "workflows/walk/file_run.h"

namespace latcrypt::workflows {

namespace option {
inline constexpr Option signature_out{"-o", "--out", "SIG", "for one FILE; default: FILE.sig"};
inline constexpr Option signature_in{"-s", "--signature", "SIG", "for one FILE; default: FILE.sig"};
inline constexpr Option signature_format{"", "--format", "pem|json|raw", "default: pem"};
}  // namespace option

// `own`, followed by the options of the single form.
std::vector<Option> with_sign_options(std::vector<Option> own);
std::vector<Option> with_verify_options(std::vector<Option> own);

Outcome sign_files(const Arguments& arguments, Form form);
Outcome verify_files(const Arguments& arguments, Form form);

// The files of one such run, each with the name of its signature.
struct Detached : FileRun {
  // `override` is the option that names the signature of a single file.
  Detached(Run& current, const PathList& paths, const Option& override, Signatures signatures);

  [[nodiscard]] std::string signature_of(const Item& item) const {
    return chosen_name.value_or(item.path + std::string(signature_suffix));
  }

  std::optional<std::string> chosen_name;
};

// Takes its items from the feed, and reports them.
class DetachedChunk : public Chunk {
 public:
  explicit DetachedChunk(Detached& detached) : files(detached) {}

  bool fill() override { return files.feed.fill(items); }
  void drain() override { files.report(items); }

 protected:
  Detached& files;
  std::vector<Item> items;
};

}  // namespace latcrypt::workflows
