"""A progress bar over the named stages of a long job."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm


@contextmanager
def stages(total: int) -> Iterator[Callable[[str], None]]:
    """Gives a function to call with each stage's name as it begins."""
    layout = "{percentage:3.0f}% |{bar:24}| {elapsed} {desc}"
    with tqdm(total=total, bar_format=layout, mininterval=0) as bar:

        def begin(name: str) -> None:
            bar.n += bool(bar.desc)
            bar.set_description_str(name)

        yield begin
        begin("done")
