#include "lab/checks/kt256_vectors.h"

#include <sodium.h>

#include "latcrypt/file_hash.h"

namespace latcrypt::checks {
namespace {

struct Kt256Vector {
  std::size_t message_size;
  std::size_t customization_size;
  std::string_view digest;
  bool all_ones = false;  // the message, in place of the pattern
};

// Section 5: those with 64 bytes of output.
constexpr auto kt256_vectors = std::to_array<Kt256Vector>({
    {0, 0,
     "b23d2e9cea9f4904e02bec06817fc10ce38ce8e93ef4c89e6537076af8646404"
     "e3e8b68107b8833a5d30490aa33482353fd4adc7148ecb782855003aaebde4a9"},
    {1, 0,
     "0d005a194085360217128cf17f91e1f71314efa5564539d444912e3437efa17f"
     "82db6f6ffe76e781eaa068bce01f2bbf81eacb983d7230f2fb02834a21b1ddd0"},
    {17, 0,
     "1ba3c02b1fc514474f06c8979978a9056c8483f4a1b63d0dccefe3a28a2f323e"
     "1cdcca40ebf006ac76ef0397152346837b1277d3e7faa9c9653b19075098527b"},
    {289, 0,
     "de8ccbc63e0f133ebb4416814d4c66f691bbf8b6a61ec0a7700f836b086cb029"
     "d54f12ac7159472c72db118c35b4e6aa213c6562caaa9dcc518959e69b10f3ba"},
    {4913, 0,
     "647efb49fe9d717500171b41e7f11bd491544443209997ce1c2530d15eb1ffbb"
     "598935ef954528ffc152b1e4d731ee2683680674365cd191d562bae753b84aa5"},
    {83521, 0,
     "b06275d284cd1cf205bcbe57dccd3ec1ff6686e3ed15776383e1f2fa3c6ac8f0"
     "8bf8a162829db1a44b2a43ff83dd89c3cf1ceb61ede659766d5ccf817a62ba8d"},
    {1419857, 0,
     "9473831d76a4c7bf77ace45b59f1458b1673d64bcd877a7c66b2664aa6dd149e"
     "60eab71b5c2bab858c074ded81ddce2b4022b5215935c0d4d19bf511aeeb0772"},
    {24137569, 0,
     "0652b740d78c5e1f7c8dcc1777097382768b7ff38f9a7a20f29f413bb1b3045b"
     "31a5578f568f911e09cf44746da84224a5266e96a4a535e871324e4f9c7004da"},
    {0, 1,
     "9280f5cc39b54a5a594ec63de0bb99371e4609d44bf845c2f5b8c316d72b1598"
     "11f748f23e3fabbe5c3226ec96c62186df2d33e9df74c5069ceecbb4dd10eff6"},
    {1, 41,
     "47ef96dd616f200937aa7847e34ec2feae8087e3761dc0f8c1a154f51dc9ccf8"
     "45d7adbce57ff64b639722c6a1672e3bf5372d87e00aff89be97240756998853",
     true},
    {3, 1681,
     "3b48667a5051c5966c53c5d42b95de451e05584e7806e2fb765eda959074172c"
     "b438a9e91dde337c98e9c41bed94c4e0aef431d0b64ef2324f7932caa6f54969",
     true},
    {7, 68921,
     "e0911cc00025e1540831e266d94add9b98712142b80d2629e643aac4efaf5a3a"
     "30a88cbf4ac2a91a2432743054fbcc9897670e86ba8cec2fc2ace9c966369724",
     true},
    {8191, 0,
     "3081434d93a4108d8d8a3305b89682cebedc7ca4ea8a3ce869fbb73cbe4a58ee"
     "f6f24de38ffc170514c70e7ab2d01f03812616e863d769afb3753193ba045b20"},
    {8192, 0,
     "c6ee8e2ad3200c018ac87aaa031cdac22121b412d07dc6e0dccbb53423747e9a"
     "1c18834d99df596cf0cf4b8dfafb7bf02d139d0c9035725adc1a01b7230a41fa"},
    {8192, 8189,
     "74e47879f10a9c5d11bd2da7e194fe57e86378bf3c3f7448eff3c576a0f18c5c"
     "aae0999979512090a7f348af4260d4de3c37f1ecaf8d2c2c96c1d16c64b12496"},
    {8192, 8190,
     "f4b5908b929ffe01e0f79ec2f21243d41a396b2e7303a6af1d6399cd6c7a0a2d"
     "d7c4f607e8277f9c9b1cb4ab9ddc59d4b92d1fc7558441f1832c3279a4241b8b"},
});

std::vector<std::uint8_t> pattern_of(std::size_t size, bool all_ones = false) {
  std::vector<std::uint8_t> bytes(size);
  for (std::size_t i = 0; i < size; ++i) {
    bytes[i] = static_cast<std::uint8_t>(all_ones ? 0xff : i % 251);
  }
  return bytes;
}

bool is_spelled(const FileDigest& digest, std::string_view hex) {
  std::array<char, 2 * sizeof(FileDigest) + 1> text{};
  return sodium_bin2hex(text.data(), text.size(), digest.data(), digest.size()) == hex;
}

}  // namespace

std::string fault_in_kt256(CpuTarget target) {
  for (const Kt256Vector& vector : kt256_vectors) {
    const auto message = pattern_of(vector.message_size, vector.all_ones);
    Kt256 stream(target);
    stream.update(message);
    bool right = is_spelled(stream.finish(pattern_of(vector.customization_size)), vector.digest);
    if (vector.customization_size == 0) {
      std::array<FileDigest, 2> twice{};
      Kt256::hash(std::array<ByteView, 2>{message, message}, twice, target);
      right = right && is_spelled(twice[0], vector.digest) && twice[1] == twice[0];
    }
    if (!right) {
      return "the digest of " + std::to_string(message.size()) + " bytes is not that of RFC 9861";
    }
  }
  return {};
}

}  // namespace latcrypt::checks
