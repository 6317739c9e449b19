"""Further tasks, by name."""

from .cutting import CUT_AT_HEIGHT, CUT_TREE
from .silhouette_samples import SILHOUETTE_SAMPLES
from .task import Task

FIRST_BATCH: dict[str, Task] = {
    "cut_tree": CUT_TREE,
    "cut_at_height": CUT_AT_HEIGHT,
    "silhouette_samples": SILHOUETTE_SAMPLES,
}
