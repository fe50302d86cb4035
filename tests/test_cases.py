"""Small cases with model-labelled answers: `expected` must be within the first `rank`."""

import csv
from pathlib import Path

import pytest

from ime.data import MODELS
from ime.engine import Engine

with Path(__file__).with_name("cases.tsv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file, delimiter="\t"))


@pytest.fixture(scope="module", params=MODELS)
def engine(request):
    return Engine(request.param)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(engine, case):
    found = engine.candidates(case["input"], int(case["rank"]), case["context"])
    assert case["expected"] in [candidate.text for candidate in found], case["why"]
