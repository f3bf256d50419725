#include "formats/encoding/json.h"

#include <array>
#include <nlohmann/json.hpp>

#include "formats/encoding/base64.h"
#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::formats {
namespace {

std::string_view describe(Json::Type type) {
  constexpr std::array<std::string_view, 7> names{
      "null",     "true or false", "a whole number", "a negative or fractional number",
      "a string", "an array",      "an object"};
  return names[static_cast<std::size_t>(type)];
}

}  // namespace

// The handler of nlohmann's SAX parser, which unlike its tree shows us repeated members.
class Json::Builder {
 public:
  Builder(std::size_t text_size, std::size_t values) : text_size_(text_size), limit_(values) {}

  Json take() { return std::move(root_); }

  bool null() { return add(Type::null); }
  bool boolean(bool value) { return add(Type::boolean, value ? 1 : 0); }
  bool number_unsigned(std::uint64_t value) { return add(Type::integer, value); }
  bool number_integer(std::int64_t /*value*/) { return add(Type::number); }
  bool number_float(double /*value*/, const std::string& /*text*/) { return add(Type::number); }
  bool string(std::string& value) { return add(Type::string, 0, value); }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
  bool start_array(std::size_t /*size*/) { return open(Type::array); }
  bool start_object(std::size_t /*size*/) { return open(Type::object); }

  bool key(std::string& name) {
    name_ = name;
    return true;
  }

  bool end_array() {
    open_.pop_back();
    return true;
  }

  bool end_object() {
    std::vector<std::string_view> names;
    for (const Json& member : open_.back()->children_) {
      names.emplace_back(member.name_);
    }
    std::ranges::sort(names);
    if (const auto twice = std::ranges::adjacent_find(names); twice != names.end()) {
      throw refusal("the member " + quote(*twice) + " twice", "it once");
    }
    return end_array();
  }

  // nlohmann's own message quotes the input, which may be a secret.
  [[noreturn]] bool parse_error(std::size_t position, const std::string& /*token*/,
                                const nlohmann::json::exception& /*error*/) const {
    if (position > text_size_) {
      throw refusal("JSON that is cut short", "a complete value");
    }
    throw refusal("a syntax error at byte " + std::to_string(position), "JSON");
  }

 private:
  bool add(Type type, std::uint64_t integer = 0, std::string_view text = {}) {
    if (values_++ == limit_) {
      throw LimitError("JSON passes the limit of " + std::to_string(limit_) + " values");
    }
    Json& value = open_.empty() ? root_ : open_.back()->children_.emplace_back();
    value.type_ = type;
    value.integer_ = integer;
    value.string_ = text;
    value.name_ = std::exchange(name_, {});
    return true;
  }

  bool open(Type type) {
    if (open_.size() == limits::nesting) {
      throw LimitError("JSON nesting passes the limit of " + std::to_string(limits::nesting));
    }
    add(type);
    open_.push_back(open_.empty() ? &root_ : &open_.back()->children_.back());
    return true;
  }

  std::size_t text_size_;
  std::size_t limit_;
  std::size_t values_ = 0;
  Json root_;
  std::vector<Json*> open_;  // only the last one grows, so the others stay in place
  std::string name_;
};

Json Json::parse(std::string_view text, std::size_t values) {
  // nlohmann would take a NUL for the end of the input, and ignore what follows.
  if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
    throw refusal("a NUL at byte " + std::to_string(nul + 1), "JSON");
  }
  Builder builder(text.size(), values);
  nlohmann::json::sax_parse(text.begin(), text.end(), &builder);
  return builder.take();
}

void Json::refuse(std::string_view found, std::string_view wanted) const {
  throw refusal(std::string(found) + (name_.empty() ? "" : " in " + quote(name_)), wanted);
}

void Json::require(Type wanted) const {
  if (type_ != wanted) {
    refuse(describe(type_), describe(wanted));
  }
}

bool Json::boolean() const {
  require(Type::boolean);
  return integer_ != 0;
}

std::uint64_t Json::integer() const {
  require(Type::integer);
  return integer_;
}

const std::string& Json::string() const {
  require(Type::string);
  return string_;
}

Bytes Json::base64() const {
  Bytes bytes;
  if (!decode_base64_vartime(string(), bytes)) {
    refuse("other text", "padded base64");
  }
  return bytes;
}

Bytes Json::hex() const {
  const auto bytes = from_hex(string());
  if (!bytes) {
    refuse("other text", "pairs of hex digits");
  }
  return copy_of<Bytes>(*bytes);
}

std::span<const Json> Json::array() const {
  require(Type::array);
  return children_;
}

std::span<const Json> Json::members() const {
  require(Type::object);
  return children_;
}

const Json* Json::find(std::string_view member) const {
  for (const Json& child : members()) {
    if (child.name_ == member) {
      return &child;
    }
  }
  return nullptr;
}

const Json& Json::at(std::string_view member) const {
  const Json* value = find(member);
  if (value == nullptr) {
    refuse("no member " + quote(member), "one");
  }
  return *value;
}

void Json::allow_only(std::initializer_list<std::string_view> known) const {
  for (const Json& child : members()) {
    if (std::find(known.begin(), known.end(), child.name_) == known.end()) {
      refuse("the unknown member " + quote(child.name_), "only those of the format");
    }
  }
}

}  // namespace latcrypt::formats
