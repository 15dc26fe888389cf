// What the torture programs share. Each of them extends this.
abstract class Torture {
    /** A two-object payload that can tell whether it is intact and is the one expected. */
    static final class Item {
        final long id;
        final long[] body;

        Item(long id) {
            this.id = id;
            this.body = new long[] {id * 0x9E3779B97F4A7C15L + 1, ~id};
        }

        long verify(long expected) {
            check(id == expected, "reference leads to the wrong object");
            check(body.length == 2 && body[0] == id * 0x9E3779B97F4A7C15L + 1 && body[1] == ~id,
                    "object contents damaged");
            return id;
        }
    }

    /** Makes garbage of mixed lifetimes, so that some is promoted and old space fragments. */
    static final class Churn {
        private final Object[] ring;
        private int seed = 1;

        Churn(int liveKilobytes) {
            ring = new Object[liveKilobytes];
        }

        void allocate(int kilobytes) {
            for (int i = 0; i < kilobytes; i++) {
                seed = seed * 1103515245 + 12345;
                ring[(seed >>> 8) % ring.length] = new byte[seed >>> 21];
            }
        }
    }

    interface Task {
        void run() throws Throwable;
    }

    static Thread start(Task task) {
        return start(task, 0);
    }

    /** A stack size of 0 means the default. */
    static Thread start(Task task, long stackBytes) {
        Thread thread = new Thread(null, () -> {
            try {
                task.run();
            } catch (Throwable t) {
                fail(t);
            }
        }, "worker", stackBytes);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void join(Thread... threads) throws InterruptedException {
        for (Thread thread : threads) thread.join();
    }

    static void check(boolean ok, String what) {
        if (!ok) fail(new AssertionError(what));
    }

    static void fail(Throwable cause) {
        try {
            cause.printStackTrace();
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    static final class Rng {
        private long state;

        Rng(long seed) {
            state = seed * 0x9E3779B97F4A7C15L;
        }

        int next(int bound) {
            state = state * 6364136223846793005L + 1442695040888963407L;
            return (int) (state >>> 33) % bound;
        }
    }

    /**
     * Allocates from a thread of its own, so that the threads under test keep running while it
     * waits for a concurrent collector. The ballast makes every marking phase last a while.
     */
    static Thread pressure(int megabytes) {
        return start(() -> {
            Object[] ballast = null;
            for (int i = 0; i < 80_000; i++) ballast = new Object[] {ballast};
            Churn churn = new Churn(4096);
            for (int i = 0; i < megabytes; i++) churn.allocate(1024);
            check(ballast[0] != null, "ballast lost");
        });
    }
}
