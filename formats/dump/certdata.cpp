// NSS's certdata.txt: objects of PKCS#11, an attribute a line. A certificate and the trust in it
// are two objects, which an issuer and a serial number tie together.
#include <array>
#include <charconv>

#include "formats/dump/stores.h"
#include "formats/encoding/text.h"
#include "formats/x509/certificate.h"

namespace latcrypt::formats::dump {
namespace {

struct NssObject {
  std::size_t offset;
  std::map<std::string_view, std::string_view> words{};
  std::map<std::string_view, Bytes> octets{};

  // Its issuer and its serial number, each in DER.
  [[nodiscard]] std::string identity() {
    return std::string(text_of(octets["CKA_ISSUER"])).append(text_of(octets["CKA_SERIAL_NUMBER"]));
  }
};

struct NssPurpose {
  std::string_view oid;
  std::string_view trust;
  std::string_view distrust_after;
};

constexpr std::array nss_purposes{
    NssPurpose{x509::purpose::server, "CKA_TRUST_SERVER_AUTH", "CKA_NSS_SERVER_DISTRUST_AFTER"},
    NssPurpose{x509::purpose::client, "CKA_TRUST_SERVER_AUTH", "CKA_NSS_SERVER_DISTRUST_AFTER"},
    NssPurpose{x509::purpose::mail, "CKA_TRUST_EMAIL_PROTECTION", "CKA_NSS_EMAIL_DISTRUST_AFTER"},
    NssPurpose{x509::purpose::code, "CKA_TRUST_CODE_SIGNING", ""},
};

void append_octal(std::string_view line, Bytes& out) {
  for (; !line.empty(); line.remove_prefix(4)) {
    std::uint8_t byte = 0;
    const char* end = line.data() + std::min<std::size_t>(4, line.size());
    const auto [stop, error] = std::from_chars(line.data() + 1, end, byte, 8);
    if (line.size() < 4 || line[0] != '\\' || stop != end || error != std::errc()) {
      throw refusal("other text in certdata", "bytes in octal, or END");
    }
    out.push_back(byte);
  }
}

std::vector<NssObject> read_nss_objects(std::string_view text, char newline) {
  std::vector<NssObject> objects;
  Bytes* open_value = nullptr;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find(newline, at), text.size());
    const std::string_view line = trim(text.substr(at, end - at));
    const std::string_view name = line.substr(0, line.find_first_of(" \t"));
    const std::string_view value = line.substr(line.find_last_of(" \t") + 1);
    if (line == "END") {
      open_value = nullptr;
    } else if (open_value != nullptr) {
      append_octal(line, *open_value);
    } else if (name == "CKA_CLASS") {
      objects.push_back({at, {{name, value}}});
    } else if (objects.empty() || !name.starts_with("CKA_")) {
      continue;
    } else if (value == "MULTILINE_OCTAL") {
      open_value = &objects.back().octets[name];
    } else {
      objects.back().words[name] = value;
    }
  }
  if (open_value != nullptr) {
    throw refusal("certdata that is cut short", "a complete file");
  }
  return objects;
}

// Without an object of trust, there is none.
std::shared_ptr<TrustSettings> settings_from(NssObject* trust) {
  auto settings = std::make_shared<TrustSettings>();
  auto& trusted_for = settings->trusted_for.emplace();
  for (const NssPurpose& purpose : nss_purposes) {
    const std::string_view level = trust != nullptr ? trust->words[purpose.trust] : "";
    if (level.ends_with("_TRUSTED_DELEGATOR") || level.ends_with("_TRUST_ANCHOR")) {
      trusted_for.emplace(purpose.oid);
    } else if (level.ends_with("_NOT_TRUSTED")) {
      settings->rejected_for.emplace(purpose.oid);
    }
  }
  return settings;
}

void add_issuing_ends(NssObject& certificate, TrustSettings& settings) {
  for (const NssPurpose& purpose : nss_purposes) {
    if (const Bytes& date = certificate.octets[purpose.distrust_after]; !date.empty()) {
      settings.issuing_ends.emplace(purpose.oid, x509::read_time({der::Tag::utc_time, date, date}));
    }
  }
}

}  // namespace

bool is_certdata(std::string_view head) {
  const std::size_t start = head.find("CKA_CLASS CK_OBJECT_CLASS ");
  return start != std::string_view::npos &&
         (start == 0 || head[start - 1] == '\n' || head[start - 1] == '\r');
}

void read_certdata(std::string_view text, RecordWriter& out) {
  std::vector<NssObject> objects = read_nss_objects(text, out.newline());
  std::map<std::string, NssObject*> trust_by_identity;
  for (NssObject& object : objects) {
    if (object.words["CKA_CLASS"].ends_with("_TRUST")) {
      trust_by_identity[object.identity()] = &object;
    }
  }
  for (NssObject& object : objects) {
    out.at_line(object.offset);
    if (object.words["CKA_CLASS"] == "CKO_CERTIFICATE") {
      const auto settings = settings_from(trust_by_identity[object.identity()]);
      add_issuing_ends(object, *settings);
      out.certificate(object.octets["CKA_VALUE"], settings);
    } else if (auto settings = settings_from(&object); !settings->rejected_for.empty()) {
      out.aside(Role::distrust, bytes_of(object.identity()), std::move(settings));
    }
  }
}

}  // namespace latcrypt::formats::dump
