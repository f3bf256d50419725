// time-libntru: libntru's rates for ees1171ep1 on one core, in the rows of `latcrypt bench --json`.
#include <libntru/ntru.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace {

constexpr std::uint16_t message_size = 32;

struct Item {
  NtruEncKeyPair key;
  std::array<std::uint8_t, message_size> message;
  std::vector<std::uint8_t> ciphertext;
};

void require(bool holds) {
  if (!holds) {
    throw std::runtime_error("libntru failed");
  }
}

// The median of five runs, after a warm-up.
template <class Step>
void report(std::string_view op, bool distinct, std::vector<Item>& items, Step step) {
  using Clock = std::chrono::steady_clock;
  std::array<double, 6> seconds{};
  for (double& run : seconds) {
    const Clock::time_point start = Clock::now();
    for (Item& item : items) {
      step(item, distinct ? item.key : items[0].key);
    }
    run = std::chrono::duration<double>(Clock::now() - start).count();
  }
  std::sort(seconds.begin() + 1, seconds.end());
  std::cout << R"({"op":")" << op << R"(","keys":")" << (distinct ? "distinct" : "one")
            << R"(","ops_per_s":)" << static_cast<double>(items.size()) / seconds[3] << "}\n";
}

void measure(std::size_t count) {
  const NtruEncParams* params = &EES1171EP1;
  NtruRandGen generator = NTRU_RNG_DEFAULT;
  NtruRandContext random{};
  require(ntru_rand_init(&random, &generator) == NTRU_SUCCESS);
  std::vector<Item> items(count);
  for (Item& item : items) {
    require(ntru_rand_generate(item.message.data(), message_size, &random) == NTRU_SUCCESS);
    item.ciphertext.resize(ntru_enc_len(params));
  }
  report("keygen", true, items, [&](Item& /*item*/, NtruEncKeyPair& key) {
    require(ntru_gen_key_pair(params, &key, &random) == NTRU_SUCCESS);
  });
  std::vector<std::uint8_t> back(ntru_max_msg_len(params));
  for (const bool distinct : {false, true}) {
    report("encrypt", distinct, items, [&](Item& item, NtruEncKeyPair& key) {
      require(ntru_encrypt(item.message.data(), message_size, &key.pub, params, &random,
                           item.ciphertext.data()) == NTRU_SUCCESS);
    });
    report("decrypt", distinct, items, [&](Item& item, NtruEncKeyPair& key) {
      std::uint16_t size = 0;
      require(ntru_decrypt(item.ciphertext.data(), &key, params, back.data(), &size) ==
              NTRU_SUCCESS);
      require(
          std::equal(item.message.begin(), item.message.end(), back.begin(), back.begin() + size));
    });
  }
  ntru_rand_release(&random);
}

}  // namespace

int main(int argc, char** argv) {
  char* end = nullptr;
  const long count = argc == 2 ? std::strtol(argv[1], &end, 10) : 0;
  if (count < 1 || *end != '\0') {
    std::cerr << "usage: time-libntru ITEMS\n";
    return 2;
  }
  try {
    measure(static_cast<std::size_t>(count));
  } catch (const std::exception& error) {
    std::cerr << "time-libntru: " << error.what() << "\n";
    return 1;
  }
}
