#include "lab/kat/acvp_case.h"

#include <array>
#include <cctype>

#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::lab::acvp {
namespace {

using formats::Bytes;
using formats::Json;
using formats::quote;
using formats::refusal;

// Labels, remarks, and the ranges that the server drew the cases from. latcrypt-kat(1) lists them.
constexpr std::array<std::string_view, 12> idle_members{
    "tgId",       "tcId",      "testType",  "deferred", "reason",  "cornerCase",
    "mctVersion", "minOutLen", "maxOutLen", "inBit",    "inEmpty", "outBit"};

// An internal projection also spells out the features that a case does not use.
bool says_unused(const Json& member) {
  const std::string& name = member.name();
  if (name == "hashAlg" || name == "preHash") {
    return member.string() == "none";
  }
  if (name == "rnd") {
    return member.hex() == Bytes(32);
  }
  return (name == "externalMu" && !member.boolean()) || (name == "context" && member.hex().empty());
}

}  // namespace

const Json* Place::find(std::string_view member) const {
  if (test == nullptr || group == nullptr) {
    return nullptr;
  }
  const Json* own = test->find(member);
  return own != nullptr ? own : group->find(member);
}

const Json* Case::take(const Json* member) {
  if (member != nullptr) {
    read_.emplace_back(member->name());
  }
  return member;
}

const Json& Case::input(std::string_view member) {
  const Json* value = find_input(member);
  if (value == nullptr) {
    throw refusal("no member " + quote(member), "one");
  }
  return *value;
}

bool Case::says(std::string_view member, std::string_view value) {
  const Json* found = prompt_.find(member);
  return take(found != nullptr && found->string() == value ? found : nullptr) != nullptr;
}

const Json& Case::answer(std::string_view member) {
  const bool apart = response_.test != nullptr;
  if (const Json* value = take((apart ? response_ : prompt_).find(member))) {
    return *value;
  }
  if (apart) {
    throw NotRun{"the expected results lack its " + quote(member), true};
  }
  throw refusal("no member " + quote(member), "one",
                "a prompt needs its answers in --expected FILE");
}

const Json* Case::find_anywhere(std::string_view member) {
  const Json* value = find_input(member);
  return value != nullptr ? value : take(response_.find(member));
}

void Case::finish() const {
  for (const Place* place : {&prompt_, &response_}) {
    for (const Json* object : {place->test, place->group}) {
      for (const Json& member : object != nullptr ? object->members() : std::span<const Json>()) {
        const std::string& name = member.name();
        if (object == place->group && name == "tests") {
          continue;
        }
        if (const Json* own = place->find(name); own != &member && !same_value(*own, member)) {
          throw NotRun{"the case and its group differ in " + quote(name), true};
        }
        if (const Json* asked = place == &response_ ? prompt_.find(name) : nullptr;
            asked != nullptr && !same_value(*asked, member)) {
          throw NotRun{"the prompt and the expected results differ in " + quote(name), true};
        }
        if (std::ranges::count(read_, name) == 0 && std::ranges::count(idle_members, name) == 0 &&
            !says_unused(member)) {
          throw refusal(
              "the member " + quote(name) + (place == &response_ ? " in the expected results" : ""),
              "only what this kind of case checks");
        }
      }
    }
  }
}

bool same_value(const Json& a, const Json& b) {
  if (a.type() != b.type()) {
    return false;
  }
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  switch (a.type()) {
    case Json::Type::string:
      return std::ranges::equal(a.string(), b.string(), {}, lower, lower);
    case Json::Type::integer:
      return a.integer() == b.integer();
    case Json::Type::boolean:
      return a.boolean() == b.boolean();
    default:
      return a.type() == Json::Type::null;
  }
}

}  // namespace latcrypt::lab::acvp
