import tomllib
from pathlib import Path

from packaging.requirements import Requirement

HERE = Path(__file__).parent


def test_no_floor_is_above_colabs_version():
    lines = (HERE / "colab.txt").read_text().splitlines()
    colab = dict(line.split("==") for line in lines if not line.startswith("#"))
    project = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text())["project"]
    needed = {r.name: r.specifier for r in map(Requirement, project["dependencies"])}
    assert needed.keys() - colab.keys() == {"ftfy", "langcodes", "python-calamine"}
    assert [name for name in needed.keys() & colab.keys() if colab[name] not in needed[name]] == []
