// The code under test in adapter.mjs and check_vectors.mjs. Each function takes one case.

export const euclidean = ({ x, y }) => Math.sqrt(x.reduce((sum, a, u) => sum + (a - y[u]) ** 2, 0));

export function purity({ labels, reference }) {
  const clusters = new Map(labels.map((label) => [label, new Map()]));
  labels.forEach((label, i) => {
    const counts = clusters.get(label);
    counts.set(reference[i], (counts.get(reference[i]) ?? 0) + 1);
  });
  const most = [...clusters.values()].map((counts) => Math.max(...counts.values()));
  return most.reduce((a, b) => a + b) / labels.length;
}

export function dbscan({ points, eps, min_points }) {
  const rows = points.map((_, i) => i);
  const near = points.map((x) => rows.filter((j) => euclidean({ x, y: points[j] }) <= eps));
  const isCore = (i) => near[i].length >= min_points;
  const labels = points.map(() => -1);
  for (const seed of rows.filter(isCore)) {
    const waiting = labels[seed] === -1 ? [seed] : [];
    while (waiting.length) {
      for (const j of near[waiting.pop()].filter((j) => labels[j] === -1)) {
        labels[j] = seed;
        if (isCore(j)) waiting.push(j);
      }
    }
  }
  return labels;
}
