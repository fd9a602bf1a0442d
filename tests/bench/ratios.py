"""Every ratio in docs/performance.md, in about a quarter of an hour: python -m tests.bench.ratios [SCENARIO…]"""

from tests.bench.cluster import four_nodes, two_nodes
from tests.bench.figures import run_scenarios
from tests.bench.load import release, scale, storm
from tests.bench.real_use import busy, duels, memory, paced

if __name__ == "__main__":
    run_scenarios(busy, paced, duels, memory, release, scale, storm, two_nodes, four_nodes)
