// Little but calls: Fibonacci, Ackermann, towers of Hanoi and complete binary trees.
public class Recursion {
    static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

    static int ackermann(int m, int n) {
        if (m == 0) return n + 1;
        return ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
    }

    static long moves;

    static void hanoi(int disks, char from, char to, char spare) {
        if (disks == 0) return;
        hanoi(disks - 1, from, spare, to);
        moves++;
        hanoi(disks - 1, spare, to, from);
    }

    static final class Tree {
        final Tree left, right;
        Tree(int depth) {
            left = depth > 0 ? new Tree(depth - 1) : null;
            right = depth > 0 ? new Tree(depth - 1) : null;
        }
        int size() { return left == null ? 1 : 1 + left.size() + right.size(); }
    }

    public static void main(String[] args) {
        hanoi(22, 'a', 'b', 'c');
        int nodes = 0;
        for (int i = 0; i < 120; i++) nodes += new Tree(14).size();
        System.out.println(fibonacci(34) + " " + ackermann(3, 8) + " " + moves + " " + nodes);
    }
}
