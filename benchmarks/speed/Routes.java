import java.util.*;

// Graph search on the collections library: lists, iterators, a priority queue and a set.
public class Routes {
    static final class Edge {
        final int to, cost;
        Edge(int to, int cost) { this.to = to; this.cost = cost; }
    }

    static final class Visit implements Comparable<Visit> {
        final int town;
        final long distance;
        Visit(int town, long distance) { this.town = town; this.distance = distance; }
        @Override public int compareTo(Visit other) { return Long.compare(distance, other.distance); }
    }

    static long farthest(List<List<Edge>> roads, int start) {
        Set<Integer> settled = new HashSet<>();
        PriorityQueue<Visit> queue = new PriorityQueue<>();
        queue.add(new Visit(start, 0));
        long farthest = 0;
        while (!queue.isEmpty()) {
            Visit visit = queue.poll();
            if (!settled.add(visit.town)) continue;
            farthest = visit.distance;
            for (Edge edge : roads.get(visit.town))
                if (!settled.contains(edge.to)) queue.add(new Visit(edge.to, visit.distance + edge.cost));
        }
        return farthest;
    }

    public static void main(String[] args) {
        Random random = new Random(5);
        List<List<Edge>> roads = new ArrayList<>();
        for (int town = 0; town < 8_000; town++) {
            roads.add(new ArrayList<>());
            for (int i = 0; i < 6; i++) roads.get(town).add(new Edge(random.nextInt(8_000), 1 + random.nextInt(99)));
        }
        long total = 0;
        for (int start = 0; start < 12; start++) total += farthest(roads, start);
        System.out.println(total);
    }
}
