"""Time pyclust beside its peers and compare the answers: python benchmarks/run.py [NAME ...]

Install the peers first: pip install -r benchmarks/requirements.txt, and R with its
cluster package for the races that name it.
"""

import sys
from importlib import import_module
from pathlib import Path

from harness import RACES, report

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    import_module("arrays")
    if sys.argv[1:] != ["gpu"]:  # which needs none of the other peers
        for path in sorted(Path(__file__).parent.glob("race_*.py")):
            import_module(path.stem)
        import_module("lists")
    names = sys.argv[1:] or [name for name in RACES if name != "gpu"]
    if set(names) - set(RACES):
        sys.exit(f"choose from: {' '.join(RACES)}")
    print("| Work | Peer | Ours (s) | Theirs (s) | Speed-up | Answer |\n|---|---|---|---|---|---|")
    agreed = [report(name) for name in names]
    sys.exit(not all(agreed))
