// An object that lives a little longer than it takes to fill eden is copied, and one that lives a little shorter is
// free. Both collectors start with a small heap here. Serial resizes only after a full collection, from what is alive.
// Parallel measures the time that it spends in pauses, and grows eden until they are rare.
public class GrowingEden {
    public static void main(String[] args) {
        int[][] recent = new int[2_000][];
        for (int i = 0; i < 20_000_000; i++) recent[i % recent.length] = new int[8];
        System.out.println("The last " + recent.length + " requests are kept.");
    }
}
