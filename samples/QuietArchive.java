// What generations are for. A large archive sits still while requests make garbage. With one generation, ZGC marks the
// whole archive in every cycle, only to find it alive again. With two, most cycles never look at it.
public class QuietArchive {
    record Entry(int number, Entry previous) {}

    public static void main(String[] args) {
        Entry[] archive = new Entry[1_000];
        for (int i = 0; i < 2_000_000; i++) archive[i % archive.length] = new Entry(i, archive[i % archive.length]);

        long letters = 0;
        for (int i = 0; i < 8_000_000; i++) letters += new char[100 + archive[i % archive.length].number % 8].length;
        System.out.println(letters + " letters were sent.");
    }
}
