// What `kat` says of its files: a line for each case that does not pass, a summary, and JUnit XML.
#pragma once

#include "cli/support/command.h"
#include "lab/jobs/kat.h"

namespace latcrypt::cli {

class KatReport : public lab::KatListener {
 public:
  explicit KatReport(const Arguments& arguments);

  void result(const std::string& file, const lab::TestResult& result) override;
  void failure(const std::string& file, const Failure& failure) override;
  void pass_over(const std::string& file) override;
  void all_of_ml_kem_failed(const std::string& file) override;

  [[nodiscard]] Outcome summarise() const;
  [[nodiscard]] std::string junit() const;

 private:
  void keep(const std::string& file, const lab::TestResult& result);

  bool json_;
  bool quiet_;
  std::vector<lab::TestSuite> suites_;
  Tally tally_;
};

}  // namespace latcrypt::cli
