// npm packages, as a program that answers cases. The argument names one function below.
//   python -m pyclust conform linkage -- node adapter.mjs hclust_linkage
// Node looks for packages beside this file, so run.py copies it to where they are installed.
import { createInterface } from "node:readline";
import { clustersDbscan } from "@turf/clusters-dbscan";
import { agnes } from "ml-hclust";
import { distance, similarity } from "ml-distance";
import { kmeans } from "ml-kmeans";
import { kMeansCluster, silhouette } from "simple-statistics";

// Random numbers that are the same for each case, so that a failure can be replayed.
const seeded = (state = 12345) => () => (state = (state * 48271) % 2147483647) / 2147483647;

// SciPy's rows, from a tree: of the nodes whose children are done, the lowest comes next.
function scipyRows(root) {
  const waiting = [root], ids = new Map(), rows = [];
  for (const node of waiting) node.isLeaf ? ids.set(node, node.index) : waiting.push(...node.children);
  waiting.sort((a, b) => a.height - b.height);
  while (!ids.has(root)) {
    const node = waiting.find((own) => !ids.has(own) && own.children.every((child) => ids.has(child)));
    rows.push([...node.children.map((child) => ids.get(child)), node.height, node.size]);
    ids.set(node, ids.size);
  }
  return rows;
}

const functions = {
  // Like R's hclust, agnes updates the distances that it is given. For centroid and median linkage,
  // the result is the distance between the clusters' centres only if those are squares.
  hclust_linkage: ({ points, linkage }) => {
    const method = { ward: "ward2", weighted: "wpgma" }[linkage] ?? linkage;
    if (!["centroid", "median"].includes(linkage)) return scipyRows(agnes(points, { method }));
    const tree = agnes(points, { method, distanceFunction: distance.squaredEuclidean });
    return scipyRows(tree).map(([a, b, square, size]) => [a, b, Math.sqrt(square), size]);
  },
  distance_canberra: ({ x, y }) => distance.canberra(x, y),
  distance_minkowski: ({ x, y, p }) => distance.minkowski(x, y, p),
  distance_cosine: ({ x, y }) => similarity.cosine(x, y),
  kmeans_kmeans: ({ points, centers }) =>
    kmeans(points, centers.length, { initialization: centers, tolerance: 0 }).clusters,
  statistics_kmeans: ({ points, k }) => kMeansCluster(points, k, seeded()).labels,
  statistics_silhouette: ({ points, labels }) => {
    const names = [...new Set(labels)]; // its labels must be 0 to k - 1
    return silhouette(points, labels.map((label) => names.indexOf(label)));
  },
  turf_dbscan: ({ points, eps, min_points }) => {
    const features = points.map(([latitude, longitude]) => ({
      type: "Feature", properties: {}, geometry: { type: "Point", coordinates: [longitude, latitude] },
    }));
    const found = clustersDbscan({ type: "FeatureCollection", features }, eps, { minPoints: min_points });
    return found.features.map((feature) => feature.properties.cluster ?? -1);
  },
};

// JSON.stringify would write both NaN and Infinity as null.
const spelled = (_, x) => (typeof x === "number" && !Number.isFinite(x) ? String(x) : x);

for await (const line of createInterface({ input: process.stdin })) {
  try {
    console.log(JSON.stringify(functions[process.argv[2]](JSON.parse(line)), spelled));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
  }
}
