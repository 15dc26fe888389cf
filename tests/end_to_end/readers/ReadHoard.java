import java.io.File;
import java.util.List;
import org.graalvm.visualvm.lib.jfluid.heap.*;

// Says what VisualVM's library finds in a dump of Hoard.
public class ReadHoard {
    public static void main(String[] args) throws Exception {
        Heap heap = HeapFactory.createHeap(new File(args[0]));
        JavaClass hoard = heap.getJavaClassByName("Hoard");
        Instance item = (Instance) hoard.getValueOfStaticField("item");
        for (String name : "wide flag tiny letter small number single precise".split(" ")) {
            System.out.print(item.getValueOfField(name) + " ");
        }
        System.out.println(hoard.getValueOfStaticField("count"));

        List<Instance> references = ((ObjectArrayInstance) hoard.getValueOfStaticField("references")).getValues();
        System.out.println("ends " + last(hoard, "longs") + " " + last(hoard, "bytes") + " "
                + item.equals(references.get(references.size() - 1)));
        Instance weak = (Instance) hoard.getValueOfStaticField("weak");
        System.out.println("referent " + item.equals(weak.getValueOfField("referent")));
        System.out.println("dropped " + heap.getJavaClassByName("Hoard$Dropped").getInstancesCount());
        System.out.println("java " + heap.getSystemProperties().getProperty("java.specification.version"));

        Instance local = heap.getJavaClassByName("Hoard$OnlyInALocal").getInstances().get(0);
        JavaFrameGCRoot root = (JavaFrameGCRoot) heap.getGCRoots(local).iterator().next();
        StackTraceElement[] trace = root.getThreadGCRoot().getStackTrace();
        StackTraceElement frame = trace[root.getFrameNumber()];
        System.out.println("local in " + frame.getMethodName() + " of " + frame.getFileName());

        // Computing sizes follows every reference in the dump.
        System.out.println("retains " + (((Instance) hoard.getValueOfStaticField("bytes")).getRetainedSize() >> 20));
    }

    static String last(JavaClass holder, String field) {
        PrimitiveArrayInstance array = (PrimitiveArrayInstance) holder.getValueOfStaticField(field);
        return array.getValues().get(array.getLength() - 1);
    }
}
