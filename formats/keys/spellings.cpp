#include "formats/keys/spellings.h"

namespace latcrypt::formats {

std::vector<SecretBytes> spellings_of(ByteView passphrase, std::uint64_t most) {
  constexpr std::string_view mark = "\xef\xbb\xbf";
  constexpr std::size_t longest_for_openssl = 1023;
  std::vector<SecretBytes> all;
  const auto add = [&](std::string_view before, ByteView middle, std::string_view after) {
    if (all.empty() || all.size() < most) {
      all.push_back(copy_of<SecretBytes>(bytes_of(before)));
      append(all.back(), middle);
      append(all.back(), bytes_of(after));
    }
  };
  for (const std::string_view end : {"", "\r", "\n", "\r\n"}) {
    add("", passphrase, end);
  }
  add(mark, passphrase, "");
  add(mark, passphrase, "\r");
  if (!passphrase.empty()) {
    add("\xff\xfe", passphrase.first(1), "");  // OpenSSL stops at the first zero of UTF-16
  }
  if (passphrase.size() > longest_for_openssl) {
    add("", passphrase.first(longest_for_openssl), "");
  }
  return all;
}

}  // namespace latcrypt::formats
