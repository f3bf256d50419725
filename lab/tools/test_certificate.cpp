#include "lab/tools/test_certificate.h"

#include "formats/encoding/sha256.h"
#include "formats/x509/certificate.h"

namespace latcrypt::tools {
namespace {

using formats::bytes_of;
using formats::der::Tag;
using formats::der::Writer;

void add_true(Writer& out) { out.add(Tag::boolean, bytes_of("\xff")); }

void add_name(Writer& out, std::string_view common_name) {
  const auto attribute = [&](std::string_view oid, std::string_view value) {
    out.nest(Tag::set, [&] {
      out.nest(Tag::sequence, [&] {
        out.oid(oid);
        out.utf8_string(value);
      });
    });
  };
  out.nest(Tag::sequence, [&] {
    attribute("2.5.4.10", "latcrypt tests");
    attribute("2.5.4.3", common_name);
  });
}

void add_extensions(Writer& out, const Draft& draft) {
  const auto any = [&](std::string_view oid, bool critical, const auto& write_value) {
    out.nest(Tag::sequence, [&] {
      out.oid(oid);
      if (critical) {
        add_true(out);
      }
      out.nest(Tag::octet_string, write_value);
    });
  };
  const auto sequence = [&](std::string_view oid, bool critical, const auto& write_contents) {
    any(oid, critical, [&] { out.nest(Tag::sequence, write_contents); });
  };
  const auto simple = [&](std::string_view oid, bool critical, Tag tag, ByteView contents) {
    any(oid, critical, [&] { out.add(tag, contents); });
  };
  // Each name has one key here, so the name can stand for it.
  const auto subject_id = formats::sha256(bytes_of(draft.subject));
  const auto issuer_id = formats::sha256(bytes_of(draft.issuer));
  sequence("2.5.29.19", true, [&] {
    if (draft.is_ca) {
      add_true(out);
    }
  });
  // keyCertSign and cRLSign, or digitalSignature.
  simple("2.5.29.15", true, Tag::bit_string, bytes_of(draft.is_ca ? "\x01\x06" : "\x07\x80"));
  simple("2.5.29.14", false, Tag::octet_string, ByteView(subject_id).first(20));
  sequence("2.5.29.35", false, [&] { out.add(Tag::primitive_0, ByteView(issuer_id).first(20)); });
  if (!draft.is_ca) {
    sequence("2.5.29.17", false, [&] { out.add(Tag::primitive_2, bytes_of(draft.subject)); });
  }
  if (!draft.permitted_domain.empty()) {
    sequence("2.5.29.30", true, [&] {
      out.nest(Tag::constructed_0, [&] {
        out.nest(Tag::sequence,
                 [&] { out.add(Tag::primitive_2, bytes_of(draft.permitted_domain)); });
      });
    });
  }
  if (!draft.critical_oid.empty()) {
    simple(draft.critical_oid, true, Tag::null, {});
  }
}

}  // namespace

SecretBytes identifier_of(const Algorithm& algorithm) {
  Writer out;
  formats::write_algorithm_identifier({&algorithm}, out);
  return out.take();
}

SecretBytes write_signed_part(ByteView algorithm, const Draft& draft) {
  Writer out;
  out.nest(Tag::sequence, [&] {
    out.nest(Tag::constructed_0, [&] { out.integer(2); });
    out.integer(draft.serial);
    out.element(algorithm);
    add_name(out, draft.issuer);
    out.nest(Tag::sequence, [&] {
      out.add(Tag::utc_time, bytes_of(draft.not_before));
      out.add(Tag::utc_time, bytes_of(draft.not_after));
    });
    add_name(out, draft.subject);
    out.element(draft.spki);
    out.nest(Tag::constructed_3,
             [&] { out.nest(Tag::sequence, [&] { add_extensions(out, draft); }); });
  });
  return out.take();
}

SecretBytes write_certificate(ByteView algorithm, ByteView signed_part, ByteView signature) {
  Writer out;
  out.nest(Tag::sequence, [&] {
    out.element(signed_part);
    out.element(algorithm);
    out.bit_string(signature);
  });
  return out.take();
}

}  // namespace latcrypt::tools
