// Which algorithm and layout a file of records has.
#include "lab/kat/record_layouts.h"

#include <map>
#include <set>

#include "formats/encoding/text.h"
#include "formats/error.h"
#include "lab/kat/rsp_layout.h"

namespace latcrypt::lab {
namespace {

using formats::FormatError;

formats::ForeignError of_round_3(std::string_view scheme) {
  return formats::foreign("vectors of round-3 " + std::string(scheme),
                          scheme == "Kyber" ? "ML-KEM" : "ML-DSA",
                          "the standard changed the scheme, so it gives other answers");
}

// What the comments say: "ML-DSA-44", Bouncy Castle's "MLDsa44Sha512", CAVP's "\"SHAKE128 Monte\"
// ...".
void read_headings(const RecordFile& file, Given& given) {
  for (std::string_view heading : file.comments) {
    for (const std::string_view scheme : {"Dilithium", "Kyber"}) {
      if (heading.starts_with(scheme) && heading.find(' ') == heading.npos) {
        throw of_round_3(scheme);
      }
    }
    if (heading.starts_with('"')) {
      const std::string_view name = heading.substr(1, heading.find_first_of(" \"", 1) - 1);
      const auto hash = checks::HashFunction::named(name);
      if (hash ? given.algorithm != nullptr || (given.hash && given.hash != hash)
               : name.starts_with("SHA-")) {
        throw formats::refusal("a heading for " + formats::printable(name),
                               hash ? "the algorithm that was given" : "SHA-3 or SHAKE");
      }
      given.hash = hash ? hash : given.hash;
    }
    heading.remove_suffix(heading.ends_with("Sha512") ? 6 : 0);
    const Algorithm* named = algorithm_of_heading(heading);
    if (named != nullptr && given.algorithm != nullptr && given.algorithm != named) {
      throw formats::refusal("a heading for " + std::string(named->name), given.algorithm->name);
    }
    given.algorithm = given.agreeing(named);
  }
}

// The set of ML-DSA or ML-KEM whose size the first whole key has, or null.
const Algorithm* set_by_size(const RecordFile& file) {
  for (const Record& record : file.records) {
    const std::size_t public_size = record.peek(field_names::public_key).value_or("").size() / 2;
    const std::size_t secret_size = record.peek(field_names::secret_key).value_or("").size() / 2;
    if (const std::array sizes{2528U, 2544U, 4000U, 4016U, 4864U, 4880U};
        std::ranges::count(sizes, secret_size) != 0 && record.has(field_names::signature)) {
      throw of_round_3("Dilithium");
    }
    for (const Algorithm* set : algorithms()) {
      if (set->name.starts_with("ml-") &&
          (public_size == set->public_key_size || secret_size == set->expanded_key_size)) {
        return set;
      }
    }
  }
  return nullptr;
}

class RecordReader {
 public:
  RecordReader(const RecordFile& file, const Given& given) : given_(given) {
    read_headings(file, given_);
    if (given_.hash) {
      hashes_.emplace(*given_.hash);
    } else if (given_.algorithm == nullptr || given_.algorithm->name.starts_with("ml-")) {
      by_size_ = set_by_size(file);
    }
  }

  // It has no check if the record only serves later ones.
  KatCase read(Record& record) {
    KatCase entry{record.name()};
    if (hashes_) {
      entry.check = hashes_->read(record);
    } else if (!take_definition(record)) {
      const Algorithm& set = *(entry.algorithm = set_of(record));
      entry.check = is_generated(record)             ? read_generated(record, set, given_)
                    : set.name.starts_with("ml-dsa") ? read_signature_record(record, set, given_)
                    : set.name.starts_with("ml-kem")
                        ? read_kem_record(record, set)
                        : throw formats::refusal("no \"seed\" of 48 bytes",
                                                 "the records of NIST's generator");
    }
    record.finish();
    return entry;
  }

 private:
  // OpenSSL names its keys apart from its tests, as "NAME:SET:HEX".
  bool take_definition(Record& record) {
    for (const auto& [stanza, field] : {std::pair{"PrivateKeyRaw", "sk"}, {"PublicKeyRaw", "pk"}}) {
      if (const auto value = record.take({stanza})) {
        const std::size_t last = value->rfind(':');
        keys_[value->substr(0, last)] = {field, value->substr(last + 1)};
        return true;
      }
    }
    return record.has_only({"Title", "FIPSversion", "Availablein"});
  }

  const Algorithm* set_of(Record& record) const {
    auto name = record.take({"parameterSet", "KeyGen", "Kem"});
    if (const auto use =
            name ? std::nullopt : record.take({"Sign-Message", "Verify-Message-Public"})) {
      name = use->substr(0, use->find(':'));
      const auto key =
          keys_.find(std::string(use->substr(use->find(':') + 1)).append(":").append(*name));
      if (key == keys_.end()) {
        throw formats::refusal("the key " + formats::quote(*use), "one that the file has given");
      }
      record.add(key->second.first, key->second.second);
    }
    const Algorithm* named = name ? find_algorithm(*name) : nullptr;
    if (name && named == nullptr) {
      throw formats::foreign("vectors for " + formats::quote(*name),
                             "an algorithm that latcrypt has");
    }
    // NIST's generator serves many schemes, whose sizes may be the same.
    const Algorithm* set = given_.agreeing(name || is_generated(record) ? named : by_size_);
    if (set == nullptr) {
      throw formats::refusal("no heading that names a supported algorithm",
                             "one such as \"# ML-DSA-65\"", "-a ALG names the algorithm");
    }
    if (const auto family = record.take({"algorithm"});
        family && *family != (set->kind == "kem" ? "ML-KEM" : "ML-DSA")) {
      throw formats::refusal("the algorithm " + formats::quote(*family),
                             "that of " + std::string(set->name));
    }
    return set;
  }

  Given given_;
  const Algorithm* by_size_ = nullptr;
  std::optional<HashRecords> hashes_;
  std::map<std::string_view, std::pair<std::string_view, std::string_view>> keys_;
};

}  // namespace

std::vector<KatCase> read_records(RecordFile file, const Given& given) {
  RecordReader reader(file, given);
  std::vector<KatCase> entries;
  std::set<std::string> names;
  for (Record& record : file.records) {
    if (!names.insert(record.name()).second) {
      throw formats::refusal("two records with " + record.name(), "one");
    }
    try {
      if (KatCase entry = reader.read(record); entry.check) {
        entries.push_back(std::move(entry));
      }
    } catch (const FormatError& error) {
      throw FormatError(record.name() + ": " + error.what(), error.hint());
    }
  }
  return entries;
}

}  // namespace latcrypt::lab
