#include "core/batch/registry.h"

#include <sodium.h>

#include <string>
#include <vector>

namespace latcrypt {

// Each is defined in schemes/NAME/family.cpp.
#define LC_FAMILY(name)              \
  namespace name {                   \
  std::span<const Scheme> schemes(); \
  }
#include "generated/listed_families.inc"
#undef LC_FAMILY

namespace {

struct Registry {
  std::vector<const Scheme*> schemes;
  std::vector<const Algorithm*> algorithms;

  Registry() {
    // Every use of the library starts with an Algorithm, so this comes before any of them.
    if (sodium_init() < 0) {
      throw Error("libsodium could not start");
    }
#define LC_FAMILY(name) add(name::schemes());
#include "generated/listed_families.inc"
#undef LC_FAMILY
  }

  void add(std::span<const Scheme> family) {
    for (const Scheme& scheme : family) {
      schemes.push_back(&scheme);
      algorithms.push_back(&scheme.algorithm);
    }
  }
};

const Registry& registry() {
  static const Registry instance;
  return instance;
}

std::string plain_name(std::string_view name) {
  std::string plain;
  for (const char c : name) {
    if (c != '-' && c != '_') {
      plain += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
  }
  return plain;
}

}  // namespace

std::string_view version() { return LATCRYPT_VERSION; }

std::span<const Algorithm* const> algorithms() { return registry().algorithms; }

const Algorithm* find_algorithm(std::string_view name) {
  const std::string wanted = plain_name(name);
  for (const Algorithm* algorithm : algorithms()) {
    if (plain_name(algorithm->name) == wanted) {
      return algorithm;
    }
  }
  return nullptr;
}

const Scheme& scheme_of(const Algorithm& algorithm) {
  for (const Scheme* scheme : registry().schemes) {
    if (&scheme->algorithm == &algorithm) {
      return *scheme;
    }
  }
  throw Error("found a copy of an Algorithm, wanted one from find_algorithm or algorithms");
}

void check_message_size(const Algorithm& algorithm, std::size_t size) {
  if (size > algorithm.message_size) {
    throw Error("found a message of " + std::to_string(size) + " bytes, wanted at most " +
                std::to_string(algorithm.message_size) + " for " + std::string(algorithm.name));
  }
}

void check_kind(const Algorithm& algorithm, std::string_view kind) {
  if (algorithm.kind != kind) {
    throw Error("found " + std::string(algorithm.name) + ", of kind " +
                std::string(algorithm.kind) + ", wanted an algorithm of kind " + std::string(kind));
  }
}

}  // namespace latcrypt
