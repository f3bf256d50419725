#include "tests/fuzz/samples.h"

#include <map>

#include "formats/age/armor.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/pem.h"
#include "formats/keys/key_file.h"
#include "formats/manifest/envelope.h"
#include "formats/manifest/sums.h"
#include "formats/signatures/signature_file.h"
#include "lab/kat/rsp.h"
#include "tests/formats/certificates.h"
#include "workflows/age/wrap.h"

namespace latcrypt::fuzz::samples {
namespace {

using namespace formats;

std::string text(ByteView bytes) { return std::string(text_of(bytes)); }
const SecretKey& key_named(std::string_view name) { return key_for(*find_algorithm(name)); }
SignedBy signer(const SecretKey& key) { return {&key.algorithm(), fingerprint(key.public_key())}; }

std::string utf16(std::string_view ascii) {
  std::string wide = "\xff\xfe";
  for (const char c : ascii) {
    wide.append({c, '\0'});
  }
  return wide;
}

}  // namespace

const SecretKey& key_for(const Algorithm& algorithm) {
  static std::map<const Algorithm*, SecretKey> known;
  if (!known.contains(&algorithm)) {
    known.emplace(&algorithm, SecretKey::from_seed(algorithm, Bytes(algorithm.seed_size, 7)));
  }
  return known.at(&algorithm);
}

List pem() {
  const std::string block = to_pem_vartime("PUBLIC KEY", Bytes(100, 0xfb));
  return {block, "text\r\n  " + block + block};
}

List base64() {
  return {"Zm9vYg==", "Zm9v\r\n YmE", "00ff7A", std::string(to_base64(Bytes(200, 0xfb)))};
}

List keys() {
  const Key hybrid{key_named("mlkem768x25519").public_key(), key_named("mlkem768x25519")};
  List list{std::string(age::write_key(view_of(hybrid))),
            std::string(age::write_key(view_of(hybrid).public_part())),
            std::string(write_key(view_of(hybrid), Encoding::der, bytes_of("a passphrase")))};
  for (const char* name :
       {"ml-dsa-44", "falcon-512", "ntru-mls-401-q18", "glp-256-p23", "ml-kem-512",
        "ntruhps2048509", "sntrup653", "ntrulpr653", "lightsaber", "ees401ep2"}) {
    const Key key{key_named(name).public_key(), key_named(name)};
    for (const Encoding encoding : {Encoding::pem, Encoding::der, Encoding::json}) {
      list.emplace_back(write_key(view_of(key), encoding));
      list.emplace_back(write_key(view_of(key).public_part(), encoding));
    }
  }
  const std::string der = list[5];
  const std::string jwk = list[8];
  list.push_back("data:\n  key: |\n    " + std::string(to_base64(bytes_of(list[3]))) +
                 "\nkind: x\n");
  list.push_back(R"({"id":"a","value":")" + to_hex(bytes_of(der)) + R"(\r\n"})");
  list.push_back(R"({"keys":[{"kty":"RSA"},)" + jwk + "]}");
  // Any 32 bytes are a seed of either half.
  list.emplace_back(write_key(
      view_of(read_raw_secret_key(*find_algorithm("mldsa44-ed25519-sha512"), Bytes(64, 7))),
      Encoding::der));
  return list;
}

List signatures() {
  List list;
  Engine engine({Device::cpu, 1});
  for (const char* name : {"ml-dsa-44", "falcon-512", "ntru-mls-401-q18", "glp-256-p23"}) {
    const SecretKey& key = key_named(name);
    Bytes signature(key.algorithm().signature_size);
    Result result;
    engine.sign(key.algorithm(), {{.table = {&key, 1}}, Rows::one({})}, signature, {&result, 1});
    signature.resize(result.size);
    for (const Encoding encoding : {Encoding::pem, Encoding::json, Encoding::raw}) {
      list.push_back(write_signature(signer(key), signature, encoding));
    }
  }
  list.push_back(utf16(list[3]));
  const std::vector<Bytes> chain{copy_of<Bytes>(bytes_of(certificates()[0]))};
  const cms::Writer cms(*find_algorithm("ml-dsa-44"), chain, chain[0]);
  list.push_back(cms.write(cms.attributes(Bytes(64)), bytes_of(list[2])));
  return list;
}

List manifests() {
  using Kind = ManifestEntry::Kind;
  const std::string digest(32, 'd');
  const ManifestEntry file{Kind::file, "a/\"b\"\n", digest, 1};
  std::string lines =
      write_manifest_header({FileHash::sha256, "inside", 1700000000, "note", {"*.o"}});
  for (const ManifestEntry& entry : {ManifestEntry{Kind::whole_folder, ""},
                                     file,
                                     {Kind::file, "b", digest},
                                     {Kind::empty_folder, "c/"},
                                     {Kind::link, "\xff", "../c"}}) {
    append_entry_line(lines, entry);
  }
  std::string sums = "SHA256 (./b) = " + std::string(64, 'e') + "\r\n";
  append_sums_line(sums, file);
  return {lines + write_signature_line(signer(key_named("ml-dsa-44")), Bytes(40, 2)), sums,
          R"({"format":"latcrypt-manifest","version":1,"algorithm":"ml-dsa-44","key":")" +
              std::string(64, '0') + R"("}
{"path":"a","signature":"Zm8="}
{"path_base64":"/w==","link":"../c"}
{"entries":2,"signature":"Zm8="})"};
}

