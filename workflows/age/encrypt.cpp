#include "formats/age/armor.h"
#include "formats/age/reader.h"
#include "formats/age/unwrap.h"
#include "formats/age/wrap.h"
#include "workflows/age/commands.h"
#include "workflows/age/keys.h"
#include "workflows/age/stamp.h"
#include "workflows/files/hashing.h"
#include "workflows/io/input.h"

namespace latcrypt::workflows {
namespace {

namespace age = formats::age;

constexpr Option armor{"-a", "--armor", "", "write text"};
constexpr Option passphrase{"", "--passphrase", "", "encrypt under a passphrase instead"};

struct Encryption {
  std::vector<age::Recipient> recipients;  // none under a passphrase
  Passphrase passphrase;
  bool armored;
  bool update;
  Stamper stamper{recipients, armored};
};

// A stamp says nothing about the passphrase, since it would let anybody test guesses quickly.
bool opens_with(const std::string& path, ByteView secret) {
  File file = open_regular(path);
  try {
    const age::Reader reader([&](std::span<std::uint8_t> buffer) { return file.read(buffer); },
                             file.info().size);
    if (!age::needs_passphrase(reader.header())) {
      return false;
    }
    age::unwrap_with_passphrase(reader.header(), secret);
    return true;
  } catch (const formats::FormatError&) {
    return false;
  }
}

class EncryptChunk : public AgeChunk {
 public:
  EncryptChunk(AgeRun& current, Encryption& encryption)
      : AgeChunk(current), encryption_(encryption) {}

 private:
  std::size_t take_group(std::span<Item> items) override {
    const std::span<const age::Recipient> recipients = encryption_.recipients;
    if (recipients.empty()) {
      take_under_passphrase(items[0]);
      return 1;
    }
    constexpr std::size_t most_stanzas = formats::limits::age_stanzas;
    items = items.first(std::min(items.size(), most_stanzas / recipients.size()));
    std::vector<Item*> wanted;
    for (Item& item : items) {
      attempt(item, [&] { is_current(item) ? written.keep(item) : wanted.push_back(&item); });
    }
    if (wanted.empty()) {
      return items.size();
    }
    const std::vector<age::NewFile> files = age::wrap(shared.run.engine, recipients, wanted.size());
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      attempt(*wanted[i], [&] {
        File input = open_item(*wanted[i]);
        encrypt(*wanted[i], input, [&]() -> const age::NewFile& { return files[i]; });
      });
    }
    return items.size();
  }

  // scrypt is slow, so it waits until both files are open.
  void take_under_passphrase(Item& item) {
    File input;
    attempt(item, [&] { input = open_item(item); });
    if (!item.undecided()) {
      return;
    }
    const ByteView secret = shared.passphrase([&] { return encryption_.passphrase.to_protect(); });
    attempt(item, [&] {
      if (is_current(item) && opens_with(shared.outputs.name_for(item), secret)) {
        written.keep(item);
      } else {
        encrypt(item, input, [&] { return age::wrap_with_passphrase(secret); });
      }
    });
  }

  [[nodiscard]] bool is_current(const Item& item) const {
    const auto source = encryption_.update ? examine(item.path) : std::nullopt;
    return source &&
           encryption_.stamper.is_current(item.path, *source, shared.outputs.name_for(item));
  }

  template <class Begin>
  void encrypt(Item& item, File& input, const Begin& begin) {
    input.outwait_last_change(shared.outputs.follow_inputs() ? File::longest_step
                                                             : File::clock_tick);
    const auto fill = [&](OutputFile& output) {
      const age::NewFile& file = begin();
      age::ArmorWriter armor_writer;
      std::string_view start = file.start;  // goes out with the first block
      const auto write = [&](ByteView sealed, bool last) {
        text_.clear();
        if (encryption_.armored) {
          armor_writer.write(formats::bytes_of(start), false, text_);
          armor_writer.write(sealed, last, text_);
        } else if (!start.empty()) {
          text_.append(start).append(formats::text_of(sealed));
        }
        output.write(encryption_.armored || !start.empty() ? text_ : formats::text_of(sealed));
        start = {};
      };
      stream.seal(
          file.key, [&](std::span<std::uint8_t> buffer) { return input.read(buffer); }, write,
          shared.threads_for_a_file());
    };
    written.write(item, input.info(), fill, &encryption_.stamper);
  }

  Encryption& encryption_;
  std::string text_;
};

}  // namespace

std::vector<Option> with_encrypt_options(std::vector<Option> own) {
  own.insert(own.begin(), {option::recipient, option::recipients_file, armor, passphrase,
                           option::passphrase_file, option::age_out, option::force, option::json,
                           option::quiet, option::device, option::threads});
  return own;
}

Outcome encrypt_files(const Arguments& arguments, Form form) {
  for (const Option& keys : {option::recipient, option::recipients_file}) {
    arguments.refuse_together(passphrase, keys);
    arguments.refuse_together(option::passphrase_file, keys);
  }
  Inputs inputs;
  Encryption encryption{load_recipients(arguments, inputs),
                        Passphrase(arguments.value(option::passphrase_file), inputs),
                        arguments.has(armor), arguments.has(option::update)};
  if (encryption.recipients.empty() && !arguments.has(passphrase) &&
      !arguments.has(option::passphrase_file)) {
    throw arguments.usage_error("--recipient, --recipients-file or --passphrase is required");
  }
  age::check_recipients(encryption.recipients);
  AgeRun current(arguments, form, Direction::encrypt, inputs);
  if (current.outputs.is_terminal() && !encryption.armored) {
    throw Failure("", "binary ciphertext is not written to a terminal",
                  "add --armor for text, or -o FILE");
  }
  return current.process("encrypted",
                         [&] { return std::make_unique<EncryptChunk>(current, encryption); });
}

}  // namespace latcrypt::workflows
