#include "formats/x509/name_constraints.h"

#include <arpa/inet.h>

#include <deque>
#include <vector>

#include "formats/encoding/text.h"
#include "formats/error.h"
#include "formats/x509/name.h"

namespace latcrypt::formats::x509 {
namespace {

using der::Reader;
using der::Tag;

constexpr std::size_t npos = std::string_view::npos;
// Names times bytes of constraints, which bounds the work that two certificates can ask for.
constexpr std::size_t most_work = 1 << 24;

enum class Match : std::uint8_t { no, unknown, yes };

Match match_if(bool matches) { return matches ? Match::yes : Match::no; }

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c; }

bool is_host(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return (lower(c) >= 'a' && lower(c) <= 'z') || (c >= '0' && c <= '9') || c == '-' || c == '.' ||
           c == '_' || c == '*';
  });
}

// Of a host without the dot that may end it.
bool has_empty_label(std::string_view host) {
  return host.empty() || host.starts_with('.') || host.ends_with('.') || host.find("..") != npos;
}

// A base with a leading dot stands for what lies below it. Any other stands for that one host, and
// with `and_below` for both.
Match match_host(std::string_view host, std::string_view base, bool and_below) {
  host.remove_suffix(host.ends_with('.') ? 1 : 0);
  base.remove_suffix(base.ends_with('.') ? 1 : 0);
  if (!is_host(host) || !is_host(base) || has_empty_label(host) ||
      has_empty_label(base.substr(base.starts_with('.') ? 1 : 0))) {
    return Match::unknown;
  }
  // A wildcard stands for the base among others.
  if (const std::size_t dot = base.find('.');
      host.starts_with("*.") && base[0] != '*' && dot != 0 && dot != npos &&
      std::ranges::equal(host.substr(1), base.substr(dot), {}, lower, lower)) {
    return Match::unknown;
  }
  if (host.size() < base.size()) {
    return Match::no;
  }
  const std::string_view front = host.substr(0, host.size() - base.size());
  return match_if(
      std::ranges::equal(host.substr(front.size()), base, {}, lower, lower) &&
      (base[0] == '.' ? !front.empty() : front.empty() || (and_below && front.ends_with('.'))));
}

Match match_email(std::string_view address, std::string_view base) {
  const std::size_t at = address.rfind('@');
  if (at == npos) {
    return Match::unknown;
  }
  if (const std::size_t base_at = base.rfind('@'); base_at != npos) {
    if (base_at != 0 && base.substr(0, base_at) != address.substr(0, at)) {
      // In quotes, it may be another spelling of the same mailbox (RFC 5321, section 4.1.2).
      return address.starts_with('"') || base.starts_with('"') ? Match::unknown : Match::no;
    }
    base.remove_prefix(base_at + 1);
    if (base.starts_with('.')) {
      return Match::unknown;  // a mailbox is at one host
    }
  }
  return match_host(address.substr(at + 1), base, false);
}

// RFC 3986, section 3.2. A URI without a host name cannot be held to a constraint.
Match match_uri(std::string_view uri, std::string_view base) {
  const std::size_t colon = uri.find(':');
  if (colon == npos || !uri.substr(colon).starts_with("://")) {
    return Match::unknown;
  }
  std::string_view host = uri.substr(colon + 3);
  host = host.substr(0, host.find_first_of("/?#"));
  host = host.substr(host.rfind('@') + 1);
  host = host.substr(0, host.find(':'));
  return host.find_first_not_of("0123456789.") == npos ? Match::unknown
                                                       : match_host(host, base, false);
}

Match match_ip(ByteView address, ByteView base) {
  if ((address.size() != 4 && address.size() != 16) || (base.size() != 8 && base.size() != 32)) {
    return Match::unknown;
  }
  bool matches = base.size() == 2 * address.size();
  for (std::size_t i = 0; matches && i < address.size(); ++i) {
    matches = ((address[i] ^ base[i]) & base[address.size() + i]) == 0;
  }
  return match_if(matches);
}

// One name of the subject, ready to be held to many constraints.
class Candidate {
 public:
  explicit Candidate(const GeneralName& name) : name_(name) {
    if (name.form == NameForm::directory) {
      settled_ = comparable_name(name.value, comparable_);
    }
  }

  // Nothing if no subtree has this name's form.
  [[nodiscard]] std::optional<Match> match_any(ByteView subtrees) const {
    std::optional<Match> best;
    for (Reader in(subtrees); !in.empty();) {
      Reader subtree = in.sequence();
      const GeneralName base = read_general_name(subtree);
      if (base.form == name_.form) {
        // The profile forbids a minimum or a maximum.
        best = std::max(best.value_or(Match::no),
                        subtree.empty() ? match(base.value) : Match::unknown);
      } else if (base.form == NameForm::email && is_utf8_mailbox()) {
        best = Match::unknown;
      }
    }
    return best;
  }

