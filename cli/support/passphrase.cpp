#include "cli/support/passphrase.h"

#include <fcntl.h>
#include <sodium.h>

#include "cli/support/hidden_prompt.h"
#include "formats/encoding/text.h"
#include "workflows/keys/form.h"

namespace latcrypt::cli {
namespace {

SecretBytes ask(const std::string& prompt, std::string_view key_name) {
  const int descriptor = open("/dev/tty", O_RDWR | O_CLOEXEC);
  if (descriptor < 0) {
    throw complaint(key_name, "a passphrase is needed, and there is no terminal to ask on",
                    "give it with --passphrase-file FILE");
  }
  workflows::File terminal(descriptor, "/dev/tty");
  const HiddenPrompt hidden(terminal, prompt);
  SecretBytes typed;
  std::uint8_t byte = 0;
  while (terminal.read_some({&byte, 1}) == 1 && byte != '\n') {
    typed.push_back(byte);
  }
  return typed;
}

}  // namespace

Passphrase::Passphrase(const std::optional<std::string>& file, Runner& runner)
    : source_(file.value_or("")) {
  if (file) {
    value_ = read_passphrase(runner, *file);
  }
}

ByteView Passphrase::to_open(std::string_view key_name) {
  if (!value_) {
    value_ = ask("Passphrase for " + formats::printable(key_name) + ": ", key_name);
  }
  return *value_;
}

AskPassphrase Passphrase::opening(const std::string& key_name) const {
  return [own = *this, key_name]() mutable { return own.to_open(key_name); };
}

ByteView Passphrase::to_protect() {
  if (!value_) {
    const SecretBytes first = ask("New passphrase: ", "");
    const SecretBytes second = first.empty() ? first : ask("New passphrase, again: ", "");
    if (first.size() != second.size() ||
        (!first.empty() && sodium_memcmp(first.data(), second.data(), first.size()) != 0)) {
      throw complaint("", "the two passphrases differ", "nothing was written; try again");
    }
    value_ = first;
  }
  return workflows::checked_new_passphrase(*value_, source_);
}

}  // namespace latcrypt::cli
