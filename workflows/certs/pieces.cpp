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
    if (!sources_.next(source_)) {
      return false;
    }
    next_ = {{source_}, source_};
    next_.failure.reset();
    next_.opens_file = true;
    seen_ = {};
    cutting_ = guarded(source_, [&] { find_layout(); });
  }
  std::uint64_t end = next_.begin;
  cutting_ = cutting_ && guarded(source_, [&] { end = find_end(); }) && end < source_.size;
  piece = next_;
  piece.size = end - next_.begin;
  piece.closes_file = !cutting_;
  if (source_.flow) {
    piece.contents =
        formats::copy_of<formats::Bytes>(source_.flow->window(piece.begin, piece.size));
    source_.flow->forget_before(end);
  } else if (cutting_) {
    piece.bytes_after = source_.size - end;
  }
  if (!cutting_) {
    piece.failure = source_.failure;
    source_ = {};
  }
  next_.opens_file = false;
  next_.begin = end;
  return true;
}

void Pieces::find_layout() {
  const std::string_view head = window(0, dump::head_size);
  const auto [layout, start] = dump::detect_layout(head, aids_.fields);
  next_.layout = layout;
  next_.begin = start;
  next_.first_line += dump::count_lines(head.substr(0, start), layout.newline);
  // An empty file is a failed download, unless the shell has just made it for the verdicts.
  const bool is_harmless =
      head.empty() ? next_.is_output
                   : layout.kind == dump::Kind::key || head.find('\0') == std::string_view::npos;
  next_.may_be_bare = !next_.named && (is_harmless || next_.is_member || next_.ends_archive);
}

// A flow shows its size only once a window reaches past it.
std::uint64_t Pieces::find_end() {
  const auto goes_past = [this](std::uint64_t offset) {
    return source_.flow ? !window(offset, 1).empty() : offset < source_.size;
  };
  if (!goes_past(next_.begin + piece_size)) {
    return source_.size;
  }
  const auto look = [this](std::uint64_t at, std::size_t most) { return window(at, most); };
  const std::uint64_t end = dump::end_of_piece(next_.layout, look, next_.begin, piece_size);
  return goes_past(end) ? end : source_.size;
}

// All threads wait for the cutting, and its looks fall close together, so one read serves several.
std::string_view Pieces::window(std::uint64_t offset, std::size_t size) {
  if (source_.flow) {
    return formats::text_of(source_.flow_window(offset, size));
  }
  if (offset < seen_at_ || offset + size > seen_at_ + seen_.size()) {
    seen_ = {};
    const auto bytes = room_in(buffer_, std::min<std::uint64_t>(size, source_.size));
    seen_ = formats::text_of(bytes.first(sources_.read_current(source_, offset, bytes)));
    seen_at_ = offset;
  }
  return seen_.substr(offset - seen_at_, size);
}

void Pieces::read(Piece& piece, File& last_file, dump::Records& records) const {
  if (piece.size == 0) {
    return;
  }
  thread_local formats::Bytes buffer;
  if (piece.contents.empty()) {
    sources_.read(piece, piece.path, piece.begin, room_in(buffer, piece.size), last_file);
  } else {
    buffer = std::exchange(piece.contents, {});
  }
  const auto bytes = std::span(buffer).first(piece.size);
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
