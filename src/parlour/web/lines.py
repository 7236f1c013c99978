"""The lines between the door and a visitor's process.

A browser sends `do ACTION`, `key NAME`, `go PATH`, `away` or `seen FRAME`, and gets pages. The door answers
PING by itself, and takes off the time with which a message may begin. Lines that begin with PRIVATE are
between the door and the process alone.
"""

NARROW = "narrow"  # in the socket's query, and then in the ticket: the screen is a phone's
PING, SEEN = "ping", "seen"
PRIVATE = "!"
LOST = "!lost"  # the browser's socket has closed
UPLOAD_BEGINS = "!upload"
UPLOAD_PIECE = "!piece"  # and some bytes in base64
UPLOAD_ENDS = "!uploaded"  # and the file's name, or nothing for text that was typed or pasted
