// A concurrent collector is in a race with the program, and needs spare memory for a head start. In a tight heap it
// loses: the thread that wants memory is slowed down, or waits for the cycle to end. ZGC's pauses stay short here, and
// mean nothing. Look at its stalls, and then give it a larger heap. It runs with one generation, as in JDK 17, so that
// each cycle has the whole tree to mark.
public class AllocationStall {
    record Node(Node left, Node right) {
        static Node tree(int depth) {
            return depth == 0 ? null : new Node(tree(depth - 1), tree(depth - 1));
        }
    }

    public static void main(String[] args) {
        Node live = Node.tree(20);
        long bytes = 0;
        for (int i = 0; i < 600; i++) bytes += new byte[1 << 20].length;
        System.out.println((bytes >> 20) + " MB were allocated.");
    }
}
