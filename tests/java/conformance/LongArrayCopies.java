// Copies and clones that are long enough to be interrupted, while another thread asks for collections.
import java.util.Arrays;

public class LongArrayCopies {
    static final int LENGTH = 100_003;

    public static void main(String[] args) throws InterruptedException {
        long[] numbers = new long[LENGTH];
        Integer[] boxes = new Integer[LENGTH];
        for (int i = 0; i < LENGTH; i++) numbers[i] = boxes[i] = i;
        Thread collector = new Thread(() -> {
            for (int i = 0; i < 4; i++) System.gc();
        });
        collector.start();
        for (int distance : new int[] {1, -1, 7, -16_384, 40_000, -40_001, 0}) {
            int from = Math.max(-distance, 0), to = Math.max(distance, 0), count = LENGTH - Math.abs(distance);
            long[] movedNumbers = numbers.clone();
            Integer[] movedBoxes = boxes.clone();
            System.arraycopy(movedNumbers, from, movedNumbers, to, count);
            System.arraycopy(movedBoxes, from, movedBoxes, to, count);
            Object[] widened = Arrays.copyOf(movedBoxes, LENGTH, Object[].class);
            Number[] narrowed = new Number[LENGTH];
            System.arraycopy(widened, from, narrowed, to, count);
            System.out.println(Arrays.hashCode(movedNumbers) + " " + Arrays.hashCode(widened) + " " + Arrays.hashCode(narrowed));
        }
        collector.join();
    }
}
