"""Other Unix users for tests. Only root can become one; for anyone else they are all that same user."""

import os
import pwd

AS_ROOT = os.geteuid() == 0
ME = pwd.getpwuid(os.geteuid()).pw_name
FIRST, SECOND = ("daemon", "bin") if AS_ROOT else (ME, ME)


def as_user(name, home):
    """What to put before a command. The user may read anything, so that they can run this Python."""
    own = home / f"home-{name}"
    own.mkdir(exist_ok=True)
    if not AS_ROOT:
        return f"env HOME={own}"
    user = pwd.getpwnam(name)
    os.chown(own, user.pw_uid, user.pw_gid)
    return (
        f"setpriv --reuid {user.pw_uid} --regid {user.pw_gid} --clear-groups "
        f"--inh-caps +dac_read_search --ambient-caps +dac_read_search env HOME={own}"
    )
