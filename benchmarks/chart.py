"""Draw docs/peers.svg from the first two tables of engines in docs/benchmarks.md."""

from pathlib import Path

from matplotlib import rcParams
from matplotlib.figure import Figure

DOCS = Path(__file__).parents[1] / "docs"


def column(heading):
    """Each engine's figure under a heading."""
    lines = (DOCS / "benchmarks.md").read_text("utf-8").splitlines()
    rows = [[cell.strip(" *") for cell in line.split("|")[1:-1]] for line in lines]
    start = next(place for place, row in enumerate(rows) if heading in row)
    table = rows[start + 2 : rows.index([], start)]
    return {row[0]: float(row[rows[start].index(heading)]) for row in table}


rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "ime", "font.size": 10})
errors, times = column("Mean"), column("Key median, ms")
figure = Figure(figsize=(6.4, 3.4), layout="constrained")
axes = figure.subplots()
for name in [name for name in errors if name in times]:
    colour = "#2b62c4" if name.startswith("ime ") else "#707070"
    axes.scatter(times[name], errors[name], color=colour)
    below = name == "libime 1.0.16"  # its later release lies just to its right
    offset = (-30, -15) if below else (7, -3)
    axes.annotate(name, (times[name], errors[name]), offset, textcoords="offset points", c=colour)
axes.set(xscale="log", xlim=(0.04, 6), ylim=(0, 17))
axes.set(xlabel="Median time of a key, ms", ylabel="Character error, %")
axes.set_xticks([0.05, 0.1, 0.2, 0.5, 1, 2, 5], ["0.05", "0.1", "0.2", "0.5", "1", "2", "5"])
axes.spines[["top", "right"]].set_visible(False)
figure.savefig(DOCS / "peers.svg", metadata={"Date": None, "Creator": None})
