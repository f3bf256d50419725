// make-dump: writes a dump of distinct certificates with planted faults, for tests and benchmarks.
#include <getopt.h>

#include <charconv>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "formats/encoding/pem.h"
#include "lab/tools/test_certificate.h"
#include "workflows/pipeline/pipeline.h"

namespace latcrypt::tools {
namespace {

constexpr std::string_view usage =
    R"(usage: make-dump [-a ALG] [-n LEAVES] [-i CAS] [-f EVERY] FOLDER

Writes these files in FOLDER:
  root.pem      the trust anchor
  dump.pem      LEAVES certificates (1000), each with a key of its own, and after them their
                CAS intermediates (4) and the two CAs that planted faults need
  expected.txt  the verdict of each, under 'latcrypt batch certs --ca root.pem'

ALG is ml-dsa-65 by default. Every EVERYth leaf (100; 0 for none) has the next of nine faults.
)";

struct Settings {
  const Algorithm* algorithm = find_algorithm("ml-dsa-65");
  std::uint64_t leaves = 1000;
  std::uint64_t intermediates = 4;
  std::uint64_t fault_every = 100;
  std::filesystem::path folder;
};

// Rows of the table of CAs.
enum Ca : std::uint8_t { root, absent, stranger, constrained, first_intermediate };

constexpr std::array<std::string_view, 9> faults{
    "bad-signature", "expired",     "not-yet-valid",  "unknown-issuer", "untrusted",
    "constraint",    "unsupported", "precertificate", "malformed"};

struct Order {
  Draft draft;
  std::uint32_t ca;
  std::string_view verdict;
};

struct Output {
  std::string pem;
  std::string verdicts;
};

class Factory {
 public:
  explicit Factory(const Settings& settings)
      : settings_(settings), algorithm_(*settings.algorithm) {
    const std::size_t count = first_intermediate + settings.intermediates;
    formats::Bytes secrets;
    generate(count, secrets);
    for (std::size_t i = 0; i < count; ++i) {
      keys_.emplace_back(algorithm_, Rows::fixed(secrets, algorithm_.secret_key_size)[i]);
    }
  }

  Output cas(std::uint32_t first, std::uint32_t end) {
    std::vector<Order> orders;
    for (std::uint32_t ca = first; ca < end; ++ca) {
      const std::uint32_t issuer = ca == stranger ? stranger : root;
      orders.push_back({{ca + 1, name_of(issuer), name_of(ca), keys_[ca].public_key().bytes(), true,
                         ca == constrained ? "elsewhere.example" : ""},
                        issuer,
                        ca == stranger ? "untrusted" : "valid"});
    }
    return issue(orders);
  }

  Output leaves(std::uint64_t first, std::size_t count) {
    formats::Bytes secrets;
    const formats::Bytes keys = generate(count, secrets);
    std::vector<Order> orders;
    orders.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      orders.push_back(leaf(first + i, Rows::fixed(keys, algorithm_.public_key_size)[i]));
    }
    return issue(orders);
  }

  [[nodiscard]] std::uint32_t ca_count() const { return static_cast<std::uint32_t>(keys_.size()); }

 private:
  static std::string name_of(std::uint32_t ca) {
    constexpr std::array names{"Root", "Absent CA", "Another root", "Constrained CA"};
    return ca < first_intermediate ? names[ca] : "CA " + std::to_string(ca - constrained);
  }

  // Returns the public keys.
  formats::Bytes generate(std::size_t count, formats::Bytes& secrets) {
    formats::Bytes keys(count * algorithm_.public_key_size);
    secrets.resize(count * algorithm_.secret_key_size);
    std::vector<Result> results(count);
    engine_.generate(algorithm_, keys, secrets, results);
    return keys;
  }

  [[nodiscard]] Order leaf(std::uint64_t number, ByteView key) const {
    Order order{{keys_.size() + number + 1, "", "host" + std::to_string(number) + ".example", key},
                static_cast<std::uint32_t>(first_intermediate + number % settings_.intermediates),
                "valid"};
    if (const std::uint64_t every = settings_.fault_every;
        every != 0 && (number + 1) % every == 0) {
      order.verdict = faults[number / every % faults.size()];
    }
    if (order.verdict == "expired") {
      order.draft.not_after = "210101000000Z";
    } else if (order.verdict == "not-yet-valid") {
      order.draft.not_before = "490101000000Z";
    } else if (order.verdict == "unknown-issuer") {
      order.ca = absent;
    } else if (order.verdict == "untrusted") {
      order.ca = stranger;
    } else if (order.verdict == "constraint") {
      order.ca = constrained;
    } else if (order.verdict == "unsupported") {
      order.draft.critical_oid = "2.999.1";  // under the arc for examples
    } else if (order.verdict == "precertificate") {
      order.draft.critical_oid = "1.3.6.1.4.1.11129.2.4.3";
    }
    order.draft.issuer = name_of(order.ca);
    return order;
  }

