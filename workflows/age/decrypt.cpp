#include <deque>

#include "formats/age/reader.h"
#include "workflows/age/files.h"
#include "workflows/age/keys.h"
#include "workflows/age/unwrap.h"

namespace latcrypt::workflows {
namespace {

namespace age = formats::age;

// What the chunks of one job share.
struct Decryption {
  const DecryptSettings& settings;
  std::vector<age::IdentityKey> identities;
};

// A file whose header has been read.
struct Pending {
  Pending(const Route& its_route, File opened)
      : route(its_route),
        file(std::move(opened)),
        info(file.info()),
        reader([this](std::span<std::uint8_t> buffer) { return file.read(buffer); }, info.size),
        needs_passphrase(age::needs_passphrase(reader.header())),
        unwrapping(reader.header()) {
    if (!reader.needs_source()) {
      file = {};
    }
  }

  const Route& route;
  File file;
  FileInfo info;
  age::Reader reader;
  bool needs_passphrase;
  Unwrapping unwrapping;
};

// Whatever is wrong with the file's contents makes it invalid.
template <class Step>
void attempt_reading(Item& item, const Step& step) {
  attempt(item, [&] { parsing(item.path, step, Outcome::invalid); });
}

class DecryptChunk : public AgeChunk {
 public:
  DecryptChunk(AgeRun& current, const Decryption& decryption)
      : AgeChunk(current), decryption_(decryption) {}

 private:
  std::size_t take_group(std::span<const Route> routes) override {
    const std::size_t most_open_files = std::min<std::size_t>(most_open, 16);
    constexpr std::size_t most_memory = 4 << 20;
    std::deque<Pending> group;
    std::vector<Unwrapping*> headers;
    std::size_t taken = 0;
    std::size_t open_files = 0;
    for (std::size_t memory = 0;
         taken < routes.size() && open_files < most_open_files && memory < most_memory; ++taken) {
      const Route& route = routes[taken];
      attempt_reading(route.item, [&] {
        Pending& pending = group.emplace_back(route, open(route.item));
        headers.push_back(&pending.unwrapping);
        open_files += pending.file.is_open() ? 1 : 0;
        memory += pending.reader.memory();
      });
    }
    Unwrapping::run(engine, decryption_.identities, headers);
    for (Pending& pending : group) {
      attempt_reading(pending.route.item, [&] { decrypt(pending); });
    }
    return taken;
  }

  [[nodiscard]] age::FileKey key_by_identity(const Pending& pending) const {
    if (const auto file_key = pending.unwrapping.file_key()) {
      return *file_key;
    }
    const bool tried = !decryption_.identities.empty() || decryption_.settings.passphrase;
    throw Failure({.cause = tried ? cause::for_other_keys : cause::identity_needed,
                   .file = pending.route.item.path,
                   .detail = age::describe_stanzas(pending.reader.header())},
                  tried ? Outcome::invalid : Outcome::error);
  }

  age::FileKey key_by_passphrase(const Pending& pending) {
    const DecryptSettings& settings = decryption_.settings;
    const std::string& path = pending.route.item.path;
    // Someone who names keys does not expect a file to ask for anything.
    if (!settings.passphrase && !decryption_.identities.empty()) {
      throw invalid({cause::under_passphrase, path});
    }
    const ByteView secret =
        settings.passphrase ? *settings.passphrase : shared.passphrase(settings.ask);
    if (const auto file_key = age::open_with_passphrase(pending.reader.header(), secret)) {
      return *file_key;
    }
    throw invalid({cause::wrong_age_passphrase, path});
  }

  void decrypt(Pending& pending) {
    const age::PayloadKey key(
        pending.needs_passphrase ? key_by_passphrase(pending) : key_by_identity(pending),
        pending.reader.nonce());
    written.write(pending.route, pending.info, [&](OutputFile& output) {
      stream.open(
          key, [&](std::span<std::uint8_t> buffer) { return pending.reader.read(buffer); },
          [&](ByteView plain, bool /*last*/) { output.write(formats::text_of(plain)); },
          shared.threads_for_a_file());
    });
  }

  const Decryption& decryption_;
};

}  // namespace
}  // namespace latcrypt::workflows

latcrypt::Tally latcrypt::decrypt_files(Runner& runner, const DecryptSettings& settings,
                                        const OnVerdict& on_verdict) {
  using namespace workflows;
  if (settings.identities.empty() && !settings.passphrase && !settings.ask) {
    throw Error("decryption needs an identity or a passphrase");
  }
  const Decryption decryption{settings, keys_of(settings.identities)};
  AgeRun current(runner, settings.files, Direction::decrypt, on_verdict);
  return current.process([&] { return std::make_unique<DecryptChunk>(current, decryption); });
}
