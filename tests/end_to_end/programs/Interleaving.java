// flags: -Xms12m -Xmx12m -Xmn1m
import java.lang.ref.WeakReference;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * A short stress test for seeded runs. Threads pass chains through shared slots and move their tails from one chain to
 * another, which hides objects from a careless marker, while a small heap keeps the collector busy.
 * With an argument, it also prints everything that may differ from one run to the next.
 */
public class Interleaving {
    static final int THREADS = 4, STEPS = 12_000, SLOTS = 600, LENGTH = 12;

    static final class Link {
        final int[] payload;
        final int hash = System.identityHashCode(this);
        Link next;

        Link(int size, Link next) {
            this.payload = new int[size];
            this.next = next;
            payload[size - 1] = hash;
        }
    }

    static final AtomicReferenceArray<Link> slots = new AtomicReferenceArray<>(SLOTS);
    static final AtomicInteger damaged = new AtomicInteger();
    static final StringBuffer arrivals = new StringBuffer();
    static int guardedCount, racyCount;

    static Link chain(Random random) {
        Link head = null;
        for (int i = 0; i < LENGTH; i++) head = new Link(1 + random.nextInt(64), head);
        return head;
    }

    static int intactLinks(Link head) {
        int count = 0;
        for (Link link = head; link != null; link = link.next) {
            if (link.hash == link.hashCode() && link.payload[link.payload.length - 1] == link.hash) count++;
        }
        return count;
    }

    static void work(int id) {
        Random random = new Random(id);
        Link mine = chain(random);
        for (int step = 1; step <= STEPS; step++) {
            Link tail = mine.next;
            Link given = step % 3 == 0 ? chain(random) : new Link(1, tail);
            WeakReference<Link> weak = new WeakReference<>(mine = slots.getAndSet(random.nextInt(SLOTS), given));
            if (step % 8 == 0 && (intactLinks(mine) != LENGTH || weak.get() != mine)) damaged.incrementAndGet();
            racyCount = plusOne(racyCount);
            synchronized (slots) {
                guardedCount = plusOne(guardedCount);
            }
            if (step % 1000 == 0) arrivals.append(id);
            if (id == 0 && step == STEPS / 2) System.gc();
        }
    }

    // Synchronized so that it is not inlined: the call is where another thread may take a turn.
    static synchronized int plusOne(int value) {
        return value + 1;
    }

    public static void main(String[] args) throws InterruptedException {
        Random random = new Random(0);
        for (int i = 0; i < SLOTS; i++) slots.set(i, chain(random));
        Thread[] threads = new Thread[THREADS];
        for (int i = 0; i < THREADS; i++) {
            int id = i;
            (threads[i] = new Thread(() -> work(id))).start();
        }
        for (Thread thread : threads) thread.join();

        int links = 0;
        for (int i = 0; i < SLOTS; i++) links += intactLinks(slots.get(i));
        System.out.println(links + " links, " + damaged + " damaged, " + guardedCount + " steps");
        if (args.length == 0) return;

        Runnable lambda = () -> {};
        Runtime runtime = Runtime.getRuntime();
        System.out.println("order " + arrivals + ", " + (guardedCount - racyCount) + " lost updates");
        System.out.println(System.nanoTime() + " " + System.currentTimeMillis() + " " + new Random().nextLong());
        System.out.println(slots.get(0) + " " + lambda + " " + Set.of("a", "b", "c", "d", "e", "f", "g"));
        System.out.println(runtime.availableProcessors() + " " + runtime.freeMemory());
    }
}
