"""Further tasks, by name."""

from .fuzzy_cmeans import FUZZY_CMEANS
from .kmodes import KMODES
from .kprototypes import KPROTOTYPES
from .mean_shift import MEAN_SHIFT
from .task import Task

SECOND_BATCH: dict[str, Task] = {
    "fuzzy_cmeans": FUZZY_CMEANS,
    "kmodes": KMODES,
    "kprototypes": KPROTOTYPES,
    "mean_shift": MEAN_SHIFT,
}
