// The failures of an npm package, without pyclust: node faults.mjs ml-hclust
// Each line has a function, an input, what the package gives, what the oracle's definition gives,
// and the kind of the difference. Nothing is printed for an input on which the two agree.
import { clustersDbscan } from "@turf/clusters-dbscan";
import { agnes } from "ml-hclust";
import { distance } from "ml-distance";
import { kMeansCluster } from "simple-statistics";

function show(name, given, gives, defined, kind) {
  if (String(gives) !== defined) console.log([`\`${name}\``, given, gives, defined, kind].join("\t"));
}
const asked = process.argv[2];

if (asked === "ml-hclust") {
  const { height } = agnes([[0], [4], [6]], { method: "centroid" });
  const given = "0, 4, 6; centroid linkage, not squared";
  show("agnes", given, `last height ${height}`, "last height 5", "convention");
}

if (asked === "ml-distance") {
  show("canberra", "0 and -1", distance.canberra([0], [-1]), "1", "convention");
  show("minkowski", "0 and 512; p = 200", distance.minkowski([0], [512], 200), "512", "extreme scale");
}

if (asked === "simple-statistics") {
  try {
    kMeansCluster([[2], [2], [3]], 2, () => 0.999); // a draw that starts from the first two rows
  } catch (error) {
    show("kMeansCluster", "2, 2, 3; k = 2, from both 2s", error.message, "0 0 1", "documented limit");
  }
}

if (asked === "@turf/clusters-dbscan") {
  const point = (...coordinates) => ({ type: "Feature", geometry: { type: "Point", coordinates } });
  const places = { type: "FeatureCollection", features: [point(179.99, 0), point(-179.99, 0)] };
  const labels = clustersDbscan(places, 5, { minPoints: 1 }).features.map((x) => x.properties.cluster);
  const given = "179.99° E and W on the equator; eps 5 km, 1 point";
  show("clustersDbscan", given, labels.join(" "), "0 0", "fault");
}
