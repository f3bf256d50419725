#include "cli/support/passphrase.h"

#include <fcntl.h>
#include <sodium.h>

#include <cerrno>

#include "cli/support/hidden_prompt.h"
#include "workflows/io/input.h"
#include "formats/encoding/text.h"

namespace latcrypt::cli {
namespace {

SecretBytes ask(const std::string& prompt, std::string_view key_name) {
  const int descriptor = open("/dev/tty", O_RDWR | O_CLOEXEC);
  if (descriptor < 0) {
    throw Failure(key_name, "a passphrase is needed, and there is no terminal to ask on",
                  "give it with --passphrase-file FILE");
  }
  File terminal(descriptor, "/dev/tty");
  const HiddenPrompt hidden(terminal, prompt);
  SecretBytes typed;
  std::uint8_t byte = 0;
  while (terminal.read_some({&byte, 1}) == 1 && byte != '\n') {
    typed.push_back(byte);
  }
  return typed;
}

}  // namespace

Passphrase::Passphrase(const std::optional<std::string>& file, Inputs& inputs) {
  if (!file) {
    return;
  }
  source_ = *file;
  if (*file != "-" && !examine(*file)) {
    const Failure cause = Failure::from_errno("the passphrase file", "open", errno);
    throw Failure(cause.file(), cause.reason(),
                  "name a file that holds the passphrase; what you gave is not shown, in case it "
                  "is the passphrase itself");
  }
  File input = open_input(*file);
  inputs.add(input);
  const SecretText text = formats::decode_text(read_all(input, formats::limits::small_file));
  std::string_view line = std::string_view(text).substr(0, text.find('\n'));
  line.remove_suffix(line.ends_with('\r') ? 1 : 0);
  value_ = formats::copy_of<SecretBytes>(formats::bytes_of(line));
}

ByteView Passphrase::to_open(std::string_view key_name) {
  if (!value_) {
    value_ = ask("Passphrase for " + formats::printable(key_name) + ": ", key_name);
  }
  return *value_;
}

ByteView Passphrase::to_protect() {
  if (!value_) {
    const SecretBytes first = ask("New passphrase: ", "");
    const SecretBytes second = first.empty() ? first : ask("New passphrase, again: ", "");
    if (first.size() != second.size() ||
        (!first.empty() && sodium_memcmp(first.data(), second.data(), first.size()) != 0)) {
      throw Failure("", "the two passphrases differ", "nothing was written; try again");
    }
    value_ = first;
  }
  if (value_->empty()) {
    throw Failure(source_, "found an empty passphrase, wanted at least one character");
  }
  return *value_;
}

}  // namespace latcrypt::cli
