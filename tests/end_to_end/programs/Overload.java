// Keeps more and more, in sizes that vary, so that a small heap sees every kind of pause and then runs out.
public class Overload {
    public static void main(String[] args) {
        byte[][] kept = new byte[40_000][];
        try {
            for (int i = 0; ; i++) {
                byte[] block = new byte[200 + i % 1_500];
                if (i % 3 == 0) kept[i / 3 % Math.min(kept.length, 6_000 + i / 40)] = block;
                if (i == 300_000) System.gc();
            }
        } catch (OutOfMemoryError error) {
            kept = null;
        }
        System.out.println("full");
    }
}
