"""An address as a QR code. It needs the extra `web`, without which there is no address to show."""

from parlour.core.font import halved

_MARGIN = 2  # light squares around it; the standard asks for four, which 24 rows do not have


def squares(address: str) -> list[str]:
    """Return the rows of an address's QR code, with # for a dark square and a dot for a light one."""
    import segno

    rows = segno.make_qr(address, error="L").matrix_iter(border=_MARGIN)
    return ["".join("#" if dark else "." for dark in row) for row in rows]


def in_blocks(address: str, on_dark: bool) -> list[str]:
    """Draw an address's QR code in half blocks. On a dark background the light squares are inked."""
    rows = squares(address)
    rows.append(rows[-1])  # their number is odd, so the margin gains one
    return halved([row.translate(str.maketrans("#.", ".#")) for row in rows] if on_dark else rows)
