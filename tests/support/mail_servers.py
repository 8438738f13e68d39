"""Stand-ins on loopback for a mail server, Telegram and Discord."""

import json
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from aiosmtpd.controller import Controller

from tests.support.servers import PATIENCE, free_port


class MailServer:
    def __init__(self):
        self.port, self.letters = free_port(), []

    async def handle_DATA(self, server, session, envelope):
        self.letters.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        return "250 OK"

    def texts(self):
        return [letter.get_content() for _to, letter in self.letters]


@contextmanager
def mail_server():
    mail = MailServer()
    controller = Controller(mail, "127.0.0.1", mail.port, server_hostname="mail.test", ready_timeout=PATIENCE)
    controller.start()
    try:
        yield mail
    finally:
        controller.stop()


class _Chat(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls.append((self.path, body))
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", "2")
        self.end_headers()
        self.wfile.write(b"{}")

    def log_message(self, *args):
        pass


@contextmanager
def chat_server():
    """It notes each call's path and body, and answers with its `status`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Chat) as server:
        server.calls, server.status, server.url = [], 200, f"http://127.0.0.1:{server.server_port}"
        thread = Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()
