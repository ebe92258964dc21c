"""Results as Markdown tables, printed a row at a time."""


class Table:
    def __init__(self, *headings: str) -> None:
        print()
        self.row(*headings)
        self.row(*["---"] * len(headings))

    def row(self, *cells: object) -> None:
        print(f"| {' | '.join(map(_shown, cells))} |", flush=True)


def _shown(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:,.0f}" if cell >= 100 else f"{cell:.1f}" if cell >= 1 else f"{cell:.2f}"
    return f"{cell:,}" if isinstance(cell, int) else "" if cell is None else str(cell)
