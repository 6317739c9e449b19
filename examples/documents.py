"""Documents by topic: k-means on word weights, scaled to length 1. The headlines are made up.

Real documents are nearly all at right angles to each other, so a tree peels off stray ones and
leaves the rest in one cluster. A centre sums many documents, and so shares words with each of them.
"""

from collections import Counter
from math import log

import pyclust

HEADLINES = [
    "central bank raises interest rates as inflation climbs",
    "inflation slows and the bank holds interest rates",
    "markets fall as the bank warns on inflation",
    "striker scores twice as the team wins the cup final",
    "the team loses the league match after a late goal",
    "coach praises the striker after the match winning goal",
    "telescope finds water on a distant planet",
    "a new planet orbits a nearby star say astronomers",
    "astronomers point the telescope at a dying star",
]
texts = [[word for word in headline.split() if len(word) > 3] for headline in HEADLINES]
holders = Counter(word for text in texts for word in set(text))
words = sorted(word for word, count in holders.items() if 1 < count <= len(texts) / 2)
rarity = [log(len(texts) / holders[word]) for word in words]
vectors = [[text.count(word) * weight for word, weight in zip(words, rarity)] for text in texts]

result = pyclust.kmeans(pyclust.unit_length(vectors), 3)

for center, rows in zip(result.centers, pyclust.groups(result.labels)):
    print("Topic:", *(word for _, word in sorted(zip(center, words), reverse=True)[:3]))
    print(*(HEADLINES[row] for row in rows), "", sep="\n")
