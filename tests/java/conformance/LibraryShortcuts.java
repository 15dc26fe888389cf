// The library methods that tenure runs in C++, on seeded random input that is often out of range.
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;

public class LibraryShortcuts {
    static final Random random = new Random(17);
    static final Map<String, Long> digests = new TreeMap<>();

    static void record(String name, Supplier<Object> action) {
        Object result;
        try {
            result = action.get();
        } catch (RuntimeException e) {
            result = e;
        }
        long digest = digests.getOrDefault(name, 0L);
        for (char c : Arrays.deepToString(new Object[] {result}).toCharArray()) digest = digest * 1_000_003 + c;
        digests.put(name, digest);
    }

    static int index() {
        return random.nextInt(20) == 0 ? Integer.MIN_VALUE : random.nextInt(24) - 2;
    }

    static String text(int longest) {
        String alphabet = new String[] {"ab", "a\0\u00e9\u00ff", "a\u00e9\u0161\uffff"}[random.nextInt(3)];
        char[] chars = new char[random.nextInt(longest)];
        for (int i = 0; i < chars.length; i++) chars[i] = alphabet.charAt(random.nextInt(alphabet.length()));
        return new String(chars);
    }

    static void strings() {
        String a = text(24), b = text(4);
        record("equals", () -> a.equals(b) + " " + a.equals(new String(a.toCharArray())) + a.equals(null) + a.equals(1));
        record("hashCode", () -> a.hashCode() + " " + a.hashCode());
        record("charAt", () -> a.charAt(index()));
        record("compareTo", () -> a.compareTo(b) + " " + new StringBuilder(a).compareTo(new StringBuilder(a + b)));
        record("indexOf", () -> a.indexOf(b, index()) + " " + a.indexOf(b) + " " + a.indexOf("a\u00e9\u0161".charAt(random.nextInt(3)), index()));
        record("substring", () -> a.substring(index(), index()));
        record("append", () -> new StringBuilder(random.nextInt(40)).append(a).append('\u00e9').append(b).append('\u0161').append((String) null));
        record("getChars", () -> {
            char[] chars = new char[20];
            a.getChars(index(), index(), chars, index());
            return chars;
        });
        for (var charset : Arrays.asList(StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1, StandardCharsets.US_ASCII)) {
            record("encode", () -> a.getBytes(charset));
            record("decode", () -> new String(a.getBytes(StandardCharsets.UTF_8), charset));
            record("encoder", () -> charset.decode(charset.encode(java.nio.CharBuffer.wrap(a.toCharArray()))));
        }
    }

    static void arrays() {
        long[] longs = random.longs(random.nextInt(20), 0, 2).toArray();
        byte[] bytes = text(24).getBytes(StandardCharsets.UTF_8), other = bytes.clone();
        if (other.length > 0) other[random.nextInt(other.length)] ^= random.nextInt(2);
        String[] words = text(24).split("a");
        record("Arrays.equals", () -> Arrays.equals(bytes, other) + " " + Arrays.equals(longs, null));
        record("mismatch", () -> Arrays.mismatch(bytes, other) + " " + Arrays.mismatch(longs, new long[9]));
        record("copyOf", () -> new Object[] {Arrays.copyOf(longs, index()), Arrays.copyOf(words, index())});
        record("copyOf as", () -> Arrays.copyOf(words, index(), random.nextBoolean() ? Object[].class : Integer[].class));
        record("copyOfRange", () -> new Object[] {Arrays.copyOfRange(bytes, index(), 21), Arrays.copyOfRange(words, index(), 21)});
        record("fill", () -> {
            Arrays.fill(longs, index(), index(), random.nextLong());
            return longs;
        });
        Object[] candidates = {longs, bytes, other, words, new Object[] {"x", 1, "y"}, new Integer[20], new int[3][1], "text", null};
        Object from = candidates[random.nextInt(candidates.length)], to = candidates[random.nextInt(candidates.length)];
        record("arraycopy", () -> {
            System.arraycopy(from, index() / 8, to, index() / 8, random.nextInt(5) - 1);
            return "copied";
        });
        record("arraycopy", () -> to);
    }

    static void numbers() {
        long wide = random.nextInt(20) == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64);
        int narrow = (int) (wide >> 32);
        record("digits", () -> new StringBuilder().append(wide).append(narrow) + Long.toString(wide) + Integer.toString(narrow));
        record("bits", () -> new int[] {Long.bitCount(wide), Long.numberOfLeadingZeros(wide), Long.numberOfTrailingZeros(wide),
            Integer.bitCount(narrow), Integer.numberOfLeadingZeros(narrow), Integer.numberOfTrailingZeros(narrow)});
        record("multiplyHigh", () -> Math.multiplyHigh(wide, random.nextLong()));
        BigInteger x = new BigInteger(random.nextInt(1200), random), y = new BigInteger(random.nextInt(300), random);
        record("BigInteger", () -> new Object[] {x.multiply(y), x.multiply(x), x.divideAndRemainder(y)});
        record("modPow", () -> x.modPow(BigInteger.valueOf(65537), y.setBit(0)));
        double d = random.nextGaussian();
        record("StrictMath", () -> new double[] {StrictMath.sin(d), StrictMath.tan(d), StrictMath.log(d), StrictMath.atan2(d, 2),
            StrictMath.expm1(d), StrictMath.IEEEremainder(9, d), Math.floor(d), Math.ceil(d), Math.rint(d), Math.fma(d, d, -1)});
    }

    public static void main(String[] args) {
        for (int round = 0; round < 1000; round++) {
            strings();
            arrays();
            numbers();
        }
        double[] edges = {0.0, -0.0, 1, -1, 2, -2, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
        for (double base : edges) {
            for (double exponent : edges) record("pow", () -> Math.pow(base, exponent));
        }
        digests.forEach((name, digest) -> System.out.println(name + " " + digest));
    }
}
