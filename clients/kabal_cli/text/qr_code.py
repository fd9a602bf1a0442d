"""A QR code drawn in half blocks, for a phone to read off the terminal."""

from itertools import zip_longest

from rich.text import Text


def qr_code(link: str) -> Text:
    """The light modules are the ones drawn, so that on a dark terminal it reads without colour too."""
    import segno

    rows = [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=2)]
    lines = (
        "".join("█▄▀ "[top + 2 * bottom] for top, bottom in zip_longest(upper, lower or [], fillvalue=1))
        for upper, lower in zip_longest(rows[::2], rows[1::2])
    )
    return Text("\n").join(Text(line, "#ffffff on #000000") for line in lines)
