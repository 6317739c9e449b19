"""Time pyclust beside its peers on made-up tables: python benchmarks/run.py [NAME ...]

Install the peers first: pip install -r benchmarks/requirements.txt, and R with its
cluster package for the races that name it.
"""

import sys
from importlib import import_module
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from harness import RACES, report

if __name__ == "__main__":
    import_module("arrays")
    if sys.argv[1:] != ["gpu"]:  # which needs none of the other peers
        import_module("lists")
    names = sys.argv[1:] or [name for name in RACES if name != "gpu"]
    if set(names) - set(RACES):
        sys.exit(f"choose from: {' '.join(RACES)}")
    print("| Work | Peer | Ours (s) | Theirs (s) | Speed-up | Answer |\n|---|---|---|---|---|---|")
    agreed = [report(name) for name in names]
    sys.exit(not all(agreed))
