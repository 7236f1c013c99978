"""The front end for terminals. `front` draws each page with the modules beside it, and `driver` is curses."""
