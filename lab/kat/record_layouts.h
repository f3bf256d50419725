// From records to cases, by the fields that they have. All of it throws FormatError.
#pragma once

#include "lab/kat/kat.h"
#include "lab/kat/records.h"

namespace latcrypt::lab {

std::vector<KatCase> read_records(RecordFile file, const Given& given);

// The layouts. One of NIST's PQCgenKAT has a seed for its generator, and no other randomness.
bool is_generated(const Record& record);
checks::Check read_generated(Record& record, const Algorithm& algorithm, const Given& given);
// Those of ML-DSA and ML-KEM that spell out their inputs.
checks::Check read_signature_record(Record& record, const Algorithm& algorithm, const Given& given);
checks::Check read_kem_record(Record& record, const Algorithm& algorithm);

// CAVP's, for one file from its start. A record that only starts a Monte Carlo test gives no check.
class HashRecords {
 public:
  explicit HashRecords(checks::HashFunction function) : function_(function) {}

  checks::Check read(Record& record);

 private:
  checks::Check read_checkpoint(Record& record);

  checks::HashFunction function_;
  std::optional<checks::MonteCarlo> chain_;
  std::size_t checkpoints_ = 0;
};

}  // namespace latcrypt::lab
