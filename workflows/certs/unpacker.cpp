#include "workflows/certs/unpacker.h"

#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <clocale>

#include "formats/encoding/text.h"
#include "latcrypt/certs.h"

namespace latcrypt::workflows::certs {
namespace {

struct PackingRow {
  Packing packing;
  std::string_view name;
  std::size_t offset;
  std::string_view mark;
  int filter = ARCHIVE_FILTER_NONE;
};

// A cut zip file has lost what libarchive would know it by.
constexpr auto packings = std::to_array<PackingRow>({
    {Packing::tar, "tar", 257, {"ustar\0", 6}},
    {Packing::tar, "tar", 257, {"ustar  \0", 8}},
    {Packing::gzip, "gzip", 0, "\x1f\x8b"},
    {Packing::xz, "xz", 0, "\xfd\x37zXZ", ARCHIVE_FILTER_XZ},
    {Packing::bzip2, "bzip2", 4, "1AY&SY", ARCHIVE_FILTER_BZIP2},
    {Packing::zstd, "zstd", 0, "\x28\xb5\x2f\xfd", ARCHIVE_FILTER_ZSTD},
    {Packing::zstd, "zstd", 0, "\x50\x2a\x4d\x18", ARCHIVE_FILTER_ZSTD},  // pzstd's
    {Packing::zip, "zip", 0, "PK\3\4"},
});

const PackingRow& row_for(Packing packing) {
  return *std::ranges::find(packings, packing, &PackingRow::packing);
}

// libarchive gives names in the thread's locale.
int next_header_in_utf8(archive* reader, archive_entry*& entry) {
  static const auto utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const auto before = uselocale(utf8);
  const int status = archive_read_next_header(reader, &entry);
  uselocale(before);
  return status;
}

}  // namespace

Packing packing_of(std::string_view head) {
  const auto* row = std::ranges::find_if(packings, [&](const PackingRow& each) {
    return head.substr(std::min(each.offset, head.size())).starts_with(each.mark);
  });
  return row != packings.end() ? row->packing : Packing::none;
}

Unpacker::Unpacker(Packing packing, ReadAt read_at, std::optional<std::uint64_t> size,
                   std::string name)
    : packing_(packing), read_at_(std::move(read_at)), size_(size), name_(std::move(name)) {}

void Unpacker::open() {
  archive_.reset(archive_read_new(), archive_read_free);
  archive* reader = archive_.get();
  if (reader == nullptr) {
    throw std::bad_alloc();
  }
  int status = ARCHIVE_OK;
  if (packing_ == Packing::zip) {
    archive_read_support_format_zip_seekable(reader);
  } else if (packing_ == Packing::tar) {
    archive_read_support_format_tar(reader);
    status = archive_read_set_options(reader, "read_concatenated_archives");
  } else {
    archive_read_support_format_raw(reader);
    archive_read_support_format_empty(reader);
    status = archive_read_append_filter(reader, row_for(packing_).filter);
  }
  archive_read_set_callback_data(reader, this);
  archive_read_set_read_callback(reader, [](archive*, void* data, const void** block) {
    auto& self = *static_cast<Unpacker*>(data);
    std::size_t size = 0;
    try {
      size = self.read_at_(self.position_, self.block_);
    } catch (...) {
      self.read_failure_ = std::current_exception();
      return la_ssize_t{ARCHIVE_FATAL};
    }
    self.position_ += size;
    *block = self.block_.data();
    return static_cast<la_ssize_t>(size);
  });
  if (size_) {
    archive_read_set_seek_callback(reader, [](archive*, void* data, la_int64_t offset, int whence) {
      auto& self = *static_cast<Unpacker*>(data);
      const std::uint64_t end = self.size_.value_or(0);
      const std::uint64_t from = whence == SEEK_END ? end : whence == SEEK_CUR ? self.position_ : 0;
      self.position_ = std::min(from + static_cast<std::uint64_t>(offset), end);
      return static_cast<la_int64_t>(self.position_);
    });
  }
  // A stream that breaks before its first byte opens as an empty one, and leaves only its words.
  if (status != ARCHIVE_OK || archive_read_open1(reader) != ARCHIVE_OK ||
      (!has_members(packing_) && archive_error_string(reader) != nullptr)) {
    ended_ = true;
    fail(name_);
  }
}

std::optional<Unpacker::Member> Unpacker::next() {
  constexpr std::size_t longest_name = 4096;
  if (!archive_) {
    open();
  }
  archive* reader = archive_.get();
  while (!ended_) {
    archive_entry* entry = nullptr;
    const int status = next_header_in_utf8(reader, entry);
    ended_ = status == ARCHIVE_EOF || status == ARCHIVE_FATAL;
    if (status == ARCHIVE_EOF) {
      check_end();
    } else if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
      if (!std::exchange(lost_, true) || ended_) {
        fail(name_);
      }
    } else if (const auto type = archive_entry_filetype(entry); type != AE_IFDIR) {
      lost_ = false;
      const char* name = archive_entry_pathname(entry);
      Member member{
          std::string(std::string_view(name != nullptr ? name : "?").substr(0, longest_name)),
          static_cast<std::uint64_t>(archive_entry_size(entry))};
      member.is_link = type != AE_IFREG || archive_entry_hardlink(entry) != nullptr;
      member.is_plain = packing_ == Packing::tar && archive_entry_sparse_count(entry) == 0;
      if (member.is_plain && size_) {
        member.offset =
            std::min(static_cast<std::uint64_t>(archive_filter_bytes(reader, -1)), *size_);
        member.size = std::min(member.size, *size_ - *member.offset);
      }
      return member;
    }
  }
  return std::nullopt;
}

