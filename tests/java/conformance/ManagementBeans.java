// The platform's management beans agree with each other and with Runtime, whichever collector runs.
// flags: -Xmx64m -Dcourse=jvm
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;

public class ManagementBeans {
    static byte[] kept;

    static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
    }

    public static void main(String[] args) throws Exception {
        var runtime = ManagementFactory.getRuntimeMXBean();
        System.out.println("arguments " + runtime.getInputArguments().contains("-Dcourse=jvm"));
        System.out.println("pid " + (runtime.getPid() == ProcessHandle.current().pid()));
        System.out.println("started " + (runtime.getStartTime() <= System.currentTimeMillis() && runtime.getUptime() >= 0));
        System.out.println("processors " + (ManagementFactory.getOperatingSystemMXBean().getAvailableProcessors() > 0));

        long classes = ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();
        new Object() {};
        System.out.println("classes " + (ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount() > classes));

        long before = collections();
        kept = new byte[8 << 20];
        System.gc();
        System.out.println("collected " + (collections() > before));
        var heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        System.out.println("heap " + (heap.getUsed() >= kept.length) + " " + (heap.getMax() == Runtime.getRuntime().maxMemory()));
        System.out.println("outside the heap " + (ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage().getUsed() > 0));

        long used = 0;
        boolean consistent = true;
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getType() != MemoryType.HEAP) continue;
            long now = pool.getUsage().getUsed();
            used += now;
            consistent &= pool.getPeakUsage().getUsed() >= now && pool.getCollectionUsage() != null;
            for (var manager : ManagementFactory.getMemoryManagerMXBeans()) {
                consistent &= List.of(manager.getMemoryPoolNames()).contains(pool.getName())
                    == List.of(pool.getMemoryManagerNames()).contains(manager.getName());
            }
        }
        System.out.println("pools " + (used >= kept.length) + " " + consistent);

        var name = new javax.management.ObjectName(ManagementFactory.RUNTIME_MXBEAN_NAME);
        System.out.println(ManagementFactory.getPlatformMBeanServer().getAttribute(name, "SpecVersion"));
    }
}
