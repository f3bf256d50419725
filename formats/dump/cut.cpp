#include "formats/dump/cut.h"

#include <utility>

#include "formats/dump/csv.h"
#include "formats/dump/framing.h"
#include "formats/encoding/pem.h"
#include "formats/encoding/text.h"
#include "formats/error.h"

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
      throw LimitError("the bundle, store, CRL, line or stretch without a certificate at byte " +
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

// As between_blocks from `from`, but not before the first BEGIN line: that is what shows whether
// the bytes between DER and it are text or damage.
std::uint64_t next_cut(const Window& window, std::uint64_t from) {
  const std::uint64_t next = search(window, from, first_look, between_blocks);
  return window(next, start_size).starts_with("-----BEGIN ")
             ? search(window, next + 1, first_look, between_blocks)
             : next;
}

// The first place to cut past the DER that starts at `at`, with `head`. Leaves in `head` the bytes
// at that place if it has seen them, which halves the reads, or else nothing.
std::uint64_t after_binary(const Window& window, std::uint64_t at, ByteView& head) {
  const bool bundle = starts_bundle(head) || starts_response(head);
  const Offset claimed = claimed_size(head);
  const std::uint64_t end =
      claimed ? at + *claimed : search(window, at, first_look, [](std::string_view text) {
        return element_size(bytes_of(text));
      });
  const ByteView last =
      end - at <= longest_uncut ? bytes_of(window(end - 1, 1 + start_size)) : ByteView();
  const bool whole = !last.empty();
  if (whole && starts_next(last.subspan(1))) {
    head = last.subspan(1);
    return end;
  }
  head = {};
  return next_cut(window, whole && bundle ? end : at + 1);
}

// PEM can be joined anywhere. DER is followed from header to header, since a certificate or a
// bundle may hold what looks like the start of another.
std::uint64_t end_of_blocks(const Window& window, std::uint64_t at, std::uint64_t goal) {
  ByteView seen;
  for (bool mixed = false; at < goal;) {
    const ByteView head = seen.empty() ? bytes_of(window(at, start_size)) : std::exchange(seen, {});
    if (head.empty()) {
      break;
    }
    if (starts_binary(head)) {
      seen = head;
      at = after_binary(window, at, seen);
    } else if (mixed) {
      at = search(window, at + 1, first_look, between_blocks);
    } else if (starts_next(head) && head[0] != '-') {
      at += std::min(text_of(head).find_first_not_of(whitespace), head.size());
    } else {
      // A leap over text that lands in DER may be inside a bundle, so it is taken back.
      const std::uint64_t next = next_cut(window, goal);
      mixed = starts_binary(bytes_of(window(next, start_size)));
      at = mixed ? at : next;
    }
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
  if (layout.kind >= Kind::log_tile) {
    return search(window, begin, wanted, [](std::string_view /*text*/) { return Offset(); });
  }
  const std::string border = layout.kind == Kind::log_entries ? "\n{" : std::string{layout.newline};
  return search(window, begin + wanted, first_look, [&](std::string_view text) {
    const std::size_t end = text.find(border);
    return end != std::string_view::npos ? Offset(end + 1) : std::nullopt;
  });
}

}  // namespace latcrypt::formats::dump
