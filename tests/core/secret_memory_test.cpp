// Where secrets live, and that nothing of them stays behind.
#include <gtest/gtest.h>
#include <pthread.h>
#include <sys/resource.h>

#include <fstream>
#include <sstream>

#include "core/batch/host.h"
#include "lab/checks/seeded.h"
#include "latcrypt/secret.h"
#include "tests/core/fixtures.h"

namespace latcrypt::test {
namespace {

// The kernel's flags for the mapping that holds an address.
std::string flags_at(const void* data) {
  const auto address = reinterpret_cast<std::uintptr_t>(data);
  std::ifstream maps("/proc/self/smaps");
  bool inside = false;
  for (std::string line; std::getline(maps, line);) {
    std::uintptr_t start = 0;
    std::uintptr_t end = 0;
    char dash = 0;
    if (std::istringstream(line) >> std::hex >> start >> dash >> end && dash == '-') {
      inside = start <= address && address < end;
    } else if (inside && line.starts_with("VmFlags:")) {
      return line;
    }
  }
  return "";
}

TEST(SecretMemory, IsLockedAndLeftOutOfCoreDumps) {
  rlimit limit{};
  getrlimit(RLIMIT_MEMLOCK, &limit);
  const SecretKey key = seeded_key(1);
  const SecretBytes large(100'000);
  const Bytes ordinary(100'000);
  if (limit.rlim_cur < (4 << 20) || flags_at(ordinary.data()).empty()) {
    GTEST_SKIP() << "this system locks too little, or does not show it";
  }
  for (const void* secret : {key.bytes().data(), key.expanded().data(), &large.back()}) {
    EXPECT_NE(flags_at(secret).find(" lo "), std::string::npos);
    EXPECT_NE(flags_at(secret).find(" dd "), std::string::npos);
  }
  EXPECT_EQ(flags_at(ordinary.data()).find(" dd "), std::string::npos);
}

TEST(SecretMemory, ABlockComesBackWiped) {
  constexpr std::size_t size = 1000;
  void* first = allocate_secret(size);
  std::memset(first, 0x55, size);
  free_secret(first, size);
  auto* second = static_cast<std::uint8_t*>(allocate_secret(size));
  EXPECT_EQ(second, first);
  EXPECT_TRUE(all_zero(ByteView(second, size).subspan(sizeof(void*))));
  free_secret(second, size);
}

// The wiping itself must be the deepest use of a painted stack.
TEST(SecretMemory, NoSchemeGoesDeeperThanTheStackIsWiped) {
  constexpr std::uint8_t paint = 0xa5;
  constexpr std::size_t callers = 8 << 10;
  Bytes stack(8 * wiped_stack, paint);
  void* top = nullptr;
  const auto run_all = [](void* own_frame) -> void* {
    *static_cast<void**>(own_frame) = __builtin_frame_address(0);
    for (const CpuTarget target : cpu_targets()) {
      detail::Dispatcher dispatcher({Device::cpu, 1}, {.target = target});
      for (const Algorithm* algorithm : seeded_algorithms()) {
        checks::run_seeded(dispatcher, *algorithm, 1, 1);
      }
    }
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, stack.data(), stack.size());
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &attributes, run_all, &top), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  const auto deepest = std::ranges::find_if(stack, [](std::uint8_t byte) { return byte != paint; });
  EXPECT_LT(static_cast<std::uint8_t*>(top) - &*deepest, wiped_stack + callers);
}

}  // namespace
}  // namespace latcrypt::test
