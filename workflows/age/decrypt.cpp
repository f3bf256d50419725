#include <deque>

#include "formats/age/reader.h"
#include "formats/age/unwrap.h"
#include "workflows/age/commands.h"
#include "workflows/age/keys.h"
#include "workflows/files/hashing.h"

namespace latcrypt::workflows {
namespace {

namespace age = formats::age;

struct Decryption {
  std::vector<age::Identity> identities;
  Passphrase passphrase;
  bool has_passphrase_file;
};

// A file whose header has been read.
struct Pending {
  explicit Pending(Item& source)
      : item(source),
        file(open_item(item)),
        info(file.info()),
        reader([this](std::span<std::uint8_t> buffer) { return file.read(buffer); }, info.size),
        needs_passphrase(age::needs_passphrase(reader.header())),
        unwrapping(reader.header()) {
    if (!reader.needs_source()) {
      file = {};
    }
  }

  Item& item;
  File file;
  FileInfo info;
  age::Reader reader;
  bool needs_passphrase;
  age::Unwrapping unwrapping;
};

// Whatever is wrong with the file's contents makes it invalid.
template <class Step>
void attempt_reading(Item& item, const Step& step) {
  attempt(item, [&] { parsing(item.path, step, Outcome::invalid); });
}

class DecryptChunk : public AgeChunk {
 public:
  DecryptChunk(AgeRun& current, Decryption& decryption)
      : AgeChunk(current), decryption_(decryption) {}

 private:
  std::size_t take_group(std::span<Item> items) override {
    const std::size_t most_open_files = std::min<std::size_t>(most_open, 16);
    constexpr std::size_t most_memory = 4 << 20;
    std::deque<Pending> group;
    std::vector<age::Unwrapping*> headers;
    std::size_t taken = 0;
    std::size_t open_files = 0;
    for (std::size_t memory = 0;
         taken < items.size() && open_files < most_open_files && memory < most_memory; ++taken) {
      attempt_reading(items[taken], [&] {
        Pending& pending = group.emplace_back(items[taken]);
        headers.push_back(&pending.unwrapping);
        open_files += pending.file.is_open() ? 1 : 0;
        memory += pending.reader.memory();
      });
    }
    age::Unwrapping::run(shared.run.engine, decryption_.identities, headers);
    for (Pending& pending : group) {
      attempt_reading(pending.item, [&] { decrypt(pending); });
    }
    return taken;
  }

  age::FileKey file_key(const Pending& pending) {
    const std::string& path = pending.item.path;
    const age::Header& header = pending.reader.header();
    const bool has_keys = !decryption_.identities.empty();
    if (!pending.needs_passphrase) {
      if (!has_keys && !decryption_.has_passphrase_file) {
        throw Failure(path, "a secret key is needed (" + age::describe_stanzas(header) + ")",
                      "give it with -k KEY");
      }
      return pending.unwrapping.file_key();
    }
    // Someone who names keys does not expect a file to ask for anything.
    if (has_keys && !decryption_.has_passphrase_file) {
      throw Failure::invalid(path, "no match: the file is under a passphrase, and not for a key",
                             "leave -k out, or add --passphrase-file FILE");
    }
    const std::string name = shared.run.form == Form::single ? path : "the files";
    return age::unwrap_with_passphrase(
        header, shared.passphrase([&] { return decryption_.passphrase.to_open(name); }));
  }

  void decrypt(Pending& pending) {
    const age::PayloadKey key(file_key(pending), pending.reader.nonce());
    written.write(pending.item, pending.info, [&](OutputFile& output) {
      stream.open(
          key, [&](std::span<std::uint8_t> buffer) { return pending.reader.read(buffer); },
          [&](ByteView plain, bool /*last*/) { output.write(formats::text_of(plain)); },
          shared.threads_for_a_file());
    });
  }

  Decryption& decryption_;
};

}  // namespace

std::vector<Option> with_decrypt_options(std::vector<Option> own) {
  own.insert(own.begin(),
             {option::identity, option::passphrase_file, option::age_out, option::force,
              option::json, option::quiet, option::device, option::threads});
  return own;
}

Outcome decrypt_files(const Arguments& arguments, Form form) {
  Inputs inputs;
  Decryption decryption{{},
                        Passphrase(arguments.value(option::passphrase_file), inputs),
                        arguments.has(option::passphrase_file)};
  decryption.identities = load_identities(
      arguments, decryption.has_passphrase_file ? &decryption.passphrase : nullptr, inputs);
  AgeRun current(arguments, form, Direction::decrypt, inputs);
  return current.process("decrypted",
                         [&] { return std::make_unique<DecryptChunk>(current, decryption); });
}

}  // namespace latcrypt::workflows
