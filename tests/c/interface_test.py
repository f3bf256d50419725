"""The C interface through ctypes. LATCRYPT_LIBRARY names the installed library."""

import ctypes
import os
import subprocess
import unittest
from ctypes import POINTER, byref, c_char_p, c_int, c_int32, c_size_t, c_uint32, c_uint64, c_void_p
from itertools import accumulate
from pathlib import Path

OK, INVALID, BAD_KEY, FAILED, BAD_ARGUMENT, NO_DEVICE = range(6)
PUBLIC_KEY, SECRET_KEY, SIGNATURE, DIGEST, CIPHERTEXT, SHARED_SECRET, MESSAGE = range(7)


def structure(**fields):
    return type("Structure", (ctypes.Structure,), {"_fields_": list(fields.items())})


Rows = structure(data=c_char_p, size=c_size_t, width=c_size_t, offsets=POINTER(c_uint64))
Buffer = structure(data=c_void_p, size=c_size_t)
Keys = structure(table=POINTER(c_void_p), size=c_size_t, index=POINTER(c_uint32), one_time=Rows)
Mode = structure(
    context=c_char_p, size=c_size_t, prehash=c_char_p, digests=c_int, deterministic=c_int
)
Result = structure(status=c_int32, size=c_uint32)

os.environ["CUDA_VISIBLE_DEVICES"] = ""
lib = ctypes.CDLL(os.environ["LATCRYPT_LIBRARY"])
lib.latcrypt_last_error.restype = lib.latcrypt_algorithm_name.restype = c_char_p
lib.latcrypt_algorithm_find.restype = lib.latcrypt_algorithm_at.restype = c_void_p
lib.latcrypt_algorithm_size.restype = c_size_t


def rows(items):
    offsets = (c_uint64 * (len(items) + 1))(0, *accumulate(map(len, items)))
    return Rows(b"".join(items), offsets[-1], 0, offsets)


def table(*handles, index=()):
    places = (c_uint32 * len(index))(*index) if index else None
    return Keys((c_void_p * len(handles))(*handles), len(handles), places)


