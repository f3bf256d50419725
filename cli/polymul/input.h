// The lines that `polymul` reads, and its words for what is wrong with them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cli/support/command.h"
#include "workflows/io/input.h"
#include "workflows/io/line_reader.h"

namespace latcrypt::cli {

class OperandLines {
 public:
  explicit OperandLines(const Arguments& arguments)
      : file_(open_input(arguments.operands().empty() ? "-" : arguments.operands()[0])),
        lines_(text_from(bytes_from(file_)), file_.name()) {}

  // The next one that is not blank. Throws if there is none at all.
  std::optional<std::string_view> next() {
    while (auto line = lines_.next()) {
      // Files that were joined have a byte-order mark where each began.
      constexpr std::string_view mark = "\xef\xbb\xbf";
      line->remove_prefix(line->starts_with(mark) ? mark.size() : 0);
      if (!formats::trim(*line).empty()) {
        found_any_ = true;
        return line;
      }
    }
    if (!found_any_) {
      throw Failure(file_.name(), "found no polynomials, wanted at least one line",
                    R"(a line is {"a":[..],"b":[..]})");
    }
    return std::nullopt;
  }

  [[nodiscard]] std::uint64_t number() const { return lines_.line_number(); }

  // Calls `step`, and puts the file and this line on an Error. Any thread may.
  template <class Step>
  void at_line(std::uint64_t line, const Step& step) const {
    try {
      step();
    } catch (const Error& error) {
      const Failure bare = reader_failure("", error);
      throw Failure(file_.name(), "line " + std::to_string(line) + ": " + bare.reason(),
                    bare.hint());
    }
  }

 private:
  File file_;
  LineReader lines_;
  bool found_any_ = false;
};

}  // namespace latcrypt::cli
