"""Which rows are connected, as links between them are added one by one.

To join two components, relabel the rows of the smaller. A row is then relabelled only when its
component at least doubles, so at most log n times.

>>> parts = Components(3)
>>> parts.join(0, 2), parts.join(2, 0), parts.labels
(True, False, [0, 1, 0])
"""


class Components:
    """`labels` gives each row's component, and `members` each component's rows."""

    def __init__(self, size: int) -> None:
        self.labels = list(range(size))
        self.members = {row: [row] for row in range(size)}

    def join(self, row: int, other: int) -> bool:
        """Link two rows. False if they were connected already."""
        large, small = self.labels[row], self.labels[other]
        if large == small:
            return False
        if len(self.members[large]) < len(self.members[small]):
            large, small = small, large
        for moved in self.members[small]:
            self.labels[moved] = large
        self.members[large] += self.members.pop(small)
        return True
