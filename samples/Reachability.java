import java.lang.ref.WeakReference;

// A collector keeps what it can reach from the roots, and counts no references. A local variable is a root even if it
// is never read again, while two objects that refer only to each other are garbage.
//
//   tenure -Xms20M -Xmx20M -Xmn10M -XX:SurvivorRatio=8 -Xlog:gc Reachability
public class Reachability {
    static final int MB = 1024 * 1024;

    static class Partner {
        final byte[] ballast = new byte[2 * MB];
        Partner other;
    }

    public static void main(String[] args) {
        byte[] neverReadAgain = new byte[MB];
        WeakReference<Object> array = new WeakReference<>(neverReadAgain);

        Partner one = new Partner();
        one.other = new Partner();
        one.other.other = one;
        WeakReference<Object> cycle = new WeakReference<>(one);
        one = null;

        System.gc();
        System.out.println("The array in a local " + fate(array));
        System.out.println("The cycle " + fate(cycle));
    }

    static String fate(WeakReference<Object> watched) {
        return watched.get() == null ? "was collected." : "survived.";
    }
}
