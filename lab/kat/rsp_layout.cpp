#include "lab/kat/rsp_layout.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "formats/error.h"

namespace latcrypt::lab {
namespace {

using formats::append;
using formats::Bytes;
using formats::copy_of;
using formats::FormatError;

// Falcon's `sm` is a length of two bytes, the nonce, the message, and then what the length counts:
// a header that is 0x10 less than the signature's, and s2.
constexpr std::size_t falcon_nonce_size = 40;

Bytes join_falcon(ByteView signature, ByteView message) {
  const std::size_t length = signature.size() - falcon_nonce_size;
  Bytes sm(signature.size() + message.size() + 2);
  auto out = sm.begin();
  *out++ = static_cast<std::uint8_t>(length >> 8);
  *out++ = static_cast<std::uint8_t>(length);
  out = std::ranges::copy(signature.subspan(1, falcon_nonce_size), out).out;
  out = std::ranges::copy(message, out).out;
  *out++ = signature[0] ^ 0x10;
  std::ranges::copy(signature.subspan(1 + falcon_nonce_size), out);
  return sm;
}

Bytes split_falcon(ByteView sm, std::size_t message_size) {
  const std::size_t header = 2 + falcon_nonce_size + message_size;
  if (sm.size() <= header) {
    return {};
  }
  Bytes signature{static_cast<std::uint8_t>(sm[header] ^ 0x10)};
  append(signature, sm.subspan(2, falcon_nonce_size));
  append(signature, sm.subspan(header + 1));
  return signature;
}

constexpr std::array<RspLayout, 65> layouts{{
    {"ML-DSA-44", "9a196e7fb32fbc93757dc2d8dc1924460eab66303c0c08aeb8b798fb8d8f8cf3",
     signature_then_message, signature_before},
    {"ML-DSA-65", "7cb96242eac9907a55b5c84c202f0ebd552419c50b2e986dc2e28f07ecebf072",
     signature_then_message, signature_before},
    {"ML-DSA-87", "4537905d2aabcf302fab2f242baed293459ecda7c230e6a67063b02c7e2840ed",
     signature_then_message, signature_before},
    {"Falcon-512", "da27fe8a462de7307ddf1f9b00072a457d9c5b14e838c148fbe2662094b9a2ca", join_falcon,
     split_falcon, "falcon-padded-512", 666},
    {"Falcon-1024", "e699d88eb214fef30597385f40814baeb84ac505d5f05f5c257b0726fc4530b8", join_falcon,
     split_falcon, "falcon-padded-1024", 1280},
    {"ntru-mls-401-q18", "8f8c19703893afa37be614e7da8e4187cb95bf9dd96e0c085be4df924f2ec7f6",
     signature_then_message, signature_before},
    {"ntru-mls-439-q19", "9a1ed2548b3ef6d26fb2ca67b74ab9913616a55fa33eabaac13c19c5aea526c2",
     signature_then_message, signature_before},
    {"ntru-mls-593-q19", "32e6e9ab0f1c3748b24822b5742153ae4962e4b95b412ff8e685712075b660d5",
     signature_then_message, signature_before},
    {"ntru-mls-743-q20", "c631b308599c2861776a2ad1d8bdac4efd020af25590144ee3432b13bf5f2a28",
     signature_then_message, signature_before},
    {"ntru-mls-401-q15", "c59600f96c5f82f9f314e37f62aad4593de6ed9b1d491c944cfd4043846a793d",
     signature_then_message, signature_before},
    {"ntru-mls-443-q16", "fb6d585c3b418153da8edfcc11043c5e24acb2619851995dd89e74d08945ad4f",
     signature_then_message, signature_before},
    {"ntru-mls-563-q16", "df9f5df4af6e49a69fec9cd437433cfdcc9ced5c5076f3c95ab95bc46c90514e",
     signature_then_message, signature_before},
    {"ntru-mls-743-q17", "f545e527ce06e87c43e02997fabe94454e9993ee6d15b0b741e7366f034b8dfa",
     signature_then_message, signature_before},
    {"ntru-mls-907-q17", "dd1a9705ba869e4d8e8c194147511e96176ae26d8acfaa6adc8261dedf71d2b0",
     signature_then_message, signature_before},
    {"glp-512-p23", "df9ef099faef238d282fb7705162110944a4e91d5bff7a21a7ed13264d655b10",
     signature_then_message, signature_before},
    {"glp-1024-p24", "e787344ddb868904ddb5bf5345efaee1aa880627664d991866660968db39d738",
     signature_then_message, signature_before},
    {"glp-1024-p26", "e1d1bf1fb204778ae08599c66898db3e8d28b6e27c93d21f910ca899ff636c6d",
     signature_then_message, signature_before},
    {"glp-2048-p26", "2d3668f7cbbd39fbd61c4577b8cf957ee442d11c1b1a17fb39cafc445396d276",
     signature_then_message, signature_before},
    {"glp-4096-p26", "812fea7c2b78e6bde8ab6e6fae38c82fe3a6ad5280cfd587adcca10ed0c3982c",
     signature_then_message, signature_before},
    {"glp-8192-p26", "fd55b91c18ae3ed70defe2b0d25a197236b28ceaed7ab1a196eb6345d4ea3823",
     signature_then_message, signature_before},
    {"glp-1024-p30", "f3175ef8e5e7f925db7d66a5af6fe31a0b5f5281383a84478e57bf5add8c3cf8",
     signature_then_message, signature_before},
    {"glp-2048-p30", "94feb9b9859d6d15d497b0e3e8026afa5f64f6b636aa529143102c3f779733b0",
     signature_then_message, signature_before},
    {"glp-4096-p30", "4540530b7d4f714613b5571029ca4ff153b351ce3122d06e56c3d913af9f399a",
     signature_then_message, signature_before},
    {"glp-8192-p30", "f920a27fb1a2bcd009ef9938d5c531e64b1cfdeb54fc02f042119087d2265e74",
     signature_then_message, signature_before},
    {"glp-1024-p23", "5aa7f6bfe6da5b3d57bd3028c27868340a640971794b88321ffc517c8c666b64",
     signature_then_message, signature_before},
    {"glp-2048-p23", "81a41ac86c76aaa99c34dce6f790e431bd35202a9da52b0ab638a70e6bfce672",
     signature_then_message, signature_before},
    {"glp-4096-p23", "235dc7c6d297eb932d1f917edf2997b07ac98bb6a5beb7b1455c40a68bc2676d",
     signature_then_message, signature_before},
    {"glp-8192-p23", "5094642ea94f4263465fd9e621c91695ade56cc1cae38f789c967b95ed0f7021",
     signature_then_message, signature_before},
    {"glp-256-p23", "b57772926169eef801695fff7fc802e69156a885202c727bf93c0b7eaef48820",
     signature_then_message, signature_before},
    {"mlkem768x25519", "b3bc423e2aea12aca26395428d99a6449a6104fa4f0213f36130163a076e398e"},
    {"ML-KEM-512", "c70041a761e01cd6426fa60e9fd6a4412c2be817386c8d0f3334898082512782"},
    {"ML-KEM-768", "5352539586b6c3df58be6158a6250aeff402bd73060b0a3de68850ac074c17c3"},
    {"ML-KEM-1024", "f580d851e5fb27e6876e5e203fa18be4cdbfd49e05d48fec3d3992c8f43a13e6"},
    {"ntruhps2048509", "fc314366fbe795e2db6d29abb9f5b2ff43f0f608d0bd66161f9450364f0d271b"},
    {"ntruhps2048677", "33e2cad6c2a2f17991517050d7a1b745908c84b8283a4e0f07dbe6f62d166507"},
    {"ntruhps4096821", "1a8382ae0c801a43cf461c98d22743f5b2d8a1ffed1b1df0dd767de2c2874597"},
    {"ntruhrss701", "501e000c3eb374ffbfb81b0f16673a6282116465936608d7d164b05635e769e8"},
    {"kem/sntrup653", "91dae8987131825001061f9d194bbfde53b3d17f3962f6992a3ec5fa3cf141d7"},
    {"kem/sntrup761", "2eba10673b9077530ba9c063d22f2534e415a6da42985c333c6baee133cc0ff1"},
    {"kem/sntrup857", "eb63dfbd70483c57c558f00db8211a723255c0c86e395ab4ce88148a623b2d27"},
    {"kem/ntrulpr653", "6f8be58bb5d9785a0693fa8d34f5d89193757e1244e26f6182372c3e6de84fb2"},
    {"kem/ntrulpr761", "212f68484864e927c674a656ea44ea0f47c048d0dd3518b102c98a9eacd16a72"},
    {"kem/ntrulpr857", "cc8c8b8f3e31c07cce27c0e54c636884426593bf0f71c6e9215bde2ed3f516ef"},
    {"LightSaber", "dc2233ae221cfabbb1db5ab1a76c93967d37de9f87a8092561f95ab28eff6061"},
    {"Saber", "c9e2c16f41f162c607a1d5704107159e5e12713b9bb8c356b1d68b216e79096e"},
    {"FireSaber", "937d9b2e139112e13d4093a6afe715deff476e4d578208b9e8e1809de43835cd"},
    {"ees401ep1", "579168bc58a9fc26b96b6b81234426ef9caeb07d9d115a19a4f345f805610fb4"},
    {"ees541ep1", "0a5fd64028b24c2663cd1c6bca23695ddb119dc7c8777611da49b379dbf2a2b2"},
    {"ees659ep1", "cc19e2845c921d6109383e19a779a67721f0376f3ec9a0b642a744600fcb099d"},
    {"ees449ep1", "68b39d06a2d85cf8c8dec7e1cabc6bfa39bca0f2f726c4413ea19e6df5f5f20b"},
    {"ees613ep1", "662f7234f64175312633f64ad61147790868ebb2a89096254b591d6f8f571431"},
    {"ees761ep1", "e47108de0f116d541255415f59005b3795076c0eb6b4d5e097df0c85f00007c0"},
    {"ees677ep1", "5dd07fcf0afa503508f346446ea85894be95d6fbbe3f1e0f73d124693f258b0a"},
    {"ees887ep1", "e0c0bb6e12b3ba087c3de919f84aed09a50aed4813a03ed21389841801ca6ab8"},
    {"ees1087ep1", "6f4fc969e96b9184a493e5ef371596f859fe2ab1f7c3c136f320324ed1cd33b3"},
    {"ees1087ep2", "98f775f9ead501beaac722172e9c1c87098712bbe6216c4226daca759e42040e"},
    {"ees1171ep1", "c1985ba4f645e8aa00136a646697487e87ba60f50f25b7de332fcc623c4c8d8b"},
    {"ees1499ep1", "465e4b478805d4f6a4b5a320d6e6669e366315f9b2bcd2ac506c364cd5001292"},
    {"ees401ep2", "6d34da8d7299cc12ec16eb689959e8ceba76ae1a5e4e87925d359428104fa2bb"},
    {"ees439ep1", "2cc0237784d4e3bfb52c526de64ff25d92f085219c2936189b83bc3ab54c98a1"},
    {"ees593ep1", "dd12c1d9d1bae526a3f967517838b0f5e5326d93dfeb705e250d055be383165e"},
    {"ees743ep1", "af5b0e217abe5defe6030c2d3a1e38401cbaaf6271ce8e71586a0ef00c15f675"},
    {"ees653ep1", "17a4366da8a264b5baa64c1061fa1326b86dac9c76fa6f87da22ab35eec1ed10"},
    {"ees853ep1", "5ece260e265331995b9c780ecfff230570d5c1c6ef4c52107bee1a5081b433b4"},
    {"ees1171ep1-pf", "08f266bb313d9f3fcbce699078ae8a57fe707cb631cc75ea4d716912b7a09986"},
}};

}  // namespace

Bytes signature_then_message(ByteView signature, ByteView message) {
  auto sm = copy_of<Bytes>(signature);
  append(sm, message);
  return sm;
}

Bytes signature_before(ByteView sm, std::size_t message_size) {
  return copy_of<Bytes>(sm.first(sm.size() - message_size));
}

const RspLayout& layout_of(const Algorithm& algorithm) {
  for (const RspLayout& layout : layouts) {
    if (algorithm_of_heading(layout.heading) == &algorithm) {
      return layout;
    }
  }
  throw FormatError(std::string(algorithm.name) + " has no .rsp files");
}

const Algorithm* algorithm_of_heading(std::string_view heading) {
  const auto same_letter = [](unsigned char a, char b) { return std::tolower(a) == b; };
  for (const RspLayout& layout : layouts) {
    if (!heading.empty() && std::ranges::equal(heading, layout.padded_heading, same_letter)) {
      return find_algorithm(layout.heading);
    }
  }
  return find_algorithm(heading.substr(heading.starts_with("kem/") ? 4 : 0));
}

}  // namespace latcrypt::lab