  Output issue(std::span<const Order> orders) {
    formats::Bytes parts;
    std::vector<std::uint64_t> offsets{0};
    std::vector<std::uint32_t> signers;
    for (const Order& order : orders) {
      formats::append(parts, write_signed_part(algorithm_, order.draft));
      offsets.push_back(parts.size());
      signers.push_back(order.ca);
    }
    const Rows messages = Rows::ragged(parts, offsets);
    formats::Bytes signatures(orders.size() * algorithm_.signature_size);
    std::vector<Result> results(orders.size());
    engine_.sign(algorithm_, {.keys = {keys_, signers}, .messages = messages}, signatures, results);
    Output output;
    for (std::size_t i = 0; i < orders.size(); ++i) {
      if (results[i].status != Status::ok) {
        throw Error("signing failed");
      }
      const auto signature =
          std::span(signatures).subspan(i * algorithm_.signature_size, results[i].size);
      if (orders[i].verdict == "bad-signature") {
        signature[10] ^= 1;
      }
      SecretBytes der = write_certificate(algorithm_, messages[i], signature);
      der.resize(orders[i].verdict == "malformed" ? der.size() / 2 : der.size());
      output.pem += formats::to_pem_vartime("CERTIFICATE", der);
      output.verdicts.append(orders[i].verdict).append("\n");
    }
    return output;
  }

  const Settings& settings_;
  const Algorithm& algorithm_;
  Engine engine_{{.device = Device::cpu, .threads = 1}};  // every worker calls it
  std::vector<SecretKey> keys_;
};

std::optional<Settings> read_settings(int argc, char** argv) {
  Settings settings;
  for (int letter = 0; (letter = getopt(argc, argv, "a:n:i:f:")) != -1;) {
    if (letter == '?') {
      return std::nullopt;
    }
    const std::string_view text = optarg;
    if (letter == 'a') {
      settings.algorithm = find_algorithm(text);
      continue;
    }
    std::uint64_t& number = letter == 'n'   ? settings.leaves
                            : letter == 'i' ? settings.intermediates
                                            : settings.fault_every;
    if (const auto [stop, error] = std::from_chars(text.begin(), text.end(), number);
        error != std::errc() || stop != text.end()) {
      return std::nullopt;
    }
  }
  if (optind + 1 != argc || settings.algorithm == nullptr ||
      settings.algorithm->kind != "signature" || settings.intermediates == 0 ||
      settings.intermediates > 1'000'000) {
    return std::nullopt;
  }
  settings.folder = argv[optind];
  return settings;
}

void write_files(const Settings& settings) {
  constexpr std::uint64_t share = 256;
  std::filesystem::create_directories(settings.folder);
  std::ofstream anchor(settings.folder / "root.pem");
  std::ofstream dump(settings.folder / "dump.pem");
  std::ofstream expected(settings.folder / "expected.txt");
  const auto check = [&] {
    if (!anchor || !dump || !expected) {
      throw Error("cannot write in " + settings.folder.string());
    }
  };
  const auto write = [&](const Output& output) {
    dump << output.pem;
    expected << output.verdicts;
    check();
  };
  Factory factory(settings);
  anchor << factory.cas(root, root + 1).pem;
  Observer nobody;
  workflows::run_in_order(
      Engine({.device = Device::cpu}).threads(), nobody, (settings.leaves + share - 1) / share,
      [&](std::size_t i) {
        return factory.leaves(i * share, std::min(share, settings.leaves - i * share));
      },
      write);
  write(factory.cas(stranger, factory.ca_count()));
  for (std::ofstream* file : {&anchor, &dump, &expected}) {
    file->close();
  }
  check();
}

}  // namespace
}  // namespace latcrypt::tools

int main(int argc, char** argv) {
  try {
    if (const auto settings = latcrypt::tools::read_settings(argc, argv)) {
      latcrypt::tools::write_files(*settings);
      return 0;
    }
    std::cerr << latcrypt::tools::usage;
  } catch (const std::exception& error) {
    std::cerr << "make-dump: error: " << error.what() << '\n';
  }
  return 2;
}
