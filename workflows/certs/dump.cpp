#include "workflows/certs/dump.h"

#include <cstring>

#include "formats/encoding/base64.h"
#include "workflows/pipeline/pipeline.h"

namespace latcrypt::workflows::certs {
namespace {

static_assert(std::is_trivially_copyable_v<Extent>);

// Small files go together, up to these.
constexpr std::size_t most_pieces = 64;
constexpr std::uint64_t first_pass_bytes = 256 << 10;
constexpr std::uint64_t most_bytes = 16 << 20;

struct Stages {
  const Pieces& pieces;
  std::function<bool(Piece&)> next;
  std::function<bool(const Amount&)> is_enough;
  std::function<void(Piece&)> after_reading{};
};

class PortionChunk : public Chunk {
 public:
  PortionChunk(const Stages& stages, std::unique_ptr<PortionWorker> worker)
      : stages_(stages), worker_(std::move(worker)) {}

  bool fill() override {
    portion_.pieces.clear();
    for (Amount amount; !stages_.is_enough(amount) && portion_.pieces.size() < most_pieces;) {
      Piece piece;
      if (!stages_.next(piece)) {
        return false;
      }
      amount.items += piece.count;
      amount.bytes += piece.size;
      portion_.pieces.push_back(std::move(piece));
    }
    return true;
  }

  void work() override {
    portion_.records.clear();
    for (Piece& piece : portion_.pieces) {
      stages_.pieces.read(piece, last_file_, portion_.records);
    }
    worker_->work(portion_);
  }

  void drain() override {
    if (stages_.after_reading) {
      std::ranges::for_each(portion_.pieces, stages_.after_reading);
    }
    worker_->drain(portion_);
  }

 private:
  const Stages& stages_;
  std::unique_ptr<PortionWorker> worker_;
  Portion portion_;
  File last_file_;
};

void run_stages(Runner& runner, const Stages& stages, const Dump::MakeWorker& make) {
  run_pipeline(runner, [&] { return std::make_unique<PortionChunk>(stages, make()); });
}

bool read_planned(LineReader& plan, Piece& piece) {
  const auto line = plan.next();
  if (!line) {
    return false;
  }
  const std::size_t space = line->find(' ');
  formats::Bytes bytes;
  if (!formats::decode_base64_vartime(line->substr(0, space), bytes) ||
      bytes.size() != sizeof(Extent)) {
    throw Failure({cause::temporary_file_damaged});
  }
  Extent extent;
  std::memcpy(&extent, bytes.data(), sizeof(extent));
  static_cast<Extent&>(piece) = extent;
  piece.path = line->substr(space + 1);
  return true;
}

}  // namespace

void Dump::first_pass(const MakeWorker& make, const Failed& failed, const Skipped& skipped) {
  run_stages(runner_,
             {pieces_, [this](Piece& piece) { return pieces_.next(piece); },
              [](const Amount& amount) { return amount.bytes >= first_pass_bytes; },
              [&](Piece& piece) {
                add_to_plan(piece);
                check_file(piece, failed, skipped);
              }},
             make);
}

void Dump::add_to_plan(Piece& piece) {
  if (piece.opens_file) {
    next_line_ = piece.first_line;
  }
  piece.first_line = std::exchange(next_line_, next_line_ + piece.lines);
  piece.first_index = std::exchange(count_, count_ + piece.count);
  if (piece.count != 0) {
    const Extent& extent = piece;
    std::string line;
    formats::append_base64_vartime(
        line, {reinterpret_cast<const std::uint8_t*>(&extent), sizeof(extent)});
    plan_.append(line.append(" ").append(piece.path).append(1, '\0'));
  }
  rows_.without_certificate += piece.rows.without_certificate;
  rows_.fields_met |= piece.rows.fields_met;
}

void Dump::check_file(const Piece& piece, const Failed& failed, const Skipped& skipped) {
  const bool holds_some =
      piece.count + piece.asides + piece.rows.without_certificate != 0 || piece.failure;
  file_held_some_ = holds_some || (piece.ends_archive ? members_held_some_
                                                      : file_held_some_ && !piece.opens_file);
  members_held_some_ = piece.is_member && (members_held_some_ || holds_some);
  if (piece.failure) {
    failed(*piece.failure);
  } else if (piece.closes_file && !file_held_some_) {
    if (piece.may_be_bare) {
      skipped({cause::text_without_certificate, piece.path});
    } else {
      failed(Failure({cause::no_certificate_in_file, piece.path}));
    }
  }
}

void Dump::pass(const MakeWorker& make, Amount least, const Wanted& wanted) const {
  LineReader plan(plan_.reader(), "", '\0');
  const auto next = [&](Piece& piece) {
    while (read_planned(plan, piece)) {
      if (!wanted || wanted(piece)) {
        return true;
      }
    }
    return false;
  };
  const auto is_enough = [least](const Amount& amount) {
    return (amount.items >= least.items && amount.bytes >= least.bytes) ||
           amount.bytes >= most_bytes;
  };
  run_stages(runner_, {pieces_, next, is_enough}, make);
}

}  // namespace latcrypt::workflows::certs
