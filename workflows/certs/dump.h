// Passes over the certificates of a dump, on all cores. The first finds the pieces and counts what
// they hold; later ones follow its plan. A dump that is read once has only_pass in place of all.
#pragma once

#include <atomic>

#include "workflows/certs/pieces.h"

namespace latcrypt::workflows::certs {

// Some pieces in a row, and their records.
struct Portion {
  std::vector<Piece> pieces;
  formats::dump::Records records;

  // Calls visit(piece, record, index). The index is not known yet in the first pass's `work`.
  template <class Visit>
  void each_record(const Visit& visit) const {
    std::size_t next = 0;
    for (const Piece& piece : pieces) {
      for (std::uint64_t i = 0; i < piece.count; ++i) {
        visit(piece, records[next++], piece.first_index + i);
      }
    }
  }
  // Calls visit(piece, record).
  template <class Visit>
  void each_aside(const Visit& visit) const {
    auto rest = records.asides();
    for (const Piece& piece : pieces) {
      for (const formats::dump::Record& record : rest.first(piece.asides)) {
        visit(piece, record);
      }
      rest = rest.subspan(piece.asides);
    }
  }
};

// What a pass does with one portion after another.
class PortionWorker {
 public:
  virtual ~PortionWorker() = default;

  // Many portions at a time.
  virtual void work(const Portion& portion) = 0;
  // One at a time, in input order.
  virtual void drain(const Portion& portion) = 0;
};

class Dump {
 public:
  using MakeWorker = std::function<std::unique_ptr<PortionWorker>()>;
  using Failed = std::function<void(const Failure&)>;
  using Skipped = std::function<void(const Reason&)>;
  using Wanted = std::function<bool(const Piece&)>;
  // The size of the next portion: about this or more, in records and in bytes.
  using Least = std::function<Amount()>;
  // Hears, as the dump is counted, how many certificates it seems to have in all.
  using Foresee = std::function<void(std::uint64_t)>;

  Dump(Runner& runner, const PathList& paths, ReadingRules rules, Foresee foresee = {})
      : runner_(runner), pieces_(paths, std::move(rules), runner), foresee_(std::move(foresee)) {}

  // Tells `failed` of each file that is unreadable, cut or empty, and goes on with the others.
  // `skipped` hears of those that hold nothing and need not.
  void first_pass(const MakeWorker& make, const Failed& failed, const Skipped& skipped);
  void pass(const MakeWorker& make, const Least& least, const Wanted& wanted = {}) const;
  // As the first, but it keeps no plan, and the workers know each record's index and line.
  void only_pass(const MakeWorker& make, const Least& least, const Failed& failed,
                 const Skipped& skipped);

  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] const formats::dump::RowCounts& rows() const { return rows_; }

 private:
  void number(Piece& piece);
  void add_to_plan(const Piece& piece);
  void check_file(const Piece& piece, const Failed& failed, const Skipped& skipped);

  Runner& runner_;
  Pieces pieces_;
  Foresee foresee_;
  Spool plan_;  // of each piece that holds something: its Extent in base64, a space and its path
  std::uint64_t count_ = 0;
  std::atomic<std::uint64_t> record_size_ = 1;  // on average, in the last piece that had any
  formats::dump::RowCounts rows_;
  bool file_held_some_ = false;
  bool members_held_some_ = false;  // of the archive that is being read
  std::uint64_t next_line_ = 0;
};

}  // namespace latcrypt::workflows::certs
