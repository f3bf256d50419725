// Keeps a secret that was given in place of a file's name out of messages, and so out of logs.
#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace latcrypt::workflows {

class WithheldWords {
 public:
  // Keeps it if it may be a key in raw bytes, base64 or hex: if it is long enough, and looks like
  // neither a path nor a recipient. Add them all before the first message.
  void add(std::string_view word);

  // The message, without any part of a word that was kept and names no file. Any thread may ask.
  std::string redact(std::string_view message);

 private:
  void cut_into_pieces();

  std::vector<std::string> suspects_;
  std::once_flag cut_once_;
  std::unordered_set<std::string_view> pieces_;  // of the suspects
};

}  // namespace latcrypt::workflows
