// ZGC keeps a colour in each reference, so its references take 8 bytes where the other collectors' take 4. Data that
// is mostly references needs nearly twice the memory.
public class Footprint {
    public static void main(String[] args) {
        Object[][] neighbours = new Object[200_000][];
        for (int i = 0; i < neighbours.length; i++) {
            neighbours[i] = new Object[64];
            for (int j = 0; j < 64; j++) neighbours[i][j] = neighbours[i * j / 64];
        }
        System.gc();
        Runtime runtime = Runtime.getRuntime();
        System.err.println(((runtime.totalMemory() - runtime.freeMemory()) >> 20) + " MB are in use.");
    }
}
