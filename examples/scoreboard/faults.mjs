// The faults of an npm package, without pyclust: node faults.mjs ml-hclust
// Each line has a function, an input, what the package gives, and what is right.
import { clustersDbscan } from "@turf/clusters-dbscan";
import { agnes } from "ml-hclust";
import { distance } from "ml-distance";
import { kMeansCluster } from "simple-statistics";

function show(name, given, gives, right) {
  if (String(gives) !== right) console.log([`\`${name}\``, given, gives, right].join("\t"));
}
const asked = process.argv[2];

if (asked === "ml-hclust") {
  const { height } = agnes([[0], [4], [6]], { method: "centroid" });
  show("agnes", "0, 4, 6; centroid linkage", `last height ${height}`, "last height 5");
}

if (asked === "ml-distance") {
  show("canberra", "0 and -1", distance.canberra([0], [-1]), "1");
  show("minkowski", "0 and 512; p = 200", distance.minkowski([0], [512], 200), "512");
}

if (asked === "simple-statistics") {
  try {
    kMeansCluster([[2], [2], [3]], 2, () => 0.999); // a draw that starts from the first two rows
  } catch (error) {
    show("kMeansCluster", "2, 2, 3; k = 2, from both 2s (documented)", error.message, "0 0 1");
  }
}

if (asked === "@turf/clusters-dbscan") {
  const point = (...coordinates) => ({ type: "Feature", geometry: { type: "Point", coordinates } });
  const places = { type: "FeatureCollection", features: [point(179.99, 0), point(-179.99, 0)] };
  const labels = clustersDbscan(places, 5, { minPoints: 1 }).features.map((x) => x.properties.cluster);
  show("clustersDbscan", "179.99° E and W on the equator; eps 5 km, 1 point", labels.join(" "), "0 0");
}
