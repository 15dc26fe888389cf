// No collector can free what is still reachable. As a leak fills the heap, each collection wins back less, so they
// come ever closer together and the program all but stands still. Parallel notices, and gives up early with "GC
// overhead limit exceeded". To find the leak, add -XX:+HeapDumpOnOutOfMemoryError and open the file in VisualVM.
public class Leak {
    record Listener(byte[] state, Listener next) {}

    static Listener listeners;

    static void handleRequest() {
        byte[] response = new byte[1_000];
        listeners = new Listener(new byte[16], listeners); // Nobody ever removes it.
    }

    public static void main(String[] args) {
        try {
            while (true) handleRequest();
        } catch (OutOfMemoryError error) {
            listeners = null;
            System.err.println(error);
        }
        System.out.println("The heap is full of listeners.");
    }
}