  [[nodiscard]] std::string describe() const {
    if (name_.form == NameForm::directory) {
      return "the name " + quote_name(name_.value);
    }
    if (name_.form == NameForm::email || name_.form == NameForm::dns ||
        name_.form == NameForm::uri) {
      return "the name " + quote(text_of(name_.value));
    }
    std::array<char, INET6_ADDRSTRLEN> text{};
    if (name_.form == NameForm::ip && (name_.value.size() == 4 || name_.value.size() == 16)) {
      inet_ntop(name_.value.size() == 4 ? AF_INET : AF_INET6, name_.value.data(), text.data(),
                text.size());
      return std::string("the address ") + text.data();
    }
    return "a name of the form [" + std::to_string(static_cast<int>(name_.form)) + "]";
  }

 private:
  // RFC 9598.
  [[nodiscard]] bool is_utf8_mailbox() const {
    return name_.form == NameForm::other &&
           text_of(name_.value).starts_with("\x06\x08\x2b\x06\x01\x05\x05\x07\x08\x09");
  }

  [[nodiscard]] Match match(ByteView base) const {
    switch (name_.form) {
      case NameForm::dns:
        // Adding labels to the empty name gives every name, which is how a CA is barred from all.
        return base.empty() ? Match::yes : match_host(text_of(name_.value), text_of(base), true);
      case NameForm::email:
        return match_email(text_of(name_.value), text_of(base));
      case NameForm::uri:
        return match_uri(text_of(name_.value), text_of(base));
      case NameForm::ip:
        return match_ip(name_.value, base);
      case NameForm::directory: {
        thread_local std::string prefix;
        const bool settled = comparable_name(base, prefix) && settled_;
        return comparable_.starts_with(prefix) ? Match::yes : settled ? Match::no : Match::unknown;
      }
      default:
        return Match::unknown;
    }
  }

  GeneralName name_;
  std::string comparable_;
  bool settled_ = true;
};

// `texts` keeps the attributes that had to be decoded.
std::vector<GeneralName> names_of(const Certificate& subject, bool ends_path,
                                  std::deque<std::string>& texts) {
  std::vector<GeneralName> names;
  for (Reader in(subject.extensions.alt_names); !in.empty();) {
    names.push_back(read_general_name(in));
  }
  const bool has_dns = std::ranges::count(names, NameForm::dns, &GeneralName::form) != 0;
  if (!subject.subject.empty()) {
    names.push_back({NameForm::directory, subject.subject});
  }
  each_attribute(subject.subject, [&](const Attribute& attribute) {
    const bool email = attribute.type == email_address;
    if (email || (attribute.type == common_name && ends_path && !has_dns)) {
      std::string& text = texts.emplace_back();
      append_string(attribute.value, text);
      // To a reader in C, what comes before a NUL may spell a host.
      if (email || text.find('\0') != npos || (is_host(text) && text.find('.') < text.size() - 1)) {
        names.push_back({email ? NameForm::email : NameForm::dns, bytes_of(text)});
      }
    }
  });
  return names;
}

}  // namespace

std::optional<Breach> check_names(const Certificate& subject, bool ends_path,
                                  const Extensions& constraints) {
  std::deque<std::string> texts;
  const std::vector<GeneralName> names = names_of(subject, ends_path, texts);
  if (names.size() * (constraints.permitted.size() + constraints.excluded.size()) > most_work) {
    return Breach{false, counted(names.size(), "name") +
                             " are too many to compare with the name constraints"};
  }
  std::optional<Breach> breach;
  for (const GeneralName& name : names) {
    const Candidate candidate(name);
    const Match permitted = candidate.match_any(constraints.permitted).value_or(Match::yes);
    const Match excluded = candidate.match_any(constraints.excluded).value_or(Match::no);
    if (permitted == Match::no || excluded == Match::yes) {
      if (!breach) {
        breach = {true, candidate.describe() + (excluded == Match::yes
                                                    ? " is excluded by the name constraints"
                                                    : " is not permitted by the name constraints")};
      }
    } else if (permitted == Match::unknown || excluded == Match::unknown) {
      return Breach{false, candidate.describe() + " cannot be compared with the name constraints"};
    }
  }
  return breach;
}

}  // namespace latcrypt::formats::x509
