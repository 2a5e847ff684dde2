import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.apache.commons.math3.transform.DftNormalization;
import org.apache.commons.math3.transform.FastFourierTransformer;
import org.apache.commons.math3.transform.TransformType;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.scoring.PageRank;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.DirectedWeightedPseudograph;
import org.yaml.snakeyaml.Yaml;

/** The rounds of the libraries on which attribution is never tuned. */
final class HeldOutLibraries {
  private HeldOutLibraries() {}

  static Callable<Long> yaml(Random random) {
    List<Map<String, Object>> services = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      Map<String, Object> service = new LinkedHashMap<>();
      service.put("name", Libraries.word(random));
      service.put("about", Libraries.words(random, 20).strip());
      service.put("replicas", random.nextInt(40));
      service.put("public", random.nextBoolean());
      service.put("ports", random.ints(3, 1024, 65_536).boxed().toList());
      service.put("limits", Map.of("cpu", random.nextInt(64) / 8.0));
      services.add(service);
    }
    Yaml yaml = new Yaml();
    return () -> {
      String text = yaml.dump(services);
      List<Object> loaded = yaml.load(text);
      return (long) text.length() + loaded.hashCode();
    };
  }

  static Callable<Long> graph(Random random) {
    int towns = 3000;
    int[] ends = random.ints(10 * towns, 0, towns).toArray();
    int[] lengths = random.ints(ends.length / 2, 1, 100).toArray();
    return () -> {
      Graph<Integer, DefaultWeightedEdge> roads =
          new DirectedWeightedPseudograph<>(DefaultWeightedEdge.class);
      for (int town = 0; town < towns; town++) {
        roads.addVertex(town);
      }
      for (int i = 0; i < lengths.length; i++) {
        roads.setEdgeWeight(roads.addEdge(ends[2 * i], ends[2 * i + 1]), lengths[i]);
      }
      long sum = new KosarajuStrongConnectivityInspector<>(roads).stronglyConnectedSets().size();
      for (int from = 0; from < 5; from++) {
        sum += (long) new DijkstraShortestPath<>(roads).getPaths(from).getWeight(towns - 1);
      }
      return sum + Math.round(1e9 * new PageRank<>(roads).getVertexScore(0));
    };
  }

  static Callable<Long> math(Random random) {
    double[][] cells = new double[80][];
    for (int row = 0; row < cells.length; row++) {
      cells[row] = random.doubles(cells.length).toArray();
    }
    FastFourierTransformer fourier = new FastFourierTransformer(DftNormalization.STANDARD);
    return () -> {
      RealMatrix matrix = MatrixUtils.createRealMatrix(cells);
      RealMatrix inverse = new LUDecomposition(matrix).getSolver().getInverse();
      double sum = inverse.multiply(matrix).getTrace();
      sum += new SingularValueDecomposition(matrix).getNorm();
      Well19937c noise = new Well19937c(1);
      double[] signal = new double[1 << 15];
      for (int i = 0; i < signal.length; i++) {
        signal[i] = noise.nextGaussian();
      }
      sum += fourier.transform(signal, TransformType.FORWARD)[1].abs();
      DescriptiveStatistics statistics = new DescriptiveStatistics(signal);
      sum += statistics.getPercentile(50) + statistics.getPercentile(99) + statistics.getKurtosis();
      return Math.round(1e6 * sum);
    };
  }

  static Callable<Long> regex(Random random) {
    List<String> log = new ArrayList<>();
    for (int i = 0; i < 500; i++) {
      log.add(
          "10.0.%d.%d %s@%s.example \"GET /%s?page=%d\" %d %s"
              .formatted(
                  random.nextInt(256),
                  random.nextInt(256),
                  Libraries.word(random),
                  Libraries.word(random),
                  Libraries.word(random),
                  random.nextInt(50),
                  200 + 100 * random.nextInt(4),
                  Libraries.words(random, 6)));
    }
    List<Pattern> patterns =
        List.of(
            Pattern.compile("^(\\d{1,3}(?:\\.\\d{1,3}){3}) "),
            Pattern.compile("([\\w.]+)@\\w+\\.[a-z]+"),
            Pattern.compile("\"(?:GET|PUT|POST) (/[^ ?\"]*)[^\"]*\" [45]\\d\\d"),
            Pattern.compile("(?i)\\b([a-z]+\\d[a-z]+)\\b"));
    return () -> {
      long sum = 0;
      for (String line : log) {
        for (Pattern pattern : patterns) {
          for (Matcher found = pattern.matcher(line); found.find(); ) {
            sum += found.group(1).hashCode();
          }
        }
      }
      return sum;
    };
  }
}
