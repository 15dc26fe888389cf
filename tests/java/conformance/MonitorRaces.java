// Monitors under pressure: contention, deep and crossed nesting, and waits whose timeouts and interrupts race with notify.
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

public class MonitorRaces {
    interface Body { void run(int id) throws Exception; }

    static int counter, tokens;

    static List<Thread> start(int count, Body body) {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int id = i;
            threads.add(new Thread(() -> {
                try {
                    body.run(id);
                } catch (Exception e) {
                    System.out.println("failed: " + e);
                }
            }));
        }
        threads.forEach(Thread::start);
        return threads;
    }

    static void join(List<Thread> threads) throws InterruptedException {
        for (Thread thread : threads) thread.join();
    }

    static int nest(Object[] locks, int depth) throws InterruptedException {
        synchronized (locks[depth % locks.length]) {
            if (depth > 0) return nest(locks, depth - 1) + 1;
            locks[1].wait(1);
            return Thread.holdsLock(locks[1]) ? 0 : -1;
        }
    }

    static void contend() throws InterruptedException {
        Object lock = new Object();
        join(start(8, id -> {
            for (int i = 0; i < 20_000; i++) {
                synchronized (lock) {
                    int seen = counter;
                    if (i % 500 == id) Thread.yield();
                    counter = seen + new int[1].length;
                }
            }
        }));
        System.out.println("counted " + counter);
    }

    // A notification lost to a timeout or an interrupt would leave a consumer that has neither waiting for ever.
    static void handOverTokens() throws InterruptedException {
        Object lock = new Object();
        CountDownLatch done = new CountDownLatch(4);
        List<Thread> consumers = start(4, id -> {
            for (int taken = 0; taken < 1000; ) {
                synchronized (lock) {
                    try {
                        while (tokens == 0) lock.wait(id % 2);
                        tokens--;
                        taken++;
                    } catch (InterruptedException e) {
                        if (!Thread.holdsLock(lock)) throw e;
                    }
                }
            }
            done.countDown();
        });
        for (int i = 0; i < 4000; i++) {
            if (i % 3 == 0) consumers.get(0).interrupt();
            synchronized (lock) {
                tokens++;
                lock.notify();
            }
            if (i % 4 == 0) Thread.yield();
        }
        done.await();
        System.out.println("tokens left " + tokens);
    }

    static void wakeEndingThreads() throws InterruptedException {
        int ended = 0;
        for (int i = 0; i < 300; i++) {
            Thread thread = start(1, id -> LockSupport.park()).get(0);
            while (thread.isAlive()) {
                LockSupport.unpark(thread);
                thread.interrupt();
                Thread.yield();
            }
            thread.join();
            if (thread.getState() == Thread.State.TERMINATED) ended++;
        }
        System.out.println("ended " + ended);
    }

    public static void main(String[] args) throws InterruptedException {
        contend();
        handOverTokens();
        wakeEndingThreads();
        Object[] locks = {new Object(), new Object(), new Object()};
        join(start(3, id -> System.out.println("nested " + nest(new Object[] {new Object(), locks[id], new Object()}, 900))));
        try {
            locks[0].notify();
        } catch (IllegalMonitorStateException e) {
            System.out.println(e);
        }
    }
}
