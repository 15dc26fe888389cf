// flags: -Xint
// What a second translation assumes, and what happens when that stops being true.
// HotSpot 17 needs -Xint: its compiled code never comes back from the handle into a failed class.
import java.lang.invoke.*;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.function.IntUnaryOperator;

public class HotCode {
    static final int HOT = 3_000;

    static class Base {
        int field = 1;
        int value() { return field; }
    }

    static class LoadedLate extends Base {
        @Override int value() { return 100; }
        static Base make() { return new LoadedLate(); }
    }

    static int read(Base base) { return base.value(); }

    static void overriddenLater() {
        int sum = 0;
        for (int i = 0; i < 2 * HOT; i++) sum += read(i < HOT ? new Base() : LoadedLate.make());
        System.out.println("overridden " + sum);
    }

    static void moreAndMoreReceivers() {
        List<IntUnaryOperator> steps = List.of(x -> x + 1, x -> x * 3, x -> x ^ 9, x -> -x);
        int value = 0;
        for (int i = 0; i < 4 * HOT; i++) value = steps.get(i % (1 + i / HOT)).applyAsInt(value);
        System.out.println("receivers " + value);
    }

    static final class Cell {
        int content = 4;
        int content() { return content; }
        synchronized int share(int among) { return content / among; }
    }

    static void failuresInsideInlinedCode() {
        Cell cell = new Cell();
        for (int i = HOT; i >= -1; i--) {
            try {
                cell.content += (i < 0 ? null : cell).content() + cell.share(i) & 7;
            } catch (RuntimeException e) {
                System.out.println(e + " " + List.of(e.getStackTrace()) + " locked " + Thread.holdsLock(cell));
            }
        }
    }

    static class SlowToStart {
        static int total;
        static {
            for (int i = 0; i < HOT; i++) add(i);
        }
        static void add(int amount) { total += amount; }
    }

    static class NeverStarts {
        static int unreachable = 1 / (HOT - HOT * new Base().field);
    }

    static void initialisersOnColdPaths() {
        int failures = 0;
        for (int i = 0; i < 2 * HOT; i++) {
            if (i == HOT) System.out.println("initialised " + SlowToStart.total);
            try {
                if (i > HOT) failures -= NeverStarts.unreachable;
            } catch (LinkageError e) {
                failures++;
            }
        }
        System.out.println("failures " + failures);
    }

    static MethodHandle leaked;

    static class FailsAfterLeaking {
        static int state;
        static int read() { return state; }
        static {
            try {
                leaked = MethodHandles.lookup().findStatic(FailsAfterLeaking.class, "read", MethodType.methodType(int.class));
                for (int i = 0; i < HOT; i++) state += (int) leaked.invokeExact() + 1;
            } catch (Throwable e) {
                System.out.println(e);
            }
            if (leaked != null) throw new IllegalStateException();
        }
    }

    static void handleIntoFailedClass() throws Throwable {
        try {
            FailsAfterLeaking.read();
        } catch (ExceptionInInitializerError first) {
            try {
                System.out.println((int) leaked.invokeExact());
            } catch (NoClassDefFoundError second) {
                System.out.println(second);
            }
        }
    }

    static Object same(Object object) { return object; }

    static boolean collected(WeakReference<?> reference) {
        System.gc();
        return reference.get() == null;
    }

    static void poppedOperandsAreNotRoots() {
        for (int i = 0; i <= HOT; i++) {
            WeakReference<Object> reference = new WeakReference<>(same(new Object()));
            if (i == HOT) System.out.println("operand collected " + collected(reference));
        }
    }

    static volatile boolean stop;

    static void loopsLetCollectionsIn() throws InterruptedException {
        Thread spinner = new Thread(() -> {
            do { } while (!stop);
        });
        spinner.start();
        for (int i = 0; i < 5; i++) System.gc();
        stop = true;
        spinner.join();
        System.out.println("spinner stopped");
    }

    public static void main(String[] args) throws Throwable {
        overriddenLater();
        moreAndMoreReceivers();
        failuresInsideInlinedCode();
        initialisersOnColdPaths();
        handleIntoFailedClass();
        poppedOperandsAreNotRoots();
        loopsLetCollectionsIn();
    }
}
