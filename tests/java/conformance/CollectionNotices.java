// What the memory beans say about single collections, peaks and thresholds, whichever collector runs.
// flags: -Xmx128m
import static com.sun.management.GarbageCollectionNotificationInfo.GARBAGE_COLLECTION_NOTIFICATION;
import static java.lang.management.MemoryNotificationInfo.*;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.*;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

public class CollectionNotices {
    static final int BIG = 24 << 20;
    static final Map<String, BlockingQueue<CompositeData>> heard = new ConcurrentHashMap<>();
    static byte[] kept;

    static BlockingQueue<CompositeData> queue(String type) {
        return heard.computeIfAbsent(type, key -> new LinkedBlockingQueue<>());
    }

    static void listenTo(Object bean) {
        ((NotificationEmitter) bean).addNotificationListener(
            (notice, handback) -> queue(notice.getType()).add((CompositeData) notice.getUserData()), null, null);
    }

    static long used(Map<String, MemoryUsage> pools) {
        return pools.values().stream().mapToLong(MemoryUsage::getUsed).sum();
    }

    static void expect(String type, MemoryPoolMXBean pool) throws InterruptedException {
        MemoryNotificationInfo info = MemoryNotificationInfo.from(queue(type).take());
        System.out.println(type + " " + info.getPoolName().equals(pool.getName()) + " "
            + (info.getUsage().getUsed() >= BIG) + " " + info.getCount());
    }

    public static void main(String[] args) throws Exception {
        var collectors = ManagementFactory.getPlatformMXBeans(GarbageCollectorMXBean.class);
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        MemoryPoolMXBean old = null;
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            boolean suits = pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported();
            if (suits && !pool.getName().contains("Young")) old = pool;
        }

        listenTo(memory);
        old.setUsageThreshold(BIG);
        old.setCollectionUsageThreshold(BIG);
        System.out.println("exceeded " + old.isUsageThresholdExceeded() + " " + old.isCollectionUsageThresholdExceeded());
        kept = new byte[BIG];
        System.gc();
        expect(MEMORY_THRESHOLD_EXCEEDED, old);
        expect(MEMORY_COLLECTION_THRESHOLD_EXCEEDED, old);
        System.out.println("exceeded " + old.isUsageThresholdExceeded() + " " + old.isCollectionUsageThresholdExceeded());

        collectors.forEach(CollectionNotices::listenTo);
        kept = null;
        System.gc();
        // One System.gc() may be several collections. This waits for the one that freed the array.
        GarbageCollectionNotificationInfo notice;
        GcInfo info;
        do {
            notice = GarbageCollectionNotificationInfo.from(queue(GARBAGE_COLLECTION_NOTIFICATION).take());
            info = notice.getGcInfo();
        } while (used(info.getMemoryUsageBeforeGc()) - used(info.getMemoryUsageAfterGc()) < BIG * 3 / 4);
        System.out.println(notice.getGcCause() + " " + notice.getGcAction().matches("end of (major GC|GC cycle)"));
        System.out.println("times " + (info.getStartTime() <= info.getEndTime()));
        for (GarbageCollectorMXBean collector : collectors) {
            if (collector.getName().equals(notice.getGcName()))
                System.out.println("last " + (collector.getLastGcInfo().getId() >= info.getId()));
            if (collector.getCollectionCount() == 0 && collector.getLastGcInfo() != null)
                System.out.println(collector.getName() + " reports a collection that it never made");
        }
        old.setUsageThreshold(BIG - 1);  // G1 would otherwise not look at the pool again before its next young collection.
        while (old.isUsageThresholdExceeded() || old.isCollectionUsageThresholdExceeded()) Thread.sleep(1);
        System.out.println("crossings " + old.getUsageThresholdCount());

        System.out.println("peak " + (old.getPeakUsage().getUsed() >= BIG));
        old.resetPeakUsage();
        System.out.println("peak " + (old.getPeakUsage().getUsed() >= BIG));

        for (boolean verbose : new boolean[] {true, false}) {
            memory.setVerbose(verbose);
            System.out.println("verbose " + memory.isVerbose());
        }
    }
}
