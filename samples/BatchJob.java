// Nobody waits for a batch job's next answer, so only the sum of its pauses matters. When much survives each of them,
// there is work enough to share, and Parallel puts every processor on it.
public class BatchJob {
    record Node(Node left, Node right) {
        static Node tree(int depth) {
            return depth == 0 ? new Node(null, null) : new Node(tree(depth - 1), tree(depth - 1));
        }
    }

    public static void main(String[] args) {
        Node[] results = new Node[256];
        for (int round = 0; round < 4_000; round++) results[round % results.length] = Node.tree(12);
        System.out.println(results.length + " results are kept.");
    }
}
