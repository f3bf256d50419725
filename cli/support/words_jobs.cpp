// The words for what goes wrong with a stream of requests, most of which go into its replies.
#include <array>

#include "cli/support/words.h"
#include "latcrypt/keys.h"
#include "workflows/jobs/causes.h"
#include "workflows/service/activation.h"
#include "workflows/service/server.h"

namespace latcrypt::cli {
namespace {

constexpr auto jobs_table = std::to_array<Wording>({
    {cause::no_requests, "found no requests, wanted at least one",
     "a request is one line, such as {detail}"},
    {cause::requests_are_replies, "the input is also the output",
     "send the replies to another file"},
    {cause::not_a_key_folder, "found a {found}, wanted a folder",
     "--keys takes the folder that holds NAME.key and NAME.pub"},
    {cause::request_too_long, "the line passes the limit of {wanted} MiB"},
    {cause::request_lacks_algorithm,
     R"(found no member "algorithm", wanted a name from 'latcrypt algorithms')"},
    {cause::unknown_algorithm, "unknown algorithm {detail}"},
    {cause::algorithm_cannot, "{found} cannot {wanted}"},
    {cause::member_not_taken, R"({found} takes no "{detail}")"},
    {cause::digests_not_allowed, "signing a digest takes --allow-digests"},
    {cause::only_for_service, "{detail} is only for 'latcrypt serve'"},
    {cause::no_message_begun, "no message has begun, or a request failed since"},
    {cause::key_replaced, "the key has been replaced or removed meanwhile"},
    {cause::request_context_size, "found a context of {found} bytes, wanted at most {wanted}"},
    {cause::request_message_size,
     "found a message of {found} bytes, wanted at most {wanted} for {detail}"},
    {cause::member_not_base64, R"(found other text in "{detail}", wanted padded base64)"},
    {cause::not_decrypted, "the ciphertext does not decrypt"},
    {cause::ciphertext_malformed, "the ciphertext is malformed"},
    {cause::key_malformed, "the {found} key is malformed"},
    {cause::operation_failed, "{detail} failed"},
    {cause::no_key_folder, "a named key needs --keys DIR"},
    {cause::not_a_key_name,
     R"(found other text in "key", wanted a name like [A-Za-z0-9_][A-Za-z0-9._-]*)"},
    {cause::named_key_unusable, "{found} key {detail}"},
    {cause::key_only_for_prehash, "this key is only for {found} pre-hashes"},
    {cause::age_recipient_for_identity, "found an age recipient, wanted an identity"},
    {cause::age_identity_for_recipient, "found an age identity, wanted a recipient"},
    {cause::socket_in_use, "a service listens there already", "stop it, or choose another path"},
    {cause::not_a_socket, "found a {found}, wanted a socket or nothing", "choose another path"},
    {cause::not_one_socket, "found another number of sockets, wanted one"},
    {cause::not_a_listening_socket,
     "the inherited descriptor is not a Unix stream socket that listens",
     "give ListenStream= a path, and leave Accept= off"},
    {cause::client_not_permitted, "this user is not the service's own, nor in its --group"},
    {cause::too_many_clients, "there are too many clients"},
    {cause::use_not_logged, "the log cannot be written"},
    {cause::batch_failed, "the batch failed: {detail}"},
    {cause::service_refused, "the service says: {detail}"},
    {cause::service_signs_no_manifest, "the service does not sign manifests",
     "start it with --allow-digests"},
    {cause::no_service, "cannot reach the service: {error}",
     "'latcrypt serve --socket PATH' starts one"},
    {cause::service_gone, "the service ended the connection before it had answered"},
});

}  // namespace

std::span<const Wording> job_wordings() { return jobs_table; }

}  // namespace latcrypt::cli
