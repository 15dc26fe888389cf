import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

// Holds values of every type for a heap dump to show. Then it dumps the heap to the file named, or else fills it.
public class Hoard {
    static class Base {
        long wide = -2L << 40;
        String text = "inherited";
    }

    static class Item extends Base {
        boolean flag = true;
        byte tiny = -3;
        char letter = 'é';
        short small = -300;
        int number = 70_000;
        float single = 1.5f;
        double precise = -2.25;
    }

    static class OnlyInALocal {}

    static class Dropped {}

    static final Item item = new Item();
    static final WeakReference<Item> weak = new WeakReference<>(item);
    static int count = 42;
    // Each of these is longer than the dump's buffer.
    static final long[] longs = new long[300_000];
    static final Object[] references = new Object[200_000];
    static final byte[] bytes = new byte[3 << 20];

    public static void main(String[] args) throws Exception {
        longs[longs.length - 1] = 1L << 33;
        references[references.length - 1] = item;
        bytes[bytes.length - 1] = 7;
        new Dropped();
        OnlyInALocal local = new OnlyInALocal();
        if (args.length > 0) {
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(args[0], true);
            return;
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
        for (int i = 0; i < 2; i++) {
            try {
                fill();
            } catch (OutOfMemoryError error) {
                System.out.println("caught");
            }
        }
    }

    static void fill() {
        List<int[]> hoard = new ArrayList<>();
        while (true) hoard.add(new int[10_000]);
    }
}
