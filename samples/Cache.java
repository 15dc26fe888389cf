import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;

// A cache breaks the rule that objects die young: each entry lives long enough to be promoted, and then dies. The old
// generation fills again and again. Serial and Parallel stop the program to collect it, while CMS works beside it.
public class Cache {
    static final int CAPACITY = 500_000;

    public static void main(String[] args) {
        Map<Integer, String> cache = new LinkedHashMap<>() {
            @Override
            protected boolean removeEldestEntry(Map.Entry<Integer, String> eldest) {
                return size() > CAPACITY;
            }
        };
        Random random = new Random(1);
        int misses = 0;
        for (int i = 0; i < 1_400_000; i++) {
            Integer key = random.nextInt(10 * CAPACITY);
            if (cache.putIfAbsent(key, "page " + key) == null) misses++;
        }
        System.out.println(misses + " misses.");
    }
}
