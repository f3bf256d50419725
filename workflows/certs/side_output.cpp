#include "workflows/certs/side_output.h"

namespace latcrypt::workflows::certs {

OutputRules rules_beside(const CertificateSettings& settings, const std::string& path,
                         std::string_view opening) {
  if (settings.verdicts_on_standard_output && names_standard_output(path)) {
    throw Failure({cause::output_has_verdicts, path});
  }
  for (const auto* inputs :
       {&settings.dump.names, &settings.anchors, &settings.untrusted, &settings.revocation_data}) {
    if (std::ranges::any_of(*inputs, std::bind_front(same_file, path))) {
      throw Failure({cause::output_is_input, path});
    }
  }
  return {.force = settings.force, .replaceable = [opening](File& old) {
            formats::Bytes head(opening.size());
            old.read(head);
            return formats::text_of(head) == opening;
          }};
}

}  // namespace latcrypt::workflows::certs
