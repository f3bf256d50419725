#include "workflows/manifest/reader.h"

#include "formats/encoding/text.h"
#include "formats/manifest/common.h"
#include "workflows/io/failure.h"
#include "workflows/pipeline/pipeline.h"

namespace latcrypt::workflows {
namespace {

// In the order of LinkRule.
constexpr std::array<std::string_view, 3> link_rules{"inside", "follow", "keep"};

struct ManifestReading {
  ManifestReader& reader;
  Manifest& manifest;
  std::optional<std::string> last_path{};
};

class ParseChunk : public Chunk {
 public:
  explicit ParseChunk(ManifestReading& job) : job_(job) {}

  bool fill() override {
    constexpr std::size_t enough = 512 << 10;
    text_.clear();
    lines_.clear();
    while (text_.size() < enough) {
      const auto line = job_.reader.next_line();
      if (!line) {
        return false;
      }
      lines_.push_back({job_.reader.line_number(), text_.size(), line->size()});
      text_ += *line;
    }
    return true;
  }

  void work() override {
    records_.clear();
    records_.reserve(text_.size());
    signatures_.clear();
    fault_.reset();
    for (const Line& line : lines_) {
      try {
        read(std::string_view(text_).substr(line.start, line.size));
      } catch (const Error& error) {
        fault_ = job_.reader.malformed(line.number, error);
        return;
      }
    }
  }

  void drain() override {
    Manifest& manifest = job_.manifest;
    if (!records_.empty()) {
      try {
        require_place(!manifest.signatures.empty(), job_.last_path, path_at(0));
      } catch (const Error& error) {
        throw job_.reader.malformed(lines_[0].number, error);
      }
      job_.last_path = path_at(last_record_);
    }
    if (fault_) {
      throw Failure(*fault_);
    }
    manifest.digest.add(records_);
    manifest.listing.add(std::move(records_));
    std::ranges::move(signatures_, std::back_inserter(manifest.signatures));
    if (constexpr std::size_t most = formats::ManifestSignature::most;
        manifest.signatures.size() > most) {
      throw Failure({.cause = cause::too_many_signatures,
                     .file = job_.reader.name(),
                     .wanted = std::to_string(most)});
    }
  }

 private:
  struct Line {
    std::uint64_t number;
    std::size_t start;
    std::size_t size;
  };

  static void require_place(bool after_signature, std::optional<std::string_view> before,
                            std::string_view path) {
    if (after_signature) {
      throw formats::refusal("an entry after a signature", "the signatures last");
    }
    if (before && *before >= path) {
      throw formats::refusal(formats::quote(path) + " after " + formats::quote(*before),
                             "each path once, in byte order");
    }
  }

  [[nodiscard]] std::string_view path_at(std::size_t offset) const {
    std::string_view rest = std::string_view(records_).substr(offset);
    return formats::take_record(rest).path;
  }

  void read(std::string_view line) {
    const std::size_t start = records_.size();
    if (!formats::read_entry_line(line, job_.manifest.header.hash, records_)) {
      signatures_.push_back(formats::read_signature_line(line));
      return;
    }
    require_place(!signatures_.empty(),
                  start == 0 ? std::nullopt : std::optional(path_at(last_record_)), path_at(start));
    last_record_ = start;
  }

  ManifestReading& job_;
  std::string text_;
  std::vector<Line> lines_;
  std::string records_;
  std::size_t last_record_ = 0;
  std::vector<formats::ManifestSignature> signatures_;
  std::optional<Failure> fault_;
};

formats::ManifestHeader read_header_of(const ManifestReader& reader) {
  if (reader.version() != 2) {
    throw Failure({cause::needs_version_2, reader.name()});
  }
  return parsing(
      reader.name(), [&] { return formats::read_manifest_header(reader.first_line()); },
      Outcome::invalid);
}

}  // namespace

ManifestReader::ManifestReader(ByteSource bytes, std::string name)
    : name_(std::move(name)), lines_(text_from(std::move(bytes)), name_) {
  const auto line = next_line();
  if (!line || !formats::looks_like_manifest(*line)) {
    throw invalid({line ? cause::no_manifest_header : cause::manifest_empty, name_});
  }
  first_line_ = *line;
  version_ = parsing(
      name_, [&] { return formats::read_manifest_version(first_line_); }, Outcome::invalid);
}

std::optional<std::string_view> ManifestReader::next_line() {
  while (const auto line = lines_.next()) {
    if (const std::string_view text = formats::trim(*line); !text.empty()) {
      return text;
    }
  }
  return std::nullopt;
}

Failure ManifestReader::malformed(std::uint64_t line, const Error& error) const {
  const Failure fault = reader_failure("", error, Outcome::invalid);
  return Failure({.cause = cause::manifest_line_malformed,
                  .file = name_,
                  .detail = fault.reason().detail,
                  .line = line},
                 fault.outcome());
}

Manifest::Manifest(Runner& runner, ManifestReader& reader)
    : header(read_header_of(reader)), digest(header) {
  ManifestReading job{reader, *this};
  run_pipeline(runner, [&] { return std::make_unique<ParseChunk>(job); });
  if (signatures.empty()) {
    throw invalid({cause::no_closing_line, reader.name()});
  }
}

ManifestTerms terms_of(const formats::ManifestHeader& header) {
  const auto links =
      static_cast<LinkRule>(std::ranges::find(link_rules, header.links) - link_rules.begin());
  return {header.hash, links, header.time, header.comment, header.exclude};
}

formats::ManifestHeader header_of(const ManifestTerms& terms) {
  return {terms.hash, std::string(name_of(terms.links)), terms.time, terms.comment, terms.exclude};
}

}  // namespace latcrypt::workflows

std::string_view latcrypt::name_of(LinkRule rule) {
  return workflows::link_rules.at(static_cast<std::size_t>(rule));
}

std::string_view latcrypt::name_of(FileHash hash) { return formats::hash_name(hash); }
