"""Draw the figures that `round_trip --save` wrote."""

import argparse
import json
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", type=Path)
    parser.add_argument("picture", type=Path)
    options = parser.parse_args()
    points = [json.loads(line) for line in options.figures.read_text().splitlines()]

    figure = Figure(figsize=(9, 3.6), layout="constrained")
    titles = {"warm": "Warm check of 300 segments", "cold": "Cold check, process start included"}
    for position, (kind, title) in enumerate(titles.items(), start=1):
        axes = figure.add_subplot(
            1, 2, position, title=title, xlabel="Segments stored", ylabel="ms"
        )
        for series in dict.fromkeys(point["series"] for point in points):
            own = [point for point in points if point["series"] == series]
            axes.loglog([p["size"] for p in own], [p[kind] for p in own], "o-", label=series)
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.yaxis.set_major_formatter("{x:,.0f}")
        axes.yaxis.set_minor_formatter(lambda x, _: f"{x:,.0f}" if f"{x:.0f}"[0] in "25" else "")
        axes.grid(alpha=0.3, which="both")
    figure.axes[0].legend()
    figure.savefig(options.picture, dpi=100)


if __name__ == "__main__":
    main()
