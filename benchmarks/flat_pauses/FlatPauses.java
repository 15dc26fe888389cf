import java.util.concurrent.CountDownLatch;

/**
 * Shows whether a collector's pauses grow with live data, threads or stack depth. Read them from the log:
 *
 * <pre>tenure -XX:+UseZGC -Xmx4g -Xlog:gc+phases FlatPauses [live megabytes [threads [frames]]]</pre>
 *
 * Each thread waits at the bottom of a deep stack, and wakes now and then to replace a part of the live data.
 */
public class FlatPauses {
    static final int NODE_BYTES = 32, NODES_PER_TREE = 255, COLLECTIONS = 5;

    record Node(Node left, Node right, long value) {}

    static Node[] forest;
    static volatile boolean done;

    static Node grow(int nodes) {
        return nodes == 0 ? null : new Node(grow(nodes / 2), grow(nodes / 2), nodes);
    }

    /** Every frame holds an object of its own, which the collector must find and may move. */
    static long descend(int frames, int firstTree, CountDownLatch atBottom) throws InterruptedException {
        Node held = new Node(null, null, frames);
        if (frames > 1) return descend(frames - 1, firstTree, atBottom) + held.value();
        atBottom.countDown();
        for (int tree = firstTree; !done; tree += 7) {
            forest[tree % forest.length] = grow(NODES_PER_TREE);
            Thread.sleep(50);
        }
        return held.value();
    }

    public static void main(String[] args) throws InterruptedException {
        long megabytes = args.length > 0 ? Long.parseLong(args[0]) : 16;
        int threadCount = args.length > 1 ? Integer.parseInt(args[1]) : 1;
        int frames = args.length > 2 ? Integer.parseInt(args[2]) : 2000;

        forest = new Node[(int) Math.max(1, (megabytes << 20) / (NODE_BYTES * NODES_PER_TREE))];
        for (int i = 0; i < forest.length; i++) forest[i] = grow(NODES_PER_TREE);

        CountDownLatch atBottom = new CountDownLatch(threadCount);
        long[] sums = new long[threadCount];
        Thread[] threads = new Thread[threadCount];
        for (int i = 0; i < threadCount; i++) {
            int number = i;
            threads[i] = new Thread(() -> {
                try {
                    sums[number] = descend(frames, number * 1000, atBottom);
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
            });
            threads[i].start();
        }
        atBottom.await();
        for (int i = 0; i < COLLECTIONS; i++) System.gc();
        done = true;

        for (int i = 0; i < threadCount; i++) {
            threads[i].join();
            if (sums[i] != (long) frames * (frames + 1) / 2) throw new AssertionError("a stack was damaged");
        }
        System.out.println(megabytes + " MB live, " + threadCount + " threads of " + frames + " frames");
    }
}
