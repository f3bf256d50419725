#include "workflows/certs/signature_batch.h"

#include "formats/x509/composite.h"
#include "latcrypt/gpu.h"

namespace latcrypt::workflows::certs {
namespace {

// Rows end to end, where a GPU can read them.
class GatheredRows {
 public:
  GatheredRows(Engine& engine, std::span<const ByteView> rows) {
    offsets_.reserve(rows.size() + 1);
    for (const ByteView row : rows) {
      offsets_.push_back(offsets_.back() + row.size());
    }
    bytes_ = borrow_public_column(engine, offsets_.back());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      std::copy_n(rows[i].data(), rows[i].size(), bytes_.get() + offsets_[i]);
    }
  }

  [[nodiscard]] Rows rows() const {
    return Rows::ragged({bytes_.get(), offsets_.back()}, offsets_);
  }

 private:
  std::vector<std::uint64_t> offsets_{0};
  std::shared_ptr<std::uint8_t> bytes_;
};

}  // namespace

void SignatureBatch::add(const formats::x509::Signed& item,
                         const formats::x509::SignatureAlgorithm& algorithm,
                         const formats::x509::SubjectKey& key,
                         formats::x509::Verification& answer) {
  const PublicKey* lattice = key.lattice();
  if (lattice == nullptr) {
    classical_.add({&key, &algorithm, item.signed_part, item.signature, &answer});
    return;
  }
  ByteView message = item.signed_part;
  ByteView signature = item.signature;
  formats::x509::Verification* lattice_answer = &answer;
  if (const formats::x509::Composite* composite = algorithm.composite) {
    Halves& halves = composites_.emplace_back(
        Halves{composite->representative(message), composite->classical_signature(), &answer});
    message = halves.message;
    signature = signature.first(std::min(signature.size(), lattice->algorithm().signature_size));
    classical_.add(
        {&key, &halves.classical, message, item.signature.subspan(signature.size()), &answer});
    lattice_answer = &halves.lattice;
  }
  const auto found = std::ranges::find_if(calls_, [&](const Call& other) {
    return other.algorithm.algorithm == algorithm.lattice.algorithm &&
           other.algorithm.only_prehash == algorithm.lattice.only_prehash &&
           other.composite == algorithm.composite;
  });
  Call& call = found != calls_.end()
                   ? *found
                   : calls_.emplace_back(Call{algorithm.lattice, algorithm.composite});
  const auto [row, is_new] = call.rows.try_emplace(lattice, call.keys.size());
  if (is_new) {
    call.keys.push_back(*lattice);
  }
  call.key_index.push_back(row->second);
  call.messages.push_back(message);
  call.signatures.push_back(signature);
  call.answers.push_back(lattice_answer);
}

void SignatureBatch::run() {
  for (Call& call : calls_) {
    if (call.answers.empty()) {
      continue;
    }
    results_.resize(call.answers.size());
    const std::string context = call.composite != nullptr ? call.composite->label() : "";
    engine_.verify(
        *call.algorithm.algorithm,
        {.keys = {.table = call.keys, .index = call.key_index},
         .messages = GatheredRows(engine_, call.messages).rows(),
         .signatures = GatheredRows(engine_, call.signatures).rows(),
         .mode = {.context = formats::bytes_of(context), .prehash = call.algorithm.only_prehash}},
        results_);
    for (std::size_t i = 0; i < results_.size(); ++i) {
      *call.answers[i] = {results_[i].status == Status::ok};
    }
    call.keys.clear();
    call.rows.clear();
    call.key_index.clear();
    call.messages.clear();
    call.signatures.clear();
    call.answers.clear();
  }
  classical_.run();
  for (const Halves& halves : composites_) {
    halves.answer->good = halves.answer->good && halves.lattice.good;
  }
  composites_.clear();
}

}  // namespace latcrypt::workflows::certs
