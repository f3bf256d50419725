"""`latcrypt serve` beside clients of every manner."""

import base64
import hashlib
import json
import os
import resource
import shutil
import socket
import subprocess
import tempfile
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

LATCRYPT = os.environ["LATCRYPT"]
MANIFEST = b"latcrypt-manifest\0"
KEYGEN = b'{"op":"keygen","algorithm":"ml-dsa-87"}\n'


def latcrypt(*words, **options):
    return subprocess.run([LATCRYPT, *words], capture_output=True, check=True, **options).stdout


def b64(data):
    return base64.b64encode(data).decode()


def sign(message, **more):
    return {"op": "sign", "key": "k", "message": b64(message), "deterministic": True} | more


def lines(requests):
    return b"".join(json.dumps(request).encode() + b"\n" for request in requests)


def without_service(requests):
    replies = latcrypt("batch", "jobs", "--keys", ".", input=lines(requests))
    return [json.loads(line) for line in replies.splitlines()]


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    raise TimeoutError


class Client:
    def __init__(self):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect("s")
        self.socket.settimeout(120)
        self.replies = self.socket.makefile("rb")

    def reply(self):
        return json.loads(self.replies.readline())

    def ask(self, *requests):
        self.socket.sendall(lines(requests))
        return [self.reply() for _ in requests]

    def flood(self, data):
        """Sends until the service takes no more, and gives the number of bytes."""
        sent = 0
        self.socket.settimeout(0.3)
        try:
            while True:
                sent += self.socket.send(data[sent % len(data) :])
        except TimeoutError:
            self.socket.settimeout(120)
            return sent

    def close(self):
        self.replies.close()
        self.socket.close()


class Service(unittest.TestCase):
    def setUp(self):
        folder = tempfile.mkdtemp()
        self.addCleanup(shutil.rmtree, folder)
        os.chdir(folder)
        latcrypt("keygen", "-a", "ml-dsa-44", "-o", "k")

    def serve(self, *words, before=(), **options):
        command = [*before, LATCRYPT, "serve", "--socket", "s", "--keys", ".", "-j", "3", *words]
        self.service = subprocess.Popen(command, stderr=subprocess.PIPE, **options)
        self.addCleanup(self.stop, self.service)
        self.assertIn(b"serving on", self.service.stderr.readline())

    def stop(self, service):
        if service.stderr.closed:
            return
        service.terminate()
        errors = service.communicate(timeout=120)[1]
        self.assertEqual(service.returncode, 0, errors.decode())

    def client(self):
        client = Client()
        self.addCleanup(client.close)
        return client

    def stats(self, client):
        return client.ask({"op": "stats"})[0]

    def assert_serves(self, client):
        self.assertEqual(client.ask(sign(b"still"))[0]["status"], "ok")


class Sharing(Service):
    def test_two_hundred_clients_get_their_own_replies_beside_stalled_ones(self):
        self.serve("--log", "log")
        self.client().socket.sendall(b'{"op":"si')
        self.client().flood(KEYGEN * 100)
        asked = [[sign(b"%d %d" % (c, i), id=f"{c} {i}") for i in range(8)] for c in range(200)]
        known = iter(without_service([request for own in asked for request in own]))
        clients = [self.client() for _ in asked]
        together = threading.Barrier(len(clients))

        def converse(client, requests):
            together.wait()
            return client.ask(*requests[:5]) + client.ask(requests[5]) + client.ask(*requests[6:])

        with ThreadPoolExecutor(len(clients)) as pool:
            for replies in pool.map(converse, clients, asked):
                self.assertEqual(replies, [next(known) | {"index": i} for i in range(8)])
        stats = self.stats(clients[0])
        self.assertEqual((stats["clients"], stats["operations"]["sign"]), (202, 1600))
        self.assertLessEqual(stats["latency_us"]["median"], stats["latency_us"]["p99"])
        uses = [json.loads(line) for line in Path("log").read_text().splitlines()]
        self.assertEqual(sum(use["count"] for use in uses if use.get("key") == "k"), 1600)

    def test_requests_of_many_clients_share_a_batch(self):
        self.serve()
        clients = [self.client() for _ in range(40)]
        for client in clients:
            client.socket.sendall(b'{"op":"keygen","algorithm":"falcon-1024"}\n')
        self.assertEqual(len({client.reply()["secret_key"] for client in clients}), 40)
        self.assertGreater(self.stats(clients[0])["batch_size"]["max"], 1)

    def test_a_signal_finishes_what_was_sent(self):
        self.serve()
        idle, busy = self.client(), self.client()
        busy.socket.sendall(lines(sign(b"%d" % i) for i in range(600)))
        self.service.terminate()
        self.assertEqual([json.loads(line)["status"] for line in busy.replies], ["ok"] * 600)
        self.assertEqual(idle.replies.read(), b"")
        self.assertEqual(self.service.wait(), 0)
        self.assertFalse(os.path.exists("s"))


