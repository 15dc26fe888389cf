// flags: -Xmx32m
// Threads race to load, link and initialise the same fresh classes, while another stops them all to look.
import java.io.*;
import java.lang.invoke.*;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Proxy;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.*;

public class FirstUseRaces {
    static final int THREADS = 6, ROUNDS = Integer.getInteger("rounds", 25);
    public static final AtomicInteger INITIALISED = new AtomicInteger();

    public static class Fresh implements Callable<String> {
        static { INITIALISED.incrementAndGet(); }
        enum Colour { RED, GREEN }
        record Pair(int number, Colour colour) {}
        interface Named { default String name() { return "named"; } }
        static class Failing { static int value = Integer.parseInt("x"); }
        volatile Object field;

        public String call() throws Exception {
            IntFunction<Pair> make = n -> new Pair(n, Colour.values()[n]);
            Named named = new Named() {};
            Object proxy = Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Named.class}, (self, method, arguments) -> "proxy");
            boolean swapped = MethodHandles.lookup()
                                  .findVarHandle(Fresh.class, "field", Object.class)
                                  .compareAndSet(this, null, named);
            try {
                return "unreachable " + Failing.value;
            } catch (LinkageError expected) {
                return make.apply(1) + named.name() + ((Named) proxy).name() + swapped
                    + Pair.class.getRecordComponents().length + ("al".repeat(2).intern() == "alal");
            }
        }
    }

    static class Reloader extends ClassLoader {
        static { registerAsParallelCapable(); }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("FirstUseRaces$Fresh")) return super.loadClass(name, resolve);
            try (InputStream in = getSystemResourceAsStream(name + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } catch (LinkageError lostTheRace) {
                return Objects.requireNonNull(findLoadedClass(name), lostTheRace::toString);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Thread watcher = new Thread(() -> {
            for (int i = 0; ; i++) {  // It is still at work when the VM exits.
                Thread.getAllStackTraces();
                ManagementFactory.getThreadMXBean().dumpAllThreads(true, false);
                if (i % 16 == 0) System.gc();
                java.util.concurrent.locks.LockSupport.parkNanos(500_000);
            }
        });
        watcher.setDaemon(true);
        watcher.start();
        Set<String> answers = new TreeSet<>();
        for (int round = 0; round < ROUNDS; round++) {
            ClassLoader loader = new Reloader();
            CyclicBarrier start = new CyclicBarrier(THREADS);
            Callable<Object> racer = () -> {
                start.await();
                return ((Callable<?>) Class.forName("FirstUseRaces$Fresh", true, loader).getConstructor().newInstance())
                    .call();
            };
            ExecutorService pool = Executors.newFixedThreadPool(THREADS);
            for (Future<Object> answer : pool.invokeAll(Collections.nCopies(THREADS, racer)))
                answers.add((String) answer.get());
            pool.shutdown();
        }
        System.out.println(answers + " " + INITIALISED);
    }
}
