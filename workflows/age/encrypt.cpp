#include "formats/age/armor.h"
#include "formats/age/reader.h"
#include "workflows/age/files.h"
#include "workflows/age/keys.h"
#include "workflows/age/wrap.h"

namespace latcrypt::workflows {
namespace {

namespace age = formats::age;

// What the chunks of one job share.
struct Encryption {
  const EncryptSettings& settings;
  std::vector<age::RecipientKey> recipients;  // none under a passphrase
  std::optional<Stamper> stamper{};           // unless the one output was named
};

// A stamp says nothing about the passphrase, since it would let anybody test guesses quickly.
bool opens_with(const std::string& path, ByteView secret) {
  File file = open_regular(path);
  try {
    const age::Reader reader([&](std::span<std::uint8_t> buffer) { return file.read(buffer); },
                             file.info().size);
    return age::needs_passphrase(reader.header()) &&
           age::open_with_passphrase(reader.header(), secret);
  } catch (const formats::FormatError&) {
    return false;
  }
}

class EncryptChunk : public AgeChunk {
 public:
  EncryptChunk(AgeRun& current, const Encryption& encryption)
      : AgeChunk(current), encryption_(encryption) {}

 private:
  std::size_t take_group(std::span<const Route> routes) override {
    const std::span<const age::RecipientKey> recipients = encryption_.recipients;
    if (recipients.empty()) {
      take_under_passphrase(routes[0]);
      return 1;
    }
    constexpr std::size_t most_stanzas = formats::limits::age_stanzas;
    routes = routes.first(std::min(routes.size(), most_stanzas / recipients.size()));
    std::vector<const Route*> wanted;
    for (const Route& route : routes) {
      attempt(route.item,
              [&] { is_current(route) ? written.keep(route) : wanted.push_back(&route); });
    }
    if (wanted.empty()) {
      return routes.size();
    }
    const std::vector<NewFile> files = wrap(engine, recipients, wanted.size());
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      attempt(wanted[i]->item, [&] {
        File input = open(wanted[i]->item);
        encrypt(*wanted[i], input, [&]() -> const NewFile& { return files[i]; });
      });
    }
    return routes.size();
  }

  // scrypt is slow, so it waits until both files are open.
  void take_under_passphrase(const Route& route) {
    File input;
    attempt(route.item, [&] { input = open(route.item); });
    if (!route.item.undecided()) {
      return;
    }
    const ByteView secret = shared.passphrase(encryption_.settings.passphrase);
    if (secret.empty()) {
      throw Error("a passphrase cannot be empty");
    }
    attempt(route.item, [&] {
      if (is_current(route) && opens_with(route.output, secret)) {
        written.keep(route);
      } else {
        encrypt(route, input, [&] { return wrap_with_passphrase(secret); });
      }
    });
  }

  [[nodiscard]] const Stamper* stamper() const {
    return encryption_.stamper ? &*encryption_.stamper : nullptr;
  }

  [[nodiscard]] bool is_current(const Route& route) const {
    return stamper() != nullptr && stamper()->is_current(route.item.path, route.output);
  }

  template <class Begin>
  void encrypt(const Route& route, File& input, const Begin& begin) {
    const bool armored = encryption_.settings.armor;
    input.outwait_last_change(shared.outputs.follow_inputs() ? File::longest_step
                                                             : File::clock_tick);
    const auto fill = [&](OutputFile& output) {
      const NewFile& file = begin();
      age::ArmorWriter armor_writer;
      std::string_view start = file.start;  // goes out with the first block
      const auto write = [&](ByteView sealed, bool last) {
        text_.clear();
        if (armored) {
          armor_writer.write(formats::bytes_of(start), false, text_);
          armor_writer.write(sealed, last, text_);
        } else if (!start.empty()) {
          text_.append(start).append(formats::text_of(sealed));
        }
        output.write(armored || !start.empty() ? text_ : formats::text_of(sealed));
        start = {};
      };
      stream.seal(
          file.key, [&](std::span<std::uint8_t> buffer) { return input.read(buffer); }, write,
          shared.threads_for_a_file());
    };
    written.write(route, input.info(), fill, stamper());
  }

  const Encryption& encryption_;
  std::string text_;
};

}  // namespace
}  // namespace latcrypt::workflows

latcrypt::Tally latcrypt::encrypt_files(Runner& runner, const EncryptSettings& settings,
                                        const OnVerdict& on_verdict) {
  using namespace workflows;
  if (settings.recipients.empty() == !settings.passphrase) {
    throw Error("encryption needs either recipients or a passphrase");
  }
  if (settings.update && settings.files.out) {
    throw Error("an update does not go with one output file");
  }
  Encryption encryption{settings, keys_of(settings.recipients)};
  check_recipients(encryption.recipients);
  AgeRun current(runner, settings.files, Direction::encrypt, on_verdict);
  if (current.outputs.follow_inputs()) {
    encryption.stamper.emplace(encryption.recipients, settings.armor, settings.update);
  }
  return current.process([&] { return std::make_unique<EncryptChunk>(current, encryption); });
}
