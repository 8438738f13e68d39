"""`deathnote-gm` as on a machine with no driver for PostgreSQL, and a disk with no links or permissions."""

import errno
import os
import sys

from gm.cli import main


def refuse(*_given, **_options):
    raise OSError(errno.EPERM, os.strerror(errno.EPERM))


if __name__ == "__main__":
    sys.modules["psycopg"] = None
    os.link = os.symlink = os.chmod = os.fchmod = refuse
    main()
