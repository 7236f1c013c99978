"""The lines between the door and a visitor's process.

A browser sends `do ACTION`, `key NAME`, `go PATH` or `away`, and gets pages. Lines that begin with PRIVATE
are between the door and the process alone.
"""

PRIVATE = "!"
LOST = "!lost"  # the browser's socket has closed
UPLOAD_BEGINS = "!upload"
UPLOAD_PIECE = "!piece"  # and some bytes in base64
UPLOAD_ENDS = "!uploaded"  # and the file's name, or nothing for text that was typed or pasted
