// The counts by verdict, algorithm and issuer that close a run.
#pragma once

#include <map>

#include "workflows/certs/finding.h"

namespace latcrypt::workflows::certs {

class Summary {
 public:
  void count(Standing standing) { ++by_verdict_[static_cast<std::size_t>(standing)]; }
  // Of a certificate that parses. Both names are ready to print.
  void count(Standing standing, std::string_view algorithm, std::string_view issuer);
  // Moves the counts of `part` to this one.
  void take(Summary& part);
  // On standard error.
  void print() const;

 private:
  struct Counts {
    std::uint64_t all = 0;
    std::uint64_t good = 0;
  };

  // It holds a bounded number of names, and counts any further ones together.
  class Table {
   public:
    void add(std::string_view name, Counts counts);
    void take(Table& part);
    void print(std::string_view title) const;

   private:
    std::map<std::string, Counts, std::less<>> rows_;
    Counts others_;
  };

  std::array<std::uint64_t, standing_names.size()> by_verdict_{};
  Table by_algorithm_;
  Table by_issuer_;
};

}  // namespace latcrypt::workflows::certs
