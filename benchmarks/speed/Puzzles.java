// Backtracking and permutations on small arrays: queens, pancake flips and a prime sieve.
public class Puzzles {
    static int queens(int row, int n, boolean[] column, boolean[] rising, boolean[] falling) {
        if (row == n) return 1;
        int solutions = 0;
        for (int c = 0; c < n; c++) {
            if (column[c] || rising[row + c] || falling[row - c + n]) continue;
            column[c] = rising[row + c] = falling[row - c + n] = true;
            solutions += queens(row + 1, n, column, rising, falling);
            column[c] = rising[row + c] = falling[row - c + n] = false;
        }
        return solutions;
    }

    static int mostFlips(int[] order, int fixed, int[] scratch) {
        if (fixed == order.length) {
            for (int i = 0; i < order.length; i++) scratch[i] = order[i];
            int flips = 0;
            for (; scratch[0] != 0; flips++)
                for (int i = 0, j = scratch[0]; i < j; i++, j--) swap(scratch, i, j);
            return flips;
        }
        int most = 0;
        for (int i = fixed; i < order.length; i++) {
            swap(order, fixed, i);
            most = Math.max(most, mostFlips(order, fixed + 1, scratch));
            swap(order, fixed, i);
        }
        return most;
    }

    static void swap(int[] values, int i, int j) {
        int held = values[i];
        values[i] = values[j];
        values[j] = held;
    }

    static int primesBelow(int limit) {
        boolean[] composite = new boolean[limit];
        int count = 0;
        for (int i = 2; i < limit; i++) {
            if (composite[i]) continue;
            count++;
            for (long j = (long) i * i; j < limit; j += i) composite[(int) j] = true;
        }
        return count;
    }

    public static void main(String[] args) {
        System.out.println(queens(0, 11, new boolean[11], new boolean[23], new boolean[23]));
        System.out.println(mostFlips(new int[] {0, 1, 2, 3, 4, 5, 6, 7, 8}, 0, new int[9]));
        System.out.println(primesBelow(8_000_000));
    }
}
