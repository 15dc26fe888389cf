import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

// The ways of waiting that a seeded run has to treat specially. The argument chooses one.
public class Waiting {
    static volatile boolean released;

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "sleep" -> sleepForADay();
            case "spin" -> spinUntilReleased();
            case "deadlock" -> deadlock();
            case "read" -> read();
            case "readBesideOthers" -> readBesideOthers();
            default -> System.out.println(new ProcessBuilder("sleep", "0.5").start().waitFor(50, TimeUnit.SECONDS));
        }
    }

    static void sleepForADay() throws InterruptedException {
        long start = System.currentTimeMillis();
        Thread.sleep(TimeUnit.DAYS.toMillis(1));
        long busy = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        System.out.println((System.currentTimeMillis() - start) / 1000 + " s, busy for " + busy / 1_000_000_000 + " s");
    }

    static void spinUntilReleased() {
        new Thread(() -> released = true).start();
        while (!released) {}
        System.out.println("released");
    }

    static void deadlock() throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        System.out.println("ready");
        Thread.currentThread().join();
    }

    static void read() throws IOException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        System.out.println("ready");
        System.out.println((char) System.in.read());
    }

    static void readBesideOthers() throws IOException {
        new Thread(() -> {
            LockSupport.parkNanos(100_000_000);
            System.out.println("other");
        }).start();
        for (int i = 0; i < 2; i++) System.out.println((char) System.in.read());
    }
}
