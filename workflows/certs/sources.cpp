#include "workflows/certs/sources.h"

#include <unistd.h>

#include <cerrno>

#include "formats/dump/layout.h"
#include "formats/encoding/saved_text.h"
#include "latcrypt/certs.h"
#include "workflows/certs/gunzip.h"
#include "workflows/io/input.h"

namespace latcrypt::workflows::certs {
namespace {

using Store = Region::Store;

void read_exactly(const File& file, std::uint64_t offset, std::span<std::uint8_t> out) {
  for (std::size_t done = 0; done < out.size();) {
    const ssize_t got = pread(file.descriptor(), out.data() + done, out.size() - done,
                              static_cast<off_t>(offset + done));
    if (got == 0) {
      throw Failure({cause::dump_changed, file.name()});
    }
    if (got < 0 && errno != EINTR) {
      throw system_failure(file.name(), "read", errno);
    }
    done += static_cast<std::size_t>(std::max<ssize_t>(got, 0));
  }
}

bool is_utf16(std::string_view head) {
  const ByteView first = formats::bytes_of(head.substr(0, formats::TextDecoder::head_size));
  return formats::TextDecoder(first).is_utf16() && !formats::dump::binary_kind(head);
}

}  // namespace

ByteView Source::flow_window(std::uint64_t offset, std::size_t most) {
  const ByteView bytes = flow->window(offset, most);
  size = flow->size();
  if (size != Flow::unknown_size && !failure) {
    failure = flow->failure();
  }
  return bytes;
}

bool Sources::next(Source& source) {
  for (bool ready = false; !ready;) {
    source = {};
    const std::size_t layers = archives_.empty() ? 0 : archives_.back().layers;
    if (archives_.empty()) {
      Item item;
      if (!walk_.next(item)) {
        return false;
      }
      source.path = item.path;
      guarded(source, [&] { open_file(item, source); });
    } else if (!open_member(source)) {
      continue;
    }
    if (!guarded(source, [&] { ready = source.size == 0 || unwrap(source, layers); })) {
      source.size = 0;
      source.flow.reset();
      ready = true;
    }
  }
  return true;
}

void Sources::open_file(const Item& item, Source& source) {
  source.named = item.named;
  source.outer_size = item.path.size();
  if (item.reason) {
    throw Failure(*item.reason);
  }
  file_ = item.named ? runner_.inputs().open(item.path) : open_regular(item.path);
  const FileInfo& info = file_.info();
  const auto output = rules_.verdicts_on_standard_output ? examine(STDOUT_FILENO) : std::nullopt;
  source.is_output = output && output->id == info.id;
  if (info.size != 0 && source.is_output) {
    throw Failure({cause::dump_is_output, item.path});
  }
  if (item.path == "-" && info.type == FileType::regular) {
    standard_input_ = File(dup(file_.descriptor()), item.path);
    source.store = Store::standard_input;
    source.base = static_cast<std::uint64_t>(std::max<off_t>(lseek(STDIN_FILENO, 0, SEEK_CUR), 0));
  }
  source.size = info.size - std::min(source.base, info.size);
  allowance_ = free_bytes + most_expansion * source.size;
  if (source.size == 0) {
    const auto piped = [this](std::span<std::uint8_t> buffer) {
      const std::size_t size = file_.read_some(buffer);
      allowance_ += allowance_ != 0 ? most_expansion * size : 0;
      return size;
    };
    guarded(source, [&] { replace(piped, source); });
  }
}

bool Sources::open_member(Source& source) {
  OpenArchive& archive = archives_.back();
  source = archive.self;
  source.failure.reset();
  source.is_member = true;
  source.named = false;
  source.size = 0;
  source.flow.reset();
  std::optional<Unpacker::Member> member;
  if (allowance_ != 0 && !guarded(source, [&] { member = archive.members->next(); })) {
    return true;
  }
  if (!member) {
    source = std::move(archive.self);
    if (const auto flow = std::exchange(source.flow, {}); flow && !source.failure) {
      source.failure = flow->failure();
    }
    source.size = 0;
    source.ends_archive = true;
    archives_.pop_back();
    return true;
  }
  source.path.append("/").append(member->name);
  if (member->is_link) {
    runner_.observer().notice({cause::link_in_archive, source.path});
    return false;
  }
  if (member->offset) {
    source.base += *member->offset;
    source.size = member->size;
  } else {
    const ByteSource bytes = archive.members->contents(source.path);
    guarded(source,
            [&] { replace(member->is_plain ? bytes : limited(bytes, source.path), source); });
  }
  return true;
}

bool Sources::unwrap(Source& source, std::size_t layers) {
  for (std::array<std::uint8_t, packing_head_size> first{};; ++layers) {
    const std::string_view head =
        formats::text_of(ByteView(first).first(read_current(source, 0, first)));
    const Packing packing = packing_of(head);
    if (packing == Packing::none) {
      if (is_utf16(head)) {
        guarded(source,
                [&] { replace(limited(text_from(bytes_in(source)), source.path), source); });
      }
      return true;
    }
    if (layers == most_layers) {
      throw Failure({.cause = cause::archive_too_deep,
                     .file = source.path,
                     .wanted = std::to_string(most_layers)});
    }
    if (packing == Packing::zip && source.flow) {  // its list of members is at its end
      const std::shared_ptr<const Flow> flow = source.flow;
      guarded(source, [&] { copy(bytes_in(source), source); });
      source.failure = source.failure ? source.failure : flow->failure();
    }
    if (has_members(packing)) {
      archives_.push_back({source, layers + 1, unpacker_of(packing, source)});
      return false;
    }
    decompress(packing, source);
  }
}

// What came before a fault still counts.
void Sources::decompress(Packing packing, Source& source) {
  const Source packed = source;
  source.size = 0;
  guarded(source, [&] {
    if (packing == Packing::gzip) {
      replace(limited(gunzip(bytes_in(packed), source.path), source.path), source);
    } else if (const std::shared_ptr stream = unpacker_of(packing, packed); stream->next()) {
      const auto unpacked = [stream, contents = stream->contents(source.path)](auto buffer) {
        return contents(buffer);
      };
      replace(limited(unpacked, source.path), source);
    }
  });
  if (source.flow && source.flow == packed.flow) {  // it gave nothing
    const auto cause = std::exchange(source.flow, {})->failure();
    source.failure = cause ? cause : source.failure;
  }
}

std::unique_ptr<Unpacker> Sources::unpacker_of(Packing packing, const Source& source) const {
  return std::make_unique<Unpacker>(packing, reader_of(source),
                                    source.flow ? std::nullopt : std::optional(source.size),
                                    source.path);
}

Unpacker::ReadAt Sources::reader_of(const Source& source) const {
  return [this, own = source](std::uint64_t offset, std::span<std::uint8_t> buffer) mutable {
    if (own.flow) {
      own.flow->forget_before(offset - std::min<std::uint64_t>(offset, packing_head_size));
    }
    return read_current(own, offset, buffer);
  };
}

ByteSource Sources::bytes_in(const Source& source) const {
  return [read_at = reader_of(source), done = std::uint64_t{0}](auto buffer) mutable {
    const std::size_t size = read_at(done, buffer);
    done += size;
    return size;
  };
}

ByteSource Sources::limited(ByteSource unpacked, const std::string& path) {
  return [this, bytes = std::move(unpacked), path](std::span<std::uint8_t> buffer) {
    const std::size_t size = bytes(buffer);
    allowance_ -= std::min<std::uint64_t>(allowance_, size);
    if (allowance_ == 0) {
      throw Failure({.cause = cause::archive_too_large,
                     .file = path,
                     .found = std::to_string(free_bytes >> 20),
                     .wanted = std::to_string(most_expansion)});
    }
    return size;
  };
}

void Sources::replace(ByteSource bytes, Source& source) {
  if (rules_.is_read_once) {
    source.flow = std::make_shared<Flow>(std::move(bytes), source.path, source.flow);
    source.size = Flow::unknown_size;
    return;
  }
  try {
    copy(bytes, source);
  } catch (const Failure&) {
    source.size = allowance_ != 0 ? source.size : 0;  // what is past the limit is refused whole
    throw;
  }
}

void Sources::copy(const ByteSource& bytes, Source& source) {
  source.flow.reset();
  source.store = Store::copy;
  source.base = copied_;
  source.size = 0;
  thread_local formats::Bytes block(128 << 10);
  while (const std::size_t size = bytes(block)) {
    if (!copies_.is_open()) {
      copies_ = unnamed_file();
    }
    if (const int code = write_fully(copies_.descriptor(), formats::text_of(block).substr(0, size));
        code != 0) {
      lseek(copies_.descriptor(), static_cast<off_t>(copied_), SEEK_SET);
      throw Failure({.cause = cause::dump_not_copied, .file = source.path, .error = code});
    }
    copied_ += size;
    source.size += size;
  }
}

const File* Sources::store_of(const Region& region, const File* own) const {
  return region.store == Store::own_file ? own
         : region.store == Store::copy   ? &copies_
                                         : &standard_input_;
}

std::size_t Sources::read_current(Source& source, std::uint64_t offset,
                                  std::span<std::uint8_t> out) const {
  if (source.flow) {
    return copy_some(formats::text_of(source.flow_window(offset, out.size())), out);
  }
  out = out.first(std::min<std::uint64_t>(out.size(), source.size - std::min(offset, source.size)));
  read_exactly(*store_of(source, &file_), source.base + offset, out);
  return out.size();
}

void Sources::read(const Region& region, std::string_view path, std::uint64_t offset,
                   std::span<std::uint8_t> out, File& last_file) const {
  if (path = path.substr(0, region.outer_size);
      region.store == Store::own_file && last_file.name() != path) {
    last_file = open_regular(std::string(path));
  }
  read_exactly(*store_of(region, &last_file), region.base + offset, out);
}

}  // namespace latcrypt::workflows::certs
