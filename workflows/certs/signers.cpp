#include "workflows/certs/signers.h"

namespace latcrypt::workflows::certs {

Power Signers::power_of(const Delegation& delegation) const {
  const auto found = standings_.find(delegation);
  return found != standings_.end() ? found->second.power : Power::none;
}

bool Signers::update(const Powers& found) {
  if (++rounds_ > most_rounds) {
    return false;
  }
  for (const auto& [delegation, power] : found) {
    standings_.try_emplace(delegation);
  }
  bool changed = false;
  for (auto& [delegation, standing] : standings_) {
    const auto listed = found.find(delegation);
    const Power power = listed != found.end() ? listed->second : Power::none;
    if (rounds_ == most_rounds || (standing.has_fallen && power > standing.power)) {
      changed = changed || !standing.is_final;
      standing = {Power::revokes, false, true};
    } else if (!standing.is_final && power != standing.power) {
      standing = {power, power < standing.power};
      changed = true;
    }
  }
  return changed;
}

}  // namespace latcrypt::workflows::certs
