// Looking at stacks and threads: StackWalker, privileged contexts, other threads' traces, ThreadMXBean and signals.
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.ReentrantLock;
import javax.security.auth.Subject;

@SuppressWarnings("removal")
public class ThreadInspection {
    static final ThreadMXBean BEAN = ManagementFactory.getThreadMXBean();

    static class Callee {
        public static Class<?> caller() {
            return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass();
        }
    }

    static List<String> walk(int depth) {
        return depth > 0 ? walk(depth - 1) : StackWalker.getInstance().walk(frames -> frames.map(Object::toString).toList());
    }

    static Thread daemon(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void showDeadlock() throws InterruptedException {
        Object monitor = new Object();
        ReentrantLock lock = new ReentrantLock();
        Phaser bothHold = new Phaser(2);
        Thread first = daemon("first", () -> {
            synchronized (monitor) {
                bothHold.arriveAndAwaitAdvance();
                lock.lock();
            }
        });
        daemon("second", () -> {
            lock.lock();
            bothHold.arriveAndAwaitAdvance();
            synchronized (monitor) { System.out.println("unreachable"); }
        });
        while (BEAN.findDeadlockedThreads() == null) Thread.sleep(1);
        long[] ids = BEAN.findDeadlockedThreads();
        Arrays.sort(ids);
        for (ThreadInfo info : BEAN.getThreadInfo(ids, true, false)) {
            System.out.println(info.getThreadName() + " " + info.getThreadState() + " on " + info.getLockInfo().getClassName()
                + " of " + info.getLockOwnerName() + ", holding " + info.getLockedMonitors().length
                + ", in " + info.getStackTrace()[0].getMethodName());
        }
        System.out.println("by monitors alone: " + Arrays.toString(BEAN.findMonitorDeadlockedThreads()));
        for (StackTraceElement frame : Thread.getAllStackTraces().get(first)) System.out.println("  " + frame.getMethodName());
    }

    public static void main(String[] args) throws Exception {
        List<String> frames = walk(100);
        System.out.println(frames.size() + " " + frames.get(0) + " " + frames.get(101));
        System.out.println(Callee.caller() + " " + Callee.class.getMethod("caller").invoke(null));

        Subject subject = new Subject();
        PrivilegedAction<Subject> current = () -> Subject.getSubject(AccessController.getContext());
        System.out.println((Subject.doAs(subject, current) == subject) + " " + current.run());

        int before = BEAN.getDaemonThreadCount();
        showDeadlock();
        System.out.println("new daemons " + (BEAN.getDaemonThreadCount() - before));
        System.out.println("has run " + (BEAN.getCurrentThreadCpuTime() > 0) + ", unknown " + BEAN.getThreadCpuTime(1 << 30)
            + " " + BEAN.getThreadInfo(1 << 30));

        CountDownLatch signalled = new CountDownLatch(1);
        sun.misc.Signal.handle(new sun.misc.Signal("WINCH"), signal -> {
            System.out.println(Thread.currentThread().getName());
            signalled.countDown();
        });
        sun.misc.Signal.raise(new sun.misc.Signal("WINCH"));
        signalled.await();
    }
}
