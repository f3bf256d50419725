// LC_BOUND(condition) states a range that arithmetic relies on, for every input that can reach it.
// The sanitizer build checks it, and aborts. Elsewhere the condition is not even compiled, so it
// may branch on secrets.
#pragma once

#if defined(LATCRYPT_SANITIZERS) && !defined(__CUDACC__)

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#define LC_BOUND(...) \
  ((__VA_ARGS__) ? void() : ::latcrypt::bound::broken(__FILE__, __LINE__, #__VA_ARGS__))

// For use in conditions.
namespace latcrypt::bound {

// It is not constexpr, so in a constant expression a broken bound does not compile.
[[noreturn, gnu::noinline]] inline void broken(const char* file, int line, const char* condition) {
  std::fprintf(stderr, "%s:%d: broken bound: %s\n", file, line, condition);
  std::abort();
}

// Whether x is in [low, end).
constexpr bool in(std::int64_t x, std::int64_t low, std::int64_t end) {
  return low <= x && x < end;
}

// Whether |x| < limit.
constexpr bool below(std::int64_t x, std::int64_t limit) { return -limit < x && x < limit; }

// The same for each of a lane's coefficients.
template <int N>
bool below(const std::int32_t (&values)[N], std::int64_t limit) {
  bool good = true;
  for (const std::int32_t x : values) {
    good = good && -limit < x && x < limit;
  }
  return good;
}

}  // namespace latcrypt::bound

#else
#define LC_BOUND(...) static_cast<void>(0)
#endif