// libarchive takes a tar file that is cut between members for whole, and ignores what follows a
// compressed stream.
void Unpacker::check_end() {
  std::array<std::uint8_t, packing_head_size> last{};
  bool whole = true;
  if (packing_ == Packing::tar) {
    whole = position_ >= last.size() && position_ % last.size() == 0 &&
            read_at_(position_ - last.size(), last) == last.size() &&
            std::ranges::none_of(last, std::identity());
  } else if (packing_ != Packing::zip) {
    whole = static_cast<std::uint64_t>(archive_filter_bytes(archive_.get(), -1)) == position_;
  }
  if (!whole || (packing_ != Packing::zip && read_at_(position_, last) != 0)) {
    archive_clear_error(archive_.get());
    fail(name_);
  }
}

// By blocks, since archive_read_data drops the good bytes of a call that fails.
ByteSource Unpacker::contents(std::string path) {
  return [this, path = std::move(path), block = ByteView(), next = la_int64_t{0},
          given = la_int64_t{0}](std::span<std::uint8_t> buffer) mutable -> std::size_t {
    while (block.empty()) {
      const void* data = nullptr;
      std::size_t size = 0;
      const int status = archive_read_data_block(archive_.get(), &data, &size, &next);
      if (status < ARCHIVE_OK) {
        fail(path);
      }
      if (status == ARCHIVE_EOF) {
        if (!has_members(packing_)) {
          check_end();
        }
        return 0;
      }
      block = {static_cast<const std::uint8_t*>(data), size};
    }
    std::size_t size = 0;
    if (given < next) {  // a hole in a sparse file
      size = std::min(buffer.size(), static_cast<std::size_t>(next - given));
      std::fill_n(buffer.data(), size, 0);
    } else {
      size = copy_some(formats::text_of(block), buffer);
      block = block.subspan(size);
    }
    given += static_cast<la_int64_t>(size);
    return size;
  };
}

void Unpacker::fail(const std::string& path) {
  if (read_failure_) {
    ended_ = true;
    std::rethrow_exception(read_failure_);
  }
  const char* words = archive_error_string(archive_.get());
  throw Failure({.cause = cause::archive_damaged,
                 .file = path,
                 .found = std::string(row_for(packing_).name),
                 .detail = formats::printable(
                     formats::trim(words != nullptr ? words : "it has no proper end"))});
}

}  // namespace latcrypt::workflows::certs
