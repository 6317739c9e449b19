// Apache Commons Math, as a program that answers cases. Each case names its own task.
//   python -m pyclust conform canberra -- java -cp commons-math3.jar examples/scoreboard/Adapter.java
import java.io.*;
import java.util.*;
import java.util.regex.*;
import org.apache.commons.math3.ml.clustering.*;
import org.apache.commons.math3.ml.distance.*;
import org.apache.commons.math3.random.MersenneTwister;

public class Adapter {
    static String answer(String line) {
        switch (field(line, "task")) {
            case "dbscan":
                int minPoints = Integer.parseInt(field(line, "min_points"));
                return labels(new DBSCANClusterer<>(Double.parseDouble(field(line, "eps")), minPoints), line);
            case "kmeans_own_start":
                int k = Integer.parseInt(field(line, "k"));
                return labels(new KMeansPlusPlusClusterer<>(k, -1, new EuclideanDistance(), new MersenneTwister(1)), line);
            case "canberra":
                double distance = new CanberraDistance().compute(vector(field(line, "x")), vector(field(line, "y")));
                return Double.isFinite(distance) ? "" + distance : "\"" + distance + "\"";
            default:
                throw new IllegalArgumentException("no such task");
        }
    }

    /** A point that knows its row. Unlike a DoublePoint, it is not equal to its copies. */
    record Row(int index, double[] getPoint) implements Clusterable {}

    static String labels(Clusterer<Row> clusterer, String line) {
        List<Row> rows = new ArrayList<>();
        for (String text : field(line, "points").split("\\], \\[")) rows.add(new Row(rows.size(), vector(text)));
        int[] labels = new int[rows.size()];
        Arrays.fill(labels, -1);
        var clusters = clusterer.cluster(rows);
        for (int j = 0; j < clusters.size(); j++) {
            for (Row row : clusters.get(j).getPoints()) labels[row.index()] = j;
        }
        return Arrays.toString(labels);
    }

    /** The text of one value, without its outer brackets or quotes. Java has no JSON parser. */
    static String field(String line, String name) {
        Matcher match = Pattern.compile("\"" + name + "\": [\\[\"]*(.*?)[\\]\"]*(, \"|}$)").matcher(line);
        match.find();
        return match.group(1);
    }

    static double[] vector(String text) {
        return Arrays.stream(text.split(",")).mapToDouble(Double::parseDouble).toArray();
    }

    public static void main(String[] words) {
        new BufferedReader(new InputStreamReader(System.in)).lines().forEach(line -> {
            try {
                System.out.println(answer(line));
            } catch (RuntimeException error) {
                System.out.println("{\"error\": \"" + error.toString().replaceAll("[\"\\\\\\s]", " ") + "\"}");
            }
        });
    }
}
