// The lines that `polymul` reads.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/encoding/text.h"
#include "latcrypt/runner.h"
#include "workflows/io/failure.h"
#include "workflows/io/input.h"
#include "workflows/io/line_reader.h"

namespace latcrypt::polymul {

class OperandLines {
 public:
  OperandLines(Runner& runner, const std::string& path)
      : file_(runner.inputs().open(path)),
        lines_(workflows::text_from(bytes_from(file_)), file_.name()) {}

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
      throw workflows::reader_failure(file_.name(),
                                      formats::refusal("no polynomials", "at least one line",
                                                       R"(a line is {"a":[..],"b":[..]})"));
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
      Reason reason = workflows::reader_failure(file_.name(), error).reason();
      reason.line = line;
      reason.detail.insert(0, "line " + std::to_string(line) + ": ");
      throw Failure(reason);
    }
  }

 private:
  workflows::File file_;
  workflows::LineReader lines_;
  bool found_any_ = false;
};

}  // namespace latcrypt::polymul
