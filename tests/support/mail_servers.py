"""A stand-in on loopback for a mail server."""

from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.servers import PATIENCE, free_port


class MailServer:
    password = "right"

    def __init__(self):
        self.port, self.letters = free_port(), []
        #: Its answer to each recipient, and whether it takes a letter and then hangs up.
        self.to_recipient, self.hangs_up = "250 OK", False

    def authenticate(self, server, session, envelope, mechanism, login):
        return AuthResult(success=login.password.decode() == self.password, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.to_recipient

    async def handle_DATA(self, server, session, envelope):
        self.letters.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        if self.hangs_up:
            server.transport.close()
        return "250 OK"

    def texts(self):
        return [letter.get_content() for _to, letter in self.letters]


@contextmanager
def mail_server():
    mail = MailServer()
    controller = Controller(
        mail,
        "127.0.0.1",
        mail.port,
        server_hostname="mail.test",
        ready_timeout=PATIENCE,
        authenticator=mail.authenticate,
        auth_require_tls=False,
    )
    controller.start()
    try:
        yield mail
    finally:
        controller.stop()
