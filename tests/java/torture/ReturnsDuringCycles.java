// flags: -Xmx32m
// Catches a frame that a concurrent collector visited twice, late or never: threads leave deep stacks by returning, by
// throwing and through reflection's native frames, while another thread keeps cycles running.
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

public class ReturnsDuringCycles {
    static final int THREADS = 3, ROUNDS = 60, DEPTH = 1500, CATCH_EVERY = 37, REFLECT_EVERY = 101;
    static final Method DESCEND;

    static {
        try {
            DESCEND = ReturnsDuringCycles.class.getDeclaredMethod("descend", int.class, Cell.class, boolean.class);
        } catch (NoSuchMethodException e) {
            throw new AssertionError(e);
        }
    }

    static final class Cell {
        final int depth;
        final Cell outer;
        long total;

        Cell(int depth, Cell outer) {
            this.depth = depth;
            this.outer = outer;
        }
    }

    static final class Escape extends Exception {
        Escape() { super(null, null, false, false); }
    }

    /** Adds to the caller's cell, so an update is lost if the two frames disagree on where that is. */
    static Cell descend(int depth, Cell outer, boolean throwing) throws Exception {
        Cell own = new Cell(depth, outer);
        if (depth == DEPTH) {
            Thread.sleep(1);
            if (throwing) throw new Escape();
            return own;
        }
        Cell inner;
        try {
            inner = depth % REFLECT_EVERY == 0 ? (Cell) DESCEND.invoke(null, depth + 1, own, throwing)
                                               : descend(depth + 1, own, throwing);
        } catch (Escape | InvocationTargetException e) {
            if (depth % CATCH_EVERY != 0) throw e;
            if (own.depth != depth || own.outer != outer) throw new AssertionError("a catching frame is stale");
            if (depth > 0) throw new Escape();
            outer.total++;
            return own;
        }
        if (inner.outer != own || inner.depth != depth + 1) throw new AssertionError("a frame is stale");
        outer.total += own.total + 1;
        return own;
    }

    public static void main(String[] args) throws Exception {
        AtomicLong total = new AtomicLong();
        AtomicInteger running = new AtomicInteger(THREADS);
        for (int t = 0; t < THREADS; t++) {
            new Thread(() -> {
                try {
                    for (int round = 0; round < ROUNDS; round++) {
                        Cell top = new Cell(-1, null);
                        descend(0, top, round % 3 == 0);
                        total.addAndGet(top.total);
                    }
                } catch (Throwable e) {
                    e.printStackTrace();
                    Runtime.getRuntime().halt(1);
                }
                running.decrementAndGet();
            }).start();
        }
        while (running.get() > 0) {
            System.gc();
            Thread.sleep(1);
        }
        System.out.println("total " + total);
    }
}
