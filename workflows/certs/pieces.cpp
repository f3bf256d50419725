#include "workflows/certs/pieces.h"

#include "formats/dump/cut.h"
#include "formats/dump/line_count.h"

namespace latcrypt::workflows::certs {
namespace {

namespace dump = formats::dump;

// Its text, its DER and the engine's scratch then stay in a core's own cache.
constexpr std::size_t piece_size = 512 << 10;

// Never shrinks `buffer`, so that it is cleared only once.
std::span<std::uint8_t> room_in(formats::Bytes& buffer, std::size_t size) {
  buffer.resize(std::max(buffer.size(), size));
  return {buffer.data(), size};
}

}  // namespace

CertificatePlace Piece::place_of(const dump::Record& record) const {
  return {path, (record.in_binary ? begin : first_line) + record.place, record.in_binary};
}

bool Pieces::next(Piece& piece) {
  if (!cutting_) {
    Source source;
    if (!sources_.next(source)) {
      return false;
    }
    rest_ = {{source}, source};
    rest_.size = source.size;
    rest_.opens_file = true;
    if (!guarded(rest_, [&] { find_layout(); })) {
      rest_.size = 0;
    }
  }
  std::uint64_t size = rest_.size;
  if (size > piece_size && !guarded(rest_, [&] {
        const auto look = [this](std::uint64_t at, std::size_t most) { return window(at, most); };
        const std::uint64_t end = dump::end_of_piece(rest_.layout, look, rest_.begin, piece_size);
        size = std::min(size, end - rest_.begin);
      })) {
    rest_.size = size = 0;
  }
  piece = rest_;
  piece.size = size;
  cutting_ = size < rest_.size;
  piece.closes_file = !cutting_;
  if (cutting_) {
    piece.failure.reset();
  }
  rest_.opens_file = false;
  rest_.begin += size;
  rest_.size -= size;
  return true;
}

void Pieces::find_layout() {
  const std::string_view head = window(0, dump::head_size);
  const auto [layout, start] = dump::detect_layout(head, aids_.fields);
  rest_.layout = layout;
  rest_.begin = start;
  rest_.size -= start;
  rest_.first_line += dump::count_lines(head.substr(0, start), layout.newline);
  // An empty file is a failed download, unless the shell has just made it for the verdicts.
  const bool is_harmless =
      head.empty() ? rest_.is_output
                   : layout.kind == dump::Kind::key || head.find('\0') == std::string_view::npos;
  rest_.may_be_bare = !rest_.named && (is_harmless || rest_.is_member || rest_.ends_archive);
}

std::string_view Pieces::window(std::uint64_t offset, std::size_t size) {
  const std::uint64_t end = rest_.begin + rest_.size;
  const auto bytes = room_in(window_, std::min<std::uint64_t>(size, end - std::min(offset, end)));
  sources_.read_current(rest_, offset, bytes);
  return formats::text_of(bytes);
}

void Pieces::read(Piece& piece, File& last_file, dump::Records& records) const {
  if (piece.size == 0) {
    return;
  }
  thread_local formats::Bytes buffer;
  const auto bytes = room_in(buffer, piece.size);
  sources_.read(piece, piece.path, piece.begin, bytes, last_file);
  const std::size_t certificates_before = records.size();
  const std::size_t asides_before = records.asides().size();
  guarded(piece, [&] {
    piece.lines =
        records.add({reinterpret_cast<char*>(bytes.data()), bytes.size()}, piece.layout, aids_);
  });
  if (piece.count != 0 && records.size() - certificates_before != piece.count) {
    throw Failure({cause::dump_changed, piece.path});
  }
  piece.count = records.size() - certificates_before;
  piece.asides = records.asides().size() - asides_before;
  piece.rows = records.rows();
}

}  // namespace latcrypt::workflows::certs
