#include "workflows/certs/pieces.h"

#include <unistd.h>

#include <cerrno>

#include "formats/dump/cut.h"
#include "formats/dump/line_count.h"
#include "formats/encoding/saved_text.h"
#include "workflows/certs/gunzip.h"
#include "workflows/io/input.h"

namespace latcrypt::workflows::certs {
namespace {

namespace dump = formats::dump;
using Store = Extent::Store;

// Its text, its DER and the engine's scratch then stay in a core's own cache.
constexpr std::size_t piece_size = 512 << 10;

// Grows `buffer` if need be, and never shrinks it, so that it is cleared only once.
std::span<char> read_at(const File& file, std::uint64_t offset, std::size_t size,
                        std::string& buffer) {
  buffer.resize(std::max(buffer.size(), size));
  for (std::size_t done = 0; done < size;) {
    const ssize_t got = pread(file.descriptor(), buffer.data() + done, size - done,
                              static_cast<off_t>(offset + done));
    if (got == 0) {
      throw Failure({cause::dump_changed, file.name()});
    }
    if (got < 0 && errno != EINTR) {
      throw system_failure(file.name(), "read", errno);
    }
    done += static_cast<std::size_t>(std::max<ssize_t>(got, 0));
  }
  return {buffer.data(), size};
}

// The first bytes of `bytes`, which then begins with them again.
std::string peek(ByteSource& bytes) {
  formats::Bytes head;
  for (std::uint8_t byte = 0;
       head.size() < formats::TextDecoder::head_size && bytes({&byte, 1}) == 1;) {
    head.push_back(byte);
  }
  std::string text(formats::text_of(head));
  bytes = [unread = text, rest = std::move(bytes)](std::span<std::uint8_t> buffer) mutable {
    const std::size_t size = unread.copy(reinterpret_cast<char*>(buffer.data()), buffer.size());
    unread.erase(0, size);
    return size != 0 ? size : rest(buffer);
  };
  return text;
}

bool is_utf16(std::string_view head) {
  return formats::TextDecoder(formats::bytes_of(head)).is_utf16();
}

}  // namespace

CertificatePlace Piece::place_of(const dump::Record& record) const {
  return {path, (record.in_binary ? begin : first_line) + record.place, record.in_binary};
}

template <class Step>
bool Pieces::guarded(const Step& step) {
  try {
    parsing(rest_.path, step);
    return true;
  } catch (const Failure& failure) {
    rest_.failure = rest_.failure.value_or(failure);
    return false;
  }
}

bool Pieces::next(Piece& piece) {
  if (!cutting_) {
    Item item;
    if (!walk_.next(item)) {
      return false;
    }
    rest_ = {};
    rest_.path = item.path;
    rest_.opens_file = true;
    if (!guarded([&] { open(item); })) {
      rest_.size = 0;
    }
  }
  std::uint64_t size = rest_.size;
  if (size > piece_size && !guarded([&] {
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

void Pieces::open(const Item& item) {
  if (item.reason) {
    throw Failure(*item.reason);
  }
  file_ = item.named ? inputs_.open(item.path) : open_regular(item.path);
  if (file_.info().size != 0 && is_output(file_.info())) {
    throw Failure({cause::dump_is_output, item.path});
  }
  if (item.path == "-" && file_.info().type == FileType::regular) {
    standard_input_ = File(dup(file_.descriptor()), item.path);
    rest_.store = Store::standard_input;
    rest_.base = static_cast<std::uint64_t>(std::max<off_t>(lseek(STDIN_FILENO, 0, SEEK_CUR), 0));
  }
  rest_.size = file_.info().size - std::min(rest_.base, file_.info().size);
  std::string_view head = window(0, dump::head_size);
  if (head.empty() || starts_gzip(head) || is_utf16(head)) {
    guarded([&] { copy(bytes_from(file_)); });  // what came before a fault still counts
    head = window(0, dump::head_size);
  }
  const auto [layout, start] = dump::detect_layout(head, rules_.field);
  rest_.layout = layout;
  rest_.begin = start;
  rest_.size -= start;
  rest_.first_line += dump::count_lines(head.substr(0, start), layout.newline);
  // An empty file is a failed download, unless the shell has just made it for the verdicts.
  rest_.may_be_bare = !item.named && (head.empty() ? is_output(file_.info())
                                                   : head.find('\0') == std::string_view::npos);
}

bool Pieces::is_output(const FileInfo& info) const {
  const auto output = rules_.verdicts_on_standard_output ? examine(STDOUT_FILENO) : std::nullopt;
  return output && output->id == info.id;
}

void Pieces::copy(ByteSource bytes) {
  rest_.store = Store::copy;
  rest_.size = 0;
  if (starts_gzip(peek(bytes))) {
    bytes = gunzip(std::move(bytes), rest_.path);
  }
  if (is_utf16(peek(bytes))) {
    bytes = text_from(std::move(bytes));
  }
  rest_.base = copied_;
  formats::Bytes block(128 << 10);
  while (const std::size_t size = bytes(block)) {
    if (!copies_.is_open()) {
      copies_ = unnamed_file();
    }
    if (const int code = write_fully(copies_.descriptor(), formats::text_of(block).substr(0, size));
        code != 0) {
      lseek(copies_.descriptor(), static_cast<off_t>(copied_), SEEK_SET);
      throw Failure({.cause = cause::dump_not_copied, .file = rest_.path, .error = code});
    }
    copied_ += size;
    rest_.size += size;
  }
}

std::string_view Pieces::window(std::uint64_t offset, std::size_t size) {
  const std::uint64_t end = rest_.begin + rest_.size;
  const std::span<char> bytes =
      read_at(rest_.store == Store::copy ? copies_ : file_, rest_.base + offset,
              std::min<std::uint64_t>(size, end - std::min(offset, end)), window_);
  return {bytes.data(), bytes.size()};
}

std::uint64_t Pieces::read(const Piece& piece, File& last_file, dump::Records& records) const {
  if (piece.size == 0) {
    return 0;
  }
  thread_local std::string text;
  if (piece.store == Store::own_file && last_file.name() != piece.path) {
    last_file = open_regular(piece.path);
  }
  const File& file = piece.store == Store::own_file ? last_file
                     : piece.store == Store::copy   ? copies_
                                                    : standard_input_;
  const std::size_t before = records.size();
  const std::uint64_t lines = records.add(read_at(file, piece.base + piece.begin, piece.size, text),
                                          piece.layout, rules_.field);
  if (piece.count != 0 && records.size() - before != piece.count) {
    throw Failure({cause::dump_changed, piece.path});
  }
  return lines;
}

}  // namespace latcrypt::workflows::certs
