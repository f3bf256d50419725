// What `kat` says of its files: a line for each case that does not pass, and a summary.
#pragma once

#include "cli/support/command.h"
#include "lab/jobs/kat.h"

namespace latcrypt::cli {

class KatReport : public lab::KatListener {
 public:
  explicit KatReport(const Arguments& arguments);

  void result(std::uint64_t index, const std::string& file, const lab::TestResult& result) override;
  void failure(const Failure& failure) override;
  void pass_over(const std::string& file) override;
  void all_of_ml_kem_failed(const std::string& file) override;

  void summarise(const lab::KatResults& results) const;

 private:
  bool json_;
  bool quiet_;
};

}  // namespace latcrypt::cli
