"""The stand-in's HTTP side. `GET /seen/TOKEN` tells a test what that token has submitted."""

import contextlib
import json
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from .account import Account, Dropped, Refusal
from .machines import machines


class StandIn(ThreadingHTTPServer):
    request_queue_size = 1000

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/sapi/"
        self.machines, self.accounts = machines(), {}

    def account(self, token):
        return self.accounts.setdefault(token, Account(token, self.machines))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        try:
            self.reply(200, *self.answer())
        except Refusal as refusal:
            status, message = refusal.args
            self.reply(status, None, {"error_code": status, "error_msg": message})
        except Dropped:
            self.close_connection = True

    do_POST = do_PUT = do_DELETE = do_GET

    def answer(self):
        address, token = urlsplit(self.path), self.headers.get("X-Auth-Token", "")
        root, *path = address.path.strip("/").split("/")
        body = self.read_body()
        if root == "seen":
            return None, self.server.account(path[0]).summary()
        if not token.startswith("secret-"):
            raise Refusal(401, "Invalid token or access denied")
        accepted = self.headers.get("Accept", "")
        if path[0] != "bqm" and "version=3" not in accepted.replace("~", ""):
            raise Refusal(415, f"Unsupported version in {accepted}")
        query = dict(parse_qsl(address.query))
        return self.server.account(token).answer(self.command, path, query, self.headers, body)

    def read_body(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.headers.get("Transfer-Encoding") == "chunked":
            while size := int(self.rfile.readline(), 16):
                body += self.rfile.read(size + 2)[:-2]
            self.rfile.readline()
        return zlib.decompress(body) if self.headers.get("Content-Encoding") == "deflate" else body

    def reply(self, status, kind, content):
        body = json.dumps(content).encode()
        media = f"vnd.dwave.sapi.{kind}+json; version=3.0.0" if kind else "json"
        # A client that was stopped has hung up.
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", f"application/{media}")
            self.send_header("Content-Length", len(body))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
