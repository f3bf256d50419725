// The words for what goes wrong with files, lists, walks and outputs.
#include <array>

#include "cli/support/words.h"
#include "latcrypt/paths.h"
#include "latcrypt/runner.h"

namespace latcrypt::cli {
namespace {

constexpr std::string_view when_still = "run this again when nothing is writing to it";
constexpr std::string_view move_away =
    "move it away, or list the files that you want with --files-from";

constexpr auto io_table = std::to_array<Wording>({
    {cause::wrong_type, "found a {found}, wanted a {wanted}"},
    {cause::folder_as_input, "found a folder, wanted a file", "the batch commands take folders"},
    {cause::stream_named_twice, "found one stream named twice, wanted it once",
     "standard input or a pipe can be read only once; put one of the two in a file"},
    {cause::cut_while_read, "the file was cut while it was being read", when_still},
    {cause::changed_while_read, "the file was changed while it was being read", when_still},
    {cause::file_too_large, "the file passes the limit of {wanted} MiB",
     "keys and signatures take a few kilobytes; check that this is the right file"},
    {cause::line_too_long, "line {line} passes the limit of {wanted} MiB"},
    {cause::output_unnamed, "found an empty name for the output, wanted a file"},
    {cause::output_exists, "the file exists already",
     "choose another name, or replace it with --force"},
    {cause::output_not_a_file, "found a {found}, wanted a file to write"},
    {cause::output_is_input, "the output is also an input or a key",
     "write to another file; not even --force overwrites what the command reads"},
    {cause::outputs_are_one_file, "found one file under both output names, wanted two files"},
    {cause::output_not_private, "cannot make the file private: {error}",
     "if it is another user's, run 'umask 077' in the shell that makes it"},
    {cause::list_has_nul, "found a NUL byte, wanted one path a line",
     "add -0 for a list from 'find -print0'"},
    {cause::list_is_secret_key, "found a secret key itself, wanted a list of paths"},
    {cause::list_is_pem, "found the text of a PEM file, wanted a list of paths"},
    {cause::not_one_file, "goes with one file, found {found}"},
    {cause::input_unnamed, "standard input has no name"},
    {cause::special_file, "found a {found}, wanted a file", move_away},
    {cause::link_to_no_file, "found a symbolic link to a {found}, wanted a file", move_away},
    {cause::link_to_nothing, "found a symbolic link to nothing, wanted a file", move_away},
    {cause::named_as_temporary, "named .latcrypt-*.tmp"},
    {cause::engine_fell_back, "{detail}"},
    {cause::fewer_threads, "the system allows no more threads; continuing with fewer"},
});

}  // namespace

std::span<const Wording> io_wordings() { return io_table; }

}  // namespace latcrypt::cli