class BadClients(Service):
    def test_one_that_never_reads_holds_little_and_loses_nothing(self):
        self.serve()
        flooder, other = self.client(), self.client()
        sent = flooder.flood(KEYGEN * 100)
        self.assertLess(self.stats(other)["requests"], 1000)
        self.assert_serves(other)
        flooder.socket.shutdown(socket.SHUT_WR)
        self.assertEqual(sum(1 for _ in flooder.replies), -(-sent // len(KEYGEN)))

    def test_slow_work_of_many_kinds_does_not_hold_up_fast(self):
        self.serve()
        listed = map(json.loads, latcrypt("algorithms", "--json").splitlines())
        slow = [each["name"] for each in listed if "rsa" in each["name"]]
        self.assertGreater(len(slow), 7)
        self.client().socket.sendall(
            lines({"op": "keygen", "algorithm": name} for name in slow * 12)
        )
        other = self.client()
        wait_until(lambda: self.stats(other)["batches"] == len(slow))
        self.assert_serves(other)
        self.assertNotIn("keygen", self.stats(other)["operations"])
        self.service.kill()
        self.service.communicate()

    def test_those_that_vanish_leave_nothing_behind(self):
        self.serve()
        for data in [b"", b'{"op":', KEYGEN * 1000, b"x" * 500000, b"\n" * 500000] * 10:
            client = Client()
            client.socket.sendall(data)
            client.close()
        other = self.client()
        wait_until(lambda: self.stats(other)["clients"] == 1)
        self.assertEqual(other.ask(sign(bytes(1 << 20)))[0]["status"], "ok")

    def test_a_line_past_the_limit_costs_its_own_reply(self):
        self.serve()
        client = self.client()
        client.socket.sendall(b"x" * (40 << 20) + b"\n\xff\0\r\n \r\n")
        self.assertEqual(client.reply()["reason"], "the line passes the limit of 16 MiB")
        self.assertEqual(client.reply()["status"], "error")
        request = sign(bytes(11 << 20))
        self.assertEqual(client.ask(request), [without_service([request])[0] | {"index": 2}])

    def test_stalled_ones_hold_up_neither_long_lines_nor_the_end(self):
        self.serve()
        for _ in range(8):
            self.client().socket.sendall(b"x" * (1 << 20))
        self.assert_serves(self.client())
        waiting = self.client()
        self.client().flood(KEYGEN * 100)
        self.assertEqual(waiting.ask(sign(bytes(1 << 20)))[0]["status"], "ok")
        self.stop(self.service)

    def check_refusals(self):
        kept = []
        while len(kept) < 100 and (not kept or self.stats(kept[0])["refused_clients"] == 0):
            kept.append(self.client())
            wait_until(
                lambda: (
                    (now := self.stats(kept[0]))["clients"] + now["refused_clients"] == len(kept)
                )
            )
        refusal = {"status": "error", "reason": "there are too many clients"}
        self.assertEqual(kept.pop().reply(), refusal)
        for client in kept:
            self.assert_serves(client)
        kept.pop().close()
        wait_until(lambda: self.stats(kept[0])["clients"] == len(kept))
        self.assert_serves(self.client())
        return len(kept) + 1

    def test_one_past_the_limit_is_refused(self):
        self.serve("--max-clients", "3")
        self.assertEqual(self.check_refusals(), 3)

    def test_one_past_the_descriptors_is_refused(self):
        self.serve(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (40, 40)))
        self.assertGreater(self.check_refusals(), 10)


class Safety(Service):
    def test_parts_give_the_signature_of_the_whole_and_none_after_a_fault(self):
        self.serve()
        client = self.client()
        begin = sign(b"one", op="sign_begin", context="AQI=", prehash="sha512")
        part, end = {"op": "sign_update", "message": b64(b"two")}, {"op": "sign_end"}
        whole = client.ask(begin | {"op": "sign", "message": b64(b"onetwo")})[0]["signature"]
        self.assertEqual(client.ask(begin, part, begin, part, end)[-1]["signature"], whole)
        for fault in [part | {"message": "?"}, part | {"key": "k"}, "text", begin | {"key": "no"}]:
            statuses = [reply["status"] for reply in client.ask(begin, fault, part, end)]
            self.assertEqual(statuses, ["ok", "error", "error", "error"])

    def test_manifests_and_digests_need_the_option(self):
        latcrypt("keygen", "-a", "falcon-512", "-o", "f")
        public = base64.b64decode(
            without_service([{"op": "public_key", "key": "k"}])[0]["public_key"]
        )
        mu = hashlib.shake_256(hashlib.shake_256(public).digest(64) + b"\0\0hello").digest(64)
        digest = {"op": "sign", "key": "k", "digest": b64(mu), "deterministic": True}
        falcon = {"op": "sign", "key": "f", "digest": b64(bytes(240))}
        in_parts = [
            sign(MANIFEST[:5], op="sign_begin"),
            {"op": "sign_end", "message": b64(MANIFEST[5:])},
        ]
        for words, allowed in [((), False), (("--allow-digests",), True)]:
            self.serve(*words)
            client = self.client()
            for requests in [
                [digest],
                [sign(MANIFEST)],
                [sign(MANIFEST, prehash="sha256")],
                in_parts,
            ]:
                self.assertEqual("signature" in client.ask(*requests)[-1], allowed)
            self.assertEqual(client.ask(falcon)[0]["reason"], 'falcon-512 takes no "digest"')
            if allowed:
                replies = client.ask(digest, sign(b"hello"), digest | {"digest": "AAAA"})
                self.assertEqual(replies[0]["signature"], replies[1]["signature"])
                self.assertEqual(replies[2]["status"], "error")
            self.stop(self.service)

    def test_keys_change_while_it_runs(self):
        self.serve()
        client = self.client()
        self.assertEqual(client.ask(sign(b"", key="new"))[0]["status"], "error")
        latcrypt("keygen", "-o", "new")
        old = client.ask({"op": "public_key", "key": "new"})[0]["fingerprint"]
        self.assertEqual(client.ask(sign(b"", key="new", fingerprint=old))[0]["status"], "ok")
        latcrypt("keygen", "-f", "-o", "new")
        replies = client.ask(sign(b"", key="new", fingerprint=old), sign(b"", key="new"))
        self.assertIn("replaced", replies[0]["reason"])
        self.assertEqual(
            replies[1]["signature"], without_service([sign(b"", key="new")])[0]["signature"]
        )
        client.ask(sign(b"", key="new", op="sign_begin"))
        os.remove("new.key")
        self.assertIn("removed", client.ask({"op": "sign_end"})[0]["reason"])

    def test_the_log_has_who_and_which_key_and_nothing_else(self):
        self.serve("--log", "log")
        client = self.client()
        for request in [sign(b"private"), sign(b"", key="ab" * 32), {"op": "stats"}]:
            client.ask(request)
        [use] = [json.loads(line) for line in Path("log").read_text().splitlines()]
        self.assertRegex(use.pop("time"), r"^20\d\d-")
        self.assertIn(use.pop("fingerprint").encode(), latcrypt("inspect", "k.pub"))
        who = {"uid": os.getuid(), "pid": os.getpid()}
        what = {"op": "sign", "algorithm": "ml-dsa-44", "key": "k", "status": "ok", "count": 1}
        self.assertEqual(use, who | what)
        self.assertEqual(os.stat("log").st_mode & 0o777, 0o600)

    def test_no_key_is_used_off_the_record(self):
        self.serve("--log", "/dev/full")
        refusal = {"index": 0, "status": "error", "reason": "the log cannot be written"}
        self.assertEqual(self.client().ask(sign(b"")), [refusal])

    def status_as(self, uid, gid, groups):
        if (child := os.fork()) == 0:
            try:
                os.setgroups(groups)
                os.setgid(gid)
                os.setuid(uid)
                client = Client()
                client.socket.shutdown(socket.SHUT_WR)
                os._exit(1 if b"--group" in client.replies.read() else 0)
            finally:
                os._exit(2)
        return ["served", "refused", "shut out"][os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])]

    @unittest.skipUnless(os.getuid() == 0, "only root can be other users")
    def test_only_its_own_user_and_group_are_served_whatever_the_mode(self):
        os.chmod(".", 0o755)
        users = [(5001, 5002, []), (5001, 5003, [5004, 5002]), (5001, 5003, [5004])]
        for words, mode, members in [((), 0o600, 0), (("--group", "5002"), 0o660, 2)]:
            self.serve(*words, umask=0)
            self.assertEqual(os.stat("s").st_mode & 0o777, mode)
            for others in ["shut out", "refused"]:
                wanted = ["served"] * members + [others] * (3 - members)
                self.assertEqual([self.status_as(*user) for user in users], wanted)
                os.chmod("s", 0o666)
            self.stop(self.service)

    def test_it_takes_a_socket_from_systemd_but_never_one_of_tcp(self):
        activate = ["bash", "-c", 'LISTEN_PID=$$ LISTEN_FDS=1 exec "$@" 3<&0', "-"]
        with socket.socket(socket.AF_UNIX) as door, socket.create_server(("127.0.0.1", 0)) as tcp:
            door.bind("s")
            door.listen()
            early = self.client()
            self.serve(before=activate, stdin=door)
            self.assert_serves(early)
            self.stop(self.service)
            self.assertTrue(os.path.exists("s"))
            refused = subprocess.run(
                [*activate, LATCRYPT, "serve"], stdin=tcp, capture_output=True, check=False
            )
            self.assertIn(b"not a Unix stream socket", refused.stderr)


if __name__ == "__main__":
    unittest.main()