List jobs() {
  return {
      R"({"id":-7,"op":"sign","key":"alice","message":"aGk=","context":""})",
      R"({ "\u006fp" : "verify", "id":"\ud83d\ude00", "algorithm":"mldsa44", "public_key":"AA\/A", "message":"", "signature":"" })",
      R"({"op":"decrypt","algorithm":"ees401ep1","secret_key":"","public_key":"","ciphertext":""})",
      R"({"a1":[1,0,-1],"a2":[0,0,0],"a3":[1,1,1],"b":[5,123456789012345678901234567890,7]})"};
}

List age_files() {
  Engine engine({Device::cpu, 1});
  List list;
  for (const age::RecipientKey& recipient : std::vector<age::RecipientKey>{
           age::X25519Identity(Bytes(32, 7)).point, key_named("mlkem768x25519").public_key(),
           key_named("ml-kem-512").public_key(), key_named("ees401ep2").public_key()}) {
    const workflows::NewFile file = workflows::wrap(engine, {&recipient, 1}, 1)[0];
    Bytes sealed(age::sealed_chunk_size);
    sealed.resize(file.key.seal({bytes_of("hello"), 0, true}, sealed.data()).size);
    const std::string whole = file.start + text(sealed);
    list.push_back(whole);
    age::ArmorWriter().write(bytes_of(whole), true, list.emplace_back());
  }
  list.push_back("age-encryption.org/v1\n-> scrypt " + std::string(22, 'A') + " 18\n" +
                 std::string(43, 'A') + "\n--- " + std::string(43, 'A') + "\n" +
                 std::string(32, 'n'));
  return list;
}

List known_answers() {
  Engine engine({Device::cpu, 1});
  List list{
      R"({"algorithm":"SHA3-256","revision":"2.0","vsId":1,"testGroups":[{"tgId":1,"testType":"AFT","tests":[{"tcId":1,"len":8,"msg":"00","md":"00"}]}]})",
      R"({"algorithm":"ML-KEM","mode":"keyGen","revision":"FIPS203","vsId":1,"testGroups":[{"tgId":1,"testType":"AFT","parameterSet":"ML-KEM-512","tests":[{"tcId":1,"d":"00","z":"00","ek":"00","dk":"00"}]}]})",
      R"({"algorithm":"ML-DSA","mode":"sigVer","revision":"FIPS204","vsId":1,"testGroups":[{"tgId":1,"testType":"AFT","parameterSet":"ML-DSA-44","signatureInterface":"external","preHash":"preHash","externalMu":false,"tests":[{"tcId":1,"pk":"00","message":"00","context":"","hashAlg":"SHA2-256","signature":"00","testPassed":false}]}]})",
      R"([{"seed":"00","eseed":"00","ss":"00","sk":"00","pk":"00","ct":"00"}])",
      R"({"a":[{"set":"glp-256-p23","seed":"00","message":"","pk_sha256":"00","sig_sha256":"00"},{"set":"ees401ep1","sk":"00","pk":"00","cases":[{"ciphertext":"00","plaintext":""}]},{"set":"ees401ep1","change":"","ciphertext":"00"}]})"};
  for (const char* name : {"falcon-512", "lightsaber", "ees401ep2"}) {
    const Algorithm& algorithm = *find_algorithm(name);
    list.push_back(lab::rsp_heading(algorithm) +
                   lab::rsp_records(engine, algorithm, lab::rsp_requests(algorithm, 1), 0,
                                    checks::DrbgPattern::per_word));
  }
  list.emplace_back(
      "# \"SHAKE128 ShortMsg\"\n[Outputlen = 12]\n\nLen = 3\nMsg = 05\nOutput = 0000\n");
  list.emplace_back(
      "PublicKeyRaw = a:ML-DSA-44:00\n\nVerify-Message-Public = ML-DSA-44:a\nInput = 00\nOutput = "
      "00\nCtrl = mu:1\n");
  list.emplace_back(
      "# MLKem512\n[dk: 00]\nc: 00\nk: 00\nresult: fail\n\nrandom = 00\nct = 00\nss = 00\n");
  list.emplace_back("# MLDsa44\ncount = 0\nseed = " + std::string(64, '0') +
                    "\nmlen = 1\nmsg = 00\nsmlen = 1\nsm = 00\nmessage_hash = 00\nmessage_prime = "
                    "00\ncontext = 00\n");
  return list;
}

}  // namespace latcrypt::fuzz::samples
