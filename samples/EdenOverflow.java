// New objects go to eden. Three arrays of 2 MB fit in its 8 MB, and the fourth, of 4 MB, causes a young pause. The
// three are alive and too large for a survivor space of 1 MB, so all 6 MB are promoted to the tenured generation.
//
//   tenure -Xms20M -Xmx20M -Xmn10M -XX:SurvivorRatio=8 '-Xlog:gc*' EdenOverflow
public class EdenOverflow {
    static final int MB = 1024 * 1024;

    public static void main(String[] args) {
        byte[] first = new byte[2 * MB];
        byte[] second = new byte[2 * MB];
        byte[] third = new byte[2 * MB];
        byte[] fourth = new byte[4 * MB];
    }
}