class Interface(unittest.TestCase):
    def setUp(self):
        self.engine = self.handle("engine", "new", 1, 2)

    def handle(self, kind, how, *arguments):
        made = c_void_p()
        status = getattr(lib, f"latcrypt_{kind}_{how}")(*arguments, byref(made))
        self.assertEqual(status, OK, lib.latcrypt_last_error())
        self.addCleanup(getattr(lib, f"latcrypt_{kind}_free"), made)
        return made

    def use(self, name):
        self.algorithm = c_void_p(lib.latcrypt_algorithm_find(name))

    def key(self, half, raw):
        return self.handle("key", f"from_{half}", self.algorithm, raw, c_size_t(len(raw)))

    def batch(self, call, count, inputs, *outputs, statuses=None):
        """Gives a list of rows for each output."""
        widths = [lib.latcrypt_algorithm_size(self.algorithm, output) for output in outputs]
        memory = [ctypes.create_string_buffer(count * width) for width in widths]
        results = (Result * count)()
        status = getattr(lib, f"latcrypt_{call}")(
            self.engine,
            self.algorithm,
            *[given and byref(given) for given in inputs],
            *[Buffer(ctypes.addressof(column), len(column)) for column in memory],
            results,
            c_size_t(count),
        )
        statuses = statuses or [OK] * count
        self.assertEqual([r.status for r in results], statuses, lib.latcrypt_last_error())
        self.assertEqual(status, max(statuses))
        self.assertEqual(bool(lib.latcrypt_last_error()), status != OK)
        cut = call in ("sign", "decrypt")
        return [
            [column.raw[i * width :][: results[i].size if cut else width] for i in range(count)]
            for column, width in zip(memory, widths)
        ]

    def test_it_lists_the_algorithms_of_the_command(self):
        listed = subprocess.check_output([os.environ["LATCRYPT"], "algorithms"]).splitlines()[1:]
        handles = [c_void_p(lib.latcrypt_algorithm_at(c_size_t(i))) for i in range(len(listed) + 1)]
        names = [lib.latcrypt_algorithm_name(handle) for handle in handles]
        self.assertEqual(names, [line.split()[0] for line in listed] + [None])

    def test_signatures(self):
        messages = [b"", b"one", b"three"]
        for name in [b"ml-dsa-44", b"falcon-512"]:
            self.use(name)
            public, secret = self.batch("generate", 2, [], PUBLIC_KEY, SECRET_KEY)
            keys = table(*[self.key("secret", raw) for raw in secret], index=[0, 1, 0])
            [signed] = self.batch("sign", 3, [keys, None, rows(messages)], SIGNATURE)
            self.batch("verify", 3, [keys, None, rows(messages), rows(signed)])
            once = Keys(one_time=rows([public[0], public[0], b"short"]))
            given = [once, None, rows(messages), rows(signed)]
            self.batch("verify", 3, given, statuses=[OK, INVALID, BAD_KEY])

    def test_a_hashed_stream_and_key_files_agree_with_the_command(self):
        Path("note").write_bytes(b"two parts")
        Path("phrase").write_text("secret\n")
        for words in [
            "keygen -o ours --passphrase-file phrase",
            "sign -k ours.key --passphrase-file phrase --context c --prehash sha512 --deterministic --format raw note",
        ]:
            subprocess.check_output([os.environ["LATCRYPT"], *words.split()])
        self.assertEqual(
            lib.latcrypt_key_read_secret(b"ours.key", None, byref(c_void_p())), BAD_KEY
        )
        key = self.handle("key", "read_secret", b"ours.key", b"secret")
        mode = Mode(b"c", 1, b"sha512")
        hasher = self.handle("hasher", "new", key, byref(mode), None, c_size_t(0))
        for part in [b"two ", b"parts"]:
            self.assertEqual(lib.latcrypt_hasher_update(hasher, part, c_size_t(len(part))), OK)
        digest = ctypes.create_string_buffer(64)
        for status in [OK, BAD_ARGUMENT]:
            self.assertEqual(
                lib.latcrypt_hasher_finish(hasher, Buffer(ctypes.addressof(digest), 64)), status
            )
        self.use(b"ml-dsa-65")
        given = [table(key), Mode(digests=1, deterministic=1), rows([digest.raw])]
        [signed] = self.batch("sign", 1, given, SIGNATURE)
        self.assertEqual(signed, [Path("note.sig").read_bytes()])
        public = table(self.handle("key", "read_public", b"ours.pub"))
        self.batch("verify", 1, [public, mode, Rows(b"two parts", 9, 9), rows(signed)])

    def test_secrets_and_messages(self):
        self.use(b"ml-kem-768")
        [public], [secret] = self.batch("generate", 1, [], PUBLIC_KEY, SECRET_KEY)
        sent, shared = self.batch(
            "encapsulate", 5, [table(self.key("public", public))], CIPHERTEXT, SHARED_SECRET
        )
        keys = table(self.key("secret", secret))
        self.assertEqual(self.batch("decapsulate", 5, [keys, rows(sent)], SHARED_SECRET), [shared])
        self.assertEqual(len(set(shared)), 5)

        self.use(b"ees401ep1")
        keys = table(
            self.key("secret", self.batch("generate", 1, [], PUBLIC_KEY, SECRET_KEY)[1][0])
        )
        [sent] = self.batch("encrypt", 2, [keys, rows([b"hello", b""])], CIPHERTEXT)
        self.assertEqual(self.batch("decrypt", 2, [keys, rows(sent)], MESSAGE), [[b"hello", b""]])

    def test_misuse_is_a_status(self):
        self.use(b"ml-dsa-44")
        [public], [secret] = self.batch("generate", 1, [], PUBLIC_KEY, SECRET_KEY)
        keys, two = table(self.key("secret", secret)), rows([b"a", b"b"])
        for given in [
            [None, None, two],
            [keys, None, None],
            [Keys(), None, two],
            [table(None), None, two],
            [table(self.key("public", public)), None, two],
            [table(self.key("secret", secret), index=[0, 1]), None, two],
            [keys, Mode(bytes(256), 256), two],
            [keys, Mode(prehash=b"md5"), two],
            [keys, None, Rows(b"abc", 3, 2)],
            [keys, None, Rows(b"a", 1, 0, two.offsets)],
        ]:
            self.batch("sign", 2, given, SIGNATURE, statuses=[BAD_ARGUMENT] * 2)
        self.batch("sign", 2, [keys, None, two], DIGEST, statuses=[BAD_ARGUMENT] * 2)
        self.use(b"none")
        self.batch("sign", 2, [keys, None, two], SIGNATURE, statuses=[BAD_ARGUMENT] * 2)
        engine = c_void_p(1)
        self.assertEqual(lib.latcrypt_engine_new(2, 0, byref(engine)), NO_DEVICE)
        self.assertIsNone(engine.value)


if __name__ == "__main__":
    unittest.main()
