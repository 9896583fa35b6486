"""Draws docs/speed.svg from the ratios in the first table of docs/performance.md."""

import math
from pathlib import Path
from xml.sax.saxutils import escape

DOCS = Path(__file__).resolve().parents[2] / "docs"
COLORS = ("#8fb8de", "#3f7cac", "#e08e45")
LEGEND_X = (10, 210, 510)
TICKS = (1, 2, 5, 10, 20, 50, 100, 200)
LEFT, TOP, WIDTH, BAR_HEIGHT, GAP = 170, 60, 520, 18, 14


def read_rows() -> list[tuple[str, str, float]]:
    """Returns (code base, cook, ratio) for each row. The code base is empty after the first row of a group."""
    lines = (DOCS / "performance.md").read_text().splitlines()
    cells = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line.startswith("|")]
    count = next(index for index, row in enumerate(cells[2:]) if not row[-1].endswith("x"))
    return [(row[0], row[2], float(row[-1][:-1])) for row in cells[2:2 + count]]


def get_x_coordinate(ratio: float) -> int:
    return LEFT + round(WIDTH * math.log(ratio) / math.log(TICKS[-1]))


def format_text(x: int, y: int, label: str, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(label)}</text>'


def format_bar(x: int, y: int, width: int, color: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{BAR_HEIGHT - 3}" fill="{color}"/>'


def main() -> None:
    rows = read_rows()
    bottom = TOP + len(rows) * BAR_HEIGHT + len(rows) // len(COLORS) * GAP
    shapes = [format_text(10, 20, "Times as fast as warm libshaderc, on one thread")]
    for tick in TICKS:
        shapes += [f'<path d="M{get_x_coordinate(tick)} {TOP}V{bottom}" stroke="#ddd"/>',
                   format_text(get_x_coordinate(tick), bottom + 16, f"{tick}x", "middle")]
    for index, (code_base, cook, ratio) in enumerate(rows):
        group, kind = divmod(index, len(COLORS))
        y = TOP + GAP // 2 + index * BAR_HEIGHT + group * GAP
        end = get_x_coordinate(ratio)
        shapes += [format_bar(LEFT, y, end - LEFT, COLORS[kind]), format_text(end + 5, y + 12, f"{ratio:g}x")]
        if kind == 0:
            shapes.append(format_text(LEFT - 10, y + BAR_HEIGHT + 12, code_base, "end"))
        if group == 0:
            shapes += [format_bar(LEGEND_X[kind], 32, 14, COLORS[kind]), format_text(LEGEND_X[kind] + 20, 44, cook)]
    (DOCS / "speed.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 40}" height="{bottom + 26}" '
        'font-family="sans-serif" font-size="13">\n<rect width="100%" height="100%" fill="white"/>\n'
        + "\n".join(shapes) + "\n</svg>\n")


if __name__ == "__main__":
    main()
