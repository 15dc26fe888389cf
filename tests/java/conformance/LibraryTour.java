// flags: -ea:LibraryTour$Checked -ea:java.util... -da:LibraryTour$Unchecked
// Large parts of the class library that lean on reflection, modules and services.
import java.io.*;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.security.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.logging.*;
import javax.crypto.*;
import javax.crypto.spec.*;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.*;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.*;

public class LibraryTour {
    static class Checked { static void check() { assert false : "checked"; } }
    static class Unchecked { static void check() { assert false; } }

    @Retention(RetentionPolicy.RUNTIME) @Target({ElementType.TYPE_USE, ElementType.METHOD}) @Repeatable(Tags.class)
    @interface Tag { long value() default 1L << 40; }
    @Retention(RetentionPolicy.RUNTIME) @Target({ElementType.TYPE_USE, ElementType.METHOD})
    @interface Tags { Tag[] value(); }

    interface Shop {
        @Tag @Tag(2) List<@Tag(3) String> items(int count, double price) throws IOException;
        default String name() { return "shop"; }
    }

    record Point(int x, List<String> names, Comparable<String> order) implements Serializable {}

    static void cryptography() {
        HexFormat hex = HexFormat.of();
        for (String name : List.of("MD5", "SHA-1", "SHA-256", "SHA-512", "SHA3-256")) {
            Report.show(name, () -> hex.formatHex(MessageDigest.getInstance(name).digest(new byte[1000])));
        }
        Report.show("AES", () -> {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(
                Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"), new GCMParameterSpec(128, new byte[12]));
            return hex.formatHex(cipher.doFinal(new byte[20]));
        });
        Report.show("signed", () -> {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(512, new SecureRandom());
            KeyPair keys = generator.generateKeyPair();
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initSign(keys.getPrivate());
            byte[] signed = signature.sign();
            signature.initVerify(keys.getPublic());
            return signature.verify(signed);
        });
    }

    static void reflection() throws Exception {
        Shop shop = (Shop) Proxy.newProxyInstance(
            Shop.class.getClassLoader(), new Class<?>[] {Shop.class}, (self, method, arguments) -> {
                if (method.isDefault())
                    return InvocationHandler.invokeDefault(self, method, arguments);
                if (arguments == null)
                    throw new TimeoutException(method.getName());
                return List.of(arguments);
            });
        Report.show("proxy", () -> shop.name() + shop.items(1, 2));
        Report.show("undeclared", shop::hashCode);
        Method items = Shop.class.getMethod("items", int.class, double.class);
        Report.show(
            "annotations", () -> List.of(items.getAnnotationsByType(Tag.class)) + " " + items.getAnnotatedReturnType());
        Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (self, method, arguments) -> null);
        Report.show("packages",
            () -> Arrays.stream(Package.getPackages()).map(Package::getName).anyMatch("java.lang" ::equals));
        Report.attempt("enabled", Checked::check);
        Report.attempt("disabled", Unchecked::check);
        System.out.println(
            java.util.zip.CRC32.class.desiredAssertionStatus() + " " + String.class.desiredAssertionStatus());
        Report.attempt("closed module", () -> String.class.getDeclaredField("value").setAccessible(true));
        Report.show("serialized", () -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            new ObjectOutputStream(bytes).writeObject(
                new Point(1, new ArrayList<>(List.of("a")), (Comparable<String> & Serializable) String::length));
            Point copy = (Point) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
            return copy.names() + " " + copy.order().compareTo("four") + " "
                + ObjectStreamClass.lookup(int[].class).getSerialVersionUID();
        });
    }

    static void text() {
        Logger logger = Logger.getLogger("tour");
        logger.setFilter(entry -> {
            System.out.println(entry.getSourceClassName() + "." + entry.getSourceMethodName());
            return false;
        });
        logger.info("here");
        System.getLogger("tour").log(System.Logger.Level.WARNING, "there");
        Report.show("XSLT", () -> { // The style sheet is compiled to old bytecode, in a module of its own.
            String sheet =
                "<stylesheet version='1.0' xmlns='http://www.w3.org/1999/XSL/Transform'><output method='text'/>"
                + "<template match='/'><value-of select='sum(//b/@n)'/></template></stylesheet>";
            var document = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(
                new ByteArrayInputStream("<a><b n='1'/><b n='2'/></a>".getBytes()));
            StringWriter out = new StringWriter();
            TransformerFactory.newInstance()
                .newTransformer(new StreamSource(new StringReader(sheet)))
                .transform(new DOMSource(document), new StreamResult(out));
            return out;
        });
    }

    public static void main(String[] args) throws Exception {
        cryptography();
        reflection();
        text();
        CompletableFuture<String> timed = new CompletableFuture<>();
        new Timer(true).schedule(new TimerTask() { public void run() { timed.complete("timer"); } }, 5);
        Report.show(
            "futures", () -> timed.thenCombineAsync(CompletableFuture.supplyAsync(() -> "pool"), String::concat).get());
        Report.show("late", () -> new CompletableFuture<>().orTimeout(5, TimeUnit.MILLISECONDS).join());
    }
}
