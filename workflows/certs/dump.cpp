#include "workflows/certs/dump.h"

#include <cstring>
#include <future>

#include "formats/encoding/base64.h"
#include "workflows/pipeline/pipeline.h"

namespace latcrypt::workflows::certs {
namespace {

static_assert(std::is_trivially_copyable_v<Extent>);

// Small files go together, up to these.
constexpr std::size_t most_pieces = 64;
constexpr std::uint64_t first_pass_bytes = 256 << 10;
constexpr std::uint64_t most_bytes = 16 << 20;
constexpr std::uint64_t most_records = 8192;

bool is_enough(const Amount& amount, const Amount& least) {
  return (amount.items >= least.items && amount.bytes >= least.bytes) ||
         amount.items >= most_records || amount.bytes >= most_bytes;
}

struct Stages {
  const Pieces& pieces;
  std::function<bool(Piece&)> next;
  std::function<bool(const Amount&)> is_enough;
  // Both get every piece, in order, after it has been read.
  std::function<void(Piece&)> before_work{};
  std::function<void(Piece&)> before_drain{};
  std::shared_future<void> last_turn{};  // ends once the last portion has had its before_work
};

class PortionChunk : public Chunk {
 public:
  PortionChunk(Stages& stages, std::unique_ptr<PortionWorker> worker)
      : stages_(stages), worker_(std::move(worker)) {}

  bool fill() override {
    if (stages_.before_work) {
      turn_ = {};
      turn_before_ = std::exchange(stages_.last_turn, turn_.get_future());
    }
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
    if (stages_.before_work) {
      read_and_take_turn();
    } else {
      read();
    }
    worker_->work(portion_);
  }

  void drain() override {
    if (stages_.before_drain) {
      std::ranges::for_each(portion_.pieces, stages_.before_drain);
    }
    worker_->drain(portion_);
  }

 private:
  void read() {
    portion_.records.clear();
    for (Piece& piece : portion_.pieces) {
      stages_.pieces.read(piece, last_file_, portion_.records);
    }
  }

  // A failure is handed on, so that no later portion waits for good.
  void read_and_take_turn() try {
    read();
    if (turn_before_.valid()) {
      turn_before_.get();
    }
    std::ranges::for_each(portion_.pieces, stages_.before_work);
    turn_.set_value();
  } catch (...) {
    turn_.set_exception(std::current_exception());
    throw;
  }

  Stages& stages_;
  std::shared_future<void> turn_before_;
  std::promise<void> turn_;
  std::unique_ptr<PortionWorker> worker_;
  Portion portion_;
  File last_file_;
};

void run_stages(Runner& runner, Stages stages, const Dump::MakeWorker& make) {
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
             {pieces_,
              [this](Piece& piece) { return pieces_.next(piece); },
              [](const Amount& amount) { return amount.bytes >= first_pass_bytes; },
              {},
              [&](Piece& piece) {
                number(piece);
                add_to_plan(piece);
                check_file(piece, failed, skipped);
              }},
             make);
}

void Dump::only_pass(const MakeWorker& make, const Least& least, const Failed& failed,
                     const Skipped& skipped) {
  run_stages(runner_,
             {pieces_, [this](Piece& piece) { return pieces_.next(piece); },
              [&](const Amount& amount) {
                return is_enough({amount.bytes / record_size_, amount.bytes}, least());
              },
              [this](Piece& piece) { number(piece); },
              [&](const Piece& piece) { check_file(piece, failed, skipped); }},
             make);
}

void Dump::number(Piece& piece) {
  if (piece.opens_file) {
    next_line_ = piece.first_line;
  }
  piece.first_line = std::exchange(next_line_, next_line_ + piece.lines);
  piece.first_index = std::exchange(count_, count_ + piece.count);
  rows_.without_certificate += piece.rows.without_certificate;
  rows_.fields_met |= piece.rows.fields_met;
  if (piece.count != 0) {
    record_size_ = piece.size / piece.count + 1;
  }
  if (foresee_) {
    foresee_(count_ + (piece.count != 0 ? piece.bytes_after / record_size_ : 0));
  }
}

void Dump::add_to_plan(const Piece& piece) {
  if (piece.count != 0) {
    const Extent& extent = piece;
    std::string line;
    formats::append_base64_vartime(
        line, {reinterpret_cast<const std::uint8_t*>(&extent), sizeof(extent)});
    plan_.append(line.append(" ").append(piece.path).append(1, '\0'));
  }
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

void Dump::pass(const MakeWorker& make, const Least& least, const Wanted& wanted) const {
  LineReader plan(plan_.reader(), "", '\0');
  const auto next = [&](Piece& piece) {
    while (read_planned(plan, piece)) {
      if (!wanted || wanted(piece)) {
        return true;
      }
    }
    return false;
  };
  run_stages(runner_,
             {pieces_, next, [&](const Amount& amount) { return is_enough(amount, least()); }},
             make);
}

}  // namespace latcrypt::workflows::certs
