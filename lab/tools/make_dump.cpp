// make-dump: writes a dump of distinct certificates with planted faults, for tests and benchmarks.
#include <getopt.h>

#include <charconv>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "formats/encoding/pem.h"
#include "lab/tools/authorities.h"
#include "lab/tools/test_certificate.h"
#include "workflows/pipeline/pipeline.h"

namespace latcrypt::tools {
namespace {

constexpr std::string_view usage =
    R"(usage: make-dump [-a ALG] [-n LEAVES] [-i CAS] [-f EVERY] FOLDER

Writes these files in FOLDER:
  root.pem      the trust anchor
  dump.pem      LEAVES certificates (1000), and after them their CAS intermediates (4) and the
                two CAs that planted faults need
  expected.txt  the verdict of each, under 'latcrypt batch certs --ca root.pem'

ALG is ml-dsa-65 by default, and each leaf has a key of its own. With 'classical', half of the
leaves are under RSA-2048, a quarter under P-256 and a quarter under P-384, with their CA's key.
Every EVERYth leaf (100; 0 for none) has the next of nine faults.
)";

struct Settings {
  const Algorithm* algorithm = find_algorithm("ml-dsa-65");
  bool classical = false;  // in its place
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
      : settings_(settings),
        authorities_(settings.classical ? classical_authorities(ca_count())
                                        : lattice_authorities(*settings.algorithm, ca_count())) {}

  Output cas(std::uint32_t first, std::uint32_t end) {
    std::vector<Order> orders;
    std::vector<SecretBytes> keys;
    for (std::uint32_t ca = first; ca < end; ++ca) {
      const std::uint32_t issuer = ca == stranger ? stranger : root;
      keys.push_back(authorities_->key(ca));
      orders.push_back({{ca + 1,
                         name_of(issuer),
                         name_of(ca),
                         {},
                         true,
                         ca == constrained ? "elsewhere.example" : ""},
                        issuer,
                        ca == stranger ? "untrusted" : "valid"});
    }
    return issue(orders, keys);
  }

  Output leaves(std::uint64_t first, std::size_t count) {
    std::vector<Order> orders;
    orders.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      orders.push_back(leaf(first + i));
    }
    return issue(orders, authorities_->leaf_keys(signers_of(orders)));
  }

  [[nodiscard]] std::uint32_t ca_count() const {
    return static_cast<std::uint32_t>(first_intermediate + settings_.intermediates);
  }

 private:
  static std::string name_of(std::uint32_t ca) {
    constexpr std::array names{"Root", "Absent CA", "Another root", "Constrained CA"};
    return ca < first_intermediate ? names[ca] : "CA " + std::to_string(ca - constrained);
  }

  static std::vector<std::uint32_t> signers_of(std::span<const Order> orders) {
    std::vector<std::uint32_t> signers(orders.size());
    std::ranges::transform(orders, signers.begin(), &Order::ca);
    return signers;
  }

  [[nodiscard]] Order leaf(std::uint64_t number) const {
    Order order{{ca_count() + number + 1, "", "host" + std::to_string(number) + ".example", {}},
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

  Output issue(std::span<Order> orders, const std::vector<SecretBytes>& keys) {
    formats::Bytes parts;
    std::vector<std::uint64_t> offsets{0};
    for (std::size_t i = 0; i < orders.size(); ++i) {
      orders[i].draft.spki = keys[i];
      formats::append(parts,
                      write_signed_part(authorities_->algorithm(orders[i].ca), orders[i].draft));
      offsets.push_back(parts.size());
    }
    const Rows messages = Rows::ragged(parts, offsets);
    std::vector<formats::Bytes> signatures = authorities_->sign(signers_of(orders), messages);
    Output output;
    for (std::size_t i = 0; i < orders.size(); ++i) {
      if (orders[i].verdict == "bad-signature") {
        signatures[i][10] ^= 1;
      }
      SecretBytes der =
          write_certificate(authorities_->algorithm(orders[i].ca), messages[i], signatures[i]);
      der.resize(orders[i].verdict == "malformed" ? der.size() / 2 : der.size());
      output.pem += formats::to_pem_vartime("CERTIFICATE", der);
      output.verdicts.append(orders[i].verdict).append("\n");
    }
    return output;
  }

  const Settings& settings_;
  std::unique_ptr<Authorities> authorities_;
};

std::optional<Settings> read_settings(int argc, char** argv) {
  Settings settings;
  for (int letter = 0; (letter = getopt(argc, argv, "a:n:i:f:")) != -1;) {
    if (letter == '?') {
      return std::nullopt;
    }
    const std::string_view text = optarg;
    if (letter == 'a') {
      settings.classical = text == "classical";
      settings.algorithm = settings.classical ? settings.algorithm : find_algorithm(text);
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
