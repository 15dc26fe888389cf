// flags: -XX:MaxDirectMemorySize=4m
// The JDK's native libraries: buffers, channels, archives, loopback sockets and child processes.
import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.net.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.*;
import java.util.concurrent.*;
import java.util.jar.*;
import java.util.zip.*;

public class BuffersAndProcesses {
    static final byte[] DATA = "the quick brown fox ".repeat(5000).getBytes();
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    static void buffers(Path folder) {
        Report.show("direct", () -> {
            ByteBuffer buffer = ByteBuffer.allocateDirect(64).put((byte) 1).putLong(-2).putDouble(0.5).putChar('x');
            buffer.slice().asIntBuffer().put(new int[] {1, 2, 3});
            return List.of(
                buffer.getLong(1), buffer.order(ByteOrder.LITTLE_ENDIAN).getInt(19), buffer.clear().hashCode());
        });
        Report.attempt("dropped buffers are freed", () -> {
            for (int i = 0; i < 12; i++) ByteBuffer.allocateDirect(1 << 20);
        });
        Report.showKind("too much", () -> ByteBuffer.allocateDirect(5 << 20));
        Report.show("mapped and locked", () -> {
            try (FileChannel channel = FileChannel.open(folder.resolve("map"), CREATE, READ, WRITE);
                 FileLock lock = channel.lock()) {
                MappedByteBuffer shared = channel.map(FileChannel.MapMode.READ_WRITE, 0, DATA.length);
                shared.put(DATA);
                shared.force();
                channel.map(FileChannel.MapMode.PRIVATE, 0, 8).putLong(0);
                Report.show("second lock", channel::tryLock);
                return lock.isValid() + " " + Arrays.equals(Files.readAllBytes(folder.resolve("map")), DATA);
            }
        });
        Report.show("asynchronous", () -> {
            try (var channel = AsynchronousFileChannel.open(folder.resolve("map"))) {
                return channel.read(ByteBuffer.allocate(10), 4).get();
            }
        });
        Report.show("watched", () -> {
            try (WatchService watcher = folder.getFileSystem().newWatchService()) {
                folder.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
                Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("map"));
                Files.setPosixFilePermissions(link, PosixFilePermissions.fromString("rw-r-----"));
                return watcher.take().pollEvents().get(0).context() + " "
                    + PosixFilePermissions.toString(Files.getPosixFilePermissions(link));
            }
        });
        Report.show("missing", () -> new RandomAccessFile("no/such", "r"));
    }

    static void archives(Path folder) {
        Report.show("gzip", () -> {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream out = new GZIPOutputStream(packed)) { out.write(DATA); }
            return packed.size() + " "
                + Arrays.equals(
                    DATA, new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray())).readAllBytes());
        });
        for (Checksum sum : List.of(new CRC32(), new CRC32C(), new Adler32())) {
            sum.update(DATA);
            sum.update(ByteBuffer.allocateDirect(100));
            System.out.println(sum.getValue());
        }
        Report.show("not deflated", () -> new InflaterInputStream(new ByteArrayInputStream(DATA)).read());
        Path jar = folder.resolve("a.jar");
        Report.show("jar", () -> {
            try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), new Manifest())) {
                out.putNextEntry(new JarEntry("META-INF/services/java.lang.Runnable"));
                out.write("BuffersAndProcesses$Service".getBytes());
            }
            try (var zip = FileSystems.newFileSystem(jar);
                 var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()})) {
                ServiceLoader.load(Runnable.class, loader).forEach(Runnable::run);
                return Files.walk(zip.getPath("/")).sorted().toList();
            }
        });
        Report.show("image", () -> Files.size(Path.of(URI.create("jrt:/java.base/java/lang/Object.class")))
            == Object.class.getResourceAsStream("Object.class").readAllBytes().length);
    }

    public static class Service implements Runnable {
        public void run() { System.out.println("served"); }
    }

    static void sockets() {
        Report.show("stream", () -> {
            try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK);
                 Socket client = new Socket(LOOPBACK, server.getLocalPort()); Socket accepted = server.accept()) {
                accepted.setSoTimeout(5);
                Report.show("silence", accepted.getInputStream()::read);
                client.getOutputStream().write(DATA, 0, 9);
                client.shutdownOutput();
                accepted.setSoTimeout(0);
                return new String(accepted.getInputStream().readAllBytes());
            }
        });
        Report.show("selected datagram", () -> {
            try (Selector selector = Selector.open();
                 var channel = DatagramChannel.open().bind(new InetSocketAddress(LOOPBACK, 0))) {
                channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
                channel.send(ByteBuffer.wrap(DATA, 0, 3), channel.getLocalAddress());
                return selector.select();
            }
        });
        Report.show("interrupted read", () -> {
            Pipe pipe = Pipe.open();
            CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS).execute(Thread.currentThread()::interrupt);
            return pipe.source().read(ByteBuffer.allocate(1));
        });
        System.out.println(Thread.interrupted());
    }

    static void processes() {
        Report.show("child", () -> {
            ProcessBuilder builder = new ProcessBuilder("sh", "-c", "echo $GREETING; tr a-z A-Z; exit 3");
            builder.environment().put("GREETING", "hello");
            Process child = builder.start();
            try (OutputStream in = child.getOutputStream()) { in.write(DATA, 0, 9); }
            return child.inputReader().lines().toList() + " " + child.waitFor();
        });
        Report.show("ended child", () -> {
            Process child = new ProcessBuilder("sleep", "60").start();
            child.destroy();
            return child.onExit().get().exitValue();
        });
        Report.showKind("no such program", () -> new ProcessBuilder("./absent").start());
    }

    public static void main(String[] args) throws Exception {
        Path folder = Files.createTempDirectory(Path.of(""), "buffers");
        buffers(folder);
        archives(folder);
        sockets();
        processes();
    }
}
