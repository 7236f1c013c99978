"""The lines between the door and a visitor's process.

A browser sends `do ACTION`, `key NAME`, `go PATH` or `away`, and gets pages. Lines that begin with PRIVATE
are between the door and the process alone.
"""

PRIVATE = "!"
LOST = "!lost"  # the browser's socket has closed
