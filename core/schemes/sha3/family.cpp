#include "core/schemes/sha3/family.h"

#include "core/schemes/host_exec.h"
#include "core/schemes/sha3/run.h"

namespace latcrypt::sha3 {

Scheme scheme(bool shake, int bits) {
  Scheme row{};
  row.algorithm.name = shake ? "shake" : "sha-3";
  row.family = "sha3";
  row.set = set_of(shake, bits);
  row.scratch_size = [](Op, std::uint32_t, std::uint32_t, std::uint32_t) { return std::size_t{0}; };
  row.portable = run_with<HostExec, run<HostExec>>;
  return row;
}

}  // namespace latcrypt::sha3
