# The target `archive`. The shared libarchive loads libxml2, ICU and a dozen more at every start, so a
# program takes the few parts that it uses from archives, where those link.
find_package(LibArchive 3.6 REQUIRED)
add_library(archive INTERFACE)
set(archive_parts)
foreach(name archive nettle lzma zstd lz4 bz2 z)
  find_library(LATCRYPT_${name}_ARCHIVE lib${name}.a)
  if(LATCRYPT_${name}_ARCHIVE)
    list(APPEND archive_parts ${LATCRYPT_${name}_ARCHIVE})
  endif()
endforeach()

function(check_archive_parts)
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_INCLUDES ${LibArchive_INCLUDE_DIRS})
  set(CMAKE_REQUIRED_LIBRARIES ${archive_parts} OpenSSL::Crypto)
  check_cxx_source_compiles([[
    #include <archive.h>
    int main() {
      archive* reader = archive_read_new();
      return archive_read_support_format_zip_seekable(reader) +
             archive_read_support_format_tar(reader) + archive_read_append_filter(reader, 0);
    }]] LATCRYPT_ARCHIVE_PARTS_LINK)
endfunction()
if(LATCRYPT_STATIC_ARCHIVE)
  check_archive_parts()
endif()

if(LATCRYPT_STATIC_ARCHIVE AND LATCRYPT_ARCHIVE_PARTS_LINK)
  target_include_directories(archive SYSTEM INTERFACE ${LibArchive_INCLUDE_DIRS})
  target_link_libraries(archive INTERFACE ${archive_parts} OpenSSL::Crypto)
else()
  target_link_libraries(archive INTERFACE LibArchive::LibArchive)
endif()
