#include "formats/dump/cut.h"

#include "formats/dump/csv.h"
#include "formats/dump/framing.h"
#include "formats/error.h"
#include "formats/pem.h"

namespace latcrypt::formats::dump {
namespace {

using Offset = std::optional<std::size_t>;

constexpr std::size_t first_look = 12 << 10;  // holds the largest ML-DSA certificates

// Shows `find` ever more text from `from`, until it gives an offset in it or the data ends.
template <class Find>
std::uint64_t search(const Window& window, std::uint64_t from, std::size_t size, const Find& find) {
  while (true) {
    const std::string_view text = window(from, size);
    if (const Offset found = find(text); found || text.size() < size) {
      return from + found.value_or(text.size());
    }
    if (size >= longest_uncut) {
      throw LimitError("the bundle, line or stretch without a certificate at byte " +
                       std::to_string(from) + " passes the limit of " +
                       std::to_string(longest_uncut >> 20) + " MiB");
    }
    size = std::min(4 * size, longest_uncut);
  }
}

// Before a BEGIN line or DER, or after an END line.
Offset between_blocks(std::string_view text) {
  const auto mark = find_pem_mark(text);
  const std::size_t before = mark ? mark->start : text.size();
  if (const std::size_t binary = find_binary(bytes_of(text), 0, before); binary < before) {
    return binary;
  }
  if (!mark || mark->end + start_size > text.size()) {  // the line may be cut by the window
    return std::nullopt;
  }
  return mark->begins ? mark->start : mark->end;
}

// PEM can be joined anywhere. DER is followed from header to header, since a certificate or a
// bundle may hold what looks like the start of another.
std::uint64_t end_of_blocks(const Window& window, std::uint64_t at, std::uint64_t goal) {
  ByteView head = bytes_of(window(at, start_size));
  while (at < goal && !head.empty()) {
    if (!starts_binary(head)) {
      // A little white space may part DER from the next; anything else is taken for text.
      at = search(window, starts_next(head) && head[0] != '-' ? at : goal, first_look,
                  between_blocks);
    } else if (const Offset claimed = claimed_size(head); !claimed) {
      at = search(window, at, first_look,
                  [](std::string_view text) { return element_size(bytes_of(text)); });
    } else {
      const bool bundle = starts_bundle(head);
      const ByteView last = bytes_of(window(at + *claimed - 1, 1 + start_size));
      if (*claimed <= longest_uncut && !last.empty() && (bundle || starts_next(last.subspan(1)))) {
        at += *claimed;
        head = last.subspan(1);
        continue;
      }
      at = search(window, at + 1, first_look, between_blocks);
    }
    head = at < goal ? bytes_of(window(at, start_size)) : ByteView();
  }
  return at;
}

// A quoted cell may hold line ends, so only reading every row tells where one ends.
Offset after_rows(std::string_view text, const Layout& layout) {
  CsvRow row;
  std::size_t size = 0;
  for (read_csv_row(text, layout, row); !row.needs_more;) {
    size += row.size;
    read_csv_row(text.substr(size), layout, row);
  }
  return size != 0 ? Offset(size) : std::nullopt;
}

}  // namespace

std::uint64_t end_of_piece(const Layout& layout, const Window& window, std::uint64_t begin,
                           std::size_t wanted) {
  if (layout.kind == Kind::blocks) {
    return end_of_blocks(window, begin, begin + wanted);
  }
  if (layout.kind == Kind::csv) {
    return search(window, begin, wanted,
                  [&](std::string_view text) { return after_rows(text, layout); });
  }
  return search(window, begin + wanted, first_look, [&](std::string_view text) {
    const std::size_t end = text.find(layout.newline);
    return end != std::string_view::npos ? Offset(end + 1) : std::nullopt;
  });
}

}  // namespace latcrypt::formats::dump
