"""The bar chart in the README."""

from html import escape

WIDTH, LEFT, TOP, ROW = 640, 130, 62, 26


def draw(ratios: list[tuple[str, float]]) -> str:
    """A bar for each collection, on a scale where the `sudoku` crate is 1."""
    ratios = sorted(ratios, key=lambda pair: -pair[1])
    unit, bottom = (WIDTH - LEFT - 60) / ratios[0][1], TOP + ROW * len(ratios)
    parts = [
        f'<rect width="{WIDTH}" height="{bottom + 30}" rx="6" fill="#fff"/>',
        '<text x="16" y="26" font-size="15" font-weight="bold">Times as fast as the sudoku crate, on one thread</text>',
        '<text x="16" y="45" fill="#57606a">The whole ninefold process against the crate\'s loop in memory, to the first solution</text>',
    ]
    for index, (name, ratio) in enumerate(ratios):
        top = TOP + ROW * index
        parts += [
            f'<text x="{LEFT - 10}" y="{top + 14}" text-anchor="end">{escape(name)}</text>',
            f'<rect x="{LEFT}" y="{top}" width="{ratio * unit:.0f}" height="19" rx="2" fill="#2f7ed8"/>',
            f'<text x="{LEFT + ratio * unit + 6:.0f}" y="{top + 14}" font-weight="bold">{ratio}x</text>',
        ]
    parts += [
        f'<path d="M{LEFT + unit:.0f} {TOP - 5}V{bottom}" stroke="#1f2328" stroke-dasharray="3"/>',
        f'<text x="{LEFT + unit:.0f}" y="{bottom + 15}" text-anchor="middle" fill="#57606a">the crate</text>',
    ]
    start = f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 30}" font-family="sans-serif" font-size="13" fill="#1f2328">'
    return "\n".join([start, *parts, "</svg>", ""])
