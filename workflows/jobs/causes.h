// What can be wrong with a stream of requests, and with one of them.
#pragma once

#include "latcrypt/verdict.h"

namespace latcrypt {

namespace cause {
inline constexpr Cause no_requests{"no-requests"};  // `detail`: one, as an example
inline constexpr Cause requests_are_replies{"requests-are-replies"};  // one file is both
inline constexpr Cause not_a_key_folder{"not-a-key-folder"};          // `found`: its type

inline constexpr Cause request_too_long{"request-too-long"};  // `wanted`: the limit in MiB
inline constexpr Cause request_lacks_algorithm{"request-lacks-algorithm"};
inline constexpr Cause unknown_algorithm{"unknown-algorithm"};  // `detail`: its name, in quotes
inline constexpr Cause algorithm_cannot{"algorithm-cannot"};    // `found` cannot do `wanted`
inline constexpr Cause member_not_taken{"member-not-taken"};  // `detail`, by the algorithm `found`
inline constexpr Cause digests_not_allowed{"digests-not-allowed"};
inline constexpr Cause only_for_service{"only-for-service"};  // `detail`: the operation
inline constexpr Cause no_message_begun{"no-message-begun"};
inline constexpr Cause key_replaced{"key-replaced"};
inline constexpr Cause request_context_size{"request-context-size"};  // `found` and `wanted` bytes
inline constexpr Cause request_message_size{"request-message-size"};  // likewise, for `detail`
inline constexpr Cause member_not_base64{"member-not-base64"};        // `detail`: its name
inline constexpr Cause not_decrypted{"not-decrypted"};
inline constexpr Cause ciphertext_malformed{"ciphertext-malformed"};
inline constexpr Cause key_malformed{"key-malformed"};        // `found`: its algorithm
inline constexpr Cause operation_failed{"operation-failed"};  // `detail`: its name

inline constexpr Cause no_key_folder{"no-key-folder"};
inline constexpr Cause not_a_key_name{"not-a-key-name"};
// `found` is "secret" or "public", and `detail` the key's name with the words for its fault.
inline constexpr Cause named_key_unusable{"named-key-unusable"};
// Such faults, beside those of any key file.
inline constexpr Cause key_only_for_prehash{"key-only-for-prehash"};  // `found`
inline constexpr Cause age_recipient_for_identity{"age-recipient-for-identity"};
inline constexpr Cause age_identity_for_recipient{"age-identity-for-recipient"};
}  // namespace cause

}  // namespace latcrypt
